//! How deep a body is in water that may be made of several volumes, side by side or on top of one another.

use super::trace::Trace;
use super::{Filter, Placed, Scene, Workspace};
use crate::geometry::{Form, Placement, Source};
use crate::math::{Aabb, Frame, max, min};
use crate::record::COLLIDER_WATER;
use glam::Vec3;

/// Metres over its head up to which the surface is looked for.
const OVERHEAD: f32 = 1.0;
/// Metres: volumes with less between them are one body of water, and a mesh that is thinner is only a surface.
const SEAM: f32 = 0.01;
/// Metres from which a ray starts at most. Further off, a float would not place the surface.
const FARTHEST: f32 = 2000.0;

/// The water round a body of this height, whose feet are at the frame's origin: the metres up to its surface, and
/// the volume that the body is most in.
pub(crate) fn water_over<'a>(
    scene: &'a Scene,
    (frame, height): (&Frame, f32),
    filter: &Filter,
    workspace: &mut Workspace,
) -> Option<(f32, &'a Placed)> {
    let (top, found) = (height + OVERHEAD, &mut workspace.refill.found);
    let region = frame.box_to_world(Aabb::spanning(Vec3::ZERO, Vec3::Y * top)).grown(1e-3);
    let is_wet = |placed: &Placed| {
        placed.has(COLLIDER_WATER)
            && placed.desc.layers & filter.mask != 0
            && placed.bounds.overlaps(&region)
            && !filter.ignored.contains(&placed.id)
    };
    scene.colliders.near(&region, is_wet, found);
    // From its middle, or from the highest water under that, up through each volume that joins on.
    let (middle, mut wettest) = (0.5 * height, None::<(f32, &Placed)>);
    let spans =
        || found.iter().map(|&(_, slot)| scene.colliders.at(slot)).filter_map(|it| Some((span(it, frame, top)?, it)));
    for ((_, high), placed) in spans().filter(|&((low, high), _)| low <= middle && high > 0.0) {
        if wettest.is_none_or(|(surface, _)| high > surface) {
            wettest = Some((high, placed));
        }
    }
    let (mut surface, volume) = wettest?;
    for _ in 1..found.len() {
        let joined = spans().find(|&((low, high), _)| low <= surface + SEAM && high > surface);
        let Some(((_, high), _)) = joined else { break };
        surface = high;
    }
    Some((min(surface, top), volume))
}

/// The heights between which the frame's axis is inside a volume. Only those from 0 to `top` are exact.
fn span(placed: &Placed, frame: &Frame, top: f32) -> Option<(f32, f32)> {
    let is_hollow = matches!(placed.shape.0, Form::Surface(_));
    // A ray cannot tell that it starts inside triangles, so it starts outside them all.
    let (bottom, top) = if is_hollow {
        let up = frame.vector_to_world(Vec3::Y).as_dvec3();
        let centre = (placed.bounds.min.midpoint(placed.bounds.max) - frame.origin).dot(up) as f32;
        let half = 0.5 * (placed.bounds.max - placed.bounds.min).dot(up.abs()) as f32 + 1.0;
        (max(centre - half, -FARTHEST), min(centre + half, FARTHEST))
    } else {
        (0.0, top)
    };
    let meet = |from: f32, to: f32| {
        let mut trace = Trace { from: Vec3::Y * from, delta: Vec3::Y * (to - from), first: None };
        Trace::shape(
            std::slice::from_mut(&mut trace),
            &placed.shape,
            &Placement::new(&placed.transform, frame),
            Source::default(),
            None,
        );
        trace.first.map(|(_, contact)| contact.point.y)
    };
    let high = meet(top, bottom)?;
    Some((meet(bottom, top).filter(|&low| !is_hollow || low < high - SEAM).unwrap_or(-FARTHEST), high))
}
