//! Keeping one character on its corridor. In a tick it reads the mesh and writes only itself; when it needs a search
//! it says so, and `requests.rs` serves it before a later tick.

use super::corridor::{Corner, CornerKind, Corridor, Step};
use super::link::{Body, Button, Crossing, Link, Progress};
use super::navmesh::Navmesh;
use super::path::Bend;
use super::query::{Place, remoteness};
use super::search::NO_LINK;
use super::space::flat;
use super::tile::PolygonId;
use crate::record::*;
use crate::scene::is_character;
use crate::stored::{self, *};
use glam::{DVec2, DVec3};

/// The most steps that are looked at for the next corner.
const HORIZON: usize = 40;
/// Seconds for which the next corner is kept while it stays in one polygon.
const KEPT_FOR: f32 = 0.1;
/// A goal is searched for again once it has moved by this share of the way that is left.
const STRAYED: f64 = 0.2;
/// Seconds for which it keeps to its choice between a queue at a link and the way round.
const WARY_FOR: f32 = 10.0;

/// Where a character is to go, in the mesh's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Destination {
    pub point: DVec3,
    /// If it is to get this many metres away from the point.
    pub flee: Option<f32>,
}

/// What lies next on the way, in the mesh's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    /// The mesh is nowhere near it.
    Unknown,
    /// It has no corridor yet.
    Waiting,
    /// It can go straight to this, the end of its corridor.
    Straight(DVec3),
    Corner(Ahead),
    /// It is on a link, and must wish for this velocity on the map.
    Crossing(DVec2),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ahead {
    /// On the very edge of the mesh, unless `side` is 0.
    pub corner: DVec3,
    /// 1 if it is passed with it on the left, as `perp` turns on the map; -1 on the right; 0 if it is to be stood on.
    pub side: f32,
    /// The corners after it, as far as it takes to stop. The last of those is repeated.
    pub onward: [DVec3; 4],
    /// About how many metres are left from the corner.
    pub left: f32,
    /// The corner is the start of a link, which must be come to no faster than links are crossed, and along it.
    pub is_link: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    None,
    /// Its corridor will do, but there may be a better one.
    Soon,
    Now,
}

#[derive(Debug, Default)]
pub(crate) struct Guide {
    /// The mesh's handle. In bytes, its key.
    pub mesh: u64,
    pub(super) corridor: Corridor,
    /// As it was last given, and as it was when the corridor was searched for.
    pub(super) destination: Option<Destination>,
    pub(super) sought: Option<DVec3>,
    /// The mesh's digest at that search, and whether that got there.
    pub(super) digest: u64,
    pub(super) arrives: bool,
    pub(super) need: Need,
    /// Ticks for which it has had that need.
    pub(super) waited: u32,
    /// `NAV_PATH_` bits.
    pub(super) barred: u32,
    /// `None` if the end is in sight. It holds for `kept` more seconds.
    ahead: Option<Ahead>,
    pub(super) kept: f32,
    crossing: Option<Crossing>,
    /// Where the corridor ended when it was last measured, unless it has changed since.
    pub(super) measured_to: Option<DVec3>,
    /// Seconds for which it goes by no found link; and the most metres that it would go instead, or 0 if it would not.
    wary_for: f32,
    way_round: f32,
    /// What it does with the jump button in this tick.
    pub button: Button,
}

cloned_in_place!(Guide {
    mesh,
    corridor,
    destination,
    sought,
    digest,
    arrives,
    need,
    waited,
    barred,
    ahead,
    kept,
    crossing,
    measured_to,
    wary_for,
    way_round,
    button
});

stored!(Guide = Guide::default(); {
    mesh: Key, corridor: Nested, destination: Maybe(Nested), sought: Maybe(stored::Place), digest: WHOLE, arrives: Flag, need: WHOLE,
    waited: WHOLE, barred: WHOLE, ahead: Maybe(Nested), kept: SECONDS, crossing: Maybe(Nested),
    measured_to: Maybe(stored::Place), wary_for: SECONDS, way_round: FINITE,
} skip { button });
stored!(Destination = Destination::default(); { point: stored::Place, flee: Maybe(LENGTH) });
stored!(Ahead = Ahead::default(); { corner: stored::Place, side: Real::Within(1.0), onward: Onward, left: FINITE, is_link: Flag });
stored!(Corridor = Corridor::default(); { steps: List(Nested), start: stored::Place, end: stored::Place });
stored!(Step = Step { link: NO_LINK, ..Step::default() }; { polygon: Nested, link: WHOLE, left: FINITE });
stored!(PolygonId = PolygonId::default(); { tile: super::settings::AnyTile, index: WHOLE });

#[derive(Clone, Copy)]
struct Onward;

impl Form<[DVec3; 4]> for Onward {
    fn write(self, places: &[DVec3; 4], out: &mut Writer) {
        places.iter().for_each(|place| stored::Place.write(place, out));
    }

    fn read(self, input: &mut Reader) -> Read<[DVec3; 4]> {
        let mut places = [DVec3::ZERO; 4];
        places.iter_mut().try_for_each(|place| stored::Place.read(input).map(|read| *place = read))?;
        Ok(places)
    }

    fn is_implied(self, _: &[DVec3; 4], _: &[DVec3; 4], _: &Writer) -> bool {
        false
    }
}

impl From<Need> for u64 {
    fn from(need: Need) -> Self {
        need as Self
    }
}

impl TryFrom<u64> for Need {
    type Error = ();

    fn try_from(number: u64) -> std::result::Result<Self, ()> {
        [Self::None, Self::Soon, Self::Now].into_iter().find(|&need| need as u64 == number).ok_or(())
    }
}

impl Guide {
    pub fn new(mesh: u64) -> Self {
        Self { mesh, ..Self::default() }
    }

    /// Where it is on the mesh, as of its last tick with a goal.
    #[inline]
    pub fn place(&self) -> Option<Place> {
        self.corridor.start_place()
    }

    /// The link that it is crossing.
    #[inline]
    pub fn link(&self) -> Option<&Link> {
        self.crossing.as_ref().map(|crossing| &crossing.link)
    }

    #[inline]
    pub fn is_end_in_sight(&self) -> bool {
        self.sought.is_some() && self.kept > 0.0 && self.ahead.is_none() && self.crossing.is_none()
    }

    /// Whether it has first asked for a search in this tick.
    #[inline]
    pub fn has_just_asked(&self) -> bool {
        self.waited == 1
    }

    /// A `SEARCH_` value for its corridor.
    pub fn outcome(&self) -> u32 {
        match self.sought {
            _ if self.destination.is_some() && self.corridor.steps.is_empty() => SEARCH_NO_START,
            None => SEARCH_NO_GOAL,
            Some(_) if self.arrives => SEARCH_FOUND,
            Some(_) => SEARCH_PARTIAL,
        }
    }

    /// The corners that are left, each with the link that leads to it.
    pub fn path(&self, mesh: &Navmesh) -> Vec<Bend> {
        if self.sought.is_some() { mesh.straighten(&self.corridor) } else { Vec::new() }
    }

    /// The memory that a copy takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.corridor.steps[..])
    }

    /// `links` is `NAV_PATH_` bits.
    #[inline]
    pub fn allow(&mut self, links: u32) {
        if std::mem::replace(&mut self.barred, links) != links && self.sought.is_some() {
            self.need = Need::Now;
        }
    }

    /// Forgets its way, when it has no goal any more.
    pub fn stop(&mut self) {
        let is_holding = self.crossing.is_some_and(|crossing| crossing.has_jumped());
        let mut steps = std::mem::take(&mut self.corridor.steps);
        steps.clear();
        *self = Self { corridor: Corridor { steps, ..Corridor::default() }, ..Self::new(self.mesh) };
        self.button = if is_holding { Button::Release } else { Button::Untouched };
    }

    /// Moves it on by one tick.
    #[inline]
    pub fn advance(&mut self, mesh: &Navmesh, body: &Body, destination: Destination, dt: f32) -> Way {
        self.button = Button::Untouched;
        let near = 2.0 * mesh.settings.radius;
        let is_at = |link: &Link| link.kind == NAV_LINK_HOST && link.start.distance(body.feet) < near;
        let Some(awaited) = self.link().copied().filter(is_at).filter(|_| !body.controller.motion.fresh) else {
            let crossing = self.cross(mesh, body, dt);
            return crossing.map_or_else(|| self.follow(mesh, body, destination, dt), Way::Crossing);
        };
        // It waits for the host only for as long as that link is its way.
        let way = self.follow(mesh, body, destination, dt);
        match self.link_within(mesh, body, 2.0 * near).filter(|(next, _)| *next == awaited) {
            Some((_, step)) => self.corridor.steps.truncate(step + 1),
            None if way == Way::Waiting => {}
            None => self.crossing = None,
        }
        self.crossing.map_or(way, |_| Way::Crossing(DVec2::ZERO))
    }

    #[inline]
    fn follow(&mut self, mesh: &Navmesh, body: &Body, destination: Destination, dt: f32) -> Way {
        let polygon = self.place().map(|place| place.polygon);
        if !self.follow_body(mesh, body) {
            self.destination = Some(destination);
            return Way::Unknown;
        }
        self.weigh_way_round(dt);
        let has_moved_end = self.follow_goal(mesh, destination);
        self.waited = if self.need == Need::None { 0 } else { self.waited.saturating_add(1) };
        if self.sought.is_none() {
            return Way::Waiting;
        }
        self.kept -= dt;
        let is_near = |ahead: Ahead| flat(ahead.corner).distance(flat(body.feet)) < 2.0 * mesh.settings.radius;
        if self.kept < 0.5 * dt
            || polygon != self.place().map(|place| place.polygon)
            || self.ahead.map_or(has_moved_end, is_near)
        {
            self.look_ahead(mesh, body);
        }
        self.ahead.map_or(Way::Straight(self.corridor.end), Way::Corner)
    }

    /// Whether the body was on the mesh in its last tick, and not only near it.
    #[inline]
    pub fn is_on_mesh(&self, mesh: &Navmesh, body: &Body) -> bool {
        self.place().is_some_and(|place| place.point.distance(body.feet) < 2.0 * mesh.settings.radius)
    }

    /// Works out exactly how much of its way is left, which settles who goes first in a crowd.
    #[inline]
    pub fn measure(&mut self, mesh: &Navmesh) {
        let is_stale = |end: DVec3| end.distance(self.corridor.end) > mesh.settings.radius;
        if self.sought.is_some() && self.crossing.is_none() && self.measured_to.is_none_or(is_stale) {
            self.corridor.measure(mesh);
            (self.measured_to, self.kept) = (Some(self.corridor.end), 0.0);
        }
    }

    /// If a link lies ahead, has it look for a way without one, and take that if it is no longer than `most` metres.
    pub fn leave_queue(&mut self, most: f32) {
        if self.wary_for == 0.0 && self.arrives && self.corridor.has_link_within(HORIZON) {
            (self.wary_for, self.way_round, self.need) = (WARY_FOR, most, Need::Now);
        }
    }

    #[inline]
    fn weigh_way_round(&mut self, dt: f32) {
        self.wary_for = (self.wary_for - dt).max(0.0);
        let is_too_far = |step: &Step| !self.arrives || step.left > self.way_round;
        if self.way_round == 0.0 || self.wary_for == 0.0 && self.arrives {
            self.way_round = 0.0;
        } else if self.need == Need::None && self.corridor.steps.last().is_some_and(is_too_far) {
            (self.way_round, self.sought) = (0.0, None);
        }
    }

    /// The `NAV_PATH_` bits for its next search.
    pub(super) fn path_flags(&self) -> u32 {
        if self.way_round > 0.0 { NAV_PATH_NO_DROPS | NAV_PATH_NO_JUMPS } else { self.barred }
    }

    /// The link that is next on its way, if that starts within `reach`.
    #[inline]
    pub fn link_within(&self, mesh: &Navmesh, body: &Body, reach: f64) -> Option<(Link, usize)> {
        self.ahead.filter(|ahead| ahead.is_link && flat(ahead.corner).distance(flat(body.feet)) < reach)?;
        let corner =
            self.corridor.corner_after(mesh, flat(self.corridor.start), self.corridor.steps.len() - 1, HORIZON);
        if let CornerKind::Link(link) = corner.kind { Some((link, corner.step)) } else { None }
    }

    /// Sets off over what `link_within` gave, if it is at the start. Returns the first wish.
    pub fn set_off(&mut self, mesh: &Navmesh, body: &Body, (link, step): (Link, usize)) -> Option<DVec2> {
        if flat(self.ahead?.corner).distance(flat(body.feet)) >= mesh.settings.leeway()
            || !body.controller.is_grounded()
        {
            return None;
        }
        self.corridor.steps.truncate(step + 1);
        self.crossing = Some(Crossing::new(link));
        self.cross(mesh, body, 0.0)
    }

    /// The wish, if it is on a link.
    #[inline]
    fn cross(&mut self, mesh: &Navmesh, body: &Body, dt: f32) -> Option<DVec2> {
        let crossing = self.crossing.as_mut()?;
        // Once it is across, those who stand round the link's end are to be steered among, not pressed against.
        let is_among_others = body.controller.is_grounded()
            && crossing.link.kind != NAV_LINK_HOST
            && body.feet.distance_squared(crossing.link.end) < body.feet.distance_squared(crossing.link.start)
            && body.controller.touches.iter().any(|touch| is_character(touch.id));
        let progress = if body.controller.motion.fresh || is_among_others {
            Progress::Over
        } else {
            crossing.advance(body, &mesh.settings, dt)
        };
        if let Progress::Going(wish, button) = progress {
            self.button = button;
            return Some(wish);
        }
        self.button = crossing.last_button(body);
        let end = crossing.link.end;
        (self.crossing, self.kept) = (None, 0.0);
        if matches!(progress, Progress::Over) && self.corridor.steps.len() > 1 {
            self.corridor.steps.pop();
            self.corridor.start = end;
        }
        None
    }

    /// Brings the corridor's start to where the body now is. Returns false if the mesh is nowhere near.
    #[inline]
    fn follow_body(&mut self, mesh: &Navmesh, body: &Body) -> bool {
        let (settings, feet) = (&mesh.settings, body.feet);
        let slid = self.place().and_then(|from| mesh.slide(from, flat(feet)));
        let is_on = |place: &Place| {
            let (off, above) = (flat(place.point).distance_squared(flat(feet)), feet.y - place.point.y);
            let highest = if body.controller.is_grounded() { 0.5 * settings.height() } else { f64::INFINITY };
            off <= 2.0 * settings.cell * settings.cell && (-0.5 * settings.height()..highest).contains(&above)
        };
        if let Some((place, entered)) = slid.as_ref().filter(|(place, _)| is_on(place)) {
            self.corridor.move_start(place.point, entered);
            return true;
        }
        // At the rim of a stairwell the stairs are near too, but it is not on them.
        let underfoot =
            body.controller.is_grounded().then(|| mesh.nearest_underfoot(feet, 2.0 * settings.radius)).flatten();
        let remoteness = if underfoot.is_some() { DVec3::distance_squared } else { remoteness };
        let Some(nearest) = underfoot.or_else(|| mesh.nearest(feet, settings.attach_distance())) else {
            (self.sought, self.need) = (None, Need::None);
            self.corridor.steps.clear();
            return false;
        };
        match slid.filter(|(place, _)| remoteness(place.point, feet) <= remoteness(nearest.point, feet) + 1e-9) {
            Some((place, entered)) => self.corridor.move_start(place.point, &entered),
            None => {
                self.corridor.reset(nearest);
                (self.sought, self.kept) = (None, 0.0);
            }
        }
        true
    }

    /// Draws the corridor's end after the goal, and asks for a search when that will not do. Returns whether the end is
    /// in another polygon.
    #[inline]
    fn follow_goal(&mut self, mesh: &Navmesh, destination: Destination) -> bool {
        let before = self.destination.replace(destination);
        let Some((sought, end)) = self.sought.zip(self.corridor.end_place()) else {
            self.need = Need::Now;
            return false;
        };
        let mut need = if self.digest == mesh.digest { Need::None } else { Need::Soon };
        let mut has_moved_end = false;
        if before != Some(destination) {
            let left = self.ahead.map_or(flat(end.point), |it| flat(it.corner)).distance(flat(self.corridor.start));
            let left = left + self.ahead.map_or(0.0, |ahead| ahead.left.into());
            let is_drawn = destination.flee.is_none() && self.arrives;
            if let Some((place, entered)) = is_drawn.then(|| mesh.slide(end, flat(destination.point))).flatten() {
                self.corridor.move_end(place.point, &entered);
                has_moved_end = !entered.is_empty();
            }
            let is_there = is_drawn && mesh.is_at(self.corridor.end, destination.point);
            let strayed = sought.distance(destination.point);
            let leap = before.map_or(0.0, |before| before.point.distance(destination.point));
            if before.map(|it| it.flee) != Some(destination.flee) || !is_there && leap > mesh.settings.attach_distance()
            {
                // It is another goal altogether, to which the old way may not lead at all.
                (self.sought, need) = (None, Need::Now);
            } else if is_there && self.ahead.is_none() && mesh.areas.is_empty() && !has_moved_end {
                self.sought = Some(destination.point);
            } else if strayed > (STRAYED * left).max(2.0 * mesh.settings.radius) || is_drawn && !is_there {
                need = Need::Soon;
            }
        }
        self.need = self.need.max(need);
        has_moved_end
    }

    #[inline(never)]
    fn look_ahead(&mut self, mesh: &Navmesh, body: &Body) {
        let corners = |corridor: &Corridor| {
            let first = corridor.corner_after(mesh, flat(corridor.start), corridor.steps.len() - 1, HORIZON);
            let is_turn = matches!(first.kind, CornerKind::Turn(_));
            (first, if is_turn { corridor.corner_past(mesh, &first, HORIZON) } else { first })
        };
        let (mut first, mut second) = corners(&self.corridor);
        if matches!(first.kind, CornerKind::Turn(_)) && self.corridor.cut_to(mesh, &second) {
            (first, second) = corners(&self.corridor);
            self.measured_to = None;
        }
        let is_lost_end = second.kind == CornerKind::End
            && flat(second.point).distance(
                mesh.polygon(self.corridor.steps[0].polygon)
                    .map_or(DVec2::INFINITY, |it| it.nearest(flat(second.point))),
            ) > mesh.settings.cell;
        if second.kind == CornerKind::Break || is_lost_end {
            self.need = Need::Now;
        }
        let left =
            |corner: &Corner| if corner.kind == CornerKind::End { 0.0 } else { self.corridor.steps[corner.step].left };
        let left = flat(first.point).distance(flat(second.point)) as f32 + left(&second);
        let (mut onward, mut last, mut gone) = ([second.point; 4], second, flat(second.point - body.feet).length());
        let stopping = body.velocity.length_squared() / f64::from(body.controller.rules.desc.ground_acceleration);
        for index in 1..onward.len() {
            if matches!(last.kind, CornerKind::Turn(_)) && gone < stopping + 2.0 * mesh.settings.radius {
                last = self.corridor.corner_past(mesh, &last, HORIZON);
                gone += flat(last.point - onward[index - 1]).length();
            }
            onward[index] = last.point;
        }
        let ahead = Ahead { corner: first.point, side: 0.0, onward, left, is_link: false };
        self.kept = KEPT_FOR;
        self.ahead = match first.kind {
            CornerKind::End => None,
            CornerKind::Turn(side) => Some(Ahead { side, ..ahead }),
            CornerKind::Horizon | CornerKind::Break => Some(ahead),
            CornerKind::Link(link) => Some(Ahead { onward: [link.end; 4], is_link: true, ..ahead }),
        };
    }
}
