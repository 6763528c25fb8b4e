//! The region that has been surveyed for one character, and when to survey it again.

use crate::convert::{point, vector};
use crate::mirror::{Mirror, Region};
use foothold::{CharacterDesc, CharacterState, World};
use godot::prelude::*;
use rustc_hash::FxHashSet;

/// Metres past the capsule at which the core may look for a step's tread.
const TREAD_REACH: f32 = 0.35;
/// Metres that a character goes between surveys, at most. Triangles that faced away from the last one are unknown.
const LONGEST_WALK: f32 = 0.75;
/// Metres a frame at which an unknown body can approach and still be found before it arrives.
const APPROACH: f32 = 0.1;

/// All that one move can touch.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub region: Region,
    travel: f32,
    /// It is surveyed in every frame, however many characters there are.
    pub is_urgent: bool,
}

impl Reach {
    /// For a character that is about to go at most `travel` metres by itself in `dt`.
    pub fn new(desc: &CharacterDesc, state: &CharacterState, travel: f32, dt: f32) -> Self {
        let travel = travel + vector(state.platform_velocity).length() * dt;
        let region = Region {
            centre: Self::centre(desc, state),
            half_axis: vector(state.up) * (desc.height / 2.0 - desc.radius + desc.step_height.max(desc.snap_distance)),
            // The snap deepens with the move, by as much again on a slope of 45 degrees.
            radius: desc.radius + desc.skin + desc.step_check_distance.max(TREAD_REACH) + 1.5 * travel,
            mask: desc.mask as u32,
            areas: false,
        };
        Self { region, travel, is_urgent: false }
    }

    pub fn centre(desc: &CharacterDesc, state: &CharacterState) -> Vector3 {
        point(state.position) + vector(state.up) * (desc.height / 2.0)
    }
}

pub struct Neighbourhood {
    /// Spreads a crowd's surveys over the frames.
    turn: u64,
    reach: Reach,
    surveyed: Region,
    /// The first frame for which `surveyed` does not hold.
    due: u64,
    bodies: Vec<Rid>,
}

impl Neighbourhood {
    pub fn new(turn: u64) -> Self {
        Self { turn, reach: Reach::default(), surveyed: Region::default(), due: 0, bodies: Vec::new() }
    }

    pub fn is_due(&self, frame: u64) -> bool {
        frame >= self.due
    }

    pub fn has_any(&self, bodies: &FxHashSet<Rid>) -> bool {
        self.bodies.iter().any(|body| bodies.contains(body))
    }

    /// Returns whether `reach` is mirrored already.
    pub fn ask(&mut self, reach: Reach, frame: u64) -> bool {
        self.reach = reach;
        !self.is_due(frame) && self.surveyed.contains(&reach.region)
    }

    pub fn move_to(&mut self, centre: Vector3) {
        self.reach.region.centre = centre;
    }

    pub fn forget(&mut self) {
        self.due = 0;
    }

    pub fn survey(&mut self, mirror: &mut Mirror, world: &mut World, frame: u64, interval: u64) {
        let interval = if self.reach.is_urgent { 1 } else { interval };
        let frames = interval - (frame + self.turn) % interval;
        let later_frames = (frames - 1) as f32;
        self.due = frame + frames;
        self.surveyed = self.reach.region.grown(0.05 + (self.reach.travel * later_frames).min(LONGEST_WALK));
        mirror.survey(world, &self.surveyed.grown(APPROACH * later_frames), self.due - 1, &mut self.bodies);
    }
}
