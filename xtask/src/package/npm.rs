//! The npm archive: what goes into it, and trying it as a new user would.

use super::archives;
use super::trial::{self, SOURCES, climbs_in, run_in};
use crate::listings::listings;
use crate::run::Run;
use crate::{js, tools};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

const PAGE: &str = "docs/web.md";

/// Leaves the compiled package in a folder of `built`.
pub fn build(built: &Path) -> Result<()> {
    js::build()?;
    tools::replace_folder(&js::compiled(), &built.join(archives::NPM))
}

/// Installs it in a new project outside the checkout, and runs the manual's listings there.
pub fn try_archive(run: &mut Run, dist: &Path) -> Result<()> {
    let (archive, project, manifest) = (archives::npm(dist), trial::empty("npm")?, js::manifest()?);
    trial::unpacked(&archive, "npm-papers")?;
    tools::replace_folder(&tools::root().join(SOURCES).join("npm"), &project)?;
    let pinned = |name: &str| Some(format!("{name}@{}", manifest["devDependencies"][name].as_str()?));
    let others = ["@types/three", "playwright-core", "three", "typescript", "vite"].map(pinned);
    let others = others.into_iter().collect::<Option<Vec<_>>>().context("package.json lacks a tool of the trial")?;
    tools::run(js::npm(&project, "install --prefer-offline --no-audit --no-fund").arg(&archive).args(others))?;

    let listings: Vec<String> = listings("js")?.into_iter().filter(|it| it.page == PAGE).map(|it| it.code).collect();
    fs::write(project.join("first.js"), listings.first().context("the page has no listing")?)?;
    // Each of the others goes on from those before it.
    fs::write(project.join("all.js"), listings.concat())?;
    run.check(&format!("the first listing of {PAGE}, in node"), climbs_in(&project, "node first.js"));
    run.check("all its listings, in node", climbs_in(&project, "node all.js"));
    run.check("their types", run_in(&project, "npx tsc").map(drop));
    for way in ["build", "serve"] {
        run.check(&format!("Vite's {way}, in Chromium"), climbs_in(&project, &format!("node browse.js {way}")));
    }
    Ok(())
}
