//! Bytes carry all that matters into another world.

use super::*;
use crate::golden::Scene;
use crate::golden::recording::Roaming;

#[test]
fn the_golden_scene_plays_alike_when_moved_from_world_to_world() {
    // Both are copies, since bytes hold neither callbacks nor graphs.
    let (scene, roaming) = Roaming::start();
    let (mut original, mut world) = (twin(&scene), twin(&scene));
    for tick in 1..300 {
        roaming.tick(&mut original, tick);
        roaming.direct(&mut world, tick);
        // In some ticks between the poses and the tick that follows them.
        if tick % 14 == 7 {
            world = twin(&world);
        }
        world.tick(DT).unwrap();
        if tick % 14 == 0 {
            world = twin(&world);
            assert_eq!((world.hash(), world.level_hash()), (original.hash(), original.level_hash()), "in tick {tick}");
        }
    }
}

#[test]
fn every_walker_takes_fewer_than_256_bytes() {
    let ((mut world, roaming), mut sizes) = (Roaming::start(), Vec::new());
    for tick in 1..150 {
        roaming.tick(&mut world, tick);
        for saved in SavedCharacter::list(&bytes(|bytes| world.save_characters(bytes))).unwrap() {
            let character = world.find_character(saved.key).unwrap();
            let is_steered = world.steering(character).unwrap() != SteeringDesc::default()
                || world.steering_state(character).unwrap().status != STEERING_IDLE;
            if !is_steered
                && world.shape(character).unwrap().is_none()
                && world.crawler_desc(character).is_err()
                && world.moves(character).unwrap().is_none()
                && world.character_desc(character).unwrap().flags & CHARACTER_FORCE_DRIVEN == 0
            {
                sizes.push(bytes_of(&world, character).len());
            }
        }
    }
    sizes.sort_unstable();
    let (median, most) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    println!("{} states: median {median} bytes, most {most}", sizes.len());
    assert!(most < 256, "one takes {most}");
}

#[test]
fn bytes_do_not_depend_on_handles_or_the_order_of_building() {
    let saved = |scene: Scene| (bytes(|bytes| scene.world.save_characters(bytes)), scene.world.level_hash());
    assert!(saved(Scene::new(|_| ())) == saved(Scene::new(|items| items.reverse())));
}

#[test]
fn a_mesh_keeps_its_triangles_indices_and_is_stored_once() {
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]].map(Vec3::from);
    // The second has no area.
    let mesh = Shape::mesh(&corners, &[0, 1, 2, 3, 3, 0, 1, 3, 2]).unwrap();
    let mut world = empty();
    add_collider(&mut world, 1, &mesh, [0.0; 3]);
    let alone = bytes(|bytes| world.save_level(bytes)).len();
    add_collider(&mut world, 2, &mesh, [8.0, 0.0, 0.0]);
    assert!(bytes(|bytes| world.save_level(bytes)).len() < alone + 12);
    let hit = twin(&world).cast_ray(Position::new(8.9, 1.0, 0.9), Vec3::new(0.0, -2.0, 0.0), &QueryFilter::default());
    assert_eq!(hit.unwrap().unwrap().triangle, 2);
}

#[test]
fn the_level_hash_sees_one_vertex_but_no_user_value() {
    let hash = |middle: f32, user_data: u64| {
        let corners = [[0.0, 0.0, 0.0], [0.0, 1.0, 1.0], [1.0, middle, 0.0]].map(Vec3::from);
        let (mut world, mut desc) = (empty(), ColliderDesc::default());
        desc.user_data = user_data;
        world.create_collider(&desc, &Shape::mesh(&corners, &[0, 1, 2]).unwrap()).unwrap();
        world.level_hash()
    };
    assert_eq!(hash(0.5, 0), hash(0.5, 1));
    assert_ne!(hash(0.5, 0), hash(0.500001, 0));
}

#[test]
fn automatic_keys_go_on_from_where_they_were() {
    let mut world = empty();
    let first = add_character(&mut world, 0, [0.0; 3], 0);
    world.destroy_character(first).unwrap();
    let mut other = twin(&world);
    add_character(&mut world, 0, [0.0; 3], 0);
    add_character(&mut other, 0, [0.0; 3], 0);
    assert_eq!(world.hash(), other.hash());
}

#[test]
fn bytes_do_not_depend_on_the_order_of_creation() {
    let ups = [(1, Vec3::new(-0.0, 1.0, -0.0)), (2, Vec3::new(0.0, 1.0, 0.0))];
    let [forwards, backwards] = [ups, [ups[1], ups[0]]].map(|ups| {
        let mut world = empty();
        for (key, up) in ups {
            let mut desc = CharacterDesc::default();
            (desc.key, desc.up) = (key, up);
            world.create_character(&desc).unwrap();
        }
        (bytes(|bytes| world.save_characters(bytes)), world.hash())
    });
    assert_eq!(forwards, backwards);
}
