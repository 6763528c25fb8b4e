//! One character's view of the scene during a move: it gathers what is near, widens on demand, and records probes.

use super::cache::Cache;
use super::filter::{Filter, Neighbours};
use super::gather::{Gatherer, can_be_skimmed, is_same_from_anywhere};
use super::trace::Trace;
use super::workspace::{Fence, Workspace};
use super::{Placed, Proxy, SOURCE_CHARACTER, SOURCE_MOVER, Scene};
use crate::geometry::{
    BodyPart, Capsule, Clearing, Contact, Crossing, Form, Patch, Placement, SINK, Skim, Solid, Source, Sweep,
};
use crate::math::{Aabb, Boxes, Frame, WorldBox};
use crate::record::{
    COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY, Character, DebugRay, Position, RAY_GROUND, RAY_HIT, RAY_MOVE,
};
use glam::{DVec3, Vec3};

/// Metres gathered beyond the skin. No caller asks what is touching by a wider margin.
const REACH_MARGIN: f32 = 2e-3;
/// Metres added all round when a probe leaves the gathered region.
const WIDENING: f32 = 0.06;
/// The share of a fan's first ray that the body probably goes in a tick.
const FAN_LEAD: f32 = 0.1;
/// A clearing that ends within this many strides costs more to find than it saves.
const STRIDES_WORTH_CLEARING: f32 = 3.0;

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
    /// Its body is the workspace's. Call `begin` before asking anything.
    #[inline]
    pub fn new(
        scene: &'a Scene,
        filter: Filter<'a>,
        frame: Frame,
        cache: &'a mut Cache,
        workspace: &'a mut Workspace,
        rays: Option<&'a mut Vec<DebugRay>>,
    ) -> Self {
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

    /// Makes these the body, or with none its capsule. Call `begin` again afterwards.
    #[inline]
    pub fn set_parts(&mut self, parts: impl IntoIterator<Item = BodyPart>) {
        self.workspace.set_parts(parts);
    }

    #[inline(always)]
    pub fn parts(&self) -> &[BodyPart] {
        &self.workspace.patch.parts
    }

    /// Until they are put back, it asks as its capsule would.
    pub fn take_parts(&mut self) -> Vec<BodyPart> {
        self.region = Aabb::EMPTY;
        std::mem::take(&mut self.workspace.patch.parts)
    }

    pub fn put_parts(&mut self, parts: Vec<BodyPart>) {
        (self.region, self.workspace.patch.parts) = (Aabb::EMPTY, parts);
    }

    /// The box round the body at the frame's origin, with the skin.
    #[inline]
    pub fn body(&self) -> Aabb {
        let parts = self.parts().iter().map(|part| part.bounds.grown(Vec3::splat(part.skin)));
        parts.reduce(Aabb::union).unwrap_or_else(|| self.capsule().bounds())
    }

    /// What it has gathered.
    #[inline(always)]
    pub fn patch(&self) -> &Patch {
        &self.workspace.patch
    }

    #[inline(always)]
    pub fn fences(&self) -> &[Fence] {
        if self.filter.neighbours == Neighbours::Fenced { &self.workspace.fences } else { &[] }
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
        // A part's rim is as round as its skin.
        let radius = self.parts().first().map_or(self.capsule().radius, |part| part.skin);
        let hit = self.workspace.patch.sweep(&Sweep::new(from, delta, sink, radius * 0.01));
        if self.rays.is_some() {
            self.record(kind, self.feet(from), delta, hit.map(|(time, _)| time));
        }
        hit
    }

    /// Where it comes to rest if the way is open ground. The crossing must lie within what has been gathered.
    #[inline(always)]
    pub fn rest<const IS_SHAPED: bool>(&mut self, crossing: &Crossing) -> Option<(f32, Contact)> {
        if IS_SHAPED { self.workspace.patch.rest_parts(crossing) } else { self.workspace.patch.rest(crossing) }
    }

    /// As `rest`, for a capsule on a mesh, and with nothing gathered. The capsule stays within `region`. It gives up
    /// where a character stands near, or a collider is not the same for everyone.
    #[inline(always)]
    pub fn skim(&mut self, crossing: &Crossing, region: Aabb) -> Option<(f32, Vec3, Source)> {
        let (capsule, Self { scene, filter, frame, cache, workspace, .. }) = (self.capsule(), self);
        let (axes, reach) =
            (Aabb { max: region.max + Vec3::Y * capsule.length, ..region }, capsule.radius + REACH_MARGIN);
        let bounds = frame.box_to_world(axes.grown(Vec3::splat(reach)));
        if filter.neighbours != Neighbours::None
            && standing_in(scene, filter, &bounds, &workspace.standing, &mut workspace.refill.found).next().is_some()
        {
            return None;
        }
        let (mut skim, mut leaves_read, mut index) = (Skim::new(capsule, crossing), 0, 0);
        let heading = || frame.vector_to_world(crossing.to);
        for (placed, groups) in cache.colliders(&scene.colliders, &bounds, filter.mask, heading, &mut workspace.refill)
        {
            let first = index;
            index += groups.len() as u32;
            if !(placed.bounds.overlaps(&bounds) && filter.accepts(placed)) {
                continue;
            }
            let placement = Placement::new(&placed.transform, frame);
            let surface = match &placed.shape.0 {
                &Form::Primitive(primitive) if skim.passes(&placement.solid(primitive)) => continue,
                Form::Surface(surface) if can_be_skimmed(placed, surface, filter.platform) => surface,
                _ => return None,
            };
            let view = skim.view(&placement, placed.source(), placed.has(COLLIDER_ONE_SIDED) || surface.is_solid());
            let near = Boxes::splat(placement.box_in_shape(axes)).reaching(reach);
            let mut is_open = true;
            let read = surface.leaves_among(
                groups,
                near,
                #[inline(always)]
                |leaf| is_open &= skim.leaf(&view, leaf, near).is_some(),
            );
            leaves_read |= read.unbounded_shl(4 * first);
            is_open.then_some(())?;
        }
        cache.leaves_read = leaves_read;
        skim.rest()
    }

    /// Now and then, finds a clearing round `at`, for strides like this one of `length` metres. Its floor has none of
    /// the `unfit` flags. The probe is of no use afterwards.
    #[inline(always)]
    pub fn look_for_clearing(&mut self, at: Vec3, stride: Vec3, length: f32, unfit: u32) {
        if self.frame.axes.is_none() && self.cache.wants_clearing() {
            let found = self.find_clearing(at, stride * STRIDES_WORTH_CLEARING, length, unfit);
            self.cache.keep_clearing(found);
        }
    }

    #[inline(never)]
    fn find_clearing(&mut self, at: Vec3, ahead: Vec3, length: f32, unfit: u32) -> Option<(Clearing, DVec3)> {
        let (Self { scene, filter, frame, cache, workspace, .. }, end) = (&mut *self, at + ahead);
        let (radius, patch) = (workspace.patch.capsule.radius, &mut workspace.patch);
        if !patch.face_goes_on(at, end) {
            return None;
        }
        let longest = (1.5 * length).clamp(0.25 * radius, radius);
        let (margin, body) = (patch.clearance(longest) + REACH_MARGIN, patch.capsule.bounds());
        let way = Aabb::spanning(at, end).grown(Vec3::splat(margin + 2.0 * REACH_MARGIN));
        let way = frame.box_to_world(Aabb { min: way.min + body.min, max: way.max + body.max });
        let mut near = cache.colliders(
            &scene.colliders,
            &way,
            filter.mask,
            || ahead / STRIDES_WORTH_CLEARING,
            &mut workspace.refill,
        );
        if !near.all(|(placed, _)| filter.accepts(placed) && is_same_from_anywhere(placed)) {
            return None;
        }
        drop(near);
        // It reaches as far as the cache does, so finding it costs no search of the scene.
        let cached = cache.bounds_from(frame.origin).grown(Vec3::splat(-2.0 * REACH_MARGIN));
        let region = Aabb { min: cached.min - body.min, max: cached.max - body.max };
        if !region.holds(at) || region.min.cmpgt(region.max).any() {
            return None;
        }
        (self.region, self.filter.neighbours) = (region, Neighbours::None);
        self.judge_sides_late();
        self.gather(at);
        let (clearing, middle, source) = self.workspace.patch.clearing(at, region, longest)?;
        let is_useful = source.flags & unfit == 0 && clearing.reaches(ahead);
        is_useful.then(|| (clearing, self.frame.point_to_world(middle)))
    }

    #[inline(always)]
    pub fn record_crossing(&mut self, crossing: &Crossing, end: Vec3, is_blocked: bool) {
        if self.rays.is_some() {
            if end != crossing.from || is_blocked {
                self.record(RAY_MOVE, self.feet(crossing.from), end - crossing.from, is_blocked.then_some(1.0));
            }
            self.record(RAY_GROUND, self.feet(end) + Vec3::Y * crossing.band, Vec3::NEG_Y * crossing.band, Some(1.0));
        }
    }

    #[inline(always)]
    fn feet(&self, centre: Vec3) -> Vec3 {
        centre - Vec3::Y * (self.capsule().radius - self.filter.skin)
    }

    /// Casts a short ray at the colliders near the capsule. It gathers nothing.
    pub fn ray(&mut self, kind: u32, from: Vec3, delta: Vec3) -> Option<Contact> {
        self.fan(kind, from, [delta])[0]
    }

    /// The same for several rays from one place, with one look at the cache.
    #[inline(always)]
    pub fn fan<const N: usize>(&mut self, kind: u32, from: Vec3, deltas: [Vec3; N]) -> [Option<Contact>; N] {
        let body = self.body();
        let capsule =
            Aabb { min: self.region.min + body.min, max: self.region.max + body.max }.grown(Vec3::splat(REACH_MARGIN));
        let Self { scene, filter, frame, cache, workspace, .. } = self;
        let mut traces = deltas.map(|delta| Trace { from, delta, first: None });
        let bounds = traces[1..].iter().fold(traces[0].bounds(), |bounds, trace| bounds.union(trace.bounds()));
        let reach = frame.box_to_world(bounds);
        // A refill must still cover the capsule.
        let region = frame.box_to_world(bounds.union(capsule));
        let heading = || if N > 1 { frame.vector_to_world(deltas[0] * FAN_LEAD) } else { Vec3::ZERO };
        for (placed, groups) in cache.colliders(&scene.colliders, &region, filter.mask, heading, &mut workspace.refill)
        {
            if placed.bounds.overlaps(&reach) && filter.accepts(placed) {
                let (placement, groups) =
                    (Placement::new(&placed.transform, frame), (!placed.is_mover()).then_some(groups));
                Trace::shape(&mut traces, &placed.shape, &placement, placed.source(), groups);
            }
        }
        if !scene.figures.0.is_empty() {
            // A carrier's deck has steps like any other floor.
            for proxy in standing_in(scene, filter, &reach, &workspace.standing, &mut workspace.refill.found)
                .filter(|proxy| proxy.carries)
            {
                let Some((shape, axes)) = scene.shape_of(proxy) else { continue };
                for (child, index) in shape.children().iter().zip(0..) {
                    let placement = Placement::new(&child.transform(axes, proxy.feet), frame);
                    Trace::shape(&mut traces, &child.shape, &placement, Source { index, ..proxy.source() }, None);
                }
            }
        }
        if self.rays.is_some() {
            traces.iter().for_each(|trace| self.record(kind, from, trace.delta, trace.first.map(|(time, _)| time)));
        }
        std::array::from_fn(|index| traces[index].first.map(|(_, contact)| contact))
    }

    /// Whether a ray from inside the capsule meets anything that has been gathered. It is cheaper to ask than `ray`.
    #[inline]
    pub fn is_in_way(&mut self, kind: u32, from: Vec3, delta: Vec3) -> bool {
        let blocked = self.workspace.patch.blocks_ray(from, delta);
        self.record(kind, from, delta, blocked.then_some(1.0));
        blocked
    }

    #[inline(always)]
    fn record(&mut self, kind: u32, from: Vec3, delta: Vec3, hit: Option<f32>) {
        #[cold]
        fn push(rays: &mut Vec<DebugRay>, frame: Frame, ends: [Vec3; 2], id: u64, kind: u32, flags: u32) {
            let [from, to] = ends.map(|end| Position::of(frame.point_to_world(end)));
            rays.push(DebugRay { from, to, character: Character { id }, kind, flags });
        }
        if let Some(rays) = &mut self.rays {
            let flags = if hit.is_some() { RAY_HIT } else { 0 };
            push(rays, self.frame, [from, from + delta * hit.unwrap_or(1.0)], self.filter.id, kind, flags);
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
        self.workspace.patch.clear();
        self.met_one_way = false;
        if self.workspace.patch.has_parts() {
            return self.gather_for_parts(at);
        }
        let Capsule { radius, length } = self.capsule();
        self.gather_for::<false>(at, self.axes(), at + Vec3::Y * (0.5 * length), radius);
        self.workspace.patch.finish();
    }

    #[cold]
    #[inline(never)]
    fn gather_for_parts(&mut self, at: Vec3) {
        for index in 0..self.parts().len() {
            let BodyPart { bounds, skin, .. } = self.parts()[index];
            self.workspace.patch.part = index as u8;
            let swept = Aabb { min: self.region.min + bounds.min, max: self.region.max + bounds.max };
            self.gather_for::<true>(at, swept, at + bounds.centre(), skin);
        }
    }

    /// Adds what is within `radius` of a box, for the capsule or the part whose middle is now at `middle`.
    #[inline(always)]
    fn gather_for<const IS_PART: bool>(&mut self, at: Vec3, axes: Aabb, middle: Vec3, radius: f32) {
        let Self { scene, filter, frame, cache, workspace, .. } = self;
        let reach = radius + REACH_MARGIN;
        let local = axes.grown(Vec3::splat(reach));
        let region = frame.box_to_world(local);
        let Workspace { patch, refill, fences, standing, mover_groups } = &mut **workspace;

        // The cache serves all its parts, or each would refill it in turn.
        let with_part = |whole: Aabb, BodyPart { bounds, .. }: &BodyPart| {
            whole.union(Aabb { min: self.region.min + bounds.min - reach, max: self.region.max + bounds.max + reach })
        };
        let whole = if IS_PART { &frame.box_to_world(patch.parts.iter().fold(local, with_part)) } else { &region };
        let heading = || frame.vector_to_world(self.region.min + self.region.max);
        let skin = filter.skin;
        let mut gatherer =
            Gatherer { patch, frame, at, middle, axes, local, reach, skin, leaves_read: 0, groups_before: 0 };
        for (placed, groups) in cache.colliders(&scene.colliders, whole, filter.mask, heading, refill) {
            if placed.bounds.overlaps(&region) && filter.accepts(placed) {
                self.met_one_way |= placed.has(COLLIDER_ONE_WAY);
                gatherer.collider(placed, filter.flags_of(placed, &scene.colliders), groups, mover_groups);
            }
            gatherer.groups_before += groups.len() as u32;
        }
        cache.leaves_read = gatherer.leaves_read;
        if filter.neighbours == Neighbours::None {
            return;
        } else if filter.neighbours == Neighbours::Standing || !standing.is_empty() {
            for proxy in standing_in(scene, filter, &region, standing, &mut refill.found) {
                let mut source = proxy.source();
                if proxy.id == filter.ridden && proxy.carries {
                    source.flags ^= SOURCE_CHARACTER | SOURCE_MOVER;
                }
                gatherer.character(scene, proxy, source, mover_groups);
            }
        }
        for fence in fences.iter().filter(|_| filter.neighbours == Neighbours::Fenced) {
            let (normal, offset) = (fence.normal, fence.normal.dot(frame.point_to_local(fence.limit).as_vec3()));
            if !IS_PART {
                patch.add(Solid::fence(patch.capsule, normal, -offset), fence.source, at);
            } else if fence.part == patch.part {
                patch.add(Solid::HalfSpace { normal, offset }, fence.source, at);
            }
        }
    }
}

/// The characters in a region that block as they stand, in key order. `listed` are those of a tick.
#[inline]
fn standing_in<'a>(
    scene: &'a Scene,
    filter: &'a Filter<'a>,
    region: &WorldBox,
    listed: &[usize],
    found: &'a mut Vec<(u64, usize)>,
) -> impl Iterator<Item = &'a Proxy> + use<'a> {
    found.clear();
    match filter.neighbours {
        Neighbours::None => {}
        Neighbours::Standing => scene.proxies.overlapping(region, filter.mask, filter.id, found),
        Neighbours::Fenced => {
            found.extend(
                listed.iter().filter(|&&slot| scene.proxies.at(slot).bounds().overlaps(region)).map(|&slot| (0, slot)),
            );
        }
    }
    found.iter().map(|&(_, slot)| scene.proxies.at(slot)).filter(|proxy| filter.minds(proxy, &scene.proxies))
}
