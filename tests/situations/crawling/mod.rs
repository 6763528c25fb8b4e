//! Crawlers, of radius 0.25 and skin 0.01, and the surface graph.

mod edges;
mod following;
mod graph;
mod launches;
mod overlap;
mod paths;
mod rebuilding;
mod surfaces;

use crate::fixture::*;

/// Metres from a crawler's centre to its surface.
pub const CLEARANCE: f64 = 0.26;

pub struct Crawler {
    pub character: Character,
    /// Along its carried axes: the case's own, as they were when it spawned.
    carried: bool,
}

/// A crawler that takes its input in world space, holding on to whatever is near `centre`.
pub fn crawler(stage: &mut Stage, centre: DVec3) -> Crawler {
    crawler_with(stage, centre, |_| ())
}

pub fn carried_crawler(stage: &mut Stage, centre: DVec3) -> Crawler {
    crawler_with(stage, centre, |desc| desc.flags = CRAWLER_CARRIED_INPUT)
}

pub fn crawler_with(stage: &mut Stage, centre: DVec3, change: impl FnOnce(&mut CrawlerDesc)) -> Crawler {
    let (mut desc, mut settings) = (CharacterDesc::default(), CrawlerDesc::default());
    (desc.radius, desc.position, desc.flags) = (0.25, stage.place(centre - Y * 0.25), CHARACTER_EVENTS);
    change(&mut settings);
    let character = stage.world.create_character(&desc).unwrap();
    stage.world.start_crawling(character, &settings).unwrap();
    stage.world.move_character(character, Vec3::default(), 0.0).unwrap();
    Crawler { character, carried: settings.flags & CRAWLER_CARRIED_INPUT != 0 }
}

fn quat(rotation: Quat) -> DQuat {
    glam::Quat::from_array(rotation.into()).as_dquat().normalize()
}

impl Crawler {
    pub fn state(&self, stage: &Stage) -> CrawlerState {
        stage.world.crawler_state(self.character).unwrap()
    }

    pub fn centre(&self, stage: &Stage) -> DVec3 {
        stage.local_place(self.state(stage).centre)
    }

    pub fn normal(&self, stage: &Stage) -> DVec3 {
        stage.local_vector(stage.see(self.character).state.ground_normal)
    }

    pub fn is_attached(&self, stage: &Stage) -> bool {
        self.state(stage).mode == CRAWL_ATTACHED
    }

    /// Where one of its model's axes points.
    pub fn axis(&self, stage: &Stage, axis: DVec3) -> DVec3 {
        stage.local_vector(plain(quat(self.state(stage).rotation) * axis))
    }

    /// The input that sets it off at `velocity` from where it now is.
    pub fn input(&self, stage: &Stage, velocity: DVec3) -> Vec3 {
        let world = glam::Vec3::from_array(stage.vector(velocity).into()).as_dvec3();
        plain(if self.carried { quat(self.state(stage).surface_rotation).inverse() * world } else { world })
    }

    /// One tick or move. Returns how far its centre went.
    pub fn step(&self, stage: &mut Stage, input: Vec3) -> DVec3 {
        let (before, dt) = (self.centre(stage), stage.dt as f32);
        if stage.setup.drive == Drive::Tick {
            stage.world.set_input(self.character, &Input::new(input)).unwrap();
        } else {
            stage
                .world
                .move_character(self.character, Vec3::new(input.x * dt, input.y * dt, input.z * dt), dt)
                .unwrap();
        }
        stage.tick();
        self.centre(stage) - before
    }

    /// Holds one input, and calls `after` with each tick's displacement.
    pub fn push(&self, stage: &mut Stage, velocity: DVec3, seconds: f64, mut after: impl FnMut(&mut Stage, DVec3)) {
        let input = self.input(stage, velocity);
        for _ in 0..stage.ticks_in(seconds) {
            let moved = self.step(stage, input);
            after(stage, moved);
        }
    }

    pub fn wait(&self, stage: &mut Stage, seconds: f64) {
        self.push(stage, ZERO, seconds, |_, _| ());
    }

    pub fn launch(&self, stage: &mut Stage, direction: DVec3) -> Aim {
        stage.world.launch(self.character, stage.vector(direction)).unwrap()
    }
}

/// Six slabs round the space from the origin to `size`, the floor first.
pub fn room(stage: &mut Stage, size: DVec3) -> Vec<Collider> {
    let slabs = [Y, X, Z].into_iter().flat_map(|axis| {
        let (min, max) = (DVec3::splat(-0.5), size + 0.5);
        [(min, max - axis * (size + 0.5)), (min + axis * (size + 0.5), max)]
    });
    slabs.map(|(min, max)| stage.block(min, max)).collect()
}

/// A finished graph for these crawlers, at 1 m spacing.
pub fn built_graph(stage: &mut Stage, change: impl FnOnce(&mut GraphDesc)) -> Graph {
    let mut desc = GraphDesc::default();
    desc.radius = 0.25;
    change(&mut desc);
    let graph = stage.world.create_graph(&desc).unwrap();
    assert_eq!(stage.world.update_graph(graph, u32::MAX).unwrap().progress, 1.0);
    graph
}

/// Each point's place and normal.
pub fn points_of(stage: &Stage, graph: Graph) -> Vec<(DVec3, DVec3)> {
    let points = stage.world.graph_points(graph).unwrap();
    points.map(|point| (stage.local_place(point.position), stage.local_vector(point.normal))).collect()
}

/// Every up and material, once.
pub fn layouts() -> Runs {
    runs().rates(&[60]).by(Drive::Tick)
}

pub const HALL: DVec3 = v(9.0, 5.0, 7.0);

/// A room with a partition, a ramp, a ball, a pillar and a floating shelf.
pub fn hall(stage: &mut Stage) {
    room(stage, HALL);
    stage.block(v(4.0, 0.0, 0.0), v(4.3, 3.5, 5.0));
    stage.turned_block(v(7.0, 0.7, 2.0), v(1.8, 0.05, 1.0), turn(Z, 25.0));
    stage.add(&Shape::sphere(0.8).unwrap(), v(2.0, 0.5, 5.0), DQuat::IDENTITY, |_| ());
    stage.add(&Shape::cylinder(0.4, 5.0).unwrap(), v(6.5, 2.5, 5.2), DQuat::IDENTITY, |_| ());
    stage.block(v(1.2, 2.9, 1.2), v(2.8, 3.0, 2.8));
}

/// The hall's graph, without the outside of its walls.
pub fn hall_graph(stage: &mut Stage) -> Graph {
    let corners = (0..8).map(|bits| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), HALL, ZERO));
    let corners: Vec<DVec3> = corners.map(|corner| DVec3::from_array(stage.place(corner).into())).collect();
    let [min, max] = [DVec3::min, DVec3::max].map(|pick| corners.iter().copied().reduce(pick).unwrap());
    built_graph(stage, |desc| {
        (desc.flags, desc.bounds_min, desc.bounds_max) =
            (GRAPH_FRONT_FACES_ONLY, min.to_array().into(), max.to_array().into());
    })
}

/// Adds a collider of some kind somewhere in the hall, or takes one away.
pub fn edit(stage: &mut Stage, dice: &mut Dice, added: &mut Vec<Collider>) {
    if added.len() > 2 && dice.between(0.0, 1.0) < 0.6 {
        return stage.world.destroy_collider(added.remove(0)).unwrap();
    }
    let (at, rotation) = (dice.within(ZERO, HALL), turn(dice.within(-DVec3::ONE, DVec3::ONE), 40.0));
    let half = dice.within(DVec3::splat(0.02), DVec3::ONE);
    let corners = [X, Z, -X - Z, Y].map(|corner| plain(corner * half * 2.0));
    let (shape, flags) = match dice.between(0.0, 7.0) as u32 {
        0 => (Shape::hull(&corners), 0),
        1 => (Shape::mesh(&corners, &[0, 2, 1, 0, 1, 3]), COLLIDER_ONE_SIDED),
        2 => (Shape::cuboid(plain(half)), COLLIDER_ONE_WAY),
        3 => (Shape::sphere(half.x as f32), 0),
        _ => return added.push(stage.turned_block(at, half, rotation)),
    };
    added.push(stage.add(&shape.unwrap(), at, rotation, |desc| desc.flags = flags));
}

/// The same numbers on every run.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 += 1;
        let bits = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        least + (most - least) * (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn within(&mut self, min: DVec3, max: DVec3) -> DVec3 {
        v(self.between(min.x, max.x), self.between(min.y, max.y), self.between(min.z, max.z))
    }
}
