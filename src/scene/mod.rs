//! Everything that can be hit: colliders, and each character's shape and place. Finds what is near, and answers queries.

mod arena;
mod cache;
mod cells;
mod changes;
mod collider;
mod colliders;
mod gather;
mod grid;
mod ignored;
mod keys;
mod names;
mod probe;
mod proxies;
mod query;
mod trace;

pub(crate) use arena::{BYTES_IN_SLOT, Roster, is_character, put, slot_of, stale_id};
pub(crate) use cache::Cache;
pub(crate) use collider::{Placed, PoseSpan, RigidPose};
pub(crate) use colliders::{Colliders, SavedColliders};
pub(crate) use ignored::Ignored;
pub(crate) use probe::{Fence, Filter, Neighbours, Probe, Workspace};
pub(crate) use proxies::{Proxies, Proxy};
pub(crate) use query::Query;

use crate::record::{Character, Collider, Hit, Position, Result, Vec3, room};

/// In a source's flags, above the collider's own: it is a character.
pub(crate) const SOURCE_CHARACTER: u32 = 1 << 31;
/// It is a collider that the host moves, so in a squeeze it gives way to those that stay.
pub(crate) const SOURCE_MOVER: u32 = 1 << 30;
/// Marks a simulated body's collider.
pub(crate) const SOURCE_SIMULATED: u32 = 1 << 29;

/// In a query's flags, above those of the API: do not find colliders that have been posed.
pub(crate) const QUERY_SKIP_MOVERS: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub colliders: Colliders,
    pub proxies: Proxies,
}

impl Scene {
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

    pub fn hit(&self, id: u64, triangle: u32, position: glam::DVec3, normal: glam::Vec3, flags: u32) -> Hit {
        let (collider, character, user_data) = self.name(id);
        let (position, normal) = (Position::of(position), Vec3::of(normal));
        Hit { position, normal, distance: 0.0, collider, character, user_data, triangle, flags }
    }
}
