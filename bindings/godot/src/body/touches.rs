//! What a body touches, besides what blocked it.
//!
//! The core lists only what blocks a move. The stock node is also on a wall or a ceiling that pushes or pins it, and stays on
//! one that it has come to rest against. Scripts that cling to walls depend on that.

use super::last_move::LastMove;
use crate::convert::{point, position, vec3, vector};
use crate::space::Space;
use crate::transform::{axes_of, decompose};
use foothold::{
    Character, CharacterState, ColliderDesc, HIT_WALL, Hit, Pose, QueryFilter, Result, STATE_CRUSHED, STATE_GROUNDED,
    STATE_ON_WALL, STATE_STUCK, Vec3, World,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;

/// Metres: a shorter push is rounding.
const LEAST_PUSH: f32 = 1e-4;
/// Metres past its skin within which it touches something.
const TOUCH: f32 = 1e-3;
/// The cosine between the normals of one wall in two moves: 8°.
const SAME_WALL: f32 = 0.99;
/// The cosine with a platform's push below which a way out of the scenery is sideways.
const SIDEWAYS: f32 = 0.5;

/// Adds them to the hits of `last`, which was asked to go by `motion`. `before` is the wall or ceiling of the move before.
pub fn add_touches(
    space: &mut Space,
    (body, character): (&CharacterBody3D, Character),
    last: &mut LastMove,
    motion: Vector3,
    before: Option<Hit>,
) -> Result<()> {
    let (state, mut aside) = (last.state, last.travel - motion);
    let is_pinned = state.flags & (STATE_CRUSHED | STATE_STUCK) != 0;
    if state.flags & STATE_GROUNDED != 0 && !is_pinned {
        aside = vector(vec3(aside).slide(state.up));
    }
    // What only blocks it leaves it a way that is square to what it lost.
    let is_pushed = aside.length() > LEAST_PUSH && last.travel.dot(aside) > LEAST_PUSH * aside.length();
    let is_left = |normal: &Vector3| motion.dot(*normal) > LEAST_PUSH || motion != Vector3::ZERO && is_jolt(body);
    let resting = before.filter(|_| last.obstacles().next().is_none()).map(|hit| vector(hit.normal));
    let resting = resting.filter(|normal| !is_left(normal));
    if !is_pushed && resting.is_none() && !is_pinned {
        return Ok(());
    }
    let towards = -resting.unwrap_or(aside.normalized_or_zero());
    for mut hit in touched(&mut space.world, character, &state, towards)? {
        let normal = vector(hit.normal);
        let is_new = last.hits.iter().all(|known| (known.collider, known.character) != (hit.collider, hit.character));
        let is_character = hit.character != Character::default();
        let way = if is_character { aside } else { space.mirror.velocity_at(hit.collider, point(hit.position)) };
        let pushes = is_new && (way.dot(normal) > 0.0 || is_pinned && aside.dot(normal) > 0.0);
        if pushes || resting.is_some_and(|wall| wall.dot(normal) > SAME_WALL) {
            (hit.flags, hit.distance) = (HIT_WALL, 0.0);
            last.hits.push(hit);
            last.state.flags |= STATE_ON_WALL;
        }
    }
    Ok(())
}

/// The core keeps a crushed character out of the scenery, and lets the platform in. The stock node stays out of the
/// platform, and leaves the scenery by the shortest way. Where that is sideways, as at the lip of a ledge, this takes it.
pub fn slip_aside(world: &mut World, character: Character, state: &CharacterState) -> Result<Option<CharacterState>> {
    let mut deepest = |shift: Vector3| {
        let mut shifted = *state;
        shifted.position = position(point(state.position) + shift);
        let hits = touched(world, character, &shifted, Vector3::ZERO)?.into_iter();
        Ok(hits.max_by(|a, b| a.distance.total_cmp(&b.distance)).map(|hit| (vector(hit.normal), hit.distance)))
    };
    let Some((pushed, depth)) = deepest(Vector3::ZERO)? else { return Ok(None) };
    let way_out = deepest(pushed * depth)?.filter(|(normal, _)| normal.dot(pushed).abs() < SIDEWAYS);
    let Some((aside, distance)) = way_out else { return Ok(None) };
    let skin = world.character_desc(character)?.skin;
    world.move_character(character, vec3(aside * (distance + skin + TOUCH)), 0.0)?;
    // A move recovers before it goes, so this is the one that finds the room.
    world.move_character(character, Vec3::default(), 0.0).map(Some)
}

/// Under Jolt, any move that does not go into a wall leaves it. Under Godot Physics, a move along it does not.
fn is_jolt(body: &CharacterBody3D) -> bool {
    let space = body.get_world_3d().and_then(|world| world.get_direct_space_state());
    space.is_some_and(|space| space.get_class().begins_with("Jolt"))
}

/// Its contact with each collider and character. Parts cannot be grown, so they are moved `towards` a side instead.
fn touched(world: &mut World, character: Character, state: &CharacterState, towards: Vector3) -> Result<Vec<Hit>> {
    let (desc, feet, up) = (world.character_desc(character)?, point(state.position), vector(state.up));
    let (mut filter, mut hits) = (QueryFilter::default(), Vec::new());
    (filter.mask, filter.ignored_character) = (desc.mask, character);
    if let Some(shape) = world.shape(character)?.cloned() {
        let mut pose = ColliderDesc::default();
        let place = feet + towards * (desc.skin + TOUCH);
        decompose(&mut pose, Transform3D::new(axes_of(up, vector(state.facing)), place));
        world.overlap_shape(&shape, &Pose::new(pose.position, pose.rotation), &filter, |hit| hits.push(hit))?;
    } else {
        let [low, high] = [desc.radius, desc.height - desc.radius].map(|height| position(feet + up * height));
        world.overlap_capsule(low, high, desc.radius + desc.skin + TOUCH, &filter, |hit| hits.push(hit))?;
    }
    Ok(hits)
}
