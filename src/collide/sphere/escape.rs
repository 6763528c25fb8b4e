//! Getting out of overlap: after a spawn in an acute corner, or when geometry appears on top of the crawler.
//!
//! No stride is long enough to take the centre to a surface that it is not already inside, so nothing is crossed.

use super::TOUCH;
use super::hold::Sphere;
use crate::geometry::Contact;
use crate::scene::{SOURCE_CHARACTER, SOURCE_MOVER};
use arrayvec::ArrayVec;
use glam::{DVec3, IVec3, Vec3};

/// In radii. The way out of a 5° wedge is 23 radii long.
const STRIDE: f32 = 0.5;
const MOST_STRIDES: u32 = 64;
/// How many strides away it looks for room when a solid encloses it.
const SEARCH_STRIDES: u32 = 32;

/// There is no room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// The moving collider that pins it.
    pub by: Option<u64>,
}

impl Sphere<'_> {
    /// Whether it overlaps by more than crawling does. It has just felt round it.
    pub fn overlaps(&self) -> bool {
        self.depth() > TOUCH * self.radius + crate::geometry::SINK
    }

    /// Moves it to the nearest room, or leaves it where it is. It has just felt round it.
    #[cold]
    pub fn escape(&mut self) -> Result<(), Stuck> {
        let (start, support, skin) = (self.centre(), self.support, self.probe.filter.skin);
        let is_pinning = |contact: &&Contact| contact.source.flags & SOURCE_MOVER != 0 && self.gap(contact) < -skin;
        let by = self.near.iter().find(is_pinning).map(|contact| contact.source.id);
        let tight = self.depth() <= skin;
        // A fit that is tight by less than the skin is better than a long way out.
        let strides = if tight || by.is_some() { 2 } else { MOST_STRIDES };
        let freed = self.back_out(strides) || (!tight && by.is_none() && self.search_from(start));
        if !freed {
            self.put_at(start);
            self.feel();
        }
        self.support = support;
        if freed || tight { Ok(()) } else { Err(Stuck { by }) }
    }

    /// Takes hold of the surface with about this normal in the world, if there is room within a radius.
    pub fn squeeze_in(&mut self, normal: Vec3) -> bool {
        self.feel();
        let has_room = !self.overlaps() || self.depth() < self.radius && self.back_out(2);
        has_room && self.keep_hold(normal)
    }

    /// Gets out of any overlap, and takes hold of the nearest surface within `distance`.
    pub fn arrive(&mut self, distance: f32) -> bool {
        self.feel();
        (!self.overlaps() || self.escape().is_ok()) && (self.attach(0.0) || self.attach(distance))
    }

    /// Follows the shortest push that clears every near piece, and returns whether that got it out.
    fn back_out(&mut self, strides: u32) -> bool {
        for _ in 0..strides {
            let Some(push) = self.nearest_allowed(Vec3::ZERO, 0.0, None) else { return false };
            self.at += push.clamp_length_max(STRIDE * self.radius);
            self.feel();
            if self.depth() <= TOUCH * self.radius {
                return true;
            }
        }
        false
    }

    /// The shortest way out of a solid may lead through the floor. This looks all round for the nearest other.
    fn search_from(&mut self, start: DVec3) -> bool {
        self.put_at(start);
        self.feel();
        let is_solid = |contact: &&Contact| contact.source.flags & SOURCE_CHARACTER == 0;
        let inside = self.near.iter().filter(is_solid).filter(|contact| contact.gap(Vec3::ZERO) < -self.radius);
        let enclosing: ArrayVec<u64, 8> = inside.map(|contact| contact.source.id).take(8).collect();
        let has_room = |sphere: &Self, except: &[u64], direction: Vec3| {
            // Each plane that the next stride closes on must stay clear of the centre.
            let others = sphere.near.iter().filter(|contact| !except.contains(&contact.source.id));
            let stride = direction * (STRIDE * sphere.radius);
            let least = |contact: &Contact| crate::math::min(-0.9 * sphere.radius, contact.gap(Vec3::ZERO));
            others.filter(is_solid).all(|contact| contact.gap(stride) >= least(contact))
        };
        let offsets = (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1);
        let directions = offsets.filter_map(|offset| offset.as_vec3().try_normalize()).map(|way| self.axes * way);
        let mut open: ArrayVec<Vec3, 26> = directions.filter(|&way| has_room(self, &enclosing, way)).collect();
        for stride in 1..=SEARCH_STRIDES {
            for direction in std::mem::take(&mut open) {
                let offset = self.probe.frame.vector_to_world(direction) * (stride as f32 * STRIDE * self.radius);
                self.put_at(start + offset.as_dvec3());
                self.feel();
                if has_room(self, &enclosing, direction) {
                    open.push(direction);
                }
                if self.depth() < self.radius && self.back_out(4) {
                    return true;
                }
            }
        }
        false
    }
}
