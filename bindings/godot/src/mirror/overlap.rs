//! Asks the physics server what is in a region. This finds every kind of body, whatever node made it.

use crate::transform::basis_with_y;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

/// Metres added to the region of a cast, since the engine and the core may disagree about a shape that it grazes.
pub const QUERY_MARGIN: f32 = 0.05;
/// Metres: the largest region that is put to the engine. No query that the core accepts is larger.
const LARGEST: f32 = 1e6;
/// Metres to which a query's size is rounded up, so that a crowd shares a few sizes and the shape is seldom rebuilt.
const SIZE_STEP: f32 = 0.125;
/// The results that a query first has room for. The engine allocates that many, so it is kept small.
const FIRST_CAPACITY: i32 = 64;
/// A query that fills its room is repeated with this many times as much.
const CAPACITY_GROWTH: i32 = 8;

/// A capsule, and what to look for in it. Godot Physics and Jolt both leave out the triangles that face away from a
/// query's centre, so centre it on the character: then those left out are the ones that it cannot meet.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Region {
    pub centre: Vector3,
    /// From the centre to one end of its axis.
    pub half_axis: Vector3,
    pub radius: f32,
    pub mask: u32,
    pub areas: bool,
}

impl Region {
    pub fn sphere(centre: Vector3, radius: f32, mask: u32) -> Self {
        Self { centre, radius, mask, ..Self::default() }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    pub fn contains(&self, other: &Self) -> bool {
        let reach = self.centre.distance_to(other.centre) + self.half_axis.distance_to(other.half_axis) + other.radius;
        reach <= self.radius && (self.mask, self.areas) == (other.mask, other.areas)
    }

    /// Whether the engine can be asked about it. One that is not finite, or is vast, makes the engine log errors.
    pub fn is_sane(&self) -> bool {
        self.centre.is_finite() && self.radius >= 0.0 && self.radius + self.half_axis.length() < LARGEST
    }
}

/// One shape of one body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overlap {
    pub body: Rid,
    pub index: i32,
    pub owner_id: u64,
}

pub struct OverlapQuery {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    capsule: Rid,
    size: (f32, f32),
    /// The keys of a result, made once.
    fields: [Variant; 3],
}

impl OverlapQuery {
    pub fn new(server: &mut PhysicsServer3D, space: Rid) -> Option<Self> {
        let space = server.space_get_direct_state(space)?;
        let capsule = server.capsule_shape_create();
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape_rid(capsule);
        let fields = ["rid", "shape", "collider_id"].map(|name| name.to_variant());
        Some(Self { space, query, capsule, size: (0.0, 0.0), fields })
    }

    pub fn exclude(&mut self, bodies: &[Rid]) {
        self.query.set_exclude(&Array::from(bodies));
    }

    /// Fills `found`, in order and without repeats. Returns how many results the engine gave.
    pub fn search(&mut self, server: &mut PhysicsServer3D, region: &Region, found: &mut Vec<Overlap>) -> usize {
        let round = |length: f32| (length / SIZE_STEP).ceil().max(1.0) * SIZE_STEP;
        let size = (round(region.radius), round(region.half_axis.length()));
        if std::mem::replace(&mut self.size, size) != size {
            let data = vdict! { "radius" => size.0, "height" => 2.0 * (size.0 + size.1) };
            server.shape_set_data(self.capsule, &data.to_variant());
        }
        let axis = region.half_axis.try_normalized().unwrap_or(Vector3::UP);
        self.query.set_transform(Transform3D::new(basis_with_y(axis), region.centre));
        self.query.set_collision_mask(region.mask);
        self.query.set_collide_with_areas(region.areas);

        let mut capacity = FIRST_CAPACITY;
        let results = loop {
            let results = self.space.intersect_shape_ex(&self.query).max_results(capacity).done();
            if results.len() < capacity as usize {
                break results;
            }
            capacity *= CAPACITY_GROWTH;
        };
        let [rid, shape, collider_id] = &self.fields;
        found.clear();
        found.extend(results.iter_shared().map(|result| Overlap {
            body: result.get_or_nil(rid).to(),
            index: result.get_or_nil(shape).to(),
            owner_id: result.get_or_nil(collider_id).to::<i64>() as u64,
        }));
        found.sort_unstable();
        found.dedup();
        results.len()
    }
}

impl Drop for OverlapQuery {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.capsule);
    }
}
