//! `FootholdSteering`: the settings of feelers and goals, and how they reach the core.

use crate::convert::Report;
use foothold::{Character, SteeringDesc, World};
use godot::prelude::*;

/// How a character is steered. Many characters can share one.
///
/// Feelers bend a player's input round pillars and into doorways. Give this to a FootholdCharacter3D, a
/// FootholdBody3D or a FootholdAssist3D. The other settings are for a FootholdCharacter3D that has been sent to a goal
/// with `seek()`, `arrive()`, `flee()` or `follow_waypoints()`; its feelers rest meanwhile.
#[derive(GodotClass)]
#[class(init, base = Resource)]
pub struct FootholdSteering {
    /// The layers that feelers and avoidance see, of those that block the character.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    obstacle_mask: u32,

    /// Smooth feelers leave ramps, stairs and a wall met head-on alone. Rays turn the input along any hit.
    #[export_group(name = "Feelers", prefix = "feeler_")]
    #[export(enum = (Off = 0, Smooth = 1, Rays = 2))]
    #[init(val = foothold::FEELERS_SMOOTH)]
    feeler_mode: u32,
    /// How far they reach.
    #[export(range = (0.01, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.0)]
    feeler_length: f32,
    /// Above the feet.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.2)]
    feeler_height: f32,
    /// How much of its normal a side feeler's hit adds to the input's direction.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[init(val = 0.5)]
    feeler_strength: f32,
    /// The player can walk up to a wall within this angle of head-on.
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    #[init(val = 30.0)]
    feeler_head_on_degrees: f32,
    /// The most that they turn the input.
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    #[init(val = 85.0)]
    feeler_max_turn_degrees: f32,

    /// Towards a goal.
    #[export_group(name = "Goals")]
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 3.0)]
    speed: f32,
    /// The speed gained for each second that it has had a goal.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m/s²"))]
    speed_gain: f32,
    /// The gain takes it no faster.
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 20.0)]
    max_speed: f32,
    /// How hard it slows to arrive.
    #[export(range = (0.1, 50.0, 0.1, or_greater, suffix = "m/s²"))]
    #[init(val = 10.0)]
    arrival_braking: f32,
    /// From a point, or between itself and a character, at which it has arrived.
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    arrival_distance: f32,
    /// From a waypoint at which it turns to the next.
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    waypoint_distance: f32,
    /// At which it stops fleeing.
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 10.0)]
    flee_distance: f32,
    /// The time without getting nearer after which it is blocked.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    blocked_time: f32,

    /// Planned takes the nearest clear heading and gives way to other characters. A single cast turns away from the
    /// origin of whatever it hits.
    #[export_group(name = "Avoidance")]
    #[export(enum = (Off = 0, Planned = 1, SingleCast = 2))]
    #[init(val = foothold::AVOID_PLANNED)]
    avoid_mode: u32,
    /// The layers of the characters that it gives way to, of those that block it.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    character_mask: u32,
    /// What it keeps from obstacles where there is room.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    clearance: f32,
    /// The least that it looks ahead, and the length of the single cast.
    #[export(range = (0.1, 10.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 1.5)]
    look_ahead_distance: f32,
    /// The travel that it looks ahead for obstacles.
    #[export(range = (0.0, 10.0, 0.01, suffix = "s"))]
    #[init(val = 0.5)]
    look_ahead_time: f32,
    /// The time ahead in which it avoids other characters.
    #[export(range = (0.01, 10.0, 0.01, suffix = "s"))]
    #[init(val = 1.0)]
    neighbour_time: f32,
    /// The sideways turn that the single cast adds to the direction.
    #[export(range = (0.0, 5.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    turn_strength: f32,
    /// The time for which it keeps a plan. Less costs more.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[init(val = 0.1)]
    replan_interval: f32,
}

#[godot_api]
impl FootholdSteering {
    /// The input is left as it is.
    #[constant]
    const FEELERS_OFF: u32 = foothold::FEELERS_OFF;
    /// The input is bent round pillars and into doorways.
    #[constant]
    const FEELERS_SMOOTH: u32 = foothold::FEELERS_SMOOTH;
    /// Three bare rays.
    #[constant]
    const FEELERS_RAYS: u32 = foothold::FEELERS_RAYS;
    /// It heads straight for its goal.
    #[constant]
    const AVOID_OFF: u32 = foothold::AVOID_OFF;
    /// It takes the nearest clear heading, and gives way to other characters.
    #[constant]
    const AVOID_PLANNED: u32 = foothold::AVOID_PLANNED;
    /// One circle cast ahead.
    #[constant]
    const AVOID_SINGLE_CAST: u32 = foothold::AVOID_SINGLE_CAST;
    /// It has no goal.
    #[constant]
    const STATUS_IDLE: u32 = foothold::STEERING_IDLE;
    /// It is on its way.
    #[constant]
    const STATUS_MOVING: u32 = foothold::STEERING_MOVING;
    /// It is at its goal, or has fled far enough.
    #[constant]
    const STATUS_ARRIVED: u32 = foothold::STEERING_ARRIVED;
    /// It has got no nearer for `blocked_time`, and needs a path.
    #[constant]
    const STATUS_BLOCKED: u32 = foothold::STEERING_BLOCKED;
}

impl FootholdSteering {
    fn desc(&self) -> SteeringDesc {
        let mut desc = SteeringDesc::default();
        desc.obstacle_mask = self.obstacle_mask.into();
        desc.feeler_mode = self.feeler_mode;
        desc.feeler_length = self.feeler_length;
        desc.feeler_height = self.feeler_height;
        desc.feeler_strength = self.feeler_strength;
        desc.feeler_head_on_degrees = self.feeler_head_on_degrees;
        desc.feeler_max_turn_degrees = self.feeler_max_turn_degrees;
        desc.speed = self.speed;
        desc.speed_gain = self.speed_gain;
        desc.max_speed = self.max_speed;
        desc.arrival_braking = self.arrival_braking;
        desc.arrival_distance = self.arrival_distance;
        desc.waypoint_distance = self.waypoint_distance;
        desc.flee_distance = self.flee_distance;
        desc.blocked_time = self.blocked_time;
        desc.avoid_mode = self.avoid_mode;
        desc.character_mask = self.character_mask.into();
        desc.clearance = self.clearance;
        desc.look_ahead_distance = self.look_ahead_distance;
        desc.look_ahead_time = self.look_ahead_time;
        desc.neighbour_time = self.neighbour_time;
        desc.turn_strength = self.turn_strength;
        desc.replan_interval = self.replan_interval;
        desc
    }
}

/// What a node keeps in order to hand its steering to the core.
#[derive(Default)]
pub struct SteeringLink {
    had_settings: bool,
    /// The last refusal, which is reported once.
    refusal: Option<foothold::Error>,
}

impl SteeringLink {
    /// Gives the core the settings, or takes all steering away if they have been cleared.
    /// Returns the metres past its body that the character will look.
    pub fn apply<C: Inherits<Object>>(
        &mut self,
        settings: Option<&Gd<FootholdSteering>>,
        world: &mut World,
        character: Character,
        node: &Gd<C>,
    ) -> f32 {
        if std::mem::replace(&mut self.had_settings, settings.is_some()) || settings.is_some() {
            let outcome = world.set_steering(character, settings.map(|settings| settings.bind().desc()).as_ref());
            if outcome.as_ref().err() != self.refusal.as_ref() {
                self.refusal = outcome.clone().err();
                outcome.or_report(node);
            }
        }
        world.steering_state(character).map_or(0.0, |state| state.sight)
    }
}
