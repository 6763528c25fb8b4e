//! Reads built libraries, and checks what they need of a player's machine.

use super::build::GLIBC;
use super::platform::{Platform, System};
use crate::{header, tools};
use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSegment};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// A little over the largest library, so that growth is noticed.
const LARGEST_CORE: usize = 6_500_000;
/// How the names of the libraries that come with a system begin.
const SYSTEM_LIBRARIES: &str = "api-ms-win-core- advapi32.dll bcrypt kernel32.dll msvcrt.dll ntdll.dll userenv.dll \
    ws2_32.dll /usr/lib/libsystem. /usr/lib/libiconv. /usr/lib/libcharset. ld-linux libc.so libdl.so libm.so \
    libpthread.so libgcc_s.so";
/// How the names begin that Zig exports from a macOS library, since its linker ignores the list of exports.
const LEFT_BY_ZIG: [&str; 4] =
    ["__dso_handle", "_mh_dylib_header", "rust_eh_personality", "_ZN3std9panicking11EMPTY_PANIC"];

pub fn check(platform: &Platform, folder: &Path) -> Result<()> {
    if platform.shared("foothold").is_none() {
        check_archive(platform, &fs::read(folder.join("libfoothold.a"))?)?;
    }
    for name in ["foothold", "foothold_godot"] {
        let Some(file) = platform.shared(name) else { continue };
        let bytes = fs::read(folder.join(&file))?;
        let needs = check_needs(platform, &bytes).with_context(|| format!("{file} for {}", platform.name))?;
        println!("{} {file}: {:.1} MB, needs {needs}", platform.name, bytes.len() as f64 / 1e6);
        if name == "foothold" {
            ensure!(bytes.len() < LARGEST_CORE, "{file} is larger than {LARGEST_CORE} bytes");
            check_exports(platform, &bytes)?;
        }
    }
    Ok(())
}

/// A static library must define every function of the header.
fn check_archive(platform: &Platform, bytes: &[u8]) -> Result<()> {
    let (symbols, header) = (ArchiveFile::parse(bytes)?.symbols()?, tools::read(header::PATH)?);
    let mut missing = header::functions_named_in(&header);
    for symbol in symbols.context("the static library has no index")? {
        missing.remove(str::from_utf8(symbol?.name())?.trim_start_matches('_'));
    }
    ensure!(missing.is_empty(), "on {}, the static library lacks {missing:?}", platform.name);
    println!("{} libfoothold.a: {:.1} MB", platform.name, bytes.len() as f64 / 1e6);
    Ok(())
}

fn check_needs(platform: &Platform, bytes: &[u8]) -> Result<String> {
    let library = object::File::parse(bytes)?;
    let imports = library.imports()?;
    let names = imports.iter().map(|import| String::from_utf8_lossy(import.library()).to_lowercase());
    let mut needs: Vec<String> = names.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>().into_iter().collect();
    for name in &needs {
        let is_known = SYSTEM_LIBRARIES.split_whitespace().any(|start| name.starts_with(start));
        ensure!(is_known, "it imports {name}, which does not come with the system");
    }
    if platform.system == System::Linux {
        let minor = newest_glibc(bytes).context("it names no version of glibc")?;
        ensure!(minor <= GLIBC, "it needs glibc 2.{minor}, not 2.{GLIBC} at most");
        needs.push(format!("glibc 2.{minor}"));
    }
    let fits_pages = library.segments().all(|segment| segment.align() >= 16384);
    ensure!(platform.system != System::Android || fits_pages, "it is not aligned for 16 KB pages");
    Ok(needs.join(", "))
}

fn newest_glibc(bytes: &[u8]) -> Option<u32> {
    let versions = bytes.split(|&byte| byte == 0).filter_map(|text| text.strip_prefix(b"GLIBC_2."));
    versions.filter_map(|version| str::from_utf8(version).ok()?.split('.').next()?.parse().ok()).max()
}

fn check_exports(platform: &Platform, bytes: &[u8]) -> Result<()> {
    let (exports, header) = (object::File::parse(bytes)?.exports()?, tools::read(header::PATH)?);
    let prefix = if platform.system == System::MacOs { "_" } else { "" };
    let names = exports.iter().filter_map(|export| str::from_utf8(export.name()).ok());
    let mut exported: BTreeSet<&str> = names.map(|name| name.strip_prefix(prefix).unwrap_or(name)).collect();
    if platform.system == System::MacOs && !cfg!(target_os = "macos") {
        exported.retain(|name| !LEFT_BY_ZIG.iter().any(|start| name.starts_with(start)));
    }
    let odd: Vec<_> = exported.symmetric_difference(&header::functions_named_in(&header)).copied().collect();
    ensure!(odd.is_empty(), "on {}, exported or declared but not both: {}", platform.name, odd.join(", "));
    Ok(())
}

#[test]
fn versions_of_glibc_are_compared_as_numbers() {
    assert_eq!(newest_glibc(b"\0GLIBC_2.3.4\0GLIBC_2.34\0GLIBC_2.9\0GLIBC_PRIVATE\0"), Some(34));
}
