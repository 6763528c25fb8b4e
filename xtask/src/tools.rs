//! Folders, and finding and running other programs.

use anyhow::{Context, Result, ensure};
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The repository.
pub fn root() -> PathBuf {
    // Cargo's value at run time stays right when the checkout is moved or its target folder is copied.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().expect("xtask is inside the repository").to_owned()
}

/// Cargo's target folder, wherever it has been configured to be.
pub fn target() -> PathBuf {
    let program = env::current_exe().expect("xtask can find itself");
    program.ancestors().nth(2).expect("xtask is in TARGET/PROFILE").to_owned()
}

/// A folder for what one command or suite makes.
pub fn scratch(name: &str) -> Result<PathBuf> {
    created(target().join(name))
}

/// Where unpacked tools are kept between runs and checkouts.
pub fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let base = chosen.or_else(|| Some(env::home_dir()?.join(".cache"))).context("set XDG_CACHE_HOME or HOME")?;
    created(base.join("foothold"))
}

fn created(folder: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// Whether the program is on the PATH, or is a path that exists.
pub fn have(program: &str) -> bool {
    let found = |path: PathBuf| path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file();
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| found(folder.join(program)))
}

/// The folder in the cache where these conda-forge packages are installed, on first use.
/// None if that has yet to be done and there is no micromamba.
pub fn conda(name: &str, packages: &[&str]) -> Result<Option<PathBuf>> {
    installed(name, packages, |prefix| {
        let mut create = command("micromamba");
        create
            .args(["create", "-q", "-y", "--override-channels", "-c", "conda-forge", "-p"])
            .arg(prefix)
            .args(packages);
        have("micromamba").then(|| run(&mut create))
    })
}

/// The same for packages from PyPI, with the folder of their programs. None without Python's venv.
pub fn python(name: &str, packages: &[&str]) -> Result<Option<PathBuf>> {
    let prefix = installed(name, packages, |prefix| {
        run(command("python3").args(["-m", "venv"]).arg(prefix)).ok()?;
        Some(run(command(prefix.join("bin/pip")).args(["install", "--quiet"]).args(packages)))
    })?;
    Ok(prefix.map(|prefix| prefix.join("bin")))
}

/// `install` gives none if its installer is missing.
fn installed(name: &str, packages: &[&str], install: impl Fn(&Path) -> Option<Result<()>>) -> Result<Option<PathBuf>> {
    let cache = cache()?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let prefix = cache.join(name);
    let (stamp, wanted) = (prefix.join("installed.txt"), packages.join("\n"));
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        println!("unpacking {} into {}", packages.join(" "), prefix.display());
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        let Some(()) = install(&prefix).transpose()? else { return Ok(None) };
        fs::write(stamp, wanted)?;
    }
    Ok(Some(prefix))
}

/// A command that runs in the repository's root.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).stdin(Stdio::null());
    command
}

/// Cargo with these space-separated arguments. Always name one package: with `--workspace` cargo would
/// merge the features of every package's dependencies, and compile rapier once more.
pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments.split_whitespace());
    cargo
}

/// Runs it with its output shown, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{}` ended with {status}", describe(command));
    Ok(())
}

/// Runs it and returns its standard output, and fails if it does.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| cannot_start(command))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "`{}` ended with {}\n{text}", describe(command), output.status);
    Ok(text)
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}; is it installed?", command.get_program().display())
}

pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Reads a text file, given its path from the repository's root.
pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = root().join(path);
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// The files with this extension directly in one of the repository's folders, by name.
pub fn files(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(root().join(folder)).with_context(|| format!("cannot list {folder}"))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

pub fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    created(folder.to_owned()).map(drop)
}

/// Makes `to` a copy of `from`, without what Godot has cached there.
pub fn replace_folder(from: &Path, to: &Path) -> Result<()> {
    empty_folder(to)?;
    for entry in fs::read_dir(from).with_context(|| format!("cannot list {}", from.display()))? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), copy)?;
        } else if entry.file_name() != ".godot" {
            replace_folder(&entry.path(), &copy)?;
        }
    }
    Ok(())
}
