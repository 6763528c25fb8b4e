//! `cargo xtask unity-api`: compares the stand-in with Unity's published C# source, which the user supplies.

use super::STAND_IN;
use crate::csharp::toolchain::{self, Dotnet};
use crate::tools;
use anyhow::{Context, Result};
use std::fs;

/// The symbols that the package tests, of those that an editor such as 2022.3 or 6000.5 defines.
pub fn version_defines(version: &str) -> Result<String> {
    let numbers = version.split_once('.').and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)));
    let numbers: (u32, u32) = numbers.with_context(|| format!("{version} is not a version such as 2022.3"))?;
    let reached = [(2022, 3), (6000, 0), (6000, 4)].into_iter().filter(|&since| numbers >= since);
    Ok(reached.map(|(major, minor)| format!("UNITY_{major}_{minor}_OR_NEWER")).collect::<Vec<_>>().join(";"))
}

pub fn check(version: &str, sources: &[String]) -> Result<()> {
    let dotnet = Dotnet::find()?.context(toolchain::INSTALL_DOTNET)?;
    let folder = tools::scratch("unity-api")?;
    let program = folder.join("ApiCheck.exe");
    let mut compiler = dotnet.bare_compiler(&program, &["tests/csharp/ApiCheck"])?;
    for name in ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"] {
        fs::copy(dotnet.roslyn().join(name), folder.join(name))?;
        compiler.arg(format!("-r:{}", folder.join(name).display()));
    }
    for pack in fs::read_dir(dotnet.folder().join("packs/Microsoft.NETCore.App.Ref"))? {
        let assemblies = tools::files(&pack?.path().join("ref/net8.0").to_string_lossy(), "dll")?;
        compiler.args(assemblies.iter().map(|assembly| format!("-r:{}", assembly.display())));
    }
    tools::run(&mut compiler)?;

    let defines = format!("{};ENABLE_INPUT_SYSTEM;ENABLE_LEGACY_INPUT_MANAGER", version_defines(version)?);
    let sources = sources.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    tools::run(dotnet.host(&program).arg(defines).arg(STAND_IN).args(sources))
}
