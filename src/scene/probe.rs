//! One character's view of the scene during a move: it gathers what is near, widens on demand, and records probes.

use super::cache::{Cache, Refill};
use super::gather::Gatherer;
use super::trace::Trace;
use super::{Ignored, Placed, Scene};
use crate::geometry::{Capsule, Contact, Crossing, Patch, SINK, Solid, Source, Sweep};
use crate::math::{Aabb, Frame, WorldBox, max};
use crate::record::{
    COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY, Character, DebugRay, Position, RAY_GROUND, RAY_HIT, RAY_MOVE,
};
use glam::{DVec3, Vec3};

/// Metres gathered beyond the skin. No caller asks what is touching by a wider margin.
const REACH_MARGIN: f32 = 2e-3;
/// Metres added all round when a probe leaves the gathered region.
const WIDENING: f32 = 0.06;

/// Buffers that one thread uses for every character in turn.
#[derive(Debug)]
pub(crate) struct Workspace {
    pub(super) patch: Patch,
    pub(super) refill: Refill,
    /// Planes that keep this character on its own side of each neighbour for a whole tick.
    fences: Vec<Fence>,
    mover_groups: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    /// In the world: the lower centre may not go behind the plane through `limit`.
    pub limit: DVec3,
    /// In the character's frame.
    pub normal: Vec3,
    pub source: Source,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            patch: Patch::with_room(),
            refill: Refill::default(),
            fences: Vec::with_capacity(64),
            mover_groups: Vec::with_capacity(64),
        }
    }
}

impl Workspace {
    /// A buffer for a search of the proxies, and the fences to be made from it.
    pub fn crowd_buffers(&mut self) -> (&mut Vec<(u64, usize)>, &mut Vec<Fence>) {
        (&mut self.refill.found, &mut self.fences)
    }
}

/// How other characters block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Neighbours {
    None,
    /// As capsules that stay where they are.
    Standing,
    /// By the workspace's fences, since they are moving too.
    Fenced,
}

/// What a probe can meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter<'a> {
    /// The character that looks.
    pub id: u64,
    pub mask: u64,
    pub ignored: &'a Ignored,
    pub neighbours: Neighbours,
    /// Colliders that have moved since this round are left out.
    pub moved_by: u64,
    /// So are those with any of these among their body's flags.
    pub hidden: u32,
    /// Unless 0, the one collider that is seen.
    pub only: u64,
    /// Metres by which a one-way collider may be inside the capsule and still block.
    pub skin: f32,
}

impl Filter<'_> {
    #[inline(always)]
    fn accepts(&self, placed: &Placed) -> bool {
        !placed.moved_since(self.moved_by)
            && placed.body_flags & self.hidden == 0
            && (self.only == 0 || self.only == placed.id)
            && !self.ignored.contains(&placed.id)
    }
}

pub(crate) struct Probe<'a> {
    pub scene: &'a Scene,
    pub filter: Filter<'a>,
    pub frame: Frame,
    pub rays: Option<&'a mut Vec<DebugRay>>,
    cache: &'a mut Cache,
    workspace: &'a mut Workspace,
    /// All that the capsule can touch with its lower centre in here has been gathered.
    region: Aabb,
    met_one_way: bool,
}

impl<'a> Probe<'a> {
    /// `capsule` includes the skin. Call `begin` before asking anything.
    #[inline]
    pub fn new(
        scene: &'a Scene,
        filter: Filter<'a>,
        frame: Frame,
        capsule: Capsule,
        cache: &'a mut Cache,
        workspace: &'a mut Workspace,
        rays: Option<&'a mut Vec<DebugRay>>,
    ) -> Self {
        let patch = &mut workspace.patch;
        (patch.capsule, patch.ignored, patch.fronts_only) = (capsule, 0, 0);
        Self { scene, filter, frame, rays, cache, workspace, region: Aabb::EMPTY, met_one_way: false }
    }

    #[inline(always)]
    pub fn capsule(&self) -> Capsule {
        self.workspace.patch.capsule
    }

    /// Call `begin` again afterwards.
    pub fn set_capsule(&mut self, capsule: Capsule) {
        self.workspace.patch.capsule = capsule;
    }

    /// Passes over the pieces whose source has one of these flags.
    pub fn ignore(&mut self, flags: u32) {
        self.workspace.patch.ignored = flags;
    }

    /// Has the side of a one-sided triangle judged at each question, not when it is gathered. For a sphere.
    pub fn judge_sides_late(&mut self) {
        self.workspace.patch.fronts_only = COLLIDER_ONE_SIDED;
    }

    /// After `judge_sides_late`: the region in which what it has gathered serves as well as a new gathering would.
    /// Whether a one-way collider blocks depends on where it was gathered from, so near one there is none.
    #[inline]
    pub fn known(&self) -> Aabb {
        if self.met_one_way { Aabb::EMPTY } else { self.region }
    }

    /// Gathers for a capsule at the frame's origin that will probably stay within `region`.
    #[inline]
    pub fn begin(&mut self, region: Aabb) {
        self.region = region;
        self.gather(Vec3::ZERO);
    }

    /// Takes over what the last probe gathered for `region`, from the same place.
    pub fn resume(&mut self, region: Aabb) {
        self.region = region;
    }

    /// The box that holds the capsule's axis anywhere in the region.
    #[inline(always)]
    fn axes(&self) -> Aabb {
        Aabb { max: self.region.max + Vec3::Y * self.capsule().length, ..self.region }
    }

    /// Makes sure of all that the capsule, now at `at`, could touch within `region`.
    #[inline(always)]
    pub fn cover(&mut self, at: Vec3, region: Aabb) {
        if !(self.region.holds(region.min) && self.region.holds(region.max)) {
            self.region = self.region.union(region.grown(Vec3::splat(WIDENING)));
            self.gather(at);
        }
    }

    /// Visits the pieces within `margin` of the capsule at `at`.
    #[inline]
    pub fn touching(&mut self, at: Vec3, margin: f32, visit: impl FnMut(Contact)) {
        debug_assert!(margin <= REACH_MARGIN);
        self.cover(at, Aabb { min: at, max: at });
        self.workspace.patch.touching(at, margin, visit);
    }

    /// As `touching`, for a margin of any width.
    #[inline]
    pub fn within(&mut self, at: Vec3, margin: f32, visit: impl FnMut(Contact)) {
        self.cover(at, Aabb::around(at, Vec3::splat(margin)));
        self.workspace.patch.touching(at, margin, visit);
    }

    /// As [`Patch::face_under`], among what has been gathered.
    #[inline]
    pub fn face_under(&self, at: Vec3, normal: Vec3, margin: f32) -> Option<Source> {
        self.workspace.patch.face_under(at, normal, margin)
    }

    /// The first piece that the capsule hits, and the share of `delta` before it. `kind` is a `RAY_` value.
    #[inline]
    pub fn sweep(&mut self, kind: u32, from: Vec3, delta: Vec3) -> Option<(f32, Contact)> {
        self.sweep_cutting(SINK, kind, from, delta)
    }

    /// The same, where cutting `sink` metres into the skin counts as a hit.
    #[inline]
    pub fn sweep_cutting(&mut self, sink: f32, kind: u32, from: Vec3, delta: Vec3) -> Option<(f32, Contact)> {
        self.cover(from, Aabb::spanning(from, from + delta));
        let hit = self.workspace.patch.sweep(&Sweep::new(from, delta, sink, self.capsule(), 0.01));
        if self.rays.is_some() {
            self.record(kind, self.feet(from), delta, hit.map(|(time, _)| time));
        }
        hit
    }

    /// Where it comes to rest if the way is open ground. The crossing must lie within what has been gathered.
    #[inline(always)]
    pub fn rest(&mut self, crossing: &Crossing) -> Option<(f32, Contact)> {
        self.workspace.patch.rest(crossing)
    }

    #[inline(always)]
    pub fn record_crossing(&mut self, crossing: &Crossing, end: Vec3) {
        if self.rays.is_some() {
            if end != crossing.from {
                self.record(RAY_MOVE, self.feet(crossing.from), end - crossing.from, None);
            }
            self.record(RAY_GROUND, self.feet(end) + Vec3::Y * crossing.band, Vec3::NEG_Y * crossing.band, Some(1.0));
        }
    }

    fn feet(&self, centre: Vec3) -> Vec3 {
        centre - Vec3::Y * (self.capsule().radius - self.filter.skin)
    }

    /// Casts a short ray at the colliders near the capsule. It gathers nothing.
    pub fn ray(&mut self, kind: u32, from: Vec3, delta: Vec3) -> Option<Contact> {
        let capsule = self.axes().grown(Vec3::splat(self.capsule().radius + REACH_MARGIN));
        let Self { scene, filter, frame, cache, workspace, .. } = self;
        let mut trace = Trace { from, delta, first: None };
        let reach = frame.box_to_world(trace.bounds());
        // A refill must still cover the capsule.
        let region = frame.box_to_world(trace.bounds().union(capsule));
        for (placed, groups) in
            cache.colliders(&scene.colliders, &region, filter.mask, || Vec3::ZERO, &mut workspace.refill)
        {
            if placed.bounds.overlaps(&reach) && filter.accepts(placed) {
                trace.collider(placed, groups, frame);
            }
        }
        self.record(kind, from, delta, trace.first.map(|(time, _)| time));
        trace.first.map(|(_, contact)| contact)
    }

    /// Whether a ray from inside the capsule meets anything that has been gathered. It is cheaper to ask than `ray`.
    #[inline]
    pub fn is_in_way(&mut self, kind: u32, from: Vec3, delta: Vec3) -> bool {
        let blocked = self.workspace.patch.blocks_ray(from, delta);
        self.record(kind, from, delta, blocked.then_some(1.0));
        blocked
    }

    fn record(&mut self, kind: u32, from: Vec3, delta: Vec3, hit: Option<f32>) {
        if let Some(rays) = &mut self.rays {
            let [from, to] =
                [from, from + delta * hit.unwrap_or(1.0)].map(|end| Position::of(self.frame.point_to_world(end)));
            let flags = if hit.is_some() { RAY_HIT } else { 0 };
            rays.push(DebugRay { from, to, character: Character { id: self.filter.id }, kind, flags });
        }
    }

    /// Visits, in key order, the movers whose last leg was made after `round` and passed through `region`.
    pub fn movers_through(&mut self, region: &WorldBox, round: u64, visit: impl FnMut(&'a Placed)) {
        let Self { scene, filter, cache, workspace, .. } = self;
        let near = cache.colliders(&scene.colliders, region, filter.mask, || Vec3::ZERO, &mut workspace.refill);
        let passed = |placed: &Placed| {
            placed.moved_since(round)
                && placed.body_flags & filter.hidden == 0
                && !filter.ignored.contains(&placed.id)
                && placed.swept_bounds().overlaps(region)
        };
        near.filter(|(placed, _)| passed(placed))
            .map(|(placed, _)| scene.colliders.at(super::slot_of(placed.id)))
            .for_each(visit);
    }

    #[inline(never)]
    fn gather(&mut self, at: Vec3) {
        let axes = self.axes();
        let Self { scene, filter, frame, cache, workspace, .. } = self;
        let Workspace { patch, refill, fences, mover_groups } = &mut **workspace;

        let reach = patch.capsule.radius + REACH_MARGIN;
        let local = axes.grown(Vec3::splat(reach));
        let region = frame.box_to_world(local);

        let heading = || frame.vector_to_world(self.region.min + self.region.max);
        patch.clear();
        let mut gatherer =
            Gatherer { patch, frame, at, axes, local, reach, skin: filter.skin, leaves_read: 0, groups_before: 0 };
        self.met_one_way = false;
        for (placed, groups) in cache.colliders(&scene.colliders, &region, filter.mask, heading, refill) {
            if placed.bounds.overlaps(&region) && filter.accepts(placed) {
                self.met_one_way |= placed.has(COLLIDER_ONE_WAY);
                gatherer.collider(placed, groups, mover_groups);
            }
            gatherer.groups_before += groups.len() as u32;
        }
        cache.leaves_read = gatherer.leaves_read;
        match filter.neighbours {
            Neighbours::None => {}
            Neighbours::Standing => {
                scene.proxies.overlapping(&region, filter.mask, filter.id, &mut refill.found);
                let proxies = refill.found.iter().map(|&(_, slot)| scene.proxies.at(slot));
                for proxy in proxies.filter(|proxy| !filter.ignored.contains(&proxy.id)) {
                    // The thicker skin parts two characters.
                    let solid = proxy.solid(frame, max(0.0, proxy.skin - filter.skin));
                    // Deep in another, it must be free to push through on the way out.
                    if patch.add_solid(solid, proxy.source(), at).0 < -patch.capsule.radius {
                        patch.remove_last_solid();
                    }
                }
            }
            Neighbours::Fenced => {
                for fence in fences {
                    let room = -fence.normal.dot(frame.point_to_local(fence.limit).as_vec3());
                    patch.add_solid(Solid::fence(patch.capsule, fence.normal, room), fence.source, at);
                }
            }
        }
        patch.finish();
    }
}
