//! Shapes as bytes. Only triangles and samples are stored: the trees are built again, and come out the same.

use super::mesh::{BYTES_TO_BUILD, Mesh};
use super::{Form as Kind, Primitive, Shape, Surface};
use crate::record::{self, LIMITS, room};
use crate::stored::*;
use glam::Vec3;

const BOX: u8 = 1;
const SPHERE: u8 = 2;
const CAPSULE: u8 = 3;
const CYLINDER: u8 = 4;
const PLANE: u8 = 5;
const HULL: u8 = 6;
const MESH: u8 = 7;
const HEIGHTFIELD: u8 = 8;

/// The most that a triangle takes while its corners are welded.
const BYTES_TO_WELD: usize = 136;
/// At least what a shape of triangles takes, however few it has.
const BYTES_IN_SURFACE: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Geometry;

impl Form<Shape> for Geometry {
    fn write(self, shape: &Shape, out: &mut Writer) {
        let mut primitive = |kind: u8, sizes: &[f32]| {
            out.bytes.push(kind);
            sizes.iter().for_each(|&size| out.float(size));
        };
        match shape.0 {
            Kind::Primitive(Primitive::Cuboid { half }) => primitive(BOX, &half.to_array()),
            Kind::Primitive(Primitive::Sphere { radius }) => primitive(SPHERE, &[radius]),
            Kind::Primitive(Primitive::Capsule { radius, half_height }) => {
                primitive(CAPSULE, &[radius, 2.0 * half_height]);
            }
            Kind::Primitive(Primitive::Cylinder { radius, half_height }) => {
                primitive(CYLINDER, &[radius, 2.0 * half_height]);
            }
            Kind::Primitive(Primitive::Plane) => primitive(PLANE, &[]),
            Kind::Surface(ref surface) => match &**surface {
                Surface::Hull(_) => write_triangles(HULL, surface, out),
                Surface::Mesh(_) => write_triangles(MESH, surface, out),
                Surface::Heightfield(field) => {
                    let count = (field.desc.columns * field.desc.rows) as usize;
                    if !out.survives(room::ask(format_args!("saving {count} heights"), count, 5)) {
                        return;
                    }
                    let (heights, holes) = field.samples();
                    out.bytes.push(HEIGHTFIELD);
                    field.desc.write(out);
                    List(FINITE).write(&heights, out);
                    List(WHOLE).write(&holes, out);
                }
            },
        }
    }

    fn read(self, input: &mut Reader) -> Read<Shape> {
        Ok(match input.byte()? {
            BOX => Shape::cuboid(record::Vec3::new(input.float()?, input.float()?, input.float()?))?,
            SPHERE => Shape::sphere(input.float()?)?,
            CAPSULE => Shape::capsule(input.float()?, input.float()?)?,
            CYLINDER => Shape::cylinder(input.float()?, input.float()?)?,
            PLANE => Shape::plane(),
            HULL => Shape::of(Surface::Hull(read_triangles(input, 1)?.unnumbered())),
            MESH => Shape::of(Surface::Mesh(read_triangles(input, 0)?)),
            HEIGHTFIELD => {
                let desc = Nested.read(input)?;
                let (heights, holes): (Vec<f32>, Vec<u8>) = Pair(List(FINITE), List(WHOLE)).read(input)?;
                input.allowance.take("the shapes", 4 * BYTES_IN_SURFACE + heights.len() * 8, 1)?;
                Shape::heightfield(&desc, &heights, &holes)?
            }
            kind => return Err(Fault::new(format_args!("{kind} is no kind of shape"))),
        })
    }

    fn is_implied(self, _: &Shape, _: &Shape, _: &Writer) -> bool {
        false
    }
}

/// Welds the corners. A triangle that was left out for having no area keeps its index, as three equal corners.
fn write_triangles(kind: u8, surface: &Surface, out: &mut Writer) {
    let is_hashing = out.is_hashing;
    let bits = |corner: Vec3| if is_hashing { corner + 0.0 } else { corner }.to_array().map(f32::to_bits);
    let (mut count, mut numbered) = (0, 0);
    surface.leaves_in(surface.bounds(), |leaf| {
        count += leaf.lanes().count();
        numbered =
            leaf.lanes().filter(|_| kind == MESH).fold(numbered, |most, lane| most.max(leaf.index[lane] as usize));
    });
    if !out.survives(room::ask(format_args!("saving {count} triangles"), count * BYTES_TO_WELD + numbered * 12, 1)) {
        return;
    }
    let mut corners: Vec<([u32; 3], u32)> = Vec::with_capacity(3 * count);
    surface.leaves_in(surface.bounds(), |leaf| {
        for lane in leaf.lanes() {
            // A hull's faces have no numbers. The tree's order gives the same tree again.
            let first = if kind == HULL { corners.len() as u32 } else { 3 * leaf.index[lane] };
            corners.extend(leaf.corners_of(lane).map(bits).into_iter().zip(first..));
        }
    });
    corners.sort_unstable();
    let mut indices = vec![0_u32; corners.iter().map(|&(_, at)| at as usize + 1).max().unwrap_or(0)];
    let vertices: Vec<Vec3> = (corners.chunk_by(|a, b| a.0 == b.0).zip(0..))
        .map(|(uses, vertex)| {
            uses.iter().for_each(|&(_, at)| indices[at as usize] = vertex);
            Vec3::from(uses[0].0.map(f32::from_bits))
        })
        .collect();
    out.bytes.push(kind);
    List(FINITE).write(&vertices, out);
    List(WHOLE).write(&indices, out);
}

fn read_triangles(input: &mut Reader, fewest: usize) -> Read<Mesh> {
    let vertices: Vec<Vec3> =
        List(Real::Within(LIMITS.length)).read(input).map_err(|fault| fault.within("vertices"))?;
    let last = UpTo(vertices.len().saturating_sub(1) as u64);
    let indices: Vec<u32> = List(last).read(input).map_err(|fault| fault.within("indices"))?;
    let (triangles, rest) = indices.as_chunks::<3>();
    let allowed = fewest..=if vertices.is_empty() { 0 } else { LIMITS.triangles as usize };
    if !rest.is_empty() || !allowed.contains(&triangles.len()) {
        return Err(Fault::new(format_args!("{} indices are not a list of its triangles", indices.len())));
    }
    input.allowance.take("the shapes", BYTES_IN_SURFACE + triangles.len() * BYTES_TO_BUILD, 1)?;
    let mesh = Mesh::new(triangles.len(), |triangle| triangles[triangle].map(|index| vertices[index as usize]))?;
    if mesh.leaves.len() < fewest { Err(Fault::new("none of its triangles has an area")) } else { Ok(mesh) }
}
