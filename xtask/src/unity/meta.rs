//! Unity's `.meta` files. Scenes name scripts by the GUID in these, so one that exists is never rewritten.

use super::{PACKAGE, SAMPLE};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const IMPORTER_END: &str = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";

/// Every file and folder that Unity sees, `.meta` files too, by its path from the repository's root.
pub fn listing() -> Result<Vec<String>> {
    listing_in(&tools::root())
}

fn listing_in(root: &Path) -> Result<Vec<String>> {
    let (mut found, mut folders) = (Vec::new(), vec![PACKAGE.to_owned(), format!("{SAMPLE}/Assets")]);
    folders.retain(|folder| root.join(folder).exists());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let path = format!("{folder}/{}", entry.file_name().display());
            if !path.contains("/.") && !path.ends_with('~') {
                folders.extend(entry.path().is_dir().then(|| path.clone()));
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// `root` is the repository, or a folder that is laid out like it.
pub fn write_missing(root: &Path) -> Result<()> {
    for path in listing_in(root)?.iter().filter(|path| !path.ends_with(".meta")) {
        if !root.join(format!("{path}.meta")).exists() {
            write(root, path, &importer(path, root.join(path).is_dir()))?;
        }
    }
    Ok(())
}

/// The GUID comes from the path, so a file that is not committed gets the same one on every machine.
pub fn write(root: &Path, path: &str, importer: &str) -> Result<()> {
    let guid = xxhash_rust::xxh3::xxh3_128(format!("foothold/{path}").as_bytes());
    let text = format!("fileFormatVersion: 2\nguid: {guid:032x}\n{importer}{IMPORTER_END}");
    Ok(fs::write(root.join(format!("{path}.meta")), text)?)
}

/// Checks that assets and `.meta` files pair up, and returns each asset's path by its GUID.
pub fn guids() -> Result<BTreeMap<String, String>> {
    let listing = listing()?;
    let mut assets = BTreeMap::new();
    for path in &listing {
        let Some(asset) = path.strip_suffix(".meta") else {
            ensure!(listing.contains(&format!("{path}.meta")), "{path} has no .meta file; run `cargo xtask generate`");
            continue;
        };
        ensure!(listing.iter().any(|path| path == asset), "{path} has no asset; move it with its asset, or delete it");
        let text = tools::read(path)?;
        let guid = text.strip_prefix("fileFormatVersion: 2\nguid: ").and_then(|rest| rest.lines().next());
        let guid = guid.filter(|guid| guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let other = assets.insert(guid.with_context(|| format!("{path} has no GUID"))?.to_owned(), asset.to_owned());
        ensure!(other.is_none(), "{asset} has the GUID of {}", other.unwrap_or_default());
        let is_folder = tools::root().join(asset).is_dir();
        ensure!(text.contains("folderAsset: yes") == is_folder, "{path} is for the wrong kind of asset");
    }
    Ok(assets)
}

fn importer(path: &str, is_folder: bool) -> String {
    let (name, settings) = match path.rsplit_once('.').map_or("", |(_, extension)| extension) {
        _ if is_folder => ("folderAsset: yes\nDefaultImporter", ""),
        _ if path.ends_with("/package.json") => ("PackageManifestImporter", ""),
        "cs" => (
            "MonoImporter",
            "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
        ),
        "asmdef" => ("AssemblyDefinitionImporter", ""),
        "md" | "txt" | "json" | "bytes" => ("TextScriptImporter", ""),
        _ => ("DefaultImporter", ""),
    };
    format!("{name}:\n  externalObjects: {{}}\n{settings}")
}
