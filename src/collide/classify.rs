//! Decides what a contact is: ground, step, wall or ceiling. The rest of a swept move reads the class.

use super::constraints::Constraints;
use super::mover::{Mover, Pass};
use super::support::{Class, Plane, Support, Tread};
use super::tread::{self, TreadOrReason, floor_below, step_limit};
use super::{LEANING, STEP_SLACK, TOUCH, UPRIGHT};
use crate::geometry::Contact;
use crate::math::{level, max};
use crate::record::*;
use crate::scene::{SOURCE_BODY, SOURCE_CHARACTER};
use glam::{Vec2, Vec3};

/// The sine of the angle from an edge beyond which a move leaves it. Less is rounding in a move along it.
const LEAVING: f32 = 1e-3;
/// A ceiling's normal has at least this much along down, however steep the ground may be.
const LEAST_CEILING: f32 = 0.1;

/// Which way a move goes past an edge.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Onto,
    Along,
    Off,
}

impl Way {
    fn of(moving: Vec2, normal: Vec3) -> Self {
        match moving.dot(level(normal)) {
            outward if outward * outward <= LEAVING * LEAVING * moving.length_squared() => Self::Along,
            ..0.0 => Self::Onto,
            _ => Self::Off,
        }
    }
}

/// Classifies the planes. `from` is the ground that it has come from, if any, and `moving` the way that it came.
#[inline]
pub(super) fn classify(mover: &mut Mover, from: Option<&Support>, moving: Vec2) {
    for index in 0..mover.planes.len() {
        let contact = mover.planes[index].contact;
        mover.planes[index].class = class_of(mover, &contact, from, moving);
    }
}

#[inline]
pub(super) fn class_of(mover: &mut Mover, contact: &Contact, from: Option<&Support>, moving: Vec2) -> Class {
    let (rules, normal) = (mover.rules, contact.normal);
    if mover.sees_ground && -normal.y >= max(rules.least_ground_y, LEAST_CEILING) {
        return Class::Ceiling;
    }
    let walkable = rules.is_walkable(normal);
    // Only from the ground can it step onto something upright.
    let least_y = if from.is_some() { -UPRIGHT } else { UPRIGHT };
    let tread = match from {
        _ if normal.y < least_y || !mover.can_stand_on(contact) => Err(BLOCKED_WALL),
        _ if walkable && contact.on_face() => Ok(Support::on_face(contact).tread),
        // What it stood on is not judged again until it moves, so standing still cannot lose it.
        Some(from) if moving == Vec2::ZERO && from.on_edge && is_same_spot(contact, from) => {
            Ok(if rules.is_walkable(contact.face) { Tread::of_face(contact) } else { from.tread })
        }
        _ if walkable => low_edge(mover, contact, from, Way::of(moving, normal)),
        _ => step(mover, contact, from, Way::of(moving, normal)),
    };
    match tread {
        Ok(tread) if walkable => Class::Ground(tread),
        Ok(tread) => Class::Step(tread),
        Err(_) if contact.source.flags & SOURCE_CHARACTER != 0 => Class::Wall(BLOCKED_CHARACTER),
        Err(_) if mover.sees_ground && (LEANING..rules.least_ground_y).contains(&contact.face.y) => {
            Class::Wall(BLOCKED_SLOPE)
        }
        Err(reason) => Class::Wall(reason),
    }
}

fn is_same_spot(contact: &Contact, support: &Support) -> bool {
    contact.part == support.contact.part && level(contact.point - support.tread.point).length() < 2.0 * TOUCH
}

/// Whether its axis is near enough to an edge to be held by it. `None` if its stance sets no such limit.
fn is_perched(mover: &Mover, contact: &Contact) -> Option<bool> {
    let CharacterDesc { perch_radius, radius, .. } = mover.rules.desc;
    let to_its_side = mover.has(CHARACTER_FLAT_FEET) || mover.pass != Pass::Whole;
    let perch = (perch_radius >= 0.0).then_some(perch_radius).or(to_its_side.then_some(radius));
    perch
        .filter(|_| mover.rules.shape.is_none())
        .map(|perch| level(mover.at - contact.point).length() <= perch && !contact.on_face())
}

/// The floor that it would come down on from an edge. With the guard, that may be a ledge that its axis overhangs.
fn floor_beside(mover: &mut Mover, edge: &Contact, drop: f32) -> Option<Contact> {
    floor_below(mover, edge, drop).or_else(|| {
        let ledge = mover.has(CHARACTER_LEDGE_GUARD).then(|| tread::nearest_ledge(mover, edge, drop))??;
        let holds = is_perched(mover, &ledge) != Some(false);
        (holds && level(mover.at - ledge.point).length() < mover.rules.steep_overhang()).then_some(ledge)
    })
}

/// An edge that is touched at a walkable angle. The round base could roll onto one that is above a small step limit.
fn low_edge(mover: &mut Mover, edge: &Contact, from: Option<&Support>, way: Way) -> TreadOrReason {
    let CharacterDesc { step_height, snap_distance, .. } = mover.rules.desc;
    let height =
        from.filter(|from| edge.point.y > from.tread.point.y).map_or(0.0, |from| mover.height_over(from, edge));
    // A part that is above the base has that much less to rise.
    let height = height - mover.raised(edge);
    let limited = match edge.source.flags {
        flags if flags & COLLIDER_NEVER_STEP == 0 => mover.rules.casts(edge.part),
        flags => flags & (SOURCE_BODY | SOURCE_CHARACTER) == 0 || !mover.has(CHARACTER_ROLL_ONTO_BODIES),
    };
    if limited && height > step_limit(mover, edge) && !tread::tops_a_ramp(mover, edge, height) {
        return Err(BLOCKED_WALL);
    }
    let too_far_out = is_perched(mover, edge) == Some(false) && !(from.is_some() && way == Way::Onto);
    if too_far_out && floor_beside(mover, edge, max(step_height, snap_distance)).is_none() {
        return Err(BLOCKED_WALL);
    }
    let face = if mover.rules.is_walkable(edge.face) { edge.face } else { Vec3::Y };
    // A flat base lies level on a crest, whichever way the faces there slope.
    let is_level = mover.rules.shape.is_some() && edge.normal.y > face.y;
    Ok(Tread { normal: if is_level { edge.normal } else { face }, point: edge.point })
}

/// A contact that is too steep to walk on holds it as a step with a floor below, or as a ledge that it is not leaving.
fn step(mover: &mut Mover, contact: &Contact, from: Option<&Support>, way: Way) -> TreadOrReason {
    let (step_height, snap_distance) = (mover.rules.step_height(contact.part), mover.rules.desc.snap_distance);
    // However high its tread, what is more than a step above the middle of its base is out of reach.
    let height = max(from.map_or(0.0, |from| mover.height_over(from, contact)), contact.point.y - mover.at.y);
    let (perched, on_top) = (is_perched(mover, contact), mover.rules.is_walkable(contact.face));
    let (descending, leaving) = (height <= STEP_SLACK, way == Way::Off);
    // Every step mode walks down a step.
    if !(mover.rules.casts(contact.part) || from.is_some() && descending && leaving) {
        return (perched == Some(true) && on_top && descending).then(|| Tread::of_face(contact)).ok_or(BLOCKED_WALL);
    }
    // A move in passes steps from the air too, onto what is within a step of its feet.
    let over_feet = (from.is_none() && mover.pass != Pass::Whole)
        .then(|| contact.point.y - mover.at.y + mover.base_of(contact).0 - mover.rules.desc.skin);
    if over_feet.unwrap_or(height) > step_limit(mover, contact) {
        return Err(BLOCKED_WALL);
    }
    if let Some(above) = over_feet.filter(|_| way == Way::Onto) {
        return tread::behind(mover, contact, above);
    }
    // A sharp rim is off an edge within a skin's width, so it keeps to that whatever lies below.
    let is_sharp = mover.base_of(contact).1 <= mover.rules.desc.skin && on_top;
    let mut floor = None;
    if !(from.is_some() && (way == Way::Onto || is_sharp) || perched.unwrap_or(from.is_some() && !leaving)) {
        let drop = if leaving { snap_distance } else { max(step_height, snap_distance) };
        floor = Some(Tread::of_face(&floor_beside(mover, contact, drop).ok_or(BLOCKED_WALL)?));
    }
    match from {
        Some(_) if descending && on_top => Ok(Tread::of_face(contact)),
        Some(from) if descending && leaving && !from.wedged => Ok(from.tread.over(contact.point, f32::INFINITY)),
        Some(_) => tread::behind(mover, contact, height),
        None => tread::behind(mover, contact, floor.map_or(0.0, |floor| floor.height_of(contact.point))),
    }
}

/// Finds and classifies the planes where it is now, and returns the best ground among them.
pub(super) fn find_support(mover: &mut Mover, from: Option<&Support>, moving: Vec2) -> Option<Support> {
    mover.find_planes();
    classify(mover, from, moving);
    support(mover)
}

/// The best ground among the planes, which must have been classified.
#[inline]
pub(super) fn support(mover: &Mover) -> Option<Support> {
    let holding = mover.planes.iter().filter(|plane| plane.tread().is_some() && plane.contact.normal.y > UPRIGHT);
    let Some(plane) = holding.reduce(|a, b| if b.contact.normal.y > a.contact.normal.y { b } else { a }) else {
        return wedge(mover, &mover.planes);
    };
    let (contact, steep) = (plane.contact, matches!(plane.class, Class::Step(_)));
    Some(Support { contact, tread: plane.tread()?, on_edge: steep || !contact.on_face(), steep, wedged: false })
}

/// Ground made of planes that are none by themselves, as in a V: their joint push must be as upright as ground's.
pub(super) fn wedge(mover: &Mover, planes: &[Plane]) -> Option<Support> {
    let mut limits = Constraints::default();
    planes.iter().for_each(|plane| limits.push(mover.unlocked(plane.contact.normal), 0.0));
    let (slip, pressed) = limits.project(Vec3::NEG_Y);
    let push = slip + Vec3::Y;
    if pressed.count_ones() < 2 || push.length() < mover.rules.least_ground_y {
        return None;
    }
    let firm = planes.iter().map(|plane| plane.contact).filter(|it| it.normal.y > 0.0 && mover.can_stand_on(it));
    let contact = firm.reduce(|a, b| if b.normal.y > a.normal.y { b } else { a })?;
    let normal = push.normalize();
    let base = mover.probe.parts().get(usize::from(contact.part)).map(|part| part.farthest(-normal));
    let tread = Tread { normal, point: mover.at + base.unwrap_or(normal * -mover.rules.capsule.radius) };
    Some(Support { contact, tread, on_edge: false, steep: true, wedged: true })
}

/// What stops the way down of a move in passes, among planes that are no ground.
pub(super) fn rest(mover: &Mover) -> Option<Support> {
    let contacts = mover.planes.iter().map(|plane| plane.contact).filter(|contact| {
        contact.normal.y > LEANING
            && mover.can_stand_on(contact)
            && (contact.on_face() || is_perched(mover, contact) != Some(false))
    });
    let contact = contacts.reduce(|a, b| if b.normal.y > a.normal.y { b } else { a })?;
    let support = Support { on_edge: !contact.on_face(), steep: true, ..Support::on_face(&contact) };
    (!mover.has(CHARACTER_SLIDE_ON_SLOPES)).then_some(support)
}
