//! What keeps a host alive: clean memory, a library that can be unloaded, and an ABI that stays put.

use super::c::{RUNNER, have_compiler};
use crate::library::{c_compiler, c_compiler_name};
use crate::run::Run;
use crate::{abi, tools};
use anyhow::Result;

pub fn abi(run: &mut Run) -> Result<()> {
    run.check("all that was released is still in the C++ layer, unchanged", abi::cpp::verify());
    let library = run.library()?;
    run.check("code that uses all of the released Rust API still compiles", abi::rust::verify(&library));
    if have_compiler(run, &c_compiler_name(), "the ABI", "gcc") {
        run.check("all that was released is still in the header, unchanged", abi::verify());
        let (library, program) = (abi::grown::build()?, tools::scratch("abi")?.join("older_program"));
        let mut program = library.link(c_compiler().args(RUNNER).arg("tests/abi/older_program.c"), &program)?;
        run.tests("a program against a library whose structs have grown", &mut program);
    }
    Ok(())
}

pub fn memory(run: &mut Run) -> Result<()> {
    if !(cfg!(all(target_os = "linux", target_env = "gnu")) && tools::have("valgrind")) {
        run.skip("the memory tests", "on Linux, apt-get install valgrind");
        return Ok(());
    }
    let (library, folder) = (run.library()?, tools::scratch("memory")?);
    let tests = library.link(c_compiler().args(tools::files("tests/c", "c")?), &folder.join("c"))?;
    let mut valgrind = tools::command("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full", "--fair-sched=yes"]);
    valgrind.args(["--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"]);
    let said = tools::output(valgrind.arg("--suppressions=tests/c/memory/valgrind.supp").arg(tests.get_program()));
    run.check("the C tests under valgrind", said.map(drop));

    for name in ["churn", "cap"] {
        let mut compiler = c_compiler();
        compiler.args(RUNNER).arg(format!("tests/c/memory/{name}.c"));
        run.tests(&format!("memory: {name}"), &mut library.link(&mut compiler, &folder.join(name))?);
    }
    let unload = folder.join("unload");
    tools::run(c_compiler().args(["tests/c/standalone/unload.c", "-pthread", "-ldl", "-o"]).arg(&unload))?;
    run.check("unloading leaves no thread behind", tools::run(tools::command(unload).arg(library.file())));
    Ok(())
}
