//! Rigid bodies' part of the hash.

use super::Hasher;
use crate::dynamics::{Impulse, Rigid};

impl Hasher<'_> {
    pub(super) fn body(&mut self, body: &Rigid) {
        let Rigid { desc, pose, velocity, mass, load, owed, sleep, .. } = body;
        self.words(&[
            desc.key,
            desc.mask,
            desc.flags.into(),
            body.is_asleep().into(),
            load.pushed.into(),
            load.pushed_before.into(),
        ]);
        self.pose(*pose);
        self.vectors(&[velocity.linear, velocity.angular, mass.centre, mass.inertia]);
        self.floats(&mass.principal_axes.to_array());
        self.floats(&desc.amounts().map(|(_, value, ..)| value));
        self.floats(&[load.borne, load.step, sleep.timer]);
        for Impulse { linear, angular } in [load.push, load.weight, *owed, sleep.weight] {
            self.vectors(&[linear, angular]);
        }
        for (placed, offset) in body.colliders(&self.scene.colliders) {
            self.words(&[placed.desc.key]);
            self.pose(offset);
        }
    }
}
