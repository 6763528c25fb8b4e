//! Links through ladders. The controller is sent into the foot of each, and the link ends where it gets off.

use super::level::{Level, TRIAL_DT};
use super::link::Link;
use super::navmesh::Navmesh;
use super::proof::{MOST_STALLED, Trial};
use super::query::Place;
use super::settings::Coord;
use super::space::{flat, raised};
use crate::collide::Scratch;
use crate::math::WorldBox;
use crate::record::*;
use glam::{DVec2, DVec3};

/// Seconds: the longest climb that is followed.
const LONGEST_CLIMB: f32 = 120.0;
/// Radii between the places that are tried along a wide one, and the most of those.
const SPACING: f64 = 6.0;
const MOST_PLACES: f64 = 64.0;

/// The places in a tile from which a ladder might be mounted, each with the way into it.
pub(super) fn feet(mesh: &Navmesh, level: Level, tile: Coord) -> Result<Vec<(Place, DVec2)>> {
    let Level { settings, scene, space, moving } = level;
    let corner = |tile: Coord, height: f64| raised(settings.corner(tile, [0, 0]), height);
    let column =
        WorldBox { min: corner(tile, -LIMITS.coordinate), max: corner(tile.map(|at| at + 1), LIMITS.coordinate) };
    let (column, mut found, mut feet) = (column.grown(3.0 * settings.radius), Vec::new(), Vec::new());
    scene.make_room(&mut found)?;
    scene.colliders.find(
        |node| space.box_to_mesh(&WorldBox::at(DVec3::ZERO, node)).overlaps(&column),
        |placed| placed.has(COLLIDER_LADDER) && placed.blocks(settings.desc.mask) && !moving.contains(&placed.id),
        &mut found,
    );
    for placed in found.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
        let Some(local) = placed.shape.bounds(placed.transform.scale) else { continue };
        let turn = placed.transform.axes.unwrap_or_default().as_dmat3();
        let centre = space.to_mesh(placed.transform.position + turn * local.centre().as_dvec3());
        // Its own axes with their half lengths, the most upright last.
        let mut axes = [0, 1, 2].map(|axis| (space.vector_to_mesh(turn.col(axis)), f64::from(local.half()[axis])));
        axes.sort_by(|a, b| a.0.y.abs().total_cmp(&b.0.y.abs()));
        let foot = centre - axes[2].0 * (axes[2].1 * axes[2].0.y.signum());
        // A rail's narrow side can be climbed too, but only just.
        let is_front = |out: usize| axes[out].1 <= 2.0 * axes[1 - out].1;
        for (out, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().filter(|&(out, _)| is_front(out)) {
            let ((normal, depth), (along, width)) = (axes[out], axes[1 - out]);
            let (away, count) = (
                flat(normal * side).normalize_or_zero(),
                (2.0 * width / (SPACING * settings.radius)).ceil().min(MOST_PLACES),
            );
            for index in 0..count as u32 {
                let front =
                    foot + normal * (side * depth) + along * (width * ((2.0 * f64::from(index) + 1.0) / count - 1.0));
                // It may begin below the floor, or at the height of the hands.
                let heights = [0.0, settings.radius, 0.5 * settings.height()];
                let place = heights.into_iter().find_map(|up| {
                    mesh.nearest(front + raised(away * (1.6 * settings.radius), up), 1.2 * settings.radius)
                });
                feet.extend(place.filter(|place| place.polygon.tile == tile).map(|place| (place, -away)));
            }
        }
    }
    // Whatever the colliders' keys are.
    let order =
        |(place, way): &(Place, DVec2)| (place.point.to_array().map(f64::to_bits), way.to_array().map(f64::to_bits));
    feet.sort_by_key(order);
    Ok(feet)
}

/// The way up, if wishing towards the ladder takes the controller onto the mesh above. It has yet to be proved.
pub(super) fn climb(
    mesh: &Navmesh,
    level: Level,
    (start, towards): (Place, DVec2),
    scratch: &mut Scratch,
    work: &mut u32,
) -> Option<Link> {
    let (settings, mut trial) = (level.settings, Trial::new(level, start.point, NAV_LINK_LADDER, scratch));
    let (mut stalled, mut last) = (0, start.point);
    for _ in 0..(LONGEST_CLIMB / TRIAL_DT) as u32 {
        trial.tick(towards * f64::from(settings.desc.link_speed), scratch);
        let (feet, has_climbed) = (trial.body().feet, trial.modes & 1 << MODE_LADDER != 0);
        (stalled, last, *work) =
            (if feet.distance(last) < 1e-3 * settings.radius { stalled + 1 } else { 0 }, feet, *work + 3);
        if stalled > MOST_STALLED
            || flat(feet - start.point).length()
                > if has_climbed { settings.desc.link_length.into() } else { 3.0 * settings.radius }
        {
            return None;
        } else if has_climbed && trial.walker.is_grounded() && feet.y > start.point.y + f64::from(settings.climb) {
            let end = mesh.nearest(feet + raised(towards * settings.radius, 0.0), 2.0 * settings.radius)?.point;
            let metres = (end.y - start.point.y) as f32 * settings.desc.link_speed / settings.walker.moves.ladder_speed;
            return Some(Link {
                start: start.point,
                end,
                kind: NAV_LINK_LADDER,
                cost: (settings.desc.link_cost + metres).min(1e9),
                key: 0,
            });
        }
    }
    None
}
