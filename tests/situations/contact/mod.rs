//! What the contact model promises, each swept over the sizes and angles at which it could fail.

mod guard;
mod progress;
mod reasons;
mod room;
mod support;

use crate::fixture::*;

/// Every material, up and drive, at 60 Hz.
fn at_60_hz() -> Runs {
    runs().rates(&[60])
}

/// Plays a case on a stage of its own, and names it if it fails.
fn afresh(stage: &Stage, name: String, case: impl FnOnce(&mut Stage)) {
    eprintln!("{name}");
    case(&mut Stage::new(stage.setup));
}
