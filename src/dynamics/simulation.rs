//! One step of all that rapier moves: simulated bodies and force-driven characters.

use super::islands::{self, Member, Who};
use super::shapes::Shapes;
use super::solver::{self, Stepped};
use super::{Bodies, Driven, Surroundings};
use crate::character::Controller;
use crate::modes::driven::follow_solver;
use crate::record::{BODY_SIMULATED, displaced};
use crate::scene::{RigidPose, Scene};
use glam::Vec3;
use std::ops::IndexMut;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StepSettings {
    pub gravity: Vec3,
    pub dt: f32,
    /// Colliders posed since this round move during the step.
    pub seen: u64,
    /// Otherwise bodies stay as they are, and only the characters move.
    pub with_bodies: bool,
}

/// Holds only what saves time.
#[derive(Debug, Default)]
pub(crate) struct Simulation {
    shapes: Shapes,
    found: Vec<(u64, usize)>,
    slots: Vec<usize>,
}

impl Simulation {
    /// The scene's proxies are up to date, and `driven` is in key order.
    pub fn step(
        &mut self,
        settings: StepSettings,
        scene: &mut Scene,
        bodies: &mut Bodies,
        controllers: &mut impl IndexMut<usize, Output = Controller>,
        driven: &mut [Driven],
    ) {
        let StepSettings { gravity, dt, seen, with_bodies } = settings;
        self.slots.clear();
        if with_bodies {
            self.slots.extend(bodies.roster.slots().filter(|&slot| bodies.at(slot).desc.has(BODY_SIMULATED)));
        }
        self.slots.iter().for_each(|&slot| bodies.at_mut(slot).stir(&scene.colliders, gravity, dt, &mut self.found));

        let around = Surroundings { scene, bodies, driven, controllers, gravity, dt, seen };
        let awake = self.slots.iter().filter(|&&slot| !bodies.at(slot).is_asleep()).map(|&slot| Who::Body(slot));
        let islands = islands::gather(awake.chain((0..driven.len()).map(Who::Driven)), with_bodies, &around);
        let results: Vec<_> = islands.iter().map(|island| solver::step(island, &around, &mut self.shapes)).collect();

        let mut drowsy = Vec::new();
        for (island, results) in islands.iter().zip(&results) {
            let mut props = Vec::new();
            for (member, stepped) in island.iter().zip(results) {
                match member.who {
                    Who::Body(slot) => props.push((slot, member, *stepped)),
                    Who::Driven(index) => {
                        let Driven { slot, thrust } = &mut driven[index];
                        if stepped.disturbed || thrust.is_carried() {
                            follow_solver(&mut controllers[*slot], thrust, stepped.moved, stepped.velocity.linear, dt);
                        }
                    }
                }
            }
            if move_props(&props, bodies, scene, dt) {
                drowsy.extend(props.iter().map(|&(slot, ..)| slot));
            }
        }
        drowsy.into_iter().for_each(|slot| bodies.at_mut(slot).fall_asleep(&scene.colliders, gravity, &mut self.found));
        self.slots.iter().for_each(|&slot| bodies.at_mut(slot).load.begin_step(dt));
        if with_bodies {
            self.shapes.sweep();
        }
    }
}

/// Puts one island's bodies where they were stepped to. Returns whether they are now to fall asleep, all together.
fn move_props(props: &[(usize, &Member, Stepped)], bodies: &mut Bodies, scene: &mut Scene, dt: f32) -> bool {
    for &(slot, member, stepped) in props {
        let body = bodies.at_mut(slot);
        body.time_stillness(stepped.velocity, body.reach(&member.bounds), dt);
        if stepped.against_character {
            body.wake();
        }
    }
    let drowsy = props.iter().all(|&(slot, ..)| bodies.at(slot).is_drowsy());
    // Sleepers that a character only passed by stay exactly as they were.
    if drowsy && props.iter().all(|&(slot, ..)| bodies.at(slot).is_asleep()) {
        return false;
    }
    for &(slot, _, Stepped { moved, rotation, velocity, .. }) in props {
        let body = bodies.at_mut(slot);
        let position = displaced(body.pose.position, moved.as_dvec3());
        (body.velocity, body.sleep.surroundings) = (velocity, None);
        body.move_to(RigidPose { position, rotation }, Some(dt), &mut scene.colliders);
    }
    drowsy
}
