//! The host's say in how velocity is projected.

use super::footing::Touch;
use super::mover::Mover;
use super::request::Hook;
use crate::record::{self, Character, HIT_GROUND, Hit, LIMITS, Projection};
use arrayvec::ArrayVec;
use glam::Vec3;

/// Tells the callback of the hits so far. Returns whether it changed the velocity, from which the wish is then
/// made anew, and whether it wants the character grounded.
#[inline(always)]
pub(super) fn consult(mover: &mut Mover, before: Vec3, grounded: bool) -> (bool, bool) {
    mover.hook.map_or((false, grounded), |hook| call(mover, hook, before, grounded))
}

#[cold]
fn call(mover: &mut Mover, hook: Hook, before: Vec3, grounded: bool) -> (bool, bool) {
    let (scene, frame) = (mover.probe.scene, &mover.probe.frame);
    let landed = mover.touches.iter().any(|touch| touch.is(HIT_GROUND));
    let underfoot = mover.ground.filter(|_| !landed).map(|ground| ground.touch());
    let hit = |touch: &Touch| touch.hit(scene, frame.point_to_world(touch.point), frame.vector_to_world(touch.normal));
    let hits: ArrayVec<Hit, 8> = underfoot.iter().chain(mover.touches.iter()).map(hit).collect();

    // On the ground, the part along up is the slope's and not the press that holds it there.
    let along_ground = |v: Vec3| match mover.ground.filter(|_| grounded && !landed) {
        Some(ground) => v.with_y(crate::math::rise(ground.tread.normal, crate::math::level(v))),
        None => v,
    };
    let to_world = |v: Vec3| record::Vec3::of(frame.vector_to_world(v));
    let offered = to_world(along_ground(mover.velocity));
    let mut projection = Projection {
        struct_size: size_of::<Projection>() as u32,
        grounded: grounded.into(),
        character: Character { id: mover.probe.filter.id },
        up: to_world(Vec3::Y),
        original_direction: record::Vec3::of(mover.outcome.original_direction),
        velocity_before: to_world(along_ground(before)),
        velocity: offered,
    };
    hook(&mut projection, &hits);

    let answer = projection.velocity.glam();
    let answered = projection.velocity != offered && answer.length_squared().is_finite();
    if answered {
        mover.velocity = mover.unlocked(frame.vector_to_local(answer.clamp_length_max(LIMITS.speed)));
        mover.wish = mover.velocity * mover.seconds;
    }
    (answered, projection.grounded != 0)
}
