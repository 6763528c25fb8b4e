//! The step lift: a low feeler finds a riser, a high one finds room above it, and the capsule is raised to the tread.
//!
//! The feelers are measured from the floor under the capsule's axis, not from its feet. So they keep seeing the
//! step while it rises, hold it at the tread until its axis is over that, and need no memory.

use super::mover::Mover;
use super::stride::travel;
use super::support::Support;
use super::{CapsuleView, Request, Rules, SLIDING, STEP_SLACK, TOUCH};
use crate::geometry::Contact;
use crate::math::{Aabb, level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::Probe;
use glam::{Vec2, Vec3};

/// Metres, beyond those that it is about to cover, from which a riser is felt.
pub(super) const ANTICIPATION: f32 = 0.02;
/// The cosine of the most oblique approach that climbs: 70 degrees from head-on.
pub(super) const MOST_OBLIQUE: f32 = 0.34;
/// Metres above the ground within which a host's body counts as on it. Its physics leaves gaps.
const NEAR_GROUND: f32 = 0.03;
/// The height of a normal beyond which a contact is under or over the capsule, and not beside it: 6°.
const BESIDE: f32 = 0.1;
/// In radii from its axis: a riser nearer than this has the base over its edge, at about 45°.
const OVER_EDGE: f32 = 0.7;
/// The most places at which room is checked on the way up.
const MAX_CHECKS: u32 = 64;

/// A step that the feelers have found, in the frame in which they looked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// Metres to rise now; zero once it is level with the tread.
    pub lift: f32,
    tread: Contact,
    /// The step's height, if this is the start of the climb.
    begun: Option<f32>,
}

/// Where a plane crosses the capsule's axis.
fn under_axis(point: Vec3, normal: Vec3) -> Vec3 {
    Vec3::Y * (point.y - rise(normal, level(point)))
}

struct Feelers<'a, 'b> {
    probe: &'a mut Probe<'b>,
    rules: &'a Rules,
}

impl Feelers<'_, '_> {
    fn may_climb(&self, contact: &Contact) -> bool {
        let layers = self.probe.scene.colliders.get(contact.source.id).map_or(0, |placed| placed.desc.layers);
        layers & self.rules.desc.step_lift_mask != 0
            && contact.source.flags & (COLLIDER_NEVER_STEP | COLLIDER_NEVER_GROUND) == 0
    }

    /// A point and a normal. Over a drop, it is the plane of its feet.
    fn floor(&mut self, heading: Vec2) -> (Vec3, Vec3) {
        let Rules { capsule, desc, least_ground_y, .. } = self.rules;
        let reach = capsule.radius / least_ground_y + 2.0 * desc.step_height + ANTICIPATION;
        // Just ahead of the axis, so that rounding never puts the feelers' start behind a riser and below its tread.
        let from = with_height(heading * (2.0 * TOUCH), 0.0);
        let mut floor = self.probe.ray(RAY_STEP_TREAD, from, Vec3::NEG_Y * reach);
        // Exactly over a riser, the ray can graze it at any height.
        if floor.is_some_and(|hit| hit.normal.y < SLIDING) {
            floor = self.probe.ray(RAY_STEP_TREAD, 0.5 * from, Vec3::NEG_Y * reach);
        }
        floor.map_or((Vec3::NEG_Y * capsule.radius, Vec3::Y), |Contact { point, normal, .. }| {
            let normal = if self.rules.is_walkable(normal) { normal } else { Vec3::Y };
            (under_axis(point, normal), normal)
        })
    }

    /// `pace` is how far across the map it wishes to go in `dt`.
    fn find(&mut self, pace: Vec2, dt: f32) -> Option<Step> {
        let (desc, radius) = (&self.rules.desc, self.rules.capsule.radius);
        let heading = pace.try_normalize().filter(|_| desc.step_feeler_height < desc.step_height + STEP_SLACK)?;
        let (floor, normal) = self.floor(heading);
        let (step, ahead) = self.feel(floor, normal, pace, dt)?;
        // On treads shorter than its radius, the next riser stops it before its axis is over this one.
        let Contact { point, normal, .. } = step.tread;
        let on_its_edge = point.y + radius < TOUCH && ahead < OVER_EDGE * radius;
        let next = on_its_edge.then(|| self.feel(under_axis(point, normal), normal, pace, dt)).flatten();
        Some(next.map_or(step, |(next, _)| next)).filter(|step| step.tread.point.y + radius > -ANTICIPATION)
    }

    /// The step up from a floor under its axis, and how far off its riser is.
    fn feel(&mut self, floor: Vec3, normal: Vec3, pace: Vec2, dt: f32) -> Option<(Step, f32)> {
        let (desc, radius, heading) = (&self.rules.desc, self.rules.capsule.radius, pace.normalize());
        let (low, high) = (desc.step_feeler_height, desc.step_height + STEP_SLACK);
        let along_floor = |across: Vec2| with_height(across, rise(normal, across));

        let reach = radius + ANTICIPATION + min(pace.length(), radius);
        let riser =
            self.probe.ray(RAY_LIFT_LOW, floor + Vec3::Y * low, along_floor(heading * (reach / MOST_OBLIQUE)))?;
        let inward = -level(riser.normal).try_normalize()?;
        let (ahead, facing) = (level(riser.point).dot(inward), heading.dot(inward));
        if self.rules.is_walkable(riser.normal) || ahead > reach || facing < MOST_OBLIQUE || !self.may_climb(&riser) {
            return None;
        }
        // It reaches past where a slanted riser would come to its height, so a steep slope is never a step.
        let slant = (high - low) * max(0.0, riser.normal.y) / level(riser.normal).length();
        let (top, over) = (floor + Vec3::Y * high, (ahead + slant + desc.step_check_distance) / facing);
        if self.probe.ray(RAY_LIFT_HIGH, top, along_floor(heading * over)).is_some() {
            return None;
        }
        let tread = self.probe.ray(RAY_STEP_TREAD, top + along_floor(heading * over), Vec3::NEG_Y * (high - low))?;
        let needed = max(0.0, tread.point.y + radius);
        let onto = inward * max(0.0, ahead - 0.5 * radius);
        if !self.rules.is_walkable(tread.normal) || !self.may_climb(&tread) {
            return None;
        }
        let (most, off_floor) = (desc.step_lift_speed * dt, -floor.y - radius / normal.y);
        let begun = (off_floor < 0.5 * min(most, needed)).then_some(tread.point.y - floor.y);
        self.has_room(needed, onto).then_some((Step { lift: min(needed, most), tread, begun }, ahead))
    }

    /// Whether it could rise this far, and then go onto the edge. What is beside it or could be the next step is
    /// no hindrance.
    fn has_room(&mut self, height: f32, onto: Vec2) -> bool {
        let radius = self.rules.capsule.radius;
        let next_step = height - radius + self.rules.desc.step_height + STEP_SLACK;
        self.probe.begin(Aabb::spanning(Vec3::ZERO, with_height(onto, height)));
        let count = ((2.0 * height / radius) as u32).min(MAX_CHECKS) + 1;
        let rising = (1..=count).map(|index| Vec3::Y * (height * index as f32 / count as f32));
        rising.chain([with_height(onto, height)]).all(|at| {
            let mut room = true;
            self.probe.touching(at, -TOUCH, |Contact { normal, point, .. }| {
                let in_front = level(at).dot(level(normal)) < -0.5 * level(at).length() && point.y > next_step;
                room &= normal.y > -BESIDE && !in_front;
            });
            room
        })
    }
}

/// The step ahead of a body that wishes to go by `heading` in this tick. It is taken to be on the ground.
pub(crate) fn find_step(CapsuleView { mut probe, rules, .. }: CapsuleView, heading: Vec3, dt: f32) -> Option<Step> {
    let heading = rules.locked_axis.map_or(heading, |axis| heading - axis * axis.dot(heading));
    let pace = level(probe.frame.vector_to_local(heading));
    Feelers { probe: &mut probe, rules }.find(pace, dt)
}

/// For a body that the host moves, whose grounding is not known.
pub(crate) fn is_near_ground(mut probe: Probe) -> bool {
    let (at, mut found) = (Vec3::NEG_Y * NEAR_GROUND, false);
    probe.begin(Aabb::spanning(Vec3::ZERO, at));
    probe.touching(at, 0.0, |contact| found |= contact.normal.y > BESIDE);
    found
}

/// Makes a whole move, level but for the lift, and ends on the step.
pub(crate) fn travel_up_step(mover: &mut Mover, step: &Step, request: Request, extra: Vec3, up: Vec3) {
    let displacement = request.displacement - up * (request.displacement.dot(up) - step.lift);
    let velocity = request.velocity - up * request.velocity.dot(up);
    mover.ignore_ground();
    travel(mover, Request { displacement, velocity, ..request }, extra);
    let moved_frame = mover.probe.frame.vector_to_local(mover.outcome.displacement.as_vec3());
    hold_at(mover, step, moved_frame);
    mover.outcome.pop = moved_frame.y + mover.at.y;
}

/// Makes a step's tread its ground. Its frame has moved by `moved_frame` since the step was found.
pub(super) fn hold_at(mover: &mut Mover, step: &Step, moved_frame: Vec3) {
    let point = step.tread.point - moved_frame;
    // Glancing off the edge can have thrown it past the tread.
    let excess = mover.at.y - point.y - mover.rules.capsule.radius;
    if excess > TOUCH {
        mover.advance(RAY_STEP_DOWN, Vec3::NEG_Y * excess);
    }
    mover.ground = Some(Support { on_edge: true, ..Support::on_face(&Contact { point, ..step.tread }) });
    mover.outcome.stepped = step.begun;
}
