//! The GDExtension: its lints, its tests in real Godot under both physics engines, and an exported sample.

use crate::godot::{Addon, ENGINES, Godot, HOW_TO_GET, choose_engine, run_clean};
use crate::library::c_compiler;
use crate::listings::listings;
use crate::recordings::Recording;
use crate::run::Run;
use crate::tools;
use anyhow::{Result, ensure};
use std::fs;
use std::process::Command;

const SCRIPTS: [&str; 4] = ["bindings/godot/addons", "godot-sample", "tests/godot", "tests/package"];

pub fn lints(run: &mut Run) -> Result<()> {
    let clippy = tools::run(&mut tools::cargo("clippy --package foothold-godot -- -D warnings"));
    run.check("clippy on foothold-godot", clippy);
    let Some(bin) = tools::python("gdtoolkit", &["gdtoolkit==4.5.0"])? else {
        run.skip("gdlint and gdformat", "apt-get install python3-venv");
        return Ok(());
    };
    run.check("gdlint", tools::run(tools::command(bin.join("gdlint")).args(SCRIPTS)));
    run.check("gdformat", tools::run(tools::command(bin.join("gdformat")).arg("--check").args(SCRIPTS)));
    Ok(())
}

pub fn tests(run: &mut Run) -> Result<()> {
    let Some(godot) = Godot::find() else {
        run.skip("the tests in Godot", HOW_TO_GET);
        return Ok(());
    };
    let program = tools::scratch("godot")?.join("same_hash");
    let c_hashes = tools::output(&mut run.library()?.link(c_compiler().arg("tests/godot/same_hash.c"), &program)?)?;
    let server = tools::scratch("godot/server")?.join("lift_server");
    run.library()?.link(c_compiler().arg("tests/replay/lift_server.c"), &server)?;
    let addon = Addon::build(run.release)?;
    let project = addon.project("tests/godot", "tests")?;
    for engine in ENGINES {
        choose_engine(&project, engine)?;
        let mut tests = godot.headless(&project);
        tests.args(["--script", "run.gd"]).env("FOOTHOLD_C_HASHES", c_hashes.trim());
        tests
            .env("FOOTHOLD_RECORDING", &Recording::get()?.file)
            .env("FOOTHOLD_RECORDING_VERDICT", &Recording::get()?.verdict);
        tests.env("FOOTHOLD_LIFT_SERVER", &server);
        tests.envs(run.release.then_some(("FOOTHOLD_RELEASE", "1")));
        count(run, &format!("the Godot tests under {engine}"), &mut tests);
    }

    // With a feature tag, since the engine honours those.
    fs::write(project.join("override.cfg"), "[physics]\n3d/run_on_separate_thread.pc=true\n")?;
    let mut threaded = godot.headless(&project);
    threaded.args(["--script", "run.gd", "--", "test_a_lift", "test_box", "test_csg", "test_slide_collisions"]);
    threaded.arg("test_slanted_casts_hit_a_one_sided_floor");
    threaded.args(["character_threads", "test_casts_report", "test_gravity_areas"]);
    count(run, "some of them with physics on its own thread", &mut threaded);

    let edited = addon.project("tests/godot/editor", "editor")?;
    count(run, "a character and a bake in the editor", godot.headless(&edited).arg("--editor"));
    count(run, "that bake in play", godot.headless(&edited).args(["--script", "baked.gd"]));

    count(run, "the manual's GDScript", &mut manual(&godot, &addon)?);

    let mut game = export(&godot, &addon)?;
    for engine in ENGINES {
        choose_engine(&tools::scratch("godot/game")?, engine)?;
        count(run, &format!("the exported sample under {engine}"), &mut game);
    }
    Ok(())
}

fn count(run: &mut Run, name: &str, program: &mut Command) {
    let outcome = run_clean(program).and_then(|log| {
        let passed = log.iter().find_map(|line| line.strip_suffix(" passed, 0 failed")?.parse::<u64>().ok());
        ensure!(passed > Some(0), "it ran no test");
        Ok(())
    });
    run.check(name, outcome);
}

/// The command that runs each of the manual's blocks: a script, or else statements. An error gives the line on its page.
fn manual(godot: &Godot, addon: &Addon) -> Result<Command> {
    let project = addon.project("tests/godot/manual", "manual")?;
    fs::create_dir(project.join("listings"))?;
    for listing in listings("gdscript")? {
        let script = if listing.code.lines().any(|line| line.starts_with("extends ")) {
            "\n".repeat(listing.line - 1) + &listing.code
        } else {
            let body: String = listing.code.lines().map(|line| format!("\t{line}\n")).collect();
            format!("extends \"res://surroundings.gd\"{}func run() -> void:\n{body}", "\n".repeat(listing.line - 2))
        };
        fs::write(project.join(format!("listings/{}.gd", listing.name())), script)?;
    }
    let mut play = godot.headless(&project);
    play.args(["--script", "run.gd"]);
    Ok(play)
}

/// Exports the touring sample with the release template, and returns the command that runs it.
/// The export opens the project in the editor, so this loads the editor's half of the addon too.
fn export(godot: &Godot, addon: &Addon) -> Result<Command> {
    let project = addon.touring_sample()?;
    let mut template = String::new();
    if godot.is_fallback() {
        template =
            tools::output(godot.command().arg("--print-root"))?.trim().to_owned() + "/usr/bin/godot-template-release";
    }
    let preset = format!(
        "[preset.0]\nname=\"Game\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\n\
         include_filter=\"\"\nexclude_filter=\"\"\n\n[preset.0.options]\ncustom_template/release=\"{template}\"\n"
    );
    fs::write(project.join("export_presets.cfg"), preset)?;
    let game = tools::scratch("godot/game")?.join("sample.x86_64");
    let _ = fs::remove_file(&game);
    run_clean(godot.headless(&project).args(["--quiet", "--export-release", "Game"]).arg(&game))?;
    if godot.is_fallback() {
        tools::run(godot.command().arg("--adopt").arg(&game))?;
    }
    let mut game = tools::command(game);
    game.args(["--headless", "--fixed-fps", "60"]);
    Ok(game)
}
