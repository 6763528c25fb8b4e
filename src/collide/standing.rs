//! Whether a capsule could be at a place, judged as its moves judge ground, steps and walls. For navigation meshes.

use super::classify::class_of;
use super::mover::Mover;
use super::support::{Class, Support};
use super::{MAX_PLANES, TOUCH};
use crate::geometry::{Contact, Source};
use crate::math::{Aabb, level, max};
use crate::record::{NO_TRIANGLE, RAY_STEP_TREAD};
use arrayvec::ArrayVec;
use glam::Vec3;

/// The most steps that its base can touch at once.
const MOST_STEPS: usize = 3;

/// Whether it can stand on the floor within `drop` under its feet, or on the steps that it touches there, with a gap of
/// `margin` to all else.
pub(crate) fn can_stand(mover: &mut Mover, drop: f32, margin: f32) -> bool {
    let radius = mover.rules.capsule.radius;
    mover.probe.begin(Aabb::around(Vec3::ZERO, Vec3::splat(margin)));
    // Over a crack, the floor is taken to be at its feet.
    let at_feet = || Contact::of_ray(Vec3::NEG_Y * radius, Vec3::Y, Source::default(), NO_TRIANGLE);
    let under = mover.probe.ray(RAY_STEP_TREAD, Vec3::ZERO, Vec3::NEG_Y * (radius + drop));
    let mut support = Support::on_face(&under.unwrap_or_else(at_feet));
    if under.is_some_and(|under| !mover.is_floor(&under)) {
        // The side of a kerb or a pipe is passed over if there is a floor beside it and another behind.
        let Class::Step(tread) = class_of(mover, &support.contact, None, -level(support.contact.normal)) else {
            return false;
        };
        support = Support { tread, on_edge: true, steep: true, ..support };
    }
    mover.at.y = support.contact.point.y + radius / max(support.contact.normal.y, mover.rules.least_ground_y);

    let mut contacts = Vec::new();
    for _ in 0..=MOST_STEPS {
        let (at, rules) = (mover.at, mover.rules);
        contacts.clear();
        let is_floor = |contact: &Contact| contact.gap(at) > -margin && rules.is_walkable(contact.normal);
        mover.probe.within(at, margin, |contact| contacts.extend(Some(contact).filter(|it| !is_floor(it))));
        // An edge that is behind a nearer contact's plane is only a seam.
        contacts.sort_by(|a, b| a.gap(at).total_cmp(&b.gap(at)));
        let mut kept = ArrayVec::<Contact, MAX_PLANES>::new();
        for contact in contacts.iter() {
            let hides =
                |nearer: &Contact| !contact.on_face() && nearer.normal.dot(contact.point - nearer.point) <= TOUCH;
            let is_seam = kept.iter().any(hides) || support.contact.on_face() && hides(&support.contact);
            if !is_seam {
                _ = kept.try_push(*contact);
            }
        }
        kept.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
        // Once it is up on the lowest step that it is in, the others are judged from there.
        let mut is_walled = false;
        let step =
            kept.iter().find_map(|contact| match class_of(mover, contact, Some(&support), -level(contact.normal)) {
                Class::Ground(tread) | Class::Step(tread) => (contact.gap(at) < -margin).then_some((*contact, tread)),
                Class::Wall(_) | Class::Ceiling => {
                    is_walled = true;
                    None
                }
            });
        let Some((contact, tread)) = step else { return !is_walled };
        let rise = if contact.on_face() && mover.rules.is_walkable(contact.normal) {
            -contact.gap(at) / contact.normal.y
        } else {
            contact.point.y + max(0.0, radius * radius - level(contact.point - at).length_squared()).sqrt() - at.y
        };
        (mover.at.y, support) =
            (at.y + max(rise, margin), Support { contact, tread, on_edge: !contact.on_face(), ..support });
    }
    false
}
