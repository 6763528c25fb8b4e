#![allow(missing_docs, dead_code)]
#[path = "situations/determinism.rs"]
mod determinism;
#[path = "situations/fixture/mod.rs"]
pub mod fixture;
#[path = "golden/mod.rs"]
pub mod golden;
#[path = "situations/navmesh/mod.rs"]
mod navmesh;
