//! `cargo xtask generate`: the committed files that follow from `src/record` and `src/ffi`.

use crate::{csharp, fuzz_table, header, js, settings, tools, unity};
use anyhow::{Result, ensure};

/// Each as its path and its text.
fn files() -> Result<Vec<(String, String)>> {
    let single = vec![header::file()?, fuzz_table::file()?];
    Ok([settings::generate()?, single, csharp::bindings::files()?, js::bindings::files()?].concat())
}

pub fn write() -> Result<()> {
    // An untouched file is not compiled again.
    for (path, text) in files()?.into_iter().filter(is_stale) {
        std::fs::write(tools::root().join(&path), text)?;
        println!("wrote {path}");
    }
    unity::meta::write_missing(&tools::root())
}

pub fn verify() -> Result<()> {
    let stale: Vec<String> = files()?.into_iter().filter(is_stale).map(|(path, _)| path).collect();
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask generate`", stale.join(", "));
    Ok(())
}

fn is_stale((path, text): &(String, String)) -> bool {
    tools::read(path).ok().as_ref() != Some(text)
}
