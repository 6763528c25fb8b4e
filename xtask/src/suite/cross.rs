//! The same bits from the Windows DLL under Wine, and on aarch64 under qemu.

use crate::run::Run;
use crate::suite::replay::PLAYER;
use crate::tape::Tape;
use crate::tools;
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The newest Rust for which conda-forge has the standard library of aarch64.
const RUST: [&str; 3] = ["rust=1.94.0", "rust-src=1.94.0", "rust-std-aarch64-unknown-linux-gnu=1.94.0"];

struct Platform {
    name: &'static str,
    target: &'static str,
    compiler: &'static str,
    emulator: &'static str,
    /// Debian's, for those two.
    packages: &'static str,
    /// What comes before and after a library's name, and after a program's.
    affixes: [&'static str; 3],
}

pub fn windows(run: &mut Run) -> Result<()> {
    let platform = Platform {
        name: "Windows",
        target: "x86_64-pc-windows-gnu",
        compiler: "x86_64-w64-mingw32-gcc",
        emulator: "wine",
        packages: "gcc-mingw-w64-x86-64-win32 wine wine64",
        affixes: ["", ".dll", ".exe"],
    };
    let Some(mut cargo) = platform.cargo(run)? else { return Ok(()) };
    // No package has this target's standard library.
    tools::run(cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind"))?;
    let mut shim = tools::command(platform.compiler);
    tools::run(
        shim.args(["-shared", "tests/replay/wine_prng.c", "-o"]).arg(platform.built()?.join("bcryptprimitives.dll")),
    )?;
    let prefix = tools::cache()?.join("wine");
    platform.check(run, || {
        let mut wine = tools::command(platform.emulator);
        wine.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all,err+module").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    })
}

pub fn aarch64(run: &mut Run) -> Result<()> {
    let platform = Platform {
        name: "aarch64",
        target: "aarch64-unknown-linux-gnu",
        compiler: "aarch64-linux-gnu-gcc",
        emulator: "qemu-aarch64",
        packages: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user",
        affixes: ["lib", ".so", ""],
    };
    let Some(mut cargo) = platform.cargo(run)? else { return Ok(()) };
    tools::run(cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", platform.compiler))?;
    let libc = tools::output(tools::command(platform.compiler).arg("-print-file-name=libc.so.6"))?;
    let system = Path::new(libc.trim()).with_file_name("..");
    platform.check(run, || {
        let mut qemu = tools::command(platform.emulator);
        qemu.arg("-L").arg(&system);
        qemu
    })
}

impl Platform {
    /// Each has its own: in a shared one they would make each other start again.
    fn target_folder(&self) -> Result<PathBuf> {
        tools::scratch(&self.name.to_lowercase())
    }

    fn built(&self) -> Result<PathBuf> {
        Ok(self.target_folder()?.join(self.target).join("cross"))
    }

    /// The command that builds the library and the golden scene. None, after a skip, if a tool is missing.
    fn cargo(&self, run: &mut Run) -> Result<Option<Command>> {
        if !(tools::have(self.compiler) && tools::have(self.emulator)) {
            run.skip(self.name, &format!("apt-get install {}", self.packages));
            return Ok(None);
        }
        let Some(prefix) = tools::conda("rust-cross", &RUST)? else {
            run.skip(self.name, "install micromamba, which then fetches Rust from conda-forge");
            return Ok(None);
        };
        let mut cargo = tools::command(prefix.join("bin/cargo"));
        cargo.env("RUSTC", prefix.join("bin/rustc"));
        cargo.args("build --package foothold --lib --example golden --profile cross --target".split(' '));
        cargo.args([self.target, "--target-dir"]).arg(self.target_folder()?);
        Ok(Some(cargo))
    }

    fn link(&self, source: &str, library: &str) -> Result<PathBuf> {
        let ([prefix, suffix, extension], folder) = (self.affixes, self.built()?);
        let program = folder.join(format!("use-{library}{extension}"));
        let mut compiler = tools::command(self.compiler);
        compiler.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", source, "-o"]).arg(&program);
        tools::run(compiler.arg(folder.join(format!("{prefix}{library}{suffix}"))))?;
        Ok(program)
    }

    fn check(&self, run: &mut Run, emulator: impl Fn() -> Command) -> Result<()> {
        let (tape, player) = (Tape::get()?, self.link(PLAYER, "foothold")?);
        let how = format!("on {}, on 2 threads, with flush-to-zero", self.name);
        tape.check(run, &how, emulator().arg(player).arg(&tape.file).args(["2", "flush"]));

        // The tape starts from bytes. This builds the hulls, trees and graphs on the platform itself.
        let file = format!("{}golden{}", self.affixes[0], self.affixes[1]);
        fs::copy(self.built()?.join("examples").join(&file), self.built()?.join(file))?;
        let said = tools::output(emulator().arg(self.link("tests/replay/golden.c", "golden")?));
        run.check(&format!("the golden hash on {}", self.name), said.and_then(|said| is_golden(said.trim())));
        Ok(())
    }
}

fn is_golden(hash: &str) -> Result<()> {
    let golden = tools::read("tests/golden/hash.txt")?;
    ensure!(hash == golden.trim(), "it is {hash}, not {}", golden.trim());
    Ok(())
}
