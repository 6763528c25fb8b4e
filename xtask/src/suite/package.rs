//! The archives, packed from the libraries that other suites have built; and the ways in from source.

use super::cross::{AARCH64, WINDOWS};
use super::static_libraries::EMSCRIPTEN;
use crate::godot::Addon;
use crate::package::platform::{PLATFORMS, Platform, System};
use crate::package::{archives, build, macos, trial};
use crate::run::Run;
use crate::tools;
use anyhow::Result;

pub fn tests(run: &mut Run) -> Result<()> {
    match tools::conda("actionlint", &["actionlint", "shellcheck"])? {
        Some(prefix) => {
            let (shellcheck, mut lint) = (prefix.join("bin/shellcheck"), tools::command(prefix.join("bin/actionlint")));
            lint.arg("-shellcheck").arg(&shellcheck).args(tools::files(".github/workflows", "yml")?);
            run.check("actionlint", tools::run(&mut lint));
            let scripts = [".ci/run", "fuzz/run", "fuzz/plain-dependencies"];
            run.check("shellcheck", tools::run(tools::command(shellcheck).args(scripts)));
        }
        None => run.skip("actionlint", "install micromamba"),
    }
    let programs = ["cmake", "make", "pkg-config", "zip", "unzip", "mono", "emcc"];
    if !(cfg!(all(target_os = "linux", target_arch = "x86_64")) && programs.into_iter().all(tools::have)) {
        run.skip(
            "the packages",
            "on x86-64 Linux, apt-get install cmake make pkg-config zip unzip mono-devel emscripten",
        );
        return Ok(());
    }
    let (Some(windows), Some(aarch64)) = (WINDOWS.build(run)?, AARCH64.build(run)?) else { return Ok(()) };
    let (built, dist) = (tools::scratch("package/test/built")?, tools::scratch("package/test/dist")?);
    // It lands beside the library.
    Addon::build(run.release)?;
    let linux = run.library()?.folder;
    for (target, folder) in [("x86_64-unknown-linux-gnu", linux), (WINDOWS.target, windows), (AARCH64.target, aarch64)]
    {
        let platform = Platform::of(target)?;
        build::collect(platform, &folder, &built.join(platform.name))?;
    }
    for platform in PLATFORMS.iter().filter(|platform| platform.system == System::MacOs) {
        macos::write_stand_ins(platform, &built.join(platform.name))?;
    }
    build::build(Platform::of(EMSCRIPTEN)?, EMSCRIPTEN, &built)?;
    archives::write(&built, &dist)?;
    trial::archives(run, &dist)
}

pub fn from_git(run: &mut Run) -> Result<()> {
    if !(cfg!(target_os = "linux") && ["cmake", "make", "git"].into_iter().all(tools::have)) {
        run.skip("the builds from git", "on Linux, apt-get install cmake make git");
        return Ok(());
    }
    trial::from_git(run)
}
