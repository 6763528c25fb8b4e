//! macOS libraries that have a slice for each processor. Godot and Unity both copy a library into a game by its file
//! name alone, so of two thin ones only one would get there.

use anyhow::{Context, Result, ensure};
use fat_macho::FatWriter;
use object::read::macho::{FatArch, MachOFatFile32};
use object::{Architecture, FileKind, Object};
use std::fs;
use std::path::Path;

/// Apple silicon maps a slice only from the start of one of its pages.
const PAGE: u64 = 16384;

/// Each slice of a library, which may be a thin one.
pub fn slices(library: &[u8]) -> Result<Vec<(Architecture, &[u8])>> {
    if FileKind::parse(library)? != FileKind::MachOFat32 {
        return Ok(vec![(object::File::parse(library)?.architecture(), library)]);
    }
    let mut slices = Vec::new();
    for slice in MachOFatFile32::parse(library)?.arches() {
        let (processor, (start, _)) = (slice.architecture(), slice.file_range());
        ensure!(processor != Architecture::Aarch64 || start.is_multiple_of(PAGE), "a slice starts at byte {start}");
        slices.push((processor, slice.data(library)?));
    }
    Ok(slices)
}

/// The library at `thin`, joined to the other processors' slices of the one at `earlier`, if there is one.
/// A slice holds its own signature, which stays valid.
pub fn joined(thin: &Path, earlier: &Path) -> Result<Vec<u8>> {
    let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let (new, old) = (read(thin)?, earlier.exists().then(|| read(earlier)).transpose()?);
    let mut all = slices(&new).with_context(|| format!("{} is not a library", thin.display()))?;
    if let Some(old) = &old {
        let others = slices(old).with_context(|| format!("{} is not a library; delete it", earlier.display()))?;
        let others: Vec<_> = others.into_iter().filter(|old| all.iter().all(|new| new.0 != old.0)).collect();
        all.extend(others);
    }
    let (mut writer, mut library) = (FatWriter::new(), Vec::new());
    all.iter().try_for_each(|(_, slice)| writer.add(*slice))?;
    writer.write_to(&mut library)?;
    Ok(library)
}
