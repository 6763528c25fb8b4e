//! Uses what ships as a new user would: in an empty folder outside the checkout, until a character climbs stairs.

use super::platform::Platform;
use super::{archives, macos};
use crate::csharp::toolchain::{self, Dotnet};
use crate::godot::{self, Godot};
use crate::run::Run;
use crate::toolchains::{self, AARCH64_GCC, MINGW};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Eight steps of 0.2 m.
const CLIMBED: &str = "climbed 1.6 m";
pub const SOURCES: &str = "tests/package";

/// The same on every run from one checkout, so that cargo keeps one clone of the git URL and not many.
pub fn empty(name: &str) -> Result<PathBuf> {
    let checkout = xxhash_rust::xxh3::xxh3_64(tools::root().as_os_str().as_encoded_bytes()) as u32;
    let folder = std::env::temp_dir().join(format!("foothold-trial-{checkout:x}")).join(name);
    tools::empty_folder(&folder).map(|()| folder)
}

pub fn run_in(folder: &Path, line: &str) -> Result<String> {
    tools::output(tools::command("sh").args(["-ec", line]).current_dir(folder))
}

pub fn unpacked(archive: &Path, name: &str) -> Result<PathBuf> {
    let folder = empty(name)?;
    let program = if archive.extension().is_some_and(|it| it == "zip") { "unzip -q" } else { "tar -xzf" };
    run_in(&folder, &format!("{program} '{}'", archive.display()))?;
    let top = run_in(&folder, "ls -d addons/* 2>/dev/null || ls")?;
    for paper in ["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY-NOTICES.md"] {
        ensure!(folder.join(top.trim()).join(paper).exists(), "{} has no {paper}", archive.display());
    }
    Ok(folder.join(top.trim()))
}

fn climbs(program: &mut Command) -> Result<()> {
    let said = tools::output(program)?;
    ensure!(said.lines().any(|line| line.trim() == CLIMBED), "it printed `{}`, not `{CLIMBED}`", said.trim());
    Ok(())
}

pub fn climbs_in(folder: &Path, line: &str) -> Result<()> {
    climbs(tools::command("sh").args(["-ec", line]).current_dir(folder))
}

pub fn archives(run: &mut Run, dist: &Path) -> Result<()> {
    let sdk = |target: &str, name: &str| unpacked(&archives::sdk(dist, Platform::of(target)?), name);
    linux(run, &sdk("x86_64-unknown-linux-gnu", "linux")?);
    windows(run, &sdk("x86_64-pc-windows-gnu", "windows")?);
    run.check("the aarch64 SDK, under qemu", aarch64(&sdk("aarch64-unknown-linux-gnu", "aarch64")?));
    let emscripten = sdk("wasm32-unknown-emscripten", "emscripten")?;
    let line = "emcc examples/stairs.c -Iinclude -Llib -lfoothold -sSINGLE_FILE -o game.js; node game.js";
    run.check("the Emscripten SDK, under node", climbs_in(&emscripten, line));
    let (addon, package) = (unpacked(&archives::godot(dist), "godot")?, unpacked(&archives::unity(dist), "unity")?);
    let (program, project) = (Godot::find().context(godot::HOW_TO_GET)?, addon.join("../..").canonicalize()?);
    run.check("a new Godot project with the addon", godot(&program, &project));
    run.check("its export for macOS", macos::check_godot(&program, &project));
    run.check("C# under Mono with the Unity package", csharp(&package));
    run.check("its library for macOS", macos::check_unity(&package));
    Ok(())
}

fn linux(run: &mut Run, sdk: &Path) {
    for library in ["shared", "static"] {
        let build = format!(
            "cmake -S examples -B {library} -DCMAKE_PREFIX_PATH=$PWD -DLIBRARY={library}; cmake --build {library}"
        );
        let needs = format!("ldd {library}/stairs_c | grep -c libfoothold | grep -x {}", u8::from(library == "shared"));
        let outcome = climbs_in(sdk, &format!("{build}; {needs}; {library}/stairs_c"));
        run.check(&format!("C by CMake, {library}"), outcome);
        run.check(&format!("C++ by CMake, {library}"), climbs_in(sdk, &format!("{library}/stairs_cpp")));
    }
    let folder = |name: &str| format!("$(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --variable={name} foothold)");
    let line = format!("test -f {}/libfoothold.so; test -f {}/foothold.h", folder("libdir"), folder("includedir"));
    run.check("pkg-config's libdir and includedir", run_in(sdk, &line).map(drop));
    for (language, compile) in [("C", "cc examples/stairs.c"), ("C++", "c++ -std=c++17 examples/stairs.cpp")] {
        let flags = "$(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --cflags --libs foothold)";
        let outcome = climbs_in(sdk, &format!("{compile} {flags} -o game; LD_LIBRARY_PATH=lib ./game"));
        run.check(&format!("{language} by pkg-config"), outcome);
    }
}

fn windows(run: &mut Run, sdk: &Path) {
    let under_wine = |build: &str, program: &str| {
        run_in(sdk, build)?;
        climbs(&mut toolchains::wine(&sdk.join(program))?)
    };
    for library in ["shared", "static"] {
        let options = format!("-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER={MINGW} -DCMAKE_PREFIX_PATH=$PWD");
        let build = format!(
            "cmake -S examples -B {library} {options} -DLIBRARY={library} -DWITH_CPP=OFF; cmake --build {library}"
        );
        run.check(
            &format!("Windows by CMake, {library}, under Wine"),
            under_wine(&build, &format!("{library}/stairs_c.exe")),
        );
    }
    // There is no MSVC here, so this takes its linker's options and libraries, and no C runtime.
    let microsoft = || {
        let source = tools::root().join(SOURCES).join("bare_windows.c");
        run_in(
            sdk,
            &format!("{MINGW} -c -Wall -Wextra -Werror -Iinclude -Iexamples '{}' -o bare.obj", source.display()),
        )?;
        let options = "/entry:start /subsystem:console /nodefaultlib /out:bin/bare.exe bare.obj lib/foothold.lib";
        tools::run(toolchains::microsoft_style_linker()?.args(options.split(' ')).current_dir(sdk))?;
        let status = toolchains::wine(&sdk.join("bin/bare.exe"))?.status()?;
        ensure!(status.code() == Some(16), "it ended with {status}, not with the 16 decimetres of the stairs");
        Ok(())
    };
    run.check("the import library with a Microsoft-style linker, under Wine", microsoft());
}

fn aarch64(sdk: &Path) -> Result<()> {
    run_in(sdk, &format!("{AARCH64_GCC} examples/stairs.c -Iinclude -Llib -lfoothold -Wl,-rpath,$PWD/lib -o game"))?;
    climbs(&mut toolchains::qemu(&sdk.join("game"))?)
}

fn godot(godot: &Godot, project: &Path) -> Result<()> {
    fs::write(project.join("project.godot"), "config_version=5\n")?;
    fs::copy(tools::root().join(SOURCES).join("stairs.gd"), project.join("stairs.gd"))?;
    // The editor finds the extension. Godot 4.6 aborts on leaving a first headless import that has loaded one.
    godot.headless(project).arg("--import").output()?;
    let log = godot::run_clean(godot.headless(project).args(["--script", "stairs.gd"]))?;
    ensure!(log.iter().any(|line| line == CLIMBED), "it did not print `{CLIMBED}`");
    Ok(())
}

fn csharp(package: &Path) -> Result<()> {
    let (dotnet, program) = (Dotnet::find()?.context(toolchain::INSTALL_DOTNET)?, package.with_file_name("Game.exe"));
    let unlisted = run_in(
        package,
        "find * -name '*~' -prune -o ! -name '*.meta' -print | while read -r asset; do \
                                    test -e \"$asset.meta\" || echo \"$asset\"; done",
    )?;
    ensure!(unlisted.is_empty(), "Unity would ignore what has no .meta file: {unlisted}");
    let core = package.join("Runtime/Core").display().to_string();
    tools::run(dotnet.compiler(&program, &[&core, SOURCES], &[])?.arg("-unsafe"))?;
    climbs(toolchain::mono(&program).env("LD_LIBRARY_PATH", package.join("Plugins/Linux")).current_dir(package))
}

/// A game that fetches the source has to compile the library anew. It only climbs a flight of stairs, so a debug build
/// need not optimise it, which is most of the cost.
fn game_from_source(name: &str) -> Result<PathBuf> {
    let game = empty(name)?;
    fs::create_dir(game.join(".cargo"))?;
    fs::write(game.join(".cargo/config.toml"), "[profile.dev.package.foothold]\nopt-level = 0\n")?;
    Ok(game)
}

/// Both build with the checkout's own settings in its target folder, so the dependencies are not compiled again.
pub fn from_git(run: &mut Run) -> Result<()> {
    let repository = empty("repository")?;
    let (root, target) = (tools::root().display().to_string(), tools::target().display().to_string());
    let commit = "git init -q -b main; git add -A; git -c user.name=test -c user.email=test@localhost commit -qm copy";
    let ignored = "--exclude-vcs --exclude=target --exclude=dist --exclude=corpus --exclude=Plugins";
    run_in(&repository, &format!("tar -c -C '{root}' {ignored} . | tar -x; {commit}"))?;
    let url = format!("file://{}", repository.display());

    let game = game_from_source("fetch-content")?;
    let files = format!("cp '{root}/{SOURCES}/CMakeLists.txt' '{root}'/examples/stairs/stairs.* .");
    let profile = if run.release { "release" } else { "dev" };
    let build = format!("cmake -B build -DURL={url} -DFOOTHOLD_CARGO_PROFILE={profile}; cmake --build build");
    let line = format!("export CARGO_TARGET_DIR='{target}'; {files}; {build}; build/game");
    run.check("CMake's FetchContent", climbs_in(&game, &line));

    let game = game_from_source("cargo")?;
    let files =
        format!("cargo init -q --name game; cp '{root}/{SOURCES}/stairs.rs' src/main.rs; cp '{root}/Cargo.lock' .");
    let profile =
        "profile.dev.opt-level=1 profile.dev.debug=\\\"line-tables-only\\\" profile.dev.package.\\\"*\\\".debug=false";
    let profile: String = profile.split(' ').map(|setting| format!(" --config \"{setting}\"")).collect();
    let line = format!("{files}; cargo add -q foothold --git {url}; cargo run -q --target-dir '{target}'{profile}");
    run.check("a Cargo dependency", climbs_in(&game, &line));
    Ok(())
}
