//! Navigation meshes. Unless a test says otherwise they have the default settings, so a cell is 0.1 m.

mod baking;
mod changes;
mod crowds;
mod following;
mod links;
mod queries;
mod saving;

use crate::fixture::*;

const CELL: f64 = 0.1;

/// Every up and material. Baking takes no ticks, so one rate will do.
fn levels() -> Runs {
    runs().rates(&[60]).by(Drive::Tick)
}

fn plain_stage() -> Stage {
    Stage::new(Setup::default())
}

fn no_links(desc: &mut NavmeshDesc) {
    desc.link_length = 0.0;
}

impl Stage {
    /// A floor with its top at y = 0, which reaches this far along x and z each way.
    fn yard(&mut self, x: f64, z: f64) -> Collider {
        self.block(v(-x, -1.0, -z), v(x, 0.0, z))
    }

    /// A wall 3 m high and 0.2 m thick on x = 0, between two places along z.
    fn partition(&mut self, from: f64, to: f64) -> Collider {
        self.block(v(-0.1, 0.0, from), v(0.1, 3.0, to))
    }

    fn bake(&mut self) -> Navmesh {
        self.bake_with(|_| ())
    }

    fn bake_with(&mut self, change: impl FnOnce(&mut NavmeshDesc)) -> Navmesh {
        let mut desc = NavmeshDesc::default();
        change(&mut desc);
        let mesh = self.world.create_navmesh(&desc).unwrap();
        self.finish(mesh);
        mesh
    }

    fn finish(&mut self, mesh: Navmesh) -> NavmeshStatus {
        let status = self.world.update_navmesh(mesh, u32::MAX).unwrap();
        assert_eq!(status.progress, 1.0);
        status
    }

    fn way(&mut self, mesh: Navmesh, from: DVec3, to: DVec3) -> (PathSummary, Vec<NavPoint>) {
        self.world.find_navmesh_path(mesh, self.place(from), self.place(to), 0).unwrap()
    }

    fn leads(&mut self, mesh: Navmesh, from: DVec3, to: DVec3) -> bool {
        self.way(mesh, from, to).0.outcome == SEARCH_FOUND
    }

    /// The kinds of the links on the way.
    fn links_on_way(&mut self, mesh: Navmesh, from: DVec3, to: DVec3) -> Vec<u32> {
        let (summary, points) = self.way(mesh, from, to);
        assert_eq!(summary.outcome, SEARCH_FOUND);
        points.iter().map(|point| point.link_kind).filter(|&kind| kind != NAV_LINK_NONE).collect()
    }

    fn nearest(&self, mesh: Navmesh, to: DVec3, distance: f32) -> Option<DVec3> {
        let hit = self.world.find_navmesh_nearest(mesh, self.place(to), distance).unwrap();
        (hit.flags & NAV_HIT_FOUND != 0).then(|| self.local_place(hit.position))
    }

    /// A box along the case's axes.
    fn area(&self, key: u32, centre: DVec3, half: DVec3, cost: f32) -> NavArea {
        let mut area = NavArea::new(key, self.place(centre), plain(half), cost);
        area.rotation = self.rotation(LEVEL);
        area
    }

    /// A character that goes by the mesh at the stage's speed.
    fn walker(&mut self, mesh: Navmesh, on: DVec3) -> Character {
        let (agent, mut desc) = (self.spawn_with(on, |desc| desc.flags = 0), SteeringDesc::default());
        desc.speed = self.speed as f32;
        self.world.set_steering(agent, Some(&desc)).unwrap();
        self.world.set_navmesh(agent, mesh).unwrap();
        agent
    }

    fn head_for(&mut self, agent: Character, to: DVec3) {
        self.world.set_goal(agent, &Goal::at(GOAL_ARRIVE, self.place(to))).unwrap();
    }

    fn is_there(&self, agent: Character) -> bool {
        self.world.steering_state(agent).unwrap().status == STEERING_ARRIVED
    }

    /// Sends a new agent, and returns the seconds that it took.
    #[track_caller]
    fn journey(&mut self, mesh: Navmesh, from: DVec3, to: DVec3) -> f64 {
        let (agent, length) = (self.walker(mesh, from), f64::from(self.way(mesh, from, to).0.length));
        self.head_for(agent, to);
        let seconds = self.until(2.0 * length / self.speed.min(4.0) + 3.0, |stage| {
            stage.is_there(agent) && stage.see(agent).grounded
        });
        // Beside a step, its round base may rest on that.
        assert_at(self.at(agent), to, 0.4);
        self.world.destroy_character(agent).unwrap();
        seconds
    }
}

/// Numbers from 0 to 1.
fn dice(seed: u64) -> impl FnMut() -> f64 {
    let mut turn = 0_u64;
    move || {
        turn += 1;
        (xxhash_rust::xxh3::xxh3_64_with_seed(&turn.to_le_bytes(), seed) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// A yard 24 m square, strewn with solids of every kind at every angle.
fn junkyard(stage: &mut Stage, seed: u64, count: u32) -> Vec<Collider> {
    let mut roll = dice(seed);
    stage.yard(12.0, 12.0);
    let piece = |index: u32| {
        let (at, size) = (v(22.0 * roll() - 11.0, 1.5 * roll() * roll(), 22.0 * roll() - 11.0), 0.2 + 1.3 * roll());
        let tilt = if index.is_multiple_of(2) { 0.0 } else { 90.0 * roll() };
        let rotation = turn(Y, 360.0 * roll()) * turn(X, tilt);
        match index % 7 {
            0 => stage.add(&Shape::cylinder(size as f32, 2.0 * roll() as f32).unwrap(), at, rotation, |_| ()),
            1 => stage.add(&Shape::sphere(size as f32).unwrap(), at, rotation, |_| ()),
            2 => stage.add(&Shape::capsule(0.4 * size as f32, 3.0).unwrap(), at, rotation, |_| ()),
            _ => stage.turned_block(at, v(size, 0.05 + roll(), 0.05 + 2.0 * roll()), rotation),
        }
    };
    (0..count).map(piece).collect()
}
