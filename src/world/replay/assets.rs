//! What is too large to repeat in a recording: triangles, heights and navigation meshes. Calls name them by number.
//!
//! The recorder only shares them with the world. They become bytes when the recording is saved.

use crate::geometry::{Form as ShapeKind, Geometry, Shape};
use crate::nav::mesh::Baker;
use crate::record::*;
use crate::stored::*;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    /// An address, which cannot be used again while the shape is kept here.
    Shape(usize),
    /// An id and a digest.
    Navmesh(u64, u64),
}

#[derive(Debug)]
enum Asset {
    Shape(Shape),
    Navmesh(Baker),
}

#[derive(Debug)]
pub(super) struct Kept {
    pub number: u64,
    /// The ticks of the keyframes that begin the first and the last segment to use it.
    pub first_use: u64,
    last_use: u64,
    asset: Asset,
}

impl Kept {
    fn bytes_in_memory(&self) -> usize {
        match &self.asset {
            Asset::Shape(shape) => shape.bytes_in_memory(),
            Asset::Navmesh(baker) => baker.bytes_in_memory(),
        }
    }

    pub fn write(&self, out: &mut Writer) {
        match &self.asset {
            Asset::Shape(shape) => Geometry.write(shape, out),
            Asset::Navmesh(baker) => match baker.to_bytes() {
                Ok(bytes) => out.append(&bytes),
                Err(error) => _ = out.survives(Err(error)),
            },
        }
    }
}

/// Those of a recording that is being made.
#[derive(Debug, Default)]
pub(super) struct Assets {
    kept: BTreeMap<Identity, Kept>,
    count: u64,
    segment: u64,
    /// The memory of those that the last keyframe does not hold, and that the world may therefore have let go of.
    pub bytes: usize,
    /// The part of that which has come since the keyframe.
    pub new_bytes: usize,
}

impl Assets {
    fn number(&mut self, identity: Identity, asset: impl FnOnce() -> Asset) -> u64 {
        let Self { kept, count, segment, bytes, new_bytes } = self;
        let kept = kept.entry(identity).or_insert_with(|| {
            let kept = Kept { number: *count + 1, first_use: *segment, last_use: *segment, asset: asset() };
            *count += 1;
            [bytes, new_bytes].into_iter().for_each(|sum| *sum += kept.bytes_in_memory());
            kept
        });
        kept.last_use = *segment;
        kept.number
    }

    /// 0 for a shape that is small enough to be written in place.
    pub fn of_shape(&mut self, shape: &Shape) -> u64 {
        let ShapeKind::Surface(surface) = &shape.0 else { return 0 };
        self.number(Identity::Shape(Arc::as_ptr(surface).addr()), || Asset::Shape(shape.clone()))
    }

    pub fn of_navmesh(&mut self, navmesh: Navmesh, baker: &Baker) -> u64 {
        self.number(Identity::Navmesh(navmesh.id, baker.mesh.digest), || Asset::Navmesh(baker.clone()))
    }

    /// `write` writes the keyframe that begins the segment.
    pub fn begin_segment<T>(&mut self, tick: u64, write: impl FnOnce(&mut Self) -> T) -> T {
        self.segment = tick;
        let outcome = write(self);
        self.new_bytes = 0;
        self.bytes = self.kept.values().filter(|kept| kept.last_use < tick).map(Kept::bytes_in_memory).sum();
        outcome
    }

    pub fn drop_segments_before(&mut self, tick: u64) {
        let dropped = self.kept.extract_if(.., |_, kept| kept.last_use < tick);
        self.bytes = self.bytes.saturating_sub(dropped.map(|(_, kept)| kept.bytes_in_memory()).sum());
    }

    /// In the order of their first use.
    pub fn in_order(&self) -> Vec<&Kept> {
        let mut all: Vec<&Kept> = self.kept.values().collect();
        all.sort_unstable_by_key(|kept| kept.number);
        all
    }
}

/// Those of a recording that is being played.
#[derive(Debug, Default)]
pub(super) struct Library {
    /// Where each is in the file.
    pub places: BTreeMap<u64, Range<usize>>,
    built: BTreeMap<u64, Shape>,
}

impl Library {
    pub fn bytes<'a>(&self, number: u64, file: &'a [u8]) -> Read<&'a [u8]> {
        let lost = || Fault::new(format_args!("mesh {number} is damaged or missing"));
        Ok(&file[self.places.get(&number).ok_or_else(lost)?.clone()])
    }

    pub fn shape(&mut self, number: u64, file: &[u8]) -> Read<Shape> {
        if !self.built.contains_key(&number) {
            let shape = Geometry.read(&mut Reader::nameless(self.bytes(number, file)?))?;
            self.built.insert(number, shape);
        }
        Ok(self.built[&number].clone())
    }
}
