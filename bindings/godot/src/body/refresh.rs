//! Brings the core's character up to date with the node: its shape, its settings and where it has been put.

use super::FootholdBody3D;
use super::base_settings::BaseSettings;
use super::shapes::{Capsule, Placement, SAME_PLACE};
use super::velocity::floating_slide;
use crate::convert::{Report, position, user_data, vec3, vector};
use crate::space::Space;
use crate::world::Registration;
use foothold::{
    CHARACTER_CARRY_RIDERS, CHARACTER_EVENTS, CHARACTER_FLYING, CHARACTER_HOST_MOVED, CHARACTER_NO_CARRY,
    CHARACTER_NO_PLATFORM_TURN, Character, CharacterDesc, Compound, Result, SHAPE_FORCED, Vec3, World,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;

/// Metres: the smallest radius and skin that the core accepts.
const LEAST_RADIUS: f32 = 0.01;
const LEAST_SKIN: f32 = 0.001;
/// Radians between two ups that are only rounding.
const SAME_UP: f32 = 1e-5;
/// The share of its own height that a body climbs at most, while its step height is left at the default.
const STEP_SHARE: f32 = 1.0 / 3.0;

/// What was read from the node at the start of a move.
pub struct NodeState {
    pub character: Character,
    pub base_settings: BaseSettings,
    pub place: Placement,
    pub basis: Basis,
    /// A script has moved the node, and the core's character has yet to follow.
    pub was_teleported: bool,
    up: Vector3,
    radius: f32,
    /// A plain capsule has none.
    facing: Option<Vector3>,
    /// Seconds in which a script has moved it, if that takes its riders along.
    pub carries_over: Option<f32>,
}

impl NodeState {
    /// Puts the core's character where the node is, and `shift` further.
    pub fn teleport(&self, world: &mut World, shift: Vector3) -> Result<()> {
        let (character, feet) = (self.character, self.place.feet() + shift);
        let turn = self.up - vector(world.state(character)?.up);
        let put = |world: &mut World, feet: Vector3| match self.carries_over {
            Some(dt) if turn.length() <= SAME_UP => world.place(character, position(feet), dt),
            _ => world.teleport(character, position(feet)),
        };
        let Some(facing) = self.facing else {
            // If up has changed, the next move turns the capsule about the centre of its lower cap, which shifts its
            // feet. This allows for that.
            return put(world, feet + turn * self.radius);
        };
        // The core would sweep a shape to its new up, and might refuse. After a teleport, a move takes it as it is.
        if turn.length() > SAME_UP {
            world.teleport(character, position(feet))?;
            world.move_character(character, Vec3::default(), 0.0)?;
            while world.poll_event().is_some() {}
        }
        world.set_facing(character, vec3(facing))?;
        put(world, feet)
    }
}

impl FootholdBody3D {
    /// Syncs a body outside a move of its own, so that others collide with it where it is.
    pub fn refresh_idle(&mut self, space: &mut Space) {
        let Some(registration) = self.registration.clone() else { return };
        let body = self.base().clone();
        let Some(now) = self.refresh(space, &registration, &body, Vector3::ZERO) else { return };
        // If the core refuses the place, the next move reports that.
        if !now.was_teleported || now.teleport(&mut space.world, Vector3::ZERO).is_ok() {
            self.placed = Some(now.place);
        }
        if let Ok(state) = space.world.state(now.character) {
            space.note_state(now.character, &registration.desc(), &state, self.foothold_debug_draw);
        }
    }

    /// Gives the core the node's shape and settings, but does not move the character. `velocity` is that of the
    /// coming move.
    pub(super) fn refresh(
        &mut self,
        space: &mut Space,
        registration: &Registration,
        node: &Gd<CharacterBody3D>,
        velocity: Vector3,
    ) -> Option<NodeState> {
        let body: &CharacterBody3D = node;
        let base_settings = BaseSettings::read(body);
        let transform = body.get_global_transform();
        let facing = self.read_shapes(space, registration, node, transform.basis, &base_settings);
        let up = if facing.is_some() { base_settings.up } else { self.capsule.axis };

        let mut desc = self.character_desc();
        desc.flags |= CHARACTER_HOST_MOVED | CHARACTER_EVENTS | CHARACTER_NO_PLATFORM_TURN;
        desc.key = self.foothold_key as u64;
        if desc.step_height == CharacterDesc::default().step_height {
            let of_parts = self.parts.compound().map(Compound::bounds).map(|[low, high]| high.y - low.y);
            desc.step_height = desc.step_height.min(round_size(STEP_SHARE * of_parts.unwrap_or(self.capsule.height)));
        }
        let floor = self.last.is_on_floor.then_some(vector(self.last.state.ground_normal));
        // A static floor that a script lowers is falling away, and is no step.
        let is_dropped =
            || self.last.platform_velocity == Vector3::ZERO && space.mirror.is_moving(self.last.state.ground_collider);
        base_settings.fill(&mut desc, self.foothold_step_down && !is_dropped(), floor, velocity);
        let to_feet = if facing.is_some() {
            // A corner cannot have a skin taken out of it and stay sharp, so parts have Godot's margin as theirs.
            desc.skin = base_settings.safe_margin.max(LEAST_SKIN);
            // The capsule is unused, but the core checks the skin against it.
            desc.radius = desc.radius.max(desc.skin);
            desc.height = desc.height.max(2.0 * desc.radius);
            Vector3::ZERO
        } else {
            // The skin is taken out of the capsule, so that the node's own shape rests where Godot would rest it.
            desc.skin = desc.skin.min(self.capsule.radius / 2.0).max(LEAST_SKIN);
            let inset = desc.skin - base_settings.safe_margin;
            desc.radius = round_size(self.capsule.radius - inset).max(LEAST_RADIUS);
            desc.height = round_size(self.capsule.height - 2.0 * inset).max(2.0 * desc.radius);
            self.capsule.offset - up * (desc.height / 2.0)
        };
        desc.up = vec3(up);
        desc.user_data = user_data(node.instance_id_unchecked());
        // A body with no shape, or whose processing is disabled, meets nothing in Godot.
        let is_solid =
            !self.shapes.pieces.is_empty() && space.mirror.server.body_get_space(registration.rid).is_valid();
        (desc.layers, desc.mask) =
            if is_solid { (body.get_collision_layer().into(), body.get_collision_mask().into()) } else { (0, 0) };
        // Anyone can stand on a carrier, so a capsule becomes one only under someone who stands on heads.
        if facing.is_none() && !space.mounts.is_ridden(registration.character()) {
            desc.flags &= !CHARACTER_CARRY_RIDERS;
        }
        if !self.is_carried(space, body) {
            desc.flags |= CHARACTER_NO_CARRY;
        }

        let place = Placement { origin: transform.origin, to_feet };
        let known = registration.character();
        let character = registration.configure(space, desc, position(place.feet()))?;
        // A floating body slides by a callback that holds its stop angle, so a new angle needs a new callback.
        let accepted = registration.desc();
        let floating_stop = (accepted.flags & CHARACTER_FLYING != 0).then_some(accepted.wall_stop_degrees);
        if self.callback_for.replace((character, floating_stop)) != Some((character, floating_stop)) {
            space.world.set_velocity_callback(character, floating_stop.map(floating_slide)).ok()?;
        }
        let has_new_up = self.give_shape(space, character, facing, up).or_report(node)?;
        if space.frame() >= self.exceptions_due || character != known {
            self.exceptions_due = space.frame() + if self.foothold_survey_every_frame { 1 } else { space.interval() };
            space.mirror.read_exceptions(node, registration.rid);
        }
        let was_teleported = has_new_up
            || self.placed.is_none_or(|placed| {
                placed.origin != place.origin || placed.to_feet.distance_to(place.to_feet) > SAME_PLACE
            });
        let carries_over = self.placed.and_then(|placed| space.carry_time(placed.feet(), place.feet()));
        let radius = desc.radius;
        Some(NodeState {
            character,
            base_settings,
            place,
            basis: transform.basis,
            was_teleported,
            up,
            radius,
            facing,
            carries_over,
        })
    }

    /// Brings `capsule` and `parts` up to date. With parts, it returns the way that they face.
    fn read_shapes(
        &mut self,
        space: &mut Space,
        registration: &Registration,
        node: &Gd<CharacterBody3D>,
        basis: Basis,
        settings: &BaseSettings,
    ) -> Option<Vector3> {
        self.shapes.read(&space.mirror.server, node, registration.rid);
        let plain = self.shapes.plain(basis, settings.upright());
        self.capsule = plain.unwrap_or(Capsule { axis: settings.up, ..self.capsule });
        let (facing, tilt) = plain.is_none().then(|| self.shapes.level(basis, settings.up)).unzip();
        let pieces = if plain.is_some() { &[] } else { &self.shapes.pieces[..] };
        if self.parts.update(pieces, tilt.unwrap_or_default()).or_report(node) == Some(true) {
            space.mirror.warn_of_hull(&node.clone().upcast(), pieces);
        }
        facing.filter(|_| self.parts.parts.is_some())
    }

    /// Returns whether it has parts that the core holds about another up, which takes a teleport to change.
    fn give_shape(
        &self,
        space: &mut Space,
        character: Character,
        facing: Option<Vector3>,
        up: Vector3,
    ) -> Result<bool> {
        space.world.set_shape(character, self.parts.compound(), SHAPE_FORCED)?;
        if let Some(member) = space.members.get_mut(&character) {
            member.shape_indices.clear();
            match &self.parts.parts {
                Some(parts) => member.shape_indices.extend(&parts.indices),
                None => member.shape_indices.extend(self.shapes.pieces.first().map(|piece| piece.index)),
            }
        }
        let Some(facing) = facing else { return Ok(false) };
        if vector(space.world.state(character)?.up).distance_to(up) > SAME_UP {
            return Ok(true);
        }
        space.world.set_facing(character, vec3(facing)).map(|()| false)
    }

    /// Whether `platform_floor_layers` lets its floor carry it.
    fn is_carried(&self, space: &Space, body: &CharacterBody3D) -> bool {
        let allowed = body.get_platform_floor_layers();
        let mount = || Some(space.world.character_desc(self.last.state.ground_character).ok()?.layers as u32);
        allowed == u32::MAX
            || space.mirror.layers(self.last.state.ground_collider).or_else(mount).is_none_or(|it| it & allowed != 0)
    }
}

/// Rounds to `SAME_PLACE`, so that the rounding errors in a turning node's basis do not count as a change of size.
fn round_size(length: f32) -> f32 {
    const STEPS_PER_METRE: f32 = 1.0 / SAME_PLACE;
    (length * STEPS_PER_METRE).round() / STEPS_PER_METRE
}
