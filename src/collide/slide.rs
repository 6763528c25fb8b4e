//! A walk's legs in closed form, where the floor is one plane and each wall is upright, flat and no step.

use super::constraints::{Constraints, chosen};
use super::footing::{Touches, note};
use super::{LEAST_SHARE, Rules, SAME_PLANE, STEP_SLACK, TOUCH, UPRIGHT};
use crate::geometry::{CLEAR_DEPTH, Contact, SINK, Source};
use crate::math::{Frame, level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::{Fence, Probe, SOURCE_BEARER, SOURCE_CHARACTER};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// With more walls in reach than this, or more legs, the move is swept.
const MAX_WALLS: usize = 8;
const MAX_LEGS: usize = 4;

#[derive(Clone, Copy)]
struct Wall {
    normal: Vec3,
    /// From where the move starts.
    gap: f32,
    source: Source,
}

impl Wall {
    #[inline(always)]
    fn gap(&self, at: Vec3) -> f32 {
        self.gap + self.normal.dot(at)
    }
}

/// A wall that held the capsule back when that was at `at`.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub at: Vec3,
    normal: Vec3,
    pub source: Source,
}

impl Blocker {
    #[inline(always)]
    pub fn contact(&self, radius: f32) -> Contact {
        Contact::of_ray(self.at - self.normal * radius, self.normal, self.source, NO_TRIANGLE)
    }
}

/// Where the legs have led, and with what velocity across the map.
pub(super) struct Slide {
    pub to: Vec3,
    pub velocity: Vec2,
    /// Of the last walls that held it back: the one most against its wish, and the normal of the last.
    pub blocker: Option<Blocker>,
    pub wall_normal: Vec3,
}

impl Slide {
    #[inline(always)]
    pub fn free(to: Vec3, velocity: Vec2) -> Self {
        Self { to, velocity, blocker: None, wall_normal: Vec3::ZERO }
    }
}

/// The plain walls within reach of a move. Anything else is found when the move's end is checked.
#[derive(Default)]
pub(super) struct Walls(ArrayVec<Wall, MAX_WALLS>);

impl Walls {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those that a move of this length can reach. `None` if one of them is not upright, or they are too many.
    #[inline(always)]
    pub fn add_fences(&mut self, fences: &[Fence], frame: &Frame, length: f32) -> Option<()> {
        for &Fence { limit, normal, source, .. } in fences {
            let gap = -normal.dot(frame.point_to_local(limit).as_vec3());
            if gap < length + 2.0 * TOUCH {
                (normal.y.abs() < UPRIGHT && gap > -CLEAR_DEPTH).then_some(())?;
                self.0.try_push(Wall { normal, gap, source }).ok()?;
            }
        }
        Some(())
    }

    /// Adds those that have been gathered. `floor` is the ground's normal.
    #[inline(always)]
    pub fn add_faces(&mut self, probe: &Probe, rules: &Rules, floor: Vec3, length: f32, with_triangles: bool) {
        // A face that reaches this far above the lower centre is too high to be a step.
        let height = || {
            let above_floor = rules.capsule.radius * (1.0 - level(floor).length()) / floor.y;
            max(0.0, rules.desc.step_height + 2.0 * STEP_SLACK - above_floor)
        };
        let mut offer = |normal: Vec3, gap: f32, source: Source, flat: f32| {
            let is_character = source.flags & (SOURCE_CHARACTER | SOURCE_BEARER) == SOURCE_CHARACTER;
            let is_fence = source.flags & SOURCE_CHARACTER != 0 && flat == f32::INFINITY;
            // An edge is left out, since at a seam its normal would be a ghost.
            let is_plain = if gap < TOUCH { flat > 0.0 || is_character } else { flat > length };
            let is_known = |wall: &Wall| wall.normal.dot(normal) > SAME_PLANE && wall.gap < gap + TOUCH;
            if is_plain && !is_fence && !self.0.iter().any(is_known) {
                _ = self.0.try_push(Wall { normal, gap, source });
            }
        };
        probe.patch().upright_solids(UPRIGHT, length + TOUCH, |normal, gap, source, flat| {
            if height() <= rules.capsule.length {
                offer(normal, gap, source, flat - height());
            }
        });
        if with_triangles && height() <= rules.capsule.length {
            let visit = |normal, gap, source| offer(normal, gap, source, f32::MIN_POSITIVE);
            probe.patch().upright_triangles(UPRIGHT, TOUCH, height(), visit);
        }
    }

    /// Makes the legs that `ground::walk` would, and adds what holds it back to `touches`, in the frame.
    #[inline(never)]
    pub fn slide(&self, floor: Vec3, wish: Vec2, velocity: Vec2, radius: f32, touches: &mut Touches) -> Option<Slide> {
        let (mut slide, mut left, gradient) = (Slide::free(Vec3::ZERO, velocity), 1.0, level(floor) / -floor.y);
        for _ in 0..MAX_LEGS {
            let (at, mut across) = (slide.to, wish * left);
            let (mut lines, mut touched) = (Constraints::default(), ArrayVec::<&Wall, MAX_WALLS>::new());
            for wall in self.0.iter().filter(|wall| wall.gap(at) < TOUCH) {
                lines.push(with_height(level(wall.normal) + gradient * wall.normal.y, 0.0), wall.gap(at));
                touched.push(wall);
            }
            if !touched.is_empty() {
                let (reached, pressed) = lines.project(with_height(across, 0.0));
                let mut most = f32::INFINITY;
                for &&Wall { normal, source, .. } in chosen(&touched, pressed) {
                    let blocker = Blocker { at, normal, source };
                    note(touches, &blocker.contact(radius), HIT_WALL);
                    slide.wall_normal = normal;
                    if level(normal).dot(across) < most {
                        (most, slide.blocker) = (level(normal).dot(across), Some(blocker));
                    }
                }
                across = level(reached);
                if pressed != 0 && across == Vec2::ZERO {
                    slide.velocity = Vec2::ZERO;
                } else if pressed != 0 {
                    slide.velocity = level(lines.unblocked(pressed, with_height(velocity, 0.0)));
                }
            }
            let delta = with_height(across, rise(floor, across));
            let met = self.0.iter().filter(|wall| wall.gap(at) >= TOUCH && wall.gap(at + delta) < -SINK);
            let share = met.fold(1.0, |share, wall| min(share, wall.gap(at) / -wall.normal.dot(delta)));
            (slide.to, left) = (at + delta * share, left * (1.0 - share));
            if left < LEAST_SHARE {
                // This is stricter than the patch's test, so a fence fails here whether or not anything is gathered.
                return self.0.iter().all(|wall| wall.gap(slide.to) > -0.5 * CLEAR_DEPTH).then_some(slide);
            }
        }
        None
    }
}
