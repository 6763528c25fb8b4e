//! What can be tried of the macOS libraries with no Mac: their structure, and their way into a game that Godot exports.

use super::platform::Platform;
use crate::godot::{self, Godot};
use crate::{header, toolchains, tools, universal};
use anyhow::{Context, Result, ensure};
use object::macho::LC_CODE_SIGNATURE;
use object::read::macho::MachOFile64;
use object::write::{StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, Object, SymbolFlags, SymbolKind, SymbolScope};
use std::fs;
use std::path::Path;

const ENTRY: &str = "foothold_godot_init";

/// Links libraries that have the real ones' exports and no code. The real ones take half an hour to build.
pub fn write_stand_ins(platform: &Platform, folder: &Path) -> Result<()> {
    tools::empty_folder(folder)?;
    let (processor, name) = match platform.name.ends_with("aarch64") {
        true => (Architecture::Aarch64, "arm64"),
        false => (Architecture::X86_64, "x86_64"),
    };
    let header = tools::read(header::PATH)?;
    for (library, exports) in [("foothold", header::functions_named_in(&header)), ("foothold_godot", [ENTRY].into())] {
        let mut object = object::write::Object::new(BinaryFormat::MachO, processor, Endianness::Little);
        let code = object.section_id(StandardSection::Text);
        for export in exports {
            let value = object.append_section_data(code, &[0; 4], 4);
            let (kind, scope, section) = (SymbolKind::Text, SymbolScope::Dynamic, SymbolSection::Section(code));
            let flags = SymbolFlags::None;
            object.add_symbol(Symbol { name: export.into(), value, size: 4, kind, scope, weak: false, section, flags });
        }
        let input = tools::scratch("package")?.join("stand_in.o");
        fs::write(&input, object.write()?)?;
        let file = platform.shared(library).expect("macOS has shared libraries");
        let options = format!("-dylib -arch {name} -platform_version macos 11.0 11.0 -install_name @rpath/{file} -o");
        tools::run(toolchains::llvm_linker("darwin")?.args(options.split(' ')).arg(folder.join(file)).arg(input))?;
    }
    Ok(())
}

/// `folder` must have one macOS library, which exports `function` for both processors.
fn check_library(folder: &Path, function: &str) -> Result<()> {
    let found = tools::output(tools::command("find").arg(folder).args(["-name", "*.dylib"]))?;
    ensure!(found.lines().count() == 1, "{} has these macOS libraries, not one: {found}", folder.display());
    let library = fs::read(found.trim())?;
    let slices = universal::slices(&library)?;
    for wanted in [Architecture::X86_64, Architecture::Aarch64] {
        let (_, slice) = slices.iter().find(|slice| slice.0 == wanted).with_context(|| format!("no {wanted:?}"))?;
        let slice = MachOFile64::<Endianness>::parse(*slice)?;
        let is_exported = slice.exports()?.iter().any(|export| export.name() == format!("_{function}").as_bytes());
        ensure!(is_exported && slice.architecture() == wanted, "the slice for {wanted:?} does not export {function}");
        let is_signed = slice.macho_load_commands()?.flatten().any(|command| command.cmd() == LC_CODE_SIGNATURE);
        ensure!(is_signed || wanted != Architecture::Aarch64, "Apple silicon loads no library that is unsigned");
    }
    Ok(())
}

pub fn check_unity(package: &Path) -> Result<()> {
    check_library(package, "fh_world_tick")?;
    let settings = tools::read(package.join("Plugins/macOS/libfoothold.dylib.meta"))?;
    ensure!(settings.matches("CPU: AnyCPU").count() == 2, "the editor and the player do not both take it on any CPU");
    Ok(())
}

/// Exports `project`, which has the addon, as a universal app. The template has no engine in it.
pub fn check_godot(godot: &Godot, project: &Path) -> Result<()> {
    check_library(project, ENTRY)?;
    let work = project.with_extension("macos");
    tools::empty_folder(&work)?;
    let contents = work.join("macos_template.app/Contents");
    fs::create_dir_all(contents.join("MacOS"))?;
    fs::write(contents.join("Info.plist"), "<plist version=\"1.0\"><dict></dict></plist>\n")?;
    fs::write(contents.join("MacOS/godot_macos_release.universal"), "a stand-in")?;
    tools::run(tools::command("zip").args(["-qr", "template.zip", "macos_template.app"]).current_dir(&work))?;
    let template = work.join("template.zip").display().to_string();
    let preset = format!(
        "[preset.0]\nname=\"Mac\"\nplatform=\"macOS\"\nrunnable=true\nexport_filter=\"all_resources\"\n\
         include_filter=\"\"\nexclude_filter=\"\"\n\n[preset.0.options]\ncustom_template/release=\"{template}\"\n\
         binary_format/architecture=\"universal\"\napplication/bundle_identifier=\"test.game\"\ncodesign/codesign=0\n"
    );
    fs::write(project.join("export_presets.cfg"), preset)?;
    let settings = "config_version=5\n[rendering]\ntextures/vram_compression/import_etc2_astc=true\n";
    fs::write(project.join("project.godot"), settings)?;
    godot::run_clean(godot.headless(project).args(["--quiet", "--export-release", "Mac"]).arg(work.join("Game.app")))?;
    check_library(&work.join("Game.app/Contents/Frameworks"), ENTRY)
}
