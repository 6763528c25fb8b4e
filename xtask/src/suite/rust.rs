//! Formatting, lints and tests of the library and of xtask. A binding's suite lints and tests its own crate.

use crate::run::Run;
use crate::tools::{self, cargo};
use anyhow::Result;

/// Each with the profile that it is built in.
const PACKAGES: [(&str, &str); 3] = [("foothold", "dev"), ("xtask", "xtask"), ("demo", "xtask")];

fn packages(run: &Run) -> &'static [(&'static str, &'static str)] {
    if run.quick { &PACKAGES[..1] } else { &PACKAGES }
}

fn have_component(run: &mut Run, subcommand: &str, component: &str) -> bool {
    let found = cargo(subcommand).arg("--version").output().is_ok_and(|output| output.status.success());
    if !found {
        run.skip(component, &format!("rustup component add {component}"));
    }
    found
}

pub fn format(run: &mut Run) -> Result<()> {
    if have_component(run, "fmt", "rustfmt") {
        run.check("rustfmt", tools::run(&mut cargo("fmt --all --check")));
    }
    Ok(())
}

pub fn clippy(run: &mut Run) -> Result<()> {
    if have_component(run, "clippy", "clippy") {
        let targets = if run.quick { "--lib" } else { "--all-targets" };
        for (package, profile) in packages(run) {
            let arguments = format!("clippy --package {package} --profile {profile} {targets} -- -D warnings");
            run.check(&format!("clippy on {package}"), tools::run(&mut cargo(&arguments)));
        }
    }
    Ok(())
}

pub fn tests(run: &mut Run) -> Result<()> {
    let targets = if run.quick { "--tests" } else { "" };
    for (package, profile) in packages(run) {
        let arguments =
            format!("test --package {package} --profile {profile} {targets} --no-fail-fast -- --format terse");
        run.tests(&format!("Rust tests of {package}"), &mut cargo(&arguments));
    }
    Ok(())
}
