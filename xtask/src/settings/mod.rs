//! The settings that `src/record` declares, as data for the generators.
//!
//! A setting is a field or a flag of a description. Its doc comment ends in a tag, such as
//! `[Steps: m; 0 to 1000; default 0.3]`, so the header, rustdoc and every generator read the same words.

mod godot;
mod library;
mod read;
mod tag;
mod unity;

pub use read::descriptions;

use crate::tools;
use anyhow::Result;

/// A struct that hosts fill in, such as `CharacterDesc`.
pub struct Description {
    pub name: String,
    /// Every field, in the struct's order.
    pub fields: Vec<Setting>,
    /// The bits of its `flags` field.
    pub flags: Vec<Setting>,
}

pub struct Setting {
    /// The field's name, or the flag's constant.
    pub name: String,
    pub kind: Kind,
    /// On one line, without the tag or an opening such as "A `STEP_` value:".
    pub doc: String,
    /// None for what is no setting, such as a key or a position. Those start at zero.
    pub tag: Option<Tag>,
}

#[derive(PartialEq)]
pub enum Kind {
    Float,
    Count,
    /// A bit for each of 64 layers.
    Layers,
    Vector,
    Rotation,
    Position,
    /// One of the constants that start with `prefix`. They count up from zero.
    Choice {
        prefix: String,
        options: Vec<String>,
    },
    /// The `flags` field.
    Bits {
        prefix: String,
    },
    /// One of its bits.
    Flag,
    /// A key, a handle or a user value.
    Other,
}

pub struct Tag {
    /// The heading that an editor shows it under, or empty.
    pub group: String,
    pub unit: Option<Unit>,
    pub range: Option<Range>,
    pub default: Value,
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub symbol: &'static str,
    pub words: &'static str,
}

pub struct Range {
    /// None for a count, and for a vector, whose components may be of either sign.
    pub least: Option<Bound>,
    pub most: Bound,
    /// Passing `most` is a limit error, not an invalid argument.
    pub is_limit: bool,
}

pub struct Bound {
    /// An expression in a method of the description.
    pub rust: String,
    /// Where it depends on another setting, the widest that it can be.
    pub value: f64,
}

#[derive(PartialEq)]
pub enum Value {
    /// Also off, and no rotation.
    Zero,
    Number(f64),
    AllLayers,
    Vector([f64; 3]),
    Constant(String),
}

/// Each generated file, as its path and its text.
pub fn generate() -> Result<Vec<(String, String)>> {
    let descriptions = descriptions(&tools::root())?;
    Ok([library::files(&descriptions)?, unity::files(&descriptions)?, godot::files(&descriptions)?].concat())
}

/// Regenerates the library's own files in a copy of the repository.
pub fn write_library(root: &std::path::Path) -> Result<()> {
    let files = library::files(&descriptions(root)?)?;
    files.into_iter().try_for_each(|(path, text)| Ok(std::fs::write(root.join(path), text)?))
}
