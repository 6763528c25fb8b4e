//! The buffers that probes work in, and the fences between characters that they hold.

use super::Scene;
use super::cache::Refill;
use super::filter::Neighbours;
use crate::geometry::{BodyPart, Capsule, Patch, Source};
use crate::math::WorldBox;
use glam::{DVec3, Vec3};

/// Buffers that one thread uses for every character in turn.
#[derive(Debug)]
pub(crate) struct Workspace {
    pub(super) patch: Patch,
    pub(super) refill: Refill,
    /// Planes that keep this character on its own side of each neighbour for a whole tick.
    pub(super) fences: Vec<Fence>,
    /// The slots of the neighbours that need none, since they stay where they are meanwhile.
    pub(super) standing: Vec<usize>,
    pub(super) mover_groups: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    /// In the world: a capsule's lower centre, or any of a part, may not go behind the plane through `limit`.
    pub limit: DVec3,
    /// In the character's frame.
    pub normal: Vec3,
    pub source: Source,
    /// The part that it holds back.
    pub part: u8,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            patch: Patch::with_room(),
            refill: Refill::default(),
            fences: Vec::with_capacity(64),
            standing: Vec::with_capacity(16),
            mover_groups: Vec::with_capacity(64),
        }
    }
}

impl Workspace {
    /// Makes a capsule, with its skin, the body of the next probe.
    #[inline(always)]
    pub fn for_capsule(&mut self, capsule: Capsule) -> &mut Self {
        self.patch.reset(capsule);
        self
    }

    /// Makes these the body in place of that capsule.
    #[inline]
    pub fn set_parts(&mut self, parts: impl IntoIterator<Item = BodyPart>) {
        self.patch.parts.clear();
        self.patch.make_room_for_parts();
        self.patch.parts.extend(parts);
    }

    /// A character's fences, unless another stands within its `reach` and has none.
    #[inline(always)]
    pub fn fences_alone(
        &mut self,
        scene: &Scene,
        neighbours: Neighbours,
        (id, mask): (u64, u64),
        reach: impl FnOnce() -> WorldBox,
    ) -> Option<&[Fence]> {
        match neighbours {
            Neighbours::None => Some(&[]),
            Neighbours::Fenced => self.standing.is_empty().then_some(&self.fences),
            Neighbours::Standing => {
                scene.proxies.overlapping(&reach(), mask, id, &mut self.refill.found);
                self.refill.found.is_empty().then_some(&[])
            }
        }
    }

    /// A buffer for a search of the proxies, and the fences and those standing that are to be made from it.
    pub fn crowd_buffers(&mut self) -> (&mut Vec<(u64, usize)>, &mut Vec<Fence>, &mut Vec<usize>) {
        (&mut self.refill.found, &mut self.fences, &mut self.standing)
    }
}
