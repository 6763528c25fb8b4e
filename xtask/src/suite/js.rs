//! The npm package, around the module that ships.

use crate::package::{archives, npm};
use crate::recordings;
use crate::run::Run;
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
    let exchange = |action: &str| {
        let mut node = tools::command("node");
        node.arg(format!("{}/build/test/exchange.js", js::PACKAGE)).arg(action);
        node
    };
    recordings::check(run, "from JavaScript", &exchange("play"), &[])?;
    let own = built.with_file_name("own.fhrc");
    tools::run(exchange("record").arg(&own))?;
    run.check("a recording from JavaScript, replayed natively", tools::run(recordings::tool().arg(own)));
    archives::write(&built, &dist)?;
    npm::try_archive(run, &dist)
}
