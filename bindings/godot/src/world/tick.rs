//! The batch tick of every `FootholdCharacter3D`, and its place in Godot's frame.

use super::FootholdWorld;
use crate::convert::{physics_dt, reported};
use crate::space::{NodeRef, SharedSpace};
use godot::classes::Engine;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdWorld {
    /// Moves every FootholdCharacter3D that is `ticked` and not paused by `delta` seconds, from its input.
    /// Each FootholdNavmesh3D first spends its budget.
    #[func(gd_self)]
    fn tick(this: Gd<Self>, delta: f32) {
        let space = this.bind().space.clone();
        tick(&space, delta);
    }

    #[func(gd_self)]
    fn _end_frame(mut this: Gd<Self>) {
        if this.bind().auto_tick {
            Self::tick(this.clone(), physics_dt(&Engine::singleton()));
        }
        this.bind_mut().draw();
    }
}

/// No object is borrowed while a script runs, so handlers may call anything.
fn tick(shared: &SharedSpace, dt: f32) -> Option<()> {
    let mut space = shared.lock_to_move()?;
    let bodiless = space.members.values().filter(|member| !member.rid.is_valid());
    let nodes: Vec<_> = bodiless.map(|member| member.node.clone()).collect();
    if nodes.is_empty() && space.navmeshes.nodes.is_empty() {
        return None;
    }
    space.begin_frame(None);
    space.catch_up_gravity();
    space.update_navmeshes();
    let begin = |mut node: NodeRef| {
        let character = node.dyn_bind_mut().begin_tick(&mut space, dt)?;
        Some((character, node))
    };
    let ticked: Vec<_> = nodes.into_iter().filter_map(begin).collect();
    reported(space.world.tick(dt))?;
    let outcome = |character| Some((space.world.state(character).ok()?, space.world.steering_state(character).ok()?));
    let outcomes: Vec<_> = ticked.into_iter().filter_map(|(c, node)| Some((outcome(c)?, node))).collect();
    let signals = space.finish_move();
    drop(space);
    for ((state, steering), mut node) in outcomes.into_iter().filter(|(_, node)| node.is_instance_valid()) {
        node.dyn_bind_mut().end_tick(state, &steering);
    }
    signals.emit();
    Some(())
}
