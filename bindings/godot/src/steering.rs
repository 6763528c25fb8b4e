//! `FootholdSteering`: the settings of feelers and goals, and how they reach the core.

use crate::convert::Refusals;
use crate::settings::with_settings;
use foothold::{Character, SteeringDesc, World};
use godot::prelude::*;

with_settings! {
    /// How a character is steered. Many characters can share one.
    ///
    /// Feelers bend a player's input round pillars and into doorways. Give this to a FootholdCharacter3D, a
    /// FootholdBody3D or a FootholdAssist3D. The other settings are for a FootholdCharacter3D that has been sent to a goal
    /// with `seek()`, `arrive()`, `flee()` or `follow_waypoints()`; its feelers rest meanwhile.
    #[derive(GodotClass)]
    #[class(init, base = Resource)]
    pub struct FootholdSteering {
        ..settings
    }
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

/// The core's defaults have no feelers, as a node without a `FootholdSteering` has none.
pub fn steering_or_default(settings: Option<&Gd<FootholdSteering>>) -> SteeringDesc {
    settings.map(|settings| settings.bind().steering_desc()).unwrap_or_default()
}

/// What a node keeps in order to hand its steering to the core.
#[derive(Default)]
pub struct SteeringLink {
    had_settings: bool,
    refusals: Refusals,
}

impl SteeringLink {
    /// Gives the core the settings, or takes all steering away if they have been cleared.
    pub fn apply<C: Inherits<Object>>(
        &mut self,
        settings: Option<&Gd<FootholdSteering>>,
        world: &mut World,
        character: Character,
        node: &Gd<C>,
    ) {
        if std::mem::replace(&mut self.had_settings, settings.is_some()) || settings.is_some() {
            let outcome =
                world.set_steering(character, settings.map(|settings| settings.bind().steering_desc()).as_ref());
            self.refusals.report("steering", outcome, node);
        }
    }
}
