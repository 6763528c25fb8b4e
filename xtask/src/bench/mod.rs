//! `cargo xtask bench`: builds benches/peers, and runs Foothold beside PhysX, Jolt and Rapier.

mod chart;
mod page;

use crate::library::Library;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{self, PathBuf};
use std::process::Command;

pub const USAGE: &str = "\
cargo xtask bench [--write]               measure beside PhysX, Jolt and Rapier; --write: into docs/performance.md
cargo xtask bench MODE [OPTION...]        speed, scale, soak, rough or course alone; `cargo xtask bench help` has more
cargo xtask bench navigation [LEVEL.obj]  time navigation beside Recast and DetourCrowd
cargo xtask bench arrivals [LEVEL.obj]    count the agents that arrive; --help has more";

/// Foothold comes first, since ratios are to the first adapter.
const CONTROLLERS: [&str; 4] = ["foothold", "physx", "jolt", "rapier"];
const MODES: [&str; 5] = ["speed", "scale", "soak", "rough", "course"];
const MODES_WITH_SHAPES: [&str; 3] = ["speed", "rough", "course"];
const SWITCHES: [&str; 3] = ["--json", "--strict", "--trace"];

/// The judge and some adapters, up to date.
pub struct Bench {
    folder: PathBuf,
}

impl Bench {
    /// Only the adapters named need their sources. `library` is the folder of libfoothold.so.
    pub fn build(adapters: &[&str], library: Option<PathBuf>) -> Result<Self> {
        let (bench, mut make) = Self::make(library)?;
        for &peer in adapters.iter().filter(|name| CONTROLLERS[1..].contains(name)) {
            if !bench.adapter(peer).exists() {
                eprintln!("building {peer}, which takes some minutes the first time");
            }
        }
        make.arg(bench.folder.join("peerbench")).args(adapters.iter().map(|name| bench.adapter(name)));
        tools::run(make.stdout(std::io::stderr()))?;
        Ok(bench)
    }

    /// One of the programs in benches/peers/navigation, up to date.
    pub fn program(name: &str, library: PathBuf) -> Result<Command> {
        let is_there = name != "navigation" || path::Path::new("/usr/include/recastnavigation").exists();
        ensure!(is_there, "Recast is missing: apt-get install librecast-dev");
        let (bench, mut make) = Self::make(Some(library))?;
        tools::run(make.arg(bench.folder.join(name)).stdout(std::io::stderr()))?;
        Ok(Command::new(bench.folder.join(name)))
    }

    fn make(library: Option<PathBuf>) -> Result<(Self, Command)> {
        ensure!(cfg!(target_os = "linux"), "the benchmarks run on Linux only");
        let bench = Self { folder: tools::scratch("bench")? };
        let mut make = tools::command("make");
        make.args(["--silent", "-C", "benches/peers", "-j", &std::thread::available_parallelism()?.to_string()]);
        for (name, folder) in [("OUT", Some(&bench.folder)), ("LIBRARY", library.as_ref())] {
            let Some(folder) = folder.map(|folder| folder.to_string_lossy()) else { continue };
            ensure!(!folder.contains(' '), "make cannot use `{folder}`; set CARGO_TARGET_DIR to a path with no space");
            make.arg(format!("{name}={folder}"));
        }
        Ok((bench, make))
    }

    pub fn adapter(&self, name: &str) -> PathBuf {
        if name.ends_with(".so") { name.into() } else { self.folder.join(format!("{name}.so")) }
    }

    /// It runs in the caller's folder, where the caller's paths hold.
    pub fn command(&self, mode: &str, adapters: &[&str]) -> Command {
        let mut command = Command::new(self.folder.join("peerbench"));
        command.arg(mode).args(adapters.iter().map(|name| self.adapter(name)));
        command
    }
}

#[derive(Debug, Default, PartialEq)]
struct Request<'a> {
    mode: Option<&'a str>,
    adapters: Vec<&'a str>,
    /// Options and levels, which the judge checks.
    passed_on: Vec<&'a str>,
    library: Option<&'a str>,
    write: bool,
}

impl Request<'_> {
    /// None for the upright capsule.
    fn shape(&self) -> Option<&str> {
        self.passed_on
            .windows(2)
            .rfind(|pair| pair[0] == "--shape")
            .map(|pair| pair[1])
            .filter(|&name| name != "capsule")
    }
}

fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Request<'a>> {
    let mut request = Request::default();
    while let Some(word) = words.next() {
        let mut value = || words.next().with_context(|| format!("{word} needs a value"));
        match word {
            "help" | "--help" | "-h" => request.mode = Some("help"),
            "--write" => request.write = true,
            "--library" => request.library = Some(value()?),
            _ if SWITCHES.contains(&word) || word.ends_with(".obj") => request.passed_on.push(word),
            _ if word.starts_with('-') => request.passed_on.extend([word, value()?]),
            _ if request.mode.is_none() && (MODES.contains(&word) || word == "obj") => request.mode = Some(word),
            _ => {
                let known = CONTROLLERS.contains(&word) || word == "naive" || word.ends_with(".so");
                ensure!(known, "`{word}` is not an adapter or an OBJ file; see `cargo xtask bench help`");
                request.adapters.push(word);
            }
        }
    }
    if request.adapters.is_empty() && !matches!(request.mode, Some("help" | "obj")) {
        request.adapters = match request.shape() {
            None => CONTROLLERS.into(),
            Some("box" | "cylinder") => vec!["foothold", "jolt"],
            Some(_) => vec!["foothold"],
        };
    }
    if request.write {
        ensure!(request.mode.is_none(), "--write runs every mode, so name none");
        ensure!(request.shape().is_none(), "--write records the capsule, so name no other shape");
        let compared = request.adapters.len() > 1 && request.adapters[0] == "foothold";
        ensure!(compared, "--write needs foothold as the first adapter, and a peer");
    }
    Ok(request)
}

pub fn command(arguments: &[String]) -> Result<()> {
    if let Some((name, rest)) =
        arguments.split_first().filter(|(name, _)| ["navigation", "arrivals"].contains(&name.as_str()))
    {
        return tools::run(Bench::program(name, Library::build_as_shipped()?.folder)?.args(rest));
    }
    let request = parse(arguments.iter().map(String::as_str))?;
    let library = match request.library {
        Some(folder) => Some(path::absolute(folder)?),
        None if request.adapters.contains(&"foothold") => Some(Library::build_as_shipped()?.folder),
        None => None,
    };
    let ours: Vec<&str> = request.adapters.iter().copied().filter(|name| !name.ends_with(".so")).collect();
    let bench = Bench::build(&ours, library)?;
    if request.write {
        return page::write(&bench, &request.adapters, &request.passed_on);
    }
    let run = |mode: &str| {
        let mut command = bench.command(mode, &request.adapters);
        command.args(&request.passed_on);
        command
    };
    let modes: &[&str] = if request.shape().is_some() { &MODES_WITH_SHAPES } else { &MODES };
    match request.mode {
        Some(mode) => tools::run(&mut run(mode)),
        None => modes.iter().try_for_each(|mode| {
            println!("\n== {mode}");
            tools::run(&mut run(mode))
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_value_of_an_option_is_never_a_mode_or_an_adapter() {
        let request = parse("--only speed soak --level a.obj --trace jolt b.obj".split(' ')).unwrap();
        let passed_on = vec!["--only", "speed", "--level", "a.obj", "--trace", "b.obj"];
        assert_eq!(request, Request { mode: Some("soak"), adapters: vec!["jolt"], passed_on, ..Request::default() });
    }

    #[test]
    fn a_shape_runs_on_the_controllers_that_have_it() {
        for (shape, count) in [("capsule", 4), ("box", 2), ("cylinder", 2), ("lying", 1)] {
            assert_eq!(parse(["--shape", shape].into_iter()).unwrap().adapters.len(), count, "{shape}");
        }
        assert!(parse("--write --shape box".split(' ')).unwrap_err().to_string().contains("capsule"));
    }

    #[test]
    fn mistakes_are_named_before_anything_is_built() {
        let cases = [("sped", "`sped`"), ("--seed", "a value"), ("soak --write", "none"), ("--write jolt", "first")];
        for (line, cause) in cases {
            assert!(parse(line.split(' ')).unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
