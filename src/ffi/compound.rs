//! Shapes for characters, and which way characters face.

use super::guard::guard;
use super::handle::{COMPOUNDS, Compound, World, with_world};
use super::pointer::{Out, read, records, slice};
use super::status::Status;
use crate::record::{LIMITS, check};
use crate::{Character, CharacterState, Part, Result, Vec3};

/// Makes a call with a share of a compound, so that it is not locked meanwhile.
pub(super) fn with_compound(compound: Compound, call: impl FnOnce(crate::Compound) -> Status) -> Status {
    let mut shared = None;
    let status = guard(|| {
        shared = Some(COMPOUNDS.with(compound.id, |compound| Result::Ok(compound.clone()))?);
        Ok(())
    });
    shared.map_or(status, call)
}

/// Creates a shape of 1 to 16 convex parts. Each hull among them takes its points from `points` in turn; with no hull,
/// pass null and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_compound_create(
    parts: *const Part,
    count: usize,
    stride: usize,
    points: *const Vec3,
    point_count: usize,
    compound: *mut Compound,
) -> Status {
    guard(|| {
        let compound = Out::new("compound", compound)?;
        check::count("count", count, LIMITS.parts)?;
        let parts: Vec<Part> = records("parts", parts, count, stride)?.collect();
        let points = slice("points", points, point_count, LIMITS.parts * LIMITS.hull_points)?;
        compound.set(Compound { id: COMPOUNDS.insert(crate::Compound::new(&parts, &points)?)? });
        Ok(())
    })
}

/// Gives up the handle. Characters that have the shape keep it for as long as they need it.
#[unsafe(no_mangle)]
pub extern "C" fn fh_compound_destroy(compound: Compound) -> Status {
    guard(|| COMPOUNDS.remove(compound.id))
}

/// Gives it a shape, or with a null `compound` its capsule again. Its position and facing stay, and its next tick or
/// move shifts it clear of what is beside it. With no room, the status is `ERROR_NO_ROOM`. `flags` are `SHAPE_` bits.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_set_shape(world: World, character: Character, compound: Compound, flags: u32) -> Status {
    let set =
        |shape: Option<crate::Compound>| with_world(world, |world| world.set_shape(character, shape.as_ref(), flags));
    if compound.id == 0 { set(None) } else { with_compound(compound, |shape| set(Some(shape))) }
}

/// Makes it face this way, whatever is there. Its next tick or move frees it from any overlap. The part of `facing`
/// along its up is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_facing(world: World, character: Character, facing: *const Vec3) -> Status {
    with_world(world, |world| world.set_facing(character, read("facing", facing)?))
}

/// Turns it now to face this way, by the shorter way round. It is shifted clear of what it meets, and stops where there
/// is no room. `state` may be null; `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_turn(
    world: World,
    character: Character,
    facing: *const Vec3,
    state: *mut CharacterState,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::optional_record("state", state, size)?.fill(world.turn(character, read("facing", facing)?))
    })
}
