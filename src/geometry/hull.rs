//! Convex hulls by quickhull with exact predicates. Parry's builder calls the platform's trigonometry,
//! so its hulls differ from one platform to the next.

use glam::{DVec3, Vec3};
use robust::{Coord3D, orient3d};
use std::collections::BTreeMap;

struct Face {
    corners: [usize; 3],
    /// Points not yet in the hull that this face can see.
    outside: Vec<usize>,
    alive: bool,
}

struct Builder<'a> {
    points: &'a [Vec3],
    faces: Vec<Face>,
    /// The face to the left of each directed edge.
    edges: BTreeMap<(usize, usize), usize>,
}

/// The hull's triangles, facing outwards. Points in one plane give a flat hull with both sides.
/// `None` if they all lie on one line.
pub(super) fn convex_hull(points: &[Vec3]) -> Option<Vec<[Vec3; 3]>> {
    let at = |index: usize| points[index].as_dvec3();
    let all = || 0..points.len();
    let a = farthest(all(), |i| (at(i) - at(0)).length_squared())?;
    let b = farthest(all(), |i| (at(i) - at(a)).length_squared())?;
    let c = farthest(all(), |i| (at(i) - at(a)).cross(at(b) - at(a)).length_squared())?;
    let mut builder = Builder { points, faces: Vec::new(), edges: BTreeMap::new() };
    let Some(d) = farthest(all(), |i| builder.height([a, b, c], i).abs()) else {
        return flat_hull(points, (at(b) - at(a)).cross(at(c) - at(a)), at(b) - at(a));
    };

    let (b, c) = if builder.height([a, b, c], d) > 0.0 { (c, b) } else { (b, c) };
    builder.add_faces([[a, b, c], [b, a, d], [c, b, d], [a, c, d]], all());
    let mut next = 0;
    while let Some(face) = builder.faces.get(next) {
        if let Some(apex) = farthest(face.outside.iter().copied(), |i| builder.height(face.corners, i)) {
            builder.add_point(next, apex);
        }
        next += 1;
    }
    Some(builder.faces.iter().filter(|face| face.alive).map(|face| face.corners.map(|i| points[i])).collect())
}

/// The first candidate with the greatest measure, if that is positive.
fn farthest(candidates: impl Iterator<Item = usize>, measure: impl Fn(usize) -> f64) -> Option<usize> {
    let better = |best: (f64, Option<usize>), i| if measure(i) > best.0 { (measure(i), Some(i)) } else { best };
    candidates.fold((0.0, None), better).1
}

/// The hull of points in one plane: both sides of the base of a pyramid that is built over them.
fn flat_hull(points: &[Vec3], normal: DVec3, span: DVec3) -> Option<Vec<[Vec3; 3]>> {
    let apex = points[0] + (normal.normalize() * (span.length() + f64::from(points[0].length()))).as_vec3();
    let pyramid = convex_hull(&[points, &[apex]].concat())?;
    Some(
        pyramid.into_iter().filter(|face| !face.contains(&apex)).flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]).collect(),
    )
}

impl Builder<'_> {
    /// Positive in front of the face, with an exact sign.
    fn height(&self, [a, b, c]: [usize; 3], point: usize) -> f64 {
        let at = |index: usize| Coord3D { x: self.points[index].x, y: self.points[index].y, z: self.points[index].z };
        -orient3d(at(a), at(b), at(c), at(point))
    }

    fn add_faces(&mut self, faces: impl IntoIterator<Item = [usize; 3]>, points: impl IntoIterator<Item = usize>) {
        let first = self.faces.len();
        for corners @ [a, b, c] in faces {
            self.edges.extend([(a, b), (b, c), (c, a)].map(|edge| (edge, self.faces.len())));
            self.faces.push(Face { corners, outside: Vec::new(), alive: true });
        }
        for point in points {
            if let Some(face) = (first..self.faces.len()).find(|&f| self.height(self.faces[f].corners, point) > 0.0) {
                self.faces[face].outside.push(point);
            }
        }
    }

    /// Replaces the faces that `apex` can see, of which `seen` is one, by a cone from their horizon.
    fn add_point(&mut self, seen: usize, apex: usize) {
        let (mut pending, mut cone, mut orphans) = (vec![seen], Vec::new(), Vec::new());
        self.faces[seen].alive = false;
        while let Some(face) = pending.pop() {
            orphans.append(&mut self.faces[face].outside);
            let [a, b, c] = self.faces[face].corners;
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let beyond = self.edges[&(to, from)];
                if self.faces[beyond].alive {
                    if self.height(self.faces[beyond].corners, apex) > 0.0 {
                        self.faces[beyond].alive = false;
                        pending.push(beyond);
                    } else {
                        cone.push([from, to, apex]);
                    }
                }
            }
        }
        self.add_faces(cone, orphans);
    }
}
