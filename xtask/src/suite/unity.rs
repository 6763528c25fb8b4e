//! The Unity package and sample, compiled against a stand-in for Unity and run over the real library.

use super::csharp::beside;
use crate::bench::Bench;
use crate::csharp::toolchain::{self, Dotnet};
use crate::listings::{Listing, listings};
use crate::run::Run;
use crate::tools;
use crate::unity::{SAMPLE, STAND_IN, api, meta, package};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

pub fn tests(run: &mut Run) -> Result<()> {
    run.check("the package's and the sample's manifests", package::verify_manifests());
    run.check("the assembly definitions", package::verify_assemblies());
    run.check("every asset has a .meta file with a GUID of its own", meta::guids().map(drop));
    run.check("the scenes' references", package::verify_scenes());
    let Some(dotnet) = Dotnet::find()? else {
        run.skip("Unity", toolchain::INSTALL_DOTNET);
        return Ok(());
    };

    let library = run.library()?;
    // The oldest editor with the old input system, and a late one with the new.
    for (version, input, under_mono) in [("2022.3", "LEGACY_INPUT_MANAGER", true), ("6000.5", "INPUT_SYSTEM", false)] {
        let name = format!("the stand-in for Unity {version}, under {}", if under_mono { "Mono" } else { ".NET" });
        if under_mono && !tools::have("mono") {
            run.skip(&name, toolchain::INSTALL_MONO);
            continue;
        }
        let program = compile(&dotnet, version, input)?;
        fs::copy(library.file(), beside(&program, &library))?;
        let mut tests = if under_mono { toolchain::mono(&program) } else { dotnet.host(&program) };
        tests.env("FOOTHOLD_ROOT", tools::root());
        if std::env::var_os("RENEW_PHYSX").is_some() && under_mono {
            let stock = Bench::build(&["stock_controller"], None)?.adapter("stock_controller");
            fs::copy(stock, program.with_file_name("libstock_controller.so"))?;
            tests.env("RECORD_PHYSX", "1");
        }
        // The tests make and delete an Assets folder where they run.
        run.tests(&name, tests.current_dir(tools::scratch(&format!("unity/{version}"))?));
    }
    Ok(())
}

/// Compiles as Unity would: each assembly definition with the references and switches that it names.
fn compile(dotnet: &Dotnet, version: &str, input: &str) -> Result<PathBuf> {
    let folder = tools::scratch(&format!("unity/{version}"))?;
    let defines = format!("-define:{};ENABLE_{input}", api::version_defines(version)?);
    let build = |file: &str, sources: &[&str], references: &[&str], switches: &[String]| {
        tools::run(dotnet.compiler(&folder.join(file), sources, references)?.arg(&defines).args(switches))
    };
    build("UnityEngine.dll", &[&format!("{STAND_IN}/Engine")], &[], &[])?;
    build("UnityEditor.dll", &[&format!("{STAND_IN}/Editor")], &["UnityEngine"], &[])?;
    build("Packages.dll", &[&format!("{STAND_IN}/Packages")], &["UnityEngine"], &[])?;

    let assemblies = package::assemblies()?;
    let mut runtime = vec!["UnityEngine", "Packages"];
    let mut test_sources = vec!["tests/csharp/Runner", "tests/csharp/Unity"];
    for assembly in &assemblies {
        let mut references: Vec<&str> = assembly.references.iter().map(String::as_str).collect();
        references.extend(assembly.uses_engine.then_some("UnityEngine"));
        references.extend(assembly.uses_toolkit.then_some("Packages"));
        references.extend(assembly.is_editor.then_some("UnityEditor"));
        let (mut sources, mut switches) = (vec![assembly.folder.as_str()], Vec::new());
        switches.extend(assembly.allows_unsafe.then(|| "-unsafe".to_owned()));
        if assembly.is_tests {
            // By themselves, to show that they need nothing that only the stand-in has; and again below, to run.
            sources.push("tests/csharp/Framework");
            test_sources.extend(&sources);
        } else if !assembly.is_editor {
            switches.push(format!("-doc:{}.xml", folder.join(&assembly.name).display()));
            runtime.push(&assembly.name);
        }
        build(&format!("{}.dll", assembly.name), &sources, &references, &switches)?;
    }

    let manual = folder.join("Manual.cs");
    fs::write(&manual, listings("csharp")?.iter().map(as_namespace).collect::<String>())?;
    build("Manual.dll", &["tests/csharp/Manual"], &runtime, &[manual.display().to_string()])?;
    build("Sample.dll", &[&format!("{SAMPLE}/Assets")], &runtime, &[])?;
    build("UnityTests.exe", &test_sources, &[&runtime[..], &["UnityEditor", "Sample", "Manual"]].concat(), &[])?;
    Ok(folder.join("UnityTests.exe"))
}

/// A block of the manual is its `using` lines, and then classes or else statements. An error names the page's line.
/// One with no `using` is a fragment, and is given these.
fn as_namespace(listing: &Listing) -> String {
    const GIVEN: &str = "using Foothold; using Foothold.Core; using UnityEngine; using static Surroundings;";
    let lines: Vec<&str> = listing.code.lines().collect();
    let is_import = |line: &&&str| line.is_empty() || (line.starts_with("using ") && !line.contains('='));
    let (imports, rest) = lines.split_at(lines.iter().take_while(is_import).count());
    let has_class = rest.iter().any(|line| line.starts_with("class ") || line.starts_with("public "));
    let (open, close) = if has_class { ("", "") } else { ("static class Listing { static void Run() {", "} }") };
    let (name, page, line) = (listing.name(), &listing.page, listing.line + imports.len());
    let (imports, rest) = (if imports.is_empty() { GIVEN.into() } else { imports.join("\n") }, rest.join("\n"));
    format!("namespace {name} {{\n{imports}\n{open}\n#line {line} \"{page}\"\n{rest}\n#line default\n{close} }}\n")
}
