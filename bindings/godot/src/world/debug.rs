//! The core's debug rays and mirrored colliders, drawn or handed to a script, and what holds each character back.

use super::FootholdWorld;
use crate::convert::{point, position, vector};
use crate::labels::Labels;
use crate::lines::{Drawing, Lines};
use foothold::{Character, DebugRay, RAY_GROUND, RAY_HIT, RAY_MOVE, RAY_PUSH, World};
use godot::prelude::*;

/// Metres round a character within which colliders are drawn.
const OUTLINE_RADIUS: f32 = 4.0;
const OUTLINE: Color = Color::from_rgba(0.3, 1.0, 1.0, 0.9);
/// Metres: half the width of the cross that marks a hit.
const MARK: f32 = 0.04;
/// Metres between a character's head and its label.
const LABEL_GAP: f32 = 0.1;

#[godot_api(secondary)]
impl FootholdWorld {
    /// The probes of the last move of each character that has its debug drawing on. Each has `from`, `to`,
    /// `character`, `hit`, and `kind`, which is one of the `FH_RAY_` values in foothold.h.
    #[func]
    fn get_debug_rays(&self) -> Array<VarDictionary> {
        let Some(space) = self.space.lock() else { return Array::new() };
        let rays = space.world.debug_rays().map(|ray| {
            let node = space.members.get(&ray.character).map(|member| member.node.to_variant());
            vdict! {
                "from" => point(ray.from),
                "to" => point(ray.to),
                "character" => &node.unwrap_or_default(),
                "hit" => ray.flags & RAY_HIT != 0,
                "kind" => ray.kind,
            }
        });
        rays.collect()
    }

    /// The outlines of the mirrored colliders within `radius` of `center`, as pairs of points.
    #[func]
    fn get_collider_lines(&self, center: Vector3, radius: f32) -> PackedVector3Array {
        let mut lines = Lines::default();
        self.with(|space| add_outlines(&mut lines, &mut space.world, center, radius));
        lines.points.into()
    }
}

impl FootholdWorld {
    pub(super) fn draw(&mut self) {
        let Some(mut space) = self.space.lock_to_move() else { return };
        let drawn: Vec<_> = space.members.iter().filter(|(_, member)| member.is_drawn).map(|(&c, _)| c).collect();
        if drawn.is_empty() {
            (self.drawing, self.labels) = (None, None);
            return;
        }
        let labels: Vec<_> = drawn.iter().filter_map(|&character| label(&space.world, character)).collect();
        self.labels.get_or_insert_with(|| Labels::new(self.scene.get_scenario())).show(&labels);
        let mut lines = Lines::default();
        for character in drawn {
            for leg in space.world.followed_path(character).unwrap_or_default().windows(2) {
                lines.add(point(leg[0].position), point(leg[1].position), Color::MAGENTA);
            }
            let feet = space.world.state(character).map(|state| point(state.position));
            // A live character's place is always a valid centre.
            let _ = feet.and_then(|feet| add_outlines(&mut lines, &mut space.world, feet, OUTLINE_RADIUS));
        }
        space.world.debug_rays().for_each(|ray| add_ray(&mut lines, &ray));
        self.drawing.get_or_insert_with(|| Drawing::new(self.scene.get_scenario())).show(lines);
    }
}

/// The place over a character's head, and what holds it back. None if nothing does.
fn label(world: &World, character: Character) -> Option<(Vector3, &'static str)> {
    let state = world.state(character).ok()?;
    let text = match state.blocked_by {
        foothold::BLOCKED_NONE => return None,
        foothold::BLOCKED_SLOPE => "slope too steep",
        foothold::BLOCKED_STEP_HEIGHT => "step too high",
        foothold::BLOCKED_NO_TREAD => "no tread",
        foothold::BLOCKED_NO_HEADROOM => "no headroom",
        foothold::BLOCKED_LEDGE_GUARD => "ledge guard",
        foothold::BLOCKED_CHARACTER => "character",
        _ => "wall",
    };
    let capsule = world.character_desc(character).ok()?.height;
    let height = world.shape(character).ok()?.map_or(capsule, |shape| shape.bounds()[1].y);
    Some((point(state.position) + vector(state.up) * (height + LABEL_GAP), text))
}

fn add_outlines(lines: &mut Lines, world: &mut World, centre: Vector3, radius: f32) -> foothold::Result<()> {
    world.collider_lines(position(centre), radius, |line| lines.add(point(line.from), point(line.to), OUTLINE))
}

fn add_ray(lines: &mut Lines, ray: &DebugRay) {
    let colour = match ray.kind {
        RAY_MOVE => Color::WHITE,
        RAY_GROUND => Color::GREEN,
        RAY_PUSH => Color::MAGENTA,
        _ => Color::YELLOW,
    };
    let end = point(ray.to);
    lines.add(point(ray.from), end, colour);
    if ray.flags & RAY_HIT != 0 {
        for arm in [Vector3::RIGHT, Vector3::UP, Vector3::BACK] {
            lines.add(end - arm * MARK, end + arm * MARK, Color::RED);
        }
    }
}
