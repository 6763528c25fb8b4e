//! Adds to a search the one-sided meshes that it met only from behind.
//!
//! Their bodies are found from several sides. The server does not say whether a shape is disabled, so each mesh is then
//! looked for from just in front of one of its triangles.

use super::Mirror;
use super::overlap::{Overlap, QUERY_MARGIN, Region};
use super::search::{Findings, Search};
use super::source::Source;
use godot::classes::physics_server_3d::ShapeType;
use godot::prelude::*;

/// Passes for which the meshes of a region are remembered.
const PASSES_KEPT: u64 = 8;

/// The one-sided meshes in a sphere, each with a small sphere that faces it.
pub struct Fronts {
    sphere: Region,
    meshes: Vec<(Overlap, Region)>,
    pass: u64,
}

impl Fronts {
    pub fn is_fresh(&self, pass: u64) -> bool {
        pass < self.pass + PASSES_KEPT
    }
}

impl Mirror {
    /// Fills `found` with the shapes in `region`, in order and without repeats. Returns how many results that took.
    /// `known` are bodies that `search` excludes.
    pub(super) fn find(&mut self, search: &mut Search, region: &Region, known: &[Rid], found: &mut Findings) -> usize {
        // A query does not wait for the queued commands, and would find a body that has left the space.
        self.flush_server();
        found.shapes.clear();
        found.overfull = None;
        search.shapes(region, found);
        found.shapes.sort_unstable();
        if !found.unseen.is_empty() {
            let mut more = Findings::default();
            for sphere in found.unseen.drain(..) {
                let fronts = match self.fronts.iter().position(|fronts| fronts.sphere.contains(&sphere)) {
                    Some(index) => Ok(self.fronts.swap_remove(index)),
                    None => self.fronts_in(search, sphere, known),
                };
                let Ok(fronts) = fronts.inspect_err(|&place| more.overfull = Some(place)) else { break };
                let missing = fronts.meshes.iter().filter(|(mesh, _)| found.shapes.binary_search(mesh).is_err());
                missing.for_each(|(_, front)| search.shapes(front, &mut more));
                // They would lack the known bodies.
                self.fronts.extend(known.is_empty().then_some(fronts));
            }
            found.overfull = found.overfull.or(more.overfull);
            found.shapes.append(&mut more.shapes);
            found.shapes.sort_unstable();
        }
        let results = found.shapes.len();
        found.shapes.dedup();
        found.shapes.retain(|shape| !self.characters.contains(&shape.body));
        results
    }

    fn fronts_in(&mut self, search: &mut Search, sphere: Region, known: &[Rid]) -> Result<Fronts, Vector3> {
        let mut meshes = Vec::new();
        for body in search.bodies(&sphere, known.iter().chain(&self.characters).copied().collect())? {
            let source = Source::new(body.body, body.owner_id);
            let Some(reading) = source.read(&mut self.server, self.space) else { continue };
            for index in 0..reading.shape_count {
                let (shape, local) = source.shape(&self.server, index);
                if self.server.shape_get_type(shape) != ShapeType::CONCAVE_POLYGON {
                    continue;
                }
                let (entry, place) =
                    (self.shapes.current(&self.server, shape, (&source, index), self.pass), reading.transform * local);
                let Some(front) = entry.front().filter(|front| sphere.may_touch(place * front.bounds)) else {
                    continue;
                };
                let [a, b, c] = front.triangle.map(|corner| place * corner);
                let (middle, normal) = ((a + b + c) / 3.0, (c - a).cross(b - a).normalized_or_zero());
                // The engines disagree about which is the front of a mirrored triangle.
                let sides = if place.basis.determinant() < 0.0 { &[1.0, -1.0][..] } else { &[1.0] };
                let gap = QUERY_MARGIN.max(4.0 * f32::EPSILON * middle.length());
                let eyes = sides.iter().map(|&side| sphere.sphere_at(middle + normal * side * gap, 2.0 * gap));
                meshes.extend(eyes.map(|eye| (Overlap { index, ..body }, eye)));
            }
        }
        Ok(Fronts { sphere, meshes, pass: self.pass })
    }
}
