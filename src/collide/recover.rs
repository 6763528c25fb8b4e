//! Getting out of overlap. The way out is swept like any move, and adds nothing to the velocity.

use super::mover::Mover;
use super::planes::{MAX_PLANES, Plane};
use crate::geometry::SINK;
use crate::math::{HalfSpace, max, project_3d};
use crate::record::{RAY_PUSH, STATE_CRUSHED, STATE_STUCK};
use crate::scene::{SOURCE_CHARACTER, SOURCE_MOVER};
use arrayvec::ArrayVec;
use glam::Vec3;

const MAX_ROUNDS: usize = 6;

impl Mover<'_> {
    /// The planes that have none of these flags.
    fn planes_without(&self, flags: u32) -> impl Iterator<Item = &Plane> {
        self.planes.iter().filter(move |plane| plane.contact.source.flags & flags == 0)
    }

    #[inline]
    fn depth(&self, without: u32) -> f32 {
        self.planes_without(without).fold(0.0, |depth, plane| max(depth, -plane.contact.gap(self.at)))
    }

    /// Overlap with characters is left to the crowd rules, which part them gently.
    #[inline]
    pub fn recover(&mut self) {
        if self.depth(SOURCE_CHARACTER) > 0.5 * SINK {
            self.push_out();
        }
    }

    #[inline(never)]
    fn push_out(&mut self) {
        let skin = self.rules.desc.skin;
        let mut without = SOURCE_CHARACTER;
        for _ in 0..MAX_ROUNDS {
            let (mut push, overlap) = self.way_out(without);
            let mover = self.planes.iter().find(|plane| plane.contact.source.flags & SOURCE_MOVER != 0);
            if let Some(plane) = mover.filter(|_| overlap > skin && without & SOURCE_MOVER == 0) {
                // What stays put wins.
                self.outcome.crushed_by = Some(plane.contact.source.id);
                self.outcome.flags |= STATE_CRUSHED;
                without |= SOURCE_MOVER;
                push = self.way_out(without).0;
            }
            if push == Vec3::ZERO {
                break;
            }
            self.probe.ignore(without);
            self.advance(RAY_PUSH, push);
            self.probe.ignore(0);
            self.find_planes();
            if self.depth(without) <= 0.5 * SINK {
                break;
            }
        }
        if self.depth(without) > skin {
            self.outcome.flags |= STATE_STUCK;
        }
    }

    /// The shortest push that clears every plane or, failing that, leaves the least overlap; and that overlap.
    fn way_out(&self, without: u32) -> (Vec3, f32) {
        let depth = self.depth(without);
        // The way out of a narrow wedge is long, and better not taken in one leap.
        let longest = max(4.0 * depth, self.rules.capsule.radius);
        let leaving = |overlap: f32| {
            let limit = |plane: &Plane| HalfSpace {
                normal: self.unlocked(plane.contact.normal),
                offset: -plane.contact.gap(self.at) - overlap,
            };
            let limits: ArrayVec<_, MAX_PLANES> = self.planes_without(without).map(limit).collect();
            project_3d(Vec3::ZERO, &limits).filter(|push| push.length() <= longest)
        };
        if let Some(push) = leaving(0.0) {
            return (push, 0.0);
        }
        let (mut too_little, mut enough, mut push) = (0.0, depth, Vec3::ZERO);
        while enough - too_little > max(SINK, 1e-3 * depth) {
            let middle = 0.5 * (too_little + enough);
            match leaving(middle) {
                Some(found) => (enough, push) = (middle, found),
                None => too_little = middle,
            }
        }
        (push, enough)
    }
}
