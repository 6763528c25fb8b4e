//! Builds the library as a later release might be: with fields appended to the structs that hosts pass most.

use crate::library::Library;
use crate::tools;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Each record with its file in `src/record`.
const GROWN: [(&str, &str); 6] = [
    ("WorldDesc", "world_desc"),
    ("CharacterDesc", "character_desc"),
    ("QueryFilter", "hit"),
    ("Hit", "hit"),
    ("Input", "state"),
    ("CharacterState", "state"),
];

/// In a file of `src`, what to put after the first occurrence of some text. It gives the new field its values.
const INSERTIONS: [(&str, &str, &str); 4] = [
    ("record/state.rs", "Self { velocity,", "later: 7,"),
    ("scene/mod.rs", "Hit { position,", "later: 7,"),
    ("world/moving.rs", "velocity: Vec3::of(motion.velocity),", "later: 7,"),
    ("world/mod.rs", "desc: &WorldDesc) -> Result<Self> {", "assert_eq!(desc.later, 7);"),
];

/// `place` finds where in the file the text goes.
fn insert(file: &Path, text: &str, place: impl Fn(&str) -> Option<usize>) -> Result<()> {
    let mut source = tools::read(file)?;
    let at =
        place(&source).with_context(|| format!("{} has no place for `{text}`; update {}", file.display(), file!()))?;
    source.insert_str(at, text);
    Ok(fs::write(file, source)?)
}

fn after(source: &str, text: &str) -> Option<usize> {
    source.find(text).map(|at| at + text.len())
}

/// Adds the size that `record` has in the header to its earlier ones, of which it may have none yet.
fn list_earlier_size(layout: &Path, record: &str) -> Result<()> {
    let size = format!("size_of::<{record}>() - 8");
    let before =
        |source: &str, marks: [&str; 2]| marks.iter().find_map(|next| after(source, &format!(" {record}{next}")));
    insert(layout, &format!("{size}, "), |source| before(source, ["[", " ["]))
        .or_else(|_| insert(layout, &format!("[{size}]"), |source| before(source, [",", ")"]).map(|at| at - 1)))
}

pub fn build() -> Result<Library> {
    let (copy, root) = (tools::scratch("abi/grown")?, tools::root());
    let source = copy.join("src");
    tools::replace_folder(&root.join("src"), &source)?;
    for (file, before, text) in INSERTIONS {
        insert(&source.join(file), text, |source| after(source, before))?;
    }
    for (record, file) in GROWN {
        let tag = if record.ends_with("Desc") || record == "QueryFilter" { "[default 7]" } else { "" };
        let field = format!("\n    /// New. {tag}\n    pub later: u64,");
        insert(&source.join(format!("record/{file}.rs")), &field, |source| {
            let start = source.find(&format!("pub struct {record} {{"))?;
            Some(start + source[start..].find("\n}")?)
        })?;
        list_earlier_size(&source.join("ffi/pointer/layout.rs"), record)?;
    }

    crate::settings::write_library(&copy)?;

    // The same dependencies and profile in the same target folder, so that only the library itself is compiled.
    let manifest = tools::read("Cargo.toml")?;
    let is_kept = |table: &&str| !["[[example]]", "[[bench]]", "[lib]"].iter().any(|name| table.starts_with(name));
    let tables = manifest.split("\n\n").filter(is_kept).collect::<Vec<_>>().join("\n\n");
    let tables = tables.lines().filter(|line| !line.starts_with("members")).collect::<Vec<_>>().join("\n");
    let own =
        "[lib]\nname = \"foothold_grown\"\ncrate-type = [\"cdylib\"]\n[profile.dev.package.foothold]\nopt-level = 0";
    fs::write(copy.join("Cargo.toml"), format!("{tables}\n{own}\n"))?;
    fs::copy(root.join("Cargo.lock"), copy.join("Cargo.lock"))?;
    tools::run(tools::cargo("build --quiet --offline --target-dir").arg(tools::target()).current_dir(&copy))?;
    let library = Library { folder: copy };
    let name =
        library.file().file_name().expect("it is a file").display().to_string().replace("foothold", "foothold_grown");
    fs::copy(tools::target().join("debug").join(name), library.file())?;
    Ok(library)
}
