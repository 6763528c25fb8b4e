//! Rigid bodies: the impulses that characters give them, and rapier's simulation of those that the host leaves to it.

mod bodies;
mod body;
mod contacts;
mod hull;
mod islands;
mod mass;
mod member;
mod nearby;
mod press;
mod shapes;
mod simulation;
mod sleep;
mod solver;
mod stored;
mod surroundings;

pub(crate) use bodies::{BYTES_IN_PART, Bodies};
pub(crate) use body::{Impulse, Rigid, Twist};
pub(crate) use press::Presses;
pub(crate) use simulation::{Simulation, StepSettings};
pub(crate) use surroundings::Driven;
use surroundings::{Found, Surroundings, Who};
