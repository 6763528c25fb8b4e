//! What a navigation mesh is for, and the sizes that follow from that.

use super::space::Space;
use crate::character::Controller;
use crate::collide::Rules;
use crate::geometry::Compound;
use crate::math::{WorldBox, max, min};
use crate::modes::moves::Moves;
use crate::record::*;
use crate::scene::{RigidPose, Scene};
use crate::stored::{Form, Pair, Read, Reader, WHOLE, Writer};
use glam::{DVec2, DVec3, Vec3};
use std::sync::Arc;

/// A tile's place in the grid of tiles.
pub(super) type Coord = [i32; 2];

/// Headroom is counted in a byte, which must hold the body on top of a step. Cells are about this many to the two.
const CELLS_IN_HEADROOM: f32 = 220.0;

/// The character that a mesh is baked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walker {
    pub desc: CharacterDesc,
    pub shape: Option<Compound>,
    pub up: Vec3,
    /// Metres per second squared, against `up`.
    pub gravity: f32,
    /// The moves that links through ladders and mantles are proved with.
    pub moves: MovesDesc,
}

#[derive(Debug)]
pub(crate) struct Settings {
    pub desc: NavmeshDesc,
    pub(super) walker: Walker,
    /// Its own, and those of the capsule that holds it however it is turned.
    pub(super) rules: Arc<Rules>,
    pub(super) capsule: Arc<Rules>,
    /// The platform's pose when the mesh was made.
    pub(super) home: RigidPose,
    /// Metres: a cell's side, and the body's radius with its skin.
    pub cell: f64,
    pub radius: f64,
    /// Metres: the finest height of a cell, and the most by which the ground may rise from one cell to the next.
    pub(super) cell_height: f32,
    pub(super) climb: f32,
    /// Cells round a tile that are sampled with it.
    pub(super) border: u16,
}

impl Settings {
    /// `desc` must have been checked, and agree with `walker`.
    pub(super) fn new(desc: NavmeshDesc, walker: Walker, home: RigidPose) -> Self {
        let rules = Arc::new(Rules::new(&walker.desc, walker.shape.as_ref()));
        // The step lift climbs what casts do, and only those can be asked without a move.
        let step_mode = if rules.step_mode == STEP_OFF { STEP_OFF } else { STEP_CAST };
        let capsule = CharacterDesc { radius: desc.radius, height: desc.height, step_mode, ..walker.desc };
        let (capsule, radius) = (Arc::new(Rules::new(&capsule, None)), f64::from(desc.radius + desc.skin));
        // A third of 0.3 is to be 0.1 exactly, so that cells line up with levels that are built on a grid.
        let cell = f64::from(if desc.cell_size > 0.0 { desc.cell_size } else { desc.radius / 3.0 });
        let cell = (cell * 1e6).round() / 1e6;
        let slope = cell as f32 * rules.steepest_gradient;
        let climb = min(max(step_of(&rules), slope), 0.5 * desc.height);
        // A whole number of them makes a step, so one at the very limit is not left to rounding.
        let finest = (desc.height + 2.0 * desc.skin + climb) / CELLS_IN_HEADROOM;
        let cell_height = max(climb / (climb / finest).floor().max(1.0), finest);
        let border = (1.5 * radius / cell) as u16 + 2;
        Self { desc, walker, rules, capsule, home, cell, radius, cell_height, climb, border }
    }

    #[inline]
    pub fn space(&self, scene: &Scene) -> Space {
        let now = scene.colliders.get(self.desc.platform.id).map_or(self.home, |platform| platform.pose());
        Space::new(self.walker.up, &self.home, &now)
    }

    /// The space as it was when the mesh was made, in which `desc` has its bounds.
    pub(super) fn home_space(&self) -> Space {
        Space::new(self.walker.up, &self.home, &self.home)
    }

    pub(super) fn bounds(&self) -> Option<WorldBox> {
        let (min, max) = (self.desc.bounds_min.glam(), self.desc.bounds_max.glam());
        (min != max).then_some(WorldBox { min, max })
    }

    #[inline(always)]
    pub(super) fn height(&self) -> f64 {
        self.desc.height.into()
    }

    /// Metres from the mesh within which a character, a goal or the end of a host's link counts as being there.
    #[inline(always)]
    pub(super) fn attach_distance(&self) -> f64 {
        self.height() + 2.0 * self.radius
    }

    #[inline(always)]
    pub(super) fn tile_size(&self) -> f64 {
        self.cell * f64::from(self.desc.tile_cells)
    }

    #[inline]
    pub(super) fn tile_at(&self, point: DVec2) -> Coord {
        // Short of the ends, so that a neighbour always has a number.
        const FARTHEST: f64 = (1 << 30) as f64;
        (point / self.tile_size()).to_array().map(|tiles| tiles.floor().clamp(-FARTHEST, FARTHEST) as i32)
    }

    /// A corner of a cell. Two tiles that share it get the same bits.
    #[inline]
    pub(super) fn corner(&self, tile: Coord, cell: [i32; 2]) -> DVec2 {
        let cells = DVec2::from(tile.map(f64::from)) * f64::from(self.desc.tile_cells);
        (cells + DVec2::from(cell.map(f64::from))) * self.cell
    }

    /// The tiles whose baking looks into a box.
    pub(super) fn tiles_round(&self, region: &WorldBox) -> Tiles {
        // Half a cell more, for what only touches the border.
        let margin = (f64::from(self.border) + 0.5) * self.cell;
        let at = |corner: DVec3, by: f64| self.tile_at(DVec2::new(corner.x, corner.z) + by);
        Tiles { first: at(region.min, -margin), last: at(region.max, margin) }
    }

    /// The tiles that a link from this one can reach.
    pub(super) fn ring(&self, tile: Coord) -> Tiles {
        let reach = ((f64::from(self.desc.link_length) + self.radius) / self.tile_size()).ceil() as i32;
        Tiles { first: tile.map(|at| at - reach), last: tile.map(|at| at + reach) }
    }

    /// Refuses a character that could not go wherever the mesh leads.
    pub fn check_suits(&self, rules: &Rules) -> Result<()> {
        let own = &self.rules;
        let too_much = [
            ("radius and skin", rules.reach + rules.desc.skin, own.reach + own.desc.skin),
            ("height", rules.height, own.height),
        ];
        let too_little = [
            ("step height", step_of(rules), step_of(own)),
            ("max_slope_degrees", rules.desc.max_slope_degrees, own.desc.max_slope_degrees),
        ];
        let over = too_much.into_iter().find(|(_, its, ours)| *its > ours * 1.001).map(|row| (row, "most"));
        let under = too_little.into_iter().find(|(_, its, ours)| *its < ours * 0.999).map(|row| (row, "least"));
        over.or(under).map_or(Ok(()), |((what, its, ours), end)| {
            let allowed = format_args!("at {end} {ours}, which the navigation mesh was baked for");
            Err(check::invalid(format_args!("the character's {what}"), its, allowed))
        })
    }

    /// The `NAV_PATH_` bits for the links that a character can cross.
    pub fn links_for(&self, controller: &Controller, moves: Option<&Moves>, world_gravity: Vec3) -> u32 {
        let (its, own) = (&controller.rules.desc, &self.walker.desc);
        let steers = controller.has(CHARACTER_INSTANT_VELOCITY)
            || its.air_acceleration >= own.air_acceleration && !own.has(CHARACTER_INSTANT_VELOCITY);
        // It must stay up as long, go as high, and get up to speed as soon.
        let heavier = -controller.gravity(world_gravity).dot(controller.motion.up) / max(self.walker.gravity, 1e-3);
        let takes_off =
            controller.has(CHARACTER_INSTANT_VELOCITY) || its.ground_acceleration >= own.ground_acceleration;
        let jumps =
            its.jump_speed >= 0.999 * own.jump_speed * max(heavier, max(heavier, 0.0).sqrt()) && steers && takes_off;
        let having =
            |mode: u32| moves.filter(|moves| moves.is_set && moves.forbidden & 1 << mode == 0).map(|moves| &moves.desc);
        // A ladder is left by a mantle.
        let climbs = having(MODE_MANTLE)
            .and(having(MODE_LADDER))
            .is_some_and(|it| it.flags & MOVES_NO_LADDERS == 0 && it.ladder_speed > 0.0);
        let reaches = |it: &MovesDesc| {
            it.mantle_height >= self.walker.moves.mantle_height && it.mantle_reach >= self.walker.moves.mantle_reach
        };
        let mantles = jumps && having(MODE_MANTLE).is_some_and(|it| it.flags & MOVES_MANTLE != 0 && reaches(it));
        let bits = [
            (!jumps, NAV_PATH_NO_JUMPS),
            (controller.has(CHARACTER_LEDGE_GUARD), NAV_PATH_NO_DROPS),
            (climbs, NAV_PATH_LADDERS),
            (mantles, NAV_PATH_MANTLES),
        ];
        bits.into_iter().filter(|bit| bit.0).map(|bit| bit.1).sum()
    }
}

/// The highest edge that a character gets onto. With no stepping, its round base still rolls over a low one.
pub(super) fn step_of(rules: &Rules) -> f32 {
    let rolled = if rules.shape.is_some() { 0.0 } else { rules.desc.radius * (1.0 - rules.least_ground_y) };
    if rules.step_mode == STEP_OFF { rolled } else { max(rules.desc.step_height, rolled) }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tiles {
    pub first: Coord,
    pub last: Coord,
}

impl Default for Tiles {
    fn default() -> Self {
        Self::NONE
    }
}

impl Tiles {
    pub const NONE: Self = Self { first: [i32::MAX; 2], last: [i32::MIN; 2] };
    pub const ALL: Self = Self { first: [i32::MIN; 2], last: [i32::MAX; 2] };

    pub fn count(self) -> u64 {
        let side = |axis: usize| (i64::from(self.last[axis]) - i64::from(self.first[axis]) + 1).max(0) as u64;
        side(0).saturating_mul(side(1))
    }

    pub fn iter(self) -> impl Iterator<Item = Coord> {
        let columns = if self.count() == 0 { Self::NONE } else { self };
        (columns.first[0]..=columns.last[0]).flat_map(move |x| (self.first[1]..=self.last[1]).map(move |z| [x, z]))
    }

    #[inline]
    pub fn holds(self, tile: Coord) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&tile[axis]))
    }

    pub fn union(self, other: Self) -> Self {
        let first = [0, 1].map(|axis| self.first[axis].min(other.first[axis]));
        Self { first, last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])) }
    }

    pub fn within(self, other: Self) -> Self {
        let first = [0, 1].map(|axis| self.first[axis].max(other.first[axis]));
        Self { first, last: [0, 1].map(|axis| self.last[axis].min(other.last[axis])) }
    }
}

/// A tile's coordinates, each folded so that a small negative one is a small whole number.
#[derive(Clone, Copy)]
pub(super) struct AnyTile;

impl Form<Coord> for AnyTile {
    fn write(self, tile: &Coord, out: &mut Writer) {
        tile.iter().for_each(|&at| out.whole(u64::from((at << 1 ^ at >> 31) as u32)));
    }

    fn read(self, input: &mut Reader) -> Read<Coord> {
        let (x, z): (u32, u32) = Pair(WHOLE, WHOLE).read(input)?;
        Ok([x, z].map(|folded| (folded >> 1) as i32 ^ -((folded & 1) as i32)))
    }

    fn is_implied(self, tile: &Coord, default: &Coord, _: &Writer) -> bool {
        tile == default
    }
}
