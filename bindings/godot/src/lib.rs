//! Foothold for Godot 4. The classes convert types, mirror the scene's collision and draw; the core moves.
//!
//! Doc comments on classes and their members are the editor's help, so they are written for GDScript.

mod body;
mod character;
mod convert;
mod editor;
mod graph;
mod mirror;
mod simulation;
mod stage;
mod steering;
mod world;

// The entry point is the C boundary: Godot is trusted to call it as GDExtension specifies.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Foothold;

    // SAFETY: the default hooks only register this library's classes. A release build does not check that an
    // object is alive, so every one that is kept across calls is tested with `is_instance_valid`, or is a node
    // that takes itself off the stage before it is freed.
    #[gdextension(entry_symbol = foothold_godot_init)]
    unsafe impl ExtensionLibrary for Foothold {}
}
