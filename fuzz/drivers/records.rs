//! A random value of each type that a call takes.

use super::super::callback::VelocityCallback as Callback;
use super::super::pointer::Record;
use super::super::{c_void, handle};
use super::dice::Dice;
use crate::*;
use std::any::TypeId;
use std::collections::BTreeMap;

/// The dice, and every handle that the library has given, dead ones too.
pub struct Source<'a> {
    pub dice: Dice<'a>,
    handles: BTreeMap<TypeId, Vec<u64>>,
}

impl<'a> Source<'a> {
    pub fn new(dice: Dice<'a>) -> Self {
        Self { dice, handles: BTreeMap::new() }
    }

    pub fn any<T: Pick>(&mut self) -> T {
        T::pick(self)
    }

    pub fn keep<T: 'static>(&mut self, id: u64) {
        self.handles.entry(TypeId::of::<T>()).or_default().push(id);
    }

    pub fn kept<T: 'static>(&self) -> &[u64] {
        self.handles.get(&TypeId::of::<T>()).map_or(&[], Vec::as_slice)
    }

    /// Mostly one of the `recent` latest of its kind; sometimes null, made up, or a character's.
    fn id<T: 'static>(&mut self, recent: usize) -> u64 {
        let choice = usize::from(self.dice.byte());
        let latest = |ids: &[u64]| ids.iter().rev().take(recent).cycle().nth(choice).copied().unwrap_or(0);
        match choice {
            253 => 0,
            254 => latest(self.kept::<Character>()),
            255 => u64::from_le_bytes(self.dice.bytes()),
            _ => latest(self.kept::<T>()),
        }
    }

    /// Overwrites a few fields, whatever they are, but never the first, which may be its size.
    fn spoil<T: Record>(&mut self, mut record: T) -> T {
        for _ in 0..self.dice.among(&[0, 0, 0, 1, 1, 2, 3, 6]) {
            let word = 1 + self.dice.below(size_of::<T>() / 4 - 1);
            let bits = match self.dice.below(4) {
                0 => self.dice.below(5) as u32,
                1 => self.dice.length().to_bits(),
                _ => self.dice.awkward().to_bits(),
            };
            // SAFETY: the word is inside the record, of which any bytes are a valid value.
            unsafe { (&raw mut record).cast::<u32>().add(word).write_unaligned(bits) }
        }
        record
    }
}

pub trait Pick: Copy + 'static {
    fn pick(source: &mut Source) -> Self;
}

macro_rules! values {
    ($source:ident, $dice:ident; $($type:ty => $value:expr;)+) => {$(
        impl Pick for $type {
            #[allow(unused_variables)]
            fn pick($source: &mut Source) -> Self {
                let $dice = &mut $source.dice;
                $value
            }
        }
    )+};
}

/// The defaults, with these fields set, and then spoiled.
macro_rules! records {
    ($source:ident; $($type:ty { $($field:ident: $value:expr),* })+) => {$(
        impl Pick for $type {
            fn pick($source: &mut Source) -> Self {
                let record = Self { $($field: $value,)* ..Self::default() };
                $source.spoil(record)
            }
        }
    )+};
}

values! {
    source, dice;
    f32 => dice.length();
    u32 => dice.below(3) as u32;
    u64 => dice.among(&[0, 1 << 62]) + dice.below(24) as u64;
    Vec3 => dice.vector();
    Quat => dice.rotation();
    Position => dice.position();
    Callback => (!dice.one_in(4)).then_some(meddle);
    *mut c_void => std::ptr::without_provenance_mut(dice.signed().to_bits() as usize);
    handle::World => Self { id: source.id::<Self>(if source.kept::<Self>().len() % 2 == 1 { 1 } else { 2 }) };
    handle::Shape => Self { id: source.id::<Self>(4) };
    handle::Compound => Self { id: source.id::<Self>(4) };
    handle::Snapshot => Self { id: source.id::<Self>(2) };
    Character => Self { id: source.id::<Self>(12) };
    Collider => Self { id: source.id::<Self>(24) };
    Body => Self { id: source.id::<Self>(6) };
    Graph => Self { id: source.id::<Self>(2) };
    Navmesh => Self { id: source.id::<Self>(2) };
    WorldDesc => Self {
        gravity: dice.vector(),
        threads: dice.among(&[1, 1, 2, 0, u32::MAX]),
        event_capacity: dice.among(&[64, 0, 1, u32::MAX]),
        ..Self::default()
    };
}

records! {
    it;
    AssistState { lifting: it.any() }
    BodyDesc { flags: it.dice.flags_of(Self::FLAGS) ^ BODY_SIMULATED, position: it.any(), rotation: it.dice.rotation() }
    BodyState { position: it.any(), rotation: it.dice.rotation(), velocity: it.any(), angular_velocity: it.any() }
    CharacterDesc { flags: it.dice.flags_of(Self::FLAGS), position: it.any(), step_mode: it.any() }
    ColliderDesc { flags: it.dice.flags_of(Self::FLAGS), position: it.any(), rotation: it.dice.rotation() }
    CrawlerDesc { flags: it.dice.flags_of(Self::FLAGS) }
    Goal { kind: it.dice.below(4) as u32, character: if it.dice.one_in(2) { it.any() } else { Character::default() }, position: it.any() }
    GraphDesc { bounds_min: it.dice.origin, bounds_max: Position::of(it.dice.origin.glam() + f64::from(it.dice.length())) }
    HeightfieldDesc { flags: it.dice.flags(2), columns: 2 + it.dice.below(10) as u32, rows: 2 + it.dice.below(10) as u32 }
    Input { velocity: it.any(), flags: it.dice.flags(3) }
    MotionDesc { kind: it.dice.below(6) as u32, tag: it.any(), position: it.any(), vector: it.any(), duration: it.any(), mix: it.dice.below(4) as u32, finish: it.dice.below(4) as u32 }
    MovesDesc { flags: it.dice.flags_of(Self::FLAGS), air_jumps: it.any(), air_control: it.dice.below(2) as u32 }
    NavArea { key: it.any(), position: it.any(), rotation: it.dice.rotation(), half_extents: Vec3::new(it.any(), it.any(), it.any()), cost: it.any(), flags: it.dice.flags(1) }
    NavLink { key: it.any(), kind: it.dice.below(6) as u32, start: it.any(), end: it.any(), flags: it.dice.flags(2) }
    NavmeshDesc { tile_cells: 16, bounds_min: it.dice.origin, bounds_max: Position::of(it.dice.origin.glam() + f64::from(it.dice.length().abs().min(6.0) + 1.0)) }
    Part { kind: 1 + it.dice.below(6) as u32, point_count: 4, position: it.any(), rotation: it.any(), half_extents: Vec3::new(it.any(), it.any(), it.any()), radius: it.any(), height: it.any() }
    PathDesc { flags: it.dice.flags_of(Self::FLAGS) }
    Pose { position: it.any(), rotation: it.dice.rotation(), flags: it.dice.one_in(4).into() }
    QueryFilter { flags: it.dice.flags(4) }
    RecordingDesc { hash_interval: 1, keyframe_interval: 1 + it.dice.below(8) as u32, seconds: it.any() }
    SteeringDesc { feeler_mode: it.any(), avoid_mode: it.any() }
    StepLiftQuery { position: it.any(), wished_velocity: it.any() }
}

/// Adds the float that `user` stands for to the velocity, and flips the grounding.
unsafe extern "C" fn meddle(user: *mut c_void, projection: *mut Projection, _: *const Hit, count: usize, _: usize) {
    (*projection).velocity.x += f32::from_bits(user.addr() as u32);
    (*projection).grounded = count as u32 % 3;
}
