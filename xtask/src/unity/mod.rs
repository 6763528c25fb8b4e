//! The Unity package and sample: their `.meta` files, their native libraries and the checks on both.

pub mod api;
pub mod meta;
pub mod package;
pub mod plugin;

pub const PACKAGE: &str = "bindings/unity";
pub const SAMPLE: &str = "unity-sample";
pub const STAND_IN: &str = "tests/csharp/StandIn";
