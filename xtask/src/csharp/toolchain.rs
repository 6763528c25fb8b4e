//! Compiles C# at Unity's level, C# 9 and .NET Standard 2.1, and runs it under Mono and .NET.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const INSTALL_DOTNET: &str = "install micromamba, which then fetches the .NET SDK from conda-forge";
pub const INSTALL_MONO: &str = "apt-get install mono-devel";

/// Later SDKs do not carry .NET Standard's reference assembly.
const SDK_VERSION: &str = "8.0.408";
const RUNTIME_CONFIG: &str = r#"{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"},
"configProperties":{"System.Globalization.Invariant":true,"System.Runtime.TieredCompilation":false}}}"#;

/// All of Mono's class library that the engine-free layer and its tests may need.
const MONO_ASSEMBLIES: &[&str] = &["mscorlib.dll", "System.Core.dll", "System.dll", "Facades/netstandard.dll"];

pub struct Dotnet {
    root: PathBuf,
}

impl Dotnet {
    pub fn find() -> Result<Option<Self>> {
        let prefix = tools::conda("dotnet", &[&format!("dotnet-sdk={SDK_VERSION}")])?;
        Ok(prefix.map(|prefix| Self { root: prefix.join("lib/dotnet") }))
    }

    /// Where the compiler's own assemblies are.
    pub fn roslyn(&self) -> PathBuf {
        self.root.join("sdk").join(SDK_VERSION).join("Roslyn/bincore")
    }

    pub fn folder(&self) -> &Path {
        &self.root
    }

    /// Compiles every `.cs` file in `folders`, with warnings as errors, to a `.dll` or an `.exe`.
    /// The references are assemblies beside the output.
    pub fn compiler(&self, output: &Path, folders: &[&str], references: &[&str]) -> Result<Command> {
        let standard = self.root.join("packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll");
        let mut csc = self.bare_compiler(output, folders)?;
        csc.arg(format!("-r:{}", standard.display()));
        csc.args(references.iter().map(|name| format!("-r:{}.dll", output.with_file_name(name).display())));
        Ok(csc)
    }

    /// The same with no reference at all.
    pub fn bare_compiler(&self, output: &Path, folders: &[&str]) -> Result<Command> {
        let mut csc = self.host(&self.roslyn().join("csc.dll"));
        csc.args(["-nologo", "-noconfig", "-nostdlib", "-langversion:9.0", "-optimize", "-warn:9999", "-warnaserror"]);
        let is_program = output.extension().is_some_and(|extension| extension == "exe");
        csc.arg(if is_program { "-target:exe" } else { "-target:library" }).arg(format!("-out:{}", output.display()));
        csc.args(folders.iter().map(|folder| format!("-recurse:{folder}/*.cs")));
        if is_program {
            fs::write(output.with_extension("runtimeconfig.json"), RUNTIME_CONFIG)?;
        }
        Ok(csc)
    }

    pub fn host(&self, program: &Path) -> Command {
        let mut dotnet = tools::command(self.root.join("dotnet"));
        dotnet.arg(program).env("DOTNET_ROOT", &self.root).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        dotnet
    }
}

pub fn mono(program: &Path) -> Command {
    let mut mono = tools::command("mono");
    mono.arg(program);
    mono
}

/// Compiles the assemblies ahead of time, and runs the first with the JIT off, which is the limit that IL2CPP sets.
pub fn mono_full_aot(assemblies: &[PathBuf]) -> Result<Command> {
    let class_library = aot_class_library()?;
    for assembly in assemblies {
        compile_ahead(assembly, &class_library)?;
    }
    let mut mono = tools::command("mono");
    mono.env("MONO_PATH", class_library).arg("--full-aot").arg(&assemblies[0]);
    Ok(mono)
}

fn compile_ahead(assembly: &Path, class_library: &Path) -> Result<()> {
    tools::output(tools::command("mono").env("MONO_PATH", class_library).arg("--aot=full").arg(assembly)).map(drop)
}

/// A copy of Mono's class library, compiled ahead of time on first use.
fn aot_class_library() -> Result<PathBuf> {
    let cache = tools::cache()?;
    let lock = File::create(cache.join("mono-aot.lock"))?;
    lock.lock()?;
    let folder = cache.join("mono-aot");
    let (stamp, version) = (folder.join("version.txt"), tools::output(tools::command("mono").arg("--version"))?);
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&version) {
        let installed = mono_prefix()?.join("lib/mono/4.5");
        ensure!(installed.is_dir(), "Mono's class library is not in {}", installed.display());
        fs::create_dir_all(&folder)?;
        let copy = |name: &str| folder.join(name.trim_start_matches("Facades/"));
        for name in MONO_ASSEMBLIES {
            fs::copy(installed.join(name), copy(name))
                .with_context(|| format!("cannot copy {name}; {INSTALL_MONO}"))?;
        }
        for name in MONO_ASSEMBLIES {
            compile_ahead(&copy(name), &folder)?;
        }
        fs::write(stamp, version)?;
    }
    Ok(folder)
}

fn mono_prefix() -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let program = std::env::split_paths(&path).find_map(|folder| folder.join("mono").canonicalize().ok());
    Ok(program.as_deref().and_then(|program| program.ancestors().nth(2)).context("cannot find mono")?.to_owned())
}
