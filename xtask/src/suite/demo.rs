//! The examples, as a new user meets them.

use crate::library::c_compiler_name;
use crate::run::Run;
use crate::suite::c::have_compiler;
use crate::{demo, tools};
use anyhow::{Result, ensure};

/// Two seconds at 3 m/s, less 0.11 m for getting up to speed; on a step of 0.25 m, with a skin of 0.01 m.
const HELLO: &str = "x = 5.9, y = 0.26, grounded";

pub fn tests(run: &mut Run) -> Result<()> {
    run.check("the manual shows hello.c and what it prints", check_page());
    if have_compiler(run, &c_compiler_name(), "the examples", "gcc") {
        let library = run.library()?;
        let said = tools::output(&mut demo::example(&library, "hello")?);
        run.check("hello.c", said.and_then(|said| check_hello(&said)));
        run.check("each walker and chaser ends where it should", tools::run(&mut demo::tour(&library, None)?));
    }
    Ok(())
}

fn check_hello(said: &str) -> Result<()> {
    ensure!(said.trim() == HELLO, "it printed `{}`, not `{HELLO}`", said.trim());
    Ok(())
}

fn check_page() -> Result<()> {
    let page = tools::read("docs/c.md")?;
    let listing = format!("```c\n{}```", tools::read("examples/hello.c")?);
    ensure!(page.contains(&listing), "the listing in docs/c.md differs from examples/hello.c");
    ensure!(page.contains(HELLO), "docs/c.md does not say that it prints `{HELLO}`");
    Ok(())
}
