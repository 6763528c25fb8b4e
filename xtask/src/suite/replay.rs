//! The same bits from every host on this machine, and bytes that cross between them.

use crate::csharp::CORE;
use crate::csharp::toolchain::{self, Dotnet};
use crate::library::{Library, c_compiler, c_compiler_name};
use crate::recordings::{self, Recording};
use crate::run::Run;
use crate::suite::c::have_compiler;
use crate::suite::csharp::beside;
use crate::{demo, tools};
use anyhow::{Context, Result};
use std::fs;

pub const PLAYER: &str = "tests/replay/play.c";

pub fn tests(run: &mut Run) -> Result<()> {
    if have_compiler(run, &c_compiler_name(), "the recording from C", "gcc") {
        from_c(run)?;
        let library = run.library()?;
        run.check(
            "the client in prediction.c is corrected once",
            tools::run(&mut demo::example(&library, "prediction")?),
        );
    }
    with_the_tool(run, Recording::get()?)?;
    from_csharp(run)
}

fn with_the_tool(run: &mut Run, recording: &Recording) -> Result<()> {
    let folder = tools::scratch("replay/tool")?;
    tools::empty_folder(&folder)?;
    let whole = fs::read(&recording.file)?;
    fs::write(folder.join("whole"), &whole)?;
    fs::write(folder.join("short"), &whole[..whole.len() / 8])?;
    // The golden scene's crowd has the keys from 3001 on.
    let cases = [
        ("short", 1, "cut short"),
        ("missing", 2, "missing: "),
        ("whole --cut 3001,3002 --to pair --until 60", 1, "keep more characters"),
        ("whole --cut 3001 --to pair --until 60", 2, "pair: "),
        ("whole --cut 1001 --to one --until 60 --margin 5", 0, "the path is the same"),
        ("one", 0, "every hash agrees"),
        ("one short", 1, "short has damaged bytes"),
        ("one one", 0, "are the same"),
        ("pair short", 1, "first differ"),
    ];
    for (arguments, code, words) in cases {
        let output = recordings::tool().args(arguments.split(' ')).current_dir(&folder).output()?;
        let said = String::from_utf8([output.stdout, output.stderr].concat())?;
        let is_right = output.status.code() == Some(code) && said.contains(words);
        run.check(&format!("replay {arguments}"), is_right.then_some(()).context(format!("{}: {said}", output.status)));
    }
    Ok(())
}

fn from_c(run: &mut Run) -> Result<()> {
    // The debug library recorded the recording with one thread.
    let ways: [(&str, &[&[&str]]); 2] =
        [("debug", &[&["2", "flush"]]), ("release", &[&["1"], &["2"], &["8"], &["1", "flush"], &["8", "flush"]])];
    for (build, ways) in ways {
        let (library, program) = (Library::build(build == "release")?, tools::scratch("replay")?.join(build));
        let player = library.link(c_compiler().arg(PLAYER), &program)?;
        for way in ways {
            let flush = if way.len() > 1 { ", with flush-to-zero" } else { "" };
            let how = format!("from C, in {build}, on {} threads{flush}", way[0]);
            recordings::check(run, &how, &tools::command(player.get_program()), way)?;
        }
    }
    Ok(())
}

fn from_csharp(run: &mut Run) -> Result<()> {
    let Some(dotnet) = Dotnet::find()? else {
        run.skip("the recording from C#", toolchain::INSTALL_DOTNET);
        return Ok(());
    };
    let (library, program) = (run.library()?, tools::scratch("replay/csharp")?.join("Replay.exe"));
    tools::run(dotnet.compiler(&program, &[CORE, "tests/csharp/Replay"], &[])?.arg("-unsafe"))?;
    fs::copy(library.file(), beside(&program, &library))?;
    recordings::check(run, "from C# under .NET", &dotnet.host(&program), &[])?;
    if tools::have("mono") {
        recordings::check(run, "from C# under Mono", &toolchain::mono(&program), &[])?;
    } else {
        run.skip("the recording under Mono", toolchain::INSTALL_MONO);
    }
    Ok(())
}
