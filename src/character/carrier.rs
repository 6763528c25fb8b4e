//! A character as others see it when it has a shape, or is their platform.

use super::controller::axes_of;
use super::facing::tipped;
use super::{Controller, Motion};
use crate::math::{level, with_height};
use crate::record::CHARACTER_CARRY_RIDERS;
use crate::scene::{Figure, Platform, PoseSpan, RigidPose};
use glam::{Quat, Vec3};

impl Controller {
    /// `None` for a capsule that carries nobody.
    #[inline(always)]
    pub fn figure(&self, layers: u64, wave: u8) -> Option<Figure> {
        let carries = self.has(CHARACTER_CARRY_RIDERS);
        (carries || self.rules.shape.is_some()).then(|| {
            let pose = if carries { self.pose() } else { RigidPose::default() };
            let leg = self.extras.as_ref().map_or_else(PoseSpan::default, |extras| extras.leg);
            Figure {
                shape: self.rules.shape.clone(),
                axes: self.axes(),
                carries,
                platform: Platform { id: self.id, pose, leg, layers, mass: f32::INFINITY, size: 0.0 },
                wave: if carries { wave } else { 0 },
            }
        })
    }

    /// A circle that stands for it in plan view, to one who is at `from`: its centre and its radius, without the skin.
    /// It touches the nearer of the box and the circle round it. Places are from its position, in world axes.
    #[inline]
    pub fn circle_towards(&self, from: Vec3) -> (Vec3, f32) {
        let (reach, Some(shape)) = (self.rules.reach, &self.rules.shape) else { return (Vec3::ZERO, self.rules.reach) };
        let (extent, axes) = (shape.extent(), self.axes());
        let (from, radius) = (level(axes.transpose() * from), level(extent.half()).min_element());
        let nearest = from.clamp(level(extent.min), level(extent.max));
        if from.distance(nearest) <= from.length() - reach {
            return (Vec3::ZERO, reach);
        }
        let inmost = || from.min(level(extent.max) - radius).max(level(extent.min) + radius);
        let centre = (from - nearest).try_normalize().map_or_else(inmost, |outward| nearest - outward * radius);
        (axes * with_height(centre, 0.0), radius)
    }

    /// Makes its last tick or move the leg that its riders go by, in this round. Returns whether they have news.
    pub fn end_leg(&mut self, round: u64, dt: f32) -> bool {
        let (Motion { previous_position, previous_up, up, facing, turned, .. }, pose) = (self.motion, self.pose());
        let from = match (previous_up, turned) == (up, 0.0) {
            true => RigidPose { position: previous_position, ..pose },
            false => {
                let facing = tipped(Quat::from_axis_angle(up, -turned) * facing, up, previous_up);
                RigidPose::of_axes(previous_position, &axes_of(previous_up, facing))
            }
        };
        let leg = &mut self.extras().leg;
        let is_news = from != pose || leg.from != pose && leg.round != 0;
        if is_news {
            *leg = PoseSpan { from, seconds: dt, round, ..*leg };
        }
        is_news
    }
}
