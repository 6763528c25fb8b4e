//! The region that has been surveyed for one character, and when to survey it again.

use crate::convert::{point, vector};
use crate::mirror::{Mirror, Region, monitored_layers};
use crate::parts::farthest;
use foothold::{CharacterDesc, CharacterState, Collider, Compound, Reach, World};
use godot::prelude::*;
use rustc_hash::FxHashSet;

/// Metres of a character's coming travel that one survey may cover. A survey misses the triangles that face away from
/// its centre, so its result is valid only near that centre.
const LONGEST_WALK: f32 = 0.75;
/// The same in radii, since a small character is nearer to the slope beyond a ridge before that faces it.
const LONGEST_WALK_RADII: f32 = 2.0;
/// Metres added to a survey for each frame until the next. A body that is not mirrored yet, and that comes no faster
/// than this in a frame, is found before it arrives.
const APPROACH: f32 = 0.1;
/// Metres added to every survey, so that a small change of speed or place does not need another.
const SPARE: f32 = 0.05;

/// All that one move can touch.
#[derive(Clone, Copy, Default)]
pub struct MoveBounds {
    pub region: Region,
    /// Metres that the character may go in the move.
    travel: f32,
    /// Metres that it may go between two surveys.
    longest_walk: f32,
    /// The way that it was going.
    heading: Vector3,
    /// Metres per second of its reference frame, which `region` allows for.
    frame_speed: f32,
    /// What it stood on after its last move.
    pub floor: Collider,
    /// It is surveyed in every frame, however many characters there are.
    pub is_urgent: bool,
    /// If not zero, it is surveyed from this much higher too, since the top of a ledge faces away from its middle.
    pub lookout: Vector3,
}

impl MoveBounds {
    /// The character's body, grown by the reach that the core gives for its next tick or move.
    pub fn new(desc: &CharacterDesc, shape: Option<&Compound>, state: &CharacterState, reach: Reach) -> Self {
        let body = Self::body(desc, shape, state);
        let (region, longest_walk) = (body.grown(reach.distance), LONGEST_WALK.min(LONGEST_WALK_RADII * body.radius));
        let frame_speed = vector(state.frame_velocity).length();
        let (heading, floor) = (vector(state.velocity).normalized_or_zero(), state.ground_collider);
        Self { region, travel: reach.travel, longest_walk, heading, frame_speed, floor, ..Self::default() }
    }

    /// Its capsule, or a sphere that holds its shape whichever way that faces.
    pub fn body(desc: &CharacterDesc, shape: Option<&Compound>, state: &CharacterState) -> Region {
        let (middle, half_axis, radius) = match shape {
            None => (desc.height / 2.0, desc.height / 2.0 - desc.radius, desc.radius),
            Some(shape) => {
                let [low, high] = shape.bounds().map(|corner| corner.y);
                ((low + high) / 2.0, 0.0, Vector3 { y: (high - low) / 2.0, ..farthest(shape) }.length())
            }
        };
        let (up, mask) = (vector(state.up), desc.mask as u32);
        let sphere = Region::sphere(point(state.position) + up * middle, radius, mask);
        Region { half_axis: up * half_axis, monitored: monitored_layers(desc.mask), ..sphere }
    }
}

pub struct Neighbourhood {
    /// Its offset in the cycle of frames, so that a crowd does not all survey in the same one.
    turn: u64,
    bounds: MoveBounds,
    surveyed: Region,
    /// The first frame for which `surveyed` does not hold.
    due: u64,
    surveyed_in: u64,
    /// The bodies that the last survey found, apart from the watched ones.
    bodies: Vec<Rid>,
}

impl Neighbourhood {
    pub fn new(turn: u64) -> Self {
        Self {
            turn,
            bounds: MoveBounds::default(),
            surveyed: Region::default(),
            due: 0,
            surveyed_in: 0,
            bodies: Vec::new(),
        }
    }

    /// The frame of its next survey.
    pub fn due(&self) -> u64 {
        self.due
    }

    pub fn is_urgent(&self) -> bool {
        self.bounds.is_urgent
    }

    /// Whether a survey from before `frame` found one of `bodies`.
    pub fn relied_on(&self, bodies: &FxHashSet<Rid>, frame: u64) -> bool {
        self.surveyed_in < frame && self.bodies.iter().any(|body| bodies.contains(body))
    }

    /// Takes the bounds of the coming move. Returns whether the last survey covers it.
    pub fn set_bounds(&mut self, bounds: MoveBounds, frame: u64) -> bool {
        self.bounds = bounds;
        if bounds.is_urgent {
            self.due = self.due.min(self.surveyed_in + 1);
        }
        frame < self.due && self.surveyed.contains(&bounds.region)
    }

    pub fn move_to(&mut self, centre: Vector3) {
        self.bounds.region.centre = centre;
    }

    /// Brings the last move's bounds up to date. They widen if it is in a faster frame, whose parts would be dropped.
    pub fn keep_up(&mut self, state: &CharacterState, dt: f32) {
        self.bounds.heading = vector(state.velocity).normalized_or_zero();
        let speed = vector(state.frame_velocity).length();
        let gain = speed - std::mem::replace(&mut self.bounds.frame_speed, speed);
        // The frame has carried it for one step since, and has taken another.
        self.bounds.region.radius += 2.0 * gain.max(0.0) * dt;
    }

    pub fn invalidate(&mut self) {
        self.due = 0;
    }

    /// Mirrors enough round the character to last until its next turn, which comes once in `interval` frames.
    pub fn survey(&mut self, mirror: &mut Mirror, world: &mut World, frame: u64, interval: u64) {
        let interval = if self.bounds.is_urgent { 1 } else { interval };
        let frames = interval - (frame + self.turn) % interval;
        let later_frames = (frames - 1) as f32;
        (self.surveyed_in, self.due) = (frame, frame + frames);
        self.surveyed =
            self.bounds.region.grown(SPARE + (self.bounds.travel * later_frames).min(self.bounds.longest_walk));
        // One move takes it to where other triangles face it.
        if self.bounds.travel > self.bounds.longest_walk {
            let centre = self.surveyed.centre + self.bounds.heading * self.bounds.region.radius;
            mirror.survey(world, &Region { centre, ..self.surveyed }, self.due - 1, &mut self.bodies);
        }
        if self.bounds.lookout != Vector3::ZERO {
            let centre = self.surveyed.centre + self.bounds.lookout;
            mirror.survey(world, &Region { centre, areas: false, ..self.surveyed }, self.due - 1, &mut self.bodies);
        }
        mirror.survey(world, &self.surveyed.grown(APPROACH * later_frames), self.due - 1, &mut self.bodies);
    }
}
