//! The methods that shadow CharacterBody3D's, and the queries that Foothold adds.

use super::FootholdBody3D;
use super::collision::FootholdCollision3D;
use crate::convert::{Report, angle, object, vector};
use crate::space::Space;
use foothold::{CharacterState, Compound, Part, SHAPE_FORCED, STATE_CRUSHED, STATE_STUCK, Vec3};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdBody3D {
    /// Moves by `velocity` for this frame, sliding along what it meets and climbing steps, and updates `velocity`.
    /// Returns whether it touched anything, the floor included.
    ///
    /// It may be called many times in a frame. A platform carries it once.
    #[func]
    fn move_and_slide(&mut self) -> bool {
        self.slide().is_some() && !self.last.hits.is_empty()
    }

    /// Snaps to the floor if it is within reach, even while rising. Does nothing on the floor.
    #[func]
    fn apply_floor_snap(&mut self) {
        self.snap();
    }

    /// Whether its last move ended on the floor.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.last.is_on_floor
    }

    /// Whether its last move met the floor and nothing else.
    #[func]
    fn is_on_floor_only(&self) -> bool {
        self.last.is_on_floor && !self.last.is_on_wall && !self.last.is_on_ceiling
    }

    /// Whether its last move met a wall. A step that it climbs is not one.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.last.is_on_wall
    }

    /// Whether its last move met a wall and nothing else.
    #[func]
    fn is_on_wall_only(&self) -> bool {
        self.last.is_on_wall && !self.last.is_on_floor && !self.last.is_on_ceiling
    }

    /// Whether its last move met a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.last.is_on_ceiling
    }

    /// Whether its last move met a ceiling and nothing else.
    #[func]
    fn is_on_ceiling_only(&self) -> bool {
        self.last.is_on_ceiling && !self.last.is_on_floor && !self.last.is_on_wall
    }

    /// The normal of the face underfoot, so on a step's edge it is the tread's. Zero in the air.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        vector(self.last.state.ground_normal)
    }

    /// The angle between the floor's normal and `up_direction`, in radians.
    #[func]
    fn get_floor_angle(&self, #[opt(default = Vector3::UP)] up_direction: Vector3) -> f32 {
        angle(self.get_floor_normal(), up_direction)
    }

    /// The normal of the last wall that it met in its last move.
    #[func]
    fn get_wall_normal(&self) -> Vector3 {
        self.last.wall_normal
    }

    /// How far it went by itself in its last move, without what a platform added.
    #[func]
    fn get_last_motion(&self) -> Vector3 {
        self.last.travel
    }

    /// How far it is from where its last move began.
    #[func]
    fn get_position_delta(&self) -> Vector3 {
        self.base().get_global_position() - self.last.start
    }

    /// The velocity at which it really went in its last move, with slopes, steps and platforms.
    #[func]
    fn get_real_velocity(&self) -> Vector3 {
        self.last.real_velocity
    }

    /// The velocity of its floor, or failing that its wall, where it touches.
    #[func]
    fn get_platform_velocity(&self) -> Vector3 {
        self.last.platform_velocity
    }

    /// The angular velocity of its floor.
    #[func]
    fn get_platform_angular_velocity(&self) -> Vector3 {
        let space = self.registration.as_ref().and_then(|registration| registration.world.space.lock());
        let CharacterState { ground_collider, ground_character, .. } = self.last.state;
        let spin = |space: &mut Space| {
            let (floor, _) = space.origin(ground_collider, ground_character, 0).filter(|(rid, _)| rid.is_valid())?;
            Some(space.mirror.spin(floor))
        };
        space.and_then(|mut space| spin(&mut space)).unwrap_or_default()
    }

    /// How many surfaces its last move met, the floor included.
    #[func]
    fn get_slide_collision_count(&self) -> i32 {
        self.last.hits.len() as i32
    }

    /// One of the surfaces that its last move met.
    #[func]
    fn get_slide_collision(&mut self, slide_idx: i32) -> Option<Gd<FootholdCollision3D>> {
        let count = self.last.hits.len();
        let Some(index) = usize::try_from(slide_idx).ok().filter(|&index| index < count) else {
            godot_error!("Foothold: slide_idx is {slide_idx}, but the last move had {count} slide collisions.");
            return None;
        };
        self.collisions.resize(count, None);
        if self.collisions[index].is_none() {
            self.collisions[index] = self.slide_collision(&self.last.hits[index]);
        }
        self.collisions[index].clone()
    }

    /// The last surface that its last move met, or null.
    #[func]
    fn get_last_slide_collision(&mut self) -> Option<Gd<FootholdCollision3D>> {
        let index = self.last.hits.len().checked_sub(1)?;
        self.get_slide_collision(index as i32)
    }

    /// It and `body` pass through each other, from its next move on.
    #[func]
    fn add_collision_exception_with(&mut self, body: Option<Gd<Node>>) {
        self.base_mut().add_collision_exception_with(body.as_ref());
        self.exceptions_due = 0;
    }

    /// Undoes `add_collision_exception_with()`.
    #[func]
    fn remove_collision_exception_with(&mut self, body: Option<Gd<Node>>) {
        self.base_mut().remove_collision_exception_with(body.as_ref());
        self.exceptions_due = 0;
    }

    /// Metres to add along `up_direction` to a camera or a model, to hide the pop of a step. It decays to zero.
    #[func]
    fn foothold_get_step_offset(&self) -> f32 {
        self.last.state.step_offset
    }

    /// The node that it stands on, or null.
    #[func]
    fn foothold_get_floor(&self) -> Option<Gd<Object>> {
        object(self.last.state.ground_user_data)
    }

    /// Radians by which its platform turned about `up_direction` in the last move. Rotate by this to turn with it.
    #[func]
    fn foothold_get_platform_yaw(&self) -> f32 {
        self.last.state.platform_yaw
    }

    /// What held back its last move, as one of FootholdWorld's `BLOCKED_` constants.
    #[func]
    fn foothold_get_blocked_by(&self) -> u32 {
        self.last.state.blocked_by
    }

    /// Whether it overlaps something, or is pinned by it, with no room to get free.
    #[func]
    fn foothold_is_stuck(&self) -> bool {
        self.last.state.flags & (STATE_STUCK | STATE_CRUSHED) != 0
    }

    /// Whether a capsule of this size would fit with its feet where they are, or under the middle of other shapes.
    /// Ask before standing up.
    #[func]
    fn foothold_has_room(&mut self, radius: f32, height: f32) -> bool {
        self.has_room(radius, height).unwrap_or(false)
    }
}

impl FootholdBody3D {
    fn has_room(&mut self, radius: f32, height: f32) -> Option<bool> {
        let registration = self.registration.clone()?;
        let body = self.base().clone();
        let mut space = registration.world.space.lock()?;
        space.begin_frame(Some(body.instance_id()));
        self.refresh_idle(&mut space);
        if let Some(shape) = self.parts.compound() {
            let ([low, high], character) = (shape.bounds(), registration.character());
            let centre = Vec3::new((low.x + high.x) / 2.0, low.y + height / 2.0, (low.z + high.z) / 2.0);
            let capsule = Compound::new(&[Part::capsule(radius, height).at(centre)], &[]).or_report(&body)?;
            let fits = space.reshape(character, Some(&capsule)).or_report(&body)?;
            return space.world.set_shape(character, Some(shape), SHAPE_FORCED).or_report(&body).map(|()| fits);
        }
        let desc = registration.desc();
        let inset = self.capsule.radius - desc.radius;
        let fits =
            space.resize(registration.character(), &desc, radius - inset, height - 2.0 * inset).or_report(&body)?;
        space.world.set_character_desc(registration.character(), &desc).or_report(&body)?;
        Some(fits)
    }
}
