//! The same bits from the static libraries for Emscripten, under node, and for Android, under qemu.

use crate::package::build;
use crate::package::platform::Platform;
use crate::recordings;
use crate::run::Run;
use crate::suite::replay::PLAYER;
use crate::toolchains::{self, AARCH64_GCC, Rust};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::process::Command;

pub const EMSCRIPTEN: &str = "wasm32-unknown-emscripten";
const ANDROID: &str = "aarch64-linux-android";
const C99: [&str; 5] = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude"];

/// The command that builds the library as it ships.
pub fn emscripten_cargo() -> Result<Command> {
    ensure!(tools::have("emcc") && tools::have("node"), "apt-get install emscripten nodejs");
    build::cargo(Platform::of(EMSCRIPTEN)?, EMSCRIPTEN, "foothold", "staticlib")
}

pub fn emscripten(run: &mut Run) -> Result<()> {
    if emscripten_cargo().inspect_err(|why| run.skip("Emscripten", &format!("{why:#}"))).is_err() {
        return Ok(());
    }
    let (platform, folder) = (Platform::of(EMSCRIPTEN)?, tools::scratch("emscripten")?);
    build::build(platform, EMSCRIPTEN, &folder)?;
    let (program, mut compiler) = (folder.join("play.cjs"), tools::command("emcc"));
    compiler.args(C99).arg(PLAYER).arg(folder.join(platform.name).join("libfoothold.a"));
    tools::run(compiler.args(["-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sSINGLE_FILE", "-o"]).arg(&program))?;
    recordings::check(run, "with Emscripten", tools::command("node").arg(program), &["1"])
}

/// The library that ships needs the NDK. This one is only run to compare hashes.
fn android_cargo() -> Result<Command> {
    let has_tools = tools::have(AARCH64_GCC) && tools::have("qemu-aarch64");
    ensure!(has_tools, "apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user");
    let mut cargo = Rust::for_target(ANDROID)?.context(toolchains::GET_RUST)?.cargo("rustc", None)?;
    cargo.args("--package foothold --lib --crate-type staticlib --profile cross --target".split(' '));
    cargo.args([ANDROID, "--target-dir"]).arg(tools::scratch("android")?);
    Ok(cargo)
}

/// It is linked with glibc in place of Android's C library, so this tests the compiled code and not Android's loader.
pub fn android(run: &mut Run) -> Result<()> {
    let Ok(mut cargo) = android_cargo().inspect_err(|why| run.skip("Android", &format!("{why:#}"))) else {
        return Ok(());
    };
    tools::run(&mut cargo)?;
    let folder = tools::scratch("android")?.join(ANDROID).join("cross");
    let (program, mut compiler) = (folder.join("play"), tools::command(AARCH64_GCC));
    compiler.args(C99).args([PLAYER, "tests/android/bionic.c"]).arg(folder.join("libfoothold.a"));
    tools::run(compiler.args(["-Wl,--gc-sections", "-lm", "-o"]).arg(&program))?;
    // On one thread, since the two C libraries lay out a thread's attributes differently.
    recordings::check(run, "for Android, with flush-to-zero", &toolchains::qemu(&program)?, &["1", "flush"])
}
