//! What surrounds the contents of every format: four letters and a version before, and a checksum after.

use super::{Fault, Name, Read, Writer};
use crate::record::{Error, Result};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Format {
    magic: [u8; 4],
    version: u8,
    noun: &'static str,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

impl Format {
    pub const CHARACTERS: Self = Self { magic: *b"FHCH", version: 2, noun: "characters" };
    pub const LEVEL: Self = Self { magic: *b"FHLV", version: 2, noun: "a level" };
    pub const NAVMESH: Self = Self { magic: *b"FHNM", version: 1, noun: "a navigation mesh" };
    pub const RECORDING: Self = Self { magic: *b"FHRC", version: 1, noun: "a recording" };

    /// Overwrites `bytes` with what `write` writes, wrapped. If memory runs short, it leaves none.
    pub fn seal(
        self,
        bytes: &mut Vec<u8>,
        name_of: &dyn Fn(u64) -> Name,
        write: impl FnOnce(&mut Writer),
    ) -> Result<()> {
        bytes.clear();
        bytes.extend(self.magic);
        bytes.push(self.version);
        let mut out = Writer::new(bytes, name_of);
        write(&mut out);
        out.finish().inspect_err(|_| bytes.clear())?;
        bytes.extend(checksum(bytes));
        Ok(())
    }

    pub fn begins(self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.magic)
    }

    /// The contents, if all round them is right.
    pub fn open(self, bytes: &[u8]) -> Result<&[u8]> {
        self.contents(bytes).map_err(|fault| self.refuse(fault))
    }

    pub fn contents(self, bytes: &[u8]) -> Read<&[u8]> {
        let Some(([magic @ .., version], [contents @ .., _, _, _, _])) = bytes.split_first_chunk::<5>() else {
            return Err(Fault::new(format_args!("{} bytes are too few", bytes.len())));
        };
        let (summed, sum) = bytes.split_at(bytes.len() - 4);
        let what = if *magic != self.magic {
            let other = [Self::CHARACTERS, Self::LEVEL, Self::NAVMESH, Self::RECORDING]
                .into_iter()
                .find(|other| other.magic == *magic);
            other.map_or("they are in another format".into(), |other| format!("they hold {}", other.noun))
        } else if !(1..=self.version).contains(version) {
            format!("their format is version {version}, and this library reads up to version {}", self.version)
        } else if checksum(summed) != sum {
            "their checksum is wrong, so they are damaged or cut short".into()
        } else {
            return Ok(contents);
        };
        Err(Fault::new(what))
    }

    #[cold]
    pub fn refuse(self, fault: Fault) -> Error {
        let message = format!("the bytes cannot be loaded as {}: {fault}", self.noun);
        if fault.is_out_of_memory { Error::Limit(message) } else { Error::BadData(message) }
    }
}
