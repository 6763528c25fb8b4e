//! Writes numbers, vectors and names.

use super::{COMMON_FLOATS, Kind, Name, REPEAT, Recent};
use crate::record::{Result, room};

/// Bytes that are kept free: more than is written between one item of any list and the next.
const SPARE: usize = 4096;

pub(crate) struct Writer<'a> {
    pub bytes: &'a mut Vec<u8>,
    /// The bytes are only to be hashed: the two zeroes are one, and what may differ between equal worlds is left out.
    pub is_hashing: bool,
    name_of: &'a dyn Fn(u64) -> Name,
    vectors: Recent<[u32; 3]>,
    names: Recent<Name>,
    place: [u64; 3],
    /// After an error, lists are left out.
    outcome: Result<()>,
}

impl<'a> Writer<'a> {
    /// It appends to `bytes`.
    #[inline]
    pub fn new(bytes: &'a mut Vec<u8>, name_of: &'a dyn Fn(u64) -> Name) -> Self {
        Self {
            bytes,
            is_hashing: false,
            name_of,
            vectors: Recent::new(),
            names: Recent::new(),
            place: [0; 3],
            outcome: Ok(()),
        }
    }

    /// For values that name no collider or character.
    #[inline]
    pub fn nameless(bytes: &'a mut Vec<u8>) -> Self {
        Self::new(bytes, &|key| Name { kind: Kind::Collider, key })
    }

    /// What follows refers to nothing that came before, so a new reader can begin here.
    #[inline]
    pub fn begin_afresh(&mut self) {
        self.vectors.0.clear();
        self.names.0.clear();
        self.place = [0; 3];
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let outcome = room::reserve("the saved bytes", self.bytes, bytes.len() + SPARE);
        if self.survives(outcome) {
            self.bytes.extend_from_slice(bytes);
        }
    }

    pub fn hashing(bytes: &'a mut Vec<u8>, name_of: &'a dyn Fn(u64) -> Name) -> Self {
        Self { is_hashing: true, ..Self::new(bytes, name_of) }
    }

    /// Fails if memory ran short.
    pub fn finish(self) -> Result<()> {
        self.outcome
    }

    /// Whether there is room for one more item of a list.
    #[inline]
    pub fn has_room(&mut self) -> bool {
        self.outcome.is_ok() && {
            let outcome = room::reserve("the saved bytes", self.bytes, SPARE);
            self.survives(outcome)
        }
    }

    /// Whether it can go on, after asking for memory with this outcome.
    #[inline]
    pub fn survives(&mut self, outcome: Result<()>) -> bool {
        if outcome.is_err() {
            // What little is still written fits where the rest was.
            self.bytes.clear();
            self.outcome = outcome;
        }
        self.outcome.is_ok()
    }

    #[inline]
    pub fn whole(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    /// Rotated, so that automatic keys are short too.
    pub fn key(&mut self, key: u64) {
        self.whole(key.rotate_left(2));
    }

    pub(super) fn bits(&self, value: f32) -> u32 {
        if self.is_hashing { value + 0.0 } else { value }.to_bits()
    }

    pub(super) fn double_bits(&self, value: f64) -> u64 {
        if self.is_hashing { value + 0.0 } else { value }.to_bits()
    }

    #[inline]
    pub fn float(&mut self, value: f32) {
        self.bytes.extend(self.bits(value).to_le_bytes());
    }

    /// Up to four.
    pub(super) fn floats(&mut self, values: &[f32]) {
        let bits = <[f32; 3]>::try_from(values).ok().map(|vector| vector.map(|value| self.bits(value)));
        if let Some(back) = self.vectors.0.iter().position(|&recent| Some(recent) == bits) {
            return self.bytes.push(REPEAT | back as u8);
        }
        let tag = self.bytes.len();
        self.bytes.push(0);
        for (index, &value) in values.iter().enumerate() {
            let common = COMMON_FLOATS.iter().position(|common| common.to_bits() == self.bits(value));
            self.bytes[tag] |= (common.unwrap_or(3) as u8) << (2 * index);
            if common.is_none() {
                self.float(value);
            }
        }
        bits.into_iter().for_each(|bits| self.vectors.push(bits));
    }

    pub(super) fn place(&mut self, place: [f64; 3]) {
        let tag = self.bytes.len();
        self.bytes.push(0);
        for (axis, value) in place.into_iter().enumerate() {
            let bits = self.double_bits(value);
            let change = bits ^ std::mem::replace(&mut self.place[axis], bits);
            let code = if change == 0 {
                0
            } else if f64::from(value as f32) == value {
                self.float(value as f32);
                1
            } else if change >> 48 == 0 {
                self.bytes.extend(&bits.to_le_bytes()[..6]);
                2
            } else {
                self.bytes.extend(bits.to_le_bytes());
                3
            };
            self.bytes[tag] |= code << (2 * axis);
        }
    }

    pub(super) fn id(&mut self, id: u64) {
        let name = (self.name_of)(id);
        if let Some(back) = self.names.0.iter().position(|&recent| recent == name) {
            return self.bytes.push(REPEAT | back as u8);
        }
        self.bytes.push(name.kind as u8);
        self.key(name.key);
        self.names.push(name);
    }
}
