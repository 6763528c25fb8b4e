//! `demo FOLDER [LEVEL.obj]`: the second half of `cargo xtask demo`. The folder has examples/tour.c and
//! examples/chase.c, compiled, and gets the pictures. All movement happens in those, in the C library.

mod building;
mod canvas;
mod chase;
mod course;
mod level;
mod obj;
mod picture;
mod render;
mod tour;

use anyhow::{Context, Result, bail, ensure};
use canvas::Canvas;
use chase::Chase;
use level::Level;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tour::Walk;

fn report(level: &Level, walks: &[Walk]) {
    println!("\n{}", level.tour_summary());
    println!("{:<22}{:>9}{:>9}{:>10}{:>7}{:>7}   ends at", "walker", "walked", "climbed", "grounded", "steps", "jumps");
    for walk in walks {
        let end: [f64; 3] = std::array::from_fn(|axis| level.origin[axis] + f64::from(walk.end()[axis]));
        println!(
            "{:<22}{:>7.1} m{:>7.1} m{:>9.0}%{:>7}{:>7}   ({:.2}, {:.2}, {:.2})",
            walk.name,
            walk.distance(),
            walk.climb(),
            100.0 * walk.grounded_share(),
            walk.steps.len(),
            walk.jumps,
            end[0],
            end[1],
            end[2]
        );
    }
}

fn load(path: &Path) -> Result<Level> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Level::to_roam(&name, &obj::triangles(&std::fs::read(path)?)?)
}

fn save(picture: &Canvas, path: &Path) -> Result<()> {
    picture.save(path).with_context(|| format!("cannot write {}", path.display()))?;
    println!("\nwrote {}", path.display());
    Ok(())
}

fn demo(arguments: &[PathBuf]) -> Result<()> {
    match arguments {
        [folder] => {
            show_tour(folder, &course::course(), "course.png".as_ref())?;
            let (caught_up, chasers) = show_chase(folder, &building::building()?, "building.png".as_ref())?;
            ensure!(chasers > 0 && caught_up == chasers, "every chaser should have caught up");
        }
        [folder, path] => {
            let level = load(path).with_context(|| format!("cannot use {}", path.display()))?;
            let name = Path::new(path.file_stem().unwrap_or_default());
            show_tour(folder, &level, &name.with_added_extension("walk.png"))?;
            show_chase(folder, &level, &name.with_added_extension("png"))?;
        }
        _ => bail!("run this with `cargo xtask demo [LEVEL.obj]`"),
    }
    Ok(())
}

/// Returns how many caught up, and of how many.
fn show_chase(folder: &Path, level: &Level, picture: &Path) -> Result<(usize, usize)> {
    let chase = Chase::run(&folder.join("chase"), level)?;
    println!("\n{}\n{}", level.summary(), chase.summary().join("\n"));
    save(&chase.draw(level), &folder.join(picture))?;
    Ok(chase.score())
}

fn show_tour(folder: &Path, level: &Level, picture: &Path) -> Result<()> {
    let walks = tour::run(&folder.join("tour"), level)?;
    ensure!(!walks.is_empty(), "no floor in the level has room for a character 1.8 m tall. {}", level::UNITS);
    report(level, &walks);
    save(&picture::draw(level, &walks), &folder.join(picture))?;

    for walk in &walks {
        if let Some(goal) = &level.starts[walk.start].ends_within {
            ensure!(goal.contains(&walk.end().x), "`{}` should have ended with x in {goal:?}", walk.name);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    demo(&arguments).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
