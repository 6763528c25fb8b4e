//! Feelers, goals and avoidance. `--nocapture` prints the figures of the seeded comparisons.

mod arrival;
mod crowds;
mod feelers;
mod fields;
mod flow;
mod goals;
mod obstacles;
mod replay;
mod waypoints;

use crate::fixture::*;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (most - least) * ((mixed >> 11) as f64 / (1u64 << 53) as f64)
    }
}

/// Every variation in which the world ticks.
fn ticked() -> Runs {
    runs().by(Drive::Tick)
}

impl Stage {
    /// A character with the default motor and the setup's speed.
    fn agent(&mut self, on: DVec3) -> Character {
        self.sized_agent(on, RADIUS)
    }

    fn sized_agent(&mut self, on: DVec3, radius: f64) -> Character {
        let agent = self.spawn_with(on, |desc| (desc.flags, desc.radius) = (0, radius as f32));
        let speed = self.speed as f32;
        self.steer(agent, |desc| desc.speed = speed);
        agent
    }

    fn steer(&mut self, character: Character, change: impl FnOnce(&mut SteeringDesc)) {
        let mut desc = self.world.steering(character).unwrap();
        change(&mut desc);
        self.world.set_steering(character, Some(&desc)).unwrap();
    }

    fn send(&mut self, character: Character, kind: u32, to: DVec3) {
        self.world.set_goal(character, &Goal::at(kind, self.place(to))).unwrap();
    }

    fn send_along(&mut self, character: Character, path: &[DVec3], flags: u32) {
        let path: Vec<_> = path.iter().map(|&point| self.place(point)).collect();
        self.world.set_path(character, &path, flags).unwrap();
    }

    fn steering(&self, character: Character) -> SteeringState {
        self.world.steering_state(character).unwrap()
    }

    fn wish(&self, character: Character) -> DVec3 {
        self.local_vector(self.steering(character).wish)
    }

    fn has_arrived(&self, character: Character) -> bool {
        self.steering(character).status == STEERING_ARRIVED
    }

    /// Seconds until it has arrived. Fails after `limit`.
    #[track_caller]
    fn arrival(&mut self, character: Character, limit: f64) -> f64 {
        self.until(limit, |stage| stage.has_arrived(character))
    }

    /// Seconds until all have arrived. None may take that back meanwhile.
    #[track_caller]
    fn arrival_of_all(&mut self, agents: &[Character], limit: f64) -> f64 {
        let mut arrived = vec![false; agents.len()];
        self.until(limit, |stage| {
            for (&agent, arrived) in agents.iter().zip(&mut arrived) {
                assert!(stage.has_arrived(agent) >= *arrived, "it arrived only for a while, at {}", stage.at(agent));
                *arrived = stage.has_arrived(agent);
            }
            !arrived.contains(&false)
        })
    }

    /// Ranks of six with a body's width between them, from `front` back along `back`.
    fn squad(&mut self, count: usize, radius: f64, front: DVec3, back: DVec3) -> Vec<Character> {
        let place = |index: usize| back * (index / 6) as f64 + back.cross(Y) * ((index % 6) as f64 - 2.4);
        (0..count).map(|index| self.sized_agent(front + place(index) * (4.0 * radius), radius)).collect()
    }

    /// 3 m high, between two corners given as x and z.
    fn wall(&mut self, min: (f64, f64), max: (f64, f64)) -> Collider {
        self.block(v(min.0, 0.0, min.1), v(max.0, 3.0, max.1))
    }

    fn pillar(&mut self, x: f64, z: f64, radius: f64) -> Collider {
        self.add(&Shape::cylinder(radius as f32, 3.0).unwrap(), v(x, 1.5, z), DQuat::IDENTITY, |_| ())
    }

    /// A wall across the way at `x`, with a door from `z` to `z + width`.
    fn doorway(&mut self, x: f64, z: f64, width: f64) {
        self.wall((x, -30.0), (x + 0.3, z));
        self.wall((x, z + width), (x + 0.3, 30.0));
    }
}
