//! Compilers and emulators for other platforms, fetched on first use.

use crate::tools;
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The newest for which conda-forge has every standard library that is needed.
const RUST: &str = "1.94.0";
pub const MINGW: &str = "x86_64-w64-mingw32-gcc";
pub const AARCH64_GCC: &str = "aarch64-linux-gnu-gcc";
pub const GET_RUST: &str = "add the target with rustup, or install micromamba, which then fetches it from conda-forge";

pub struct Rust {
    /// `None` for the one that is running xtask.
    bin: Option<PathBuf>,
    /// The crates of the standard library to build, where no package has one that will do.
    builds_std: Option<&'static str>,
}

impl Rust {
    /// Our own if it can build for the target, and otherwise one from conda-forge.
    pub fn for_target(target: &str) -> Result<Option<Self>> {
        let std = tools::output(tools::command("rustc").args(["--print", "target-libdir", "--target", target]))?;
        let system = target.rsplit('-').next().unwrap_or_default();
        // Rustup's library for Emscripten uses newer WebAssembly than Unity's linker knows.
        if Path::new(std.trim()).is_dir() && system != "emscripten" {
            return Ok(Some(Self { bin: None, builds_std: None }));
        }
        let (name, parts) = match system {
            "darwin" => ("rust-apple", &["-std-aarch64-apple-darwin", "-std-x86_64-apple-darwin"][..]),
            _ => ("rust-cross", &["-src", "-std-aarch64-unknown-linux-gnu", "-std-wasm32-unknown-unknown"][..]),
        };
        let builds_std = match system {
            "emscripten" => Some("std,panic_abort"),
            _ if ["android", "ios"].contains(&system) || target.ends_with("windows-gnu") => Some("std,panic_unwind"),
            _ => None,
        };
        let packages: Vec<String> = [""].iter().chain(parts).map(|part| format!("rust{part}={RUST}")).collect();
        let prefix = tools::conda(name, &packages.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(prefix.map(|prefix| Self { bin: Some(prefix.join("bin")), builds_std }))
    }

    /// `plugin` is a program to run in cargo's place, such as cargo-zigbuild.
    pub fn cargo(&self, subcommand: &str, plugin: Option<&Path>) -> Result<Command> {
        let own = || env::var_os("CARGO").map_or("cargo".into(), PathBuf::from);
        let cargo = self.bin.as_ref().map_or_else(own, |bin| bin.join("cargo"));
        let mut command = tools::command(plugin.unwrap_or(&cargo));
        let first = plugin.and_then(Path::parent).into_iter().chain(self.bin.as_deref()).map(Path::to_owned);
        let path = env::join_paths(first.chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
        command.arg(subcommand).env("PATH", path).env("CARGO", &cargo);
        command.envs(self.bin.as_ref().map(|bin| ("RUSTC", bin.join("rustc"))));
        if let Some(crates) = self.builds_std {
            command.env("RUSTC_BOOTSTRAP", "1").arg(format!("-Zbuild-std={crates}"));
        }
        Ok(command)
    }
}

pub fn microsoft_style_linker() -> Result<Command> {
    llvm_linker("link")
}

/// Rust's copy of LLVM's linker, taking the options of another: `link` is Microsoft's, and `darwin` Apple's.
pub fn llvm_linker(flavor: &str) -> Result<Command> {
    let std = tools::output(tools::command("rustc").args(["--print", "target-libdir"]))?;
    let mut linker = tools::command(Path::new(std.trim()).with_file_name("bin").join("rust-lld"));
    linker.args(["-flavor", flavor]);
    Ok(linker)
}

/// Runs a Windows program. Wine 8 lacks a DLL that Rust imports, so a stand-in is put beside it.
pub fn wine(program: &Path) -> Result<Command> {
    let stand_in = program.with_file_name("bcryptprimitives.dll");
    tools::run(tools::command(MINGW).args(["-shared", "tests/replay/wine_prng.c", "-o"]).arg(stand_in))?;
    let mut wine = tools::command("wine");
    wine.env("WINEPREFIX", tools::cache()?.join("wine")).env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    wine.env("WINEDEBUG", "-all,err+module").arg(program);
    Ok(wine)
}

/// Runs a program for Linux on aarch64.
pub fn qemu(program: &Path) -> Result<Command> {
    let libc = tools::output(tools::command(AARCH64_GCC).arg("-print-file-name=libc.so.6"))?;
    let mut qemu = tools::command("qemu-aarch64");
    qemu.arg("-L").arg(Path::new(libc.trim()).with_file_name("..")).arg(program);
    Ok(qemu)
}
