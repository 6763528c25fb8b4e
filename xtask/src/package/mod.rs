//! `cargo xtask package`: builds the libraries for each platform, and packs them for each host.

pub mod archives;
pub mod build;
mod inspect;
pub mod macos;
mod notices;
pub mod npm;
pub mod platform;
pub mod trial;

use crate::run::Run;
use crate::{js, tools};
use anyhow::{Result, bail};
use platform::{PLATFORMS, Platform, System};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const USAGE: &str = "\
cargo xtask package [TARGET...]           build for all but Android and iOS, or these Rust targets, and write dist/
cargo xtask package build TARGET...       only build, into target/package/built
cargo xtask package assemble              only write dist/, from all that is in target/package/built
cargo xtask package try [npm]             unpack dist/ outside the checkout, and climb stairs from each host, or one";

pub fn command(arguments: &[String]) -> Result<()> {
    let (built, dist) = (tools::scratch("package/built")?, tools::root().join("dist"));
    let build = |targets: &[&str]| {
        let (for_npm, targets): (Vec<&str>, Vec<&str>) = targets.iter().partition(|&&target| target == js::TARGET);
        let platforms: Vec<&Platform> = targets.iter().map(|target| Platform::of(target)).collect::<Result<_>>()?;
        platforms.iter().zip(targets).try_for_each(|(platform, target)| build::build(platform, target, &built))?;
        if for_npm.is_empty() { Ok(()) } else { npm::build(&built) }
    };
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["assemble"] => archives::write(&built, &dist),
        ["try", only @ ..] if matches!(only, [] | ["npm"]) => {
            let mut run = Run::new(true);
            if only.is_empty() {
                trial::archives(&mut run, &dist)?;
            }
            npm::try_archive(&mut run, &dist)?;
            run.finish(true)
        }
        ["build"] => bail!("name a target\n\n{USAGE}"),
        ["build", targets @ ..] => build(targets),
        named => {
            let usual = PLATFORMS.iter().filter(|it| ![System::Android, System::Ios].contains(&it.system));
            let usual: Vec<&str> = usual.map(|it| it.targets[0]).chain([js::TARGET]).collect();
            // Or libraries of an older commit would be packed too.
            tools::empty_folder(&built)?;
            build(if named.is_empty() { &usual } else { named })?;
            archives::write(&built, &dist)
        }
    }
}
