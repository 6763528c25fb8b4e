//! The host's say in how velocity is projected.

use super::Touch;
use super::mover::Mover;
use crate::record::{self, Character, HIT_GROUND, Hit, LIMITS, Projection};
use arrayvec::ArrayVec;
use glam::Vec3;

impl Mover<'_> {
    /// Tells the callback of the hits so far. Returns whether it changed the velocity, from which the wish is then
    /// made anew, and whether it wants the character grounded.
    #[cold]
    pub fn consult(&mut self, before: Vec3, grounded: bool) -> (bool, bool) {
        let Some(hook) = self.hook else { return (false, grounded) };
        let (scene, frame) = (self.probe.scene, &self.probe.frame);
        let landed = self.touches.iter().any(|touch| touch.is(HIT_GROUND));
        let underfoot = self.ground.filter(|_| !landed).map(|ground| ground.touch());
        let hit = |touch: &Touch| {
            scene.hit(
                touch.id,
                touch.triangle,
                frame.point_to_world(touch.point),
                frame.vector_to_world(touch.normal),
                touch.kind(),
            )
        };
        let hits: ArrayVec<Hit, 8> = underfoot.iter().chain(self.touches.iter()).map(hit).collect();

        // On the ground, the part along up is the slope's and not the press that holds it there.
        let along_ground = |v: Vec3| match self.ground.filter(|_| grounded && !landed) {
            Some(ground) => v.with_y(crate::math::rise(ground.normal, crate::math::level(v))),
            None => v,
        };
        let to_world = |v: Vec3| record::Vec3::of(frame.vector_to_world(v));
        let offered = to_world(along_ground(self.velocity));
        let mut projection = Projection {
            struct_size: size_of::<Projection>() as u32,
            grounded: grounded.into(),
            character: Character { id: self.probe.filter.id },
            up: to_world(Vec3::Y),
            original_direction: record::Vec3::of(self.outcome.original_direction),
            velocity_before: to_world(along_ground(before)),
            velocity: offered,
        };
        hook(&mut projection, &hits);

        let answer = projection.velocity.glam();
        let answered = projection.velocity != offered && answer.length_squared().is_finite();
        if answered {
            self.velocity = self.unlocked(frame.vector_to_local(answer.clamp_length_max(LIMITS.speed)));
            self.wish = self.velocity * self.seconds;
        }
        (answered, projection.grounded != 0)
    }
}
