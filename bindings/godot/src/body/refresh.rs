//! Brings the core's character up to date with the node: its shape, its settings and where it has been put.

use super::FootholdBody3D;
use super::base_settings::BaseSettings;
use super::capsule::{Capsule, Placement, SAME_PLACE};
use super::velocity::floating_slide;
use crate::convert::{flags, position, user_data, vec3, vector};
use crate::space::Space;
use crate::world::Registration;
use foothold::{
    CHARACTER_EVENTS, CHARACTER_FLAT_FEET, CHARACTER_FLYING, CHARACTER_HOST_MOVED, CHARACTER_NO_CARRY, Character,
    CharacterDesc, Result, World,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;

/// Metres: the smallest radius and skin that the core accepts.
const LEAST_RADIUS: f32 = 0.01;
const LEAST_SKIN: f32 = 0.001;

/// What was read from the node at the start of a move.
pub struct NodeState {
    pub character: Character,
    pub base_settings: BaseSettings,
    pub place: Placement,
    /// A script has moved the node, and the core's character has yet to follow.
    pub was_teleported: bool,
    up: Vector3,
    radius: f32,
}

impl NodeState {
    /// Puts the core's character where the node is, and `shift` further.
    pub fn teleport(&self, world: &mut World, shift: Vector3) -> Result<()> {
        // If up has changed, the next move turns the capsule about the centre of its lower cap, which shifts its
        // feet. This allows for that.
        let turn = (self.up - vector(world.state(self.character)?.up)) * self.radius;
        world.teleport(self.character, position(self.place.feet() + turn + shift))
    }
}

impl FootholdBody3D {
    /// Syncs a body outside a move of its own, so that others collide with it where it is.
    pub fn refresh_idle(&mut self, space: &mut Space) {
        let Some(registration) = self.registration.clone() else { return };
        let body = self.base().clone();
        let Some(now) = self.refresh(space, &registration, &body) else { return };
        // If the core refuses the place, the next move reports that.
        if !now.was_teleported || now.teleport(&mut space.world, Vector3::ZERO).is_ok() {
            self.placed = Some(now.place);
        }
        space.set_centre(now.character, now.place.origin + self.capsule.offset, self.foothold_debug_draw);
    }

    /// Gives the core the node's shape and settings, but does not move the character.
    pub(super) fn refresh(
        &mut self,
        space: &mut Space,
        registration: &Registration,
        node: &Gd<CharacterBody3D>,
    ) -> Option<NodeState> {
        let body: &CharacterBody3D = node;
        let base_settings = BaseSettings::read(body);
        let transform = body.get_global_transform();
        let shapes = self.shapes.update(&space.mirror.server, body, registration.rid);
        let fitted = Capsule::fit(body, shapes, transform.basis, base_settings.upright());
        self.capsule = fitted.unwrap_or(Capsule { axis: base_settings.up, ..self.capsule });

        let mut desc = self.character_desc();
        desc.flags |= CHARACTER_HOST_MOVED | CHARACTER_EVENTS;
        desc.flags |= flags([(self.capsule.has_flat_feet, CHARACTER_FLAT_FEET)]);
        desc.key = self.foothold_key as u64;
        base_settings.fill(&mut desc, self.foothold_step_down, self.last.is_on_floor);
        // The skin is taken out of the capsule, so that the node's own shape rests where Godot would rest it.
        desc.skin = desc.skin.min(self.capsule.radius / 2.0).max(LEAST_SKIN);
        let inset = desc.skin - base_settings.safe_margin;
        desc.radius = round_size(self.capsule.radius - inset).max(LEAST_RADIUS);
        desc.height = round_size(self.capsule.height - 2.0 * inset).max(2.0 * desc.radius);
        desc.up = vec3(self.capsule.axis);
        desc.user_data = user_data(node.instance_id_unchecked());
        // A body with no shape, or whose processing is disabled, meets nothing in Godot.
        let is_solid = fitted.is_some() && space.mirror.server.body_get_space(registration.rid).is_valid();
        (desc.layers, desc.mask) =
            if is_solid { (body.get_collision_layer().into(), body.get_collision_mask().into()) } else { (0, 0) };
        if !self.is_carried(space, body) {
            desc.flags |= CHARACTER_NO_CARRY;
        }

        let place = Placement {
            origin: transform.origin,
            to_feet: self.capsule.offset - self.capsule.axis * (desc.height / 2.0),
        };
        // A floating body slides by a callback that holds its stop angle, so a new angle needs a new callback.
        let stop_degrees =
            |desc: &CharacterDesc| (desc.flags & CHARACTER_FLYING != 0).then_some(desc.wall_stop_degrees);
        let before = (registration.character(), stop_degrees(&registration.desc()));
        let character = registration.configure(space, desc, position(place.feet()))?;
        let floating_stop = stop_degrees(&registration.desc());
        if (character, floating_stop) != before {
            space.world.set_velocity_callback(character, floating_stop.map(floating_slide)).ok()?;
        }
        if space.frame() >= self.exceptions_due || character != before.0 {
            self.exceptions_due = space.frame() + if self.foothold_survey_every_frame { 1 } else { space.interval() };
            space.mirror.read_exceptions(&node.clone().upcast());
        }
        let was_teleported = self.placed.is_none_or(|placed| {
            placed.origin != place.origin || placed.to_feet.distance_to(place.to_feet) > SAME_PLACE
        });
        Some(NodeState { character, base_settings, place, was_teleported, up: self.capsule.axis, radius: desc.radius })
    }

    /// Whether `platform_floor_layers` lets its floor carry it.
    fn is_carried(&self, space: &Space, body: &CharacterBody3D) -> bool {
        let allowed = body.get_platform_floor_layers();
        allowed == u32::MAX
            || space.mirror.layers(self.last.state.ground_collider).is_none_or(|layers| layers & allowed != 0)
    }
}

/// Rounds to `SAME_PLACE`, so that the rounding errors in a turning node's basis do not count as a change of size.
fn round_size(length: f32) -> f32 {
    const STEPS_PER_METRE: f32 = 1.0 / SAME_PLACE;
    (length * STEPS_PER_METRE).round() / STEPS_PER_METRE
}
