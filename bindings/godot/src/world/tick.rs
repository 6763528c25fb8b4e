//! The batch tick of every `FootholdCharacter3D`, and its place in Godot's frame.

use super::FootholdWorld;
use crate::stage::{SharedStage, physics_dt};
use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// The signal comes before every `_physics_process()`, and the deferred call after them all, so a tick takes the
/// input of its own frame. It needs no node, and the connection ends with the world.
pub fn start(world: &Gd<FootholdWorld>, node: &Gd<Node3D>) {
    node.get_tree().connect_flags("physics_frame", &world.callable("_end_frame"), ConnectFlags::DEFERRED);
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// Moves every FootholdCharacter3D that is `ticked` and not paused by `delta` seconds, from its input.
    #[func(gd_self)]
    fn tick(this: Gd<Self>, delta: f32) {
        let stage = this.bind().stage.clone();
        tick(&stage, delta);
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
fn tick(shared: &SharedStage, dt: f32) -> Option<()> {
    let mut stage = shared.lock()?;
    let mut nodes: Vec<_> = stage.characters().collect();
    if nodes.is_empty() {
        return None;
    }
    stage.begin_frame(None);
    let ticked: Vec<_> = nodes
        .iter_mut()
        .filter_map(|node| {
            let mut bound = node.bind_mut();
            let (character, _) = bound.refresh(&mut stage).filter(|&(_, is_ticked)| is_ticked)?;
            bound.prepare_tick(&mut stage, character, dt);
            drop(bound);
            Some((character, node))
        })
        .collect();
    stage.world.tick(dt).inspect_err(|error| godot_error!("Foothold: {error}")).ok()?;
    let outcome = |character| Some((stage.world.state(character).ok()?, stage.world.steering_state(character).ok()?));
    let arrivals: Vec<_> = ticked.into_iter().filter_map(|(c, node)| Some((outcome(c)?, node))).collect();
    let signals = stage.conclude();
    drop(stage);
    for ((state, steering), node) in arrivals.into_iter().filter(|(_, node)| node.is_instance_valid()) {
        let mut node = node.bind_mut();
        node.note_status(steering.status);
        node.arrive(state);
    }
    signals.emit();
    Some(())
}
