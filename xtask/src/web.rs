//! Building and serving the page in `web/`.

use crate::{js, tools};
use anyhow::{Result, bail};
use std::process::Command;

const FOLDER: &str = "web";

pub const USAGE: &str = "\
cargo xtask web [build | pictures]        serve the page on loopback, or only build it, or take the manual's pictures";

pub fn command(arguments: &[String]) -> Result<()> {
    let then = match arguments {
        [] => Some("serve"),
        [word] if word == "build" => None,
        [word] if word == "pictures" => Some("pictures"),
        _ => bail!("`web {}` is not a command\n\n{USAGE}", arguments.join(" ")),
    };
    build()?;
    then.map_or(Ok(()), |name| tools::run(&mut script(name)))
}

/// Fills `web/dist`, which any static host can serve.
pub fn build() -> Result<()> {
    js::build()?;
    js::install(&tools::root().join(FOLDER))?;
    tools::run(&mut script("build"))
}

/// One of those in its package.json.
pub fn script(name: &str) -> Command {
    js::npm(&tools::root().join(FOLDER), &format!("run --silent {name}"))
}
