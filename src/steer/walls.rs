//! What avoidance asks about the level. Places and directions are in the level plane of the character's frame.

use glam::{Vec2, Vec3};

/// What a look along a heading stopped at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// Metres across the map that the look went.
    pub distance: f32,
    /// Level, at unit length.
    pub normal: Vec2,
    pub point: Vec3,
    /// Metres along `normal` between the outline, where the look began, and the wall's plane. Negative inside.
    pub gap: f32,
    /// It is an upright edge, which can be passed on the side that `normal` leans to.
    pub corner: bool,
}

/// Whatever a character cannot walk through or over.
pub(super) trait Walls {
    /// Metres that its axis must stay from a wall's point.
    fn radius(&self) -> f32;

    /// The first wall within `length` along a unit `direction`.
    fn wall(&mut self, direction: Vec2, length: f32) -> Option<Wall>;

    /// Gets ready at once for looks to all of these ends.
    fn widen(&mut self, _ends: &[Vec2]) {}
}
