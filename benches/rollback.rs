//! `cargo bench --bench rollback`: saving and restoring 1,000 characters, against ticking them.
#![allow(missing_docs)]

use foothold::*;
use std::time::Instant;

const CHARACTERS: u32 = 1000;
const DT: f32 = 1.0 / 60.0;
/// Ticks that each restore goes back by.
const DEPTH: usize = 8;

/// Rolling ground of 1 m cells with crates on it, and characters 2.5 m apart.
fn scene(meeting: bool) -> Result<(World, Vec<Character>)> {
    let (mut world, mut grid) = (World::new(&WorldDesc::default())?, HeightfieldDesc::default());
    (grid.columns, grid.rows) = (129, 129);
    let height = |at: u32| 0.5 * (0.3 * (at % 129) as f32).sin() * (0.23 * (at / 129) as f32).cos();
    let heights: Vec<f32> = (0..129 * 129).map(height).collect();
    world.create_collider(&ColliderDesc::default(), &Shape::heightfield(&grid, &heights, &[])?)?;
    for index in 0..200 {
        let mut desc = ColliderDesc::default();
        desc.position = Position::new(f64::from(index % 14) * 6.0 + 25.0, 0.0, f64::from(index / 14) * 6.0 + 25.0);
        world.create_collider(&desc, &Shape::cuboid(Vec3::new(0.5, 1.0, 0.5))?)?;
    }
    let create = |index: u32| {
        let mut desc = CharacterDesc::default();
        desc.position = Position::new(f64::from(index % 32) * 2.5 + 24.0, 1.1, f64::from(index / 32) * 2.5 + 24.0);
        (desc.layers, desc.mask) = (2, if meeting { 3 } else { 1 });
        world.create_character(&desc)
    };
    let characters = (0..CHARACTERS).map(create).collect::<Result<_>>()?;
    Ok((world, characters))
}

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
