//! A move over open ground, or along plain walls, which needs no sweep. Most moves are.

use super::blocking::is_low;
use super::footing::{Footing, Touches};
use super::mover::stride_region;
use super::slide::{Slide, Walls};
use super::{AT_REST, BEND, CapsuleView, Outcome, ROUGH_NORMAL, Request, Rules, STEP_SLACK};
use super::{is_rising_from, snaps_strictly};
use crate::geometry::{Clearing, Contact, Crossing, GENTLE_EDGE, LEVEL_ENOUGH, Source};
use crate::math::{Aabb, Frame, level, min, rise, with_height};
use crate::record::*;
use crate::scene::{Fence, SOURCE_CHARACTER};
use glam::{Vec2, Vec3};

/// A floor with any of these among its source's flags is left to the sweep.
const UNFIT: u32 = COLLIDER_NEVER_GROUND | COLLIDER_NEVER_STEP | SOURCE_CHARACTER;

/// How a body's last move ended.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    /// `STATE_` bits, and a `BLOCKED_` value.
    pub state: u32,
    pub blocked_by: u32,
    pub footing: &'a Footing,
}

/// A move that may turn out to need no sweep, in its frame.
#[derive(Clone, Copy)]
pub(crate) struct Glide {
    /// The normal of its ground.
    normal: Vec3,
    across: Vec2,
    velocity: Vec2,
    /// The least height at which it may end, if it snaps strictly.
    lowest: f32,
    /// Walls do nothing to it but turn it aside.
    slides: bool,
    by_wall: bool,
    /// That wall was no character.
    by_scenery: bool,
    on_mesh: bool,
}

impl Glide {
    /// `None` if it has to be swept. `extra` is a displacement that is no part of its velocity.
    #[inline(always)]
    pub fn new<const IS_SHAPED: bool>(
        (rules, flags, has_hook): (&Rules, u32, bool),
        Start { state, blocked_by, footing }: Start,
        frame: &Frame,
        (request, extra): (&Request, Vec3),
    ) -> Option<Self> {
        let (desc, radius, by_wall) = (&rules.desc, rules.capsule.radius, state & STATE_ON_WALL != 0);
        let rolling = footing.on_edge && !IS_SHAPED && -footing.point.dot(footing.normal) < GENTLE_EDGE * radius;
        let slides = !IS_SHAPED && !has_hook && rules.wall_stop.is_none() && desc.wall_friction == 0.0;
        if state & STATE_GROUNDED == 0
            || by_wall && !slides
            || flags & CHARACTER_SLIDE_ON_SLOPES != 0
            || rolling
            || footing.steep
            || rules.launch.is_some()
            || rules.locked_axis.is_some()
            || flags & CHARACTER_LEDGE_GUARD != 0 && IS_SHAPED
        {
            return None;
        }
        let (normal, wish) = (frame.vector_to_local(footing.normal), frame.motion_to_local(request.displacement));
        let across = level(wish + frame.vector_to_local(extra));
        if !rules.is_walkable(normal) || is_rising_from(normal, wish) || across.length_squared() > radius * radius {
            return None;
        }
        let lowest = if snaps_strictly(flags) { wish.y - (desc.snap_distance + STEP_SLACK) } else { f32::NEG_INFINITY };
        let velocity = level(frame.motion_to_local(request.velocity));
        let by_scenery = by_wall && blocked_by != BLOCKED_CHARACTER;
        let on_mesh = footing.triangle != NO_TRIANGLE;
        Some(Self { normal, across, velocity, lowest, slides, by_wall, by_scenery, on_mesh })
    }

    /// Whether to try `over_mesh` first. If not, `in_clearing` may be tried.
    #[inline(always)]
    pub fn skims(&self) -> bool {
        self.on_mesh && !self.by_scenery
    }

    #[inline(always)]
    fn crossing<const IS_SHAPED: bool>(to: Vec3, rules: &Rules, flags: u32) -> Crossing {
        let desc = &rules.desc;
        Crossing {
            from: Vec3::ZERO,
            to,
            band: min(min(BEND, 0.1 * rules.capsule.radius), min(desc.step_height, desc.snap_distance) + STEP_SLACK),
            least_y: rules.least_ground_y + ROUGH_NORMAL,
            on_edges: flags & (CHARACTER_FLAT_FEET | CHARACTER_LEDGE_GUARD) == 0 && desc.perch_radius < 0.0
                || IS_SHAPED,
        }
    }

    /// Metres that it can go at most, whichever way it is turned.
    #[inline(always)]
    pub fn length(&self) -> f32 {
        self.across.length() / self.normal.y
    }

    #[inline(always)]
    fn straight(&self) -> Slide {
        Slide::free(with_height(self.across, rise(self.normal, self.across)), self.velocity)
    }

    #[inline(always)]
    fn slide(&self, walls: &Walls, radius: f32, touches: &mut Touches) -> Option<Slide> {
        touches.clear();
        if walls.is_empty() {
            return Some(self.straight());
        }
        let slide = walls.slide(self.normal, self.across, self.velocity, radius, touches)?;
        (self.slides || slide.blocker.is_none()).then_some(slide)
    }

    /// What `over_patch` would give, if the move is within a clearing. `from` is where it stands in that.
    #[inline(always)]
    pub fn in_clearing(
        &self,
        (clearing, from): (&mut Clearing, Vec3),
        (rules, frame): (&Rules, &Frame),
        fences: &[Fence],
        touches: &mut Touches,
    ) -> Option<Outcome> {
        let (length, radius) = (self.length(), rules.capsule.radius);
        let room = if fences.is_empty() { 0.0 } else { length };
        if self.by_scenery
            || !clearing.suits(rules.capsule, length, rules.least_ground_y + ROUGH_NORMAL)
            || !clearing.holds(from, room)
        {
            clearing.forget();
            return None;
        }
        let mut walls = Walls::default();
        walls.add_fences(fences, frame, length)?;
        let slide = self.slide(&walls, radius, touches)?;
        if !clearing.holds(from + slide.to, 0.0) {
            clearing.forget();
            return None;
        }
        let Clearing { id, normal, .. } = *clearing;
        let footing = Footing { id, triangle: NO_TRIANGLE, normal, point: normal * -radius, ..Footing::default() };
        self.outcome(&slide, 0.0, footing, frame, touches)
    }

    /// Takes a capsule from one face of a mesh to another, if only fences are in the way.
    #[inline(always)]
    pub fn over_mesh(&self, body: CapsuleView) -> Option<Outcome> {
        let CapsuleView { mut probe, rules, flags, touches, .. } = body;
        let (radius, mut walls) = (rules.capsule.radius, Walls::default());
        if !probe.fences().is_empty() {
            walls.add_fences(probe.fences(), &probe.frame, self.length())?;
        }
        let slide = self.slide(&walls, radius, touches)?;
        let crossing = Self::crossing::<false>(slide.to, rules, flags);
        let (height, normal, Source { id, flags, index }) = probe.skim(&crossing, stride_region(slide.to, false))?;
        let height = if height.abs() < LEVEL_ENOUGH { 0.0 } else { height };
        let footing = Footing { id, triangle: index, normal, point: normal * -radius, ..Footing::default() };
        let outcome = self.outcome(&slide, height, footing, &probe.frame, touches).filter(|_| flags & UNFIT == 0)?;
        probe.record_crossing(&crossing, slide.to + Vec3::Y * height, slide.blocker.is_some());
        Some(outcome)
    }

    /// Goes where its ground leads, if nothing but plain walls is in the way. Otherwise it returns the region that
    /// it has gathered into the workspace.
    #[inline(always)]
    pub fn over_patch<const IS_SHAPED: bool>(&self, body: CapsuleView) -> std::result::Result<Outcome, Aabb> {
        let CapsuleView { mut probe, rules, flags, touches, .. } = body;
        let (radius, length) = (rules.capsule.radius, self.length());
        let region = stride_region(self.straight().to, self.by_wall);
        probe.begin(region);
        let mut walls = Walls::default();
        if !IS_SHAPED {
            walls.add_fences(probe.fences(), &probe.frame, length).ok_or(region)?;
            walls.add_faces(&probe, rules, self.normal, length, self.by_scenery);
        }
        let slide = self.slide(&walls, radius, touches).ok_or(region)?;
        // What stopped it last time is probably still there, and is no plain wall.
        if self.by_scenery && slide.blocker.is_none() {
            return Err(region);
        }

        let crossing = Self::crossing::<IS_SHAPED>(slide.to, rules, flags);
        if !walls.is_empty() {
            probe.cover(Vec3::ZERO, Aabb::around(slide.to, Vec3::Y * crossing.band));
        }
        let (height, floor) =
            probe.rest::<IS_SHAPED>(&crossing).filter(|(_, floor)| floor.source.flags & UNFIT == 0).ok_or(region)?;
        let height = if height.abs() < if IS_SHAPED { AT_REST } else { LEVEL_ENOUGH } { 0.0 } else { height };
        let (end, Contact { source, triangle, part, .. }) = (slide.to + Vec3::Y * height, floor);
        let point = if IS_SHAPED { floor.point - end } else { floor.normal * -radius };
        let footing = Footing { id: source.id, triangle, normal: floor.face, point, part, ..Footing::default() };
        let mut outcome = self.outcome(&slide, height, footing, &probe.frame, touches).ok_or(region)?;
        if let Some(wall) = slide.blocker.filter(|_| outcome.blocked_by == BLOCKED_WALL)
            && is_low(&mut probe, rules, wall.at, &wall.contact(radius))
        {
            outcome.blocked_by = BLOCKED_STEP_HEIGHT;
        }
        probe.record_crossing(&crossing, end, slide.blocker.is_some());
        if !IS_SHAPED && !self.by_scenery && triangle == NO_TRIANGLE {
            probe.look_for_clearing(end, slide.to, length, UNFIT);
        }
        Ok(outcome)
    }

    /// It ends `height` above where it has slid to, on a footing that is still in the frame.
    #[inline(always)]
    fn outcome(
        &self,
        slide: &Slide,
        height: f32,
        footing: Footing,
        frame: &Frame,
        touches: &mut Touches,
    ) -> Option<Outcome> {
        let (end, Footing { normal, point, .. }) = (slide.to + Vec3::Y * height, footing);
        if end.y < self.lowest {
            return None;
        }
        let mut outcome = Outcome {
            displacement: frame.vector_to_world(end).as_dvec3(),
            velocity: frame.vector_to_world(with_height(slide.velocity, rise(normal, slide.velocity))),
            flags: STATE_GROUNDED,
            footing: Footing { normal: frame.vector_to_world(normal), point: frame.vector_to_world(point), ..footing },
            ..Outcome::default()
        };
        if let Some(wall) = &slide.blocker {
            for touch in touches.iter_mut() {
                touch.normal = frame.vector_to_world(touch.normal);
                touch.point = frame.vector_to_world(touch.point - end);
            }
            outcome.flags |= STATE_ON_WALL;
            outcome.wall_normal = frame.vector_to_world(slide.wall_normal);
            outcome.blocked_by =
                if wall.source.flags & SOURCE_CHARACTER != 0 { BLOCKED_CHARACTER } else { BLOCKED_WALL };
        }
        Some(outcome)
    }
}
