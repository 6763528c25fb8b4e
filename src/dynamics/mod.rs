//! Rigid bodies, and the impulses that characters give them.

mod bodies;
mod body;
mod mass;
mod press;

pub(crate) use bodies::Bodies;
pub(crate) use body::{Impulse, Rigid, Twist};
pub(crate) use press::Presses;
