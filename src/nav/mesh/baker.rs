//! A mesh with all that keeps it up to date: what has changed, and the tile that is being worked on.

use super::bake::Bake;
use super::ground::Ground;
use super::level::Level;
use super::link::Link;
use super::linking::Linking;
use super::navmesh::{Area, HostLink, Navmesh};
use super::search::Search;
use super::settings::{Coord, Settings, Tiles, Walker};
use super::space::turned;
use super::survey::{Survey, check_tiles};
use crate::collide::Scratch;
use crate::math::WorldBox;
use crate::record::*;
use crate::scene::{Ignored, RigidPose, Scene};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Metres round the colliders and characters for which a plane is baked.
const PLANE_MARGIN: f64 = 20.0;
/// The memory that a tile may take while it waits, and once it is baked.
const BYTES_WAITING: usize = 32;
const BYTES_BAKED: usize = 1 << 16;

/// A copy shares all but what then changes.
#[derive(Clone, Debug)]
pub(crate) struct Baker {
    pub mesh: Navmesh,
    /// Seconds of ticks since it was made.
    pub clock: f64,
    pub(super) backlog: Arc<Backlog>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Backlog {
    survey: Survey,
    /// The tiles that planes are baked in. It only grows.
    pub plane: Tiles,
    pub unbaked: BTreeSet<Coord>,
    pub unlinked: BTreeSet<Coord>,
    /// The last tile that was begun. They take turns, so one that keeps changing holds up no other.
    last: Coord,
    job: Option<Job>,
    /// Tiles baked or linked since it was last up to date.
    done: u32,
    pub has_been_whole: bool,
}

#[derive(Clone, Debug)]
enum Job {
    Bake(Box<Bake>),
    Link(Linking),
}

impl Baker {
    /// `walker` is the character that `desc` names, if it names one.
    pub fn new(desc: &NavmeshDesc, walker: Walker, home: RigidPose, characters: WorldBox) -> Result<Self> {
        let mut baker = Self::with_settings(Settings::new(desc.checked()?, walker, home));
        let settings = &baker.mesh.settings;
        let plane = match settings.bounds() {
            Some(_) => window(settings),
            None if characters == WorldBox::EMPTY => Tiles::NONE,
            None => settings.tiles_round(&settings.home_space().box_to_mesh(&characters).grown(PLANE_MARGIN)),
        };
        Arc::make_mut(&mut baker.backlog).plane = plane;
        Ok(baker)
    }

    pub(super) fn with_settings(settings: Settings) -> Self {
        Self { mesh: Navmesh::new(settings), clock: 0.0, backlog: Arc::default() }
    }

    /// Whether it has yet to be baked for the first time.
    #[inline]
    pub fn is_new(&self) -> bool {
        !self.backlog.has_been_whole
    }

    /// Whether a collider is not in the mesh because it keeps moving.
    #[inline]
    pub fn leaves_out(&self, collider: u64) -> bool {
        self.left_out().contains(&collider)
    }

    #[inline]
    pub fn left_out(&self) -> &Ignored {
        &self.backlog.survey.moving
    }

    /// For a mesh that follows a recording, and is not baked here.
    pub(super) fn set_progress(&mut self, is_new: bool, left_out: Ignored) {
        let backlog = Arc::make_mut(&mut self.backlog);
        (backlog.has_been_whole, backlog.survey.moving) = (!is_new, left_out);
    }

    pub fn update(
        &mut self,
        scene: &Scene,
        budget: u32,
        search: &mut Search,
        scratch: &mut Scratch,
    ) -> Result<NavmeshStatus> {
        let (settings, mut work) = (self.mesh.settings.clone(), 0_u32);
        if !(self.backlog.survey.is_current(scene, settings.space(scene)) && self.backlog.is_empty()) {
            let backlog = Arc::make_mut(&mut self.backlog);
            backlog.look_for_changes(&settings, scene, self.clock)?;
            while work < budget && !backlog.is_empty() {
                let used = backlog.advance(&mut self.mesh, scene, budget - work, (search, scratch))?;
                work = work.saturating_add(used).min(u32::MAX - 1);
            }
            if backlog.is_empty() {
                (backlog.done, backlog.has_been_whole) = (0, true);
            }
        }
        // Each tile that waits to be baked is then to be linked too.
        let Backlog { unbaked, unlinked, done, .. } = &*self.backlog;
        let left = 2 * unbaked.len() + unlinked.len();
        let progress =
            if left == 0 { 1.0 } else { (*done as f32 / (*done as usize + left) as f32).min(1.0 - f32::EPSILON) };
        let Navmesh { polygons, links, digest, .. } = self.mesh;
        let (waiting_tiles, tiles) = (unbaked.len() as u32, self.mesh.tile_count() as u32);
        Ok(NavmeshStatus { progress, work, waiting_tiles, tiles, polygons, links, digest })
    }

    pub fn set_link(&mut self, scene: &Scene, link: &NavLink) {
        let (space, NavLink { kind, cost, key, flags, .. }) = (self.mesh.settings.space(scene), *link);
        let [start, end] = [link.start, link.end].map(|point| space.to_mesh(point.glam()));
        let (is_both_ways, is_disabled) = (flags & NAV_WAY_BOTH != 0, flags & NAV_WAY_DISABLED != 0);
        self.mesh.set_host_link(
            key,
            Some(HostLink { link: Link { start, end, kind, cost, key }, is_both_ways, is_disabled }),
        );
    }

    /// Returns whether there was one.
    pub fn remove_link(&mut self, key: u32) -> bool {
        let was_there = self.mesh.host_links.contains_key(&key);
        self.mesh.set_host_link(key, None);
        was_there
    }

    pub fn set_area(&mut self, scene: &Scene, area: &NavArea) -> Result<()> {
        let space = self.mesh.settings.space(scene);
        let rotation = turned(check::rotation_or_none("rotation", area.rotation)?, |axis| space.vector_to_mesh(axis));
        let (NavArea { key, cost, flags, .. }, centre) = (*area, space.to_mesh(area.position.glam()));
        self.change_area(
            key,
            Some(Area { key, centre, rotation, half: area.half_extents.glam(), cost, is_closed: flags != 0 }),
        );
        Ok(())
    }

    /// Returns whether there was one.
    pub fn remove_area(&mut self, key: u32) -> bool {
        self.change_area(key, None).is_some()
    }

    fn change_area(&mut self, key: u32, new: Option<Area>) -> Option<Area> {
        let (old, settings) = (self.mesh.set_area(key, new), self.mesh.settings.clone());
        let zones = [old, new].map(|area| area.map(|area| area.zone(&settings)));
        let was_opened_or_closed = old.is_some_and(|it| it.is_closed) != new.is_some_and(|it| it.is_closed);
        for tiles in zones.iter().flatten().map(|zone| settings.tiles_round(&zone.bounds())) {
            let touched: Vec<Coord> = self.mesh.coords_in(tiles).filter(|&it| self.mesh.tile(it).is_some()).collect();
            if zones[0] != zones[1] {
                let backlog = Arc::make_mut(&mut self.backlog);
                backlog.drop_job_in(tiles);
                backlog.unbaked.extend(touched);
            } else if was_opened_or_closed {
                touched.into_iter().for_each(|coord| Arc::make_mut(&mut self.backlog).relink_round(&self.mesh, coord));
            }
        }
        old
    }
}

/// All the tiles that a mesh may have.
fn window(settings: &Settings) -> Tiles {
    settings.bounds().map_or(Tiles::ALL, |bounds| settings.tiles_round(&settings.home_space().box_to_mesh(&bounds)))
}

impl Backlog {
    fn is_empty(&self) -> bool {
        self.unbaked.is_empty() && self.unlinked.is_empty()
    }

    fn drop_job_in(&mut self, tiles: Tiles) {
        self.job.take_if(|job| !matches!(job, Job::Bake(bake) if !tiles.holds(bake.tile)));
    }

    fn look_for_changes(&mut self, settings: &Settings, scene: &Scene, now: f64) -> Result<()> {
        // On a copy, so that a refusal loses no change.
        let (mut survey, mut changed, mut plane) = (self.survey.clone(), Vec::new(), self.plane);
        survey.refresh((settings, window(settings)), scene, now, |tiles| {
            room::reserve("the navigation mesh's changes", &mut changed, 1).map(|()| changed.push(tiles))
        })?;
        if !changed.is_empty()
            && settings.bounds().is_none()
            && let (solid, true) = survey.extent()
        {
            let margin = (PLANE_MARGIN / settings.tile_size()).ceil() as i32;
            let solid = if solid.union(plane).count() == 0 { Tiles { first: [0; 2], last: [0; 2] } } else { solid };
            let round = Tiles {
                first: solid.first.map(|at| at.saturating_sub(margin)),
                last: solid.last.map(|at| at.saturating_add(margin)),
            };
            plane = if solid.count() == 0 { plane } else { plane.union(round) };
            changed.extend((plane != self.plane).then_some(Tiles::ALL));
        }
        changed.iter_mut().filter(|tiles| **tiles == Tiles::ALL).for_each(|tiles| *tiles = plane);
        changed.sort_unstable_by_key(|tiles| (tiles.first, tiles.last));
        changed.dedup();
        changed.iter().try_for_each(|tiles| check_tiles(tiles.count()))?;
        let most = changed.iter().map(|tiles| tiles.count()).sum::<u64>().min(2 * u64::from(LIMITS.navmesh_tiles));
        room::ask("the navigation mesh's tiles", most as usize, BYTES_WAITING)?;
        for tiles in changed {
            self.drop_job_in(tiles);
            self.unbaked.extend(tiles.iter());
            check_tiles(self.unbaked.len() as u64)?;
        }
        (self.survey, self.plane) = (survey, plane);
        Ok(())
    }

    pub fn relink_round(&mut self, mesh: &Navmesh, coord: Coord) {
        self.job.take_if(|job| matches!(job, Job::Link(_)));
        if mesh.settings.desc.link_length > 0.0 {
            self.unlinked.extend(mesh.settings.ring(coord).iter().filter(|&coord| mesh.tile(coord).is_some()));
        }
    }

    /// Takes one step, and returns the budget that it used.
    fn advance(
        &mut self,
        mesh: &mut Navmesh,
        scene: &Scene,
        budget: u32,
        (search, scratch): (&mut Search, &mut Scratch),
    ) -> Result<u32> {
        let (settings, moving) = (mesh.settings.clone(), self.survey.moving.clone());
        let level = Level { settings: &settings, scene, space: settings.space(scene), moving: &moving };
        match &mut self.job {
            None => self.begin(mesh, level),
            Some(Job::Bake(bake)) => {
                let (coord, done) = (bake.tile, bake.take_ground());
                let Some(ground) = done else {
                    let work = bake.advance(level, budget, scratch);
                    // A tile that only lacked memory is begun again.
                    self.job.take_if(|_| work.as_ref().is_err_and(room::is_lacking));
                    return work;
                };
                Ok(self.finish_baking(mesh, coord, Arc::new(ground)))
            }
            Some(Job::Link(linking)) => Ok(linking.advance(mesh, level, search, scratch).unwrap_or_else(|| {
                let Some(Job::Link(linking)) = self.job.take() else { return 1 };
                mesh.set_links(linking.tile, &linking.found);
                self.unlinked.remove(&linking.tile);
                self.done += 1;
                1 + 2 * linking.found.len() as u32
            })),
        }
    }

    fn begin(&mut self, mesh: &mut Navmesh, level: Level) -> Result<u32> {
        let waiting = if self.unbaked.is_empty() { &self.unlinked } else { &self.unbaked };
        let after = waiting.range((std::ops::Bound::Excluded(self.last), std::ops::Bound::Unbounded)).next();
        let Some(&coord) = after.or(waiting.first()) else { return Ok(1) };
        room::ask("a tile of the navigation mesh", 1, BYTES_BAKED + BYTES_WAITING * mesh.tile_count())?;
        self.last = coord;
        if self.unbaked.is_empty() {
            self.job = Some(Job::Link(Linking::new(mesh, level, coord)?));
            return Ok(2);
        }
        let zones = mesh.areas.values().map(|area| (area.key, area.zone(level.settings)));
        let areas = zones.filter(|(_, zone)| level.settings.tiles_round(&zone.bounds()).holds(coord)).collect();
        let (bake, work) = Bake::new(level, coord, areas)?;
        // Its own ground may still be right. Open ground is mostly the same as that of a tile beside it.
        let [x, z] = coord;
        let alike = [coord, [x - 1, z], [x, z - 1]]
            .into_iter()
            .find_map(|at| mesh.tile(at).filter(|it| it.ground.source == bake.source));
        Ok(work
            + match alike.map(|tile| tile.ground.clone()) {
                Some(ground) => self.finish_baking(mesh, coord, ground),
                None => {
                    self.job = Some(Job::Bake(Box::new(bake)));
                    0
                }
            })
    }

    fn finish_baking(&mut self, mesh: &mut Navmesh, coord: Coord, ground: Arc<Ground>) -> u32 {
        (self.job, self.done) = (None, self.done + 1);
        self.unbaked.remove(&coord);
        let old = mesh.tile(coord).map(|tile| tile.ground.source);
        if old == Some(ground.source) || old.is_none() && ground.outlines.is_empty() {
            self.done += 1;
            return 1;
        }
        let work = 5 + 2 * ground.outlines.len() as u32;
        mesh.set_ground(coord, ground);
        self.relink_round(mesh, coord);
        work
    }
}
