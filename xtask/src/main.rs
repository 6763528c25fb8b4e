//! The project's commands: `cargo xtask help` lists them.

mod abi;
mod bench;
mod csharp;
mod demo;
mod exports;
mod fuzz_table;
mod generate;
mod godot;
mod header;
mod js;
mod layers;
mod library;
mod listings;
mod package;
mod recordings;
mod run;
mod settings;
mod source;
mod suite;
mod toolchains;
mod tools;
mod unity;
mod universal;
mod web;

use anyhow::{Result, bail};
use std::process::ExitCode;

fn usage() -> String {
    format!(
        "\
cargo xtask demo [LEVEL.obj]              walk characters over the built-in course or a level, and draw it
cargo xtask test [--release] [SUITE...]   run all the suites, or those named
                                          --release: test hosts against the release library, not the debug one
cargo xtask test --quick                  the library's own suites: {}
cargo xtask generate                      regenerate the header, the wrappers' APIs, the settings and the fuzzer's calls
cargo xtask abi                           add what is new in the APIs to the lists of what may never change
cargo xtask replay FILE [OTHER]           verify a recording, or compare two; `cargo xtask replay` shows how to cut one
cargo xtask unity [TARGET]                build the library into the Unity package, for this machine or a Rust target
cargo xtask unity-api VERSION FOLDER...   check the stand-in for Unity against Unity's published C# source
{}
{}
{}
{}
{}

Suites:
{}",
        suite::QUICK.join(", "),
        package::USAGE,
        godot::USAGE,
        js::USAGE,
        web::USAGE,
        bench::USAGE,
        suite::list()
    )
}

fn dispatch(arguments: &[String]) -> Result<()> {
    let Some((command, rest)) = arguments.split_first() else { bail!("name a command\n\n{}", usage()) };
    match (command.as_str(), rest) {
        ("help" | "--help" | "-h", _) => {
            println!("{}", usage());
            Ok(())
        }
        ("demo", [] | [_]) => demo::demo(rest.first().map(String::as_str)),
        ("test", _) => suite::test(rest),
        ("bench", _) => bench::command(rest),
        ("godot", _) => godot::command(rest),
        ("replay", _) => recordings::replay(rest),
        ("js", _) => js::command(rest),
        ("web", _) => web::command(rest),
        ("abi", []) => abi::record(),
        ("package", _) => package::command(rest),
        ("generate" | "header" | "csharp" | "settings", []) => generate::write(),
        ("unity", [] | [_]) => unity::plugin::build(rest.first().map(String::as_str)),
        ("unity-api", [version, sources @ ..]) if !sources.is_empty() => unity::api::check(version, sources),
        _ => bail!("`{}` is not a command\n\n{}", arguments.join(" "), usage()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<run::AlreadyReported>() {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}
