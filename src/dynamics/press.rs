//! What characters' contacts do to rigid bodies: pushes and weight, as capped impulses.
//!
//! A push only brings the point that is touched up to the pusher's wished speed, so any number of pushers together
//! send a body no faster than one would.

use super::{Bodies, Impulse, Rigid};
use crate::character::{Controller, point_of_push};
use crate::math::{max, min};
use crate::record::*;
use crate::scene::slot_of;
use glam::Vec3;
use std::ops::IndexMut;

/// A body bears at most this many times the mass that it has where it is stood on. Solvers lose their grip on more.
const MOST_BORNE: f32 = 10.0;
/// Passes in which the pushers of one body settle their shares.
const PASSES: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Press {
    body: usize,
    character: usize,
    /// Its place in the order of noting.
    index: usize,
    kilograms: f32,
    arm: Vec3,
    /// At unit length.
    direction: Vec3,
    /// Newton seconds: the most that it can give, and what it has given.
    most: f32,
    given: f32,
    /// Metres per second along `direction` that a push aims for; `None` for weight.
    speed: Option<f32>,
}

/// The contacts of one tick or move.
#[derive(Debug, Default)]
pub(crate) struct Presses(Vec<Press>);

impl Presses {
    /// Notes what a character that has just moved presses on. Call it in key order.
    /// `in_solver` says that rapier has already let it push the simulated bodies.
    pub fn add(&mut self, controller: &Controller, bodies: &Bodies, world_gravity: Vec3, dt: f32, in_solver: bool) {
        let Some(extras) = &controller.extras else { return };
        let (desc, up, first) = (&controller.rules.desc, controller.motion.up, self.0.len());
        for touch in controller.hits() {
            let Some(body) = bodies.owner(touch.id) else { continue };
            let mut arm = bodies.at(body).arm(controller.lower_centre() + touch.point.as_dvec3());
            if controller.rules.shape.is_some() && !touch.is(HIT_GROUND) {
                arm += point_of_push(controller, &touch, touch.point - arm) - touch.point;
            }
            let (along, most, wish) = match touch.kind() {
                HIT_GROUND => {
                    let gravity = controller.gravity(world_gravity);
                    (gravity, desc.mass * gravity.length(), None)
                }
                _ if in_solver && bodies.at(body).desc.has(BODY_SIMULATED) => continue,
                // It cannot drive a boat by leaning on the mast.
                _ if bodies.owner(controller.motion.footing.id) == Some(body) => continue,
                // Level, or a round base would press whatever is low into the floor.
                HIT_WALL if !controller.has(CHARACTER_FLYING) => {
                    (up * touch.normal.dot(up) - touch.normal, desc.push_force, Some(extras.asked / dt))
                }
                HIT_WALL => (-touch.normal, desc.push_force, Some(extras.asked / dt)),
                _ => (-touch.normal, desc.push_force, Some(extras.unblocked_velocity)),
            };
            let Some(direction) = along.try_normalize() else { continue };
            let speed = wish.map(|wish| min(wish.dot(direction), LIMITS.speed));
            if speed.is_none_or(|speed| speed > 0.0) {
                let speed = speed.map(|speed| speed + controller.motion.ride.platform_velocity().dot(direction));
                let (character, index, kilograms, most) = (slot_of(controller.id), self.0.len(), desc.mass, most * dt);
                self.0.push(Press { body, character, index, kilograms, arm, direction, most, given: 0.0, speed });
            }
        }
        // Its strength is shared among all that it pushes.
        let pushes = self.0[first..].iter().filter(|press| press.speed.is_some()).count() as f32;
        self.0[first..].iter_mut().filter(|press| press.speed.is_some()).for_each(|press| press.most /= pushes);
    }

    /// Gives each body its impulses, and forgets the contacts.
    pub fn apply(&mut self, bodies: &mut Bodies, controllers: &mut impl IndexMut<usize, Output = Controller>, dt: f32) {
        self.0.sort_unstable_by_key(|press| (bodies.at(press.body).desc.key, press.index));
        for presses in self.0.chunk_by_mut(|a, b| a.body == b.body) {
            let body = bodies.at_mut(presses[0].body);
            weigh(body, presses, dt);
            push(body, presses);
            for press in presses.iter().filter(|press| press.speed.is_some()) {
                keep_pace(&mut controllers[press.character], body, press);
            }
        }
        self.0.clear();
    }
}

fn weigh(body: &mut Rigid, presses: &[Press], dt: f32) {
    let weights = || presses.iter().filter(|press| press.speed.is_none());
    // The budget is in seconds of bearing the most that it can.
    let strain = |press: &Press| press.kilograms / (MOST_BORNE * body.mass_at(press.arm, press.direction));
    let wanted = weights().map(strain).sum::<f32>() * dt;
    if wanted == 0.0 {
        return;
    }
    let granted = min(wanted, max(0.0, max(dt, body.load.step) - body.load.borne));
    body.load.borne += granted;
    for press in weights() {
        let impulse = Impulse::at(press.arm, press.direction * (press.most * (granted / wanted)));
        body.load.weight.add(impulse);
        body.owe(impulse);
    }
}

/// Metres per second of the point along the push, once this step's pushes have acted.
fn pushed_speed(body: &Rigid, press: &Press) -> f32 {
    (body.velocity.at(press.arm) + body.response(body.load.push).at(press.arm)).dot(press.direction)
}

fn push(body: &mut Rigid, presses: &mut [Press]) {
    for _ in 0..if presses.len() == 1 { 1 } else { PASSES } {
        for press in presses.iter_mut() {
            let Some(speed) = press.speed else { continue };
            let needed = (speed - pushed_speed(body, press)) * body.mass_at(press.arm, press.direction);
            let given = min(max(press.given + needed, 0.0), press.most);
            body.load.push.add(Impulse::at(press.arm, press.direction * (given - press.given)));
            (press.given, body.load.pushed) = (given, true);
        }
    }
    presses.iter().for_each(|press| body.owe(Impulse::at(press.arm, press.direction * press.given)));
}

/// Being blocked took the pusher's speed. It gets back as much as the body gives way, or it would stutter.
fn keep_pace(controller: &mut Controller, body: &Rigid, press: &Press) {
    let Some(unblocked) = controller.extras.as_ref().map(|extras| extras.unblocked_velocity) else { return };
    // A push that is promised counts only at first: the body may turn out to be against a wall.
    let giving = match body.load.pushed_before {
        true => body.velocity.at(press.arm).dot(press.direction),
        false => pushed_speed(body, press),
    };
    let giving = giving - controller.motion.ride.platform_velocity().dot(press.direction);
    let regained = min(giving, unblocked.dot(press.direction)) - controller.motion.velocity.dot(press.direction);
    if regained > 0.0 {
        let (change, up, ground) = (press.direction * regained, controller.motion.up, controller.motion.footing.normal);
        controller.add_velocity(change - up * (change.dot(ground) / max(ground.dot(up), 0.01)));
    }
}
