//! `cargo xtask godot`, and what the Godot suite shares with it: finding Godot, and making projects that it can run.

use crate::tools;
use anyhow::{Context, Result, bail, ensure};
use std::env::{self, consts};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const ADDON: &str = "bindings/godot/addons/foothold";
pub const ENGINES: [&str; 2] = ["GodotPhysics3D", "Jolt Physics"];
pub const HOW_TO_GET: &str = "install Godot 4 and set GODOT to its program";
const FALLBACK: &str = "tools/godot4";
/// A script error leaves Godot running for ever.
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub const USAGE: &str = "\
cargo xtask godot [edit]                  build the addon, and play the Godot sample or open it in the editor
cargo xtask godot addon                   build the addon into target/godot/addons/foothold
cargo xtask godot bench                   time move_and_slide against CharacterBody3D's, and a crowd with engine bodies
cargo xtask godot release                 record the addon's members, and a scene, as what must keep working
cargo xtask godot pictures                render the sample into target/godot/pictures";

pub fn command(arguments: &[String]) -> Result<()> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let godot = || Godot::find().with_context(|| format!("Godot was not found: {HOW_TO_GET}"));
    match arguments[..] {
        [] | ["edit"] => {
            let (godot, sample) = (godot()?, tools::root().join("godot-sample"));
            Addon::build(true)?.install(&sample)?;
            tools::run(godot.open(&sample).args(arguments.first().map(|_| "--editor")))
        }
        ["addon"] => {
            println!("{}", Addon::build(true)?.copy_into(&tools::scratch("godot")?)?.display());
            Ok(())
        }
        ["bench"] => {
            let (godot, project) = (godot()?, Addon::as_shipped()?.project("tests/godot", "bench")?);
            ENGINES.iter().try_for_each(|engine| {
                choose_engine(&project, engine)?;
                run_clean(godot.headless(&project).args(["--script", "bench/run.gd"])).map(drop)
            })
        }
        ["release"] => {
            let mut record = godot()?.headless(&Addon::build(false)?.project("tests/godot", "release")?);
            record.args(["--script", "released/record.gd", "--"]).arg(tools::root().join("tests/godot/released"));
            run_clean(&mut record).map(drop)
        }
        ["pictures"] => {
            let (godot, project) = (godot()?, Addon::build(true)?.touring_sample()?);
            let options = "--audio-driver Dummy --fixed-fps 60 --disable-render-loop --".split(' ');
            tools::run(godot.open(&project).args(options).arg(tools::scratch("godot/pictures")?))
        }
        _ => bail!("`godot {}` is not a command\n\n{USAGE}", arguments.join(" ")),
    }
}

pub struct Godot(PathBuf);

impl Godot {
    /// `$GODOT`, then the PATH, then on Debian the copy that tools/godot4 unpacks.
    pub fn find() -> Option<Self> {
        let is_version_4 = |name: &&str| {
            let answer = tools::command(name).arg("--version").output();
            answer.is_ok_and(|answer| answer.stdout.starts_with(b"4."))
        };
        let fallback = || (tools::have("apt-get") && consts::ARCH == "x86_64").then(|| tools::root().join(FALLBACK));
        let installed = || ["godot4", "godot"].into_iter().find(is_version_4).map(PathBuf::from);
        env::var_os("GODOT").map(PathBuf::from).or_else(installed).or_else(fallback).map(Self)
    }

    pub fn is_fallback(&self) -> bool {
        self.0.ends_with(FALLBACK)
    }

    pub fn command(&self) -> Command {
        tools::command(&self.0)
    }

    fn open(&self, project: &Path) -> Command {
        let mut godot = self.command();
        godot.arg("--path").arg(project);
        godot
    }

    /// Runs physics frames as fast as they go.
    pub fn headless(&self, project: &Path) -> Command {
        let mut godot = self.open(project);
        godot.args(["--headless", "--fixed-fps", "60"]);
        godot
    }
}

/// The extension, up to date.
pub struct Addon {
    library: PathBuf,
}

impl Addon {
    pub fn cargo(release: bool) -> Command {
        tools::cargo(&format!("build --package foothold-godot {}", if release { "--release" } else { "" }))
    }

    pub fn build(release: bool) -> Result<Self> {
        tools::run(&mut Self::cargo(release))?;
        Ok(Self::built_in(if release { "release" } else { "debug" }))
    }

    /// With link-time optimisation, which takes minutes, and saves a function call round each call into the engine.
    fn as_shipped() -> Result<Self> {
        tools::run(&mut tools::cargo("build --package foothold-godot --profile dist"))?;
        Ok(Self::built_in("dist"))
    }

    fn built_in(folder: &str) -> Self {
        let name = format!("{}foothold_godot{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        Self { library: tools::target().join(folder).join(name) }
    }

    /// Returns the addon's folder.
    fn copy_into(&self, project: &Path) -> Result<PathBuf> {
        let addon = project.join("addons/foothold");
        tools::replace_folder(&tools::root().join(ADDON), &addon)?;
        let processor = if consts::OS == "macos" { String::new() } else { format!("-{}", consts::ARCH) };
        let bin = addon.join(format!("bin/{}{processor}", consts::OS));
        fs::create_dir_all(&bin)?;
        fs::copy(&self.library, bin.join(self.library.file_name().expect("it is a file")))?;
        Ok(addon)
    }

    /// The editor would list the extension when it first opened the project. With this, it runs at once.
    fn install(&self, project: &Path) -> Result<()> {
        self.copy_into(project)?;
        fs::create_dir_all(project.join(".godot"))?;
        Ok(fs::write(project.join(".godot/extension_list.cfg"), "res://addons/foothold/foothold.gdextension\n")?)
    }

    /// A fresh copy of one of the repository's projects, with the addon.
    pub fn project(&self, source: &str, name: &str) -> Result<PathBuf> {
        let project = tools::scratch("godot")?.join(name);
        tools::replace_folder(&tools::root().join(source), &project)?;
        self.install(&project)?;
        Ok(project)
    }

    /// A copy of the sample that plays itself.
    pub fn touring_sample(&self) -> Result<PathBuf> {
        let project = self.project("godot-sample", "sample")?;
        for script in ["tour.gd", "course_run.gd"] {
            fs::copy(tools::root().join("tests/godot/sample").join(script), project.join(script))?;
        }
        let settings = tools::read("godot-sample/project.godot")?;
        fs::write(project.join("project.godot"), settings + "\n[autoload]\n\nTour=\"*res://tour.gd\"\n")?;
        Ok(project)
    }
}

/// Plays some of the sample under Jolt, which records itself into `file`.
pub fn record_sample(godot: &Godot, addon: &Addon, file: &Path) -> Result<()> {
    let project = addon.project("godot-sample", "recorded")?;
    fs::copy(tools::root().join("tests/godot/sample/record.gd"), project.join("record.gd"))?;
    choose_engine(&project, ENGINES[1])?;
    let option = format!("--record={}", file.display());
    run_clean(godot.headless(&project).args(["--script", "record.gd", "--", &option])).map(drop)
}

/// `folder` holds a project or an exported game.
pub fn choose_engine(folder: &Path, engine: &str) -> Result<()> {
    Ok(fs::write(folder.join("override.cfg"), format!("[physics]\n3d/physics_engine=\"{engine}\"\n"))?)
}

/// Runs Godot with its output shown, and returns that. Godot logs an error and goes on, so the log is checked too.
#[allow(clippy::disallowed_types)]
pub fn run_clean(godot: &mut Command) -> Result<Vec<String>> {
    let (reader, writer) = std::io::pipe()?;
    let mut child =
        godot.stdout(writer.try_clone()?).stderr(writer).spawn().with_context(|| tools::cannot_start(godot))?;
    // The command still holds the pipe open.
    godot.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let (mut log, deadline) = (Vec::new(), Instant::now() + TIME_LIMIT);
    loop {
        match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => {
                println!("{line}");
                // A script that does not load never reaches its quit().
                if line.contains("Failed to load script") {
                    child.kill()?;
                }
                log.push(line);
            }
            Err(mpsc::RecvTimeoutError::Timeout) => break child.kill()?,
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    let status = child.wait()?;
    check_log(&log)?;
    ensure!(status.success(), "`{}` ended with {status}", tools::describe(godot));
    Ok(log)
}

/// Every error, and every warning of Foothold's, must follow a line `expect: PART OF IT`, and the reverse.
fn check_log(log: &[String]) -> Result<()> {
    let mut expected = None;
    for line in log {
        if let Some(part) = line.strip_prefix("expect: ") {
            if let Some(missing) = expected.replace(part) {
                bail!("nothing logged `{missing}`");
            }
        } else if line.contains("ERROR")
            || (line.contains("WARNING") && (line.contains("Foothold") || line.contains("leaked")))
        {
            ensure!(expected.take().is_some_and(|part| line.contains(part)), "Godot logged `{line}`");
        }
    }
    expected.map_or(Ok(()), |missing| bail!("nothing logged `{missing}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_announced_errors_pass() {
        let passes = |log: &str| check_log(&log.lines().map(String::from).collect::<Vec<_>>()).is_ok();
        assert!(passes("hello\nexpect: radius\nERROR: radius is -1"));
        assert!(!passes("SCRIPT ERROR: oops"));
        assert!(!passes("WARNING: Foothold: it cannot be mirrored"));
        assert!(!passes("expect: radius\nERROR: height is -1"));
        assert!(!passes("expect: radius\nERROR: radius is -1\nERROR: radius is -1"));
        assert!(!passes("expect: radius"));
    }
}
