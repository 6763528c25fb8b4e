//! `cargo bench --bench rollback`: saving and restoring 1,000 characters, against ticking them.
#![allow(missing_docs)]

mod hills;

use foothold::*;
use hills::{DT, scene};
use std::time::Instant;

/// Ticks that each restore goes back by.
const DEPTH: usize = 8;

/// In microseconds.
fn timed(times: &mut Vec<f64>, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    work()?;
    times.push(start.elapsed().as_secs_f64() * 1e6);
    Ok(())
}

fn measure(name: &str, meeting: bool) -> Result<()> {
    let (mut world, characters) = scene(meeting)?;
    let mut ring: [Snapshot; DEPTH] = Default::default();
    let [mut ticks, mut saves, mut restores] = [const { Vec::new() }; 3];
    for frame in 0..600 {
        let input = |(index, &character): (usize, &Character)| {
            let (sine, cosine) = (index as f32 + frame as f32 / 40.0).sin_cos();
            (character, Input::new(Vec3::new(4.0 * sine, 0.0, 4.0 * cosine)))
        };
        if frame >= DEPTH && frame % 5 == 0 {
            timed(&mut restores, || world.restore(&ring[frame % DEPTH]))?;
        }
        timed(&mut saves, || {
            world.save(&mut ring[frame % DEPTH]);
            Ok(())
        })?;
        world.set_inputs(characters.iter().enumerate().map(input))?;
        timed(&mut ticks, || world.tick(DT))?;
    }
    let [tick, save, restore] = [ticks, saves, restores].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    let mut bytes = Vec::new();
    let size = |&character: &Character| world.save_character(character, &mut bytes).map(|()| bytes.len());
    let most = characters.iter().map(size).collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(0);
    let [saving, restoring] = [save, restore].map(|time| format!("{time:.0} µs ({:.0}%)", 100.0 * time / tick));
    println!("| {name} | {tick:.0} µs | {saving} | {restoring} | {most} |");
    Ok(())
}

fn main() -> Result<()> {
    println!("| 1,000 characters | Tick | Save | Restore | Most bytes for one |\n| --- | --- | --- | --- | --- |");
    measure("that pass through one another", false)?;
    measure("that block one another", true)
}
