//! What must hold of any world, whatever has been done to it.

use super::records::Source;
use crate::*;

/// Every character and body that the source knows is somewhere, and goes at some speed.
pub fn check_states(world: &World, source: &Source) {
    let is_placed = |position: Position| position.glam().abs().cmple(glam::DVec3::splat(2.0 * LIMITS.coordinate)).all();
    for state in source.kept::<Character>().iter().filter_map(|&id| world.state(Character { id }).ok()) {
        let velocities = [state.velocity, state.platform_velocity, state.frame_velocity];
        let directions = [state.ground_normal, state.up, state.wall_normal];
        let is_finite = velocities.iter().chain(&directions).all(|vector| vector.glam().is_finite());
        assert!(
            is_placed(state.position) && is_finite && (state.step_offset + state.platform_yaw).is_finite(),
            "{state:?}"
        );
    }
    for state in source.kept::<Body>().iter().filter_map(|&id| world.body_state(Body { id }).ok()) {
        let is_finite = state.velocity.glam().is_finite() && state.angular_velocity.glam().is_finite();
        assert!(is_placed(state.position) && is_finite && state.rotation.glam().is_normalized(), "{state:?}");
    }
}

/// Whatever state a game has got into, its save must open. That also checks every stored field's range.
pub fn check_reload(world: &World) {
    let (mut bytes, mut copy) = (Vec::new(), World::new(&WorldDesc::default()).expect("the defaults are valid"));
    world.save_level(&mut bytes);
    copy.load_level(&bytes).expect("a level that was just saved loads");
    world.save_characters(&mut bytes);
    copy.load_characters(&bytes).expect("characters that were just saved load");
}

/// Whatever was done to a world that was being recorded, its replay agrees: from the start, and from each keyframe.
/// A call that changes the world and is not recorded fails here.
pub fn check_replay(world: &World) {
    let (mut bytes, mut replay) = (Vec::new(), World::new(&WorldDesc::default()).expect("the defaults are valid"));
    if world.save_recording(&mut bytes).is_err() {
        return;
    }
    replay.open_replay(&bytes, REPLAY_INSPECT).expect("a recording that was just saved opens");
    let ReplayState { first_tick, last_tick, .. } = replay.replay_state().expect("it is open");
    for tick in (first_tick..=last_tick).chain((first_tick..last_tick).rev()) {
        replay.seek_replay(tick).expect("the tick is there");
        let state = replay.replay_state().expect("it is open");
        assert!(state.flags & (REPLAY_DIVERGED | REPLAY_DAMAGED) == 0, "{state:?} {:?}", replay.replay_refusal());
    }
}
