//! Foothold: a fast, deterministic 3D character controller.
//!
//! ```
//! use foothold::*;
//!
//! let mut world = World::new(&WorldDesc::default())?;
//! world.create_collider(&ColliderDesc::default(), &Shape::plane())?;
//! let hero = world.create_character(&CharacterDesc::default())?;
//! world.set_input(hero, &Input::new(Vec3::new(4.0, 0.0, 0.0)))?;
//! for _ in 0..60 {
//!     world.tick(1.0 / 60.0)?;
//! }
//! let state = world.state(hero)?;
//! assert!(state.position.x > 3.5 && state.flags & STATE_GROUNDED != 0);
//! # Ok::<(), Error>(())
//! ```
//!
//! Units are metres, seconds and kilograms. A call that returns an error has changed nothing.

// The lists are in clippy.toml.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

// Each module uses only those above it.
mod math;

mod record;

mod stored;

mod geometry;

mod scene;

mod collide;

mod character;

mod modes;

mod dynamics;

mod nav;

mod steer;

mod world;

mod ffi;

#[cfg(fuzzing)]
pub use ffi::fuzz;
pub use geometry::{Compound, Shape};
pub use record::*;
pub use world::{Snapshot, VelocityCallback, World};
