//! A character's motion as bytes.

use super::extras::Known;
use super::motion::{Control, Hold, Motion, Ride};
use crate::collide::{Footing, Touch};
use crate::record::*;
use crate::stored::*;

stored!(Motion = Motion { facing: glam::Vec3::Z, ..Motion::default() }; {
    position: Place, previous_position: Place, up: Real::Axis, previous_up: Real::Axis, velocity: SPEED,
    flags: UpTo(2 * STATE_TELEPORTED as u64 - 1), footing: Nested, control: Nested, ride: Checked(Ride::check),
    wall_normal: Real::UnitOrZero, step_offset: LENGTH, slide: SPEED, shove: LENGTH, fresh: Flag,
    blocked_by: UpTo(BLOCKED_CHARACTER as u64), facing: Real::Axis, turned: LENGTH,
});

stored!(Footing = Footing::default(); {
    id: Id::Needed, triangle: Triangle, normal: Real::UnitOrZero, point: REACH, on_edge: Flag, steep: Flag, wedged: Flag,
    part: UpTo(LIMITS.parts as u64 - 1),
});

stored!(Control = Control::default(); {
    wish: Real::Within(LIMITS.speed), jump_held: Flag, jump_pressed: Flag, rising: Flag, buffer_left: SECONDS,
    coyote_left: SECONDS, jump_climb: SPEED, buttons: UpTo(Input::FLAGS as u64),
});

stored!(Ride = Ride::default(); {
    anchor: Nested, velocity: SPEED, velocity_left: SECONDS, yaw: LENGTH, surface_velocity: SPEED,
    new_rounds: Unhashed(WHOLE), round: Unhashed(COUNTER), teleports: UpTo(1), platform: Id::Any, push: LENGTH,
    hold: AnyHold,
} skip { swept, coast_time, crusher });

impl Ride {
    fn check(&self) -> Result<()> {
        if self.hold != Hold::Free && self.platform == 0 {
            return Err(check::invalid("platform", "none", "the collider that holds it"));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct AnyHold;

impl Form<Hold> for AnyHold {
    fn write(self, hold: &Hold, out: &mut Writer) {
        WHOLE.write(&(*hold as u8), out);
    }

    fn read(self, input: &mut Reader) -> Read<Hold> {
        let index: u8 = UpTo(Hold::Held as u64).read(input)?;
        Ok([Hold::Free, Hold::Boarding, Hold::Attached, Hold::Held][usize::from(index)])
    }

    fn is_implied(self, hold: &Hold, default: &Hold, _: &Writer) -> bool {
        hold == default
    }
}

/// It is packed, so its fields cannot be borrowed as a list's are.
#[derive(Clone, Copy)]
pub(crate) struct PackedTouch;

impl Form<Touch> for PackedTouch {
    fn write(self, &Touch { id, triangle, kind, normal, point }: &Touch, out: &mut Writer) {
        Pair(Id::Any, Pair(Triangle, WHOLE)).write(&(id, (triangle, kind)), out);
        Pair(Real::UnitOrZero, REACH).write(&(normal, point), out);
    }

    fn read(self, input: &mut Reader) -> Read<Touch> {
        let (id, (triangle, kind)) = Pair(Id::Any, Pair(Triangle, WHOLE)).read(input)?;
        let (normal, point) = Pair(Real::UnitOrZero, REACH).read(input)?;
        Ok(Touch { id, triangle, kind, normal, point })
    }

    fn is_implied(self, _: &Touch, _: &Touch, _: &Writer) -> bool {
        false
    }
}

// The key and the user value are stored only of what has been destroyed.
stored!(Known = Known { id: 0, key: 0, user_data: 0 }; { id: Id::Any, key: Key, user_data: WHOLE });
