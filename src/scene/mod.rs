//! Everything that can be hit: colliders, and each character's shape and place. Finds what is near, and answers queries.

mod arena;
mod cache;
mod cells;
mod changes;
mod collider;
mod colliders;
mod figures;
mod filter;
mod gather;
mod grid;
mod ignored;
mod keys;
mod names;
mod platform;
mod probe;
mod proxies;
mod query;
mod trace;
mod vicinity;
mod water;
mod workspace;

pub(crate) use arena::{BYTES_IN_SLOT, Roster, is_character, put, slot_of, stale_id};
pub(crate) use cache::Cache;
pub(crate) use collider::{InBody, Placed};
pub(crate) use colliders::{Colliders, SavedColliders};
pub(crate) use figures::{Figure, Figures};
pub(crate) use filter::{Filter, Neighbours};
pub(crate) use ignored::Ignored;
pub(crate) use platform::{Platform, PoseSpan, RigidPose};
pub(crate) use probe::Probe;
pub(crate) use proxies::{MAX_STACK, Proxies, Proxy};
pub(crate) use query::Query;
pub(crate) use vicinity::Vicinity;
pub(crate) use water::water_over;
pub(crate) use workspace::{Fence, Workspace};

use crate::geometry::{BodyPart, Compound, Convex};
use crate::math::Frame;
use crate::record::{Character, Collider, Hit, NO_TRIANGLE, Position, Result, Vec3, room};
use glam::Mat3;

/// In a source's flags, above the collider's own: it is a character.
pub(crate) const SOURCE_CHARACTER: u32 = 1 << 31;
/// It is in a body of the host's that is lighter than the character that meets it, so it blocks but does not push.
pub(crate) const SOURCE_LIGHT: u32 = 1 << 22;
/// That body is moving too, and the character stands on something else. What of it has slipped under the character's
/// feet is not seen: it would become its ground, and carry it off.
pub(crate) const SOURCE_INTRUDER: u32 = 1 << 21;
/// It is a collider that the host moves, so in a squeeze it gives way to those that stay.
pub(crate) const SOURCE_MOVER: u32 = 1 << 30;
/// Marks a simulated body's collider.
pub(crate) const SOURCE_SIMULATED: u32 = 1 << 29;
/// It is a character that anyone can stand on.
pub(crate) const SOURCE_BEARER: u32 = 1 << 28;
/// It belongs to a rigid body.
pub(crate) const SOURCE_BODY: u32 = 1 << 24;

/// In a query's flags, above those of the API: do not find colliders that have been posed.
pub(crate) const QUERY_SKIP_MOVERS: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub colliders: Colliders,
    pub proxies: Proxies,
    pub figures: Figures,
}

/// All that can carry a character.
#[derive(Clone, Copy)]
pub(crate) struct Platforms<'a> {
    pub colliders: &'a Colliders,
    pub figures: &'a Figures,
}

impl Platforms<'_> {
    #[inline]
    pub fn get(&self, id: u64) -> Option<Platform> {
        match is_character(id) {
            true => self.figures.get(id).filter(|figure| figure.carries).map(|figure| figure.platform),
            false => self.colliders.get(id).map(Placed::platform),
        }
    }
}

impl Scene {
    #[inline(always)]
    pub fn platforms(&self) -> Platforms<'_> {
        Platforms { colliders: &self.colliders, figures: &self.figures }
    }

    /// A character's shape, if it has one, with its axes in the world.
    #[inline]
    pub fn shape_of(&self, proxy: &Proxy) -> Option<(&Compound, &Mat3)> {
        let figure = proxy.shaped.then(|| self.figures.get(proxy.id))??;
        Some((figure.shape.as_ref()?, &figure.axes))
    }

    /// A character's parts, or its capsule, in a frame.
    pub fn parts_of(&self, proxy: &Proxy, frame: &Frame) -> impl Iterator<Item = BodyPart> {
        let shape = self.shape_of(proxy).map(|(shape, axes)| {
            let axes = frame.axes.map_or(*axes, |frame| frame.transpose() * *axes);
            shape.placed(axes, frame.point_to_local(proxy.feet), 0.0)
        });
        let capsule = shape.is_none().then(|| BodyPart::new(Convex::Solid(proxy.solid(frame, 0.0)), 0.0));
        shape.into_iter().flatten().chain(capsule)
    }

    /// Empties a list, and gives it room for all that any search could find.
    #[inline]
    pub fn make_room(&self, found: &mut Vec<(u64, usize)>) -> Result<()> {
        found.clear();
        room::reserve("a search of the world", found, self.colliders.roster().len().max(self.proxies.roster.len()))
    }

    /// The key and user value of a collider or character, if it still exists.
    #[inline]
    pub fn identify(&self, id: u64) -> Option<(u64, u64)> {
        if is_character(id) {
            self.proxies.get(id).map(|proxy| (proxy.key, proxy.user_data))
        } else {
            self.colliders.get(id).map(|collider| (collider.desc.key, collider.desc.user_data))
        }
    }

    /// An id as the API shows it: two handles, of which one is null, and a user value.
    #[inline]
    pub fn name(&self, id: u64) -> (Collider, Character, u64) {
        if is_character(id) {
            (Collider::default(), Character { id }, self.proxies.get(id).map_or(0, |proxy| proxy.user_data))
        } else {
            (Collider { id }, Character::default(), self.colliders.user_data(id))
        }
    }

    /// For a character, `triangle` is the part of its shape.
    pub fn hit(&self, id: u64, triangle: u32, position: glam::DVec3, normal: glam::Vec3, flags: u32) -> Hit {
        let (collider, character, user_data) = self.name(id);
        let (position, normal) = (Position::of(position), Vec3::of(normal));
        let (triangle, part) =
            if is_character(id) && triangle != NO_TRIANGLE { (NO_TRIANGLE, triangle) } else { (triangle, 0) };
        Hit { position, normal, distance: 0.0, collider, character, user_data, triangle, flags, part, own_part: 0 }
    }
}
