//! Reads what a [`Writer`](super::Writer) wrote.

use super::{COMMON_FLOATS, Fault, Kind, Name, REPEAT, Read, Recent};
use crate::record::room::Allowance;

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Gives the id that a name has in the world being loaded into, or else one that is stale, as an error.
    id_of: &'a dyn Fn(Name) -> Result<u64, u64>,
    vectors: Recent<[f32; 3]>,
    names: Recent<Name>,
    place: [u64; 3],
    pub allowance: Allowance,
    /// Whether floats must be in their ranges.
    pub(super) is_checking: bool,
}

fn repeated<T: Copy>(recent: &Recent<T>, tag: u8) -> Read<T> {
    recent.0.get(usize::from(tag ^ REPEAT)).copied().ok_or_else(|| Fault::new("it repeats a value that was not given"))
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], id_of: &'a dyn Fn(Name) -> Result<u64, u64>) -> Self {
        Self {
            rest: bytes,
            id_of,
            vectors: Recent::new(),
            names: Recent::new(),
            place: [0; 3],
            allowance: Allowance::default(),
            is_checking: true,
        }
    }

    /// For values that name no collider or character.
    pub fn nameless(bytes: &'a [u8]) -> Self {
        Self::new(bytes, &|_| Err(0))
    }

    /// Takes any floats, for a caller that checks them itself.
    pub fn unchecked<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.is_checking = false;
        let value = read(self);
        self.is_checking = true;
        value
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// `count` is from [`Self::count`].
    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    /// Reads on, with other ids for names.
    pub fn with_ids(self, id_of: &'a dyn Fn(Name) -> Result<u64, u64>) -> Self {
        Self { id_of, ..self }
    }

    pub fn finish(self) -> Read<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(Fault::new(format_args!("{} bytes are left", self.rest.len()))) }
    }

    pub fn take<const N: usize>(&mut self) -> Read<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| Fault::new("the bytes end here"))?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn byte(&mut self) -> Read<u8> {
        self.take().map(u8::from_le_bytes)
    }

    pub fn whole(&mut self) -> Read<u64> {
        let mut value = 0_u128;
        for shift in (0..70).step_by(7) {
            let byte = self.byte()?;
            value |= u128::from(byte & 0x7f) << shift;
            if let (0..0x80, Ok(value)) = (byte, u64::try_from(value)) {
                return Ok(value);
            }
        }
        Err(Fault::new("a number has more than 64 bits"))
    }

    /// The length of a list. Each item takes a byte at least, so a false one cannot claim much memory.
    pub fn count(&mut self) -> Read<usize> {
        let count = self.whole()?;
        let fits = count <= self.rest.len() as u64;
        fits.then_some(count as usize).ok_or_else(|| Fault::new(format_args!("{count} items cannot fit in the bytes")))
    }

    /// Which of a struct's `known` fields are present.
    pub fn fields(&mut self, known: usize) -> Read<u64> {
        let present = self.whole()?;
        (present >> known == 0).then_some(present).ok_or_else(|| Fault::new("it has a field that this version lacks"))
    }

    pub fn key(&mut self) -> Read<u64> {
        Ok(self.whole()?.rotate_right(2))
    }

    pub fn float(&mut self) -> Read<f32> {
        self.take().map(f32::from_le_bytes)
    }

    /// Up to four.
    pub(super) fn floats(&mut self, values: &mut [f32]) -> Read<()> {
        let tag = self.byte()?;
        if values.len() == 3 && tag & REPEAT != 0 {
            values.copy_from_slice(&repeated(&self.vectors, tag)?);
            return Ok(());
        }
        for (index, value) in values.iter_mut().enumerate() {
            let common = COMMON_FLOATS.get(usize::from(tag >> (2 * index) & 3));
            *value = common.map_or_else(|| self.float(), |&common| Ok(common))?;
        }
        <[f32; 3]>::try_from(&*values).into_iter().for_each(|vector| self.vectors.push(vector));
        Ok(())
    }

    pub(super) fn place(&mut self) -> Read<[f64; 3]> {
        let tag = self.byte()?;
        for axis in 0..3 {
            let mut bytes = self.place[axis].to_le_bytes();
            match tag >> (2 * axis) & 3 {
                0 => {}
                1 => bytes = f64::from(self.float()?).to_le_bytes(),
                2 => bytes[..6].copy_from_slice(&self.take::<6>()?),
                _ => bytes = self.take()?,
            }
            self.place[axis] = u64::from_le_bytes(bytes);
        }
        Ok(self.place.map(f64::from_bits))
    }

    /// A name, and what `id_of` gives for it.
    pub(super) fn name(&mut self) -> Read<(Name, Result<u64, u64>)> {
        let name = match self.byte()? {
            tag if tag & REPEAT != 0 => repeated(&self.names, tag)?,
            tag => {
                let kind = [Kind::Collider, Kind::Character].into_iter().find(|&kind| kind as u8 == tag);
                let kind = kind.ok_or_else(|| Fault::new(format_args!("{tag} is no kind of object")))?;
                let name = Name { kind, key: self.key()? };
                self.names.push(name);
                name
            }
        };
        Ok((name, (self.id_of)(name)))
    }
}
