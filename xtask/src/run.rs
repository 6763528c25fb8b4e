//! One run of the tests: what a suite reports to.

use crate::library::Library;
use crate::tools;
use anyhow::{Context, Result, anyhow, ensure};
use std::fmt;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// The error of a command that has already said what went wrong.
#[derive(Debug)]
pub struct AlreadyReported;

impl fmt::Display for AlreadyReported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("see above")
    }
}

#[derive(Default)]
pub struct Run {
    /// Hosts are tested against the release library.
    pub release: bool,
    /// The Rust suites leave out the tools, the examples and the doc tests.
    pub quick: bool,
    library: Option<Library>,
    passed: u64,
    failed: u64,
    failures: Vec<String>,
    skips: Vec<String>,
}

impl Run {
    pub fn new(release: bool) -> Self {
        Self { release, ..Self::default() }
    }

    /// The shared library, built on first use.
    pub fn library(&mut self) -> Result<Library> {
        let library = self.library.take().map_or_else(|| Library::build(self.release), Ok)?;
        Ok(self.library.insert(library).clone())
    }

    /// Counts one check.
    pub fn check(&mut self, name: &str, outcome: Result<()>) {
        match outcome {
            Ok(()) => {
                println!("ok: {name}");
                self.passed += 1;
            }
            Err(error) => self.fail(name, 1, &error),
        }
    }

    /// Runs a test program, and adds up its lines that say `N passed, N failed`.
    /// One that fails without saying so, or that runs no test, counts as a failure.
    pub fn tests(&mut self, name: &str, program: &mut Command) {
        let (mut passed, mut failed) = (0, 0);
        let outcome = show_and_count(program, &mut passed, &mut failed);
        self.passed += passed;
        if let Err(error) = outcome {
            self.fail(name, failed.max(1), &error);
        }
    }

    /// Records that a tool is missing, with the shell line that would install it.
    pub fn skip(&mut self, name: &str, enable: &str) {
        println!("skipped: {name}");
        self.skips.push(format!("{name}; to enable it: {enable}"));
    }

    pub fn fail(&mut self, name: &str, count: u64, error: &anyhow::Error) {
        println!("FAILED: {name}: {error:#}");
        self.failed += count;
        self.failures.push(name.to_owned());
    }

    /// Prints the summary, and fails if anything did.
    pub fn finish(mut self, skips_fail: bool) -> Result<()> {
        println!();
        for skip in &self.skips {
            println!("{} {skip}", if skips_fail { "FAILED, since CI is set: skipped" } else { "skipped:" });
            self.failed += u64::from(skips_fail);
        }
        for failure in &self.failures {
            println!("FAILED: {failure}");
        }
        println!("{} passed, {} failed", self.passed, self.failed);
        if self.failed == 0 { Ok(()) } else { Err(anyhow!(AlreadyReported)) }
    }
}

fn show_and_count(program: &mut Command, passed: &mut u64, failed: &mut u64) -> Result<()> {
    let mut child = program.stdout(Stdio::piped()).spawn().with_context(|| tools::cannot_start(program))?;
    for line in BufReader::new(child.stdout.take().expect("it is piped")).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        println!("{line}");
        if let Some(counts) = counts(&line) {
            *passed += counts.0;
            *failed += counts.1;
        }
    }
    let status = child.wait()?;
    ensure!(*failed == 0, "{failed} of its tests failed");
    ensure!(status.success(), "`{}` ended with {status}", tools::describe(program));
    ensure!(*passed > 0, "it ran no test");
    Ok(())
}

fn counts(line: &str) -> Option<(u64, u64)> {
    let words: Vec<&str> = line.split([' ', ',', ';', '\r']).filter(|word| !word.is_empty()).collect();
    words.windows(4).find_map(|words| match words {
        [passed, "passed", failed, "failed"] => Some((passed.parse().ok()?, failed.parse().ok()?)),
        _ => None,
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn tally(script: &str) -> (u64, u64) {
        let mut run = Run::default();
        run.tests("script", Command::new("sh").args(["-c", script]));
        (run.passed, run.failed)
    }

    #[test]
    fn counts_are_added_up() {
        assert_eq!(tally("echo 'test result: ok. 3 passed; 0 failed; 0 ignored'; echo '4 passed, 0 failed'"), (7, 0));
        assert_eq!(tally("echo '4 passed, 2 failed'"), (4, 2));
    }

    #[test]
    fn a_crash_or_an_empty_run_is_a_failure() {
        assert_eq!(tally("echo '4 passed, 0 failed'; exit 3"), (4, 1));
        assert_eq!(tally("echo nothing"), (0, 1));
    }

    #[test]
    fn a_skip_fails_only_in_ci() {
        for skips_fail in [false, true] {
            let mut run = Run::default();
            run.skip("a suite", "install its tool");
            assert_eq!(run.finish(skips_fail).is_err(), skips_fail);
        }
    }
}
