//! The region that has been surveyed for one character, and when to survey it again.

use crate::convert::{point, vector};
use crate::mirror::{Mirror, Region};
use foothold::{CharacterDesc, CharacterState, Collider, World};
use godot::prelude::*;
use rustc_hash::FxHashSet;

/// Metres past the capsule at which the core may look for a step's tread.
const TREAD_REACH: f32 = 0.35;
/// Metres: the most that a survey covers of a character's way ahead. Engines do not list the triangles that face
/// away from a query's centre, so a survey holds only near where it was made.
const LONGEST_WALK: f32 = 0.75;
/// Metres a frame at which an unknown body can approach and still be found before it arrives.
const APPROACH: f32 = 0.1;
/// Metres added to every survey, so that a small change of speed or place does not need another.
const SPARE: f32 = 0.05;

/// All that one move can touch.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub region: Region,
    travel: f32,
    /// What it stood on after its last move.
    pub floor: Collider,
    /// It is surveyed in every frame, however many characters there are.
    pub is_urgent: bool,
}

impl Reach {
    /// For a character that is about to go at most `travel` metres by itself in `dt`.
    pub fn new(desc: &CharacterDesc, state: &CharacterState, travel: f32, dt: f32) -> Self {
        let travel = travel + vector(state.platform_velocity).length() * dt;
        let probes = TREAD_REACH.max(desc.step_check_distance).max(desc.step_height).max(desc.snap_distance);
        let region = Region {
            centre: Self::centre(desc, state),
            half_axis: vector(state.up) * (desc.height / 2.0 - desc.radius),
            // The snap deepens with the move, by as much again on a slope of 45 degrees.
            radius: desc.radius + desc.skin + probes + 1.5 * travel,
            mask: desc.mask as u32,
            areas: false,
        };
        Self { region, travel, floor: state.ground_collider, is_urgent: false }
    }

    pub fn centre(desc: &CharacterDesc, state: &CharacterState) -> Vector3 {
        point(state.position) + vector(state.up) * (desc.height / 2.0)
    }
}

pub struct Neighbourhood {
    /// Its offset in the cycle of frames, so that a crowd does not all survey in the same one.
    turn: u64,
    reach: Reach,
    surveyed: Region,
    /// The first frame for which `surveyed` does not hold.
    due: u64,
    surveyed_in: u64,
    /// The bodies that the last survey found, apart from the watched ones.
    bodies: Vec<Rid>,
}

impl Neighbourhood {
    pub fn new(turn: u64) -> Self {
        Self { turn, reach: Reach::default(), surveyed: Region::default(), due: 0, surveyed_in: 0, bodies: Vec::new() }
    }

    pub fn due(&self) -> u64 {
        self.due
    }

    pub fn is_urgent(&self) -> bool {
        self.reach.is_urgent
    }

    /// Whether a survey from before `frame` found one of `bodies`.
    pub fn relied_on(&self, bodies: &FxHashSet<Rid>, frame: u64) -> bool {
        self.surveyed_in < frame && self.bodies.iter().any(|body| bodies.contains(body))
    }

    /// Takes the reach of the coming move. Returns whether the last survey covers it.
    pub fn set_reach(&mut self, reach: Reach, frame: u64) -> bool {
        self.reach = reach;
        if reach.is_urgent {
            self.due = self.due.min(self.surveyed_in + 1);
        }
        frame < self.due && self.surveyed.contains(&reach.region)
    }

    pub fn move_to(&mut self, centre: Vector3) {
        self.reach.region.centre = centre;
    }

    pub fn invalidate(&mut self) {
        self.due = 0;
    }

    pub fn survey(&mut self, mirror: &mut Mirror, world: &mut World, frame: u64, interval: u64) {
        let interval = if self.reach.is_urgent { 1 } else { interval };
        let frames = interval - (frame + self.turn) % interval;
        let later_frames = (frames - 1) as f32;
        (self.surveyed_in, self.due) = (frame, frame + frames);
        self.surveyed = self.reach.region.grown(SPARE + (self.reach.travel * later_frames).min(LONGEST_WALK));
        mirror.survey(world, &self.surveyed.grown(APPROACH * later_frames), self.due - 1, &mut self.bodies);
    }
}
