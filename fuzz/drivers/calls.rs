//! Sequences of calls to the C API.

use super::super::handle::{self, WORLDS};
use super::super::{
    body::*, callback::*, character::*, collider::*, crawler::*, debug::*, graph::*, library::*, lift::*, motion::*,
    query::*, shape::*, snapshot::*, steering::*, stored::*, world::*,
};
use super::dice::Dice;
use super::host::Host;
use super::records::Source;
use super::scene;

type Call = (&'static str, fn(&mut Host) -> i32);

/// Each argument is named by the method of `Host` that makes it.
macro_rules! calls {
    ($($name:ident($($argument:ident),+))+) => {
        #[allow(unused_unsafe)]
        const CALLS: &[Call] = &[$(
            // SAFETY: each of the host's pointers is null, or good for the size and count that it gives next.
            (stringify!($name), |host| unsafe { $name($(host.$argument()),+) })
        ),+];
    };
}

calls! {
    fh_limits_get(out_record, size)
    fh_world_desc_init(out_record, size)
    fh_world_create(one, out)
    fh_world_destroy(world)
    fh_world_set_threads(world, any)
    fh_world_get_gravity(world, out)
    fh_world_set_gravity(world, one)
    fh_world_tick(world, dt)
    fh_world_hash(world, out)
    fh_world_poll_events(world, out_list, count, size, out, out)
    fh_collider_desc_init(out_record, size)
    fh_collider_create_box(world, one, one, out)
    fh_collider_create_sphere(world, one, any, out)
    fh_collider_create_capsule(world, one, any, any, out)
    fh_collider_create_cylinder(world, one, any, any, out)
    fh_collider_create_plane(world, one, out)
    fh_collider_create_hull(world, one, many, wild_count, out)
    fh_collider_create_mesh(world, one, many, wild_count, indices, wild_count, out)
    fh_collider_create_heightfield(world, one, grid, heights, wild_count, holes, wild_count, out)
    fh_collider_create_shared(world, one, any, out)
    fh_collider_destroy(world, any)
    fh_collider_get_desc(world, any, out_record, size)
    fh_collider_set_desc(world, any, one)
    fh_collider_set_enabled(world, any, any)
    fh_collider_set_pose(world, any, record, size, dt)
    fh_colliders_set_poses(world, many, wild_count, records, size, dt)
    fh_shape_create_hull(many, wild_count, out)
    fh_shape_create_mesh(many, wild_count, indices, wild_count, out)
    fh_heightfield_desc_init(out_record, size)
    fh_shape_create_heightfield(grid, heights, wild_count, holes, wild_count, out)
    fh_shape_destroy(any)
    fh_character_desc_init(out_record, size)
    fh_character_create(world, one, out)
    fh_character_destroy(world, any)
    fh_character_get_desc(world, any, out_record, size)
    fh_character_set_desc(world, any, one)
    fh_character_resize(world, any, any, any, out)
    fh_character_set_gravity(world, any, one)
    fh_character_ignore_collider(world, any, any, any)
    fh_character_ignore_character(world, any, any, any)
    fh_character_set_input(world, any, record, size)
    fh_characters_set_inputs(world, many, wild_count, records, size)
    fh_character_tick(world, any, dt)
    fh_character_move(world, any, one, dt, out_record, size)
    fh_character_snap_to_ground(world, any, out_record, size)
    fh_character_teleport(world, any, one)
    fh_character_set_velocity(world, any, one)
    fh_character_add_impulse(world, any, one)
    fh_character_get_state(world, any, out_record, size)
    fh_characters_get_states(world, many, wild_count, out_records, size)
    fh_character_get_hits(world, any, out_list, count, size, out)
    fh_character_set_velocity_callback(world, any, any, any)
    fh_query_filter_init(out_record, size)
    fh_world_cast_ray(world, one, one, one, out_record, size, out)
    fh_world_cast_sphere(world, one, any, one, one, out_record, size, out)
    fh_world_cast_capsule(world, one, one, any, one, one, out_record, size, out)
    fh_world_overlap_sphere(world, one, any, one, out_list, count, size, out)
    fh_world_overlap_capsule(world, one, one, any, one, out_list, count, size, out)
    fh_snapshot_create(out)
    fh_snapshot_destroy(any)
    fh_world_save(world, any)
    fh_world_restore(world, any)
    fh_world_get_debug_rays(world, out_list, count, size, out)
    fh_world_get_collider_lines(world, one, any, out_list, count, size, out)
    fh_body_desc_init(out_record, size)
    fh_body_create(world, one, many, wild_count, out)
    fh_body_destroy(world, any)
    fh_body_get_desc(world, any, out_record, size)
    fh_body_set_desc(world, any, one)
    fh_body_set_colliders(world, any, many, wild_count)
    fh_collider_get_body(world, any, out)
    fh_body_get_state(world, any, out_record, size)
    fh_bodies_get_states(world, many, wild_count, out_records, size)
    fh_body_set_state(world, any, record, size, dt)
    fh_bodies_set_states(world, many, wild_count, records, size, dt)
    fh_body_add_impulse(world, any, one, one)
    fh_world_poll_body_impulses(world, out_list, count, size, out)
    fh_crawler_desc_init(out_record, size)
    fh_character_start_crawling(world, any, one)
    fh_character_stop_crawling(world, any)
    fh_crawler_get_desc(world, any, out_record, size)
    fh_crawler_get_state(world, any, out_record, size)
    fh_crawler_aim(world, any, one, out_record, size)
    fh_crawler_launch(world, any, one, out_record, size)
    fh_crawler_let_go(world, any)
    fh_crawler_follow_path(world, any, any, one, one, out_record, size)
    fh_crawler_stop_following(world, any)
    fh_crawler_get_path(world, any, out_list, count, size, out)
    fh_graph_desc_init(out_record, size)
    fh_path_desc_init(out_record, size)
    fh_graph_create(world, one, out)
    fh_graph_destroy(world, any)
    fh_graph_get_desc(world, any, out_record, size)
    fh_graph_update(world, any, budget, out_record, size)
    fh_graph_cancel_update(world, any)
    fh_graph_save(world, any, out_bytes, count, out_length)
    fh_graph_load(world, saved, count, out)
    fh_graph_get_points(world, any, out_list, count, size, out)
    fh_graph_get_links(world, any, out_list, count, size, out)
    fh_graph_find_path(world, any, one, one, one, out_record, size, out_list, count, size)
    fh_step_lift_query_init(out_record, size)
    fh_world_step_lift(world, one, dt, out_record, size)
    fh_world_get_step_lift_rays(world, one, dt, out_list, count, size, out)
    fh_steering_desc_init(out_record, size)
    fh_character_set_steering(world, any, one)
    fh_character_get_steering(world, any, out_record, size)
    fh_character_set_goal(world, any, record, size)
    fh_character_set_path(world, any, many, wild_count, any)
    fh_character_get_steering_state(world, any, out_record, size)
    fh_character_apply_feelers(world, any, one, dt, out)
    fh_character_save(world, any, out_bytes, count, out_length)
    fh_character_load(world, any, saved, count)
    fh_world_save_characters(world, out_bytes, count, out_length)
    fh_world_load_characters(world, saved, count)
    fh_saved_characters_list(saved, count, out_list, count, size, out)
    fh_world_save_level(world, out_bytes, count, out_length)
    fh_world_load_level(world, saved, count)
    fh_world_level_hash(world, out)
    fh_world_find_character(world, any, out)
    fh_world_find_collider(world, any, out)
    fh_world_find_body(world, any, out)
}

/// Makes calls, in an empty world or a furnished one, until the bytes run out.
pub fn calls(bytes: &[u8]) {
    let mut source = Source::new(Dice::new(bytes).roaming());
    let (world, graph) =
        if source.dice.one_in(4) { (scene::empty(), Default::default()) } else { scene::furnished(source.dice.origin) };
    scene::introduce(&world, &mut source);
    source.keep::<crate::Graph>(graph.id);
    source.keep::<handle::World>(WORLDS.insert(world).expect("there is room"));

    let tick = CALLS.iter().find(|(name, _)| *name == "fh_world_tick").expect("it is listed");
    let mut host = Host::new(source);
    while !host.source.dice.is_spent() {
        // The choices past the table's end are ticks, in which most happens.
        let (name, call) = CALLS.get(host.source.dice.below(CALLS.len() + 32)).unwrap_or(tick);
        let status = call(&mut host);
        host.finish(name, status);
    }
    host.leave();
}

#[test]
fn every_call_is_listed() {
    let declared = include_str!("../../include/foothold.h").lines().filter_map(|line| line.strip_prefix("FhStatus "));
    for name in declared.filter_map(|line| line.split('(').next()) {
        assert!(CALLS.iter().any(|call| call.0 == name), "{name}");
    }
}
