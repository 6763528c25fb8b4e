//! `cargo xtask demo`. The `demo` package prepares the level and draws the picture.

use crate::library::{Library, c_compiler};
use crate::run::AlreadyReported;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

pub fn demo(level: Option<&str>) -> Result<()> {
    if let Some(level) = level {
        ensure!(Path::new(level).is_file(), "there is no file {level}");
    }
    let library = Library::build(true)?;
    let mut tour = tour(&library, level)?;
    println!("\nexamples/hello.c says:");
    tools::run(&mut example(&library, "hello")?)?;
    ensure!(tour.status().with_context(|| tools::cannot_start(&tour))?.success(), AlreadyReported);
    Ok(())
}

/// Compiles one of the C examples, and returns the command that runs it.
pub fn example(library: &Library, name: &str) -> Result<Command> {
    library.link(c_compiler().args(["-O1", &format!("examples/{name}.c")]), &tools::scratch("demo")?.join(name))
}

/// Builds what is needed, and returns the command that walks and chases over the level, or the built-in ones.
pub fn tour(library: &Library, level: Option<&str>) -> Result<Command> {
    example(library, "tour")?;
    example(library, "chase")?;
    tools::run(&mut tools::cargo("build --package demo --profile xtask"))?;
    // In the user's folder, from which the level's path was given.
    let mut demo = Command::new(tools::target().join("xtask").join("demo"));
    demo.arg(tools::scratch("demo")?).args(level);
    Ok(demo)
}
