//! A graph as bytes. Numbers are little-endian, and all is in canonical order, so equal graphs give equal bytes.
//!
//! | Part | Holds |
//! | --- | --- |
//! | header | the magic bytes, the version (u32) and the whole length (u64) |
//! | settings | `GraphDesc` from `flags` on, and up |
//! | geometry | how many colliders (u32), and their fingerprint (u64) |
//! | cells | how many (u32); for each its coordinates (3 i64), how many points (u32), and those |
//! | a point | position, normal; how many crawl links (u32), each an index and a length; for each launch direction an index, a length and the ray's length |
//! | checksum | XXH3 of all before it (u64) |

use super::graph::SurfaceGraph;
use super::network::{Counts, Editor};
use super::point::{LaunchRay, Link, NOWHERE, Point};
use crate::math::is_axis;
use crate::record::{Error, GraphDesc, LIMITS, Position, Result, room};
use crate::scene::Scene;
use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: [u8; 4] = *b"FHSG";
const VERSION: u32 = 1;
const HEADER: usize = 16;

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn put<const N: usize>(&mut self, numbers: impl IntoIterator<Item = [u8; N]>) {
        numbers.into_iter().for_each(|bytes| self.0.extend_from_slice(&bytes));
    }

    fn link(&mut self, link: Link) {
        self.put([link.to.to_le_bytes(), link.length.to_le_bytes()]);
    }
}

struct Reader<'a>(&'a [u8]);

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::BadData(format!("the surface graph is damaged: {why}"))
}

impl Reader<'_> {
    fn take<const N: usize, T>(&mut self, convert: fn([u8; N]) -> T) -> Result<T> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(|| damaged("it ends too soon"))?;
        self.0 = rest;
        Ok(convert(*bytes))
    }

    fn three<const N: usize, T>(&mut self, convert: fn([u8; N]) -> T) -> Result<[T; 3]> {
        Ok([self.take(convert)?, self.take(convert)?, self.take(convert)?])
    }

    fn length(&mut self) -> Result<f32> {
        let length = self.take(f32::from_le_bytes)?;
        (0.0..=LIMITS.length)
            .contains(&length)
            .then_some(length)
            .ok_or_else(|| damaged(format_args!("a length is {length}")))
    }

    fn direction(&mut self) -> Result<Vec3> {
        let direction = Vec3::from(self.three(f32::from_le_bytes)?);
        direction.is_normalized().then_some(direction).ok_or_else(|| damaged("a direction is not of unit length"))
    }

    fn up(&mut self) -> Result<Vec3> {
        let up = Vec3::from(self.three(f32::from_le_bytes)?);
        is_axis(up.length_squared()).then_some(up).ok_or_else(|| damaged("its up is not of unit length"))
    }

    fn link(&mut self) -> Result<Link> {
        Ok(Link { to: self.take(u32::from_le_bytes)?, length: self.length()? })
    }

    fn desc(&mut self) -> Result<GraphDesc> {
        let desc = GraphDesc {
            struct_size: 0,
            flags: self.take(u32::from_le_bytes)?,
            mask: self.take(u64::from_le_bytes)?,
            crawl_mask: self.take(u64::from_le_bytes)?,
            bounds_min: Position::from(self.three(f64::from_le_bytes)?),
            bounds_max: Position::from(self.three(f64::from_le_bytes)?),
            radius: self.length()?,
            skin: self.length()?,
            spacing: self.length()?,
            link_spacings: self.length()?,
            launch_range: self.length()?,
            launch_directions: self.take(u32::from_le_bytes)?,
        };
        desc.checked().map_err(damaged)
    }

    fn point(&mut self, directions: u32) -> Result<Point> {
        let position = DVec3::from(self.three(f64::from_le_bytes)?);
        if !position.abs().cmple(DVec3::splat(2.0 * LIMITS.coordinate)).all() {
            return Err(damaged(format_args!("a point is at {position}")));
        }
        let mut point = Point::new((position, self.direction()?), directions);
        point.crawls = (0..self.take(u32::from_le_bytes)?).map(|_| self.link()).collect::<Result<_>>()?;
        point.crawls.shrink_to_fit();
        if !point.crawls.is_sorted_by(|a, b| a.to < b.to) {
            return Err(damaged("a point's crawl links are out of order"));
        }
        for ray in &mut point.rays {
            (ray.link, ray.length) = (self.link()?, self.length()?);
        }
        Ok(point)
    }
}

/// What lies between the header and the checksum, if both are right.
fn body(bytes: &[u8]) -> Result<&[u8]> {
    let mut header = Reader(bytes);
    if header.take(|magic| magic) != Ok(MAGIC) {
        return Err(Error::BadData("the bytes are not a surface graph".into()));
    }
    let version = header.take(u32::from_le_bytes)?;
    if version != VERSION {
        let why = format!("the surface graph has format version {version}; this library reads version {VERSION}");
        return Err(Error::BadData(why));
    }
    let length = header.take(u64::from_le_bytes)?;
    if length != bytes.len() as u64 {
        return Err(damaged(format_args!("it has {} bytes, and should have {length}", bytes.len())));
    }
    match bytes.split_last_chunk() {
        Some((all, sum)) if all.len() >= HEADER && xxh3_64(all) == u64::from_le_bytes(*sum) => Ok(&all[HEADER..]),
        _ => Err(damaged("its checksum is wrong")),
    }
}

impl SurfaceGraph {
    /// The graph must match the colliders.
    pub fn to_bytes(&self, scene: &Scene) -> Result<Vec<u8>> {
        let (mut out, desc, indices) = (Writer::default(), &self.settings.desc, self.indices()?);
        let (Counts { points, crawl_links, .. }, cells) = (self.network.counts, self.network.cells.iter().count());
        let in_point = 40 + 12 * desc.launch_directions as usize;
        room::reserve(
            "the saved graph",
            &mut out.0,
            256 + 28 * cells + in_point * points as usize + 8 * crawl_links as usize,
        )?;
        out.put([MAGIC, VERSION.to_le_bytes(), [0; 4], [0; 4], desc.flags.to_le_bytes()]);
        out.put([desc.mask, desc.crawl_mask].map(u64::to_le_bytes));
        out.put([desc.bounds_min, desc.bounds_max].into_iter().flat_map(<[f64; 3]>::from).map(f64::to_le_bytes));
        out.put([desc.radius, desc.skin, desc.spacing, desc.link_spacings, desc.launch_range].map(f32::to_le_bytes));
        out.put([desc.launch_directions.to_le_bytes()]);
        out.put(self.settings.up.to_array().map(f32::to_le_bytes));
        out.put([(self.settings.stamps(scene).count() as u32).to_le_bytes()]);
        out.put([self.settings.fingerprint(scene).to_le_bytes()]);
        out.put([(cells as u32).to_le_bytes()]);
        for (cell, slots) in self.network.cells.iter() {
            out.put(cell.map(i64::to_le_bytes));
            out.put([(slots.len() as u32).to_le_bytes()]);
            for (&slot, point) in slots.iter().map(|slot| (slot, self.point(*slot))) {
                out.put(point.position.to_array().map(f64::to_le_bytes));
                out.put(point.normal.to_array().map(f32::to_le_bytes));
                out.put([(point.crawls.len() as u32).to_le_bytes()]);
                self.indexed_crawls(slot, &indices).into_iter().for_each(|link| out.link(link));
                for &LaunchRay { link, length: reach, .. } in &point.rays {
                    out.link(Link { to: indices.get(link.to as usize).copied().unwrap_or(NOWHERE), ..link });
                    out.put([reach.to_le_bytes()]);
                }
            }
        }
        let length = out.0.len() as u64 + 8;
        out.0[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
        out.put([xxh3_64(&out.0).to_le_bytes()]);
        Ok(out.0)
    }

    pub fn from_bytes(bytes: &[u8], scene: &Scene) -> Result<Self> {
        let mut reader = Reader(body(bytes)?);
        room::ask("the surface graph", bytes.len(), 4)?;
        let mut graph = Self::new(reader.desc()?, reader.up()?);
        graph.survey.refresh(&graph.settings, scene, drop)?;
        let (then, now) = (reader.take(u32::from_le_bytes)?, graph.settings.stamps(scene).count());
        if reader.take(u64::from_le_bytes)? != graph.settings.fingerprint(scene) {
            let how = if then as usize == now {
                "a collider differs in shape, pose or layers".into()
            } else {
                format!("it knew {then} colliders, and this world has {now}")
            };
            return Err(Error::BadData(format!("the surface graph was baked for other geometry: {how}")));
        }

        let (settings, allowance) = (&graph.settings, &mut room::Allowance::default());
        let mut editor = Editor { network: &mut graph.network, settings, allowance };
        for _ in 0..reader.take(u32::from_le_bytes)? {
            let (cell, count) = (reader.three(i64::from_le_bytes)?, reader.take(u32::from_le_bytes)?);
            let slots = (0..count).map(|_| editor.add_point(reader.point(settings.desc.launch_directions)?));
            let slots = slots.collect::<Result<Vec<_>>>()?;
            if !editor.network.cells.get(cell).is_empty()
                || cell.iter().any(|coordinate| coordinate.unsigned_abs() > 1 << 40)
            {
                return Err(damaged(format_args!("the cell at {cell:?} is out of place")));
            }
            editor.network.cells.set(cell, &slots, editor.allowance)?;
        }
        for index in 0..editor.network.counts.points {
            let (network, point) = (&*editor.network, editor.network.point(index));
            if point.crawls.iter().copied().chain(point.launches()).any(|link| link.to >= network.counts.points) {
                return Err(damaged("a link leads to no point"));
            }
            let leads_back = |link: &Link| {
                let others = &network.point(link.to).crawls;
                others.binary_search_by_key(&index, |other| other.to).is_ok_and(|at| others[at].length == link.length)
            };
            if !point.crawls.iter().all(|link| link.to != index && leads_back(link)) {
                return Err(damaged("a crawl link has no twin that leads back"));
            }
            let (crawls, rays) = (point.crawls.len() as u32, point.rays.len());
            editor.network.counts.crawl_links += crawls;
            (0..rays).try_for_each(|ray| editor.add_launch(index, editor.network.point(index).rays[ray].link))?;
        }
        Ok(graph)
    }
}
