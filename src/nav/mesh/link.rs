//! A link, and how a character crosses one. The same inputs prove a link when it is baked and cross it in play.

use super::settings::Settings;
use super::space::{Space, flat};
use crate::character::{Controller, Hold};
use crate::record::*;
use crate::stored::*;
use glam::{DVec2, DVec3};

/// The share of its radius by which a character may be off the start of a link when it sets off.
const LEEWAY: f64 = 0.6;
/// Seconds that a crossing may take beyond twice what its length asks.
const PATIENCE: f32 = 3.0;

/// One way, in the mesh's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Link {
    pub start: DVec3,
    pub end: DVec3,
    /// A `NAV_LINK_` value.
    pub kind: u32,
    pub cost: f32,
    pub key: u32,
}

stored!(Link = Link::default(); {
    start: Place, end: Place, kind: UpTo(NAV_LINK_MANTLE as u64), cost: Real::Within(1e9), key: WHOLE,
});

impl Link {
    /// Metres across the map.
    #[inline]
    pub fn length(&self) -> f64 {
        flat(self.start).distance(flat(self.end))
    }

    /// `barred` is `NAV_PATH_` bits.
    #[inline]
    pub(super) fn is_among(&self, barred: u32) -> bool {
        match self.kind {
            NAV_LINK_DROP => barred & NAV_PATH_NO_DROPS != 0,
            NAV_LINK_JUMP => barred & NAV_PATH_NO_JUMPS != 0,
            NAV_LINK_LADDER => barred & NAV_PATH_LADDERS == 0,
            NAV_LINK_MANTLE => barred & NAV_PATH_MANTLES == 0,
            _ => false,
        }
    }
}

impl Settings {
    /// Metres from a link's start within which a character sets off, and from its end at which it is over.
    #[inline]
    pub fn leeway(&self) -> f64 {
        LEEWAY * self.radius
    }

    /// The fastest that a character should come to a link that goes by `span`. It could not slow down in the air.
    pub fn take_off_speed(&self, body: &Body, span: DVec3) -> f64 {
        let desc = &body.controller.rules.desc;
        self.flight_speed(desc, if span.y < 0.0 { 0.0 } else { desc.jump_speed.into() }, span)
    }

    /// No faster than takes one who rises at `climb` by `span` as it lands, or than it could stop from.
    fn flight_speed(&self, desc: &CharacterDesc, climb: f64, span: DVec3) -> f64 {
        let (gravity, left) = (f64::from(self.walker.gravity).max(1e-3), flat(span).length());
        let flight = (climb + (climb * climb - 2.0 * gravity * span.y).max(0.0).sqrt()) / gravity;
        let stoppable = (f64::from(desc.air_acceleration) * left).sqrt();
        (left / flight.max(1e-3)).max(stoppable).min(self.desc.link_speed.into())
    }
}

/// A character as a crossing sees it, in the mesh's space.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub controller: &'a Controller,
    pub feet: DVec3,
    pub velocity: DVec3,
}

impl<'a> Body<'a> {
    /// `position` is the controller's, in the world.
    #[inline]
    pub fn new(controller: &'a Controller, position: DVec3, space: &Space) -> Self {
        let feet = space.to_mesh(position) + DVec3::Y * f64::from(controller.rules.lowest);
        Self { controller, feet, velocity: space.vector_to_mesh(controller.own_velocity().as_dvec3()) }
    }
}

/// What is done to the jump button.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Button {
    #[default]
    Untouched,
    Press,
    Hold,
    Release,
    /// Pressed and let go at once.
    Tap,
}

impl Button {
    #[inline]
    pub fn apply(self, controller: &mut Controller) {
        if self != Self::Untouched {
            let control = &mut controller.motion.control;
            (control.jump_held, controller.resting) = (matches!(self, Self::Press | Self::Hold), None);
            control.jump_pressed |= matches!(self, Self::Press | Self::Tap);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crossing {
    pub link: Link,
    seconds: f32,
    has_jumped: bool,
}

stored!(Crossing = Crossing::default(); { link: Nested, seconds: SECONDS, has_jumped: Flag });

pub(super) enum Progress {
    /// The velocity to wish for, on the map.
    Going(DVec2, Button),
    Over,
    Failed,
}

impl Crossing {
    pub(super) fn new(link: Link) -> Self {
        Self { link, ..Self::default() }
    }

    pub(super) fn has_jumped(&self) -> bool {
        self.has_jumped
    }

    /// What it does as it ends. One that is held up on a ladder, as by another who comes the other way, jumps off.
    pub(super) fn last_button(&self, body: &Body) -> Button {
        match self.link.kind {
            NAV_LINK_LADDER if !body.controller.is_grounded() => Button::Tap,
            _ if self.has_jumped => Button::Release,
            _ => Button::Untouched,
        }
    }

    pub(super) fn advance(&mut self, body: &Body, settings: &Settings, dt: f32) -> Progress {
        let (Link { start, end, kind, .. }, controller) = (self.link, body.controller);
        let (desc, is_grounded, top_speed) =
            (&controller.rules.desc, controller.is_grounded(), f64::from(settings.desc.link_speed));
        let (to_end, rise) = (flat(end - body.feet), end.y - body.feet.y);
        let (left, way) = (to_end.length(), flat(end - start).normalize_or_zero());
        let is_level = rise.abs() < f64::from(settings.climb).max(settings.radius) + 0.5 * settings.cell;
        if is_grounded
            && is_level
            && (left < settings.leeway() || to_end.dot(way) < 0.0 && left < 3.0 * settings.radius)
        {
            return Progress::Over;
        } else if kind == NAV_LINK_HOST {
            // It is over for one that the host has put down anywhere else, too.
            let has_left = is_grounded && body.feet.distance(start) > 2.0 * settings.radius + settings.height();
            let is_riding = controller.motion.ride.platform_velocity() != glam::Vec3::ZERO;
            return if has_left && !is_riding {
                Progress::Failed
            } else {
                Progress::Going(DVec2::ZERO, Button::Untouched)
            };
        }
        let is_climbing = controller.motion.ride.hold == Hold::Held;
        self.seconds += if is_climbing && body.velocity.y * rise > 0.0 { 0.0 } else { dt };
        let has_missed = is_grounded && self.has_jumped && body.velocity.y <= 0.0 && !is_level;
        if has_missed || self.seconds > PATIENCE + 2.0 * (start.distance(end) / top_speed) as f32 {
            return Progress::Failed;
        }

        if kind == NAV_LINK_LADDER || is_climbing {
            // On a ladder it is right over or under its end, and which way it wishes says whether it goes up or down.
            let heading = if is_grounded { to_end.normalize_or(way) } else { way };
            return Progress::Going(
                heading * top_speed,
                if self.has_jumped { Button::Hold } else { Button::Untouched },
            );
        }

        let is_to_jump = matches!(kind, NAV_LINK_JUMP | NAV_LINK_MANTLE) && !self.has_jumped;
        let climb = if is_to_jump { desc.jump_speed.into() } else { body.velocity.y };
        let is_walking = is_grounded && !is_to_jump && (is_level || kind != NAV_LINK_DROP);
        let speed = if is_walking { top_speed } else { settings.flight_speed(desc, climb, end - body.feet) };
        let wish = to_end.normalize_or_zero() * speed.min(left / f64::from(dt.max(1e-6)));
        if !is_to_jump {
            return Progress::Going(wish, if self.has_jumped { Button::Hold } else { Button::Untouched });
        }

        let gone = flat(body.feet - start).dot(way);
        let is_up_to_speed = flat(body.velocity).distance(wish) < 0.15 * speed + 0.2;
        let is_held_back = controller.motion.flags & STATE_ON_WALL != 0;
        self.has_jumped = gone >= 0.0 && is_up_to_speed || gone > settings.radius || is_held_back;
        Progress::Going(wish, if self.has_jumped { Button::Press } else { Button::Untouched })
    }
}
