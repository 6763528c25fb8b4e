//! The page, as it is published, in Chromium.

use crate::run::Run;
use crate::{js, tools, web};
use anyhow::Result;

pub fn tests(run: &mut Run) -> Result<()> {
    let browser = std::env::var("CHROMIUM").unwrap_or_else(|_| "chromium".into());
    if !["node", "npm", &browser].into_iter().all(tools::have) {
        run.skip("the page", "install node 20.19 or later with npm, and apt-get install chromium");
    } else if let Err(why) = js::cargo() {
        run.skip("the page", &format!("{why:#}"));
    } else {
        web::build()?;
        run.check("tsc, eslint and prettier", tools::run(&mut web::script("lint")));
        run.tests("the page's tests", &mut web::script("test"));
    }
    Ok(())
}
