//! Rigid bodies' part of the hash.

use super::Hasher;
use crate::dynamics::{Impulse, Rigid};

impl Hasher<'_> {
    pub(super) fn body(&mut self, body: &Rigid) {
        let Rigid { desc, pose, velocity, mass, load, owed, .. } = body;
        self.words(&[desc.key, desc.flags.into(), load.pushed.into(), load.pushed_before.into()]);
        self.pose(*pose);
        self.vectors(&[velocity.linear, velocity.angular, mass.centre, mass.inertia]);
        self.floats(&mass.principal_axes.to_array());
        self.floats(&[desc.mass, load.borne, load.step]);
        for Impulse { linear, angular } in [load.push, load.weight, *owed] {
            self.vectors(&[linear, angular]);
        }
        for (placed, offset) in body.colliders(&self.scene.colliders) {
            self.words(&[placed.desc.key]);
            self.pose(offset);
        }
    }
}
