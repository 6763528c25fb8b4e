//! The recordings that every host and platform must replay alike: the golden one (tests/golden/recording.rs), and one
//! of the Godot sample at play (tests/godot/sample/record.gd).

use crate::godot::{Addon, Godot, HOW_TO_GET, record_sample};
use crate::run::Run;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// examples/replay.rs, which can be run from any folder.
fn tool_in(profile: &str) -> Command {
    let mut tool = tools::cargo("run --quiet --package foothold --example replay --profile");
    tool.args([profile, "--manifest-path"]).arg(tools::root().join("Cargo.toml")).arg("--");
    tool
}

pub fn tool() -> Command {
    tool_in("dev")
}

/// `cargo xtask replay`. It runs where the user is, so that their paths hold, and ends with the tool's own exit code.
pub fn replay(arguments: &[String]) -> Result<()> {
    let status = tool_in("release").args(arguments).current_dir(std::env::current_dir()?).status()?;
    std::process::exit(status.code().unwrap_or(2))
}

pub struct Recording {
    name: &'static str,
    pub file: PathBuf,
    /// What a player says if it gets to the end.
    pub verdict: String,
}

impl Recording {
    /// The golden one, recorded by the debug library on first use.
    pub fn get() -> Result<&'static Self> {
        static MADE: OnceLock<Recording> = OnceLock::new();
        Self::once(&MADE, "golden", |file| {
            tools::run(tools::cargo("run --package foothold --example record").arg(file))
        })
    }

    /// Recorded in Godot on first use. None, after a skip, if that is missing.
    fn of_sample(run: &mut Run) -> Result<Option<&'static Self>> {
        static MADE: OnceLock<Recording> = OnceLock::new();
        let Some(godot) = Godot::find() else {
            run.skip("the recording of the Godot sample", HOW_TO_GET);
            return Ok(None);
        };
        Self::once(&MADE, "sample", |file| record_sample(&godot, &Addon::build(run.release)?, file)).map(Some)
    }

    fn once(
        cell: &'static OnceLock<Self>,
        name: &'static str,
        record: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<&'static Self> {
        if let Some(recording) = cell.get() {
            return Ok(recording);
        }
        let file = tools::scratch("replay")?.join(format!("{name}.fhrc"));
        let _ = fs::remove_file(&file);
        record(&file)?;
        let report = tools::output(tool().arg(&file))?;
        let verdict = report.lines().find(|line| line.contains(" hashes, ")).context("the tool counts the hashes")?;
        println!("the {name} recording has {verdict}");
        Ok(cell.get_or_init(|| Self { name, file, verdict: verdict.trim().into() }))
    }

    fn judge(&self, said: &str) -> Result<()> {
        ensure!(said.lines().any(|line| line.trim() == self.verdict), "it said {said:?}, not `{}`", self.verdict);
        Ok(())
    }
}

/// Has a player verify each recording. Its file goes between the arguments of `player` and `options`.
pub fn check(run: &mut Run, how: &str, player: &Command, options: &[&str]) -> Result<()> {
    for recording in [Some(Recording::get()?), Recording::of_sample(run)?].into_iter().flatten() {
        let said = tools::output(again(player).arg(&recording.file).args(options));
        run.check(
            &format!("the {} recording's hashes {how}", recording.name),
            said.and_then(|said| recording.judge(&said)),
        );
    }
    Ok(())
}

fn again(command: &Command) -> Command {
    let mut copy = tools::command(command.get_program());
    copy.args(command.get_args()).envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    copy
}
