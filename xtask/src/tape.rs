//! The golden scene as a list of calls and hashes (tests/golden/tape.rs), which every host and platform must match.

use crate::run::Run;
use crate::tools;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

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
        let file = tools::scratch("replay")?.join("tape.bin");
        let verdict = tools::output(tools::cargo("run --package foothold --example record").arg(&file))?;
        println!("the tape has {}", verdict.trim());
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
