//! Foothold: a fast, deterministic 3D character controller.

mod record;

pub use record::*;
