//! What a step of the rigid-body solver reads.

use super::Bodies;
use crate::character::Controller;
use crate::modes::driven::Thrust;
use crate::scene::{Placed, Scene};
use glam::Vec3;
use std::ops::Index;

/// The keys and slots that a search of the scene has found. It has room for all that there are.
pub(super) type Found = Vec<(u64, usize)>;

/// A force-driven character in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Driven {
    pub slot: usize,
    pub key: u64,
    pub thrust: Thrust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Who {
    /// By its slot.
    Body(usize),
    /// By its index among the tick's force-driven characters.
    Driven(usize),
}

/// The world as a step finds it.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub bodies: &'a Bodies,
    pub driven: &'a [Driven],
    /// By slot.
    pub controllers: &'a dyn Index<usize, Output = Controller>,
    pub gravity: Vec3,
    pub dt: f32,
    pub seen: u64,
}

impl<'a> Surroundings<'a> {
    pub fn controller(&self, slot: usize) -> &'a Controller {
        &self.controllers[slot]
    }

    /// The character with this key, if the step drives it.
    pub fn driven_with(&self, key: u64) -> Option<Who> {
        self.driven.binary_search_by_key(&key, |driven| driven.key).ok().map(Who::Driven)
    }

    /// Whether the host has a collider move during the step.
    pub fn is_posed(&self, placed: &Placed) -> bool {
        placed.moved_since(self.seen) && self.bodies.simulating(placed.id).is_none()
    }
}
