//! Brings the core's character up to date with the node: its shape, its settings and where it has been put.

use super::FootholdBody3D;
use super::capsule::Capsule;
use super::inherited::{Inherited, floating_slide};
use crate::convert::{flags, position, user_data, vec3, vector};
use crate::stage::{Seat, Stage};
use foothold::{
    CHARACTER_DEBUG_RAYS, CHARACTER_EVENTS, CHARACTER_FLAT_FEET, CHARACTER_FLYING, CHARACTER_HOST_MOVED,
    CHARACTER_LEDGE_GUARD, CHARACTER_NO_CARRY, CHARACTER_PUSH_BODIES, CHARACTER_SHOVE, CHARACTER_STAND_ON_HEADS,
    Character, CharacterDesc, Result, World,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;

/// The smallest that the core accepts.
const LEAST_RADIUS: f32 = 0.01;

/// Where the node was when the core last agreed with it.
#[derive(Clone, Copy)]
pub struct Placed {
    pub origin: Vector3,
    /// From the origin to the lowest point of the core's capsule.
    pub to_feet: Vector3,
}

impl Placed {
    pub fn feet(&self) -> Vector3 {
        self.origin + self.to_feet
    }
}

/// The node as a move finds it.
pub struct Refreshed {
    pub character: Character,
    pub inherited: Inherited,
    pub place: Placed,
    /// The core does not know yet.
    pub was_put_here: bool,
    up: Vector3,
    radius: f32,
}

impl Refreshed {
    /// Puts the core's character where the node is, and `shift` further.
    pub fn teleport(&self, world: &mut World, shift: Vector3) -> Result<()> {
        // The core takes a new up direction in its next move, by turning about the centre of its lower cap.
        let turn = (self.up - vector(world.state(self.character)?.up)) * self.radius;
        world.teleport(self.character, position(self.place.feet() + turn + shift))
    }
}

impl FootholdBody3D {
    /// For a body that is not moving itself: others must still meet it where it is.
    pub fn refresh_idle(&mut self, stage: &mut Stage) {
        let Some(seat) = self.seat.clone() else { return };
        let body = self.base().clone();
        let Some(now) = self.refresh(stage, &seat, &body) else { return };
        // A bad place is reported when it moves.
        if !now.was_put_here || now.teleport(&mut stage.world, Vector3::ZERO).is_ok() {
            self.placed = Some(now.place);
        }
        stage.note_place(now.character, now.place.origin + self.capsule.offset, self.foothold_debug_draw);
    }

    pub(super) fn refresh(&mut self, stage: &mut Stage, seat: &Seat, node: &Gd<CharacterBody3D>) -> Option<Refreshed> {
        let body: &CharacterBody3D = node;
        let inherited = Inherited::read(body);
        let transform = body.get_global_transform();
        let shapes = self.shapes.update(&stage.mirror.server, body, seat.rid);
        let fitted = Capsule::fit(body, shapes, transform.basis, (!inherited.is_floating).then_some(inherited.up));
        self.capsule = fitted.unwrap_or(Capsule { axis: inherited.up, ..self.capsule });

        let mut desc = self.own_desc();
        inherited.fill(&mut desc, self.foothold_step_down, self.last.is_on_floor);
        // The skin is taken out of the capsule, so that the node's own shape rests where Godot would rest it.
        desc.skin = desc.skin.min(self.capsule.radius / 2.0).max(0.001);
        let inset = desc.skin - inherited.safe_margin;
        desc.radius = steady(self.capsule.radius - inset).max(LEAST_RADIUS);
        desc.height = steady(self.capsule.height - 2.0 * inset).max(2.0 * desc.radius);
        desc.up = vec3(self.capsule.axis);
        desc.user_data = user_data(node.instance_id_unchecked());
        // A body with no shape, or whose processing is disabled, meets nothing in Godot.
        let is_solid = fitted.is_some() && stage.mirror.server.body_get_space(seat.rid).is_valid();
        (desc.layers, desc.mask) =
            if is_solid { (body.get_collision_layer().into(), body.get_collision_mask().into()) } else { (0, 0) };
        if !self.is_carried(stage, body) {
            desc.flags |= CHARACTER_NO_CARRY;
        }

        let place =
            Placed { origin: transform.origin, to_feet: self.capsule.offset - self.capsule.axis * (desc.height / 2.0) };
        let stop_degrees =
            |desc: &CharacterDesc| (desc.flags & CHARACTER_FLYING != 0).then_some(desc.wall_stop_degrees);
        let before = (seat.character(), stop_degrees(&seat.desc()));
        let character = seat.configure(stage, desc, position(place.feet()))?;
        let floating_stop = stop_degrees(&seat.desc());
        if (character, floating_stop) != before {
            stage.world.set_velocity_callback(character, floating_stop.map(floating_slide)).ok()?;
        }
        if stage.frame() >= self.exceptions_due || character != before.0 {
            self.exceptions_due = stage.frame() + if self.foothold_survey_every_frame { 1 } else { stage.interval() };
            stage.mirror.read_exceptions(&node.clone().upcast());
        }
        let was_put_here = self.placed.is_none_or(|placed| {
            placed.origin != place.origin || placed.to_feet.distance_squared_to(place.to_feet) > 1e-8
        });
        Some(Refreshed { character, inherited, place, was_put_here, up: self.capsule.axis, radius: desc.radius })
    }

    fn own_desc(&self) -> CharacterDesc {
        let mut desc = CharacterDesc::default();
        desc.flags = flags([
            (true, CHARACTER_HOST_MOVED | CHARACTER_EVENTS),
            (self.foothold_debug_draw, CHARACTER_DEBUG_RAYS),
            (self.foothold_ledge_flat_feet || self.capsule.has_flat_feet, CHARACTER_FLAT_FEET),
            (self.foothold_ledge_guard, CHARACTER_LEDGE_GUARD),
            (self.foothold_push_bodies, CHARACTER_PUSH_BODIES),
            (self.foothold_shove, CHARACTER_SHOVE),
            (self.foothold_stand_on_heads, CHARACTER_STAND_ON_HEADS),
        ]);
        desc.key = self.foothold_key as u64;
        desc.skin = self.foothold_skin;
        desc.step_mode = self.foothold_step_mode;
        desc.step_height = self.foothold_step_height;
        desc.step_check_distance = self.foothold_step_check_distance;
        desc.step_smoothing_time = self.foothold_step_smoothing_time;
        desc.perch_radius = self.foothold_ledge_perch_radius;
        desc.launch_degrees = self.foothold_ledge_launch_degrees;
        desc.mass = self.foothold_mass;
        desc.push_force = self.foothold_push_force;
        desc
    }

    /// Whether `platform_floor_layers` lets its floor carry it.
    fn is_carried(&self, stage: &Stage, body: &CharacterBody3D) -> bool {
        let allowed = body.get_platform_floor_layers();
        allowed == u32::MAX
            || stage.mirror.layers(self.last.state.ground_collider).is_none_or(|layers| layers & allowed != 0)
    }
}

/// To a tenth of a millimetre, so that the rounding in a turning node's basis is not a change of size.
fn steady(length: f32) -> f32 {
    (length * 1e4).round() / 1e4
}
