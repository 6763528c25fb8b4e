//! Which colliders and characters a probe can meet.

use super::{Colliders, Ignored, Placed, Proxies, Proxy};
use super::{SOURCE_INTRUDER, SOURCE_LIGHT};

/// How other characters block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Neighbours {
    None,
    /// As bodies that stay where they are.
    Standing,
    /// By the workspace's fences, since they are moving too.
    Fenced,
}

/// What a probe can meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter<'a> {
    /// The character that looks.
    pub id: u64,
    pub mask: u64,
    pub ignored: &'a Ignored,
    pub neighbours: Neighbours,
    /// Colliders that have moved since this round are left out.
    pub moved_by: u64,
    /// So are those with any of these among their body's flags.
    pub hidden: u32,
    /// Unless 0, the one collider that is seen.
    pub only: u64,
    /// The character that it rides, which is to it as a collider that moves; or 0.
    pub ridden: u64,
    /// Metres by which a one-way collider may be inside the capsule and still block.
    pub skin: f32,
    /// Kilograms. The host's bodies that are lighter give way, except the one that has the collider `platform`.
    pub mass: f32,
    pub height: f32,
    pub platform: u64,
    pub is_grounded: bool,
}

impl<'a> Filter<'a> {
    /// For a look at colliders alone.
    #[inline(always)]
    pub fn new(id: u64, mask: u64, ignored: &'a Ignored, skin: f32) -> Self {
        let (neighbours, moved_by) = (Neighbours::None, u64::MAX);
        let (mass, height, platform, is_grounded) = Default::default();
        Self {
            id,
            mask,
            ignored,
            neighbours,
            moved_by,
            hidden: 0,
            only: 0,
            ridden: 0,
            skin,
            mass,
            height,
            platform,
            is_grounded,
        }
    }

    /// Whether a collider is in the rigid body that it rides.
    pub fn rides_body_of(&self, placed: &Placed, colliders: &Colliders) -> bool {
        colliders.get(self.platform).is_some_and(|platform| platform.body.is_some() && platform.body == placed.body)
    }

    /// Whether a collider's body is too light to push it.
    #[inline(always)]
    pub fn outweighs(&self, placed: &Placed, colliders: &Colliders) -> bool {
        placed.host_mass() < self.mass
            && (!self.rides_body_of(placed, colliders) || placed.platform().slips_under(self.mass, self.height))
    }

    /// The `SOURCE_` bits that a collider has for this character alone.
    #[inline(always)]
    pub(super) fn flags_of(&self, placed: &Placed, colliders: &Colliders) -> u32 {
        match self.outweighs(placed, colliders) {
            true if self.is_grounded && placed.moved_since(0) => SOURCE_LIGHT | SOURCE_INTRUDER,
            true => SOURCE_LIGHT,
            false => 0,
        }
    }

    /// Whether another character that is on its layers blocks it. Its own riders do not.
    #[inline]
    pub fn minds(&self, other: &Proxy, proxies: &Proxies) -> bool {
        !self.ignored.contains(&other.id) && !proxies.rides(other, self.id)
    }

    #[inline(always)]
    pub(super) fn accepts(&self, placed: &Placed) -> bool {
        !placed.moved_since(self.moved_by)
            && placed.body_flags & self.hidden == 0
            && (self.only == 0 || self.only == placed.id)
            && !self.ignored.contains(&placed.id)
    }
}
