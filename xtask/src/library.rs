//! Building the shared library, and C programs against it.

use crate::tools;
use anyhow::Result;
use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;

const WARNINGS: &[&str] = &["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wundef", "-Werror"];

/// The shared library, up to date.
#[derive(Clone)]
pub struct Library {
    pub folder: PathBuf,
}

impl Library {
    pub fn build(release: bool) -> Result<Self> {
        let flag = if release { "--release" } else { "" };
        tools::run(&mut tools::cargo(&format!("build --package foothold {flag}")))?;
        Ok(Self { folder: tools::target().join(if release { "release" } else { "debug" }) })
    }

    /// With the link-time optimisation that it ships with.
    pub fn build_as_shipped() -> Result<Self> {
        tools::run(&mut tools::cargo("rustc --package foothold --lib --profile dist --crate-type cdylib"))?;
        Ok(Self { folder: tools::target().join("dist") })
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(format!("{}foothold{}", consts::DLL_PREFIX, consts::DLL_SUFFIX))
    }

    /// Finishes and runs a command from `c_compiler` or `cpp_compiler` that has its sources.
    /// Returns the command that runs the program.
    pub fn link(&self, compiler: &mut Command, program: &Path) -> Result<Command> {
        let program = program.with_extension(consts::EXE_EXTENSION);
        compiler.arg("-o").arg(&program).arg(self.file()).args(["-lm", "-pthread"]);
        if cfg!(windows) {
            std::fs::copy(self.file(), program.with_file_name("foothold.dll"))?;
        }
        tools::run(compiler)?;
        Ok(tools::command(program))
    }
}

/// `$CC`, or `cc`.
pub fn c_compiler_name() -> String {
    env::var("CC").unwrap_or_else(|_| "cc".into())
}

/// `$CXX`, or `c++`.
pub fn cpp_compiler_name() -> String {
    env::var("CXX").unwrap_or_else(|_| "c++".into())
}

/// Compiles C99 against the header, with warnings as errors.
pub fn c_compiler() -> Command {
    compiler(&c_compiler_name(), "c99")
}

/// Compiles against the header at a standard such as `c++17`, with warnings as errors.
pub fn cpp_compiler(standard: &str) -> Command {
    compiler(&cpp_compiler_name(), standard)
}

fn compiler(name: &str, standard: &str) -> Command {
    // As in `CC="ccache gcc"`.
    let mut words = name.split_whitespace();
    let mut compiler = tools::command(words.next().unwrap_or(name));
    compiler.args(words).arg(format!("-std={standard}")).args(WARNINGS).args(["-g", "-Iinclude"]);
    compiler
}
