//! Finding a ledge for the hands, and proving that the body can get onto it or over it.

use super::wall::NO_HOLD;
use super::{CapsuleView, Rules, TOUCH};
use crate::geometry::{Capsule, Contact};
use crate::math::{Aabb, max, min};
use crate::record::{COLLIDER_LADDER, COLLIDER_NEVER_GROUND, RAY_HOLD};
use crate::scene::{Neighbours, Probe, SOURCE_CHARACTER};
use glam::{DVec3, Mat3, Vec3};

/// Metres by which a body keeps clear of what it climbs, so that it never rubs on that.
pub(crate) const CLEARANCE: f32 = 2.0 * TOUCH;
/// Metres: the radius of the ball that feels for a ledge. A ray would miss the top of a fence.
const FINGER: f32 = 0.05;
/// Metres behind a wall's front at which that is put down. The later ones are for a wall that leans back or is rough.
const DEPTHS: [f32; 4] = [0.02, 0.12, 0.22, 0.32];
/// The cosine of the widest angle from head-on at which a ledge is taken: 60°.
const FACING: f32 = 0.5;
/// In radii above the edge, the heights at which it tries to go over: for a flat top, a kerb, and a slope.
const HEADROOMS: [f32; 3] = [0.0, 0.5, 1.5];
/// In radii, how far it backs away on its last try to get up past a rough wall.
const BACKING: f32 = 0.5;
/// How many ledges above one another are tried.
const MOST_LEDGES: usize = 3;
/// The most times that it feels for an obstacle's far side.
const MOST_FEELS: f32 = 32.0;

/// A ledge, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub point: Vec3,
    /// Level, and out of its front.
    pub normal: Vec3,
    /// Metres above the feet.
    pub height: f32,
    pub collider: u64,
}

/// The corners of a free way from the frame's origin: back from the wall, up, over, and down.
pub(crate) type Way = [Vec3; 4];

/// Probes from where a body stands.
pub(crate) struct Hands<'a> {
    probe: Probe<'a>,
    rules: &'a Rules,
    /// Of its shape, in the frame.
    axes: Mat3,
    origin: DVec3,
}

impl<'a> Hands<'a> {
    pub fn new(CapsuleView { probe, rules, .. }: CapsuleView<'a>, axes: Mat3) -> Self {
        Self { origin: probe.frame.origin, probe, rules, axes }
    }

    /// Where the body ends, and what stops it. It gathers from `from`, which decides the side of a triangle.
    fn cast(&mut self, from: Vec3, delta: Vec3) -> Option<(Vec3, Contact)> {
        if delta == Vec3::ZERO {
            return None;
        }
        self.probe.frame.origin = self.origin + self.probe.frame.vector_to_world(from).as_dvec3();
        self.probe.begin(Aabb::spanning(Vec3::ZERO, delta));
        let (time, contact) = self.probe.sweep(RAY_HOLD, Vec3::ZERO, delta)?;
        Some((from + delta * time, Contact { point: contact.point + from, ..contact }))
    }

    pub fn is_free(&mut self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to - from).is_none()
    }

    /// As `cast`, for a finger that is drawn out upwards by `length`.
    fn feel(&mut self, from: Vec3, length: f32, delta: Vec3) -> Option<(Vec3, Contact)> {
        // Someone who stands on a ledge does not hide it.
        let (parts, neighbours) =
            (self.probe.take_parts(), std::mem::replace(&mut self.probe.filter.neighbours, Neighbours::None));
        self.probe.set_capsule(Capsule { radius: FINGER, length });
        let hit = self.cast(from, delta);
        self.probe.set_capsule(self.rules.capsule);
        self.probe.put_parts(parts);
        self.probe.filter.neighbours = neighbours;
        hit
    }

    /// Whether there is something to stand on within `depth` under a point.
    pub fn has_floor(&mut self, over: Vec3, depth: f32) -> bool {
        let floor = self.feel(over + Vec3::Y * FINGER, 0.0, Vec3::NEG_Y * depth);
        floor.is_some_and(|(_, floor)| self.rules.is_walkable(floor.normal))
    }

    /// Whether its body, moved by `way` from `from`, would come down on something to stand on.
    pub fn lands(&mut self, from: Vec3, way: Vec3) -> bool {
        self.cast(from, way).is_some_and(|(_, floor)| self.rules.is_walkable(floor.normal))
    }

    /// Whether there is nothing within `reach` of the body's front, between two heights above its feet.
    pub fn is_open(&mut self, direction: Vec3, reach: f32, [low, high]: [f32; 2]) -> bool {
        let ahead = direction * (self.rules.extent(self.axes, direction) + reach - FINGER);
        self.feel(Vec3::Y * self.rules.over_feet(low + FINGER), max(0.0, high - low - 2.0 * FINGER), ahead).is_none()
    }

    /// The nearest ledge within `reach` of the body's front, if that were `aside`, between two heights above its feet.
    pub fn edge(&mut self, aside: Vec3, direction: Vec3, reach: f32, [low, high]: [f32; 2]) -> Option<Edge> {
        let (rules, bottom) = (self.rules, aside + Vec3::Y * self.rules.over_feet(low));
        if high <= low {
            return None;
        }
        let length = high - low + FINGER + CLEARANCE;
        let length = self.feel(bottom, 0.0, Vec3::Y * length).map_or(length, |(at, _)| at.y - bottom.y);
        let ahead = direction * (rules.extent(self.axes, direction) + reach - FINGER);
        let (_, wall) = self.feel(bottom, length, ahead)?;
        let normal = wall.normal.with_y(0.0).try_normalize().filter(|normal| -normal.dot(direction) >= FACING)?;
        let top = bottom + Vec3::Y * length;
        for depth in DEPTHS {
            let over = (wall.point - normal * depth).with_y(top.y);
            if self.feel(top, 0.0, over - top).is_some() {
                return None;
            }
            let (_, Contact { point, normal: upward, source, .. }) = self.feel(over, 0.0, Vec3::NEG_Y * length)?;
            if rules.is_walkable(upward) {
                let (point, height) = ((over + normal * DEPTHS[0]).with_y(point.y), point.y - rules.over_feet(0.0));
                let holds = source.flags & (NO_HOLD | COLLIDER_NEVER_GROUND) == 0 && height > low;
                return holds.then_some(Edge { point, normal, height, collider: source.id });
            }
        }
        None
    }

    /// Offers the ledges in front of it, from the nearest upwards, until one is taken.
    pub fn find<T>(
        &mut self,
        direction: Vec3,
        reach: f32,
        [mut low, high]: [f32; 2],
        mut take: impl FnMut(&mut Self, &Edge) -> Option<T>,
    ) -> Option<(Edge, T)> {
        for _ in 0..MOST_LEDGES {
            let edge = self.edge(Vec3::ZERO, direction, reach, [low, high])?;
            if let Some(taken) = take(self, &edge) {
                return Some((edge, taken));
            }
            low = edge.height + FINGER + CLEARANCE;
        }
        None
    }

    /// Whether it is only the top of a step or a slope, from the floor in front of it.
    pub fn is_step(&mut self, edge: &Edge) -> bool {
        let step = self.rules.desc.step_height + TOUCH;
        self.has_floor(edge.point + edge.normal * (FINGER + CLEARANCE) + Vec3::Y * FINGER, step + FINGER)
    }

    /// Where the body is beside the edge, at the height that it has now.
    pub fn beside(&self, edge: &Edge) -> Vec3 {
        edge.normal * (edge.point.dot(edge.normal) + self.rules.extent(self.axes, -edge.normal) + CLEARANCE)
    }

    /// The first two corners of a way that ends `headroom` metres above the edge.
    fn way_up(&mut self, edge: &Edge, headroom: f32) -> Option<[Vec3; 2]> {
        let (beside, radius) = (self.beside(edge), self.rules.capsule.radius);
        let up = Vec3::Y * max(0.0, edge.point.y + radius + CLEARANCE + headroom);
        let back = edge.normal * max(0.0, beside.dot(edge.normal));
        let further = back + edge.normal * (BACKING * radius);
        [[back, beside + up], [back, back + up], [further, further + up]]
            .into_iter()
            .find(|&[back, top]| self.is_free(Vec3::ZERO, back) && self.is_free(back, top))
    }

    /// The way to stand on top: a radius in from the edge, or on a narrow wall at the edge itself.
    pub fn way_onto(&mut self, edge: &Edge) -> Option<Way> {
        let (rules, whole) = (self.rules, self.rules.extent(self.axes, edge.normal));
        self.way_to_floor(edge, &[whole, 0.5 * rules.capsule.radius, DEPTHS[0]], rules.desc.snap_distance, 0)
    }

    /// The same from a ladder, whose landing may be `drop` metres under its end. The end itself is no place to stand,
    /// unless it is that low on this side: then it is the way to the ladder's front.
    pub fn way_off_ladder(&mut self, edge: &Edge, drop: f32) -> Option<Way> {
        let (rules, whole) = (self.rules, self.rules.extent(self.axes, edge.normal));
        let no_perch = if self.has_floor(Vec3::Y * edge.point.y, drop) { 0 } else { COLLIDER_LADDER };
        self.way_to_floor(edge, &[whole, 2.0 * whole, 0.5 * rules.capsule.radius, DEPTHS[0]], drop, no_perch)
    }

    /// To the first of `insets` behind the edge that has a floor within `depth` under it. On a collider that has one of
    /// the flags `no_perch`, its whole body must be past the edge.
    fn way_to_floor(&mut self, edge: &Edge, insets: &[f32], depth: f32, no_perch: u32) -> Option<Way> {
        let (rules, radius) = (self.rules, self.rules.capsule.radius);
        let ways_up = HEADROOMS.map(|headroom| Some((headroom * radius, self.way_up(edge, headroom * radius)?)));
        let whole = rules.extent(self.axes, edge.normal);
        for &inset in insets {
            for (headroom, [back, top]) in ways_up.into_iter().flatten() {
                let over = (edge.normal * (edge.point.dot(edge.normal) - inset)).with_y(top.y);
                let drop = Vec3::NEG_Y * (headroom + depth + 2.0 * CLEARANCE);
                let Some((end, floor)) = self.is_free(top, over).then(|| self.cast(over, drop)).flatten() else {
                    continue;
                };
                let is_firm = floor.source.flags & (COLLIDER_NEVER_GROUND | SOURCE_CHARACTER) == 0;
                // A flat base can rest on a rim, with nothing under its middle.
                let has_room = match floor.source.flags & no_perch {
                    0 => floor.on_face() || inset == DEPTHS[0],
                    _ => {
                        let middle = end.with_y(floor.point.y + CLEARANCE);
                        floor.on_face() && inset >= whole && self.has_floor(middle, rules.desc.step_height + FINGER)
                    }
                };
                if is_firm && rules.is_walkable(floor.normal) && has_room {
                    return Some([back, top, over, end]);
                }
            }
        }
        None
    }

    /// The way to the air behind an obstacle that is no more than `depth` metres thick.
    pub fn way_over(&mut self, edge: &Edge, depth: f32) -> Option<Way> {
        let (rules, radius) = (self.rules, self.rules.capsule.radius);
        let (farthest, drop) = (depth + FINGER + CLEARANCE, max(rules.desc.step_height, FINGER));
        let feels = min((farthest / (2.0 * FINGER)).ceil(), MOST_FEELS);
        let far_side = (1..=feels as u32).map(|feel| farthest * feel as f32 / feels).find(|&behind| {
            let over = edge.point - edge.normal * behind + Vec3::Y * (FINGER + radius);
            self.feel(over, 0.0, Vec3::NEG_Y * (radius + drop)).is_none()
        })?;
        let across = edge.normal * (edge.point.dot(edge.normal) - far_side - rules.extent(self.axes, edge.normal));
        HEADROOMS.into_iter().find_map(|headroom| {
            let [back, top] = self.way_up(edge, headroom * radius)?;
            let over = across.with_y(top.y);
            (self.is_free(top, over) && self.is_free(over, over - Vec3::Y * drop)).then_some([back, top, over, over])
        })
    }
}
