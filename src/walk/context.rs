//! What a move is given: the world round it, buffers, and how far to go.

use crate::geometry::Contact;
use crate::scene::{Neighbours, Scene, Workspace};
use glam::Vec3;

/// Buffers that one thread uses for every character in turn.
#[derive(Debug)]
pub(crate) struct Scratch {
    pub workspace: Workspace,
    /// Characters' slots in key order.
    pub order: Vec<usize>,
    /// The keys and slots of those near a character that moves alone on a platform.
    pub riders: Vec<(u64, usize)>,
    pub(super) contacts: Vec<Contact>,
    pub(super) pushers: Vec<u64>,
    pub crawl: crate::crawl::Buffers,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            workspace: Workspace::default(),
            order: Vec::new(),
            riders: Vec::with_capacity(32),
            contacts: Vec::with_capacity(128),
            pushers: Vec::with_capacity(32),
            crawl: Default::default(),
        }
    }
}

/// What is the same for every character in a tick or move.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub gravity: Vec3,
    pub dt: f32,
    /// How characters on `character_layers` block.
    pub neighbours: Neighbours,
    pub character_layers: u64,
}

/// How far a character is asked to go, in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub displacement: Vec3,
    pub velocity: Vec3,
    /// Where it wants to go, which momentum may not yet have followed.
    pub heading: Vec3,
    /// Level velocity from sliding down a steep slope, which is in neither of the first two.
    pub slide: Vec3,
}
