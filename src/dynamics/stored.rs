//! Rigid bodies as bytes.

use super::body::{Load, Part, Sleep};
use super::mass::Mass;
use super::{Bodies, Impulse, Rigid, Twist};
use crate::record::*;
use crate::scene::{Colliders, RigidPose};
use crate::stored::*;

/// Newton seconds, or their moment: the heaviest body at the greatest speed, at the end of the longest arm.
const IMPULSE: Real = Real::Within(1e25);

stored!(Sleep = Sleep::default(); { timer: SECONDS, surroundings: Maybe(WHOLE), weight: Nested } skip { checked });

stored!(Rigid = Rigid::new(0, BodyDesc::default(), RigidPose::default()); {
    desc: Nested, pose: Nested, velocity: Nested, mass: Nested, parts: List(Nested), load: Nested, sleep: Nested,
    owed: Nested,
} skip { id });

stored!(Twist = Twist::default(); { linear: SPEED, angular: SPEED });

stored!(Mass = Mass::default(); { centre: LENGTH, inertia: FINITE, principal_axes: Real::Unit });

stored!(Part = Part { id: 0, offset: RigidPose::default() }; { id: Id::Needed, offset: Nested });

stored!(Load = Load::default(); {
    step: SECONDS, push: Nested, weight: Nested, borne: SECONDS, pushed: Flag, pushed_before: Flag,
});

stored!(Impulse = Impulse::default(); { linear: IMPULSE, angular: IMPULSE });

impl Rigid {
    /// Itself, without the colliders that have been destroyed.
    pub fn stored(&self, colliders: &Colliders) -> Self {
        let parts = self.parts.iter().copied().filter(|part| colliders.get(part.id).is_some()).collect();
        Self { parts, ..self.clone() }
    }

    /// For one that has been read.
    pub fn check(&self) -> Result<()> {
        check::position("position", Position::of(self.pose.position))?;
        let inertia = self.mass.inertia.to_array();
        if inertia.iter().any(|&moment| moment != 0.0 && moment < LEAST_INERTIA) {
            return Err(check::invalid("inertia", inertia, format_args!("0, or at least {LEAST_INERTIA:e}")));
        }
        self.desc.checked().map(drop)
    }
}

impl Bodies {
    /// Adds one that has been read. `id_of` gives the present id of each of its colliders.
    pub fn create_stored(&mut self, body: Rigid, id_of: impl Fn(u64) -> u64, colliders: &mut Colliders) -> Result<()> {
        let parts: std::sync::Arc<[Part]> =
            body.parts.iter().map(|&part| Part { id: id_of(part.id), ..part }).collect();
        let slot = self.create(body.desc, body.pose)?;
        self.set_colliders(slot, &parts.iter().map(|part| Collider { id: part.id }).collect::<Vec<_>>(), colliders);
        *self.at_mut(slot) = Rigid { id: self.at(slot).id, parts, ..body };
        Ok(())
    }
}
