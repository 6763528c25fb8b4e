//! The npm package, around the module that ships.

use crate::package::{archives, npm};
use crate::run::Run;
use crate::tape::Tape;
use crate::{js, tools};
use anyhow::Result;

pub fn tests(run: &mut Run) -> Result<()> {
    if !["node", "npm", "chromium"].into_iter().all(tools::have) {
        run.skip("the npm package", "install node 20.19 or later with npm, and apt-get install chromium");
        return Ok(());
    }
    if js::cargo().inspect_err(|why| run.skip("the npm package", &format!("{why:#}"))).is_err() {
        return Ok(());
    }
    let (built, dist) = (tools::scratch("js/built")?, tools::scratch("js/dist")?);
    npm::build(&built)?;
    run.tests("the package's tests", &mut js::script("test"));
    run.check("eslint and prettier", tools::run(&mut js::script("lint")));
    let (tape, mut player) = (Tape::get()?, tools::command("node"));
    player.arg("tests/replay/play.mjs").arg(js::compiled().join("foothold.wasm")).arg(&tape.file);
    tape.check(run, "in the npm package", &mut player);
    archives::write(&built, &dist)?;
    npm::try_archive(run, &dist)
}
