//! The scene as data, which every host can play: a level and characters as bytes, and then a list of calls.
//!
//! It starts from the golden scene in full swing, so every kind of collider and every system is in it.
//! A step is 48 bytes, little-endian: the call (u32), flags (u32), a key (u64) and eight floats. The two calls that
//! load are followed by their bytes, and have the length of those as their key.

use super::*;

pub const TAPE_TICKS: u32 = 900;
/// Ticks of the golden scene before the tape begins.
const LEAD_IN: u32 = 45;
const CHECK_EVERY: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    LoadLevel = 1,
    LoadCharacters,
    Input,
    Move,
    Pose,
    Tick,
    TickAlone,
    Impulse,
    /// Saves a character as bytes, and loads them.
    Reload,
    Save,
    Restore,
    /// The key is what the world's hash must be.
    Check,
}

#[derive(Clone)]
pub struct Step {
    pub call: Call,
    flags: u32,
    pub key: u64,
    vector: [f32; 3],
    rotation: [f32; 4],
    dt: f32,
    bytes: Vec<u8>,
}

impl Step {
    fn new(call: Call, key: u64, vector: DVec3) -> Self {
        Self { call, flags: 0, key, vector: vector.as_vec3().into(), rotation: [0.0; 4], dt: DT, bytes: Vec::new() }
    }

    fn loading(call: Call, save: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut bytes = Vec::new();
        save(&mut bytes);
        Self { key: bytes.len() as u64, bytes, ..Self::new(call, 0, DVec3::ZERO) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let floats = self.vector.into_iter().chain(self.rotation).chain([self.dt]).flat_map(f32::to_le_bytes);
        let words = [self.call as u32, self.flags].into_iter().flat_map(u32::to_le_bytes);
        words.chain(self.key.to_le_bytes()).chain(floats).chain(self.bytes.iter().copied()).collect()
    }

    /// Returns false at a checkpoint that the world fails.
    pub fn play(&self, world: &mut World, snapshot: &mut Snapshot) -> bool {
        let (character, vector) = (world.find_character(self.key).unwrap_or_default(), self.vector.into());
        match self.call {
            Call::LoadLevel => world.load_level(&self.bytes).unwrap(),
            Call::LoadCharacters => world.load_characters(&self.bytes).unwrap(),
            Call::Input => {
                let mut input = Input::new(vector);
                input.flags = self.flags;
                world.set_input(character, &input).unwrap();
            }
            Call::Move => _ = world.move_character(character, vector, self.dt).unwrap(),
            Call::Pose => {
                let pose = Pose::new(self.vector.map(f64::from).into(), self.rotation.into());
                world.set_pose(world.find_collider(self.key).unwrap(), &pose, self.dt).unwrap();
            }
            Call::Tick => world.tick(self.dt).unwrap(),
            Call::TickAlone => world.tick_character(character, self.dt).unwrap(),
            Call::Impulse => world.add_impulse(character, vector).unwrap(),
            Call::Reload => {
                let mut bytes = Vec::new();
                world.save_character(character, &mut bytes).unwrap();
                world.load_character(character, &bytes).unwrap();
            }
            Call::Save => world.save(snapshot),
            Call::Restore => world.restore(snapshot).unwrap(),
            Call::Check => return world.hash() == self.key,
        }
        true
    }
}

fn place(position: Position) -> DVec3 {
    DVec3::from_array(position.into())
}

/// A collider that the host moves, as it was at the start, and its velocity then.
fn platforms(scene: &mut Scene) -> Vec<(ColliderDesc, DVec3)> {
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
    posed(&scene.world).into_iter().filter_map(moved).collect()
}

/// What the host does to one character before a tick. It roams round the place where it started.
fn direct(world: &World, saved: &SavedCharacter, tick: u32) -> Option<Step> {
    let (key, character) = (saved.key, world.find_character(saved.key)?);
    let draw = |which| noise(u64::from(tick) * 8 + which, key);
    let state = world.state(character).unwrap();
    let goal = place(saved.position) + v(draw(0) - 0.5, 0.0, draw(1) - 0.5) * 10.0;
    let way = (goal - place(state.position)).normalize_or_zero();
    if world.character_desc(character).unwrap().flags & CHARACTER_HOST_MOVED != 0 {
        return Some(Step::new(Call::Move, key, way.with_y(-0.5) * 0.1));
    }
    match (u64::from(tick) + key) % 40 {
        0 => {
            let step = Step::new(Call::Input, key, way * if draw(2) < 0.2 { 0.0 } else { 6.0 * draw(2) });
            Some(Step { flags: if draw(3) < 0.2 { INPUT_JUMP } else { 0 }, ..step })
        }
        10 if draw(4) < 0.05 => Some(Step::new(Call::Impulse, key, way.with_y(1.0) * 300.0)),
        20 if draw(4) < 0.2 => Some(Step::new(Call::TickAlone, key, DVec3::ZERO)),
        _ => None,
    }
}

/// The tape with nothing done to disturb it: the steps that load, and then those of each tick.
pub fn record() -> Vec<Vec<Step>> {
    let mut scene = Scene::new(|_| ());
    (1..LEAD_IN).for_each(|_| drop(scene.tick()));
    let platforms = platforms(&mut scene);
    let level = Step::loading(Call::LoadLevel, |bytes| scene.world.save_level(bytes));
    let characters = Step::loading(Call::LoadCharacters, |bytes| scene.world.save_characters(bytes));
    let cast = SavedCharacter::list(&characters.bytes).unwrap();
    let mut tape = vec![vec![level, characters, Step::new(Call::Check, scene.world.hash(), DVec3::ZERO)]];

    let (mut world, snapshot) = (World::new(&WorldDesc::default()).unwrap(), &mut Snapshot::default());
    assert!(tape[0].iter().all(|step| step.play(&mut world, snapshot)), "the bytes give another world");
    for tick in 1..=TAPE_TICKS {
        let seconds = f64::from(tick) * f64::from(DT);
        let pose = |(desc, velocity): &(ColliderDesc, DVec3)| {
            let start = glam::Quat::from_array(desc.rotation.into()).as_dquat();
            let rotation =
                (DQuat::from_rotation_y(seconds * (noise(desc.key, 0) - 0.5) * 3.0) * start).as_quat().into();
            Step { rotation, ..Step::new(Call::Pose, desc.key, place(desc.position) + *velocity * libm::sin(seconds)) }
        };
        let mut steps: Vec<Step> = platforms.iter().map(pose).collect();
        steps.extend(cast.iter().filter_map(|saved| direct(&world, saved, tick)));
        steps.push(Step::new(Call::Tick, 0, DVec3::ZERO));
        steps.iter().for_each(|step| _ = step.play(&mut world, snapshot));
        steps.extend(tick.is_multiple_of(CHECK_EVERY).then(|| Step::new(Call::Check, world.hash(), DVec3::ZERO)));
        tape.push(steps);
    }
    tape
}

/// The same calls and checkpoints. At random ticks it also plays ahead and is restored, or sends characters through
/// bytes, neither of which may show.
pub fn disturbed(tape: &[Vec<Step>]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (tick, own) in (0..).zip(tape) {
        steps.extend_from_slice(own);
        if noise(tick, 1) < 0.02 {
            let ahead = tape.iter().skip(tick as usize + 1).take(1 + (12.0 * noise(tick, 2)) as usize);
            steps.push(Step::new(Call::Save, 0, DVec3::ZERO));
            steps.extend(ahead.flatten().cloned());
            steps.push(Step::new(Call::Restore, 0, DVec3::ZERO));
        }
        let directed = own.iter().filter(|step| matches!(step.call, Call::Input | Call::Move | Call::Impulse));
        let chosen = directed.filter(|step| noise(tick, step.key) < 0.2);
        steps.extend(chosen.map(|step| Step::new(Call::Reload, step.key, DVec3::ZERO)));
    }
    steps
}
