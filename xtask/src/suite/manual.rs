//! The manual's links, and its listings in C, C++ and Rust. The engines' suites compile the others.

use super::c::{RUNNER, have_compiler};
use crate::library::{c_compiler, cpp_compiler, cpp_compiler_name};
use crate::listings::{self, Listing, listings};
use crate::run::Run;
use crate::tools;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

/// What a fragment may take as given.
const SURROUNDINGS: &str = "tests/c/standalone/manual.h";

pub fn tests(run: &mut Run) -> Result<()> {
    for page in listings::pages()? {
        run.check(&format!("the links in {page}"), check_links(&page));
    }
    let folder = tools::scratch("manual")?;
    if have_compiler(run, &cpp_compiler_name(), "the manual's C and C++", "g++") {
        for (language, compiler) in [("c", c_compiler as fn() -> _), ("cpp", || cpp_compiler("c++17"))] {
            for listing in listings(language)? {
                let file = folder.join(listing.name()).with_extension(language);
                fs::write(&file, as_file(&listing))?;
                let options = ["-fsyntax-only", "-Wno-unused", "-Wno-unused-parameter", "-Wno-shadow", "-I."];
                run.check(
                    &format!("{}:{}", listing.page, listing.line),
                    tools::run(compiler().args(options).arg(file)),
                );
            }
        }
        run_moves(run, &folder)?;
    }
    // The `package` suite builds and runs that file.
    let tried = tools::read("tests/package/stairs.rs")?;
    for listing in listings("rust")? {
        let found = tried.contains(&listing.code).then_some(()).ok_or(anyhow::anyhow!("it is not in stairs.rs"));
        run.check(&format!("{}:{}", listing.page, listing.line), found);
    }
    Ok(())
}

/// Each C listing of the page on moves is included, by the name of its heading, in a test that runs it.
fn run_moves(run: &mut Run, folder: &Path) -> Result<()> {
    const PAGE: &str = "docs/moves.md";
    const TESTS: &str = "tests/c/standalone/manual_moves.c";
    let (page, tests) = (tools::read(PAGE)?, tools::read(TESTS)?);
    for listing in listings("c")?.iter().filter(|listing| listing.page == PAGE) {
        let heading = page.lines().take(listing.line).filter(|line| line.starts_with("## ")).last();
        let name = format!("{}.inc", anchor_of(heading.unwrap_or_default()));
        ensure!(tests.contains(&format!("#include \"{name}\"")), "{TESTS} does not run {PAGE}:{}", listing.line);
        fs::write(folder.join(name), &listing.code)?;
    }
    let mut compiler = c_compiler();
    let mut program =
        run.library()?.link(compiler.arg("-I").arg(folder).arg(TESTS).args(RUNNER), &folder.join("moves"))?;
    run.tests("the C in the page on moves", &mut program);
    Ok(())
}

/// A listing is a whole program, some functions, or else statements.
fn as_file(listing: &Listing) -> String {
    let code = format!("#line {} \"{}\"\n{}", listing.line, listing.page, listing.code);
    let has_function = listing.code.lines().any(|line| line.starts_with("static ") || line.starts_with("void "));
    match (listing.code.contains("#include"), has_function) {
        (true, _) => code,
        (false, true) => format!("#include \"{SURROUNDINGS}\"\n{code}"),
        (false, false) => format!("#include \"{SURROUNDINGS}\"\nvoid listing(void) {{\n{code}}}\n"),
    }
}

fn check_links(page: &str) -> Result<()> {
    let text = tools::read(page)?;
    let prose: String = text.split("```").step_by(2).collect();
    for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
    {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = tools::root().join(if file.is_empty() { page.into() } else { Path::new(page).with_file_name(file) });
        ensure!(path.exists(), "there is no {file}");
        ensure!(
            anchor.is_empty() || tools::read(&path)?.lines().any(|line| anchor_of(line) == anchor),
            "{link} is no heading"
        );
    }
    Ok(())
}

fn anchor_of(line: &str) -> String {
    let title = line.strip_prefix('#').map_or("", |rest| rest.trim_start_matches('#').trim()).to_lowercase();
    title
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter))
        .collect::<String>()
        .replace(' ', "-")
}
