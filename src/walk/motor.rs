//! The motor: from a wish and a button to how far to go. Integrated exactly, so the tick rate does not matter.

use super::{Context, Controller, Request};
use crate::math::{max, min};
use crate::record::*;
use glam::Vec3;

/// A character's input, and the timers of its jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Control {
    pub wish: Vec3,
    pub jump_held: bool,
    /// Pressed since the last tick, perhaps also let go again.
    pub jump_pressed: bool,
    /// On its way up from a jump that letting go can still cut short.
    pub rising: bool,
    /// Seconds for which a press is still remembered.
    pub buffer_left: f32,
    /// Seconds for which it can still jump although it has left the ground.
    pub coyote_left: f32,
}

impl Control {
    /// Returns whether that changed anything.
    #[inline]
    pub fn set(&mut self, input: &Input) -> bool {
        let (wish, held) = (input.velocity.glam(), input.flags & INPUT_JUMP != 0);
        let changed = wish != self.wish || held != self.jump_held;
        self.jump_pressed |= held && !self.jump_held;
        (self.wish, self.jump_held) = (wish, held);
        changed
    }

    /// Keeps the input, and forgets any jump.
    pub fn at_rest(self) -> Self {
        Self { wish: self.wish, jump_held: self.jump_held, ..Self::default() }
    }
}

/// A velocity after heading for `target` at `rate` for `dt`, and the displacement on the way.
#[inline]
fn approach(from: Vec3, target: Vec3, rate: f32, dt: f32) -> (Vec3, Vec3) {
    let shortfall = (target - from).length();
    if shortfall > rate * dt {
        let reached = from + (target - from) * (rate * dt / shortfall);
        (reached, (from + reached) * (0.5 * dt))
    } else {
        let seconds = if shortfall > 0.0 { shortfall / rate } else { 0.0 };
        (target, target * dt - (target - from) * (0.5 * seconds))
    }
}

impl Controller {
    /// With constant speed, shortens a vector so that it is as long along the ground as it was across the map.
    #[inline]
    pub(super) fn along_slope(&self, v: Vec3) -> Vec3 {
        if !(self.has(CHARACTER_CONSTANT_SPEED) && self.is_grounded()) {
            return v;
        }
        let level = v - self.motion.up * v.dot(self.motion.up);
        // The length underflows to zero long before the vector does.
        let along = (level + self.motion.up * self.slope_rate(level)).length();
        if along == 0.0 { v } else { v - level * (1.0 - level.length() / along) }
    }

    /// How fast the ground lifts it at this level velocity.
    #[inline]
    fn slope_rate(&self, level: Vec3) -> f32 {
        let normal = self.motion.footing.normal;
        -level.dot(normal) / max(normal.dot(self.motion.up), 0.01)
    }

    #[inline(always)]
    pub(super) fn drive(&mut self, context: &Context) -> Request {
        let (dt, up, velocity) = (context.dt, self.motion.up, self.motion.velocity);
        if self.has(CHARACTER_FLYING) {
            let wish = self.motion.control.wish;
            let (velocity, displacement) = self.accelerate(velocity, wish, true, dt);
            self.motion.control = self.motion.control.at_rest();
            return Request { displacement, velocity, heading: wish * dt, slide: Vec3::ZERO };
        }

        // A slide is out of its hands: if it could be braked, its speed would depend on the tick rate.
        let slide = self.motion.slide;
        let flatten = |v: Vec3| v - up * v.dot(up);
        let wish = self.along_slope(flatten(self.motion.control.wish));
        let gravity = self.gravity(context.gravity);
        let mut climb = velocity.dot(up);
        // Whatever lifts it faster than the slope does, such as an impulse, takes it off the ground.
        let walking = self.is_grounded() && (climb <= 1e-3 || climb <= self.slope_rate(flatten(velocity)) + 1e-3);
        let (mut level, mut across) = self.accelerate(flatten(velocity - slide), wish, walking, dt);
        if walking {
            climb = self.slope_rate(level);
        } else {
            // With an up of its own, nothing else stops a fall sideways from speeding up for ever.
            level = (level + flatten(gravity) * dt).clamp_length_max(LIMITS.speed);
            across += flatten(gravity) * (0.5 * dt * dt);
        }
        let jumped = self.jump(&mut climb, walking, dt);
        if jumped && walking {
            // This tick is spent in the air, where the ground cannot brake it.
            (level, across) = self.accelerate(flatten(velocity - slide), wish, false, dt);
        }

        let terminal = min(climb, -self.rules.desc.terminal_speed);
        let end_climb = min(max(climb + gravity.dot(up) * dt, terminal), 2.0 * LIMITS.speed);
        let rise =
            if walking && !jumped { self.slope_rate(across) } else { climb * dt } + (end_climb - climb) * (0.5 * dt);
        Request { displacement: across + up * rise, velocity: level + up * end_climb, heading: wish * dt, slide }
    }

    #[inline(always)]
    fn accelerate(&self, velocity: Vec3, wish: Vec3, grips: bool, dt: f32) -> (Vec3, Vec3) {
        let (desc, motion) = (&self.rules.desc, &self.motion);
        let mut target = wish;
        // On ice, nothing brakes it on the way down.
        if self.has(CHARACTER_SLIDE_ON_SLOPES) && wish == Vec3::ZERO {
            let tilt = motion.footing.normal - motion.up * motion.footing.normal.dot(motion.up);
            if tilt.length_squared() > 1e-7 {
                target = tilt * (max(0.0, velocity.dot(tilt)) / tilt.length_squared());
            }
        }
        if self.has(CHARACTER_INSTANT_VELOCITY) {
            return (target, target * dt);
        }
        let rate = match (grips, wish != Vec3::ZERO) {
            (true, true) => desc.ground_acceleration,
            (true, false) => desc.ground_braking,
            (false, true) => desc.air_acceleration,
            (false, false) => desc.air_braking,
        };
        approach(velocity, target, rate, dt)
    }

    /// Starts or cuts a jump by changing `climb`. Returns whether one started.
    #[inline]
    fn jump(&mut self, climb: &mut f32, walking: bool, dt: f32) -> bool {
        let (desc, control) = (&self.rules.desc, &mut self.motion.control);
        let pressed = std::mem::take(&mut control.jump_pressed);
        control.buffer_left = if pressed { desc.jump_buffer_time } else { max(0.0, control.buffer_left - dt) };
        let jumps = (pressed || control.buffer_left > 0.0) && (walking || control.coyote_left > 0.0);
        control.coyote_left = if walking { desc.coyote_time } else { max(0.0, control.coyote_left - dt) };
        control.rising &= *climb > 0.0 && !walking;
        if jumps {
            // Running uphill, it must still outpace the slope.
            *climb = max(desc.jump_speed, *climb + if walking { 0.5 * desc.jump_speed } else { 0.0 });
            (control.buffer_left, control.coyote_left, control.rising) = (0.0, 0.0, true);
            if let Some(extras) = &mut self.extras {
                extras.report.jumped = Some(*climb);
            }
        }
        if control.rising && !control.jump_held {
            *climb *= desc.jump_release_factor;
            control.rising = false;
        }
        jumps
    }
}
