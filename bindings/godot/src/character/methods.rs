//! What a script can do with a `FootholdCharacter3D`, and ask of it.

use super::FootholdCharacter3D;
use crate::convert::{hit_dictionary, object, point, triangle, user_data, vec3, vector};
use crate::world::FootholdWorld;
use foothold::{
    STATE_CRUSHED, STATE_GROUNDED, STATE_ON_CEILING, STATE_ON_WALL, STATE_SLIDING, STATE_STUCK, STATE_TELEPORTED,
};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Moves now by `displacement`, over `delta` seconds, with no gravity or acceleration. Turn `ticked` off first.
    #[func]
    fn move_by(&mut self, displacement: Vector3, delta: f32) {
        self.call_core(|this, space, character| {
            this.prepare_move(space, |world| world.move_reach(character, displacement.length(), delta));
            let _callback_may_read_the_node = this.base_mut();
            space.world.move_character(character, vec3(displacement), delta)
        });
    }

    /// Ticks it alone, from its input, while the others stay put.
    #[func]
    fn tick(&mut self, delta: f32) {
        self.call_core(|this, space, character| {
            this.prepare_tick(space, character, delta);
            this.reapply_ticked();
            let _callback_may_read_the_node = this.base_mut();
            space.world.tick_character(character, delta)
        });
        self.signal_steering(&self.steering_state());
    }

    /// Snaps to the floor if it is within `floor_snap_length`, from the air too.
    #[func]
    fn apply_floor_snap(&mut self) {
        self.call_core(|this, space, character| {
            this.prepare_move(space, |world| world.move_reach(character, 0.0, 0.0));
            space.world.snap_to_ground(character)
        });
    }

    /// Changes its velocity by `impulse`, in newton seconds, over its `mass`.
    #[func]
    fn apply_impulse(&mut self, impulse: Vector3) {
        self.call_core(|_, space, character| space.world.add_impulse(character, vec3(impulse)));
    }

    /// Changes its size with its feet planted. Returns false, and changes nothing, if there is no room.
    /// With `shapes` it is an error: use `try_shapes()`.
    #[func]
    fn resize(&mut self, new_radius: f32, new_height: f32) -> bool {
        let fits = self.call_core(|_, space, character| {
            let desc = space.world.character_desc(character)?;
            space.resize(character, &desc, new_radius, new_height)
        });
        if fits == Some(true) {
            (self.radius, self.height) = (new_radius, new_height);
        }
        fits == Some(true)
    }

    /// It and `node` pass through each other. `node` is a body, a GridMap, a CSG root or another character.
    #[func]
    fn add_collision_exception_with(&mut self, node: Gd<Node>) {
        self.remove_collision_exception_with(node.clone());
        let body = node.clone().try_cast::<PhysicsBody3D>().map_or(Rid::Invalid, |body| body.get_rid());
        self.exceptions.push((user_data(node.instance_id()), body));
    }

    /// Undoes `add_collision_exception_with()`.
    #[func]
    fn remove_collision_exception_with(&mut self, node: Gd<Node>) {
        self.exceptions.retain(|&(other, _)| other != user_data(node.instance_id()) && object(other).is_some());
    }

    /// Whether it stands on something.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.state.flags & STATE_GROUNDED != 0
    }

    /// Whether a wall or a steep slope blocked its last move.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.state.flags & STATE_ON_WALL != 0
    }

    /// Whether a ceiling blocked its last move.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.state.flags & STATE_ON_CEILING != 0
    }

    /// What held back its last move, as one of FootholdWorld's `BLOCKED_` constants.
    #[func]
    fn get_blocked_by(&self) -> u32 {
        self.state.blocked_by
    }

    /// The rest of its state after its last move: `floor` (the node), `floor_normal`, `floor_face_index`,
    /// `wall_normal`, `up`, `previous_position`, `previous_up`, `platform_velocity`, `frame_velocity`, `platform_yaw`,
    /// `turned` (radians about up), `step_offset`, and the flags `sliding`, `stuck`, `crushed` and `teleported`.
    #[func]
    fn get_state(&self) -> VarDictionary {
        let state = &self.state;
        vdict! {
            "floor" => &object(state.ground_user_data).to_variant(),
            "floor_normal" => vector(state.ground_normal),
            "floor_face_index" => triangle(state.ground_triangle),
            "wall_normal" => vector(state.wall_normal),
            "up" => vector(state.up),
            "previous_position" => point(state.previous_position),
            "previous_up" => vector(state.previous_up),
            "platform_velocity" => vector(state.platform_velocity),
            "frame_velocity" => vector(state.frame_velocity),
            "platform_yaw" => state.platform_yaw,
            "turned" => state.turned,
            "step_offset" => state.step_offset,
            "sliding" => state.flags & STATE_SLIDING != 0,
            "stuck" => state.flags & STATE_STUCK != 0,
            "crushed" => state.flags & STATE_CRUSHED != 0,
            "teleported" => state.flags & STATE_TELEPORTED != 0,
        }
    }

    /// The surfaces that its last move met, in order, each as FootholdWorld's queries give a hit.
    #[func]
    fn get_hits(&self) -> Array<VarDictionary> {
        let hits = self.registration.as_ref().and_then(|registration| {
            let space = registration.world.space.lock()?;
            Some(space.world.hits(registration.character()).ok()?.map(|hit| hit_dictionary(&hit)).collect())
        });
        hits.unwrap_or_default()
    }

    /// The world that it moves in. Null outside the tree.
    #[func]
    fn get_foothold_world(&self) -> Option<Gd<FootholdWorld>> {
        self.registration.as_ref().map(|registration| registration.world.object.clone())
    }
}
