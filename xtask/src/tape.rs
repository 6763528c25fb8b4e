//! The golden recording (tests/golden/recording.rs), which every host and platform must replay alike.

use crate::run::Run;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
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

pub struct Tape {
    pub file: PathBuf,
    /// What a player says if it gets to the end.
    verdict: String,
}

impl Tape {
    /// Recorded by the debug library, on first use.
    pub fn get() -> Result<&'static Self> {
        static TAPE: OnceLock<Tape> = OnceLock::new();
        if let Some(tape) = TAPE.get() {
            return Ok(tape);
        }
        let file = tools::scratch("replay")?.join("golden.fhrc");
        tools::run(tools::cargo("run --package foothold --example record").arg(&file))?;
        let report = tools::output(tool().arg(&file))?;
        let verdict = report.lines().find(|line| line.contains(" hashes, ")).context("the tool counts the hashes")?;
        println!("the golden recording has {verdict}");
        Ok(TAPE.get_or_init(|| Self { file, verdict: verdict.trim().into() }))
    }

    /// `player` has been given the tape's file.
    pub fn check(&self, run: &mut Run, how: &str, player: &mut Command) {
        let outcome = tools::output(player).and_then(|said| self.judge(said.lines()));
        run.check(&format!("the same hashes {how}"), outcome);
    }

    pub fn judge<'a>(&self, said: impl Iterator<Item = &'a str>) -> Result<()> {
        let said: Vec<_> = said.map(str::trim).collect();
        ensure!(said.contains(&&*self.verdict), "it said {said:?}, not `{}`", self.verdict);
        Ok(())
    }
}
