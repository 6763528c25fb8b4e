//! The parts of a character that only some have, kept out of line so that the rest stay small.

use crate::record::{DebugRay, room};
use crate::scene::{Ignored, PoseSpan};
use crate::stored::cloned_in_place;
use glam::Vec3;

/// What happened in the last tick or move, for events.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Report {
    pub jumped: Option<f32>,
    /// What it left.
    pub left: Option<u64>,
    /// Its speed into the ground.
    pub landed: Option<f32>,
    /// The step's height.
    pub stepped: Option<f32>,
    /// What began to pin it.
    pub crushed: Option<u64>,
}

/// What most characters do without.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub ignored: Ignored,
    /// Its own, with `CHARACTER_OWN_GRAVITY`.
    pub gravity: Vec3,
    pub rays: Vec<DebugRay>,
    pub report: Report,
    /// The displacement that it asked for, from which shoves are worked out.
    pub asked: Vec3,
    /// Its velocity before anything blocked it.
    pub unblocked_velocity: Vec3,
    /// Its last move ended against a rigid body.
    pub leaning: bool,
    /// What it touched, and was inside, when its events were last worked out.
    pub contacts: Vec<Known>,
    pub triggers: Vec<Known>,
    /// If it carries riders, its last tick or move.
    pub leg: PoseSpan,
}

cloned_in_place!(Extras {
    ignored,
    gravity,
    rays,
    report,
    asked,
    unblocked_velocity,
    leaning,
    contacts,
    triggers,
    leg
});

impl Extras {
    /// The most bytes that its lists allocate in becoming like the other's.
    #[inline]
    pub fn growth(&self, other: &Self) -> usize {
        room::growth(&self.rays, &other.rays)
            + room::growth(&self.contacts, &other.contacts)
            + room::growth(&self.triggers, &other.triggers)
    }
}

/// A collider or character, with what an event must still tell once it is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Known {
    pub id: u64,
    pub key: u64,
    pub user_data: u64,
}
