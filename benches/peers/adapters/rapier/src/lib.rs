//! Rapier's `KinematicCharacterController` behind `adapter.h`, whose rules make the pointers valid.
#![allow(clippy::missing_safety_doc)]

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;
use std::ffi::c_char;
use std::slice::{from_raw_parts, from_raw_parts_mut};

#[repr(C)]
pub struct BenchCharacter {
    radius: f32,
    height: f32,
    step_height: f32,
    max_slope_degrees: f32,
    collide_with_others: u32,
}

struct Character {
    centre: Vector,
    velocity: Vector,
    grounded: bool,
    /// Present only when characters collide with one another.
    collider: Option<ColliderHandle>,
}

/// What all characters share.
struct Rig {
    controller: KinematicCharacterController,
    capsule: Capsule,
    centre_above_feet: Vector,
    gravity: f32,
    gravity_on_ground: f32,
}

pub struct World {
    physics: PhysicsWorld,
    rig: Rig,
    characters: Vec<Character>,
}

/// A setting that an environment variable may override, to check that the default is fair.
fn setting(name: &str, otherwise: f32) -> f32 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(otherwise)
}

impl Rig {
    fn advance(&self, physics: &PhysicsWorld, character: &mut Character, dt: f32) {
        if character.grounded {
            character.velocity.y = -self.gravity_on_ground * dt;
        } else {
            character.velocity.y -= self.gravity * dt;
        }
        let filter = QueryFilter { exclude_collider: character.collider, ..Default::default() };
        let moved = self.controller.move_shape(
            dt,
            &physics.query_pipeline_with_filter(filter),
            &self.capsule,
            &Pose::from_translation(character.centre),
            character.velocity * dt,
            |_| {},
        );
        character.centre += moved.translation;
        character.grounded = moved.grounded;
    }
}

#[no_mangle]
pub extern "C" fn bench_name() -> *const c_char {
    c"rapier 0.36.1".as_ptr()
}

#[no_mangle]
pub extern "C" fn bench_create(gravity: f32) -> Box<World> {
    let rig = Rig {
        controller: Default::default(),
        capsule: Capsule::new_y(0.5, 0.5),
        centre_above_feet: Vector::Y,
        gravity,
        // Pressed into the floor, Rapier stalls and creeps down slopes; its ground snapping is enough.
        gravity_on_ground: gravity * setting("RAPIER_GRAVITY_ON_GROUND", 0.0),
    };
    Box::new(World { physics: PhysicsWorld::new(), rig, characters: Vec::new() })
}

#[no_mangle]
pub extern "C" fn bench_destroy(_world: Box<World>) {}

#[no_mangle]
pub unsafe extern "C" fn bench_add_mesh(
    world: &mut World,
    xyz: *const [f32; 3],
    vertex_count: u32,
    indices: *const [u32; 3],
    triangle_count: u32,
) {
    let vertices = from_raw_parts(xyz, vertex_count as usize).iter().map(|&v| v.into()).collect();
    let triangles = from_raw_parts(indices, triangle_count as usize).to_vec();
    let mut flags = TriMeshFlags::empty();
    flags.set(TriMeshFlags::FIX_INTERNAL_EDGES, setting("RAPIER_FIX_EDGES", 0.0) != 0.0);
    let mesh = ColliderBuilder::trimesh_with_flags(vertices, triangles, flags).expect("a valid mesh");
    world.physics.colliders.insert(mesh);
}

#[no_mangle]
pub extern "C" fn bench_add_box(world: &mut World, centre: &[f32; 3], half: &[f32; 3], rotation: &[f32; 4]) {
    let pose = Pose::from_parts((*centre).into(), Rotation::from_array(*rotation));
    world.physics.colliders.insert(ColliderBuilder::cuboid(half[0], half[1], half[2]).position(pose));
}

#[no_mangle]
pub extern "C" fn bench_finish(world: &mut World) {
    world.physics.step(); // builds the broad phase
}

#[no_mangle]
pub unsafe extern "C" fn bench_add_characters(
    world: &mut World,
    desc: &BenchCharacter,
    feet: *const [f32; 3],
    count: u32,
) -> i32 {
    let slope = desc.max_slope_degrees.to_radians();
    let half_segment = desc.height / 2.0 - desc.radius;
    let rig = &mut world.rig;
    rig.capsule = Capsule::new_y(half_segment, desc.radius);
    rig.centre_above_feet = Vector::Y * (desc.height / 2.0);
    rig.controller.offset = CharacterLength::Absolute(setting("RAPIER_SKIN", 0.01 * desc.height));
    rig.controller.max_slope_climb_angle = slope;
    rig.controller.min_slope_slide_angle = slope;
    rig.controller.snap_to_ground = Some(CharacterLength::Absolute(setting("RAPIER_SNAP", 0.5)));
    rig.controller.normal_nudge_factor = setting("RAPIER_NUDGE", rig.controller.normal_nudge_factor);
    rig.controller.autostep = Some(CharacterAutostep {
        max_height: CharacterLength::Absolute(desc.step_height),
        min_width: CharacterLength::Absolute(setting("RAPIER_STEP_WIDTH", 0.2)),
        include_dynamic_bodies: true,
    });
    for &feet in from_raw_parts(feet, count as usize) {
        let centre = Vector::from(feet) + rig.centre_above_feet;
        let collider = (desc.collide_with_others != 0).then(|| {
            let capsule = ColliderBuilder::capsule_y(half_segment, desc.radius).translation(centre);
            world.physics.colliders.insert(capsule)
        });
        world.characters.push(Character { centre, velocity: Vector::ZERO, grounded: false, collider });
    }
    world.physics.step();
    1
}

#[no_mangle]
pub extern "C" fn bench_teleport(world: &mut World, index: u32, feet: &[f32; 3]) {
    let character = &mut world.characters[index as usize];
    character.centre = Vector::from(*feet) + world.rig.centre_above_feet;
    character.velocity = Vector::ZERO;
    character.grounded = false;
}

#[no_mangle]
pub unsafe extern "C" fn bench_set_velocities(world: &mut World, xz: *const [f32; 2]) {
    let wanted = from_raw_parts(xz, world.characters.len());
    for (character, &[x, z]) in world.characters.iter_mut().zip(wanted) {
        character.velocity.x = x;
        character.velocity.z = z;
    }
}

#[no_mangle]
pub extern "C" fn bench_tick(world: &mut World, dt: f32, threads: u32) {
    let World { physics, rig, characters } = world;
    if characters.first().is_some_and(|c| c.collider.is_some()) {
        // Refit only the moved leaf: far cheaper than a whole physics step.
        for character in characters {
            rig.advance(physics, character, dt);
            let handle = character.collider.expect("all or none have a collider");
            let collider = &mut physics.colliders[handle];
            collider.set_translation(character.centre);
            physics.broad_phase.set_aabb(&physics.integration_parameters, handle, collider.compute_aabb());
        }
        return;
    }
    let (physics, rig) = (&*physics, &*rig);
    let advance_all = move |part: &mut [Character]| part.iter_mut().for_each(|c| rig.advance(physics, c, dt));
    let part_size = characters.len().div_ceil(threads as usize).max(1);
    let mut parts = characters.chunks_mut(part_size);
    let mine = parts.next().unwrap_or_default();
    std::thread::scope(|scope| {
        for part in parts {
            scope.spawn(move || advance_all(part));
        }
        advance_all(mine);
    });
}

#[no_mangle]
pub unsafe extern "C" fn bench_read(world: &mut World, feet: *mut [f32; 3], grounded: *mut u8) {
    let feet = from_raw_parts_mut(feet, world.characters.len());
    let grounded = from_raw_parts_mut(grounded, world.characters.len());
    for (i, character) in world.characters.iter().enumerate() {
        feet[i] = (character.centre - world.rig.centre_above_feet).into();
        grounded[i] = character.grounded.into();
    }
}
