//! Foothold for Godot 4. The classes convert types, mirror the scene's collision and draw; the core moves.
//!
//! Doc comments on classes and their members are the editor's help, so they are written for GDScript.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | Core | The `foothold` crate. |
//! | Space | One core world with its characters' nodes. There is one for each of Godot's physics spaces. |
//! | Mirror | The core's copy of the Godot colliders that are near a character. |
//! | Survey | An overlap query in Godot's physics server, which finds what to mirror. |
//! | Pass | One update of the mirror: a physics frame, or a call of `FootholdWorld.sync()`. |
//! | Piece | One Shape3D of a character or a query. It becomes one of the core's parts. |
//! | Engine body | The body in Godot's physics server that follows a FootholdCharacter3D. The mirror leaves it out. |
//! | Watched body | A small body that is read directly in each pass, so that surveys can leave it out. |

// Each module uses only those above it.
mod convert;

mod transform;

mod parts;

#[rustfmt::skip]
#[path = "settings.g.rs"]
mod settings;

mod labels;
mod lines;
mod recording;
mod server_body;

mod mirror;

mod space;

mod world;

mod moves;
mod steering;

mod graph;
mod navigation;

mod assist;
mod body;
mod character;
mod editor;
mod simulation;

// The entry point is the C boundary: Godot is trusted to call it as GDExtension specifies.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Foothold;

    // SAFETY: the default hooks only register this library's classes. A release build does not check that an
    // object is alive, so every one that is kept across calls is tested with `is_instance_valid`, or is a node
    // that unregisters itself before it is freed.
    #[gdextension(entry_symbol = foothold_godot_init)]
    unsafe impl ExtensionLibrary for Foothold {}
}
