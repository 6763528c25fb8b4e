//! The descriptions that hosts fill in. A field that has its default is left out, so the defaults are in the format.

use super::*;
use crate::record::*;

// A character's key and position are stored with its state.
stored!(CharacterDesc = CharacterDesc::default(); {
    flags: WHOLE, layers: WHOLE, mask: WHOLE, user_data: Unhashed(WHOLE), radius: FINITE, height: FINITE, skin: FINITE,
    step_mode: WHOLE, step_height: FINITE, step_check_distance: FINITE, step_smoothing_time: FINITE,
    snap_distance: FINITE, max_slope_degrees: FINITE, launch_degrees: FINITE, perch_radius: FINITE,
    up: FINITE, gravity: FINITE, locked_axis: FINITE,
    wall_stop_degrees: FINITE, wall_friction: FINITE, wall_fall_damping: FINITE,
    ground_acceleration: FINITE, ground_braking: FINITE, air_acceleration: FINITE, air_braking: FINITE,
    terminal_speed: FINITE, jump_speed: FINITE, jump_release_factor: FINITE, coyote_time: FINITE,
    jump_buffer_time: FINITE, mass: FINITE, push_force: FINITE,
    step_lift_mask: WHOLE, step_lift_speed: FINITE, step_feeler_height: FINITE,
} skip { struct_size, key, position });

stored!(ColliderDesc = ColliderDesc::default(); {
    key: Key, position: Place, rotation: Real::Unit, scale: FINITE, layers: WHOLE, flags: WHOLE,
    user_data: Unhashed(WHOLE), surface_velocity: FINITE, surface_angular_velocity: FINITE,
} skip { struct_size, reserved });

stored!(HeightfieldDesc = HeightfieldDesc::default(); {
    columns: WHOLE, rows: WHOLE, spacing_x: FINITE, spacing_z: FINITE, flags: WHOLE,
} skip { struct_size });

// A body's pose is stored with its state.
stored!(BodyDesc = BodyDesc::default(); {
    key: Key, flags: WHOLE, mass: FINITE, user_data: Unhashed(WHOLE), centre_of_mass: FINITE, inertia: FINITE,
    inertia_rotation: Real::Unit, friction: FINITE, mask: WHOLE, restitution: FINITE, linear_damping: FINITE,
    angular_damping: FINITE, gravity_scale: FINITE,
} skip { struct_size, position, rotation });

stored!(SteeringDesc = SteeringDesc::default(); {
    speed: FINITE, feeler_mode: WHOLE, avoid_mode: WHOLE, obstacle_mask: WHOLE, character_mask: WHOLE,
    feeler_length: FINITE, feeler_height: FINITE, feeler_strength: FINITE, feeler_head_on_degrees: FINITE,
    feeler_max_turn_degrees: FINITE, speed_gain: FINITE, max_speed: FINITE, arrival_braking: FINITE,
    arrival_distance: FINITE, waypoint_distance: FINITE, flee_distance: FINITE, look_ahead_distance: FINITE,
    look_ahead_time: FINITE, neighbour_time: FINITE, clearance: FINITE, turn_strength: FINITE, replan_interval: FINITE,
    blocked_time: FINITE,
} skip { struct_size });

stored!(CrawlerDesc = CrawlerDesc::default(); {
    flags: WHOLE, crawl_mask: WHOLE, turn_speed_degrees: FINITE, launch_speed: FINITE, launch_range: FINITE,
    attach_distance: FINITE,
} skip { struct_size });

stored!(PathDesc = PathDesc::default(); {
    speed: FINITE, flags: WHOLE, crawl_cost: FINITE, launch_cost: FINITE, launch_penalty: FINITE, attach_distance: FINITE,
} skip { struct_size });
