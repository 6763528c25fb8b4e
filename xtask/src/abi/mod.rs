//! Guards the ABI: what has been released is listed in a file, and must still be true of the header.

pub mod cpp;
pub mod grown;
pub mod rust;

use crate::library::c_compiler;
use crate::{header, tools};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;

const RELEASED: &str = "tests/abi/released.txt";
const LAYOUT: &str = "src/ffi/pointer/layout.rs";

/// `cargo xtask abi`. It only ever adds lines.
pub fn record() -> Result<()> {
    let (released, now) = (tools::read(RELEASED).unwrap_or_default(), facts(&tools::read(header::PATH)?)?);
    compare(&released, &now, &tools::read(LAYOUT)?)?;
    add_lines(RELEASED, &now)?;
    cpp::record()?;
    rust::record()
}

/// Merges lines into a sorted list.
fn add_lines(list: &str, new: &str) -> Result<()> {
    let old = tools::read(list).unwrap_or_default();
    let all: BTreeSet<&str> = old.lines().chain(new.lines()).collect();
    fs::write(tools::root().join(list), all.into_iter().flat_map(|line| [line, "\n"]).collect::<String>())?;
    println!("wrote {list}");
    Ok(())
}

pub fn verify() -> Result<()> {
    let (released, now) = (tools::read(RELEASED)?, facts(&tools::read(header::PATH)?)?);
    compare(&released, &now, &tools::read(LAYOUT)?)?;
    let unlisted = now.lines().find(|fact| !released.lines().any(|line| line == *fact));
    ensure!(unlisted.is_none(), "`{}` is not in {RELEASED}; run `cargo xtask abi`", unlisted.unwrap_or_default());
    Ok(())
}

/// A struct may outgrow a released size, if `layout` lists that among its earlier ones, as in `Hit[72]`.
fn compare(released: &str, now: &str, layout: &str) -> Result<()> {
    // rustfmt takes out the space before the bracket only in a list that it can read as expressions.
    let layout = layout.replace(" [", "[");
    let is_outgrown = |fact: &str| {
        let (name, size) = fact.strip_prefix("size Fh")?.split_once(' ')?;
        let (_, sizes) = [' ', '('].into_iter().find_map(|before| layout.split_once(&format!("{before}{name}[")))?;
        Some(sizes.split_once(']')?.0.split(", ").any(|earlier| earlier == size))
    };
    let now: BTreeSet<&str> = now.lines().collect();
    let broken: Vec<&str> =
        released.lines().filter(|fact| !now.contains(fact) && is_outgrown(fact) != Some(true)).collect();
    ensure!(broken.is_empty(), "released, and no longer so:\n  {}", broken.join("\n  "));
    Ok(())
}

/// A line for each function, typedef, constant, struct and field, as a C compiler sees them.
fn facts(header: &str) -> Result<String> {
    let folder = tools::scratch("abi")?;
    let (source, program) = (folder.join("facts.c"), folder.join("facts"));
    fs::write(
        &source,
        format!("#include <foothold.h>\n#include <stdio.h>\nint main(void) {{\n{}}}\n", printing(header)?),
    )?;
    tools::run(c_compiler().arg(source).arg("-o").arg(&program))?;
    Ok(tools::output(&mut tools::command(program))?.replace("\r\n", "\n"))
}

fn printing(header: &str) -> Result<String> {
    let (mut statements, mut record, mut declaration) = (String::new(), None, String::new());
    let mut print = |format: String, values: String| statements += &format!("printf(\"{format}\\n\"{values});\n");
    for line in header.lines().map(str::trim).filter(|line| !line.starts_with("//") && !line.starts_with("extern")) {
        if let Some((name, _)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
            if name != "FH_VERSION" {
                print(format!("constant {name} %lld"), format!(", (long long){name}"));
            }
        } else if let Some(name) = line.strip_prefix("typedef struct ").and_then(|rest| rest.strip_suffix(" {")) {
            print(format!("size {name} %zu"), format!(", sizeof({name})"));
            record = Some(name);
        } else if line.starts_with(['}', '#']) {
            record = None;
        } else if let Some(name) = record {
            let (kind, field) = line.trim_end_matches(';').rsplit_once(' ').context("a field has no type")?;
            let member = field.split_once('[').map_or(field, |(array, _)| array);
            print(format!("field {name}.{field} {kind} %zu"), format!(", offsetof({name}, {member})"));
        } else {
            declaration += line;
            if line.ends_with(';') {
                print(format!("declaration {}", without_names(&std::mem::take(&mut declaration))), String::new());
            }
        }
    }
    Ok(statements)
}

/// Parameters' names are no part of the ABI.
fn without_names(declaration: &str) -> String {
    let Some((start, parameters)) = declaration.trim_end_matches(");").rsplit_once('(') else {
        return declaration.into();
    };
    let kinds =
        parameters.split(',').map(|each| each.trim().rfind([' ', '*']).map_or(each, |end| each.trim()[..=end].trim()));
    format!("{start}({})", kinds.collect::<Vec<_>>().join(", "))
}

#[test]
fn a_changed_offset_constant_or_function_is_caught() {
    let released = "constant FH_A 1\ndeclaration FhStatus fh_a(float)\nfield FhHit.flags uint32_t 68\nsize FhHit 72";
    assert!(compare(released, &format!("{released}\nconstant FH_B 2"), "").is_ok());
    for (old, new) in
        [("FH_A 1", "FH_A 2"), ("(float)", "(double)"), ("fh_a", "fh_b"), ("68", "72"), ("Hit 72", "Hit 80")]
    {
        assert!(compare(released, &released.replace(old, new), "records!(Hit, Pose [72])").is_err(), "{new}");
    }
    assert!(compare(released, &released.replace("Hit 72", "Hit 80"), "records!(Hit [64, 72])").is_ok());
    assert!(compare(released, &released.replace("Hit 72", "Hit 80"), "records!(Pose, Hit[72])").is_ok());
    assert_eq!(without_names("FhStatus fh_a(FhWorld world,const float *at);"), "FhStatus fh_a(FhWorld, const float *)");
}
