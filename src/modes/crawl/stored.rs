//! Crawlers as bytes.

use super::route::Leg;
use super::{Crawler, Destination, Route};
use crate::collide::sphere::Track;
use crate::math::WorldBox;
use crate::record::*;
use crate::stored::*;
use glam::{DVec3, Vec3};

// In bytes, its carrier's teleports are 1 if that has jumped since, and its graph's id is the graph's key.
stored!(Crawler = Crawler { seeking: false, ..Crawler::new(CrawlerDesc::default(), Vec3::Y) }; {
    axes: Real::Unit, rotation: Real::Unit, previous_rotation: Real::Unit, velocity: SPEED,
    carrier: Pair(Real::Unit, UpTo(1)), route: Maybe(Checked(Route::check)), desc: Checked(check_desc),
    flight_left: Real::Within(LONGEST_LAUNCH), seeking: Flag, left: Unhashed(Maybe(Id::Any)),
});

stored!(Route = Route::new([].into(), Destination::nowhere(), 0.0); {
    waypoints: List(Nested), next: WHOLE, goal: Nested, stray: LENGTH, leg: Maybe(Nested),
    status: UpTo(FOLLOW_BLOCKED as u64), seconds_stalled: SECONDS, has_launched: Flag, lost: Flag,
    replans: UpTo(1 << 16), trouble: List(Nested),
});

stored!(Destination = Destination::nowhere(); { graph: Unhashed(Nested), place: Place, desc: Checked(PathDesc::check) });

stored!(Graph = Graph::default(); { id: Key });

stored!(Waypoint = Waypoint::default(); {
    position: Place, normal: Real::UnitOrZero, kind: UpTo(LINK_LAUNCH as u64), length: LENGTH,
} skip { reserved });

stored!(Leg = Leg { track: Track::default(), allowance: 0.0 }; { track: Nested, allowance: LENGTH });

stored!(Track = Track::default(); { from: Place, to: Place, across: Real::UnitOrZero, stray: LENGTH });

stored!(WorldBox = WorldBox { min: DVec3::ZERO, max: DVec3::ZERO }; { min: Place, max: Place });

fn check_desc(desc: &CrawlerDesc) -> Result<()> {
    desc.checked().map(drop)
}

impl Destination {
    fn nowhere() -> Self {
        Self { graph: Graph::default(), place: DVec3::ZERO, desc: PathDesc::default() }
    }
}

impl Route {
    fn check(&self) -> Result<()> {
        if self.next > self.waypoints.len() {
            return Err(check::invalid("next", self.next, format_args!("at most {}", self.waypoints.len())));
        }
        Ok(())
    }
}
