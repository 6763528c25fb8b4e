//! Building one platform's libraries as they ship.

use super::inspect;
use super::platform::{Platform, System};
use crate::toolchains::{self, Rust};
use crate::{header, tools};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

pub const GLIBC: u32 = 28;
const ZIG: [&str; 2] = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1"];

/// Leaves them in a folder of `built` that has the platform's name.
pub fn build(platform: &Platform, target: &str, built: &Path) -> Result<()> {
    // Each compiler, and each standard library that is built here, needs its own or they make each other start again.
    let target_folder = tools::scratch(&format!("package/{}", platform.name))?;
    let rust = Rust::for_target(target)?.with_context(|| format!("no Rust for {target}: {}", toolchains::GET_RUST))?;
    // Zig links against an old glibc, and for macOS without Apple's SDK.
    let needs_zig =
        platform.system == System::Linux || (platform.system == System::MacOs && !cfg!(target_os = "macos"));
    let zig = needs_zig.then(|| tools::python("zig", &ZIG)?.context("apt-get install python3-venv")).transpose()?;
    let zigbuild = zig.map(|bin| bin.join("cargo-zigbuild"));

    let compile = |package: &str, kinds: &str| {
        let mut cargo = rust.cargo("rustc", zigbuild.as_deref())?;
        let glibc = if platform.system == System::Linux { format!(".2.{GLIBC}") } else { String::new() };
        cargo.args(["--locked", "--profile", "dist", "--lib", "--package", package]);
        cargo.args(kinds.split(' ').flat_map(|kind| ["--crate-type", kind]));
        cargo.args(["--target", &format!("{target}{glibc}"), "--target-dir"]).arg(&target_folder);
        cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0").env("IPHONEOS_DEPLOYMENT_TARGET", "13.0");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", without_local_paths()).arg("--");
        cargo.args(linking(platform, &package.replace('-', "_")).iter().map(|option| format!("-Clink-arg={option}")));
        // The DLL must not need Visual C++'s redistributable. The static library uses its host's C runtime.
        cargo.args((target.ends_with("msvc") && kinds == "cdylib").then_some("-Ctarget-feature=+crt-static"));
        tools::run(&mut cargo)
    };
    // First, since it links a core of its own, without these options, over any that is there.
    if platform.system != System::Ios {
        compile("foothold-godot", "cdylib")?;
    }
    match platform.system {
        System::Ios => compile("foothold", "staticlib")?,
        _ if target.ends_with("msvc") => {
            compile("foothold", "staticlib").and_then(|()| compile("foothold", "cdylib"))?
        }
        _ => compile("foothold", "cdylib staticlib")?,
    }
    let folder = built.join(platform.name);
    collect(platform, &target_folder.join(target).join("dist"), &folder)?;
    inspect::check(platform, &folder)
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
        System::Windows | System::Ios => Vec::new(),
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
