//! Builds and plays the parts, and folds all that can be observed into one number.

use super::*;
use std::collections::BTreeMap;

/// Each part has this many keys, and lies this many metres along X from the last.
const KEYS_PER_PART: u64 = 1000;
const SITE_SPACING: f64 = 4096.0;

/// Makes one thing on a part's site.
pub struct Item(usize, Box<dyn FnOnce(&mut Site)>);

pub struct Plan {
    part: usize,
    items: Vec<Item>,
}

impl Plan {
    pub fn add(&mut self, make: impl FnOnce(&mut Site) + 'static) {
        self.items.push(Item(self.part, Box::new(make)));
    }

    pub fn collider(&mut self, key: u64, shape: Shape, at: DVec3, change: impl FnOnce(&mut ColliderDesc) + 'static) {
        self.add(move |site| site.create_collider(key, &shape, at, change));
    }

    pub fn character(&mut self, key: u64, at: DVec3, change: impl FnOnce(&mut CharacterDesc) + 'static) {
        self.add(move |site| site.create_character(key, at, change));
    }
}

/// What the host knows, and must wind back along with the world.
#[derive(Clone, Default)]
pub struct Script {
    tick: u32,
    /// By key.
    colliders: BTreeMap<u64, Collider>,
    characters: BTreeMap<u64, Character>,
    digest: u64,
    /// As `digest`, with the public states in place of the world's hash.
    results: u64,
}

fn folded(digest: u64, words: &[u64]) -> u64 {
    words.iter().fold(digest, |digest, word| xxhash_rust::xxh3::xxh3_64_with_seed(&word.to_le_bytes(), digest))
}

impl Script {
    fn fold(&mut self, words: &[u64]) {
        (self.digest, self.results) = (folded(self.digest, words), folded(self.results, words));
    }

    fn fold_state(&mut self, state: CharacterState) {
        let CharacterState { velocity, ground_normal, up, previous_up, wall_normal, platform_velocity, .. } = state;
        let vectors = [state.facing, velocity, ground_normal, up, previous_up, wall_normal, platform_velocity];
        let floats = vectors.into_iter().flat_map(<[f32; 3]>::from).chain([state.platform_yaw, state.step_offset]);
        let places = [state.position, state.previous_position].into_iter().flat_map(<[f64; 3]>::from);
        let numbers = floats.map(f64::from).chain(places).map(|number| (number + 0.0).to_bits());
        let wholes = [state.flags.into(), state.ground_triangle.into(), state.ground_user_data, state.mode.into()];
        self.results = folded(self.results, &numbers.chain(wholes).collect::<Vec<_>>());
    }

    fn fold_hit(&mut self, hit: Hit) {
        self.fold(&[hit.user_data, hit.triangle.into(), hit.flags.into(), hit.part.into(), hit.own_part.into()]);
        self.fold_contact(hit.position, hit.normal, hit.distance);
    }

    fn fold_contact(&mut self, point: Position, normal: Vec3, value: f32) {
        let numbers = [point.x, point.y, point.z, normal.x.into(), normal.y.into(), normal.z.into(), value.into()];
        self.fold(&numbers.map(|number| (number + 0.0).to_bits()));
    }
}

pub struct Scene {
    pub world: World,
    pub script: Script,
}

impl Scene {
    /// `arrange` may put the items in any order.
    pub fn new(arrange: impl FnOnce(&mut [Item])) -> Self {
        let mut plan = Plan { part: 0, items: Vec::new() };
        for (index, part) in PARTS.iter().enumerate() {
            plan.part = index;
            (part.build)(&mut plan);
        }
        arrange(&mut plan.items);
        let mut scene = Self { world: World::new(&WorldDesc::default()).unwrap(), script: Script::default() };
        plan.items.into_iter().for_each(|Item(part, make)| make(&mut scene.site(part)));
        scene
    }

    fn site(&mut self, part: usize) -> Site<'_> {
        Site { world: &mut self.world, tick: self.script.tick, part: part as u64, script: &mut self.script }
    }

    pub fn ticks(&self) -> u32 {
        self.script.tick
    }

    /// Returns the tick's events.
    pub fn tick(&mut self) -> Vec<Event> {
        PARTS.iter().enumerate().for_each(|(index, part)| (part.direct)(&mut self.site(index)));
        self.world.tick(DT).unwrap();
        self.script.tick += 1;
        self.script.digest = folded(self.script.digest, &[self.world.hash()]);
        let events: Vec<Event> = std::iter::from_fn(|| self.world.poll_event()).collect();
        for event in &events {
            let key = self.world.character_desc(event.character).map_or(0, |desc| desc.key);
            self.script.fold(&[event.kind.into(), key, event.user_data]);
            self.script.fold_contact(event.position, event.normal, event.value);
        }
        for character in self.script.characters.clone().into_values() {
            self.world.hits(character).into_iter().flatten().for_each(|hit| self.script.fold_hit(hit));
            self.world.state(character).into_iter().for_each(|state| self.script.fold_state(state));
        }
        events
    }

    /// Covers the world's hash after every tick, every event, every hit and every query's answer.
    pub fn hash(&self) -> u64 {
        self.script.digest
    }

    /// Covers only what a host can read, so it outlives a change to how state is stored.
    pub fn results(&self) -> u64 {
        self.script.results
    }
}

/// One part's view of the scene, in its own keys and coordinates. A thing's user value is its key in the world.
pub struct Site<'a> {
    pub world: &'a mut World,
    pub tick: u32,
    part: u64,
    script: &'a mut Script,
}

impl Site<'_> {
    pub fn key(&self, key: u64) -> u64 {
        (self.part + 1) * KEYS_PER_PART + key
    }

    pub fn place(&self, at: DVec3) -> Position {
        Position::new(at.x + self.part as f64 * SITE_SPACING, at.y, at.z)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.tick) * f64::from(DT)
    }

    pub fn create_collider(&mut self, key: u64, shape: &Shape, at: DVec3, change: impl FnOnce(&mut ColliderDesc)) {
        let mut desc = ColliderDesc::default();
        (desc.key, desc.user_data, desc.position) = (self.key(key), self.key(key), self.place(at));
        change(&mut desc);
        self.script.colliders.insert(desc.key, self.world.create_collider(&desc, shape).unwrap());
    }

    /// With events.
    pub fn create_character(&mut self, key: u64, at: DVec3, change: impl FnOnce(&mut CharacterDesc)) {
        let mut desc = CharacterDesc::default();
        (desc.key, desc.user_data, desc.position) = (self.key(key), self.key(key), self.place(at));
        change(&mut desc);
        desc.flags |= CHARACTER_EVENTS;
        self.script.characters.insert(desc.key, self.world.create_character(&desc).unwrap());
    }

    pub fn collider(&self, key: u64) -> Collider {
        self.script.colliders[&self.key(key)]
    }

    pub fn character(&self, key: u64) -> Character {
        self.script.characters[&self.key(key)]
    }

    pub fn at(&self, key: u64) -> DVec3 {
        let position = self.world.state(self.character(key)).unwrap().position;
        DVec3::from_array(position.into()) - DVec3::from_array(self.place(DVec3::ZERO).into())
    }

    pub fn walk(&mut self, key: u64, velocity: DVec3, jump: bool) {
        let mut input = Input::new(vector(velocity));
        input.flags = if jump { INPUT_JUMP } else { 0 };
        self.world.set_input(self.character(key), &input).unwrap();
    }

    /// Heads for a point within `reach` of the site's middle that changes each second; rests and jumps at times.
    pub fn roam(&mut self, key: u64, reach: f64) {
        let (second, key_in_world) = (u64::from(self.tick + key as u32) / 60, self.key(key));
        let [x, z, pace, jump] = [0, 1, 2, 3].map(|draw| noise(4 * second + draw, key_in_world));
        let way = (v(2.0 * x - 1.0, 0.0, 2.0 * z - 1.0) * reach - self.at(key)).with_y(0.0).normalize_or_zero();
        self.walk(key, way * if pace < 0.2 { 0.0 } else { 7.0 * pace }, jump < 0.3 && self.tick % 40 < 15);
    }

    /// Makes an answer part of the scene's hash.
    pub fn observe(&mut self, hit: Hit) {
        self.script.fold_hit(hit);
    }
}
