//! Turns the fuzzer's bytes into numbers: mostly those of a game, and sometimes the worst there are.

use crate::{Position, Quat, Vec3};

/// At or beside a limit, a threshold or the end of what a float can hold.
const AWKWARD: [f32; 24] = [
    0.0,
    1e-45,
    1e-30,
    1e-19,
    1e-9,
    1e-6,
    1e-4,
    1e-3,
    0.01,
    1.0,
    10.0,
    89.0,
    90.0,
    180.0,
    1e3,
    1e5,
    1e7,
    1e9,
    1e12,
    1e19,
    1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

pub struct Dice<'a> {
    rest: &'a [u8],
    /// What places are near to.
    pub origin: Position,
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, origin: Position::default() }
    }

    /// Sometimes moves the origin far away.
    pub fn roaming(mut self) -> Self {
        let far = self.among(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1e5, -999_999_980.0]);
        self.origin = Position::new(far, far, far);
        self
    }

    pub fn is_spent(&self) -> bool {
        self.rest.is_empty()
    }

    /// Zero once the bytes have run out, and zero always makes the mildest choice.
    pub fn byte(&mut self) -> u8 {
        self.rest.split_off_first().copied().unwrap_or(0)
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.byte())
    }

    pub fn below(&mut self, end: usize) -> usize {
        let number = if end > 256 { u16::from_le_bytes(self.bytes()) } else { self.byte().into() };
        usize::from(number) % end.max(1)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == chances - 1
    }

    pub fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn awkward(&mut self) -> f32 {
        match self.byte() {
            0..=159 => self.among(&AWKWARD),
            160..=223 => -self.among(&AWKWARD),
            _ => f32::from_le_bytes(self.bytes()),
        }
    }

    /// Mostly from 0 to 4.
    pub fn length(&mut self) -> f32 {
        match self.byte() {
            byte @ 0..224 => f32::from(byte) / 56.0,
            _ => self.awkward(),
        }
    }

    /// Mostly from -6 to 6, and on a grid, so that things line up exactly.
    pub fn signed(&mut self) -> f32 {
        match self.byte() {
            byte @ 0..240 => f32::from(byte / 2 % 25) * if byte % 2 == 0 { 0.25 } else { -0.25 },
            _ => self.awkward(),
        }
    }

    pub fn dt(&mut self) -> f32 {
        match self.below(32) {
            0..28 => 1.0 / 60.0,
            28 => crate::LIMITS.dt,
            _ => self.length(),
        }
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    pub fn position(&mut self) -> Position {
        Position::of(self.origin.glam() + self.vector().glam().as_dvec3())
    }

    pub fn rotation(&mut self) -> Quat {
        let raw = match self.below(4) {
            0 | 1 => return Quat::default(),
            _ => self.vector().glam().extend(self.signed()),
        };
        Quat::of(glam::Quat::from_vec4(raw.try_normalize().unwrap_or(raw)))
    }

    /// A few of the lowest `known` bits, and now and then one more.
    pub fn flags(&mut self, known: usize) -> u32 {
        (0..self.below(4)).fold(0, |flags, _| flags | 1 << (self.below(known) + usize::from(self.one_in(32))))
    }

    /// The same for a description's mask of known bits.
    pub fn flags_of(&mut self, known: u32) -> u32 {
        self.flags(known.count_ones() as usize)
    }
}
