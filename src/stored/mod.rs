//! State as bytes. One list of a struct's fields, made with [`stored!`], writes it, reads it, checks it and hashes it.
//!
//! The encoding is specified in docs/formats.md. A list's order is part of the format: only append to one.

mod envelope;
mod forms;
mod reader;
#[rustfmt::skip]
#[path = "settings.g.rs"]
mod settings;
mod spares;
mod writer;

pub(crate) use envelope::Format;
pub(crate) use forms::*;
pub(crate) use reader::Reader;
pub(crate) use spares::Spares;
pub(crate) use writer::Writer;

use crate::record::{Error, room};
use std::fmt::Display;

/// What stands for a handle in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name {
    pub kind: Kind,
    /// 0 for what has been destroyed.
    pub key: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Collider = 1,
    Character = 2,
}

/// What is wrong with some bytes, and in which field.
#[derive(Debug)]
pub(crate) struct Fault {
    path: String,
    what: String,
    /// The bytes may be whole.
    is_out_of_memory: bool,
}

pub(crate) type Read<T> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(what: impl Display) -> Self {
        Self { path: String::new(), what: what.to_string(), is_out_of_memory: false }
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }

    /// `outer` is a field's name, or an index in brackets.
    #[cold]
    pub fn within(self, outer: impl Display) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: format!("{outer}{dot}{}", self.path), ..self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { is_out_of_memory: room::is_lacking(&error), ..Self::new(error) }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if !self.path.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        out.write_str(&self.what)
    }
}

/// How a value is stored, and which values are allowed.
pub(crate) trait Form<T>: Copy {
    fn write(self, value: &T, out: &mut Writer);

    fn read(self, input: &mut Reader) -> Read<T>;

    /// Whether it is what a reader takes for granted, and so can be left out.
    fn is_implied(self, value: &T, default: &T, out: &Writer) -> bool;
}

/// A struct that [`stored!`] has listed.
pub(crate) trait Stored: Sized {
    fn write(&self, out: &mut Writer);

    fn read(input: &mut Reader) -> Read<Self>;

    /// A bit for each field that is not as in `default`.
    fn differences(&self, default: &Self, out: &Writer) -> u64;
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(input: &mut Reader) -> Read<Self> {
        T::read(input).map(Self::new)
    }

    fn differences(&self, default: &Self, out: &Writer) -> u64 {
        T::differences(self, default, out)
    }
}

/// Lists a struct's fields, each with its [`Form`], after the value whose fields need not be stored.
/// Every field must be listed or skipped, so none can be forgotten.
macro_rules! stored {
    ($type:ty = $default:expr; { $($field:ident: $form:expr),+ $(,)? } $(skip { $($skipped:ident),+ $(,)? })?) => {
        impl $crate::stored::Stored for $type {
            fn write(&self, out: &mut $crate::stored::Writer) {
                let present = self.differences(&$default, out);
                out.whole(present);
                let mut bits = $crate::stored::bits(present);
                $(if bits() {
                    $crate::stored::Form::write($form, &self.$field, out);
                })+
            }

            fn read(input: &mut $crate::stored::Reader) -> $crate::stored::Read<Self> {
                let mut value: Self = $default;
                let mut bits = $crate::stored::bits(input.fields([$(stringify!($field)),+].len())?);
                $(if bits() {
                    value.$field =
                        $crate::stored::Form::read($form, input).map_err(|fault| fault.within(stringify!($field)))?;
                })+
                Ok(value)
            }

            fn differences(&self, default: &Self, out: &$crate::stored::Writer) -> u64 {
                let Self { $($field,)+ $($($skipped: _,)+)? } = self;
                let implied = [$($crate::stored::Form::is_implied($form, $field, &default.$field, out)),+];
                implied.iter().rev().fold(0, |bits, &implied| bits << 1 | u64::from(!implied))
            }
        }
    };
}
pub(crate) use stored;

/// Implements `Clone` with a `clone_from` that reuses each field's memory, which the derived one does not.
/// Every field must be listed, so none can miss a restore.
macro_rules! cloned_in_place {
    ($type:ty { $($field:ident),+ $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            #[inline]
            fn clone_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field);)+
            }
        }
    };
}
pub(crate) use cloned_in_place;

/// Whether two values that name nothing would be stored alike.
pub(crate) fn is_same_in_bytes<T: Stored>(a: &T, b: &T) -> bool {
    a.differences(b, &Writer::nameless(&mut Vec::new())) == 0
}

/// Gives the next bit at each call, from the lowest.
pub(crate) fn bits(word: u64) -> impl FnMut() -> bool {
    let mut rest = word;
    move || {
        let bit = rest & 1 != 0;
        rest >>= 1;
        bit
    }
}

/// How many of the last vectors, and of the last names, can be referred to and not repeated.
const RECENT: usize = 16;
/// In the tag of a vector or a name: the rest of the tag counts back through the recent ones.
const REPEAT: u8 = 0x80;
/// The codes of a float that needs no bytes of its own. The fourth code is for any other.
const COMMON_FLOATS: [f32; 3] = [0.0, 1.0, -0.0];

/// The last few values that were stored in full, newest first.
#[derive(Debug)]
struct Recent<T>(arrayvec::ArrayVec<T, RECENT>);

impl<T> Recent<T> {
    fn new() -> Self {
        Self(arrayvec::ArrayVec::new())
    }

    fn push(&mut self, value: T) {
        self.0.truncate(RECENT - 1);
        self.0.insert(0, value);
    }
}
