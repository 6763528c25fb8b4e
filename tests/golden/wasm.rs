//! The golden scene as a module for a host that can run no Rust test, such as node.

#[allow(missing_docs)]
#[path = "mod.rs"]
pub mod golden;

/// Plays the scene, and returns what must equal `hash.txt`.
#[allow(unsafe_code, reason = "exporting a name; no other symbol has it")]
#[unsafe(no_mangle)]
pub extern "C" fn golden_hash() -> u64 {
    golden::play()
}
