//! Generating and building the npm package.

pub mod bindings;
mod methods;
mod names;
mod records;

use crate::package::build::without_local_paths;
use crate::toolchains::{self, Rust};
use crate::tools;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PACKAGE: &str = "bindings/js";
const TARGET: &str = "wasm32-unknown-unknown";

pub const USAGE: &str = "cargo xtask js                            build the npm package in bindings/js";

pub fn command(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => build(),
        _ => bail!("`js` takes no argument\n\n{USAGE}"),
    }
}

/// The command that builds the module as it ships.
pub fn cargo() -> Result<Command> {
    let mut cargo = Rust::for_target(TARGET)?.context(toolchains::GET_RUST)?.cargo("rustc", None)?;
    cargo.args("--locked --profile dist --lib --package foothold --crate-type cdylib --target".split(' '));
    cargo.args([TARGET, "--target-dir"]).arg(tools::scratch("package/wasm")?);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", without_local_paths() + "\x1f-Ctarget-feature=+simd128");
    // The package adds its velocity callback to the table of functions.
    cargo.args(["--", "-Clink-arg=--export-table", "-Clink-arg=--growable-table"]);
    Ok(cargo)
}

/// Builds the module, and returns its file.
pub fn module() -> Result<PathBuf> {
    tools::run(&mut cargo()?)?;
    Ok(tools::scratch("package/wasm")?.join(TARGET).join("dist/foothold.wasm"))
}

/// Fills the package's `dist` folder, after which it can be imported.
pub fn build() -> Result<()> {
    compile(&module()?)
}

/// The same, around a module that has been built.
pub fn compile(module: &Path) -> Result<()> {
    let package = tools::root().join(PACKAGE);
    install(&package)?;
    tools::run(&mut npm(&package, "run --silent build"))?;
    fs::copy(module, package.join("dist/foothold.wasm"))?;
    Ok(())
}

/// Installs what a folder's lock file lists, unless that has been done since it changed.
pub fn install(folder: &Path) -> Result<()> {
    let (stamp, locked) = (folder.join("node_modules/installed.json"), tools::read(folder.join("package-lock.json"))?);
    if tools::read(&stamp).ok().as_ref() != Some(&locked) {
        tools::run(&mut npm(folder, "ci --no-audit --no-fund"))?;
        fs::write(stamp, locked)?;
    }
    Ok(())
}

/// With these space-separated arguments.
pub fn npm(folder: &Path, arguments: &str) -> Command {
    let mut npm = tools::command(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(arguments.split(' ')).current_dir(folder);
    npm
}
