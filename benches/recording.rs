//! `cargo bench --bench recording`: what recording adds to the frames of 1,000 walking characters.
#![allow(missing_docs)]

mod hills;

use foothold::*;
use hills::{DT, scene};
use std::time::{Duration, Instant};

const FRAMES: usize = 6000;
/// The two worlds take turns of this many frames, so that a busy machine slows both alike.
const TURN: usize = 20;

/// Each character takes a new direction every `hold` frames.
fn measure(name: &str, hold: usize, by_moves: bool, desc: &RecordingDesc) -> Result<()> {
    let (mut worlds, mut times) = ([scene(false)?, scene(false)?], [Duration::ZERO; 2]);
    worlds[1].0.start_recording(desc)?;
    for first in (0..FRAMES).step_by(TURN) {
        let wish = |frame: usize, index: usize| {
            let (sine, cosine) = (index as f32 + ((frame + index) / hold * hold) as f32 / 40.0).sin_cos();
            Vec3::new(4.0 * sine, 0.0, 4.0 * cosine)
        };
        let frames: Vec<Vec<Vec3>> = (first..first + TURN)
            .map(|frame| (0..worlds[0].1.len()).map(|index| wish(frame, index)).collect())
            .collect();
        for ((world, characters), time) in worlds.iter_mut().zip(&mut times) {
            let start = Instant::now();
            for wishes in &frames {
                let mut each = characters.iter().copied().zip(wishes);
                if by_moves {
                    let step = |wish: &Vec3| Vec3::new(wish.x * DT, -0.01, wish.z * DT);
                    each.try_for_each(|(character, wish)| world.move_character(character, step(wish), DT).map(drop))?;
                } else {
                    world.set_inputs(each.map(|(character, &wish)| (character, Input::new(wish))))?;
                    world.tick(DT)?;
                    world.states(characters.iter().copied())?.for_each(|state| _ = std::hint::black_box(state));
                }
            }
            *time += start.elapsed();
        }
    }
    let mut bytes = Vec::new();
    worlds[1].0.save_recording(&mut bytes)?;
    let [off, on] = times.map(|time| time.as_secs_f64() * 1e6 / FRAMES as f64);
    let kilobytes = bytes.len() as f32 / 1024.0 / (FRAMES as f32 * DT);
    println!("| {name} | {off:.0} µs | {:+.1}% | {kilobytes:.0} |", 100.0 * (on / off - 1.0));
    Ok(())
}

fn main() -> Result<()> {
    println!("| 1,000 characters | A frame | With recording | KB a second |\n| --- | ---: | ---: | ---: |");
    let mut desc = RecordingDesc::default();
    measure("Ticks, with a new input each second", 60, false, &desc)?;
    measure("Ticks, with a new input in every frame", 1, false, &desc)?;
    measure("One move each in every frame", 1, true, &desc)?;
    desc.hash_interval = 1;
    measure("Ticks, with a hash in every frame", 60, false, &desc)
}
