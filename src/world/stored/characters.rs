//! One character, or all of them, as bytes.

use super::memory::{self, Memory};
use crate::character::Hold;
use crate::geometry::{Compound, Parts};
use crate::modes::moves::Moves;
use crate::record::*;
use crate::scene::{BYTES_IN_SLOT, slot_of, stale_id};
use crate::steer::Steering;
use crate::stored::*;
use crate::world::World;
use crate::world::actor::{Actor, Actors};
use crate::world::replay::recorded;

const FORMAT: Format = Format::CHARACTERS;

#[derive(Debug, Default)]
struct CharacterList {
    /// In key order.
    characters: Vec<Entry>,
    automatic_keys: u64,
    /// The most memory that reading it took.
    bytes_to_read: usize,
}

#[derive(Debug, Default)]
pub(in crate::world) struct Entry {
    key: u64,
    /// Its radius and height, which change as it crouches.
    size: (f32, f32),
    memory: Memory,
    settings: Option<CharacterDesc>,
    steering: Option<Steering>,
    /// It follows from the steering, and is not read.
    gives_way: bool,
    shape: Option<Compound>,
    moves: Option<Moves>,
}

stored!(CharacterList = CharacterList::default(); { characters: List(Checked(Entry::check)), automatic_keys: COUNTER } skip { bytes_to_read });

stored!(Entry = Entry::default(); {
    key: Key, size: Pair(FINITE, FINITE), memory: Nested, settings: Maybe(Nested), steering: Maybe(Nested),
    gives_way: Flag, shape: Maybe(Parts), moves: Maybe(Checked(Moves::check)),
});

impl Entry {
    fn check(&self) -> Result<()> {
        if self.key == 0 {
            return Err(check::invalid("key", 0, "another number"));
        }
        if self.memory.crawler.is_some() && self.size.1 != 2.0 * self.size.0 {
            return Err(check::invalid("a crawler's height", self.size.1, "twice its radius"));
        }
        if self.memory.crawler.is_some() && self.shape.is_some() {
            return Err(Error::InvalidArgument("a crawler cannot have a shape".into()));
        }
        if self.memory.motion.ride.hold == Hold::Held && (self.moves.is_none() || self.memory.crawler.is_some()) {
            return Err(Error::InvalidArgument("only a character that uses moves can hold on to a collider".into()));
        }
        self.memory.check()
    }

    /// Its settings after loading, given those that it has now if it exists.
    fn desc(&self, own: Option<CharacterDesc>) -> Result<CharacterDesc> {
        let none = || Error::BadData(format!("no character has key {}, and its settings were not saved", self.key));
        let mut desc = self.settings.or(own).ok_or_else(none)?;
        if let Some(own) = own {
            const LOCAL: u32 = CHARACTER_EVENTS | CHARACTER_DEBUG_RAYS;
            (desc.user_data, desc.flags) = (own.user_data, desc.flags & !LOCAL | own.flags & LOCAL);
        }
        let Memory { host_moved, own_gravity, .. } = self.memory;
        desc.flags &= !(CHARACTER_HOST_MOVED | CHARACTER_OWN_GRAVITY);
        desc.flags |= if host_moved { CHARACTER_HOST_MOVED } else { 0 };
        desc.flags |= if own_gravity.is_some() { CHARACTER_OWN_GRAVITY } else { 0 };
        desc.gravity = own_gravity.map_or(desc.gravity, Vec3::of);
        (desc.radius, desc.height) = self.size;
        desc.key = own.map_or(self.key, |own| own.key);
        desc.check().map(|()| desc)
    }
}

fn read(bytes: &[u8], id_of: &dyn Fn(Name) -> std::result::Result<u64, u64>) -> Result<CharacterList> {
    let mut input = Reader::new(FORMAT.open(bytes)?, id_of);
    let list =
        CharacterList::read(&mut input).map(|list| CharacterList { bytes_to_read: input.allowance.asked(), ..list });
    let list = list.and_then(|list| input.finish().map(|()| list));
    let in_order = |list: &CharacterList| list.characters.is_sorted_by(|a, b| a.key < b.key);
    list.and_then(|list| in_order(&list).then_some(list).ok_or_else(|| Fault::new("their keys are not in order")))
        .map_err(|fault| FORMAT.refuse(fault))
}

impl SavedCharacter {
    /// The characters in bytes from [`World::save_character`] or [`World::save_characters`], in key order.
    /// It needs no world, so a host can first load the part of the level where they are.
    pub fn list(bytes: &[u8]) -> Result<Vec<Self>> {
        let list = read(bytes, &|name| Ok(stale_id(name.kind == Kind::Character)))?;
        let listed = |entry: &Entry| Self {
            key: entry.key,
            position: Position::of(entry.memory.motion.position),
            radius: entry.size.0,
            height: entry.size.1,
        };
        room::ask("the list of characters", list.characters.len(), size_of::<Self>())?;
        Ok(list.characters.iter().map(listed).collect())
    }
}

/// What is hashed of a character, in a form that can be compared between worlds.
#[derive(PartialEq)]
pub(in crate::world) struct Hashed {
    bytes: Vec<u8>,
    pub shape: Option<Compound>,
}

impl Hashed {
    /// As `{:#?}` prints it, with keys in place of handles and without its shape.
    pub fn printed(&self) -> Result<String> {
        let entry = Entry::read(&mut Reader::new(&self.bytes, &|name| Ok(name.key)));
        Ok(format!("{:#?}", entry.map_err(|fault| FORMAT.refuse(fault))?))
    }
}

impl World {
    pub(in crate::world) fn hashed_entry(&self, slot: usize) -> Entry {
        let mut entry = self.entry(slot, true);
        entry.settings.iter_mut().for_each(|desc| desc.flags &= !(CHARACTER_DEBUG_RAYS | CHARACTER_EVENTS));
        entry
    }

    pub(in crate::world) fn hashed_character(&self, character: Character) -> Result<Hashed> {
        let (mut entry, mut bytes) = (self.hashed_entry(self.slot(character)?), Vec::new());
        let (shape, name_of) = (entry.shape.take(), |id| self.scene.name_of(id));
        let mut out = Writer::hashing(&mut bytes, &name_of);
        entry.write(&mut out);
        out.finish().map(|()| Hashed { bytes, shape })
    }

    fn entry(&self, slot: usize, with_settings: bool) -> Entry {
        let desc = self.desc_of(slot);
        let Actor { controller, crawler, steering, moves } = self.actors.at(slot);
        let mut memory = memory::memory(controller, crawler.as_deref(), &self.scene);
        if let Some(route) = memory.crawler.as_mut().and_then(|crawler| crawler.route.as_mut()) {
            route.goal.graph.id = self.graphs.key_of(route.goal.graph);
        }
        // One plain walker is sent often, and must stay small.
        if !with_settings && steering.is_none() && moves.is_none() {
            memory.hits.clear();
        }
        let mut steering = steering.as_deref().cloned();
        if let Some(steering) = &mut steering {
            steering.guide.iter_mut().for_each(|guide| guide.mesh = self.navmeshes.key_of(guide.mesh));
            steering.guide.take_if(|guide| guide.mesh == 0);
        }
        Entry {
            key: desc.key,
            size: (desc.radius, desc.height),
            memory,
            settings: with_settings.then_some(desc),
            gives_way: steering.as_ref().is_some_and(Steering::gives_way),
            steering,
            shape: controller.rules.shape.clone(),
            moves: moves.as_deref().cloned(),
        }
    }

    /// The most bytes that `entry` takes.
    pub(in crate::world) fn bytes_in_entry(&self, slot: usize) -> usize {
        let actor = self.actors.at(slot);
        size_of::<Entry>()
            + Actors::default().growth_at(0, actor)
            + 2 * size_of::<u64>() * actor.controller.ignored().len()
    }

    fn write(&self, slots: impl Iterator<Item = usize> + Clone, whole: bool, bytes: &mut Vec<u8>) -> Result<()> {
        room::ask("saving the characters", slots.clone().map(|slot| self.bytes_in_entry(slot)).sum(), 1)?;
        let mut characters = Vec::with_capacity(slots.clone().count());
        characters.extend(slots.map(|slot| self.entry(slot, whole)));
        let automatic_keys = if whole { self.scene.proxies.roster.automatic_keys() } else { 0 };
        FORMAT.seal(bytes, &|id| self.scene.name_of(id), |out| {
            CharacterList { characters, automatic_keys, bytes_to_read: 0 }.write(out)
        })
    }

    /// Overwrites `bytes` with all that changes in a character as it plays: its motion, ground, input and timers, its
    /// size, shape and own gravity, what it ignores, and its steering, crawling and moves. Its other settings are left out.
    pub fn save_character(&self, character: Character, bytes: &mut Vec<u8>) -> Result<()> {
        self.write(std::iter::once(self.slot(character)?), false, bytes)
    }

    /// As [`World::try_save_characters`], but it panics if there is no memory.
    pub fn save_characters(&self, bytes: &mut Vec<u8>) {
        room::or_panic(self.try_save_characters(bytes));
    }

    /// Overwrites `bytes` with every character's state and settings. A refusal may leave them empty.
    pub fn try_save_characters(&self, bytes: &mut Vec<u8>) -> Result<()> {
        self.write(self.scene.proxies.roster.slots(), true, bytes)
    }

    /// Gives a character the state in bytes that hold one, whatever its key. No other character changes.
    ///
    /// They may come from another world with the same level. Its state is right at once; its hits may hold only
    /// its ground until it moves.
    /// If its platform is no longer where it was, its next tick or move carries it there.
    pub fn load_character(&mut self, character: Character, bytes: &[u8]) -> Result<()> {
        recorded!(self.load_character(character, bytes));
        let slot = self.slot(character)?;
        let [entry] = read(bytes, &|name| self.scene.id_of(name))?.characters.try_into().map_err(|all: Vec<_>| {
            FORMAT.refuse(Fault::new(format_args!("they hold {} characters, where one is wanted", all.len())))
        })?;
        let desc = entry.desc(Some(self.desc_of(slot))).map_err(|error| FORMAT.refuse(error.into()))?;
        room::ask("the character", entry.memory.bytes_to_recall(), 1)?;
        self.recall(slot, entry, &desc, self.scene.colliders.round());
        Ok(())
    }

    /// Gives each character in the bytes to the one with its key, and creates those that the world lacks.
    /// Other characters stay as they are. One that exists keeps its handle, its user value and its
    /// `CHARACTER_EVENTS` and `CHARACTER_DEBUG_RAYS`.
    pub fn load_characters(&mut self, bytes: &[u8]) -> Result<()> {
        recorded!(self.load_characters(bytes));
        let mut list = read(bytes, &|name| self.scene.id_of(name))?;
        room::ask("the characters' settings", list.characters.len(), 4 * size_of::<CharacterDesc>())?;
        let own = |entry: &Entry| self.find_character(entry.key).map(|found| self.desc_of(slot_of(found.id)));
        let descs: Result<Vec<_>> = list.characters.iter().map(|entry| entry.desc(own(entry))).collect();
        let descs = descs.map_err(|error| FORMAT.refuse(error.into()))?;
        let newcomers: Vec<_> = descs.iter().filter(|desc| self.find_character(desc.key).is_none()).collect();
        let count = self.scene.proxies.roster.len() + newcomers.len();
        check::count("the number of characters", count, LIMITS.characters)?;

        // Nothing may be refused once the first has been created: not that, nor the second reading.
        let to_create = if newcomers.is_empty() { 0 } else { count * 4 * BYTES_IN_SLOT + list.bytes_to_read };
        let to_recall: usize = list.characters.iter().map(|entry| entry.memory.bytes_to_recall()).sum();
        room::ask(format_args!("{count} characters"), to_create + to_recall, 1)?;

        if !newcomers.is_empty() {
            newcomers.into_iter().try_for_each(|desc| self.create_character(desc).map(drop))?;
            // They may name one another.
            list = read(bytes, &|name| self.scene.id_of(name))?;
        }
        self.scene.proxies.roster.use_automatic_keys(list.automatic_keys);
        let round = self.scene.colliders.round();
        for (entry, desc) in list.characters.into_iter().zip(&descs) {
            let character = self.find_character(entry.key).expect("it existed, or has been created");
            self.recall(slot_of(character.id), entry, desc, round);
        }
        Ok(())
    }

    /// Its rounds count back from `round`.
    fn recall(&mut self, slot: usize, entry: Entry, desc: &CharacterDesc, round: u64) {
        let Entry { mut memory, steering, shape, mut moves, gives_way: _, key: _, size: _, settings: _ } = entry;
        if let Some(route) = memory.crawler.as_mut().and_then(|crawler| crawler.route.as_mut()) {
            (route.goal.graph, self.graphs.followed) = (self.graphs.find(route.goal.graph.id), true);
        }
        self.in_use.modes |= moves.is_some() || memory.crawler.is_some();
        self.in_use.chasing |= moves.as_mut().is_some_and(|moves| moves.layers.chased().next().is_some());
        self.actors.at_mut(slot).moves = moves.map(Box::new);
        self.apply_desc(slot, desc, shape.as_ref());
        let actor = self.actors.at_mut(slot);
        (actor.crawler, actor.steering) = (memory::recall(&mut actor.controller, memory, &mut self.scene, round), None);
        if let Some(mut stored) = steering {
            stored.guide.iter_mut().for_each(|guide| guide.mesh = self.navmeshes.roster.find(guide.mesh).unwrap_or(0));
            self.change_steering(slot, |steering| *steering = stored);
        }
        self.end_leg(slot, 0.0);
    }
}
