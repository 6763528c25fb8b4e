//! The level as baking reads it, and the real character that it tries there.

use super::settings::Settings;
use super::space::Space;
use crate::character::{Context, Controller};
use crate::collide::{Rules, Scratch, can_stand};
use crate::geometry::Capsule;
use crate::math::{Aabb, Frame};
use crate::record::*;
use crate::scene::{Cache, Filter, Ignored, Probe, Scene, stale_id};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// Seconds in a tick of a trial.
pub(super) const TRIAL_DT: f32 = 1.0 / 40.0;
/// The share of a cell that is kept clear round the body, for what lies between the centres of two cells.
const BETWEEN_CENTRES: f32 = 0.1;
/// The flags of a character that bear on where it can go.
const TRIED_FLAGS: u32 = CHARACTER_INSTANT_VELOCITY
    | CHARACTER_FLAT_FEET
    | CHARACTER_CONSTANT_SPEED
    | CHARACTER_SLIDE_ON_SLOPES
    | CHARACTER_UNCONSTRAINED_VELOCITY
    | CHARACTER_STRICT_SNAP;
/// To a trial a ship stands still.
const UNCARRIED: u32 = CHARACTER_NO_CARRY | CHARACTER_NO_PUSH_BY_PLATFORMS | CHARACTER_NO_PLATFORM_MOMENTUM;

#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub settings: &'a Settings,
    pub scene: &'a Scene,
    pub space: Space,
    /// The colliders that are left out.
    pub moving: &'a Ignored,
}

impl<'a> Level<'a> {
    pub fn up(&self) -> Vec3 {
        self.space.vector_to_world(DVec3::Y).as_vec3()
    }

    pub fn context(&self) -> Context<'a> {
        Context::new(self.scene, -self.up() * self.settings.walker.gravity, TRIAL_DT)
    }

    /// A character that is in no world, with its feet at a place in the mesh's space.
    pub fn stand_in(&self, rules: &Arc<Rules>, feet: DVec3) -> Controller {
        let carrying = if self.settings.desc.platform.id == 0 { 0 } else { UNCARRIED };
        let position = Position::of(self.space.to_world(feet - DVec3::Y * f64::from(rules.lowest)));
        let desc =
            CharacterDesc { flags: self.settings.walker.desc.flags & TRIED_FLAGS | carrying, position, ..rules.desc };
        let mut walker =
            Controller::new(stale_id(true), &desc, rules.clone(), -self.up(), self.scene.colliders.round());
        walker.extras().ignored = self.moving.clone();
        walker
    }

    /// Whether a stand-in could be on the ground that was sampled at `feet`.
    pub fn fits(&self, stand_in: &mut Controller, feet: DVec3, scratch: &mut Scratch) -> bool {
        let Settings { climb, cell, desc, .. } = *self.settings;
        stand_in.motion.position = self.space.to_world(feet + DVec3::Y * f64::from(desc.skin));
        can_stand(&mut stand_in.mover(&self.context(), scratch, None), 1.1 * climb, BETWEEN_CENTRES * cell as f32)
    }

    pub fn is_in_solid(&self, point: DVec3, cache: &mut Cache, scratch: &mut Scratch) -> bool {
        let (NavmeshDesc { mask, skin, .. }, frame) =
            (self.settings.desc, Frame::new(self.space.to_world(point), Vec3::Y));
        let workspace = scratch.workspace.for_capsule(Capsule { radius: skin, length: 0.0 });
        let (mut probe, mut is_inside) =
            (Probe::new(self.scene, Filter::new(0, mask, self.moving, skin), frame, cache, workspace, None), false);
        probe.begin(Aabb::around(Vec3::ZERO, Vec3::ZERO));
        probe.touching(Vec3::ZERO, 0.0, |contact| is_inside |= contact.gap(Vec3::ZERO) < -2.0 * skin);
        is_inside
    }
}
