//! Looking for walls: sweeps that go on up ramps and stairs, and stop only at what the character could not climb.

use super::Agent;
use super::walls::{Wall, Walls};
use crate::geometry::{Capsule, Contact};
use crate::math::{Aabb, Frame, level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::{Cache, Filter, Probe, Workspace};
use glam::{Vec2, Vec3};

/// Ramps and steps that one sweep follows. What lies beyond them is seen when the character gets there.
const MAX_LEGS: usize = 4;
/// Metres: nothing is looked for farther off, however fast the character goes.
pub(super) const FARTHEST: f32 = 100.0;
/// Metres by which a sweep or a ray stays clear of what it has just touched.
const CLEAR: f32 = 0.02;

/// What a character keeps between looks. None of it bears on a result.
#[derive(Clone, Debug, Default)]
pub(super) struct SensorCache {
    cache: Cache,
    /// The layers that `cache` was filled for.
    mask: u64,
    pub rays: Vec<DebugRay>,
}

/// The upright capsule that is swept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub radius: f32,
    /// Metres above the feet: its lower and upper centres.
    pub low: f32,
    pub high: f32,
}

impl Outline {
    pub fn ball(radius: f32, height: f32) -> Self {
        Self { radius, low: height, high: height }
    }

    /// The body, wider by `margin`. It clears the floor, and is still as wide as the body at the height of a step.
    pub fn body(agent: &Agent, margin: f32) -> Self {
        let rules = &agent.controller.rules;
        let radius = rules.half_width + rules.desc.skin + margin;
        let low = max(step_height(agent) + 0.6 * radius, radius + 2.0 * CLEAR);
        Self { radius, low, high: max(low, rules.height - radius) }
    }
}

/// Metres: the highest edge that is no obstacle.
pub(super) fn step_height(agent: &Agent) -> f32 {
    let desc = &agent.controller.rules.desc;
    if desc.step_mode == STEP_OFF || !agent.follows_ground() { 0.0 } else { desc.step_height + 2e-3 }
}

/// What a character needs in order to look, for one who seldom has to.
pub(super) struct Sight<'a> {
    pub cache: &'a mut SensorCache,
    pub workspace: &'a mut Workspace,
}

impl Sight<'_> {
    /// Call `Sensor::begin` before asking anything.
    #[inline]
    pub fn open<'a>(&'a mut self, agent: &Agent<'a>, outline: Outline) -> Sensor<'a> {
        self.cache.open(agent, outline, RAY_AVOID, self.workspace)
    }

    /// Whether its body can go straight by this offset.
    pub fn is_clear(&mut self, agent: &Agent, offset: Vec3) -> bool {
        let rays = self.cache.rays.len();
        let mut sensor = self.open(agent, Outline::body(agent, 0.0));
        let across = sensor.level_of(offset);
        sensor.begin(&[across]);
        let is_clear = across.try_normalize().is_none_or(|direction| sensor.wall(direction, across.length()).is_none());
        self.cache.rays.truncate(rays);
        is_clear
    }
}

/// One look round. Its frame's origin is the outline's lower centre.
pub(super) struct Sensor<'a> {
    pub probe: Probe<'a>,
    pub outline: Outline,
    kind: u32,
    /// The normal of the ground that sweeps set out along.
    ground: Vec3,
    least_ground_y: f32,
    step_height: f32,
    tread: f32,
}

impl SensorCache {
    pub fn flush(&mut self) {
        self.cache = Cache::default();
    }

    /// Adds a line that is no probe to the debug rays.
    pub fn draw(&mut self, agent: &Agent, kind: u32, offset: Vec3) {
        let (controller, rules) = (agent.controller, &agent.controller.rules);
        let from = agent.position() + (controller.motion.up * (rules.lowest + 0.5 * rules.height)).as_dvec3();
        let [from, to] = [from, from + offset.as_dvec3()].map(Position::of);
        self.rays.push(DebugRay { from, to, character: Character { id: controller.id }, kind, flags: RAY_HIT });
    }

    /// `kind` is the `RAY_` value of its sweeps. Call `Sensor::begin` before asking anything.
    #[inline]
    pub fn open<'a>(
        &'a mut self,
        agent: &Agent<'a>,
        outline: Outline,
        kind: u32,
        workspace: &'a mut Workspace,
    ) -> Sensor<'a> {
        let (controller, rules) = (agent.controller, &agent.controller.rules);
        let mask = rules.desc.mask & agent.desc.obstacle_mask;
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.flush();
        }
        let (up, footing) = (controller.motion.up, &controller.motion.footing);
        let frame = Frame::new(agent.position() + (up * (rules.lowest + outline.low)).as_dvec3(), up);
        let ground = frame.vector_to_local(footing.normal);
        let ground = if controller.is_grounded() && rules.is_walkable(ground) { ground } else { Vec3::Y };
        let filter = Filter::new(controller.id, mask, controller.ignored(), rules.desc.skin);
        let capsule = Capsule { radius: outline.radius, length: outline.high - outline.low };
        let rays = controller.has(CHARACTER_DEBUG_RAYS).then_some(&mut self.rays);
        Sensor {
            probe: Probe::new(agent.view.scene, filter, frame, &mut self.cache, workspace.for_capsule(capsule), rays),
            outline,
            kind,
            ground,
            least_ground_y: if agent.follows_ground() { rules.least_ground_y } else { 2.0 },
            step_height: step_height(agent),
            tread: rules.desc.step_check_distance,
        }
    }
}

impl Sensor<'_> {
    #[inline]
    pub fn level_of(&self, world: Vec3) -> Vec2 {
        level(self.probe.frame.vector_to_local(world))
    }

    #[inline]
    pub fn in_world(&self, across: Vec2) -> Vec3 {
        self.probe.frame.vector_to_world(with_height(across, 0.0))
    }

    /// A displacement across the map, on the plane of the ground.
    #[inline]
    pub fn along_ground(&self, across: Vec2) -> Vec3 {
        with_height(across, rise(self.ground, across))
    }

    #[inline]
    fn spanning(&self, ends: &[Vec2]) -> Aabb {
        let start = Aabb { min: Vec3::ZERO, max: Vec3::ZERO };
        ends.iter().fold(start, |region, &end| region.with(self.along_ground(end.clamp_length_max(FARTHEST))))
    }

    /// Gathers for sweeps to these ends. Others can be made too, at the cost of gathering again.
    #[inline]
    pub fn begin(&mut self, ends: &[Vec2]) {
        self.probe.begin(self.spanning(ends).grown(Vec3::new(0.1, 1e-3, 0.1)));
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.least_ground_y
    }

    /// Stairs are met by an edge, from above; a wall is met from the side.
    fn is_step(&mut self, contact: &Contact, feet: f32) -> bool {
        if contact.normal.y < 0.05
            || contact.on_face()
            || self.step_height == 0.0
            || contact.source.flags & (COLLIDER_NEVER_STEP | COLLIDER_NEVER_GROUND) != 0
        {
            return false;
        }
        let out = with_height(level(contact.normal).normalize_or_zero(), 0.0);
        if contact.point.y - feet > self.step_height {
            let before = contact.point + out * CLEAR;
            let floor = self.probe.ray(RAY_STEER_STEP, before, -Vec3::Y * self.step_height);
            if !floor.is_some_and(|floor| self.is_walkable(floor.normal) && floor.point.y < before.y) {
                return false;
            }
        }
        // Without room on top it is a ridge in a steep slope, or trim on a wall.
        let above = contact.point + (out + Vec3::Y) * CLEAR;
        let behind = self.probe.ray(RAY_STEER_STEP, above, -out * (CLEAR + self.tread));
        behind.is_none_or(|behind| self.is_walkable(behind.normal))
    }
}

impl Walls for Sensor<'_> {
    fn radius(&self) -> f32 {
        self.outline.radius
    }

    fn widen(&mut self, ends: &[Vec2]) {
        self.probe.cover(Vec3::ZERO, self.spanning(ends));
    }

    fn wall(&mut self, direction: Vec2, length: f32) -> Option<Wall> {
        let length = min(length, FARTHEST);
        let (mut from, mut ground, mut gone) = (Vec3::ZERO, self.ground, 0.0);
        for _ in 0..MAX_LEGS {
            let left = length - gone;
            if left < 1e-4 {
                break;
            }
            let delta = with_height(direction * left, rise(ground, direction * left));
            let (time, contact) = self.probe.sweep(self.kind, from, delta)?;
            (from, gone) = (from + delta * time, gone + left * time);
            let feet = from.y - self.outline.low;
            if self.is_walkable(contact.normal) && contact.on_face() {
                ground = contact.normal;
                from.y += self.outline.low - self.outline.radius;
            } else if self.is_step(&contact, feet) {
                ground = Vec3::Y;
                from.y = max(from.y + CLEAR, contact.point.y + self.outline.low);
            } else {
                let tilt = level(contact.normal).length();
                // A ceiling, which says nothing of where to turn.
                if tilt < 0.1 {
                    break;
                }
                let normal = level(contact.normal) / tilt;
                let gap = contact.gap(from) / tilt - gone * direction.dot(normal);
                let corner = !contact.on_face() && tilt > 0.999;
                return Some(Wall { distance: gone, normal, point: contact.point, gap, corner });
            }
        }
        None
    }
}
