//! What a move is given, and what it gives back.

use super::footing::{Footing, Touches};
use super::rules::Rules;
use super::sphere;
use crate::geometry::Contact;
use crate::record::{Hit, Projection};
use crate::scene::{Probe, Workspace};
use glam::{DVec3, Vec3};

/// The host's velocity callback.
pub(crate) type Hook<'a> = &'a (dyn Fn(&mut Projection, &[Hit]) + Send + Sync);

/// Buffers that one thread uses for every character in turn, so that a tick does not allocate.
#[derive(Debug)]
pub(crate) struct Scratch {
    pub workspace: Workspace,
    pub contacts: Vec<Contact>,
    /// Ids of the platforms that may have run into a character.
    pub pushers: Vec<u64>,
    pub sphere: sphere::Buffers,
}

impl Default for Scratch {
    fn default() -> Self {
        let (contacts, pushers) = (Vec::with_capacity(128), Vec::with_capacity(32));
        Self { workspace: Workspace::default(), contacts, pushers, sphere: Default::default() }
    }
}

/// The capsule that is to be moved, as its last move left it.
pub(crate) struct CapsuleView<'a> {
    pub probe: Probe<'a>,
    pub rules: &'a Rules,
    /// `CHARACTER_` bits.
    pub flags: u32,
    /// `STATE_` bits.
    pub state: u32,
    pub footing: &'a Footing,
    /// The move writes these.
    pub touches: &'a mut Touches,
}

/// How far a body is asked to go, in world space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub displacement: Vec3,
    pub velocity: Vec3,
    /// Where it wants to go, which momentum may not yet have followed.
    pub heading: Vec3,
    /// Level velocity from sliding down a steep slope, which is in neither of the first two.
    pub slide: Vec3,
}

/// What a move did, in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub displacement: DVec3,
    pub velocity: Vec3,
    /// The velocity stands even if it has left a platform or landed on one.
    pub ignores_momentum: bool,
    pub slide: Vec3,
    pub original_direction: Vec3,
    /// `STATE_` bits.
    pub flags: u32,
    /// A `BLOCKED_` value.
    pub blocked_by: u32,
    pub footing: Footing,
    pub wall_normal: Vec3,
    /// Metres risen or dropped beyond what the slope accounts for.
    pub pop: f32,
    /// The height of the step that it climbed.
    pub stepped: Option<f32>,
    /// Its speed into the ground that it landed on.
    pub impact: Option<f32>,
    pub crushed_by: Option<u64>,
}
