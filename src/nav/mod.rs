//! The surface graph: where a crawler can be, how it gets from one place to the next, and the shortest way.
//!
//! Every point and link is a function of the geometry near it alone. So a rebuild of the region round a change gives
//! the graph that a full build would.

mod build;
mod bytes;
mod cells;
mod commit;
mod graph;
mod landmarks;
mod link;
mod path;
mod relink;
mod sample;
mod search;
mod survey;
mod tools;

pub(crate) use graph::SurfaceGraph;
pub(crate) use path::Request;
pub(crate) use tools::Tools;
