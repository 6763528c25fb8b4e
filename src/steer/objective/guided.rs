//! The way to a goal over a navigation mesh.

use super::links::LOOKOUT;
use super::path::speed_for_bends;
use super::{Agent, Objective, Target, Way};
use crate::math::{max, min};
use crate::nav::mesh::{self, Ahead, Baker, Body, Destination, Guide, Space, flat, raised};
use crate::record::*;
use crate::scene::Workspace;
use glam::{DVec2, DVec3, Vec3};

/// Metres per second at which it comes to a link that it must turn sharply for.
const TURNING_SPEED: f32 = 1.0;
/// Seconds without progress in a queue for a link after which it would rather walk round; and for how much longer.
const QUEUEING: f32 = 0.7;
const WAY_ROUND: f32 = 20.0;

pub(super) enum Guided {
    Along(Way),
    /// It is on a link, and must wish for exactly this velocity.
    Crossing(Vec3),
    /// The mesh is nowhere near, or it has fled far enough.
    Unguided,
}

impl Objective {
    /// `None` once its target is gone.
    #[inline]
    pub(super) fn guided_way(
        &mut self,
        agent: &Agent,
        guide: &mut Guide,
        baker: &Baker,
        workspace: &mut Workspace,
    ) -> Option<Guided> {
        let Agent { controller, desc, view } = *agent;
        let (mesh, space) = (&baker.mesh, baker.mesh.settings.space(view.scene));
        let body = Body::new(controller, agent.position(), &space);
        self.pass_waypoint_on_mesh(agent, guide);
        let (offset, filled) = self.offset(agent)?;
        let flee = (self.kind == GOAL_FLEE).then_some(desc.flee_distance + filled);
        let to_flee = flee.map_or(0.0, |far| far - agent.spanned(offset).length());
        if flee.is_some() && to_flee <= 0.0 && guide.link().is_none() {
            guide.stop();
            return Some(Guided::Unguided);
        }

        if self.is_crowded {
            guide.measure(mesh);
        }
        if self.stalled > QUEUEING && !self.rests && self.is_crowded {
            guide.leave_queue(self.left + WAY_ROUND * self.top_speed(desc));
        }
        let goal = space.to_mesh(self.target_place(agent)?);
        let in_world = |way: DVec2| space.vector_to_world(raised(way, 0.0)).as_vec3();
        let still = Way { speed: self.top_speed(desc), left: self.left, ..Way::default() };
        let mut way = match guide.advance(mesh, &body, Destination { point: goal, flee }, view.dt) {
            mesh::Way::Crossing(wish) => return Some(Guided::Crossing(in_world(wish))),
            // A ferry is not in the mesh while it moves, so its passengers stay where they are until it is.
            _ if baker.leaves_out(controller.motion.footing.id) && !guide.is_on_mesh(mesh, &body) => {
                return Some(Guided::Along(Way { left: self.left_unknown(), ..still }));
            }
            mesh::Way::Unknown if !baker.is_new() => return Some(Guided::Unguided),
            mesh::Way::Unknown | mesh::Way::Waiting => return Some(Guided::Along(self.waiting(agent, guide, still))),
            mesh::Way::Straight(end) => {
                let (to_end, arrives) = (in_world(flat(end - body.feet)), guide.outcome() == SEARCH_FOUND);
                // The target's body fills the way only as far as it reaches onto the mesh.
                let off = flat(end - goal).length() as f32;
                let filled = if flee.is_some() { 0.0 } else { max(0.0, filled - off) };
                // A wall may keep the body a cell or so from the mesh's very edge.
                let filled = max(filled, min(off, mesh.settings.cell as f32));
                let (toward, length) = (to_end.normalize_or_zero(), max(0.0, to_end.length() - filled));
                let short_by = if arrives { 0.0 } else { end.distance(goal) as f32 };
                Way { toward, length, left: length, is_last: true, short_by, ..still }
            }
            mesh::Way::Corner(ahead) => {
                let way = round_corner(agent, (&ahead, &body, &space), &mesh.settings, still);
                let way = Way { left: max(way.length, way.left - filled), ..way };
                match guide.link_within(mesh, &body, LOOKOUT * mesh.settings.radius) {
                    None => way,
                    Some(next) => match self.wait_for_link(agent, (&next.0, mesh, &space), way, workspace) {
                        Some(waiting) => waiting,
                        None => match guide.set_off(mesh, &body, next) {
                            Some(wish) => return Some(Guided::Crossing(in_world(wish))),
                            None => way,
                        },
                    },
                }
            }
        };
        self.distance = way.left;
        match &self.target {
            _ if flee.is_some() => {
                let is_cornered = way.is_last && way.length < desc.arrival_distance;
                let speed =
                    if is_cornered { 0.0 } else { min(way.speed, (2.0 * agent.sure_acceleration() * way.left).sqrt()) };
                way = Way { left: to_flee, speed, is_last: true, short_by: 0.0, ..way };
            }
            Target::Character(id) if way.is_last => {
                way.receding = agent.velocity_of(view.character(*id)?).dot(way.toward)
            }
            Target::Path(path) => {
                let is_last = way.is_last && self.onward(agent).next().is_none();
                way = Way { left: way.left + path.beyond(self.waypoint), is_last, is_endless: path.looped, ..way };
            }
            Target::Character(_) | Target::Point(_) => {}
        }
        Some(Guided::Along(way))
    }

    /// The same bits for all who are after it, so that they can share a search.
    #[inline]
    fn target_place(&self, agent: &Agent) -> Option<DVec3> {
        let colliders = &agent.view.scene.colliders;
        Some(match &self.target {
            Target::Point(place) => self.place(colliders, *place),
            Target::Path(path) => self.place(colliders, path.waypoints[self.waypoint as usize]),
            Target::Character(id) => {
                let other = agent.view.character(*id)?;
                agent.view.position(other) + (other.motion.up * other.rules.lowest).as_dvec3()
            }
        })
    }

    /// With no way it comes last in a crowd, unless it has arrived, which it then still has.
    fn left_unknown(&self) -> f32 {
        if self.arrived { self.left } else { max(self.left, LIMITS.length) }
    }

    /// A search is made at the end of the tick, so for that long it keeps going.
    fn waiting(&self, agent: &Agent, guide: &Guide, still: Way) -> Way {
        let velocity = agent.spanned(agent.controller.own_velocity());
        let speed = if guide.has_just_asked() { velocity.length() } else { 0.0 };
        Way {
            toward: velocity.normalize_or_zero(),
            length: speed * agent.view.dt,
            left: self.left_unknown(),
            speed,
            ..still
        }
    }

    /// Turns to the next waypoint once little of the way to this one is left, whether or not that way reaches it.
    #[inline]
    fn pass_waypoint_on_mesh(&mut self, agent: &Agent, guide: &Guide) {
        let Target::Path(path) = &self.target else { return };
        let stride = agent.controller.own_velocity().length() * agent.view.dt;
        let crowded = if self.is_hindered { super::path::NEAR * agent.controller.rules.half_width } else { 0.0 };
        let is_near = guide.is_end_in_sight() && self.distance <= max(agent.desc.waypoint_distance + crowded, stride);
        if let Some(next) = path.after(self.waypoint).filter(|_| is_near && !self.is_new) {
            let last = path.waypoints[self.waypoint as usize];
            (self.waypoint, self.came_from, self.progress, self.stalled) = (next, Some(last), 0.0, 0.0);
        }
    }
}

/// The way that passes a corner with some room, as fast as it can turn there.
#[inline]
fn round_corner(
    agent: &Agent,
    (ahead, body, space): (&Ahead, &Body, &Space),
    settings: &mesh::Settings,
    still: Way,
) -> Way {
    let in_world = |point: DVec3| space.vector_to_world((point - body.feet).with_y(0.0)).as_vec3();
    let (to_corner, corner, next) = (flat(ahead.corner - body.feet), in_world(ahead.corner), in_world(ahead.onward[0]));
    let (distance, acceleration) = (to_corner.length(), agent.sure_acceleration());
    // Along the tangent to a circle round the corner. From inside the circle, that is round it.
    let room = f64::from(ahead.side.abs() * agent.desc.clearance).min(settings.cell).min(distance);
    let turn = DVec2::new((distance * distance - room * room).sqrt(), -f64::from(ahead.side) * room);
    let onward = (next - corner).normalize_or_zero();
    let toward = space.vector_to_world(raised(to_corner.rotate(turn), 0.0)).as_vec3().normalize_or(onward);
    let speed = if ahead.is_link {
        let aligned = max(0.0, toward.dot(onward)).min(1.0);
        let at_link = max(
            TURNING_SPEED,
            settings.take_off_speed(body, ahead.onward[0] - ahead.corner) as f32
                * aligned
                * aligned
                * aligned
                * aligned,
        );
        min(
            still.speed,
            (at_link * at_link + 2.0 * acceleration * max(0.0, (distance - settings.leeway()) as f32)).sqrt(),
        )
    } else {
        speed_for_bends(agent, (corner, ahead.onward.into_iter().map(in_world)), acceleration, still.speed)
    };
    Way { toward, length: distance as f32, left: distance as f32 + ahead.left, speed, ..still }
}
