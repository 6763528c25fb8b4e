//! Triangle meshes, stored as the kernel reads them.

use super::tree::{Tree, spatial_order};
use super::triangles::{Triangles, normal_of};
use crate::math::{Aabb, LANES, Vectors};
use crate::record::{NO_TRIANGLE, Result, room};
use glam::Vec3;

/// The memory that each triangle takes at the peak of a build.
pub(super) const BYTES_TO_BUILD: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub(super) leaves: Vec<Triangles>,
    pub(super) tree: Tree,
    /// The largest extent of any one triangle.
    pub(super) widest: f32,
}

impl Mesh {
    /// Triangles with no area are left out; the others keep their indices.
    pub fn new(count: usize, corners: impl Fn(usize) -> [Vec3; 3]) -> Result<Self> {
        room::ask(format_args!("{count} triangles"), count, BYTES_TO_BUILD)?;
        let mut kept: Vec<(usize, Vec3)> = Vec::with_capacity(count);
        kept.extend((0..count).filter_map(|index| Some((index, normal_of(corners(index))?))));
        let mut widest = 0.0_f32;
        let order = spatial_order(kept.iter().map(|&(index, _)| {
            let bounds = corners(index).into_iter().fold(Aabb::EMPTY, Aabb::with);
            widest = widest.max(2.0 * bounds.half().max_element());
            bounds
        }));
        let leaf = |members: &[u32]| {
            let mut leaf = Triangles::default();
            for (lane, &member) in members.iter().enumerate() {
                let (index, normal) = kept[member as usize];
                leaf.set(lane, corners(index), normal, index as u32);
            }
            leaf
        };
        let leaves: Vec<Triangles> = order.chunks(LANES).map(leaf).collect();
        let tree = Tree::new(&leaves.iter().map(Triangles::bounds).collect::<Vec<_>>());
        Ok(Self { leaves, tree, widest })
    }

    /// The corner that is farthest along a direction.
    pub fn farthest(&self, direction: Vec3) -> Vec3 {
        let (mut best, mut farthest) = (f32::NEG_INFINITY, self.leaves[0].corners[0].get(0));
        self.tree.climb(direction, &mut |leaf| {
            let leaf = &self.leaves[leaf];
            for corners in &leaf.corners {
                let heights = corners.dot(Vectors::splat(direction)).to_array();
                for lane in leaf.lanes() {
                    if heights[lane] > best {
                        (best, farthest) = (heights[lane], corners.get(lane));
                    }
                }
            }
            best
        });
        farthest
    }

    /// Drops the triangles' indices, for a hull, whose triangles the host never gave.
    pub fn unnumbered(mut self) -> Self {
        self.leaves.iter_mut().for_each(|leaf| leaf.index = [NO_TRIANGLE; LANES]);
        self
    }
}
