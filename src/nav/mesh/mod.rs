//! Navigation meshes: where a walker can stand, the links between those places, and the ways over them.
//!
//! A tile's polygons are a function of the colliders in it, and its links of the tiles round it. So baking again round
//! a change gives the mesh that a whole bake would.

mod bake;
mod baker;
mod bytes;
mod changes;
mod collection;
mod corridor;
mod erosion;
mod faces;
mod ground;
mod guide;
mod ladders;
mod level;
mod link;
mod linking;
mod listing;
mod navmesh;
mod path;
mod proof;
mod query;
mod regions;
mod requests;
mod search;
mod settings;
mod space;
mod survey;
mod tile;

pub(crate) use baker::Baker;
pub(crate) use collection::Navmeshes;
pub(crate) use guide::{Ahead, Destination, Guide, Way};
pub(crate) use link::{Body, Link};
pub(crate) use listing::listed_path;
pub(crate) use navmesh::Navmesh;
pub(crate) use query::Place;
pub(crate) use settings::{Settings, Walker};
pub(crate) use space::{Space, flat, raised};
