//! The colliders as a navigation mesh last saw them, and the tiles in which they have changed since.
//!
//! A collider that keeps moving is left out until it has come to rest. One that is put somewhere else once, as a door
//! may be, counts there at once.

use super::settings::{Coord, Settings, Tiles};
use super::space::{Space, around_corners, raised};
use crate::math::WorldBox;
use crate::nav::pages::Pages;
use crate::record::room::Allowance;
use crate::record::*;
use crate::scene::{Ignored, Placed, Scene};
use glam::DVec3;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// Seconds for which a collider that has been moving must stay still.
const REST: f64 = 0.25;
/// Metres by which its corners may shift unnoticed. On a platform that moves, rounding alone shifts them.
const UNNOTICED: f64 = 2e-3;
/// Tiles along the side of the blocks in which a heightfield's heights are compared.
const BLOCK: i32 = 2;
/// The flags of a collider that change where characters can go.
const FLAGS: u32 = COLLIDER_NEVER_GROUND
    | COLLIDER_NEVER_STEP
    | COLLIDER_ONE_SIDED
    | COLLIDER_ONE_WAY
    | COLLIDER_LADDER
    | COLLIDER_NEVER_GRAB;

#[derive(Clone, Debug)]
struct Stamp {
    id: u64,
    /// Its origin and a point along each of its axes, in the mesh's space. They hold its pose and its scale.
    marks: [DVec3; 4],
    traits: u64,
    /// `Tiles::ALL` for a plane.
    tiles: Tiles,
    /// For a heightfield, a digest of each block.
    heights: Vec<u64>,
    /// When it was last seen to have moved.
    moved_at: Option<f64>,
    is_moving: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// By slot: the revision that was seen, and the collider if the mesh depends on it.
    seen: Pages<(u64, Option<Arc<Stamp>>)>,
    /// The scene's revision and the mesh's space at the last look, if nothing was moving then.
    calm: Option<(u64, Space)>,
    space: Option<Space>,
    pub moving: Ignored,
}

impl Survey {
    pub fn is_current(&self, scene: &Scene, space: Space) -> bool {
        self.calm == Some((scene.colliders.revision(), space))
    }

    /// Takes in what has changed, and visits the tiles that it touches. After an error the rest is seen next time.
    /// `window` is all the tiles that the mesh may have, and `now` is in seconds.
    pub fn refresh(
        &mut self,
        (settings, window): (&Settings, Tiles),
        scene: &Scene,
        now: f64,
        mut changed: impl FnMut(Tiles) -> Result<()>,
    ) -> Result<()> {
        let (space, allowance, mut is_calm) = (settings.space(scene), &mut Allowance::default(), true);
        let revisions = scene.colliders.slot_revisions();
        for slot in 0..revisions.len().max(self.seen.len()) {
            if slot == self.seen.len() {
                self.seen.grow(allowance)?;
            }
            let (revision, (seen, old)) = (revisions.get(slot).copied().unwrap_or(0), &self.seen[slot]);
            if *seen == revision && self.space == Some(space) && !old.as_ref().is_some_and(|old| old.is_moving) {
                continue;
            }
            let placed = scene.colliders.in_slot(slot).filter(|placed| placed.blocks(settings.desc.mask));
            let mut new = placed.map(|placed| Stamp::new(placed, settings, &space, window));
            if let (Some(new), Some(old)) = (&mut new, old) {
                new.follow(old, now);
            }
            if let (Some(new), Some(placed)) = (new.as_mut().filter(|new| !new.is_moving), placed) {
                new.measure_heights(placed, settings, &space)?;
            }
            let [then, after] = [old.as_deref(), new.as_ref()].map(|it| it.filter(|stamp| !stamp.is_moving));
            match (then, after) {
                (Some(then), Some(after)) if then.is_like(after) => {
                    let differs = then.heights.iter().zip(&after.heights).map(|(a, b)| a != b);
                    let blocks = after.blocks().zip(differs).filter(|(_, differs)| *differs);
                    blocks.map(|(block, _)| block).try_for_each(&mut changed)?;
                }
                _ => [then, after].into_iter().flatten().try_for_each(|stamp| changed(stamp.tiles))?,
            }
            if let Some(new) = new.as_ref().filter(|new| new.is_moving != self.moving.contains(&new.id)) {
                self.moving.set(new.id, new.is_moving, |id| scene.colliders.get(id).is_some())?;
            }
            is_calm &= !new.as_ref().is_some_and(|new| new.is_moving);
            allowance.take("the navigation mesh", 2, size_of::<Stamp>())?;
            *self.seen.get_mut(slot, 2 * size_of::<u64>(), allowance)? = (revision, new.map(Arc::new));
        }
        (self.calm, self.space) = (is_calm.then(|| (scene.colliders.revision(), space)), Some(space));
        Ok(())
    }

    /// The tiles of all the colliders that have an end, and whether any has none.
    pub fn extent(&self) -> (Tiles, bool) {
        let stamps = (0..self.seen.len()).filter_map(|slot| self.seen[slot].1.as_deref());
        stamps.filter(|stamp| !stamp.is_moving).fold((Tiles::NONE, false), |(tiles, endless), stamp| {
            match stamp.tiles {
                Tiles::ALL => (tiles, true),
                own if own.count() == 0 => (tiles, endless),
                own => (tiles.union(own), endless),
            }
        })
    }
}

impl Stamp {
    fn new(placed: &Placed, settings: &Settings, space: &Space, window: Tiles) -> Self {
        let (transform, local) = (&placed.transform, placed.shape.bounds(placed.transform.scale));
        let axes = transform.axes.unwrap_or_default().as_dmat3();
        let place = |point: DVec3| space.to_mesh(transform.position + axes * point);
        // A heightfield's size may change with its heights, and is no sign of a move.
        let size = |axis: usize| local.map_or(1.0, |it| if axis == 1 { 1.0 } else { it.half()[axis].max(1.0) });
        let arm = |axis: usize| DVec3::AXES[axis] * f64::from(transform.scale[axis] * size(axis));
        let tiles = local.map(|local| settings.tiles_round(&around_corners(&WorldBox::at(DVec3::ZERO, local), place)));
        Self {
            id: placed.id,
            marks: [DVec3::ZERO, arm(0), arm(1), arm(2)].map(place),
            traits: traits_of(placed),
            tiles: tiles.map_or(Tiles::ALL, |tiles| tiles.within(window)),
            heights: Vec::new(),
            moved_at: None,
            is_moving: false,
        }
    }

    /// Judges whether it is moving, from how it was at the last look.
    fn follow(&mut self, old: &Self, now: f64) {
        if old.id != self.id {
            return;
        }
        let lately = old.moved_at.filter(|&then| now - then < REST);
        if self.marks.iter().zip(old.marks).any(|(mark, old)| mark.distance_squared(old) > UNNOTICED * UNNOTICED) {
            (self.moved_at, self.is_moving) = (Some(now), lately.is_some_and(|then| then < now || old.is_moving));
        } else {
            (self.marks, self.moved_at, self.is_moving) = (old.marks, old.moved_at, old.is_moving && lately.is_some());
            self.tiles = if old.heights.is_empty() { old.tiles } else { self.tiles.union(old.tiles) };
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.id, self.marks, self.traits, self.tiles) == (other.id, other.marks, other.traits, other.tiles)
    }

    fn blocks(&self) -> impl Iterator<Item = Tiles> {
        let [first, last] = [self.tiles.first, self.tiles.last].map(|tile| tile.map(|at| at.div_euclid(BLOCK)));
        let block = |at: Coord| Tiles { first: at.map(|at| at * BLOCK), last: at.map(|at| at * BLOCK + (BLOCK - 1)) };
        Tiles { first, last }.iter().map(block)
    }

    fn measure_heights(&mut self, placed: &Placed, settings: &Settings, space: &Space) -> Result<()> {
        if placed.shape.as_heightfield().is_none() {
            return Ok(());
        }
        check_tiles(self.tiles.count())?;
        let (all, border) = (space.box_to_mesh(&placed.bounds), i32::from(settings.border));
        let digest = |block: Tiles| {
            let min = raised(settings.corner(block.first, [-border; 2]), all.min.y);
            let max = raised(settings.corner(block.last.map(|at| at + 1), [border; 2]), all.max.y);
            placed.heights_digest(&space.box_to_world(&WorldBox { min, max }))
        };
        self.heights = self.blocks().filter_map(digest).collect();
        Ok(())
    }
}

/// A digest of all that bears on walking over a collider, but for its shape and its place.
pub(super) fn traits_of(placed: &Placed) -> u64 {
    let ColliderDesc { flags, grip, speed_scale, surface_velocity, .. } = placed.desc;
    // A belt's direction is left out, since on a ship it turns with the ship.
    let belt = (surface_velocity.glam().length() * 100.0).round() as u32 ^ u32::from(placed.is_conveyor()) << 31;
    xxh3_64([flags & FLAGS, grip.to_bits(), speed_scale.to_bits(), belt].map(u32::to_le_bytes).as_flattened())
}

pub(super) fn check_tiles(count: u64) -> Result<()> {
    let most = LIMITS.navmesh_tiles;
    if count <= most.into() {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the navigation mesh would cover {count} tiles, and the limit is {most}; give it bounds, a mask or larger cells"
    )))
}
