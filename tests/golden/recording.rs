//! The golden recording, which every host and platform must replay with the same hashes.
//!
//! It starts in the golden scene in full swing, so every kind of collider and every system is in it. When the scene's
//! script has run out, everybody roams at random.

use super::*;

const ROAMING_TICKS: u32 = 540;
/// Ticks of the golden scene before the recording begins.
const LEAD_IN: u32 = 45;

fn place(position: Position) -> DVec3 {
    DVec3::from_array(position.into())
}

/// Random play that names things by their keys, so it can go on in any copy of the world.
pub struct Roaming {
    /// Each collider that the host moves, as it was at the start, and its velocity then.
    platforms: Vec<(ColliderDesc, DVec3)>,
    cast: Vec<SavedCharacter>,
}

impl Roaming {
    /// It ticks the scene once, to see what moves.
    pub fn after(scene: &mut Scene) -> Self {
        let posed = |world: &World| -> Vec<ColliderDesc> {
            let colliders = (0..100_000).filter_map(|key| world.find_collider(key));
            let loose = colliders.filter(|&collider| world.body_of(collider).unwrap().is_none());
            loose.map(|collider| world.collider_desc(collider).unwrap()).collect()
        };
        let before = posed(&scene.world);
        scene.tick();
        let moved = |now: ColliderDesc| {
            let then = before.iter().find(|then| then.key == now.key && **then != now)?;
            Some((now, (place(now.position) - place(then.position)) / f64::from(DT)))
        };
        let mut bytes = Vec::new();
        scene.world.save_characters(&mut bytes);
        let platforms = posed(&scene.world).into_iter().filter_map(moved).collect();
        Self { platforms, cast: SavedCharacter::list(&bytes).unwrap() }
    }

    /// The golden scene in full swing.
    pub fn start() -> (World, Self) {
        let mut scene = Scene::new(|_| ());
        (1..LEAD_IN).for_each(|_| drop(scene.tick()));
        let roaming = Self::after(&mut scene);
        (scene.world, roaming)
    }

    /// What the host does before a tick.
    pub fn direct(&self, world: &mut World, tick: u32) {
        let seconds = f64::from(tick) * f64::from(DT);
        for (desc, velocity) in &self.platforms {
            let start = glam::Quat::from_array(desc.rotation.into()).as_dquat();
            let turned = DQuat::from_rotation_y(seconds * (noise(desc.key, 0) - 0.5) * 3.0) * start;
            let position = place(desc.position) + *velocity * libm::sin(seconds);
            let pose = Pose::new(position.to_array().into(), turned.as_quat().to_array().into());
            world.set_pose(world.find_collider(desc.key).unwrap(), &pose, DT).unwrap();
        }
        self.cast.iter().for_each(|saved| roam(world, saved, tick));
    }

    pub fn tick(&self, world: &mut World, tick: u32) {
        self.direct(world, tick);
        world.tick(DT).unwrap();
    }
}

/// Round the place where it started.
fn roam(world: &mut World, saved: &SavedCharacter, tick: u32) {
    let (key, character) = (saved.key, world.find_character(saved.key).unwrap());
    let draw = |which| noise(u64::from(tick) * 8 + which, key);
    let goal = place(saved.position) + v(draw(0) - 0.5, 0.0, draw(1) - 0.5) * 10.0;
    let way = (goal - place(world.state(character).unwrap().position)).normalize_or_zero();
    if world.character_desc(character).unwrap().flags & CHARACTER_HOST_MOVED != 0 {
        world.move_character(character, vector(way.with_y(-0.5) * 0.1), DT).unwrap();
        return;
    }
    match (u64::from(tick) + key) % 40 {
        0 => {
            let mut input = Input::new(vector(way * if draw(2) < 0.2 { 0.0 } else { 6.0 * draw(2) }));
            input.flags = if draw(3) < 0.2 { INPUT_JUMP } else { 0 };
            world.set_input(character, &input).unwrap();
        }
        10 if draw(4) < 0.05 => world.add_impulse(character, vector(way.with_y(1.0) * 300.0)).unwrap(),
        20 if draw(4) < 0.2 => world.tick_character(character, DT).unwrap(),
        _ => {}
    }
}

/// At random ticks it also plays ahead and is restored, or sends characters through bytes, neither of which may show.
pub fn record() -> Vec<u8> {
    let (mut scene, mut desc) = (Scene::new(|_| ()), RecordingDesc::default());
    (0..LEAD_IN).for_each(|_| drop(scene.tick()));
    (desc.hash_interval, desc.keyframe_interval) = (15, 150);
    scene.world.start_recording(&desc).unwrap();
    (LEAD_IN + 1..TICKS).for_each(|_| drop(scene.tick()));
    let (roaming, mut world) = (Roaming::after(&mut scene), scene.world);

    let (mut snapshot, mut bytes) = (Snapshot::default(), Vec::new());
    for tick in 1..=ROAMING_TICKS {
        roaming.tick(&mut world, tick);
        let hash = world.hash();
        if noise(tick.into(), 1) < 0.02 {
            world.save(&mut snapshot);
            (1..2 + (12.0 * noise(tick.into(), 2)) as u32).for_each(|ahead| roaming.tick(&mut world, tick + ahead));
            world.restore(&snapshot).unwrap();
        }
        for saved in roaming.cast.iter().filter(|saved| noise(tick.into(), saved.key) < 0.02) {
            let character = world.find_character(saved.key).unwrap();
            world.save_character(character, &mut bytes).and_then(|()| world.load_character(character, &bytes)).unwrap();
        }
        assert_eq!(world.hash(), hash, "in tick {tick}");
    }
    world.save_recording(&mut bytes).unwrap();
    bytes
}
