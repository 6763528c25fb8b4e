//! Generating, compiling and running C#.

pub mod bindings;
mod constants;
pub mod layout;
pub mod toolchain;

/// The engine-free layer.
pub const CORE: &str = "bindings/unity/Runtime/Core";

/// `max_slope_degrees` and `OWN_GRAVITY` become `MaxSlopeDegrees` and `OwnGravity`.
fn pascal_case(name: &str) -> String {
    let words = name.trim_start_matches('@').split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

/// A record's name in C#, where it must not clash with UnityEngine's types or with the classes that own handles.
fn type_name(rust: String) -> String {
    match rust.as_str() {
        "World" | "Shape" | "Snapshot" | "Collider" | "Character" | "Body" | "Graph" => format!("{rust}Handle"),
        "Input" | "Event" => format!("Character{rust}"),
        "Pose" => "ColliderPose".into(),
        _ => rust,
    }
}
