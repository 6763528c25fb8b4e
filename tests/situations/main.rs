//! What characters do, through the public API: a file for each situation. `fixture` says how to write one.
//!
//! Unless a test says otherwise: radius 0.3, height 1.8, skin 0.01, step height and snap 0.3, slope limit 45°,
//! gravity 9.81 and jump 5 m/s. Expected values come from the geometry.

#[allow(missing_docs)]
pub mod fixture;
#[allow(missing_docs)]
#[path = "../golden/mod.rs"]
pub mod golden;

mod assist;
mod awkward;
mod caches;
mod colliders;
mod contact;
mod corners;
mod crawling;
mod crowds;
mod determinism;
mod drawing;
mod events;
mod extremes;
mod fading;
mod falling;
mod force_drive;
mod frames;
mod gravity;
mod light_bodies;
mod mirrored_bodies;
mod motor;
mod moves;
mod navmesh;
mod passes;
mod platforms;
mod precision;
mod properties;
mod queries;
mod reach;
mod recording;
mod replay;
mod rubble;
mod saving;
mod seams;
mod shapes;
mod simulated_bodies;
mod slopes;
mod snapping;
mod soak;
mod stances;
mod steering;
mod step_lift;
mod steps;
mod walls;
