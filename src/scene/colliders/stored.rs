//! Colliders as bytes.

use super::{Colliders, Placed, PoseSpan, RigidPose, slot_of};
use crate::geometry::Shape;
use crate::record::{ColliderDesc, Result};
use crate::stored::*;

stored!(RigidPose = RigidPose::default(); { position: Place, rotation: Real::Unit });

// Only a change in the count of teleports means anything.
stored!(PoseSpan = PoseSpan::default(); { from: Nested, seconds: SECONDS, round: COUNTER } skip { teleports });

impl Colliders {
    /// Adds one that was stored. Its leg's round counts from the present one; see [`Colliders::skip_rounds`].
    pub fn create_with_leg(&mut self, desc: ColliderDesc, shape: Shape, leg: Option<PoseSpan>) -> Result<u64> {
        let id = self.create(desc, shape)?;
        if let Some(leg) = leg {
            let leg = PoseSpan { round: self.round() + leg.round, ..leg };
            let placed = Placed { leg, ..self.at(slot_of(id)).clone() };
            self.replace(slot_of(id), Some(Placed { tree_bounds: placed.swept_bounds(), ..placed }));
        }
        Ok(id)
    }

    /// Ends this round of posing, and lets so many more go by with nothing in them.
    pub fn skip_rounds(&mut self, rounds: u64) {
        self.now.round += rounds;
        self.end_round();
    }

    /// Whether a further pose would be in the present round.
    pub fn is_posing(&self) -> bool {
        self.now.posing
    }

    /// Takes back rounds that were skipped with nothing in them.
    pub fn resume_round(&mut self, round: u64, is_posing: bool) {
        (self.now.round, self.now.posing) = (round, is_posing && round > 0);
    }

    pub fn use_automatic_keys(&mut self, used: u64) {
        self.now.roster.use_automatic_keys(used);
    }
}
