//! Sending a `FootholdCharacter3D` somewhere.

use super::FootholdCharacter3D;
use crate::convert::{Report, describe, position, vector};
use crate::mirror::Passenger;
use crate::space::Space;
use crate::world::Registration;
use foothold::*;
use godot::prelude::*;
use std::rc::Rc;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Goes at full speed to `target`: a Vector3 for its feet, or any Node3D, which it follows as that moves.
    /// `wish_velocity` is ignored until `stop_steering()`. The goal ends if either node leaves the tree.
    #[func]
    fn seek(&mut self, target: Variant) {
        self.set_goal(GOAL_SEEK, &target);
    }

    /// As `seek()`, but slows so as to stop there.
    #[func]
    fn arrive(&mut self, target: Variant) {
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
        self.change_goal(|space, character| space.world.set_path(character, &waypoints, flags));
    }

    /// Ends its goal, and loses the speed that it has gained. It follows `wish_velocity` again.
    #[func]
    fn stop_steering(&mut self) {
        self.change_goal(|space, character| space.world.set_goal(character, &Goal::default()));
    }

    /// One of FootholdSteering's `STATUS_` values.
    #[func]
    fn get_steering_status(&self) -> u32 {
        self.steering_state().status
    }

    /// What steering did in the last tick: `status`; `collisions`, the times that it has run into a wall since it was
    /// first steered; the index of its `waypoint`; its `distance` to go; its `speed` with the gain; its `wish`; and
    /// `link_kind`, the `LINK_` constant of FootholdNavmesh3D for the link that it is on.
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
            "link_kind" => state.link_kind,
        }
    }
}

impl FootholdCharacter3D {
    pub(super) fn steering_state(&self) -> SteeringState {
        let state = |it: &Rc<Registration>| it.world.space.lock()?.world.steering_state(it.character()).ok();
        self.registration.as_ref().and_then(state).unwrap_or_default()
    }

    fn set_goal(&mut self, kind: u32, target: &Variant) {
        let (located, mut pursued) = (self.locate(target), None);
        let is_set = self.change_goal(|space, character| {
            let (place, node) = located?;
            let member = node.as_ref().and_then(|node| space.character_of(node.instance_id()));
            pursued = node.filter(|_| member.is_none()).map(|node| (kind, node.instance_id()));
            space.world.set_goal(character, &member.map_or(Goal::at(kind, position(place)), |it| Goal::of(kind, it)))
        });
        if is_set {
            self.pursued = pursued;
        }
    }

    /// Where a script's target is, and its node if it is one.
    pub(super) fn locate(&self, target: &Variant) -> Result<(Vector3, Option<Gd<Node3D>>)> {
        let node = target.try_to::<Gd<Node3D>>().ok().filter(|node| self.shares_world(node));
        let place = target.try_to::<Vector3>().ok().or(node.as_ref().map(|node| node.get_global_position()));
        place.map(|place| (place, node)).ok_or_else(|| {
            let given = target.try_to::<Gd<Object>>().as_ref().map_or_else(|_| target.to_string(), describe);
            Error::InvalidArgument(format!(
                "the target is {given}; it must be a Vector3, or a Node3D in the same world"
            ))
        })
    }

    fn shares_world(&self, node: &Node3D) -> bool {
        node.is_inside_tree() && self.base().is_inside_tree() && node.get_world_3d() == self.base().get_world_3d()
    }

    /// Moves its goal to where the node that it pursues now is, or ends it if that has gone.
    pub(super) fn pursue(&mut self, space: &mut Space, character: Character) {
        let Some((kind, node)) = self.pursued.take() else { return };
        // Loaded bytes, or clearing `steering`, may have ended the goal.
        if space.world.steering_state(character).is_ok_and(|state| state.status != STEERING_IDLE) {
            let node = Gd::<Node3D>::try_from_instance_id(node).ok().filter(|node| self.shares_world(node));
            let goal = node.as_ref().map(|node| Goal::at(kind, position(node.get_global_position())));
            let outcome = space.world.set_goal(character, &goal.unwrap_or_default()).or_report(&self.to_gd());
            self.pursued = outcome.and(node).map(|node| (kind, node.instance_id()));
        }
    }

    fn change_goal(&mut self, call: impl FnOnce(&mut Space, Character) -> Result<()>) -> bool {
        let changed = self.call_core(|this, space, character| {
            call(space, character)?;
            this.pursued = None;
            space.mirror.records.frames.remove(&Passenger::GoalOf(character));
            this.reapply_ticked();
            this.steering_status = space.world.steering_state(character)?.status;
            Ok(())
        });
        changed.is_some()
    }

    /// Signals what steering has changed. The signals are deferred, so that their handlers find the world unlocked.
    pub fn signal_steering(&mut self, state: &SteeringState) {
        self.signal_link(state);
        let status = state.status;
        let signal = match status {
            _ if std::mem::replace(&mut self.steering_status, status) == status => return,
            STEERING_ARRIVED => "goal_reached",
            STEERING_BLOCKED => "goal_blocked",
            _ => return,
        };
        self.to_gd().call_deferred("emit_signal", &[signal.to_variant()]);
    }
}
