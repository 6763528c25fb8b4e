//! One interface to the shapes that are made of triangles. A leaf is four triangles, and a group is four leaves.

use super::heightfield::Heightfield;
use super::mesh::Mesh;
use super::triangles::Triangles;
use crate::math::{Aabb, Boxes, LANES, lanes_in, prefetch};
use crate::record::HEIGHTFIELD_SOLID;
use glam::Vec3;

/// About 700 KB: for a smaller mesh, prefetching costs more than it saves.
const LEAVES_THAT_STAY_CACHED: usize = 3000;

#[derive(Clone, Debug)]
pub(crate) enum Surface {
    Mesh(Mesh),
    /// Closed and convex, so it has an inside.
    Hull(Mesh),
    Heightfield(Heightfield),
}

impl Surface {
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Mesh(mesh) | Self::Hull(mesh) => mesh.tree.bounds(),
            Self::Heightfield(field) => field.tree.bounds(),
        }
    }

    pub fn is_hull(&self) -> bool {
        matches!(self, Self::Hull(_))
    }

    /// Whether it has an inside, and so blocks only from the front.
    #[inline]
    pub fn is_solid(&self) -> bool {
        match self {
            Self::Mesh(_) => false,
            Self::Hull(_) => true,
            Self::Heightfield(field) => field.desc.flags & HEIGHTFIELD_SOLID != 0,
        }
    }

    /// The corner of a hull that is farthest along a direction.
    pub fn farthest(&self, direction: Vec3) -> Vec3 {
        if let Self::Hull(hull) = self { hull.farthest(direction) } else { Vec3::ZERO }
    }

    /// The largest extent of any one triangle.
    #[inline]
    pub fn widest(&self) -> f32 {
        match self {
            Self::Mesh(mesh) | Self::Hull(mesh) => mesh.widest,
            Self::Heightfield(field) => field.widest(),
        }
    }

    /// Visits, in order, each group with a leaf that passes `test`, along with the lanes that do.
    #[inline]
    pub fn groups_where(&self, test: impl Fn(&Boxes) -> u32, mut visit: impl FnMut(u32, u32)) {
        match self {
            Self::Mesh(mesh) | Self::Hull(mesh) => mesh.tree.groups_where(&test, &mut visit),
            Self::Heightfield(field) => field.groups_where(&test, &mut visit),
        }
    }

    /// Visits, in order, each leaf whose box overlaps `region`.
    #[inline]
    pub fn leaves_in(&self, region: Aabb, mut visit: impl FnMut(&Triangles)) {
        self.each_leaf_in(region, &mut visit);
    }

    /// Not generic, so that its many callers share one copy.
    fn each_leaf_in(&self, region: Aabb, mut visit: &mut dyn FnMut(&Triangles)) {
        let region = Boxes::splat(region);
        self.groups_where(|boxes| boxes.overlapping(&region), |group, lanes| self.leaves(group, lanes, &mut visit));
    }

    /// A bit for each of a group's leaves that passes `test`.
    #[inline(always)]
    fn leaves_where(&self, group: u32, test: &impl Fn(&Boxes) -> u32) -> u32 {
        let made;
        test(match self {
            Self::Mesh(mesh) | Self::Hull(mesh) => mesh.tree.group(group),
            Self::Heightfield(field) => {
                made = field.group(group);
                &made
            }
        })
    }

    /// Starts to load some groups' boxes, and those of their leaves whose bits are set: four bits for each group.
    #[inline(always)]
    pub fn prefetch(&self, groups: &[u32], mut leaves: u32) {
        if let Self::Mesh(mesh) = self
            && mesh.leaves.len() > LEAVES_THAT_STAY_CACHED
        {
            groups.iter().for_each(|&group| prefetch(mesh.tree.group(group)));
            while leaves != 0 {
                let bit = leaves.trailing_zeros() as usize;
                let leaf =
                    groups.get(bit / LANES).and_then(|&group| mesh.leaves.get(group as usize * LANES + bit % LANES));
                leaf.into_iter().for_each(prefetch);
                leaves &= leaves - 1;
            }
        }
    }

    /// Visits, in order, the leaves of some groups that pass `test`. Returns four bits for each of the first groups.
    #[inline(always)]
    pub fn leaves_among(&self, groups: &[u32], test: impl Fn(&Boxes) -> u32, mut visit: impl FnMut(&Triangles)) -> u32 {
        let mut first = None;
        // All are tested before any is visited, since a branch for each group would be hard to predict.
        for groups in groups.chunks(u64::BITS as usize / LANES) {
            let mut bits = 0_u64;
            for &group in groups.iter().rev() {
                bits = bits << LANES | u64::from(self.leaves_where(group, &test));
            }
            first = first.or(Some(bits as u32));
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                self.leaf(groups[bit / LANES], bit % LANES, &mut visit);
                bits &= bits - 1;
            }
        }
        first.unwrap_or(0)
    }

    /// Visits the leaves of a group whose bits are set.
    #[inline(always)]
    pub fn leaves(&self, group: u32, lanes: u32, mut visit: impl FnMut(&Triangles)) {
        lanes_in(lanes).for_each(|lane| self.leaf(group, lane, &mut visit));
    }

    #[inline(always)]
    fn leaf(&self, group: u32, lane: usize, visit: &mut impl FnMut(&Triangles)) {
        let made;
        visit(match self {
            Self::Mesh(mesh) | Self::Hull(mesh) => &mesh.leaves[group as usize * LANES + lane],
            Self::Heightfield(field) => {
                made = field.leaf(group, lane);
                &made
            }
        });
    }
}
