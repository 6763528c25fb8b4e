//! The C exports, a file per object. Each checks its pointers, calls the Rust API and returns a status.
//!
//! An export's body runs inside `guard` or `with_world`. It takes its outputs before it changes anything,
//! so that a bad pointer cannot fail a call that has already acted. `cargo xtask generate` turns these files
//! and `record` into the header: write signatures out, and name constants and types in backticks.

// Every unsafe operation in an export hands the caller's pointer to `pointer`, under the one contract
// that is stated there and at the top of the header.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod body;
mod callback;
mod character;
mod collider;
mod compound;
mod crawler;
mod debug;
#[cfg(any(test, fuzzing))]
#[path = "../../fuzz/drivers/mod.rs"]
pub mod fuzz;
mod graph;
mod guard;
mod handle;
mod library;
mod lift;
mod motion;
mod moves;
mod navmesh;
mod pointer;
mod query;
mod reach;
mod registry;
mod replay;
mod shape;
mod snapshot;
mod status;
mod steering;
mod stored;
#[cfg(test)]
mod tests;
mod world;

#[cfg(not(target_os = "unknown"))]
use libc::{c_char, c_void};
// Bare WebAssembly has no C library, so there the crate is empty.
#[cfg(target_os = "unknown")]
use std::ffi::{c_char, c_void};
