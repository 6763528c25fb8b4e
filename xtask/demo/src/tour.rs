//! Runs examples/tour.c, which describes the text that comes out. examples/level.h describes what goes in.

use crate::level::{Level, SPEED};
use anyhow::{Context, Result, bail, ensure};
use glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Ray {
    pub tick: usize,
    pub kind: String,
    pub hit: bool,
    pub from: Vec3,
    pub to: Vec3,
}

/// What one character did.
#[derive(Default)]
pub struct Walk {
    pub name: String,
    /// Which of the level's starts it took.
    pub start: usize,
    /// Its feet after each tick.
    pub path: Vec<Vec3>,
    pub grounded_ticks: usize,
    pub rays: Vec<Ray>,
    /// The ticks in which it began to climb a step.
    pub steps: Vec<usize>,
    pub jumps: usize,
}

impl Walk {
    pub fn end(&self) -> Vec3 {
        self.path[self.path.len() - 1]
    }

    fn moves(&self) -> impl Iterator<Item = Vec3> {
        self.path.windows(2).map(|pair| pair[1] - pair[0])
    }

    pub fn distance(&self) -> f32 {
        self.moves().map(|step| step.xz().length()).sum()
    }

    pub fn climb(&self) -> f32 {
        self.moves().map(|step| step.y.max(0.0)).sum()
    }

    pub fn grounded_share(&self) -> f32 {
        self.grounded_ticks as f32 / self.path.len() as f32
    }
}

fn send(level: &Level, (seconds, walkers): (u32, usize), output: impl Write) -> std::io::Result<()> {
    let mut output = BufWriter::new(output);
    let ([x, y, z], count) = (level.origin, level.triangles.len());
    writeln!(output, "{} {walkers} {x} {y} {z}\n{}", 60 * seconds, 3 * count)?;
    for corner in level.triangles.iter().flatten() {
        writeln!(output, "{} {} {}", corner.x, corner.y, corner.z)?;
    }
    writeln!(output, "{count}")?;
    (0..3 * count).try_for_each(|index| writeln!(output, "{index}"))?;
    writeln!(output, "{}", level.starts.len())?;
    for start in &level.starts {
        let ([x, y, z], jump) = (start.position.to_array(), start.jump_after_seconds.unwrap_or(1e9));
        writeln!(output, "{x} {y} {z} {SPEED} {} {jump} {}", start.heading, u8::from(start.ends_within.is_none()))?;
    }
    output.flush()
}

pub fn place(words: &[&str]) -> Result<Vec3> {
    Ok(Vec3::new(words[0].parse()?, words[1].parse()?, words[2].parse()?))
}

pub fn record(walks: &mut BTreeMap<usize, Walk>, words: &[&str]) -> Result<()> {
    let [what, start, rest @ ..] = words else { bail!("it is too short") };
    let start = start.parse()?;
    let walk = walks.entry(start).or_insert_with(|| Walk { start, ..Walk::default() });
    let tick = walk.path.len().saturating_sub(1);
    match (*what, rest) {
        ("at", [grounded, at @ ..]) if at.len() == 3 => {
            walk.path.push(place(at)?);
            walk.grounded_ticks += usize::from(*grounded == "1");
        }
        ("ray", [kind, hit, ends @ ..]) if ends.len() == 6 => {
            walk.rays.push(Ray {
                tick,
                kind: (*kind).into(),
                hit: *hit == "1",
                from: place(ends)?,
                to: place(&ends[3..])?,
            });
        }
        ("stepped", []) => walk.steps.push(tick),
        ("jumped", []) => walk.jumps += 1,
        _ => bail!("it is of no known kind"),
    }
    Ok(())
}

/// Gives a program the level, with the most seconds and walkers, and hands `read` the words of each line that it prints.
pub fn talk(
    program: &Path,
    level: &Level,
    most: (u32, usize),
    mut read: impl FnMut(&[&str]) -> Result<()>,
) -> Result<()> {
    let name = program.display();
    let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {name}"))?;
    // It reads everything before it writes anything, so this cannot block for good.
    let sent = send(level, most, child.stdin.take().expect("it is piped"));
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{name} ended with {}", output.status);
    sent?;
    String::from_utf8(output.stdout)?.lines().try_for_each(|line| {
        read(&line.split_whitespace().collect::<Vec<_>>())
            .with_context(|| format!("cannot read {name}'s line `{line}`"))
    })
}

pub fn run(program: &Path, level: &Level) -> Result<Vec<Walk>> {
    let mut walks = BTreeMap::new();
    talk(program, level, (level.seconds, level.walkers), |words| record(&mut walks, words))?;
    let named = walks.into_values().zip(1..).map(|(walk, number): (Walk, u32)| Walk {
        name: level.starts[walk.start].name.map_or_else(|| format!("walker {number}"), String::from),
        ..walk
    });
    Ok(named.collect())
}
