//! `cargo xtask replay`: verifies a recording, compares two, or cuts one down.

use foothold::*;
use std::collections::BTreeMap;
use std::process::ExitCode;

const USAGE: &str = "\
replay FILE          plays a recording, and names the first hash that differs
replay FILE OTHER    names the first tick, character and field in which two recordings differ
replay FILE --cut KEY[,KEY...] --to NEW [--from TICK] [--until TICK] [--margin METRES]
                     keeps only those characters, and what comes within the margin of them (2 m)";

/// Whether all is well. An error is a file or an argument that cannot be used.
type Verdict = std::result::Result<bool, Box<dyn std::error::Error>>;

fn open(path: &str) -> std::result::Result<World, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    let mut world = World::new(&WorldDesc::default()).map_err(|error| error.to_string())?;
    world.open_replay(&bytes, 0).map_err(|error| format!("{path}: {error}"))?;
    Ok(world)
}

/// Plays every tick that is whole, and says what is lost. Returns whether that is all of them.
fn play(world: &mut World, path: &str, mut visit: impl FnMut(ReplayState)) -> Result<bool> {
    let ReplayState { first_tick, last_tick, flags, .. } = world.replay_state()?;
    world.replay_damage().iter().for_each(|why| println!("{path} has damaged bytes: {why}"));
    let (mut next, mut is_whole) = (Some(first_tick), flags & REPLAY_DAMAGED == 0);
    while let Some(tick) = next.filter(|&tick| tick <= last_tick) {
        next = match world.seek_replay(tick) {
            Ok(()) => {
                visit(world.replay_state()?);
                Some(tick + 1)
            }
            Err(lost) => {
                println!("{path}: {lost}");
                is_whole = false;
                world.replay_keyframe_after(tick)
            }
        };
    }
    Ok(is_whole)
}

fn tick_name(state: &ReplayState) -> String {
    let label = if state.flags & REPLAY_LABELLED != 0 { format!(", labelled {}", state.label) } else { String::new() };
    format!("tick {} ({:.2} s{label})", state.tick, state.seconds)
}

fn verify(path: &str) -> Verdict {
    let (mut world, mut agreed, mut diverged) = (open(path)?, None::<ReplayState>, None);
    let ReplayState { first_tick, last_tick, version, .. } = world.replay_state()?;
    let version = format!("{}.{}.{}", version / 1_000_000, version / 1000 % 1000, version % 1000);
    println!("{path}: ticks {first_tick} to {last_tick}, recorded by Foothold {version}");
    let is_whole = play(&mut world, path, |state| {
        if state.flags & REPLAY_DIVERGED != 0 {
            diverged.get_or_insert(state);
        } else if agreed.is_none_or(|agreed| agreed.hashes < state.hashes) {
            agreed = Some(state);
        }
    })?;
    let state = world.replay_state()?;
    if let Some(diverged) = diverged {
        let ReplayState { recorded_hash, replayed_hash, .. } = diverged;
        let what = world
            .replay_refusal()
            .map_or(format!("its hash is {replayed_hash:016x}, and was recorded as {recorded_hash:016x}"), |refusal| {
                format!("a call was refused: {refusal}")
            });
        println!("Foothold {} diverges from it in {}: {what}", env!("CARGO_PKG_VERSION"), tick_name(&diverged));
        agreed.inspect(|agreed| println!("the last hash that agrees is in {}", tick_name(agreed)));
        return Ok(false);
    }
    let mut characters = Vec::new();
    world.try_save_characters(&mut characters)?;
    let keys: Vec<u64> = SavedCharacter::list(&characters)?.iter().map(|character| character.key).collect();
    let more = if keys.len() > 8 { format!(" and {} more", keys.len() - 8) } else { String::new() };
    println!("its characters' keys at the end are {:?}{more}", &keys[..keys.len().min(8)]);
    println!("{} hashes, the last {:016x}", state.hashes, world.try_hash()?);
    println!("{}", if is_whole { "every hash agrees" } else { "it is damaged, but every hash that is left agrees" });
    Ok(is_whole)
}

/// The tick of each label or, with none, of each tick's number; and whether the recording replays whole.
/// A label that was given again after a rollback means its last tick.
fn moments(world: &mut World, path: &str) -> Result<(BTreeMap<u64, u64>, bool)> {
    let [mut labels, mut numbers] = [const { BTreeMap::new() }; 2];
    let is_whole = play(world, path, |state| {
        labels.extend((state.flags & REPLAY_LABELLED != 0).then_some((state.label, state.tick)));
        numbers.insert(state.tick, state.tick);
    })?;
    let ReplayState { flags, diverged_tick, .. } = world.replay_state()?;
    if flags & REPLAY_DIVERGED != 0 {
        println!("{path} does not replay as it was recorded, from tick {diverged_tick} on");
    }
    Ok((if labels.is_empty() { numbers } else { labels }, is_whole && flags & REPLAY_DIVERGED == 0))
}

fn compare(paths: [&str; 2]) -> Verdict {
    let [mut first, mut second] = [open(paths[0])?, open(paths[1])?];
    let ((ours, is_whole), (theirs, is_other_whole)) =
        (moments(&mut first, paths[0])?, moments(&mut second, paths[1])?);
    let shared: Vec<_> = ours.iter().filter_map(|(moment, &tick)| Some((tick, *theirs.get(moment)?))).collect();
    let (mut compared, mut agreed) = (0, None::<[ReplayState; 2]>);
    for &(tick, other) in &shared {
        first.seek_replay(tick).and_then(|()| second.seek_replay(other))?;
        let ((characters, differences), states) =
            (first.character_differences(&second)?, [first.replay_state()?, second.replay_state()?]);
        compared = compared.max(characters);
        if differences.is_empty() {
            agreed = Some(states);
            continue;
        }
        let [ours, theirs] = states.each_ref().map(tick_name);
        println!("they first differ in {ours} of {}, and {theirs} of {}:", paths[0], paths[1]);
        differences.iter().chain(&first.other_differences(&second)).for_each(|difference| println!("  {difference}"));
        match agreed {
            Some(agreed) => {
                let [ours, theirs] = [0, 1].map(|side| 1000.0 * (states[side].seconds - agreed[side].seconds));
                let last = tick_name(&agreed[0]);
                println!(
                    "they last agree in {last} of {}, which is {ours:.2} ms earlier against {theirs:.2}",
                    paths[0]
                );
            }
            None => println!("that is the first moment that both have, so they may have parted earlier"),
        }
        return Ok(false);
    }
    if compared == 0 {
        let what = if shared.is_empty() { "label or tick" } else { "character's key" };
        return Err(format!("they have no {what} in common, so there is nothing to compare").into());
    }
    println!("the characters that both have ({compared}) are the same in the ticks that both have ({})", shared.len());
    first.other_differences(&second).iter().for_each(|difference| println!("  at the end, {difference}"));
    Ok(is_whole && is_other_whole)
}

fn cut(path: &str, options: &[&str]) -> Verdict {
    let (pairs, []) = options.as_chunks() else { return Err(USAGE.into()) };
    let mut options: BTreeMap<&str, &str> = pairs.iter().map(|&[name, value]| (name, value)).collect();
    let [keys, new, from, until, margin] =
        ["--cut", "--to", "--from", "--until", "--margin"].map(|it| options.remove(it));
    let (Some(keys), Some(new), true) = (keys, new, options.is_empty()) else { return Err(USAGE.into()) };
    let whole = |text: &str| text.parse::<u64>().map_err(|_| format!("`{text}` is not a whole number"));
    // The page shows automatic keys by their count.
    let key = |text: &str| text.strip_prefix("auto").map_or(whole(text), |count| Ok(1 << 62 | whole(count.trim())?));
    let keys = keys.split(',').map(key).collect::<std::result::Result<Vec<_>, _>>()?;
    let margin = margin.map_or(Ok(2.0), |text| text.parse().map_err(|_| format!("`{text}` is not a number")))?;

    let world = open(path)?;
    let ReplayState { first_tick, last_tick, .. } = world.replay_state()?;
    let ticks = from.map_or(Ok(first_tick), whole)?..=until.map_or(Ok(last_tick), whole)?;
    let (bytes, departure) = world.cut_replay(&keys, ticks, margin)?;
    let mut file = std::fs::File::create_new(new).map_err(|error| format!("{new}: {error}"))?;
    std::io::Write::write_all(&mut file, &bytes)?;
    println!("{new} has {} bytes", bytes.len());
    match departure {
        None => println!("the path is the same as in {path}"),
        Some(tick) => {
            println!("the path leaves that in {path} at tick {tick}: keep more characters, or a wider margin")
        }
    }
    Ok(departure.is_none())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let verdict = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["--help" | "-h"] => Err(USAGE.into()),
        [path] => verify(path),
        [first, second] if !second.starts_with("--") => compare([first, second]),
        [path, options @ ..] => cut(path, options),
    };
    let code = verdict.inspect_err(|error| eprintln!("{error}")).map_or(2, |is_well| u8::from(!is_well));
    ExitCode::from(code)
}
