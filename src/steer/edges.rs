//! The edges of a navigation mesh as walls. They stand for drops too, and the body's radius is already taken off them.

use super::Agent;
use super::walls::{Wall, Walls};
use crate::math::{Frame, HalfSpace, level, max, min, project_2d, with_height};
use crate::nav::mesh::{Guide, Navmesh, Place, flat};
use arrayvec::ArrayVec;
use glam::{DVec2, Vec2, Vec3};

/// Seconds in which one that is just off the mesh means to be back on it.
const RETURNING: f32 = 0.2;
/// Edges that one wish can be turned aside by.
const MAX_EDGES: usize = 3;

pub(super) struct Edges<'a> {
    mesh: &'a Navmesh,
    place: Place,
    frame: Frame,
    /// The frame's two level axes on the mesh's map.
    axes: [DVec2; 2],
    /// From the body to its place on the mesh.
    off: Vec2,
}

impl<'a> Edges<'a> {
    #[inline]
    pub fn new(agent: &Agent<'a>, guide: &Guide) -> Option<Self> {
        let (mesh, place) = (&agent.view.navmeshes.find(guide.mesh)?.mesh, guide.place()?);
        let (space, frame) =
            (mesh.settings.space(agent.view.scene), Frame::new(agent.position(), agent.controller.motion.up));
        let axes = [Vec3::X, Vec3::Z].map(|axis| flat(space.vector_to_mesh(frame.vector_to_world(axis).as_dvec3())));
        let off = flat(place.point - space.to_mesh(frame.origin));
        Some(Self { mesh, place, frame, axes, off: Vec2::from(axes.map(|axis| axis.dot(off) as f32)) })
    }

    /// The wish, changed as little as lets it stop on the mesh. Plans are made only now and then, and sliding round
    /// another character takes it where no plan meant to go, so this is asked in every tick.
    pub fn keep_on(&mut self, agent: &Agent, wish: Vec3) -> Vec3 {
        let [asked, velocity] = [wish, agent.controller.own_velocity()].map(|it| level(self.frame.vector_to_local(it)));
        let (braking, dt) = (agent.sure_acceleration(), agent.view.dt);
        let (mut limits, mut kept) = (ArrayVec::<HalfSpace<Vec2>, MAX_EDGES>::new(), asked);
        for turn in 0..MAX_EDGES {
            // First where its momentum leads, and then where the wish does.
            let (direction, speed) = if turn == 0 { velocity } else { kept }.normalize_and_length();
            let Some(wall) = self.wall(direction, speed * (dt + 0.5 * speed / braking)) else {
                if turn == 0 { continue } else { break }
            };
            let most = match wall.gap {
                ..0.0 => wall.gap / max(RETURNING, dt),
                gap => min((2.0 * braking * gap).sqrt(), gap / dt),
            };
            // Its motor turns straight towards the wish, so any excess must be asked for again to be shed first.
            let excess = max(0.0, -velocity.dot(wall.normal) - max(most, 0.0));
            let excess = if excess > braking * dt { excess } else { 0.0 };
            limits.push(HalfSpace { normal: wall.normal, offset: excess - most });
            kept = project_2d(asked, &limits).unwrap_or(Vec2::ZERO);
        }
        if kept == asked {
            return wish;
        }
        self.frame.vector_to_world(with_height(kept.clamp_length_max(max(asked.length(), velocity.length())), 0.0))
    }
}

impl Walls for Edges<'_> {
    fn radius(&self) -> f32 {
        0.0
    }

    #[inline]
    fn wall(&mut self, direction: Vec2, length: f32) -> Option<Wall> {
        let on_map = self.axes[0] * f64::from(direction.x) + self.axes[1] * f64::from(direction.y);
        let (distance, normal) = self.mesh.wall_along(self.place, on_map, length.into())?;
        let (distance, normal) = (distance as f32, Vec2::from(self.axes.map(|axis| axis.dot(normal) as f32)));
        let point = self.off + direction * distance;
        Some(Wall { distance, normal, point: with_height(point, 0.0), gap: -point.dot(normal), corner: false })
    }
}
