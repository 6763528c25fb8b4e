//! Passing characters' pushes on to rigid bodies and to one another.

use super::World;
use super::job::Job;
use crate::character::{Context, PRESSING, crowd, keep_leaning};
use crate::math::LEAST_TIME;
use crate::modes::Mode;
use crate::record::*;

impl World {
    /// Takes, in key order, what characters have done to each of the host's bodies since it was last taken.
    /// The bodies that the iterator does not reach keep theirs, and go on adding to it.
    pub fn poll_body_impulses(&mut self) -> impl Iterator<Item = BodyImpulse> {
        self.record_impulses()
    }

    #[inline(always)]
    pub(super) fn press_bodies(&mut self, job: Job, dt: f32) {
        if self.bodies.hold_no_collider() || dt <= LEAST_TIME {
            return;
        }
        self.for_each_with(PRESSING, job, |Self { scene, actors, bodies, presses, scratch, gravity, .. }, slot| {
            let (controller, context) = (&mut actors[slot], Context::new(scene, *gravity, dt));
            keep_leaning(controller, &context, scratch, |id| bodies.owner(id).is_some());
            presses.add(controller, bodies, *gravity, dt, job == Job::TickAll && Mode::is_driven(controller));
        });
        self.presses.apply(&mut self.bodies, &mut self.actors, dt);
    }

    #[inline(always)]
    pub(super) fn shove(&mut self, job: Job, dt: f32) {
        self.for_each_with(CHARACTER_SHOVE, job, |world, slot| world.shove_others(slot, dt));
    }

    /// Each character in its way is owed, for its next move, a share of the blocked displacement.
    fn shove_others(&mut self, slot: usize, dt: f32) {
        let shover = &self.actors[slot];
        let (up, mass, touches) = (shover.motion.up, shover.rules.desc.mass, shover.touches.clone());
        let asked = shover.extras.as_ref().map_or(glam::Vec3::ZERO, |extras| extras.asked);
        for touch in touches.iter().filter(|touch| touch.is(HIT_WALL)) {
            let Some(other) = self.scene.proxies.roster.slot(touch.id) else { continue };
            let away = (up * touch.normal.dot(up) - touch.normal).normalize_or_zero();
            if asked.dot(away) > 0.0 {
                let other = self.wake(other);
                let shove = away * (asked.dot(away) * mass / (mass + other.rules.desc.mass));
                // However many shove it, it goes no faster than the fastest of them.
                let most = other.motion.shove.length().max(asked.length()).min(other.rules.half_width);
                other.motion.shove = (other.motion.shove + shove).clamp_length_max(most);
                let yielded = (other.motion.position - other.motion.previous_position).as_vec3();
                crowd::keep_pace(self.wake(slot), away, yielded, dt);
            }
        }
    }
}
