//! The nearest points of two convex shapes, by the method of Gilbert, Johnson and Keerthi.
//!
//! It is in doubles: shapes are measured a skin apart, where floats would leave a normal a tenth of a degree out.

use glam::DVec3;

/// Metres by which the distance may be out. Only a curved side ever stops at this.
const TOLERANCE: f64 = 1e-8;
/// Metres apart below which two shapes touch, and the line between them has no direction.
const TOUCHING: f64 = 1e-6;
const MAX_STEPS: usize = 40;

/// A point of the obstacle, and the offset from it to a point of the body.
#[derive(Clone, Copy, Default)]
struct Vertex {
    offset: DVec3,
    point: DVec3,
}

/// The unit normal from an obstacle to a body, and the obstacle's nearest point; `None` if they touch.
/// `farthest` gives the body's farthest point against a direction, and the obstacle's along it.
#[inline(always)]
pub(super) fn nearest(hint: DVec3, farthest: impl Fn(DVec3) -> (DVec3, DVec3)) -> Option<(DVec3, DVec3)> {
    let vertex = |direction: DVec3| {
        let (on_body, point) = farthest(direction);
        Vertex { offset: on_body - point, point }
    };
    let mut best = vertex(hint);
    let (mut simplex, mut count) = ([best; 3], 1);
    for _ in 0..MAX_STEPS {
        let squared = best.offset.length_squared();
        if squared < TOUCHING * TOUCHING {
            return None;
        }
        let new = vertex(best.offset);
        let gain = squared - best.offset.dot(new.offset);
        if gain <= 0.0 || gain * gain <= TOLERANCE * TOLERANCE * squared {
            break;
        }
        if count == 3 && surround_origin(simplex.map(|vertex| vertex.offset), new.offset) {
            return None;
        }
        let (nearer, kept) = nearest_with(&simplex[..count], new);
        if nearer.offset.length_squared() >= squared {
            // A flat simplex can hide the origin. Then the plane does not separate.
            if gain > squared {
                return None;
            }
            break;
        }
        let old = simplex;
        (best, simplex[0], count) = (nearer, new, 1);
        for index in (0..3).filter(|index| kept & 1 << index != 0) {
            simplex[count] = old[index];
            count += 1;
        }
    }
    (best.offset.length_squared() >= TOUCHING * TOUCHING).then(|| (best.offset.normalize(), best.point))
}

/// The point nearest the origin among the corner, edges and faces that `new` makes with a simplex; and a bit for each
/// old vertex that it needs.
#[inline(always)]
fn nearest_with(simplex: &[Vertex], new: Vertex) -> (Vertex, u32) {
    let (mut best, mut least, mut kept) = (new, new.offset.length_squared(), 0);
    let mut offer = |offset: DVec3, point: DVec3, needs: u32| {
        if offset.length_squared() < least {
            (best, least, kept) = (Vertex { offset, point }, offset.length_squared(), needs);
        }
    };
    for (index, first) in simplex.iter().enumerate() {
        let along = first.offset - new.offset;
        let (reach, length) = (-new.offset.dot(along), along.length_squared());
        if reach > 0.0 && reach < length {
            let share = reach / length;
            offer(new.offset + along * share, new.point + (first.point - new.point) * share, 1 << index);
        }
        for (other, second) in simplex[..index].iter().enumerate() {
            let across = second.offset - new.offset;
            let normal = along.cross(across);
            let turned = normal.cross(new.offset);
            let (u, v, area) = (-turned.dot(across), turned.dot(along), normal.length_squared());
            if u > 0.0 && v > 0.0 && u + v < area {
                let scale = 1.0 / area;
                let point = new.point + ((first.point - new.point) * u + (second.point - new.point) * v) * scale;
                offer(normal * (normal.dot(new.offset) * scale), point, 1 << index | 1 << other);
            }
        }
    }
    (best, kept)
}

#[inline(always)]
fn surround_origin([a, b, c]: [DVec3; 3], d: DVec3) -> bool {
    let (ab, cd) = (a.cross(b), c.cross(d));
    let volumes = [cd.dot(b), -cd.dot(a), ab.dot(d), -ab.dot(c)];
    volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0)
}
