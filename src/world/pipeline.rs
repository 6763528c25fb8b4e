//! The phases of every tick and move, in order.
//!
//! Where a phase works on many characters, each reads only what is frozen and writes only itself, so neither their
//! order nor the threads can matter. What they do to one another is applied afterwards, in key order.

use super::World;
use super::job::Job;
use crate::record::Result;

impl World {
    #[inline(always)]
    pub(super) fn run(&mut self, job: Job, dt: f32) -> Result<()> {
        self.make_room_for(job)?;
        // All up to the end of `simulate` can be taken back, if memory runs short: simulating.rs.
        self.prepare_simulation(job, dt)?;
        // Input becomes intent: steering.rs.
        let job = self.steer(job, dt);
        // Rapier moves simulated bodies and force-driven characters: simulating.rs.
        self.simulate(job, dt)?;
        // Layered motions learn where the characters that they go to are: moves.rs.
        self.aim_motions(job, dt);
        // Platforms carry, the mode moves, and the outcome is committed: advancing.rs.
        self.advance(job, dt);
        self.scene.colliders.end_round();
        // In a crowd, those that crouch stand up where there is room: stances.rs.
        self.stand_up(job);
        // Characters push and weigh on rigid bodies: pushing.rs.
        self.press_bodies(job, dt);
        // Steering counts what was run into: steering.rs.
        self.count_collisions(job, dt);
        // Blocked crawlers find another way: following.rs.
        self.replan(job);
        // Walkers that have asked for a corridor get one: guiding.rs.
        self.find_corridors(job, dt);
        // Characters pass on shoves: pushing.rs.
        self.shove(job, dt);
        // What has happened is queued for the host: events.rs.
        self.queue_events(job);
        Ok(())
    }
}
