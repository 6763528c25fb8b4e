//! The same bits from the Windows DLL under Wine, on aarch64 under qemu, and in WebAssembly under node.

use crate::recordings;
use crate::run::Run;
use crate::suite::replay::PLAYER;
use crate::toolchains::{self, AARCH64_GCC, MINGW, Rust};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Platform {
    name: &'static str,
    pub target: &'static str,
    /// Its C compiler first, if it has one.
    programs: &'static [&'static str],
    /// Debian's, for those.
    packages: &'static str,
}

pub const WINDOWS: Platform = Platform {
    name: "Windows",
    target: "x86_64-pc-windows-gnu",
    programs: &[MINGW, "wine"],
    packages: "gcc-mingw-w64-x86-64-win32 wine wine64",
};

pub const AARCH64: Platform = Platform {
    name: "aarch64",
    target: "aarch64-unknown-linux-gnu",
    programs: &[AARCH64_GCC, "qemu-aarch64"],
    packages: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user",
};

pub const WASM: Platform =
    Platform { name: "wasm", target: "wasm32-unknown-unknown", programs: &["node"], packages: "nodejs" };

pub fn windows(run: &mut Run) -> Result<()> {
    WINDOWS.check_from_c(run, ["", ".dll", ".exe"], toolchains::wine)
}

pub fn aarch64(run: &mut Run) -> Result<()> {
    AARCH64.check_from_c(run, ["lib", ".so", ""], toolchains::qemu)
}

pub fn wasm(run: &mut Run) -> Result<()> {
    let Some(built) = WASM.build(run)? else { return Ok(()) };
    run.tests("wasm", tools::command("node").arg("tests/wasm/run.mjs").arg(&built));
    let mut player = tools::command("node");
    player.arg("tests/replay/play.mjs").arg(built.join("foothold.wasm"));
    recordings::check(run, "in WebAssembly", &player, &[])
}

impl Platform {
    /// Each has its own: in a shared one they would make each other start again.
    fn target_folder(&self) -> Result<PathBuf> {
        tools::scratch(&self.name.to_lowercase())
    }

    fn has_programs(&self) -> bool {
        self.programs.iter().all(|program| tools::have(program))
    }

    /// The command that builds the library and the golden scene.
    pub fn cargo(&self) -> Result<Command> {
        ensure!(self.has_programs(), "apt-get install {}", self.packages);
        let mut cargo = Rust::for_target(self.target)?.context(toolchains::GET_RUST)?.cargo("build", None)?;
        cargo.args("--package foothold --lib --example golden --profile cross --target".split(' '));
        cargo.args([self.target, "--target-dir"]).arg(self.target_folder()?);
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", AARCH64_GCC);
        Ok(cargo)
    }

    /// Returns the folder of the results; or none, after a skip, if a tool is missing.
    pub fn build(&self, run: &mut Run) -> Result<Option<PathBuf>> {
        let Ok(mut cargo) = self.cargo().inspect_err(|why| run.skip(self.name, &format!("{why:#}"))) else {
            return Ok(None);
        };
        tools::run(&mut cargo)?;
        Ok(Some(self.target_folder()?.join(self.target).join("cross")))
    }

    /// The affixes come before and after a library's name, and after a program's.
    fn check_from_c(&self, run: &mut Run, affixes: [&str; 3], emulate: fn(&Path) -> Result<Command>) -> Result<()> {
        let (Some(built), [prefix, suffix, extension]) = (self.build(run)?, affixes) else { return Ok(()) };
        let linked = |source: &str, folder: &Path, library: &str| {
            let program = folder.join(format!("use-{library}{extension}"));
            let mut compiler = tools::command(self.programs[0]);
            compiler.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", source, "-o"]).arg(&program);
            tools::run(compiler.arg(folder.join(format!("{prefix}{library}{suffix}"))))?;
            emulate(&program)
        };
        let how = format!("on {}, on 2 threads, with flush-to-zero", self.name);
        recordings::check(run, &how, &linked(PLAYER, &built, "foothold")?, &["2", "flush"])?;

        // The recording starts from bytes. This builds the hulls, trees and graphs on the platform itself.
        let said = tools::output(&mut linked("tests/replay/golden.c", &built.join("examples"), "golden")?);
        run.check(&format!("the golden hash on {}", self.name), said.and_then(|said| is_golden(said.trim())));
        Ok(())
    }
}

fn is_golden(hash: &str) -> Result<()> {
    let golden = tools::read("tests/golden/hash.txt")?;
    ensure!(hash == golden.trim(), "it is {hash}, not {}", golden.trim());
    Ok(())
}
