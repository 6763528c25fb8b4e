//! What an island could reach, or be reached by, within a span of time.

use super::islands::Members;
use super::member::{MARGIN, Member, Span};
use super::{Found, Surroundings, Twist, Who, shapes};
use crate::geometry::BoxTree;
use crate::math::{Aabb, WorldBox, max};
use crate::record::{Result, room};
use crate::scene::{Placed, RigidPose};
use glam::{DQuat, DVec3, Vec3};

/// Flight may bring this many times as many pieces within reach as there are at rest, and this many more for each
/// member. Beyond that, two steps of half the length cost less.
const WASTE: usize = 4;
const SPARE_PIECES: usize = 256;

/// A collider that the solver does not move.
pub(super) struct Scenery<'a> {
    pub placed: &'a Placed,
    /// As the span begins.
    pub pose: RigidPose,
    /// A conveyor moves too: where it ends is thrown away.
    pub velocity: Twist,
}

impl<'a> Scenery<'a> {
    fn new(placed: &'a Placed, span: Span, around: &Surroundings) -> Self {
        let (to, dt) = (placed.pose(), around.dt);
        let from = if around.is_posed(placed) { placed.leg.from } else { to };
        let turn = from.turn_to(&to);
        let spin = turn.xyz().normalize_or_zero() * (2.0 * libm::atan2(turn.xyz().length(), turn.w));
        let (way, share) = (to.position - from.position, f64::from(span.start) / f64::from(dt));
        let velocity = Twist {
            linear: way.as_vec3() / dt + placed.desc.surface_velocity.glam(),
            angular: spin.as_vec3() / dt + placed.desc.surface_angular_velocity.glam(),
        };
        let rotation = (DQuat::from_scaled_axis(spin * share) * from.rotation.as_dquat()).as_quat();
        Self {
            placed,
            pose: RigidPose { position: from.position + way * share, rotation },
            velocity: velocity.limited(),
        }
    }

    /// Metres that any of it in `region` may go. That is relative to `origin`.
    pub fn travel(&self, region: &Aabb, origin: DVec3, span: Span) -> f32 {
        let arm = region.centre() - (self.pose.position - origin).as_vec3();
        (self.velocity.at(arm).length() + self.velocity.angular.length() * region.half().length()) * span.seconds
    }
}

pub(super) struct Nearby<'a> {
    around: &'a Surroundings<'a>,
    pub island: Vec<&'a Member>,
    pub span: Span,
    /// Of the island's own floats.
    pub origin: DVec3,
    /// The most metres that any member may go; and the most by its spin alone.
    pub travel: f32,
    swing: f32,
    /// A collider's key and slot, and the place of a member that is near it. In order.
    colliders: Vec<(u64, usize, usize)>,
    /// The key and slot of each character that the solver does not move. In order.
    pub characters: Vec<(u64, usize)>,
}

impl<'a> Nearby<'a> {
    pub fn new(
        members: &'a Members,
        island: &[usize],
        span: Span,
        around: &'a Surroundings<'a>,
        found: &mut Found,
    ) -> Result<Self> {
        let Surroundings { scene, bodies, .. } = around;
        let island: Vec<&Member> = island.iter().map(|&index| &members.all[index]).collect();
        let travels = island.iter().map(|member| member.travel(span, around));
        let (travel, swing) = travels.fold((0.0, 0.0), |most, [by, spun]| (max(most.0, by + spun), max(most.1, spun)));
        // Another island's member is in the way like scenery, for as long as the scene shows where it is.
        let is_fixed = |who: Option<Who>| {
            who.and_then(|who| members.get(who)).is_none_or(|other| {
                let is_shown = !other.heaped && (span.start == 0.0 || !other.stepped && other.sleep.is_asleep());
                is_shown && island.binary_search_by_key(&other.order, |member| member.order).is_err()
            })
        };
        let (mut colliders, mut characters) = (Vec::new(), Vec::new());
        for (place, member) in island.iter().enumerate() {
            // A blow can send any member as fast as twice the fastest.
            let region = member.reach(travel);
            let is_near = |placed: &Placed| {
                placed.blocks(u64::MAX)
                    && if around.is_posed(placed) { placed.swept_bounds() } else { placed.bounds }.overlaps(&region)
                    && is_fixed(bodies.owner(placed.id).map(Who::Body))
            };
            scene.colliders.near(&region, is_near, found);
            room::reserve("the colliders near rigid bodies", &mut colliders, found.len())?;
            colliders.extend(found.iter().map(|&(key, slot)| (key, slot, place)));
            scene.proxies.overlapping(&region, u64::MAX, 0, found);
            found.retain(|&(key, slot)| member.can_meet(slot, around) && is_fixed(around.driven_with(key)));
            room::reserve("the characters near rigid bodies", &mut characters, found.len())?;
            characters.extend_from_slice(found);
        }
        colliders.sort_unstable();
        characters.sort_unstable();
        characters.dedup();
        Ok(Self { around, origin: island[0].bounds.min.floor(), island, span, travel, swing, colliders, characters })
    }

    fn local(&self, region: WorldBox) -> Aabb {
        Aabb { min: (region.min - self.origin).as_vec3(), max: (region.max - self.origin).as_vec3() }
    }

    /// In key order, each with the regions in which it could meet members that go `travel` metres.
    pub fn scenery(&self, travel: f32) -> impl Iterator<Item = (Scenery<'a>, Vec<Aabb>)> {
        self.colliders.chunk_by(|a, b| a.0 == b.0).map(move |near| {
            let scenery = Scenery::new(self.around.scene.colliders.at(near[0].1), self.span, self.around);
            let regions = near.iter().map(|&(.., place)| self.local(self.island[place].reach(travel)));
            let grown = |region: Aabb| region.grown(Vec3::splat(scenery.travel(&region, self.origin, self.span)));
            let regions = regions.map(grown).collect();
            (scenery, regions)
        })
    }

    /// Whether its members fly so far that most of what they could reach, they will not.
    pub fn is_too_wide(&self) -> bool {
        self.travel - self.swing > MARGIN && {
            let most = WASTE * self.pairs(self.swing, usize::MAX) + SPARE_PIECES * self.island.len();
            self.pairs(self.travel, most) > most
        }
    }

    /// About how many pieces the members reach, added up, if they go `travel` metres. It stops soon after `most`.
    fn pairs(&self, travel: f32, most: usize) -> usize {
        let mut count = 0;
        let members = BoxTree::new(&self.island.iter().map(|member| self.local(member.bounds)).collect::<Vec<_>>());
        for member in &self.island {
            members.any(self.local(member.reach(travel)), |_| {
                count += 1;
                count > most
            });
        }
        for (scenery, regions) in self.scenery(travel) {
            for region in regions {
                count +=
                    shapes::count_pieces(scenery.placed, scenery.pose, self.origin, region, most.saturating_sub(count));
            }
            if count > most {
                break;
            }
        }
        count
    }
}
