//! `cargo xtask package`: builds the libraries for each platform, and packs them for each host.

pub mod archives;
pub mod build;
mod inspect;
pub mod macos;
mod notices;
pub mod platform;
pub mod trial;

use crate::run::Run;
use crate::tools;
use anyhow::{Result, bail};
use platform::{PLATFORMS, Platform};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const USAGE: &str = "\
cargo xtask package [TARGET...]           build for Linux, Windows and macOS, or these Rust targets, and write dist/
cargo xtask package build TARGET...       only build, into target/package/built
cargo xtask package assemble              only write dist/, from all that is in target/package/built
cargo xtask package try                   unpack dist/ outside the checkout, and climb stairs from each host";

pub fn command(arguments: &[String]) -> Result<()> {
    let (built, dist) = (tools::scratch("package/built")?, tools::root().join("dist"));
    let build = |targets: &[&str]| {
        let platforms: Vec<&Platform> = targets.iter().map(|target| Platform::of(target)).collect::<Result<_>>()?;
        platforms.iter().zip(targets).try_for_each(|(platform, target)| build::build(platform, target, &built))
    };
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["assemble"] => archives::write(&built, &dist),
        ["try"] => {
            let mut run = Run::new(true);
            trial::archives(&mut run, &dist)?;
            run.finish(true)
        }
        ["build"] => bail!("name a target\n\n{USAGE}"),
        ["build", targets @ ..] => build(targets),
        named => {
            let desktops = PLATFORMS.iter().filter(|it| !it.is_mobile()).map(|it| it.targets[0]).collect::<Vec<_>>();
            // Or libraries of an older commit would be packed too.
            tools::empty_folder(&built)?;
            build(if named.is_empty() { &desktops } else { named })?;
            archives::write(&built, &dist)
        }
    }
}
