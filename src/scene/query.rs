//! Casts and overlap tests.

use super::gather::HUGE_TRIANGLE;
use super::{Placed, Scene, Workspace};
use crate::geometry::{
    BodyPart, Capsule, Contact, Form, Patch, Placement, Shape, Source, Surface, Sweep, Transform, Triangles,
};
use crate::math::{Aabb, Boxes, Frame, Lanes, LanesExt, Vectors, lanes_in};
use crate::record::*;
use glam::{DVec3, Vec3};
use std::cell::Cell;

/// A capsule, a sphere or, with no radius either, a point, at its frame's origin; or else some parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query<'a> {
    pub frame: Frame,
    pub capsule: Capsule,
    pub parts: &'a [BodyPart],
    pub filter: QueryFilter,
}

/// Metres: a contact's depth must pass this to count as an overlap, so a cast can start where the last one stopped.
const OVERLAP: f32 = 1e-5;

impl Query<'_> {
    /// The box round the capsule, or round each part.
    fn boxes(&self) -> impl Iterator<Item = Aabb> {
        let Capsule { radius, length } = self.capsule;
        let capsule = self
            .parts
            .is_empty()
            .then(|| Aabb::spanning(Vec3::ZERO, Vec3::Y * length).grown(Vec3::splat(radius + 1e-4)));
        capsule.into_iter().chain(self.parts.iter().map(|part| part.bounds.grown(Vec3::splat(1e-4))))
    }

    fn bounds(&self) -> Aabb {
        self.boxes().fold(Aabb::EMPTY, Aabb::union)
    }

    /// `precision` is a share of the radius. A flat side that only slides along a face must not be stopped by rounding.
    fn sweep(&self, delta: Vec3, sink: f32, precision: f32) -> Sweep {
        match self.parts.is_empty() {
            true => Sweep::new(Vec3::ZERO, delta, sink, self.capsule.radius * precision),
            false => Sweep::new(Vec3::ZERO, delta, sink.max(OVERLAP), OVERLAP),
        }
    }

    fn is_ray(&self) -> bool {
        self.capsule.radius == 0.0 && self.capsule.length == 0.0 && self.parts.is_empty()
    }

    fn finds(&self, placed: &Placed) -> bool {
        placed.desc.layers & self.filter.mask != 0
            && placed.id != self.filter.ignored_collider.id
            && (self.filter.flags & super::QUERY_SKIP_MOVERS == 0 || !placed.is_mover())
            && (!placed.is_trigger() || self.filter.flags & QUERY_TRIGGERS != 0)
    }

    /// The first thing hit on the way along `displacement`, which is in world space.
    pub fn cast(&self, scene: &Scene, displacement: Vec3, workspace: &mut Workspace) -> Option<Hit> {
        let delta = self.frame.vector_to_local(displacement);
        let (limit, mut first) = (Cell::new(1.0), None::<(f32, Contact)>);
        self.search(scene, delta, &limit, workspace, &mut |patch| {
            let hit = self.first_in(patch, delta);
            if let Some((time, _)) = hit.filter(|(time, _)| first.is_none_or(|(earlier, _)| *time < earlier)) {
                first = hit;
                limit.set(time);
            }
        });
        first.map(|first| self.cast_hit(scene, first, delta))
    }

    /// Lists where each collider and character is first hit, nearest first. `hits` has room for them all.
    pub fn cast_all(&self, scene: &Scene, displacement: Vec3, workspace: &mut Workspace, hits: &mut Vec<(u32, Hit)>) {
        let delta = self.frame.vector_to_local(displacement);
        self.search(scene, delta, &Cell::new(1.0), workspace, &mut |patch| {
            let Some(hit) = self.first_in(patch, delta).map(|first| self.cast_hit(scene, first, delta)) else { return };
            match hits.last_mut().filter(|(_, last)| (last.collider, last.character) == (hit.collider, hit.character)) {
                Some((_, last)) if hit.distance < last.distance => *last = hit,
                Some(_) => {}
                None => hits.push((hits.len() as u32, hit)),
            }
        });
        hits.sort_unstable_by(|a, b| a.1.distance.total_cmp(&b.1.distance).then(a.0.cmp(&b.0)));
    }

    #[inline]
    fn first_in(&self, patch: &mut Patch, delta: Vec3) -> Option<(f32, Contact)> {
        if self.is_ray() {
            return patch.cast_ray(Vec3::ZERO, delta);
        }
        deepest(patch).map(|contact| (0.0, contact)).or_else(|| patch.sweep(&self.sweep(delta, 0.0, 1e-4)))
    }

    fn cast_hit(&self, scene: &Scene, (time, contact): (f32, Contact), delta: Vec3) -> Hit {
        let is_thin = self.capsule.radius == 0.0 && self.parts.is_empty();
        let inside = time == 0.0 && (is_thin || contact.gap(Vec3::ZERO) < -OVERLAP);
        self.hit(scene, &contact, time * delta.length(), if inside { HIT_OVERLAP } else { 0 })
    }

    /// Visits the deepest overlap with each collider, then with each character, in key order.
    pub fn overlaps(&self, scene: &Scene, workspace: &mut Workspace, mut visit: impl FnMut(Hit)) {
        if self.filter.flags & QUERY_BOUNDS != 0 {
            return self.overlapping_bounds(scene, &mut workspace.refill.found, visit);
        }
        let mut pending: Option<Contact> = None;
        let mut report = |contact: Contact| visit(self.hit(scene, &contact, -contact.gap(Vec3::ZERO), HIT_OVERLAP));
        self.search(scene, Vec3::ZERO, &Cell::new(1.0), workspace, &mut |patch| {
            let Some(contact) = deepest(patch) else { return };
            match pending.replace(contact) {
                Some(before) if before.source.id != contact.source.id => report(before),
                Some(before) if before.offset >= contact.offset => pending = Some(before),
                _ => {}
            }
        });
        pending.into_iter().for_each(report);
    }

    /// Visits each piece that it overlaps, of the colliders that are wanted.
    pub fn pieces(
        &self,
        scene: &Scene,
        wanted: impl Fn(&Placed) -> bool,
        workspace: &mut Workspace,
        mut visit: impl FnMut(Contact),
    ) {
        let Workspace { patch, refill, .. } = workspace;
        scene.colliders.near(&self.frame.box_to_world(self.bounds()), wanted, &mut refill.found);
        for placed in refill.found.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
            let (shape, way) = ((&placed.shape, &placed.transform, placed.source()), (Vec3::ZERO, &Cell::new(1.0)));
            self.search_shape(shape, way, patch, &mut |patch| patch.touching(Vec3::ZERO, 0.0, &mut visit));
        }
    }

    fn overlapping_bounds(&self, scene: &Scene, found: &mut Vec<(u64, usize)>, mut visit: impl FnMut(Hit)) {
        let region = self.frame.box_to_world(self.bounds());
        let mut report = |id| visit(scene.hit(id, NO_TRIANGLE, DVec3::ZERO, Vec3::ZERO, HIT_OVERLAP));
        if self.filter.flags & QUERY_SKIP_COLLIDERS == 0 {
            scene.colliders.near(&region, |placed| self.finds(placed) && placed.bounds.overlaps(&region), found);
            found.iter().for_each(|&(_, slot)| report(scene.colliders.at(slot).id));
        }
        if self.filter.flags & QUERY_SKIP_CHARACTERS == 0 {
            scene.proxies.overlapping(&region, self.filter.mask, self.filter.ignored_character.id, found);
            found.iter().for_each(|&(_, slot)| report(scene.proxies.at(slot).id));
        }
    }

    /// Visits, in key order, each trigger that it is inside (true) or has only passed through (false). It has come
    /// from `back`, and triggers have made the legs since round `seen` meanwhile.
    pub fn triggers(
        &self,
        scene: &Scene,
        (back, seen): (DVec3, u64),
        workspace: &mut Workspace,
        mut visit: impl FnMut(u64, bool),
    ) {
        let Workspace { patch, refill, .. } = workspace;
        let wanted = |placed: &Placed| self.finds(placed) && placed.is_trigger();
        scene.colliders.near(&self.frame.box_to_world(self.bounds()).swept(back), wanted, &mut refill.found);
        for trigger in refill.found.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
            // Where it was as the trigger saw it.
            let before = if trigger.moved_since(seen) { trigger.leg.from } else { trigger.pose() };
            let back = back + before.travel(&trigger.pose(), self.frame.origin + back);
            let delta = self.frame.vector_to_local(back.as_vec3().clamp_length_max(LIMITS.length));
            let (sweep, mut met) = (self.sweep(delta, 10.0 * OVERLAP, 0.01), None);
            let limit = Cell::new(1.0);
            self.search_shape(
                (&trigger.shape, &trigger.transform, trigger.source()),
                (delta, &limit),
                patch,
                &mut |patch| {
                    met = met.max(deepest(patch).map(|_| true).or_else(|| patch.sweep(&sweep).map(|_| false)));
                    // Once it is inside, no other triangle matters.
                    limit.set(if met == Some(true) { -1.0 } else { 1.0 });
                },
            );
            met.into_iter().for_each(|inside| visit(trigger.id, inside));
        }
    }

    fn hit(&self, scene: &Scene, contact: &Contact, distance: f32, flags: u32) -> Hit {
        let (point, normal) = (self.frame.point_to_world(contact.point), self.frame.vector_to_world(contact.normal));
        Hit {
            distance,
            own_part: contact.part.into(),
            ..scene.hit(contact.source.id, contact.triangle, point, normal, flags)
        }
    }

    /// Offers one solid, or one leaf of triangles, at a time: all that lie within `limit` of the way along `delta`.
    fn search(
        &self,
        scene: &Scene,
        delta: Vec3,
        limit: &Cell<f32>,
        workspace: &mut Workspace,
        offer: &mut dyn FnMut(&mut Patch),
    ) {
        let Workspace { patch, refill, .. } = workspace;
        let (start, travel) = (self.frame.box_to_world(self.bounds()), self.frame.vector_to_world(delta));
        let moving = Boxes::splat(start.rounded());
        let reaches = |bounds: Aabb| Boxes::splat(bounds).met_by(&moving, travel, limit.get()) != 0;

        if self.filter.flags & QUERY_SKIP_COLLIDERS == 0 {
            scene.colliders.find(reaches, |placed| self.finds(placed), &mut refill.found);
            for placed in refill.found.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
                self.search_shape((&placed.shape, &placed.transform, placed.source()), (delta, limit), patch, offer);
            }
        }
        if self.filter.flags & QUERY_SKIP_CHARACTERS == 0 {
            let (region, except) = (start.swept((travel * limit.get()).as_dvec3()), self.filter.ignored_character.id);
            scene.proxies.overlapping(&region, self.filter.mask, except, &mut refill.found);
            for proxy in refill.found.iter().map(|&(_, slot)| scene.proxies.at(slot)) {
                if !reaches(proxy.bounds().rounded()) {
                    continue;
                }
                let Some((shape, axes)) = scene.shape_of(proxy) else {
                    self.for_each_part(
                        patch,
                        |patch, _| patch.add(proxy.solid(&self.frame, 0.0), proxy.source(), Vec3::ZERO),
                        offer,
                    );
                    continue;
                };
                for (child, index) in shape.children().iter().zip(0..) {
                    let part = (&child.shape, &child.transform(axes, proxy.feet), Source { index, ..proxy.source() });
                    self.search_shape(part, (delta, limit), patch, offer);
                }
            }
        }
    }

    /// Has `add` fill the patch for the capsule, or for each part in turn, whose box it is given; and offers that.
    fn for_each_part(
        &self,
        patch: &mut Patch,
        mut add: impl FnMut(&mut Patch, Aabb),
        offer: &mut dyn FnMut(&mut Patch),
    ) {
        patch.reset(self.capsule);
        patch.parts.extend_from_slice(self.parts);
        for (bounds, part) in self.boxes().zip(0..) {
            patch.clear();
            patch.part = part;
            add(patch, bounds);
            offer(patch);
        }
    }

    fn search_shape(
        &self,
        (shape, transform, source): (&Shape, &Transform, Source),
        way: (Vec3, &Cell<f32>),
        patch: &mut Patch,
        offer: &mut dyn FnMut(&mut Patch),
    ) {
        let placement = Placement::new(transform, &self.frame);
        match &shape.0 {
            Form::Primitive(primitive) => {
                self.for_each_part(patch, |patch, _| patch.add(placement.solid(*primitive), source, Vec3::ZERO), offer);
            }
            Form::Surface(surface) => {
                let search = |patch: &mut Patch, bounds| {
                    self.search_surface((surface, &placement, source), bounds, way, patch, offer)
                };
                self.for_each_part(patch, search, &mut |_| {});
            }
        }
    }

    fn search_surface(
        &self,
        (surface, placement, source): (&Surface, &Placement, Source),
        bounds: Aabb,
        (delta, limit): (Vec3, &Cell<f32>),
        patch: &mut Patch,
        offer: &mut dyn FnMut(&mut Patch),
    ) {
        let mut flush = |patch: &mut Patch| {
            patch.finish();
            offer(patch);
            patch.clear();
        };
        let middle = if self.parts.is_empty() { Vec3::Y * (0.5 * self.capsule.length) } else { bounds.centre() };
        let one_sided = source.flags & COLLIDER_ONE_SIDED != 0 || surface.is_solid();
        if let Some(face) = surface.is_solid().then(|| placement.face_enclosing(surface, middle)).flatten() {
            patch.add(face, source, Vec3::ZERO);
            return flush(patch);
        }
        let add = |patch: &mut Patch, mut triangles: Triangles, lanes: u32| {
            let behind = triangles.normal.dot(Vectors::splat(middle) - triangles.corners[0]).simd_lt(Lanes::ZERO);
            triangles.normal = triangles.normal.negated_where(behind);
            let mut lanes = if one_sided { lanes & !behind.to_bitmask() } else { lanes };
            if self.is_ray() && delta != Vec3::ZERO {
                lanes &= triangles.ray_times(Vec3::ZERO, delta).simd_le(Lanes::ONE).to_bitmask();
            }
            patch.add_triangles(&triangles, lanes, source);
        };
        let (moving, travel) = (Boxes::splat(placement.box_in_shape(bounds)), placement.vector_in_shape(delta));
        let path = bounds.union(Aabb { min: bounds.min + delta, max: bounds.max + delta });
        let leaves = placement.for_leaves();
        let mut offer_leaf = |leaf: &Triangles| {
            let triangles = leaves.triangles(leaf);
            let (lanes, huge) = (triangles.filled().to_bitmask(), huge_lanes(&triangles));
            add(patch, triangles, lanes & !huge);
            for lane in lanes_in(lanes & huge) {
                placement.clip(leaf, lane, path.grown(Vec3::ONE), |corners| {
                    let mut part = Triangles::default();
                    part.set(0, corners, triangles.normal.get(lane), triangles.index[lane]);
                    add(patch, part, 1);
                });
            }
            flush(patch);
        };
        surface.groups_where(
            |boxes| boxes.met_by(&moving, travel, limit.get()),
            |group, lanes| surface.leaves(group, lanes, &mut offer_leaf),
        );
    }
}

/// A bit for each triangle that a float cannot place exactly.
fn huge_lanes(triangles: &Triangles) -> u32 {
    let Boxes { min, max } = triangles.boxes();
    let size = max - min;
    size.x.greater(size.y).greater(size.z).simd_gt(Lanes::splat(HUGE_TRIANGLE)).to_bitmask()
}

fn deepest(patch: &mut Patch) -> Option<Contact> {
    let mut deepest: Option<Contact> = None;
    patch.touching(Vec3::ZERO, -OVERLAP, |contact| {
        if deepest.is_none_or(|other| contact.offset > other.offset) {
            deepest = Some(contact);
        }
    });
    deepest
}
