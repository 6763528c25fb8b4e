//! The library as WebAssembly under node: its C API, and the same bits as on this machine.

use crate::run::Run;
use crate::tape::Tape;
use crate::tools;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

/// Our own cargo if it can build for the target, and otherwise one from conda-forge.
fn cargo_for_target() -> Result<Option<Command>> {
    let std = tools::output(tools::command("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if Path::new(std.trim()).is_dir() {
        return Ok(Some(tools::cargo("")));
    }
    let prefix = tools::conda("rust-wasm", &["rust=1.94.0", &format!("rust-std-{TARGET}=1.94.0")])?;
    Ok(prefix.map(|prefix| {
        let mut cargo = tools::command(prefix.join("bin/cargo"));
        cargo.env("RUSTC", prefix.join("bin/rustc"));
        cargo
    }))
}

pub fn tests(run: &mut Run) -> Result<()> {
    if !tools::have("node") {
        run.skip("wasm", "apt-get install nodejs");
        return Ok(());
    }
    let Some(mut cargo) = cargo_for_target()? else {
        run.skip("wasm", &format!("rustup target add {TARGET}"));
        return Ok(());
    };
    // A folder of its own, or the two compilers would each rebuild the other's build scripts.
    let folder = tools::scratch("wasm")?;
    cargo
        .args(["build", "--package", "foothold", "--lib", "--example", "golden", "--target", TARGET, "--target-dir"])
        .arg(&folder);
    tools::run(cargo.args(run.release.then_some("--release")))?;
    let built = folder.join(TARGET).join(if run.release { "release" } else { "debug" });
    run.tests("wasm", tools::command("node").arg("tests/wasm/run.mjs").arg(&built));
    let (tape, mut player) = (Tape::get()?, tools::command("node"));
    tape.check(
        run,
        "in WebAssembly",
        player.arg("tests/replay/play.mjs").arg(built.join("foothold.wasm")).arg(&tape.file),
    );
    Ok(())
}
