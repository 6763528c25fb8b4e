//! Making room for a new shape, or for a longer capsule without its axis passing through anything.

use super::mover::Mover;
use super::recover::recover;
use crate::geometry::Capsule;
use crate::math::min;
use crate::record::{RAY_PUSH, STATE_CRUSHED, STATE_STUCK};
use glam::Vec3;

/// In radii: how far its tip goes into a surface before it is pushed out again.
const THRUST: f32 = 0.5;
/// The most times that it is pushed out. Only a needle needs more, and is refused.
const MAX_PUSHES: usize = 256;

/// How much of `growth` a capsule at the mover's place can add along up, before it meets anything.
pub(crate) fn free_growth(mover: &mut Mover, capsule: Capsule, growth: f32) -> f32 {
    mover.probe.set_capsule(capsule);
    mover.look_ahead(Vec3::Y * growth);
    mover.probe.sweep(RAY_PUSH, mover.at, Vec3::Y * growth).map_or(growth, |(time, _)| growth * time)
}

/// Grows its capsule from the lower sphere, and lets what is in the way push it aside.
/// Returns how far that moved it, in world space, or `None` if there is no room.
pub(crate) fn grow_from_base(mover: &mut Mover) -> Option<Vec3> {
    let whole = mover.rules.capsule;
    let mut capsule = Capsule { length: 0.0, ..whole };
    for _ in 0..MAX_PUSHES {
        let wanted = whole.length - capsule.length;
        let free = if wanted > 0.0 { free_growth(mover, capsule, wanted) } else { wanted };
        if free == wanted {
            return Some(mover.outcome.displacement.as_vec3());
        }
        capsule.length = min(whole.length, capsule.length + free + THRUST * whole.radius);
        mover.probe.set_capsule(capsule);
        mover.look_ahead(Vec3::ZERO);
        mover.find_planes();
        recover(mover);
        if mover.outcome.flags & (STATE_STUCK | STATE_CRUSHED) != 0 {
            break;
        }
        mover.recentre();
    }
    None
}

/// How far recovery would shift the body, in world space; `None` if that would not free it.
pub(crate) fn make_room(mover: &mut Mover) -> Option<Vec3> {
    mover.look_ahead(Vec3::ZERO);
    mover.find_planes();
    recover(mover);
    (mover.outcome.flags & (STATE_STUCK | STATE_CRUSHED) == 0).then(|| mover.probe.frame.vector_to_world(mover.at))
}
