//! The polygons that lead to a goal, and the taut line through them.

use super::link::Link;
use super::navmesh::Navmesh;
use super::query::{Place, Visited};
use super::search::{NO_LINK, Search};
use super::space::{flat, nearest_on, raised};
use super::tile::PolygonId;
use crate::stored::*;
use glam::{DVec2, DVec3};

/// How many steps in from an end a polygon that is entered is looked for.
const NEAR_END: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Step {
    pub polygon: PolygonId,
    /// The link by which it is left, as an index among its tile's ends; or `NO_LINK`.
    pub link: u16,
    /// About how many metres are left once it has been left.
    pub left: f32,
}

#[derive(Debug, Default)]
pub(super) struct Corridor {
    /// From the end back to the start, so that going on takes one off. Empty if there is no start.
    pub steps: Vec<Step>,
    pub start: DVec3,
    pub end: DVec3,
}

cloned_in_place!(Corridor { steps, start, end });

/// Where the taut line turns or stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub point: DVec3,
    /// The step that it is at the far side of.
    pub step: usize,
    pub kind: CornerKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CornerKind {
    /// The line goes round it with it on the left (1) or the right (-1).
    Turn(f32),
    Link(Link),
    End,
    /// The corridor goes on, but was not looked at any farther.
    Horizon,
    /// The mesh has changed, and the next step no longer follows.
    Break,
}

impl Corridor {
    /// It starts and ends at one place.
    pub fn reset(&mut self, place: Place) {
        self.steps.clear();
        self.steps.push(Step { polygon: place.polygon, link: NO_LINK, left: 0.0 });
        (self.start, self.end) = (place.point, place.point);
    }

    /// Takes the way of a search that began at `end` and has come to a node at the start.
    pub fn take_backward(&mut self, search: &Search, node: u32, end: DVec3) {
        self.steps.clear();
        self.steps.extend(search.trail(node).map(|node| Step {
            polygon: node.polygon,
            link: node.link,
            left: node.length as f32,
        }));
        self.steps.reverse();
        self.end = end;
    }

    /// The same for one that began at the start.
    pub fn take_forward(&mut self, search: &Search, node: u32, end: DVec3) {
        let last = &search.nodes[node as usize];
        let whole = last.length + last.point.distance(flat(end));
        let (mut link, mut left) = (NO_LINK, 0.0);
        self.steps.clear();
        for node in search.trail(node) {
            self.steps.push(Step { polygon: node.polygon, link, left });
            (link, left) = (node.link, (whole - node.length) as f32);
        }
        self.end = end;
    }

    #[inline]
    pub fn start_place(&self) -> Option<Place> {
        self.steps.last().map(|step| Place { polygon: step.polygon, point: self.start })
    }

    #[inline]
    pub fn end_place(&self) -> Option<Place> {
        self.steps.first().map(|step| Place { polygon: step.polygon, point: self.end })
    }

    /// The index of a polygon among the `most` steps from the start on that no link comes between.
    #[inline]
    pub fn find_ahead(&self, polygon: PolygonId, most: usize) -> Option<usize> {
        let first = self.steps.len().saturating_sub(most);
        let first = self.steps[first..].iter().rposition(|step| step.link != NO_LINK).map_or(first, |at| first + at);
        self.steps[first..].iter().position(|step| step.polygon == polygon).map(|at| first + at)
    }

    /// Its start has moved through these polygons.
    #[inline]
    pub fn move_start(&mut self, to: DVec3, entered: &Visited) {
        for &polygon in entered.iter().rev() {
            match self.find_ahead(polygon, NEAR_END) {
                Some(index) => self.steps.truncate(index + 1),
                None => {
                    self.steps.push(Step { polygon, link: NO_LINK, left: self.steps.last().map_or(0.0, |it| it.left) })
                }
            }
        }
        self.start = to;
    }

    /// The same for its end.
    #[inline]
    pub fn move_end(&mut self, to: DVec3, entered: &Visited) {
        for &polygon in entered.iter().rev() {
            let near = self.steps.iter().take(NEAR_END).take_while(|step| step.link == NO_LINK);
            match near.enumerate().filter(|(_, step)| step.polygon == polygon).last() {
                Some((index, _)) => drop(self.steps.drain(..index)),
                None => self.steps.insert(0, Step { polygon, link: NO_LINK, left: 0.0 }),
            }
        }
        self.end = to;
    }

    /// Goes straight to a corner that is in sight, over ground that costs no more. Returns whether that changed it.
    pub fn cut_to(&mut self, mesh: &Navmesh, corner: &Corner) -> bool {
        let Some((from, own)) = self.start_place().and_then(|from| Some((from, mesh.polygon(from.polygon)?))) else {
            return false;
        };
        // A little short of it, since a corner is on the very edge of the mesh.
        let to = flat(corner.point).move_towards(flat(self.start), 0.1 * mesh.settings.cell);
        let mut entered = Visited::new();
        let is_clear =
            mesh.cast(from, to, |next| next.cost <= own.cost && entered.try_push(next.id).is_ok()).1.is_none();
        let ahead = self.steps.len() - corner.step;
        let rejoined =
            entered.iter().enumerate().rev().find_map(|(count, &id)| Some((count, self.find_ahead(id, ahead + 2)?)));
        let Some((count, index)) = rejoined.filter(|_| is_clear) else { return false };
        let by = entered[..count].iter().rev().chain([&from.polygon]);
        if by.clone().eq(self.steps[index + 1..].iter().map(|step| &step.polygon)) {
            return false;
        }
        let left = self.steps[index].left;
        self.steps.truncate(index + 1);
        self.steps.extend(by.map(|&polygon| Step { polygon, link: NO_LINK, left }));
        true
    }

    /// The first corner of the taut line from a point in a step, looking at `most` steps.
    pub fn corner_after(&self, mesh: &Navmesh, from: DVec2, first: usize, most: usize) -> Corner {
        // The two sides of what is still in sight through every edge so far, each with its step.
        let (mut right, mut left) = (None::<(DVec2, usize)>, None::<(DVec2, usize)>);
        let place = |(point, step): (DVec2, usize), kind| {
            let height = mesh.polygon(self.steps[step].polygon).map_or(self.start.y, |it| it.height(point));
            Corner { point: raised(point, height), step, kind }
        };
        let side_of = |bound: DVec2, point: DVec2| (bound - from).perp_dot(point - from);
        for step in (0..=first).rev() {
            let (Step { polygon, link, .. }, polygon_next) =
                (self.steps[step], step.checked_sub(1).map(|it| self.steps[it].polygon));
            let found = mesh.polygon(polygon);
            let edge =
                found.zip(polygon_next).and_then(|(found, next)| found.edge_to(next)).filter(|_| link == NO_LINK);
            let end = found.and_then(|found| found.ends().find(|&(number, end)| number == link && end.is_start));
            let last_seen = right.zip(left).map_or(from, |(right, left)| right.0.midpoint(left.0));
            let ([near, far], stop) = match (edge, end) {
                (Some(edge), _) if first - step < most => ([edge.from, edge.to], None),
                (Some(edge), _) => ([nearest_on(edge.from, edge.to, last_seen); 2], Some(CornerKind::Horizon)),
                (_, Some((_, end))) => ([end.point; 2], Some(CornerKind::Link(end.link))),
                _ if step == 0 && found.is_some() => ([flat(self.end); 2], Some(CornerKind::End)),
                _ => ([last_seen; 2], Some(CornerKind::Break)),
            };
            // An edge that it stands on hides nothing.
            if stop.is_none() && right.is_none() && nearest_on(near, far, from).distance_squared(from) < 1e-12 {
                continue;
            }
            match (right, left) {
                (_, Some(left)) if side_of(left.0, near) > 0.0 => return place(left, CornerKind::Turn(1.0)),
                (Some(right), _) if side_of(right.0, far) < 0.0 => return place(right, CornerKind::Turn(-1.0)),
                _ => {}
            }
            if let Some(kind) = stop {
                return place((near, step), kind);
            }
            right = right.filter(|right| side_of(right.0, near) < 0.0).or(Some((near, step)));
            left = left.filter(|left| side_of(left.0, far) > 0.0).or(Some((far, step)));
        }
        unreachable!("the last step stops it")
    }

    /// Makes `left` exact at each corner of the taut line. A search leaves it out by as much as an edge is long.
    pub fn measure(&mut self, mesh: &Navmesh) {
        let (mut from, mut gone) = (flat(self.start), 0.0);
        let Some(mut first) = self.steps.len().checked_sub(1) else { return };
        // Each step first takes the metres from the start.
        loop {
            let corner = self.corner_after(mesh, from, first, usize::MAX);
            let (to, length) = (flat(corner.point), flat(corner.point).distance(from));
            for step in corner.step..=first {
                let next = step.checked_sub(1).filter(|_| step > corner.step).map(|next| self.steps[next].polygon);
                let edge = next.and_then(|next| mesh.polygon(self.steps[step].polygon)?.edge_to(next));
                let short = edge.map_or(0.0, |edge| nearest_on(edge.from, edge.to, to).distance(to));
                self.steps[step].left = (gone + length - short) as f32;
            }
            (from, gone) = (to, gone + length);
            match corner.kind {
                _ if corner.step == 0 => break,
                CornerKind::Link(link) => (from, gone) = (flat(link.end), gone + link.length()),
                _ => {}
            }
            first = corner.step - 1;
        }
        self.steps.iter_mut().for_each(|step| step.left = gone as f32 - step.left);
    }

    /// Whether any of the next `most` steps is left by a link.
    pub fn has_link_within(&self, most: usize) -> bool {
        self.steps.iter().rev().take(most).any(|step| step.link != NO_LINK)
    }

    /// The corner after a turn.
    #[inline]
    pub fn corner_past(&self, mesh: &Navmesh, turn: &Corner, most: usize) -> Corner {
        self.corner_after(mesh, flat(turn.point), turn.step.saturating_sub(1), most)
    }
}
