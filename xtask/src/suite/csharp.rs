//! The engine-free C# layer, against the real library.

use crate::csharp::toolchain::{self, Dotnet};
use crate::csharp::{CORE, bindings, layout};
use crate::library::{self, Library};
use crate::run::Run;
use crate::tools;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub fn tests(run: &mut Run) -> Result<()> {
    run.check("every export has a C# method", bindings::verify_every_export_is_wrapped());
    let Some(dotnet) = Dotnet::find()? else {
        run.skip("C#", toolchain::INSTALL_DOTNET);
        return Ok(());
    };

    let library = run.library()?;
    let folder = tools::scratch("csharp")?;
    let (core, program) = (folder.join("Foothold.Core.dll"), folder.join("CoreTests.exe"));
    let documented = format!("-doc:{}", core.with_extension("xml").display());
    tools::run(dotnet.compiler(&core, &[CORE], &[])?.args(["-unsafe", &documented]))?;
    let sources = ["tests/csharp/Core", "tests/csharp/Framework", "tests/csharp/Runner"];
    tools::run(dotnet.compiler(&program, &sources, &["Foothold.Core"])?.arg("-unsafe"))?;
    write_answers_from_c(&library, &folder)?;
    let old = beside_an_old_library(&library, &[&program, &core, &program.with_extension("runtimeconfig.json")])?;
    fs::copy(library.file(), beside(&program, &library))?;

    run.tests("C# under .NET", dotnet.host(&program).current_dir(&folder));
    run.tests("C# with an old library", dotnet.host(&old).arg("OldLibrary"));
    if tools::have("mono") {
        run.tests("C# under Mono", toolchain::mono(&program).current_dir(&folder));
        // In a folder of their own, since Mono would load the compiled images in an ordinary run too.
        let copies = copied("aot", &[&program, &core, &beside(&program, &library)])?;
        run.tests("C# under Mono with full AOT", toolchain::mono_full_aot(&copies[..2])?.current_dir(&folder));
    } else {
        run.skip("C# under Mono", toolchain::INSTALL_MONO);
    }
    Ok(())
}

/// Where a C# program looks for the library.
pub fn beside(program: &Path, library: &Library) -> PathBuf {
    program.with_file_name(library.file().file_name().expect("the library is a file"))
}

/// Writes `layout.txt` and `replay.txt`, which the tests compare with their own answers.
fn write_answers_from_c(library: &Library, folder: &Path) -> Result<()> {
    fs::write(folder.join("layout.c"), layout::c_program()?)?;
    for (name, source) in [("layout", folder.join("layout.c")), ("replay", "tests/csharp/Core/replay.c".into())] {
        let mut program = library.link(library::c_compiler().arg(source), &folder.join(name))?;
        fs::write(folder.join(name).with_extension("txt"), tools::output(&mut program)?)?;
    }
    Ok(())
}

fn copied(folder: &str, files: &[&Path]) -> Result<Vec<PathBuf>> {
    let folder = tools::scratch(&format!("csharp/{folder}"))?;
    let copy = |file: &&Path| {
        let copy = folder.join(file.file_name().expect("it is a file"));
        fs::copy(file, &copy)?;
        Ok(copy)
    };
    files.iter().map(copy).collect()
}

/// Returns the copy of the first file.
fn beside_an_old_library(library: &Library, files: &[&Path]) -> Result<PathBuf> {
    let program = copied("old", files)?.swap_remove(0);
    let mut compiler = library::c_compiler();
    compiler.args(["-shared", "-fPIC", "tests/csharp/Core/old_library.c", "-o"]).arg(beside(&program, library));
    tools::run(&mut compiler)?;
    Ok(program)
}
