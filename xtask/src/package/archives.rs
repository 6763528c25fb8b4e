//! Packing built libraries for each host.

use super::platform::{PLATFORMS, Platform, System};
use super::{VERSION, notices};
use crate::unity::{self, meta, plugin};
use crate::{godot, js, tools, universal};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub fn sdk_name(platform: &Platform) -> String {
    format!("foothold-{VERSION}-sdk-{}", platform.name)
}

pub fn sdk(dist: &Path, platform: &Platform) -> PathBuf {
    dist.join(sdk_name(platform) + if platform.system == System::Windows { ".zip" } else { ".tar.gz" })
}

pub fn unity(dist: &Path) -> PathBuf {
    dist.join(format!("foothold-{VERSION}-unity.tgz"))
}

pub fn godot(dist: &Path) -> PathBuf {
    dist.join(format!("foothold-{VERSION}-godot.zip"))
}

pub fn npm(dist: &Path) -> PathBuf {
    dist.join(format!("foothold-{VERSION}-npm.tgz"))
}

/// The folder for the compiled JavaScript and its module, beside those of the platforms.
pub const NPM: &str = "npm";

/// Each platform that has been built, with its folder.
type Built<'a> = [(&'a Platform, PathBuf)];

/// `built` has a folder for each platform.
pub fn write(built: &Path, dist: &Path) -> Result<()> {
    let folders = PLATFORMS.iter().map(|platform| (platform, built.join(platform.name)));
    let folders: Vec<_> = folders.filter(|(_, folder)| folder.is_dir()).collect();
    let compiled = Some(built.join(NPM)).filter(|folder| folder.is_dir());
    let has_any = !folders.is_empty() || compiled.is_some();
    ensure!(has_any, "{} is empty; run `cargo xtask package build TARGET`", built.display());
    let (stage, notices) = (built.with_file_name("stage"), notices::of("foothold")?);
    tools::empty_folder(&stage)?;
    fs::create_dir_all(dist)?;
    if let Some(compiled) = compiled {
        pack(&lay_out_npm(&compiled, &stage, &notices)?, &npm(dist))?;
    }
    if folders.is_empty() {
        return Ok(());
    }
    for (platform, folder) in &folders {
        let root = stage.join(sdk_name(platform));
        lay_out_sdk(platform, folder, &root)?;
        add_papers(&root, "docs", &notices)?;
        pack(&root, &sdk(dist, platform))?;
    }
    pack(&lay_out_unity(&folders, &stage, &notices)?, &unity(dist))?;
    pack(&lay_out_godot(&folders, &stage)?, &godot(dist))
}

fn put(from: impl AsRef<Path>, to: &Path) -> Result<()> {
    let from = tools::root().join(from);
    fs::create_dir_all(to.parent().expect("it is in a folder"))?;
    fs::copy(&from, to).with_context(|| format!("cannot copy {}", from.display())).map(drop)
}

fn add_papers(root: &Path, docs: &str, notices: &str) -> Result<()> {
    tools::replace_folder(&tools::root().join("docs"), &root.join(docs))?;
    fs::write(root.join("README.md"), tools::read("README.md")?.replace("](docs/", &format!("]({docs}/")))?;
    fs::write(root.join("THIRD-PARTY-NOTICES.md"), notices)?;
    ["LICENSE-MIT", "LICENSE-APACHE"].into_iter().try_for_each(|file| put(file, &root.join(file)))
}

fn lay_out_sdk(platform: &Platform, built: &Path, root: &Path) -> Result<()> {
    tools::replace_folder(&tools::root().join("include"), &root.join("include"))?;
    tools::replace_folder(&tools::root().join("examples/stairs"), &root.join("examples"))?;
    for entry in fs::read_dir(built)? {
        let name = entry?.file_name().display().to_string();
        if !name.contains("godot") {
            put(built.join(&name), &root.join(if name.ends_with(".dll") { "bin" } else { "lib" }).join(name))?;
        }
    }
    put("cmake/system-libraries.cmake", &root.join("lib/cmake/Foothold/system-libraries.cmake"))?;
    let (link, private) = match platform.system {
        // By its file, or MinGW would take the static library.
        System::Windows => ("-l:foothold.lib", "-lntdll -luserenv -lws2_32 -ldbghelp"),
        System::Linux => ("-lfoothold", "-lm -ldl -pthread"),
        System::Android => ("-lfoothold", "-lm -ldl -llog"),
        System::MacOs | System::Ios | System::Emscripten => ("-lfoothold", ""),
    };
    let shared = platform.shared("foothold").unwrap_or_default();
    let values = [("@VERSION@", VERSION), ("@SHARED@", &shared), ("@LINK@", link), ("@PRIVATE@", private)];
    for file in
        ["cmake/Foothold/FootholdConfig.cmake", "cmake/Foothold/FootholdConfigVersion.cmake", "pkgconfig/foothold.pc"]
    {
        let template = tools::read(format!("cmake/{}.in", file.rsplit('/').next().unwrap_or(file)))?;
        let path = root.join("lib").join(file);
        fs::create_dir_all(path.parent().expect("it is in a folder"))?;
        fs::write(path, values.iter().fold(template, |text, (name, value)| text.replace(name, value)))?;
    }
    Ok(())
}

/// It is laid out at its path in the repository, from which its new files' GUIDs come.
fn lay_out_unity(built: &Built, stage: &Path, notices: &str) -> Result<PathBuf> {
    let root = stage.join(unity::PACKAGE);
    tools::replace_folder(&tools::root().join(unity::PACKAGE), &root)?;
    tools::empty_folder(&root.join("Plugins"))?;
    add_papers(&root, "Documentation~", notices)?;
    for (platform, folder) in built.iter().filter(|(platform, _)| plugin::has_place_for(platform.targets[0])) {
        let library = platform.shared("foothold").unwrap_or_else(|| "libfoothold.a".into());
        plugin::install(stage, platform.targets[0], &folder.join(library))?;
    }
    meta::write_missing(stage)?;
    // The Package Manager wants this name at the top of a tarball.
    fs::rename(&root, stage.join("package"))?;
    Ok(stage.join("package"))
}

fn lay_out_npm(compiled: &Path, stage: &Path, notices: &str) -> Result<PathBuf> {
    let root = stage.join("npm/package");
    tools::replace_folder(compiled, &root.join("dist"))?;
    add_papers(&root, "docs", notices)?;
    let mut manifest = js::manifest()?;
    let for_developers = ["devDependencies", "imports", "prettier", "scripts"];
    manifest.as_object_mut().context("package.json is no object")?.retain(|key, _| !for_developers.contains(&&**key));
    fs::write(root.join("package.json"), format!("{manifest:#}\n"))?;
    Ok(root)
}

fn lay_out_godot(built: &Built, stage: &Path) -> Result<PathBuf> {
    let root = stage.join("addons/foothold");
    tools::replace_folder(&tools::root().join(godot::ADDON), &root)?;
    add_papers(&root, "docs", &notices::of("foothold-godot")?)?;
    fs::write(root.join("docs/.gdignore"), "")?;
    for (platform, folder) in built {
        if let Some(file) = platform.shared("foothold_godot").filter(|file| folder.join(file).exists()) {
            if platform.system == System::MacOs {
                let library = root.join("bin/macos").join(&file);
                fs::create_dir_all(root.join("bin/macos"))?;
                fs::write(&library, universal::joined(&folder.join(file), &library)?)?;
            } else {
                put(folder.join(&file), &root.join("bin").join(platform.name).join(file))?;
            }
        }
    }
    Ok(stage.join("addons"))
}

fn pack(folder: &Path, archive: &Path) -> Result<()> {
    let is_zip = archive.extension().is_some_and(|extension| extension == "zip");
    let (program, options) =
        if is_zip { ("zip", "-q -r -X") } else { ("tar", "--owner=0 --group=0 --numeric-owner -czf") };
    // Zip would add to an old one.
    let _ = fs::remove_file(archive);
    let mut packer = tools::command(program);
    packer.args(options.split(' ')).arg(archive).arg(folder.file_name().expect("it has a name"));
    tools::run(packer.current_dir(folder.with_file_name("")))?;
    println!("wrote {} ({:.1} MB)", archive.display(), fs::metadata(archive)?.len() as f64 / 1e6);
    Ok(())
}
