//! `cargo xtask test`. A suite is one file here and one row in `SUITES`.

mod c;
mod cross;
mod csharp;
mod demo;
mod godot;
mod js;
mod manual;
mod package;
mod replay;
mod robustness;
mod rust;
mod soak;
mod static_libraries;
mod structure;
mod unity;
mod web;

use crate::godot::Addon;
use crate::run::Run;
use crate::tools;
use anyhow::{Result, bail};
use std::process::Command;
use std::time::Instant;

/// Its name, what it covers, and its function. An error from the function counts as one failure.
type Suite = (&'static str, &'static str, fn(&mut Run) -> Result<()>);

const SUITES: &[Suite] = &[
    ("format", "rustfmt", rust::format),
    ("clippy", "clippy, with warnings as errors and the determinism lint", rust::clippy),
    ("structure", "no folder of the source has a cycle, and the library keeps its layers", structure::tests),
    ("header", "the generated files are up to date, and the header is clean C and C++", c::header),
    ("rust", "the Rust tests", rust::tests),
    ("c", "the exported symbols, and C programs against the built library", c::tests),
    ("cpp", "the C++ layer", c::cpp),
    ("abi", "no released API has changed, and a library with grown structs serves the header", robustness::abi),
    ("memory", "the C tests under valgrind, churn, a memory cap and unloading", robustness::memory),
    ("soak", "the benchmarks' course, two short soaks and arrivals, on Foothold alone", soak::tests),
    ("demo", "the examples", demo::tests),
    ("manual", "the manual's links, and its C, C++ and Rust", manual::tests),
    ("csharp", "the C# API under .NET, Mono and Mono with full AOT", csharp::tests),
    ("unity", "the Unity package and sample, against a stand-in for Unity", unity::tests),
    ("gdlint", "clippy on the GDExtension, and gdlint and gdformat on all GDScript", godot::lints),
    ("godot", "the GDExtension and the exported sample, in Godot under both physics engines", godot::tests),
    ("replay", "one scene's hashes from C and C#, by build, threads and floating-point mode", replay::tests),
    ("windows", "the same hashes from the Windows DLL, under Wine", cross::windows),
    ("aarch64", "the same hashes on aarch64, under qemu", cross::aarch64),
    ("wasm", "the C API and the golden hash as WebAssembly, under node", cross::wasm),
    ("js", "the npm package: its types, lints and tests, and its archive in node and through Vite", js::tests),
    ("web", "the page: its lints, and its three jobs and bad files in Chromium", web::tests),
    ("emscripten", "the same hashes from Emscripten's static library, under node", static_libraries::emscripten),
    ("android", "only when named: the same hashes from Android's static library", static_libraries::android),
    ("package", "the archives, each from an empty folder; and the workflow", package::tests),
    ("git", "CMake's FetchContent and a Cargo dependency, each from an empty folder", package::from_git),
];

/// What `--quick` runs when no suite is named. They need no release, Godot or cross build.
pub const QUICK: [&str; 6] = ["format", "clippy", "structure", "header", "rust", "c"];

/// These run only when they are named, since their builds would make a whole run too long.
const ON_REQUEST: [&str; 1] = ["android"];

pub fn list() -> String {
    SUITES.iter().map(|(name, covers, _)| format!("  {name:<12}{covers}")).collect::<Vec<_>>().join("\n")
}

/// Starts on the later suites' long builds, since most suites use one core. Each suite then finds its build done, or
/// waits for it, or repeats it and shows why it failed.
fn build_ahead(release: bool) {
    std::thread::spawn(move || {
        let quietly = |mut cargo: Command| drop(cargo.output());
        quietly(tools::cargo("build --package foothold --release"));
        quietly(Addon::cargo(release));
        [cross::WINDOWS, cross::AARCH64, cross::WASM].iter().flat_map(cross::Platform::cargo).for_each(quietly);
        [crate::js::cargo(), static_libraries::emscripten_cargo()].into_iter().flatten().for_each(quietly);
    });
}

pub fn test(arguments: &[String]) -> Result<()> {
    let words = arguments.iter().map(String::as_str);
    let (options, mut names): (Vec<_>, Vec<_>) = words.partition(|word| ["--release", "--quick"].contains(word));
    if let Some(unknown) = names.iter().find(|&&name| SUITES.iter().all(|suite| suite.0 != name)) {
        bail!("there is no suite `{unknown}`. The suites are:\n{}", list());
    }
    let mut run = Run::new(options.contains(&"--release"));
    run.quick = options.contains(&"--quick");
    if names.is_empty() && run.quick {
        names.extend(QUICK);
    } else if names.is_empty() {
        build_ahead(run.release);
        names.extend(SUITES.iter().map(|suite| suite.0).filter(|name| !ON_REQUEST.contains(name)));
    }
    for (name, _, suite) in SUITES.iter().filter(|suite| names.contains(&suite.0)) {
        println!("\n== {name}");
        let start = Instant::now();
        if let Err(error) = suite(&mut run) {
            run.fail(name, 1, &error);
        }
        println!("== {name} took {:.0} s", start.elapsed().as_secs_f32());
    }
    run.finish(std::env::var("CI").is_ok_and(|value| value == "1" || value.eq_ignore_ascii_case("true")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_suite_exists() {
        assert!(QUICK.iter().chain(&ON_REQUEST).all(|&name| SUITES.iter().any(|suite| suite.0 == name)));
    }
}
