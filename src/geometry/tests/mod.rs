//! The kernel against parry, which finds the same answers by other means.

mod hulls;
mod kernel;
mod pairs;
