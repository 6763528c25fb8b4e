//! The licences of all that is compiled into a library.

use super::platform::PLATFORMS;
use crate::tools;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const PREAMBLE: &str = "# Third-party notices

Foothold's libraries contain the Rust standard library (MIT OR Apache-2.0, copyright The Rust Project Developers) and
the crates below, unchanged. Each crate's source is at the address given. Libraries that were linked by Zig contain
LLVM's libunwind (Apache-2.0 WITH LLVM-exception). Those linked by MinGW contain the start-up code of mingw-w64
(ZPL-2.1 and public domain) and libgcc (GPL-3.0 WITH GCC-exception-3.1).

| Crate | Licence | Source |
| --- | --- | --- |
";

/// As Markdown, for one package of the workspace on every platform.
pub fn of(package: &str) -> Result<String> {
    let mut tree =
        tools::cargo(&format!("tree --locked --package {package} --edges normal,no-proc-macro --prefix none"));
    let tree = tools::output(tree.args(PLATFORMS.iter().flat_map(|platform| ["--target", platform.targets[0]])))?;
    let used: BTreeSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata: Value =
        serde_json::from_str(&tools::output(&mut tools::cargo("metadata --locked --format-version 1"))?)?;

    let (mut notices, mut texts) = (PREAMBLE.to_owned(), BTreeMap::<String, Vec<String>>::new());
    for entry in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| entry[name].as_str().with_context(|| format!("{} has no {name}", entry["name"]));
        let (name, version) = (field("name")?, field("version")?);
        if entry["source"].is_null() || !used.contains(&vec![name, &format!("v{version}")]) {
            continue;
        }
        let authors = entry["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let authors: String =
            authors.map(|author| format!("; {}", author.split(" <").next().unwrap_or(author))).collect();
        notices += &format!("| {name} {version}{authors} | {} | {} |\n", field("license")?, field("repository")?);
        for text in licence_texts(Path::new(field("manifest_path")?))? {
            texts.entry(text).or_default().push(name.to_owned());
        }
    }
    for (text, crates) in texts {
        notices += &format!("\n## {}\n\n````text\n{text}\n````\n", crates.join(", "));
    }
    Ok(notices)
}

fn licence_texts(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if path.is_file() && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start)) {
            texts.push(tools::read(path)?.trim().to_owned());
        }
    }
    Ok(texts)
}
