//! The header, the exported symbols, and C programs against the built library.

use crate::header::functions_named_in;
use crate::library::{Library, c_compiler, c_compiler_name, cpp_compiler, cpp_compiler_name};
use crate::run::Run;
use crate::{header, tools};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What a program of `TEST`s needs beside them.
pub const RUNNER: [&str; 2] = ["tests/c/runner.c", "tests/c/fixture.c"];

pub fn have_compiler(run: &mut Run, name: &str, checks: &str, package: &str) -> bool {
    let found = name.split_whitespace().next().is_some_and(tools::have);
    if !found {
        run.skip(checks, &format!("apt-get install {package}"));
    }
    found
}

pub fn header(run: &mut Run) -> Result<()> {
    run.check("the header and the other generated files are up to date", crate::generate::verify());
    // Implicit padding would let a later field hide inside an unchanged size.
    let alone = ["-fsyntax-only", "-Wpadded", "-Wconversion", header::PATH];
    if have_compiler(run, &c_compiler_name(), "the header as C", "gcc") {
        run.check("the header as C99, with no padding", tools::run(c_compiler().arg("-xc").args(alone)));
    }
    if have_compiler(run, &cpp_compiler_name(), "the header as C++", "g++") {
        run.check("the header as C++11", tools::run(cpp_compiler("c++11").arg("-xc++").args(alone)));
    }
    Ok(())
}

pub fn tests(run: &mut Run) -> Result<()> {
    let library = run.library()?;
    if cfg!(target_os = "linux") && tools::have("nm") {
        run.check("the library exports the header's functions and nothing else", check_exports(&library));
    } else {
        run.skip("the check of exported symbols", "on Linux, apt-get install binutils");
    }
    if !have_compiler(run, &c_compiler_name(), "the C tests", "gcc") {
        return Ok(());
    }
    let folder = tools::scratch("c")?;
    let sources = tools::files("tests/c", "c")?;
    run.check("the C tests call every function", check_coverage(&sources));
    run.tests("the C tests", &mut library.link(c_compiler().args(&sources), &folder.join("tests"))?);

    const BOTH: &str = "tests/c/standalone/c_and_cpp.c";
    run.check("one program as C99", tools::run(&mut library.link(c_compiler().arg(BOTH), &folder.join("as_c"))?));
    if have_compiler(run, &cpp_compiler_name(), "the C++ program", "g++") {
        let mut compiler = cpp_compiler("c++11");
        let mut program = library.link(compiler.args(["-xc++", BOTH, "-xnone"]), &folder.join("as_cpp"))?;
        run.check("the same program as C++11", tools::run(&mut program));
    }
    Ok(())
}

pub fn cpp(run: &mut Run) -> Result<()> {
    const LAYER: &str = "include/foothold.hpp";
    const TESTS: &str = "tests/cpp/layer.cpp";
    // It hands most functions to a helper, which calls them.
    let (header, layer) = (tools::read(header::PATH)?, tools::read(LAYER)?.replace(['>', ',', ')'], "("));
    let missing: Vec<_> = functions_named_in(&header).difference(&functions_named_in(&layer)).copied().collect();
    run.check("every export has a C++ method", missing.is_empty().then_some(()).with_context(|| missing.join(", ")));
    if have_compiler(run, &cpp_compiler_name(), "the C++ layer", "g++") {
        for (standard, option) in [("c++17", "-fno-exceptions"), ("c++20", "-fno-rtti")] {
            let mut compiler = cpp_compiler(standard);
            compiler.args([option, "-fsyntax-only", "-Wconversion", "-Wold-style-cast", "examples/stairs/stairs.cpp"]);
            run.check(&format!("it compiles as {standard} with {option}"), tools::run(&mut compiler));
        }
        let mut compiler = cpp_compiler("c++17");
        compiler.args(cfg!(target_os = "linux").then_some("-fsanitize=address,undefined")).arg(TESTS);
        let mut program = run.library()?.link(&mut compiler, &tools::scratch("c")?.join("cpp"))?;
        run.tests("the C++ tests", &mut program);
    }
    Ok(())
}

fn check_coverage(sources: &[PathBuf]) -> Result<()> {
    let (header, tests) = (tools::read(header::PATH)?, sources.iter().map(tools::read).collect::<Result<String>>()?);
    let untested: Vec<_> = functions_named_in(&header).difference(&functions_named_in(&tests)).copied().collect();
    ensure!(untested.is_empty(), "no test in tests/c calls {}", untested.join(", "));
    Ok(())
}

fn check_exports(library: &Library) -> Result<()> {
    let symbols = tools::output(tools::command("nm").args(["--dynamic", "--defined-only"]).arg(library.file()))?;
    let exported: BTreeSet<&str> = symbols.lines().filter_map(|line| line.split_whitespace().last()).collect();
    let header = tools::read(header::PATH)?;
    let odd: Vec<_> = exported.symmetric_difference(&functions_named_in(&header)).copied().collect();
    ensure!(odd.is_empty(), "exported or declared, but not both: {}", odd.join(", "));
    Ok(())
}
