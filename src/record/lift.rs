//! Asking for feelers and the step lift on behalf of a rigid body that the host owns.

use super::{CharacterDesc, Collider, LIMITS, Position, Result, Vec3, check};

/// An upright capsule that the host's physics moves, and how it climbs steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepLiftQuery {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// The `lifting` of the last answer for this body, or 0. While it is being lifted it counts as on the ground.
    pub lifting: u32,
    /// It is blocked by the colliders on these layers. Default all.
    pub mask: u64,
    /// Of those, it climbs the ones on these layers. Default all.
    pub ground_mask: u64,
    /// The body's own collider, if it is in the world; otherwise null.
    pub ignored_collider: Collider,
    /// The capsule's lowest point.
    pub position: Position,
    /// Metres per second: where its input wants it to go, not where it is going.
    pub wished_velocity: Vec3,
    /// Which way is up. Default zero: against gravity, or +Y when there is none.
    pub up: Vec3,
    /// Metres, at least 0.02. Default 0.3.
    pub radius: f32,
    /// Metres from feet to head, at least twice the radius. Default 1.8.
    pub height: f32,
    /// Metres above the floor: the high feeler, and so the highest step. Default 0.3.
    pub step_height: f32,
    /// Metres above the floor: the low feeler. Default 0.05.
    pub step_feeler_height: f32,
    /// Metres behind a step's edge that must be free to stand on. Default 0.1.
    pub step_check_distance: f32,
    /// Metres per second at which it rises. Default 4.
    pub step_lift_speed: f32,
    /// What is less steep than this is a ramp and no step, from 0 to 89. Default 45.
    pub max_slope_degrees: f32,
    /// Must be zero.
    pub(crate) reserved: u32,
}

impl Default for StepLiftQuery {
    fn default() -> Self {
        let character = CharacterDesc::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            lifting: 0,
            mask: character.mask,
            ground_mask: character.step_lift_mask,
            ignored_collider: Collider::default(),
            position: Position::default(),
            wished_velocity: Vec3::default(),
            up: character.up,
            radius: character.radius,
            height: character.height,
            step_height: character.step_height,
            step_feeler_height: character.step_feeler_height,
            step_check_distance: character.step_check_distance,
            step_lift_speed: character.step_lift_speed,
            max_slope_degrees: character.max_slope_degrees,
            reserved: 0,
        }
    }
}

impl StepLiftQuery {
    /// A character that, with its skin, is as large as the capsule. Its position is still the capsule's.
    pub(crate) fn checked_character(&self) -> Result<CharacterDesc> {
        check::reserved("reserved", self.reserved)?;
        check::position("position", self.position)?;
        check::vector("wished_velocity", self.wished_velocity, LIMITS.speed)?;
        check::up_to("radius", self.radius, 0.02, LIMITS.character_height / 2.0)?;
        let whole = CharacterDesc {
            mask: self.mask,
            step_lift_mask: self.ground_mask,
            position: self.position,
            up: self.up,
            radius: self.radius,
            height: self.height,
            skin: 0.001,
            step_height: self.step_height,
            step_feeler_height: self.step_feeler_height,
            step_check_distance: self.step_check_distance,
            step_lift_speed: self.step_lift_speed,
            max_slope_degrees: self.max_slope_degrees,
            ..CharacterDesc::default()
        };
        whole.check()?;
        Ok(CharacterDesc { radius: whole.radius - whole.skin, height: whole.height - 2.0 * whole.skin, ..whole })
    }
}

/// What to do to the body in this step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepLift {
    /// 1 at a step, and otherwise 0. At a step, take away the body's velocity along up, even if `lift` is 0.
    pub lifting: u32,
    /// Metres to move it along up.
    pub lift: f32,
}

/// What to do to the body in this step, and what the assist needs again in the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AssistState {
    /// Metres per second: the wish after the feelers. Push the body towards it.
    pub velocity: Vec3,
    /// 1 at a step, and otherwise 0. At a step, take away the body's velocity along up, even if `lift` is 0.
    pub lifting: u32,
    /// Metres to move it along up.
    pub lift: f32,
    /// The feelers' own. Hand it back unchanged.
    pub(crate) memory: [f32; 10],
}
