//! The surface graph: where a crawler can be, how it gets from one place to the next, and the shortest way.
//!
//! Every point and link is a function of the geometry near it alone. So a rebuild of the region round a change gives
//! the graph that a full build would.

mod build;
mod bytes;
mod cells;
mod collection;
mod colliders;
mod graph;
mod job;
mod landmarks;
mod link;
pub(crate) mod mesh;
mod network;
mod pages;
mod path;
mod point;
mod relink;
mod sample;
mod search;
mod settings;
mod survey;
mod tools;

pub(crate) use collection::Graphs;
pub(crate) use graph::SurfaceGraph;
pub(crate) use path::Request;
