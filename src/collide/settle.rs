//! Coming down onto the ground after a stride.

use super::mover::Mover;
use super::planes::{Plane, Role};
use super::support::Support;
use super::{STEP_SLACK, TOUCH};
use crate::geometry::{Contact, SINK};
use crate::math::{level, max, min, project_3d, rise};
use crate::record::*;
use glam::{Vec2, Vec3};

/// Metres tried first. The ground is nearly always this close, and a longer sweep needs more geometry.
const SHORT_DROP: f32 = 0.025;
/// Metres of height too small to correct. Standing still must change no bit.
pub(super) const AT_REST: f32 = 2e-5;
const MAX_DROP_SLIDES: usize = 4;

pub(super) enum Landing {
    On(Support),
    /// No ground; with what it would have come down on, if anything.
    Nothing(Option<Contact>),
    /// Ground that turns away too sharply to follow.
    Launched,
}

impl Mover<'_> {
    /// Unless it lands, the capsule stays where the stride left it.
    #[inline]
    pub(super) fn settle(&mut self, from: &Support, start: Vec3, across: Vec2, lifted: bool) -> Landing {
        let (top, kind) = (self.at, if lifted { RAY_STEP_DOWN } else { RAY_GROUND });
        let slope_drop = level(top - start).length() * self.rules.steepest_gradient;
        let deepest = self.rules.desc.snap_distance + slope_drop + 2.0 * STEP_SLACK;
        let hover = if self.has(CHARACTER_FLAT_FEET) { self.rules.capsule.radius } else { 0.0 };
        let reach = deepest + hover + max(0.0, top.y - start.y);

        let short = if lifted { max(0.0, top.y - start.y) } else { 0.0 } + SHORT_DROP;
        let Some(contact) = self.drop_by(kind, min(short, reach)).or_else(|| self.drop_by(kind, reach)) else {
            return Landing::Nothing(None);
        };
        let plain = contact.on_face() && self.rules.is_walkable(contact.normal) && self.can_stand_on(&contact);
        let support = if plain {
            // In a hollow it may have ended the stride a little sunk in. Anything deeper is for recovery, which sweeps.
            let sunk = -contact.gap(self.at);
            if sunk > 0.0 && sunk < 2.0 * SINK && self.outcome.flags & (STATE_CRUSHED | STATE_STUCK) == 0 {
                self.at.y += sunk / contact.normal.y;
            }
            Some(Support::on_face(&contact))
        } else {
            self.support_off_a_face(contact, across, reach - (top.y - self.at.y), lifted)
        };

        let below =
            |support: &Support| min(-from.height_of(support.contact.point), from.point.y - support.contact.point.y);
        let landing = match support.filter(|support| support.wedged || below(support) <= deepest) {
            None => Landing::Nothing(Some(contact)),
            Some(support) if self.launches(from, &support, across) => Landing::Launched,
            Some(support) => Landing::On(support),
        };
        if !matches!(landing, Landing::On(_)) || self.at.distance_squared(top) < AT_REST * AT_REST {
            self.at = top;
        }
        landing
    }

    #[inline]
    fn drop_by(&mut self, kind: u32, distance: f32) -> Option<Contact> {
        let (time, contact) = self.probe.sweep(kind, self.at, Vec3::NEG_Y * distance)?;
        self.at.y -= distance * time;
        Some(contact)
    }

    /// The drop has ended on an edge or on something steep, with `reach` still to spare.
    #[inline(never)]
    fn support_off_a_face(
        &mut self,
        mut contact: Contact,
        across: Vec2,
        mut reach: f32,
        lifted: bool,
    ) -> Option<Support> {
        let from = self.ground?;
        let mut met = super::planes::Planes::new();
        for _ in 0..MAX_DROP_SLIDES {
            if let Some(support) = self.find_support(Some(&from), across) {
                return Some(self.level_feet(support));
            }
            if self.hook.is_some() && met.is_empty() {
                self.note(&contact, HIT_WALL);
                if self.consult(self.velocity, false).1 {
                    return Support::forced(&contact);
                }
            }
            // Over the brow of something steep it falls. Against it, it slips down to where the two meet.
            let leaving = across.dot(level(contact.normal)) > 0.1 * across.length() * level(contact.normal).length();
            if lifted || (leaving && met.is_empty() && !from.wedged) {
                return None;
            }
            met.push(Plane { contact, role: Role::Wall });
            self.planes.clone_from(&met);
            if let Some(support) = self.wedge() {
                return Some(support);
            }
            let delta = project_3d(Vec3::NEG_Y * reach, &self.limits())?;
            reach *= self.advance(RAY_GROUND, delta)?;
            contact = self.planes.last()?.contact;
        }
        None
    }

    /// With flat feet, rises from an edge to where it would stand if the tread went on.
    fn level_feet(&mut self, support: Support) -> Support {
        if self.has(CHARACTER_FLAT_FEET) && support.on_edge && !support.contact.on_face() {
            let (edge, normal) = (support.contact.point, support.normal);
            let height = edge.y + self.rules.capsule.radius / normal.y + rise(normal, level(self.at - edge));
            if height > self.at.y {
                self.advance(RAY_STEP_UP, Vec3::Y * (height - self.at.y));
            }
        }
        support
    }

    #[inline]
    fn launches(&mut self, from: &Support, support: &Support, across: Vec2) -> bool {
        let Some(cosine) = self.rules.launch else { return false };
        let over_the_brow = support.on_edge && across.dot(level(support.contact.normal)) > 0.0;
        let beyond = if over_the_brow { self.floor_below(&support.contact) } else { None };
        let ahead = beyond.map_or(support.normal, |floor| floor.normal);
        ahead.dot(from.normal) < cosine && rise(ahead, across) < rise(from.normal, across)
    }

    /// Returns whether there was ground within the snap distance.
    pub fn snap_from_air(&mut self, velocity: Vec3) -> bool {
        let reach = self.rules.desc.snap_distance + TOUCH;
        self.look_ahead(Vec3::NEG_Y * reach);
        self.velocity = self.probe.frame.vector_to_local(velocity);
        if !self.sees_ground || self.drop_by(RAY_GROUND, reach).is_none() {
            return false;
        }
        self.ground = self.find_support(None, Vec2::ZERO).map(|support| self.level_feet(support));
        let Some(ground) = self.ground else { return false };
        self.touches.retain(|touch| !touch.is(HIT_GROUND));
        self.outcome.impact = Some(max(0.0, -self.velocity.dot(ground.normal)));
        true
    }
}
