//! Checks on the files that only Unity would otherwise read.

use super::{PACKAGE, SAMPLE, meta};
use crate::tools;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Unity's own, which the tests' assembly may name.
const TEST_RUNNERS: [&str; 2] = ["UnityEngine.TestRunner", "UnityEditor.TestRunner"];

/// From the XR Interaction Toolkit, which a project need not have.
const TOOLKIT: [&str; 2] = ["Unity.XR.Interaction.Toolkit", "Unity.XR.CoreUtils"];

/// An assembly definition.
pub struct Assembly {
    pub name: String,
    pub folder: String,
    /// Those in the package.
    pub references: Vec<String>,
    pub allows_unsafe: bool,
    pub uses_engine: bool,
    pub uses_toolkit: bool,
    pub is_editor: bool,
    pub is_tests: bool,
}

/// Each comes after those that it refers to.
pub fn assemblies() -> Result<Vec<Assembly>> {
    let mut waiting = Vec::new();
    for path in meta::listing()?.iter().filter(|path| path.ends_with(".asmdef")) {
        let definition = json(path)?;
        let strings = |key: &str| serde_json::from_value::<Vec<String>>(definition[key].clone()).unwrap_or_default();
        let (folder, file) = path.rsplit_once('/').expect("it is in a folder");
        let name = definition["name"].as_str().unwrap_or_default();
        ensure!(file == format!("{name}.asmdef"), "{path} defines \"{name}\"");
        ensure!(!name.eq_ignore_ascii_case("foothold"), "{path} would clash with the native foothold.dll");
        let (toolkit, references): (Vec<_>, Vec<_>) =
            strings("references").into_iter().partition(|name| TOOLKIT.contains(&&**name));
        let condition = &definition["versionDefines"][0];
        let is_optional = condition["name"] == "com.unity.xr.interaction.toolkit"
            && definition["defineConstraints"][0] == condition["define"];
        ensure!(toolkit.is_empty() || is_optional, "{path} would not compile in a project without the toolkit");
        waiting.push(Assembly {
            name: name.into(),
            folder: folder.into(),
            references: references.into_iter().filter(|name| !TEST_RUNNERS.contains(&&**name)).collect(),
            allows_unsafe: definition["allowUnsafeCode"] == true,
            uses_engine: definition["noEngineReferences"] != true,
            uses_toolkit: !toolkit.is_empty(),
            is_editor: strings("includePlatforms") == ["Editor"],
            is_tests: strings("defineConstraints") == ["UNITY_INCLUDE_TESTS"],
        });
    }

    let mut ordered: Vec<Assembly> = Vec::new();
    while let Some(first) = waiting.first() {
        let is_ready = |it: &Assembly| it.references.iter().all(|name| ordered.iter().any(|done| done.name == *name));
        let next = waiting.iter().position(is_ready).with_context(|| format!("{} has a bad reference", first.name))?;
        ordered.push(waiting.remove(next));
    }
    Ok(ordered)
}

pub fn verify_assemblies() -> Result<()> {
    let assemblies = assemblies()?;
    for path in meta::listing()?.iter().filter(|path| path.starts_with(PACKAGE) && path.ends_with(".cs")) {
        let owners = assemblies.iter().filter(|it| path.starts_with(&format!("{}/", it.folder))).count();
        ensure!(owners == 1, "{path} is in {owners} assemblies");
    }
    for assembly in &assemblies {
        ensure!(assembly.is_editor == assembly.folder.ends_with("/Editor"), "{}: wrong platforms", assembly.name);
        ensure!(assembly.is_tests == assembly.folder.ends_with("/Tests"), "{}: wrong constraints", assembly.name);
    }
    Ok(())
}

pub fn verify_manifests() -> Result<()> {
    let package = json(&format!("{PACKAGE}/package.json"))?;
    ensure!(package["version"] == env!("CARGO_PKG_VERSION"), "the package's version is not the library's");
    for key in ["displayName", "description", "unity"] {
        ensure!(package[key].is_string(), "the package has no {key}");
    }
    for module in ["physics", "terrain", "terrainphysics"] {
        ensure!(
            package["dependencies"][format!("com.unity.modules.{module}")].is_string(),
            "it needs the {module} module"
        );
    }

    let name = package["name"].as_str().context("the package has no name")?;
    let project = json(&format!("{SAMPLE}/Packages/manifest.json"))?;
    ensure!(project["dependencies"][name] == format!("file:../../{PACKAGE}"), "the sample does not use the package");
    ensure!(project["testables"][0] == name, "the sample does not offer the package's tests");
    Ok(())
}

pub fn verify_scenes() -> Result<()> {
    let guids = meta::guids()?;
    let build = tools::read(format!("{SAMPLE}/ProjectSettings/EditorBuildSettings.asset"))?;
    let scenes: Vec<_> = guids.iter().filter(|(_, path)| path.ends_with(".unity")).collect();
    ensure!(!scenes.is_empty() && scenes.len() == build.matches("path:").count(), "the build lists other scenes");
    for (guid, path) in scenes {
        let entry = format!("path: {}\n    guid: {guid}\n", &path[SAMPLE.len() + 1..]);
        ensure!(build.contains(&entry), "{path} is not in the build's list");

        let scene = tools::read(path)?;
        ensure!(scene.starts_with("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"), "{path} is not a scene");
        for reference in scene.split("{fileID: ").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            match reference.split_once(", guid: ") {
                None => ensure!(
                    reference == "0" || scene.contains(&format!(" &{reference}\n")),
                    "{path} has no object {reference}"
                ),
                Some((_, guid)) if guid.starts_with("0000000000000000") => {} // Built into Unity.
                Some((_, guid)) => {
                    let asset =
                        guids.get(&guid[..32]).with_context(|| format!("{path} names the missing asset {guid}"))?;
                    verify_script(asset)?;
                }
            }
        }
    }
    Ok(())
}

/// Unity finds a component by its file's name.
fn verify_script(path: &str) -> Result<()> {
    if let Some(class) = path.rsplit('/').next().and_then(|file| file.strip_suffix(".cs")) {
        ensure!(tools::read(path)?.contains(&format!("class {class} : ")), "{path} has no class {class}");
    }
    Ok(())
}

fn json(path: &str) -> Result<Value> {
    serde_json::from_str(&tools::read(path)?).with_context(|| format!("{path} is not JSON"))
}
