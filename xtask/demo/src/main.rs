//! `demo TOUR PICTURE.png [LEVEL.obj]`: the second half of `cargo xtask demo`. `TOUR` is examples/tour.c,
//! compiled. All movement happens there, in the C library.

mod canvas;
mod course;
mod level;
mod obj;
mod picture;
mod render;
mod tour;

use anyhow::{Context, Result, bail, ensure};
use level::Level;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tour::Walk;

fn report(level: &Level, walks: &[Walk]) {
    println!("\n{}", level.summary());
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

fn demo(arguments: &[PathBuf]) -> Result<()> {
    let (tour, picture, level) = match arguments {
        [tour, picture] => (tour, picture, course::course()),
        [tour, picture, path] => (tour, picture, load(path).with_context(|| format!("cannot use {}", path.display()))?),
        _ => bail!("run this with `cargo xtask demo [LEVEL.obj]`"),
    };
    let walks = tour::run(tour, &level)?;
    ensure!(!walks.is_empty(), "no floor in the level has room for a character 1.8 m tall. {}", level::UNITS);
    report(&level, &walks);
    picture::draw(&level, &walks).save(picture).with_context(|| format!("cannot write {}", picture.display()))?;
    println!("\nwrote {}", picture.display());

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
