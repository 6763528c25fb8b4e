//! Generates the C header from `src/record` and `src/ffi`.
//!
//! The Rust names have no prefix. In C a type gets `Fh` and a constant gets `FH_`, as does either when a
//! doc comment names it in backticks.

use crate::tools;
use anyhow::{Context, Result};
use cbindgen::{Builder, Config, DocumentationStyle, ExportConfig, Language};
use std::collections::BTreeSet;
use std::fmt::Write;

pub const PATH: &str = "include/foothold.h";
const FOLDERS: [&str; 2] = ["src/ffi", "src/record"];

/// These come first, in this order. Every other file follows by name.
const LEADING_FILES: &[&str] = &[
    "ffi/status.rs",
    "ffi/library.rs",
    "record/vector.rs",
    "ffi/handle.rs",
    "record/handle.rs",
    "ffi/world.rs",
    "ffi/collider.rs",
    "ffi/shape.rs",
    "ffi/character.rs",
    "ffi/motion.rs",
    "ffi/callback.rs",
    "ffi/query.rs",
    "ffi/snapshot.rs",
    "ffi/debug.rs",
];

/// The names that start with `fh_` and are followed by a bracket.
pub fn functions_named_in(source: &str) -> BTreeSet<&str> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let pieces = code.flat_map(|line| line.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    pieces.filter_map(|piece| piece.strip_suffix('(')).filter(|name| name.starts_with("fh_")).collect()
}

/// Its path and its text.
pub fn file() -> Result<(String, String)> {
    let mut files = Vec::new();
    for folder in FOLDERS {
        files.extend(tools::files(folder, "rs")?);
    }
    files.retain(|file| !file.ends_with("mod.rs") && !file.ends_with("settings.g.rs"));
    files.sort_by_key(|file| LEADING_FILES.iter().position(|name| file.ends_with(name)).unwrap_or(usize::MAX));

    let builder = files.iter().fold(Builder::new().with_config(config()), Builder::with_src);
    let mut bytes = Vec::new();
    builder.generate().context("cbindgen failed")?.write(&mut bytes);
    let mut header = prefix_constants(&String::from_utf8(bytes)?);
    header = prefix_names_in_comments(&header).replace(" Limits.", " FhLimits.");
    for file in files {
        add_headings(&mut header, &tools::read(file)?);
    }
    Ok((PATH.into(), format!("{}\n{header}", tools::read("xtask/src/header_preamble.h")?)))
}

fn config() -> Config {
    Config {
        language: Language::C,
        include_guard: Some("FOOTHOLD_H".into()),
        no_includes: true,
        sys_includes: vec!["stddef.h".into(), "stdint.h".into()],
        cpp_compat: true,
        usize_is_size_t: true,
        documentation_style: DocumentationStyle::C99,
        line_length: 120,
        tab_width: 4,
        export: ExportConfig { prefix: Some("Fh".into()), ..ExportConfig::default() },
        ..Config::default()
    }
}

/// cbindgen has one prefix for types and constants, and drops the type of a number.
fn prefix_constants(header: &str) -> String {
    let mut result = String::new();
    for line in header.lines() {
        match line.strip_prefix("#define Fh").and_then(|rest| rest.split_once(' ')) {
            Some((name, value)) => {
                let is_status = name == "OK" || name.starts_with("ERROR_");
                let value = match value.strip_prefix("(1 <<") {
                    Some(shift) => format!("(1u <<{shift}"),
                    None if !is_status && value.parse::<u32>().is_ok() => format!("{value}u"),
                    None => value.replace("Fh", "FH_"),
                };
                writeln!(result, "#define FH_{name} {value}")
            }
            // Every struct has a typedef.
            None if !line.starts_with("typedef struct") => writeln!(result, "{}", line.replace("struct Fh", "Fh")),
            None => writeln!(result, "{line}"),
        }
        .expect("a string can be written to");
    }
    result
}

/// A name that ends in an underscore stands for a family of constants.
fn prefix_names_in_comments(header: &str) -> String {
    let prefixed = |name: &str| {
        let constant = format!("#define FH_{name}{}", if name.ends_with('_') { "" } else { " " });
        if header.contains(&constant) {
            format!("FH_{name}")
        } else if header.contains(&format!(" Fh{name};")) || header.contains(&format!("(*Fh{name})")) {
            format!("Fh{name}")
        } else if name.starts_with("fh_") {
            name.to_owned()
        } else {
            format!("`{name}`")
        }
    };
    let mut result = String::new();
    for line in header.split_inclusive('\n') {
        for (index, piece) in line.split('`').enumerate() {
            result += &if index % 2 == 1 { prefixed(piece) } else { piece.to_owned() };
        }
    }
    result
}

/// Puts the first line of a file's own documentation above its first constant and its first function.
fn add_headings(header: &mut String, source: &str) {
    let Some(title) = source.lines().next().and_then(|line| line.strip_prefix("//! ")) else { return };
    let name_after = |marker: &str, end: char| Some(source.split_once(marker)?.1.split_once(end)?.0);
    let constant = name_after("\npub const ", ':').map(|name| format!("#define FH_{name} "));
    let function = name_after("extern \"C\" fn fh_", '(').map(|name| format!("fh_{name}("));
    for declaration in [constant, function].into_iter().flatten() {
        if let Some(gap) = header.find(&declaration).and_then(|at| header[..at].rfind("\n\n")) {
            header.insert_str(gap + 2, &format!("// ==== {title}\n\n"));
        }
    }
}
