//! One tick of all that rapier moves: simulated bodies and force-driven characters.

use super::body::Sleep;
use super::islands::Members;
use super::member::{Member, Span};
use super::nearby::Nearby;
use super::solver::{self, LONGEST_STEP, Stepped};
use super::{Bodies, Driven, Found, Surroundings, Who};
use crate::character::Controller;
use crate::record::{Result, displaced, room};
use crate::scene::{RigidPose, Scene};
use glam::Vec3;
use std::ops::Index;

/// Seconds in one rapier world. What a falling body could reach grows as the fourth power of this.
const LONGEST_SPAN: f32 = 3.0 * LONGEST_STEP;
/// The share of a tick below which a blow halves it no further.
const LEAST_SHARE: f32 = 1.0 / 500.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StepSettings {
    pub gravity: Vec3,
    pub dt: f32,
    /// Colliders posed since this round move during the step.
    pub seen: u64,
}

/// Holds nothing from one tick to the next but buffers.
#[derive(Debug, Default)]
pub(crate) struct Simulation {
    /// The slots of the bodies that `stir` found awake, in key order.
    awake: Vec<(usize, Sleep)>,
    any_asleep: bool,
    found: Found,
}

impl Simulation {
    /// Finds the bodies that the next step will move, and returns whether there are any. It changes none of them.
    pub fn stir(&mut self, bodies: &mut Bodies, scene: &Scene, gravity: Vec3, dt: f32) -> Result<bool> {
        self.awake.clear();
        self.any_asleep = false;
        room::reserve("the simulated bodies", &mut self.awake, bodies.roster.len())?;
        scene.make_room(&mut self.found)?;
        bodies.for_each_simulated(|slot, body| match body.stirred(&scene.colliders, gravity, dt, &mut self.found) {
            Some(sleep) => self.awake.push((slot, sleep)),
            None => self.any_asleep = true,
        });
        Ok(!self.awake.is_empty())
    }

    /// The scene's proxies are up to date, and `driven` is in key order. If it is refused, nothing has changed.
    pub fn step(
        &mut self,
        settings: StepSettings,
        scene: &mut Scene,
        bodies: &mut Bodies,
        controllers: &impl Index<usize, Output = Controller>,
        driven: &mut [Driven],
    ) -> Result<()> {
        let StepSettings { gravity, dt, seen } = settings;
        scene.make_room(&mut self.found)?;
        let around = Surroundings { scene, bodies, driven, controllers, gravity, dt, seen };
        let mut members = Members::default();
        members.any_asleep = std::mem::take(&mut self.any_asleep);
        let awake = self.awake.drain(..).map(|(slot, sleep)| (Who::Body(slot), sleep));
        let awake = awake.chain((0..driven.len()).map(|index| (Who::Driven(index), Sleep::default())));
        let awake =
            awake.map(|(who, sleep)| members.add(Member::new(who, sleep, &around))).collect::<Result<Vec<_>>>()?;
        advance(&mut members, &awake, Span { start: 0.0, seconds: dt }, &around, &mut self.found)?;

        for member in &members.all {
            match member.who {
                Who::Body(slot) if member.stepped => {
                    let body = bodies.at_mut(slot);
                    let position = displaced(body.pose.position, member.moved);
                    (body.velocity, body.sleep) = (member.velocity, member.sleep);
                    body.move_to(RigidPose { position, rotation: member.rotation }, Some(dt), &mut scene.colliders);
                }
                Who::Driven(index) if member.disturbed || driven[index].thrust.on_body => {
                    driven[index].thrust.solved = Some((member.moved.as_vec3(), member.velocity.linear));
                }
                _ => {}
            }
        }
        for member in members.all.iter().filter(|member| member.drowsy) {
            if let Who::Body(slot) = member.who {
                bodies.at_mut(slot).fall_asleep(&scene.colliders, gravity, &mut self.found);
            }
        }
        bodies.for_each_simulated(|_, body| body.load.begin_step(dt));
        Ok(())
    }
}

/// Takes these members through a span. An island whose reach would be too wide, or in which a fast body is struck,
/// takes it in halves, and parts anew for each.
fn advance(members: &mut Members, among: &[usize], span: Span, around: &Surroundings, found: &mut Found) -> Result<()> {
    for island in members.islands(among, span, around, found)? {
        // A character that is alone for the whole tick has nothing to trade with.
        let is_idle =
            |&index: &usize| matches!(members.all[index].who, Who::Driven(it) if !around.driven[it].thrust.on_body);
        if span.seconds == around.dt && island.len() == 1 && is_idle(&island[0]) {
            continue;
        }
        if span.seconds <= LONGEST_SPAN {
            let nearby = Nearby::new(members, &island, span, around, found)?;
            if !nearby.is_too_wide() {
                let results = solver::step(&nearby, around)?;
                let is_struck =
                    |(member, stepped): (&&Member, &Stepped)| member.is_struck(stepped.velocity, span, around);
                if span.seconds < LEAST_SHARE * around.dt || !nearby.island.iter().zip(&results).any(is_struck) {
                    take_results(members, &island, &results, span, around);
                    continue;
                }
            }
        }
        span.halves().into_iter().try_for_each(|half| advance(members, &island, half, around, found))?;
    }
    Ok(())
}

/// An island's bodies fall asleep all together, or not at all.
fn take_results(members: &mut Members, island: &[usize], results: &[Stepped], span: Span, around: &Surroundings) {
    let (mut drowsy, mut asleep) = (true, true);
    for (&index, stepped) in island.iter().zip(results) {
        let member = &mut members.all[index];
        if let Who::Body(slot) = member.who {
            member.sleep.time_stillness(stepped.velocity, member.radius, span.seconds);
            if stepped.against_character {
                member.sleep.wake();
            }
            drowsy &= member.sleep.is_drowsy(&around.bodies.at(slot).desc);
            asleep &= member.sleep.is_asleep();
        }
    }
    for (&index, stepped) in island.iter().zip(results) {
        let member = &mut members.all[index];
        // Sleepers that a character only passed by stay exactly as they were.
        if !(drowsy && asleep && matches!(member.who, Who::Body(_))) {
            member.moved += stepped.moved.as_dvec3();
            (member.rotation, member.velocity, member.sleep.surroundings) = (stepped.rotation, stepped.velocity, None);
            (member.stepped, member.drowsy, member.disturbed) = (true, drowsy, member.disturbed || stepped.disturbed);
            member.measure(around);
        }
    }
}
