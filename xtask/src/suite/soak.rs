//! The judge of benches/peers on Foothold alone, which needs no peer's sources.

use super::c::have_compiler;
use crate::bench::Bench;
use crate::run::Run;
use crate::tools;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

const SHORT_SOAK: [&str; 5] = ["--strict", "--characters", "100", "--ticks", "500"];
const SHORT_ROUGH_SOAK: [&str; 4] = ["--strict", "--trace", "--ticks", "1000"];
const SHAPES: [&str; 4] = ["box", "cylinder", "lying", "compound"];
const SHORT_SHAPE_SOAK: [&str; 6] = ["--strict", "--trace", "--characters", "4", "--ticks", "900"];

pub fn tests(run: &mut Run) -> Result<()> {
    const NAME: &str = "the soak and the course";
    if !cfg!(target_os = "linux") {
        run.skip(NAME, "run on Linux");
        return Ok(());
    }
    if !have_compiler(run, "g++", NAME, "g++") || !have_compiler(run, "make", NAME, "make") {
        return Ok(());
    }
    if tools::have("rustfmt") {
        let arguments = ["--check", "--edition", "2021", "benches/peers/adapters/rapier/src/lib.rs"];
        run.check("rustfmt on the Rapier adapter", tools::run(tools::command("rustfmt").args(arguments)));
    }
    let bench = Bench::build(&["foothold", "naive"], Some(run.library()?.folder))?;
    run.check("the course", tools::run(bench.command("course", &["foothold"]).arg("--strict")));
    run.check("a short soak", tools::run(bench.command("soak", &["foothold"]).args(SHORT_SOAK)));
    run.check("a short rough soak", tools::run(bench.command("rough", &["foothold"]).args(SHORT_ROUGH_SOAK)));
    let tunnels = caught(&bench, "course --only thin-wall", "", |row| row["fault"] == "tunnelled");
    run.check("the course catches a controller with no sweep", tunnels);
    for (defect, fault) in
        [("", "penetration"), ("", "jitter"), ("frozen", "stuck"), ("ghost", "tunnel"), ("nan", "nan")]
    {
        let soak = "soak --level town --characters 20 --ticks 200";
        let outcome = caught(&bench, soak, defect, |row| row[fault].as_f64() > Some(0.0));
        run.check(&format!("the soak catches the fault `{fault}`"), outcome);
    }
    let defects: [(&str, &[&str]); 6] = [
        ("", &["deep", "jitter", "flicker"]),
        ("frozen", &["refuses", "stalls", "floats"]),
        ("hung", &["hangs"]),
        ("ghost", &["tunnel"]),
        ("leap", &["gain", "pop"]),
        ("nan", &["tunnel"]),
    ];
    for (defect, faults) in defects {
        let is_each_seen = |row: &Value| faults.iter().all(|&fault| row[fault].as_f64() > Some(0.0));
        let outcome = caught(&bench, "rough --level boxes --ticks 400", defect, is_each_seen);
        run.check(&format!("the rough soak catches {faults:?} in the naive controller {defect:?}"), outcome);
    }
    shapes(run, &bench);
    arrivals(run)
}

fn arrivals(run: &mut Run) -> Result<()> {
    let library = run.library()?.folder;
    let judge = |options: &str| {
        let mut judge = Bench::program("arrivals", library.clone())?;
        judge.args("--buildings 1 --rounds 1 --seed 2 --trace".split(' ')).args(options.split_whitespace());
        anyhow::Ok(judge)
    };
    run.check("agents arrive through a building", tools::run(&mut judge("")?));
    let status = judge("--no-mesh --only lone,")?.output()?.status;
    let caught = (status.code() == Some(1)).then_some(()).with_context(|| format!("the judge ended with {status}"));
    run.check("the arrivals catch agents that have no mesh", caught);
    Ok(())
}

fn shapes(run: &mut Run, bench: &Bench) {
    for shape in SHAPES {
        let play = |mode, options: &[&str]| {
            tools::run(bench.command(mode, &["foothold"]).args(["--shape", shape]).args(options))
        };
        run.check(&format!("the course, {shape}"), play("course", &["--strict"]));
        run.check(&format!("a short rough soak, {shape}"), play("rough", &SHORT_SHAPE_SOAK));
        // The naive controller keeps its capsule and never turns.
        let rough = format!("rough --shape {shape} --level boxes --only plain --ticks 200");
        let is_seen = |row: &Value| ["deep", "refuses"].iter().all(|&fault| row[fault].as_f64() > Some(0.0));
        run.check(
            &format!("the rough soak catches a capsule that passes for the {shape}"),
            caught(bench, &rough, "", is_seen),
        );
    }
}

/// The judge must fail the naive controller, and for the expected reason.
fn caught(bench: &Bench, arguments: &str, defect: &str, expected: impl Fn(&Value) -> bool) -> Result<()> {
    let mut words = arguments.split(' ');
    let mut judge = bench.command(words.next().unwrap_or_default(), &["naive"]);
    let output = judge.args(words).args(["--strict", "--json"]).env("NAIVE_FAULT", defect).output()?;
    ensure!(output.status.code() == Some(1), "the judge ended with {}", output.status);
    let rows: Value = serde_json::from_slice(&output.stdout)?;
    ensure!(expected(&rows[0]), "the judge reported {rows}");
    Ok(())
}
