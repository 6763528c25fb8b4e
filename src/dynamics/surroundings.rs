//! What a step of the rigid-body solver reads.

use super::Bodies;
use crate::character::Controller;
use crate::modes::driven::Thrust;
use crate::scene::Scene;
use glam::Vec3;
use std::ops::Index;

/// A force-driven character in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Driven {
    pub slot: usize,
    pub thrust: Thrust,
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
}
