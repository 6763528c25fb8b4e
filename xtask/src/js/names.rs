//! What the C API's calls, types and constants are called in JavaScript.

use crate::csharp::{self, Constants, camel_case};

/// Handles of what lives in a world. They are bigints.
pub const HANDLES: [&str; 5] = ["Body", "Character", "Collider", "Graph", "Navmesh"];
/// Handles that an object owns, and frees when it is disposed of.
pub const OWNED: [&str; 4] = ["Compound", "Shape", "Snapshot", "World"];
/// The parameters and fields that are 1 or 0 in C.
pub const BOOLEANS: [&str; 7] = ["enabled", "fits", "forbidden", "found", "grounded", "ignore", "lifting"];

/// The methods that are not named by the rule in `method`.
const METHODS: &[(&str, &str)] = &[
    ("fh_character_set_gravity", "setCharacterGravity"),
    ("fh_collider_create_shared", "createSharedCollider"),
    ("fh_saved_characters_list", "listSavedCharacters"),
    ("fh_world_create", "createWorld"),
    ("fh_world_step_lift", "getStepLift"),
];

/// A world's or a character's call drops its object, as in `getState`. Others have it after the verb: `getBodyState`.
pub fn method(export: &str) -> String {
    if let Some((_, name)) = METHODS.iter().find(|(listed, _)| *listed == export) {
        return (*name).into();
    }
    let (object, action) = export.trim_start_matches("fh_").split_once('_').unwrap_or_default();
    let (verb, rest) = action.split_once('_').unwrap_or((action, ""));
    let is_ambiguous = ["create", "destroy", "save", "load", "tick", "get_desc", "set_desc"].contains(&action);
    camel_case(&match object {
        "world" | "characters" => action.into(),
        "character" if !is_ambiguous => action.into(),
        "collider" if verb == "create" => action.into(),
        "colliders" => format!("{verb}_collider_{rest}"),
        "bodies" => format!("{verb}_body_{rest}"),
        _ => format!("{verb}_{object}_{rest}"),
    })
}

/// As in C#, so that `Event` does not hide the browser's.
pub fn record(rust: &str) -> String {
    csharp::type_name(rust.into()).trim_end_matches("Handle").into()
}

/// A doc comment, in which what is named in backticks has its JavaScript name.
pub fn comment(text: &str, indent: &str, constants: &Constants) -> String {
    let renamed = |(index, piece): (usize, &str)| match constants.name_of(piece) {
        _ if index % 2 == 0 => piece.replace("UINT32_MAX", "Infinity"),
        Some(name) if !name.starts_with("Native.") => name,
        _ if piece.starts_with("fh_") => method(piece),
        _ if piece.contains('_') && piece.chars().all(|c| c.is_ascii_lowercase() || c == '_') => camel_case(piece),
        _ => piece.into(),
    };
    let text = text.split('`').enumerate().map(renamed).collect::<Vec<_>>().join("`");
    if text.is_empty() { text } else { format!("{indent}/** {} */\n", text.replace("*/", "* /")) }
}

#[test]
fn a_method_keeps_its_object_where_it_would_be_ambiguous() {
    let exports = ["fh_world_tick", "fh_character_tick", "fh_character_get_state", "fh_bodies_get_states"];
    assert_eq!(exports.map(method), ["tick", "tickCharacter", "getState", "getBodyStates"]);
}
