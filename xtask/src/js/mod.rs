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
pub const TARGET: &str = "wasm32-unknown-unknown";

pub const USAGE: &str =
    "cargo xtask js [bench]                    build the npm package in bindings/js, or measure it beside Rapier's";

pub fn command(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => build(),
        [word] if word == "bench" => build().and_then(|()| tools::run(&mut script("bench"))),
        _ => bail!("`js {}` is not a command\n\n{USAGE}", arguments.join(" ")),
    }
}

/// The command that builds the module as it ships.
pub fn cargo() -> Result<Command> {
    let mut cargo = Rust::for_target(TARGET)?.context(toolchains::GET_RUST)?.cargo("rustc", None)?;
    cargo.args("--locked --profile web --lib --package foothold --crate-type cdylib --target".split(' '));
    cargo.args([TARGET, "--target-dir"]).arg(tools::scratch("package/wasm")?);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", without_local_paths() + "\x1f-Ctarget-feature=+simd128");
    // The package adds its velocity callback to the table of functions.
    cargo.args(["--", "-Clink-arg=--export-table", "-Clink-arg=--growable-table"]);
    Ok(cargo)
}

/// Fills the package's `dist` folder, after which it can be imported.
pub fn build() -> Result<()> {
    tools::run(&mut cargo()?)?;
    install(&tools::root().join(PACKAGE))?;
    tools::run(&mut script("build"))?;
    fs::copy(tools::scratch("package/wasm")?.join(TARGET).join("web/foothold.wasm"), compiled().join("foothold.wasm"))?;
    Ok(())
}

/// The folder that `build` fills.
pub fn compiled() -> PathBuf {
    tools::root().join(PACKAGE).join("dist")
}

pub fn manifest() -> Result<serde_json::Value> {
    Ok(serde_json::from_str(&tools::read(format!("{PACKAGE}/package.json"))?)?)
}

/// One of those in its package.json.
pub fn script(name: &str) -> Command {
    npm(&tools::root().join(PACKAGE), &format!("run --silent {name}"))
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
