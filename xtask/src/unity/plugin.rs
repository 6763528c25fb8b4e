//! Puts native libraries into the package, each with the platform settings that Unity needs.

use super::{PACKAGE, meta};
use crate::{tools, universal};
use anyhow::{Context, Result, ensure};
use std::env::consts;
use std::fs;
use std::path::Path;

struct Platform {
    /// A Rust target is for this platform if it has both.
    arch: &'static str,
    system: &'static str,
    /// Under `Plugins`.
    path: &'static str,
    /// Unity's group and name for the player.
    player: (&'static str, &'static str),
    cpu: &'static str,
    /// Unity's name for the system, if the editor runs on it.
    editor: Option<&'static str>,
}

#[rustfmt::skip]
const PLATFORMS: &[Platform] = &[
    Platform { arch: "x86_64", system: "linux-gnu", path: "Linux/libfoothold.so", player: ("Standalone", "Linux64"), cpu: "x86_64", editor: Some("Linux") },
    Platform { arch: "x86_64", system: "windows", path: "Windows/foothold.dll", player: ("Standalone", "Win64"), cpu: "x86_64", editor: Some("Windows") },
    Platform { arch: "x86_64", system: "darwin", path: "macOS/libfoothold.dylib", player: ("Standalone", "OSXUniversal"), cpu: "x86_64", editor: Some("OSX") },
    Platform { arch: "aarch64", system: "darwin", path: "macOS/libfoothold.dylib", player: ("Standalone", "OSXUniversal"), cpu: "ARM64", editor: Some("OSX") },
    Platform { arch: "aarch64", system: "android", path: "Android/libfoothold.so", player: ("Android", "Android"), cpu: "ARM64", editor: None },
    Platform { arch: "aarch64", system: "apple-ios", path: "iOS/libfoothold.a", player: ("iPhone", "iOS"), cpu: "AnyCPU", editor: None },
    Platform { arch: "wasm32", system: "emscripten", path: "WebGL/libfoothold.a", player: ("WebGL", "WebGL"), cpu: "AnyCPU", editor: None },
];

/// `cargo xtask unity`: builds for a Rust target, or for this machine.
pub fn build(target: Option<&str>) -> Result<()> {
    let system = match consts::OS {
        "macos" => "darwin",
        "linux" => "linux-gnu",
        other => other,
    };
    let host = format!("{}-{system}", consts::ARCH);
    let platform = platform(target.unwrap_or(&host))?;
    ensure!(platform.system != "emscripten", "it needs options of its own: build it with `cargo xtask package`");
    let mut cargo = tools::cargo("build --package foothold --release");
    cargo.args(target.map(|target| format!("--target={target}")));
    tools::run(&mut cargo)?;

    let name = Path::new(platform.path).file_name().expect("it is a file");
    let library = tools::target().join(target.unwrap_or_default()).join("release").join(name);
    install(&tools::root(), target.unwrap_or(&host), &library)?;
    println!("wrote {PACKAGE}/Plugins/{}", platform.path);
    meta::write_missing(&tools::root())
}

pub fn has_place_for(target: &str) -> bool {
    platform(target).is_ok()
}

/// Copies a library that was built for a Rust target into the package under `root`. For macOS it joins the other
/// processor's, if that is there.
pub fn install(root: &Path, target: &str, library: &Path) -> Result<()> {
    let platform = platform(target)?;
    let path = format!("{PACKAGE}/Plugins/{}", platform.path);
    let (destination, partial) = (root.join(&path), root.join(format!("{path}~")));
    fs::create_dir_all(destination.parent().expect("it is in a folder"))?;
    let (mut bytes, mut cpu) =
        (fs::read(library).with_context(|| format!("cannot read {}", library.display()))?, platform.cpu);
    if platform.system == "darwin" {
        bytes = universal::joined(library, &destination)?;
        if universal::slices(&bytes)?.len() > 1 {
            cpu = "AnyCPU";
        }
        // Version 0.1 put thin libraries of the same name there.
        for old in ["x86_64", "ARM64"].map(|cpu| root.join(format!("{PACKAGE}/Plugins/macOS-{cpu}"))) {
            let _ = (fs::remove_dir_all(&old), fs::remove_file(old.with_extension("meta")));
        }
    }
    // Renamed into place, since writing over a library that the editor has loaded would crash the editor.
    fs::write(&partial, bytes)?;
    fs::rename(&partial, &destination).with_context(|| format!("cannot replace {path}; close Unity first"))?;
    meta::write(root, &path, &importer(&Platform { cpu, ..*platform }))
}

fn platform(target: &str) -> Result<&'static Platform> {
    let known = || PLATFORMS.iter().map(|it| format!("{} {}", it.arch, it.system)).collect::<Vec<_>>().join(", ");
    let found = PLATFORMS.iter().find(|it| target.starts_with(it.arch) && target.contains(it.system));
    found.with_context(|| format!("the package has no place for {target}; it has places for {}", known()))
}

fn importer(platform: &Platform) -> String {
    let entry = |(group, name): (&str, &str), enabled: bool, settings: &[String]| {
        let settings = settings.iter().map(|setting| format!("\n        {setting}")).collect::<String>();
        let settings = if settings.is_empty() { " {}" } else { &settings };
        let key = format!("{group}: {name}");
        format!(
            "  - first:\n      {}\n    second:\n      enabled: {}\n      settings:{settings}\n",
            key.trim_end(),
            u8::from(enabled)
        )
    };
    let cpu = format!("CPU: {}", platform.cpu);
    let editor =
        [cpu.clone(), "DefaultValueInitialized: true".into(), format!("OS: {}", platform.editor.unwrap_or("AnyOS"))];
    format!(
        "PluginImporter:\n  externalObjects: {{}}\n  serializedVersion: 2\n  isPreloaded: 0\n  isOverridable: 0\n  platformData:\n{}{}{}",
        entry(("Any", ""), false, &[]),
        entry(("Editor", "Editor"), platform.editor.is_some(), &editor),
        entry(platform.player, true, &[cpu]),
    )
}

#[test]
fn a_library_is_switched_on_for_its_own_platform_alone() {
    let enabled = |target: &str| {
        let text = importer(platform(target).unwrap());
        let entries = text.split("- first:").filter(|entry| entry.contains("enabled: 1"));
        entries.map(|entry| entry.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(
        enabled("x86_64-pc-windows-gnu"),
        [
            "Editor: Editor second: enabled: 1 settings: CPU: x86_64 DefaultValueInitialized: true OS: Windows",
            "Standalone: Win64 second: enabled: 1 settings: CPU: x86_64"
        ]
    );
    assert_eq!(enabled("aarch64-linux-android"), ["Android: Android second: enabled: 1 settings: CPU: ARM64"]);
    assert!(platform("x86_64-linux-android").is_err());
}
