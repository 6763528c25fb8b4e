//! Single queries in the physics server. They find every kind of body, whatever node made it.

use crate::transform::basis_with_y;
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
};
use godot::meta::ref_to_arg;
use godot::prelude::*;

/// Metres added to the region of a cast, since the engine and the core may disagree about a shape that it grazes.
pub const QUERY_MARGIN: f32 = 0.05;
/// Metres: the largest region that is put to the engine. No query that the core accepts is larger.
pub const LARGEST: f32 = 1e6;
/// Metres to which a query's size is rounded up, so that few sizes occur and a shape is seldom rebuilt.
const SIZE_STEP: f32 = 1.0 / 32.0;
/// The same for a length under `SHORT`, so that a small character's query does not reach through its floor.
const SHORT_STEP: f32 = SIZE_STEP / 2.0;
const SHORT: f32 = 0.5;
/// The capsules that are kept, each for some of the radii, so that characters of different sizes and speeds do not
/// rebuild one another's.
const CAPSULES: usize = 32;
/// The results that a query first has room for. The engine allocates that many, so it is kept small.
pub const FIRST_CAPACITY: usize = 64;
/// A query that fills its room is repeated with this many times as much.
pub const CAPACITY_GROWTH: usize = 8;

/// Which one-sided triangles a region must have. Both engines leave out those that a query meets from behind.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sight {
    /// Those that face its centre. Centre it on a character, and those left out are the ones that it cannot meet.
    #[default]
    Centre,
    /// Those that a ray meets, which goes from its centre to the end of its axis.
    Ray,
    /// The same for a sphere of its radius.
    Sweep,
    /// All of them, which costs several times as much.
    All,
}

/// A capsule, and what to look for in it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Region {
    pub centre: Vector3,
    /// From the centre to one end of its axis.
    pub half_axis: Vector3,
    pub radius: f32,
    pub mask: u32,
    /// It also has the areas that are on the layers of `mask`.
    pub areas: bool,
    /// It also has the areas that monitor these layers.
    pub monitored: u32,
    pub sight: Sight,
    /// It is a navigation mesh's, for which a change may be seen `DISTANT_PASSES` late.
    pub is_distant: bool,
}

impl Region {
    pub fn sphere(centre: Vector3, radius: f32, mask: u32) -> Self {
        Self { centre, radius, mask, ..Self::default() }
    }

    /// A sphere with all that is in it, whichever way that faces.
    pub fn whole_sphere(centre: Vector3, radius: f32, mask: u32) -> Self {
        Self { sight: Sight::All, ..Self::sphere(centre, radius, mask) }
    }

    /// The way of a sphere, or of a ray if `radius` is zero.
    pub fn cast(start: Vector3, motion: Vector3, radius: f32, mask: u32) -> Self {
        let sight = if radius == 0.0 { Sight::Ray } else { Sight::Sweep };
        Self { half_axis: motion, sight, ..Self::sphere(start, radius + QUERY_MARGIN, mask) }
    }

    /// A sphere elsewhere in which the same is looked for.
    pub(super) fn sphere_at(&self, centre: Vector3, radius: f32) -> Self {
        Self { centre, half_axis: Vector3::ZERO, radius, sight: Sight::Centre, ..*self }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    pub fn contains(&self, other: &Self) -> bool {
        let reach = self.centre.distance_to(other.centre) + self.half_axis.distance_to(other.half_axis) + other.radius;
        reach <= self.radius && (self.mask, self.areas, self.monitored) == (other.mask, other.areas, other.monitored)
    }

    /// The box of its query, which is a little larger than it is.
    pub(super) fn bounds(&self) -> Aabb {
        let half_axis = self.half_axis.normalized_or_zero() * rounded_up(self.half_axis.length());
        box_about(self.centre, half_axis.abs() + Vector3::splat(rounded_up(self.radius)))
    }

    /// Whether the sphere that holds it touches `bounds`.
    pub(super) fn may_touch(&self, bounds: Aabb) -> bool {
        let nearest = self.centre.coord_max(bounds.position).coord_min(bounds.end());
        nearest.distance_to(self.centre) <= self.radius + self.half_axis.length()
    }

    /// Whether the engine can be asked about it. One that is not finite, or is vast, makes the engine log errors.
    pub fn is_sane(&self) -> bool {
        self.centre.is_finite() && self.radius >= 0.0 && self.radius + self.half_axis.length() < LARGEST
    }
}

fn rounded_up(length: f32) -> f32 {
    let step = if length < SHORT { SHORT_STEP } else { SIZE_STEP };
    (length / step).ceil().max(1.0) * step
}

pub fn box_about(centre: Vector3, half_size: Vector3) -> Aabb {
    Aabb::new(centre - half_size, half_size * 2.0)
}

/// The corners of the cube from -1 to 1.
pub fn corners() -> [Vector3; 8] {
    let side = |bit: usize| if bit == 0 { -1.0 } else { 1.0 };
    std::array::from_fn(|corner| Vector3::new(side(corner & 1), side(corner & 2), side(corner & 4)))
}

/// One shape of one body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overlap {
    pub body: Rid,
    pub index: i32,
    pub owner_id: u64,
}

/// A shape in the server, if one has been needed, and the size that it was last given.
#[derive(Clone, Copy)]
struct QueryShape(Rid, Vector3);

pub struct OverlapQuery {
    server: Gd<PhysicsServer3D>,
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// The same object, as the engine's methods take it. Any other form is cloned and cast for each call.
    argument: Option<Gd<PhysicsShapeQueryParameters3D>>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// A sphere, a box and the capsules.
    shapes: [QueryShape; 2 + CAPSULES],
    shape_in_use: Rid,
    /// The query's mask, and whether it finds areas.
    filter: Option<(u32, bool)>,
    /// The keys of a result, made once.
    fields: [Variant; 4],
}

impl OverlapQuery {
    pub fn new(space: Rid) -> Option<Self> {
        let mut server = PhysicsServer3D::singleton();
        let space = server.space_get_direct_state(space)?;
        let query = PhysicsShapeQueryParameters3D::new_gd();
        Some(Self {
            server,
            space,
            argument: Some(query.clone()),
            query,
            ray: PhysicsRayQueryParameters3D::new_gd(),
            shapes: [QueryShape(Rid::Invalid, Vector3::ZERO); _],
            shape_in_use: Rid::Invalid,
            filter: None,
            fields: ["rid", "shape", "collider_id", "position"].map(|name| name.to_variant()),
        })
    }

    pub fn is_godot_physics(&self) -> bool {
        self.space.get_class() == "GodotPhysicsDirectSpaceState3D"
    }

    /// Rays find these all the same.
    pub fn exclude(&mut self, bodies: &[Rid]) {
        self.query.set_exclude(&Array::from(bodies));
    }

    pub fn with_bodies(&mut self, finds_bodies: bool) -> &mut Self {
        self.query.set_collide_with_bodies(finds_bodies);
        self
    }

    pub fn aim(&mut self, region: &Region) -> &mut Self {
        let radius = rounded_up(region.radius);
        let Some(axis) = region.half_axis.try_normalized() else {
            self.use_shape(0, Vector3::splat(radius), || radius.to_variant());
            return self.place(Basis::IDENTITY, region.centre, region);
        };
        let height = 2.0 * (radius + rounded_up(region.half_axis.length()));
        let data = || vdict! { "radius" => radius, "height" => height }.to_variant();
        self.use_shape(2 + (radius / SIZE_STEP) as usize % CAPSULES, Vector3::new(radius, height, radius), data);
        self.place(basis_with_y(axis), region.centre, region)
    }

    /// Looks in `bounds` for what `region` looks for.
    pub fn aim_box(&mut self, bounds: Aabb, region: &Region) -> &mut Self {
        self.use_shape(1, bounds.size, || (bounds.size / 2.0).to_variant());
        self.place(Basis::IDENTITY, bounds.center(), region)
    }

    fn use_shape(&mut self, which: usize, size: Vector3, data: impl FnOnce() -> Variant) {
        let QueryShape(shape, last_size) = &mut self.shapes[which];
        if shape.is_invalid() {
            *shape = match which {
                0 => self.server.sphere_shape_create(),
                1 => self.server.box_shape_create(),
                _ => self.server.capsule_shape_create(),
            };
        }
        if std::mem::replace(last_size, size) != size {
            self.server.shape_set_data(*shape, &data());
            // With physics on its own thread that is only queued, and a query does not wait for it. A getter does.
            self.server.shape_get_type(*shape);
        }
        if std::mem::replace(&mut self.shape_in_use, *shape) != *shape {
            self.query.set_shape_rid(*shape);
        }
    }

    fn place(&mut self, basis: Basis, centre: Vector3, region: &Region) -> &mut Self {
        self.query.set_transform(Transform3D::new(basis, centre));
        if self.filter.replace((region.mask, region.areas)) != self.filter {
            self.query.set_collision_mask(region.mask);
            self.query.set_collide_with_areas(region.areas);
        }
        self
    }

    fn results(&mut self, most: usize) -> Array<VarDictionary> {
        self.space.intersect_shape_ex(ref_to_arg(&self.argument)).max_results(most as i32).done()
    }

    /// Adds up to `most` results to `found`, and says how many. Jolt gives one for each triangle of a mesh.
    pub fn list_up_to(&mut self, most: usize, found: &mut Vec<Overlap>) -> usize {
        let results = self.results(most);
        self.read_all(&results, found)
    }

    pub fn count_up_to(&mut self, most: usize) -> usize {
        self.results(most).len()
    }

    /// Adds all its results to `found`, and says how many.
    pub fn list(&mut self, found: &mut Vec<Overlap>) -> usize {
        let mut capacity = FIRST_CAPACITY;
        loop {
            let results = self.results(capacity);
            match results.len() {
                0 => return 0,
                count if count < capacity => return self.read_all(&results, found),
                _ => capacity *= CAPACITY_GROWTH,
            }
        }
    }

    /// The first of what `region` looks for that the engine's own ray hits, and where.
    pub fn cast_ray(&mut self, from: Vector3, to: Vector3, region: &Region) -> Option<(Overlap, Vector3)> {
        self.ray.set_from(from);
        self.ray.set_to(to);
        self.ray.set_collision_mask(region.mask);
        self.ray.set_collide_with_areas(region.areas);
        let hit = self.space.intersect_ray(&self.ray);
        hit.get(&self.fields[3]).map(|position| (self.overlap(&hit, None), position.to()))
    }

    fn read_all(&self, results: &Array<VarDictionary>, found: &mut Vec<Overlap>) -> usize {
        let mut last = None;
        found.extend(results.iter_shared().map(|result| {
            let overlap = self.overlap(&result, last);
            *last.insert(overlap)
        }));
        results.len()
    }

    /// The shapes of a body come together, so the result `before` usually gives the owner.
    fn overlap(&self, result: &VarDictionary, before: Option<Overlap>) -> Overlap {
        let [rid, shape, collider_id, _] = &self.fields;
        let body = result.get_or_nil(rid).to();
        let known = before.filter(|before| before.body == body).map(|before| before.owner_id);
        let owner_id = known.unwrap_or_else(|| result.get_or_nil(collider_id).to::<i64>() as u64);
        Overlap { body, index: result.get_or_nil(shape).to(), owner_id }
    }
}

impl Drop for OverlapQuery {
    fn drop(&mut self) {
        self.shapes.iter().filter(|shape| shape.0.is_valid()).for_each(|shape| self.server.free_rid(shape.0));
    }
}
