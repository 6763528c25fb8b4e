//! Building one platform's libraries as they ship.

use super::inspect;
use super::platform::{Platform, System};
use crate::toolchains::{self, Rust};
use crate::{header, tools};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const GLIBC: u32 = 28;
const ZIG: [&str; 2] = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1"];

/// Leaves them in a folder of `built` that has the platform's name.
pub fn build(platform: &Platform, target: &str, built: &Path) -> Result<()> {
    let compile = |package: &str, kinds: &str| tools::run(&mut cargo(platform, target, package, kinds)?);
    if platform.shared("foothold").is_none() {
        compile("foothold", "staticlib")?;
    } else {
        // First, since it links a core of its own, without these options, over any that is there.
        compile("foothold-godot", "cdylib")?;
        let kinds: &[&str] = if target.ends_with("msvc") { &["staticlib", "cdylib"] } else { &["cdylib staticlib"] };
        kinds.iter().try_for_each(|kinds| compile("foothold", kinds))?;
    }
    let folder = built.join(platform.name);
    collect(platform, &target_folder(platform)?.join(target).join(profile(platform)), &folder)?;
    inspect::check(platform, &folder)
}

/// Each compiler, and each standard library that is built here, needs its own or they make each other start again.
fn target_folder(platform: &Platform) -> Result<PathBuf> {
    tools::scratch(&format!("package/{}", platform.name))
}

fn profile(platform: &Platform) -> &'static str {
    if platform.system == System::Emscripten { "web" } else { "dist" }
}

/// The command that builds these space-separated kinds of library.
pub fn cargo(platform: &Platform, target: &str, package: &str, kinds: &str) -> Result<Command> {
    let rust = Rust::for_target(target)?.with_context(|| format!("no Rust for {target}: {}", toolchains::GET_RUST))?;
    // Zig links against an old glibc, and for macOS without Apple's SDK.
    let needs_zig =
        platform.system == System::Linux || (platform.system == System::MacOs && !cfg!(target_os = "macos"));
    let zig = needs_zig.then(|| tools::python("zig", &ZIG)?.context("apt-get install python3-venv")).transpose()?;
    let mut cargo = rust.cargo("rustc", zig.map(|bin| bin.join("cargo-zigbuild")).as_deref())?;
    let glibc = if platform.system == System::Linux { format!(".2.{GLIBC}") } else { String::new() };
    cargo.args(["--locked", "--profile", profile(platform), "--lib", "--package", package]);
    cargo.args(kinds.split(' ').flat_map(|kind| ["--crate-type", kind]));
    cargo.args(["--target", &format!("{target}{glibc}"), "--target-dir"]).arg(target_folder(platform)?);
    cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0").env("IPHONEOS_DEPLOYMENT_TARGET", "13.0");
    // Unity links it with an Emscripten and exception settings of its own, so it asks for as little as it can.
    let plain = if platform.system == System::Emscripten { "\x1f-Ctarget-cpu=mvp\x1f-Cpanic=abort" } else { "" };
    cargo.env("CARGO_ENCODED_RUSTFLAGS", without_local_paths() + plain).arg("--");
    cargo.args(linking(platform, &package.replace('-', "_")).iter().map(|option| format!("-Clink-arg={option}")));
    // The DLL must not need Visual C++'s redistributable. The static library uses its host's C runtime.
    cargo.args((target.ends_with("msvc") && kinds == "cdylib").then_some("-Ctarget-feature=+crt-static"));
    Ok(cargo)
}

/// Panic messages hold the paths of source files, which would name the builder's home folder.
pub fn without_local_paths() -> String {
    std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())).unwrap_or_default()
}

fn linking(platform: &Platform, library: &str) -> Vec<String> {
    let file = platform.shared(library).unwrap_or_default();
    match platform.system {
        System::Linux => vec![format!("-Wl,-soname,{file}")],
        System::Android => vec![format!("-Wl,-soname,{file}"), "-Wl,-z,max-page-size=16384".into()],
        System::MacOs => vec![format!("-Wl,-install_name,@rpath/{file}")],
        System::Windows | System::Ios | System::Emscripten => Vec::new(),
    }
}

/// Copies what cargo has left in `from`, under the names that ship.
pub fn collect(platform: &Platform, from: &Path, to: &Path) -> Result<()> {
    tools::empty_folder(to)?;
    let shared = ["foothold", "foothold_godot"].map(|name| platform.shared(name));
    let kept = shared.iter().flatten().map(String::as_str).chain(["libfoothold.a"]).map(|name| (name, name));
    for (old, new) in kept.chain([("foothold.lib", "foothold_static.lib")]).filter(|(old, _)| from.join(old).exists()) {
        fs::copy(from.join(old), to.join(new))?;
    }
    if platform.system == System::Windows { write_import_library(to) } else { Ok(()) }
}

/// In Microsoft's format, which MinGW reads too.
fn write_import_library(folder: &Path) -> Result<()> {
    let (definition, header) = (tools::scratch("package")?.join("foothold.def"), tools::read(header::PATH)?);
    let names: Vec<&str> = header::functions_named_in(&header).into_iter().collect();
    fs::write(&definition, format!("LIBRARY foothold.dll\nEXPORTS\n{}\n", names.join("\n")))?;
    let (definition, library) = (definition.display(), folder.join("foothold.lib"));
    let options =
        ["/lib".into(), "/machine:x64".into(), format!("/def:{definition}"), format!("/out:{}", library.display())];
    tools::run(toolchains::microsoft_style_linker()?.args(options))
}
