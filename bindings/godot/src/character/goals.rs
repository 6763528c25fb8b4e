//! Sending a `FootholdCharacter3D` somewhere.

use super::FootholdCharacter3D;

use crate::convert::{describe, position, vector};
use crate::stage::Stage;
use foothold::*;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Goes at full speed to `target`: a Vector3 for its feet, a FootholdCharacter3D or a FootholdBody3D.
    /// `wish_velocity` is ignored until `stop_steering()`. The goal ends if either node leaves the tree.
    #[func]
    fn seek(&mut self, target: Variant) {
        self.set_goal(GOAL_SEEK, &target);
    }

    /// As `seek()`, but slows so as to stop there.
    #[func(rename = arrive)]
    fn arrive_at(&mut self, target: Variant) {
        self.set_goal(GOAL_ARRIVE, &target);
    }

    /// As `seek()`, but goes away from `threat` until it is `flee_distance` off.
    #[func]
    fn flee(&mut self, threat: Variant) {
        self.set_goal(GOAL_FLEE, &threat);
    }

    /// Goes through `waypoints`, such as those from NavigationServer3D, and arrives at the last unless `looped`.
    #[func]
    fn follow_waypoints(&mut self, waypoints: PackedVector3Array, #[opt(default = false)] looped: bool) {
        let waypoints: Vec<_> = waypoints.as_slice().iter().copied().map(position).collect();
        let flags = if looped { PATH_LOOP } else { 0 };
        self.send(|stage, character| stage.world.set_path(character, &waypoints, flags));
    }

    /// Ends its goal, and loses the speed that it has gained. It follows `wish_velocity` again.
    #[func]
    fn stop_steering(&mut self) {
        self.send(|stage, character| stage.world.set_goal(character, &Goal::default()));
    }

    /// One of FootholdSteering's `STATUS_` values.
    #[func]
    fn get_steering_status(&self) -> u32 {
        self.steering_state().status
    }

    /// What steering did in the last tick: `status`; `collisions`, the times that it has run into a wall since it was
    /// first steered; the index of its `waypoint`; its `distance` to go; its `speed` with the gain; and its `wish`.
    #[func]
    fn get_steering_state(&self) -> VarDictionary {
        let state = self.steering_state();
        vdict! {
            "status" => state.status,
            "collisions" => state.collisions,
            "waypoint" => state.waypoint,
            "distance" => state.distance,
            "speed" => state.speed,
            "wish" => vector(state.wish),
        }
    }
}

impl FootholdCharacter3D {
    pub(super) fn steering_state(&self) -> SteeringState {
        let state = |seat: &crate::stage::Seat| seat.stage.lock()?.world.steering_state(seat.character()).ok();
        self.seat.as_deref().and_then(state).unwrap_or_default()
    }

    fn set_goal(&mut self, kind: u32, target: &Variant) {
        let place = target.try_to::<Vector3>().ok().map(position);
        let other = target.try_to::<Gd<Object>>().ok();
        self.send(|stage, character| {
            let is_target = |id| other.as_ref().is_some_and(|other| other.instance_id() == id);
            let member = || stage.members.iter().find(|(_, member)| is_target(member.node.instance_id()));
            let goal = place.map(|place| Goal::at(kind, place)).or_else(|| Some(Goal::of(kind, *member()?.0)));
            let goal = goal.ok_or_else(|| {
                let given = other.as_ref().map_or_else(|| target.to_string(), describe);

                let allowed = "a Vector3, or a FootholdCharacter3D or FootholdBody3D in the same world";
                Error::InvalidArgument(format!("the target is {given}; it must be {allowed}"))
            })?;
            stage.world.set_goal(character, &goal)
        });
    }

    fn send(&mut self, call: impl FnOnce(&mut Stage, Character) -> Result<()>) {
        self.act(|this, stage, character| {
            call(stage, character)?;
            // A goal hands it to the world's ticks, whatever `ticked` says.
            this.seat.iter().filter(|_| !this.ticked).for_each(|seat| seat.forget_settings());
            this.steering_status = stage.world.steering_state(character)?.status;
            Ok(())
        });
    }

    /// Hands in its steering, and returns the metres past its body that it will look.
    pub(super) fn prepare_steering(&mut self, stage: &mut Stage, character: Character) -> f32 {
        let node = self.to_gd();
        self.steering_link.apply(self.steering.as_ref(), &mut stage.world, character, &node)
    }

    /// After a tick: signals a change of status, once the world is free for the handlers to use.
    pub fn note_status(&mut self, status: u32) {
        let signal = match status {
            _ if std::mem::replace(&mut self.steering_status, status) == status => return,
            STEERING_ARRIVED => "goal_reached",
            STEERING_BLOCKED => "goal_blocked",
            _ => return,
        };
        self.to_gd().call_deferred("emit_signal", &[signal.to_variant()]);
    }
}
