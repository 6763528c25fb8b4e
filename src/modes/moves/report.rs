//! What a host is told of a character's moves.

use super::state::Moves;
use super::{ladder, wall};
use crate::character::Controller;
use crate::collide::Rules;
use crate::math::{max, min};
use crate::record::*;
use crate::scene::Scene;

impl Moves {
    /// From 0 to 1, or 0 in a mode that has no end to come to.
    #[inline]
    pub fn progress(&self) -> f32 {
        let share = |done: f32, whole: f32| if done < whole { done / whole } else { 1.0 };
        match self.mode {
            MODE_MANTLE | MODE_VAULT => share(self.climb.travelled, self.climb.length()),
            MODE_WALL_RUN => share(self.wall_time, self.desc.wall_run_time),
            _ => 0.0,
        }
    }

    /// `STATE_` bits.
    #[inline]
    pub fn flags(&self, controller: &Controller) -> u32 {
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        flag(self.stance.is_crouching, STATE_CROUCHING)
            | flag(self.stance.is_sprinting, STATE_SPRINTING)
            | flag(self.water_depth > 0.0, STATE_IN_WATER)
            | flag(self.water_depth > 0.0 && self.water_depth > controller.rules.height, STATE_UNDERWATER)
    }

    pub fn state(&self, controller: &Controller, scene: &Scene) -> MovesState {
        let held = self.grip.in_world(&scene.colliders).filter(|_| self.mode != MODE_SWIM);
        let (position, normal) = held.map(|(_, position, normal)| (position, normal)).unwrap_or_default();
        let used = if controller.is_grounded() { 0 } else { self.air_jumps };
        MovesState {
            hold_position: Position::of(position),
            hold_collider: Collider { id: self.grip.collider },
            hold_normal: Vec3::of(normal),
            water_depth: self.water_depth,
            height: controller.rules.height,
            air_jumps_left: self.desc.air_jumps.saturating_sub(used),
            motions: self.layers.list.len() as u32,
            forced_mode: self.forced,
            forbidden_modes: self.forbidden,
            reserved: 0,
        }
    }

    /// Gives the events of its last tick or move, after which it is in `mode`.
    pub fn announce(&mut self, controller: &Controller, mode: u32, scene: &Scene, mut queue: impl FnMut(Event)) {
        let (character, position) = (Character { id: controller.id }, Position::of(controller.motion.position));
        let event = |kind: u32, id: u64| {
            let (collider, _, user_data) = scene.name(id);
            Event { kind, character, collider, user_data, position, ..Event::default() }
        };
        let (previous_mode, report) = (std::mem::replace(&mut self.announced, mode), std::mem::take(&mut self.report));
        if mode != previous_mode {
            let MovesState { hold_position, hold_normal: normal, .. } = self.state(controller, scene);
            let position = if normal == Vec3::default() { position } else { hold_position };
            queue(Event { mode, previous_mode, position, normal, ..event(EVENT_MODE_CHANGED, self.grip.collider) });
        }
        if report.air_jumped {
            queue(Event {
                value: self.desc.air_jumps.saturating_sub(self.air_jumps) as f32,
                ..event(EVENT_AIR_JUMPED, 0)
            });
        }
        if report.wall_jumped != 0 {
            queue(event(EVENT_WALL_JUMPED, report.wall_jumped));
        }
        self.layers.ended.drain(..).for_each(|user_data| queue(Event { user_data, ..event(EVENT_MOTION_ENDED, 0) }));
    }

    /// The most metres per second that its moves add to its next tick, if it wishes for `wished`.
    pub fn added_speed(&self, controller: &Controller, wished: f32, scene: &Scene, dt: f32) -> f32 {
        let desc = &self.desc;
        let jump = max(desc.air_jump_speed, libm::hypotf(desc.wall_jump_speed, desc.wall_jump_push));
        let own = [desc.ladder_speed, desc.swim_speed, desc.mantle_speed + desc.shimmy_speed, jump]
            .into_iter()
            .fold(0.0, max);
        let layered: f32 =
            self.layers.list.iter().map(|layer| layer.speed(controller.motion.position, scene, dt)).sum();
        min(own + wished * max(0.0, desc.sprint_scale - 1.0) + layered, LIMITS.speed)
    }

    /// Metres past its body that it looks for ladders, ledges and walls.
    pub fn probe_reach(&self, standing: &Rules) -> f32 {
        let (desc, radius) = (&self.desc, standing.capsule.radius);
        let highest = [desc.mantle_height, desc.vault_height, standing.height + max(desc.bank_height, desc.hang_reach)];
        let farthest = max(desc.mantle_reach + desc.vault_depth, ladder::REACH + wall::REACH) + 3.0 * standing.reach;
        libm::hypotf(highest.into_iter().fold(0.0, max) + 2.0 * radius, farthest)
    }
}
