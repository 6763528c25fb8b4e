//! A `FootholdCharacter3D` that crawls.

use super::FootholdCharacter3D;
use crate::convert::{Report, object, point, position, triangle, vec3, vector};
use crate::graph::{FootholdSurfaceGraph, path_desc, path_dictionary};
use crate::mirror::Region;
use crate::space::Space;
use foothold::{Aim, Character, Quat, Result};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// What it has besides `get_state()` while `crawling`: `center`; `basis` for its model, whose Y follows the
    /// surface smoothly; `surface_basis`; `mode`, one of FootholdSurfaceGraph's `CRAWL_` constants; `follow_status`,
    /// one of its `FOLLOW_` constants; `waypoint` and `replans`. Empty if it does not crawl.
    #[func]
    fn get_crawler_state(&mut self) -> VarDictionary {
        let state = self.call_core(|_, space, character| Ok(space.world.crawler_state(character).ok()));
        let basis = |q: Quat| Basis::from_quaternion(Quaternion::new(q.x, q.y, q.z, q.w));
        state.flatten().map_or_else(VarDictionary::new, |state| {
            vdict! {
                "center" => point(state.centre),
                "basis" => basis(state.rotation),
                "surface_basis" => basis(state.surface_rotation),
                "mode" => state.mode,
                "follow_status" => state.follow_status,
                "waypoint" => state.waypoint,
                "replans" => state.replans,
            }
        })
    }

    /// Where a launch along `direction` would end: `outcome`, one of FootholdSurfaceGraph's `AIM_` constants,
    /// `center`, `normal`, `distance`, `collider` and `face_index`.
    #[func]
    fn aim(&mut self, direction: Vector3) -> VarDictionary {
        self.aim_with(direction, |space, character| space.world.aim(character, vec3(direction)))
    }

    /// As `aim()`, and if the outcome is `AIM_CLEAR` it flies there.
    #[func]
    fn launch(&mut self, direction: Vector3) -> VarDictionary {
        self.aim_with(direction, |space, character| space.world.launch(character, vec3(direction)))
    }

    /// It drops from its surface, and holds on to what it falls on.
    #[func]
    fn let_go(&mut self) {
        self.call_core(|_, space, character| space.world.let_go(character));
    }

    /// It crawls and launches to the surface nearest to `goal`, ignoring `wish_velocity` until it has arrived or given
    /// up. The options and the answer are those of `FootholdSurfaceGraph.find_path()`.
    #[func]
    fn follow_path(&mut self, graph: Gd<FootholdSurfaceGraph>, goal: Vector3, options: VarDictionary) -> VarDictionary {
        let graph = graph.bind().handle();
        let path = self.call_core(|_, space, character| {
            let summary = space.world.follow_path(character, graph, position(goal), &path_desc(&options)?)?;
            Ok(path_dictionary(&summary, &space.world.followed_path(character)?[..summary.waypoints as usize]))
        });
        path.unwrap_or_default()
    }

    /// Takes away its path, so that `wish_velocity` moves it again.
    #[func]
    fn stop_following(&mut self) {
        self.call_core(|_, space, character| space.world.stop_following(character));
    }

    /// The waypoints of the path that it was last given or planned.
    #[func]
    fn get_followed_path(&mut self) -> PackedVector3Array {
        let places = |space: &mut Space, character| {
            Ok(space.world.followed_path(character)?.iter().map(|waypoint| point(waypoint.position)).collect())
        };
        self.call_core(|_, space, character| places(space, character)).unwrap_or_default()
    }
}

impl FootholdCharacter3D {
    /// Mirrors all that a launch could meet, and then aims.
    fn aim_with(
        &mut self,
        direction: Vector3,
        aim: impl FnOnce(&mut Space, Character) -> Result<Aim>,
    ) -> VarDictionary {
        let aim = self.call_core(|this, space, character| {
            let centre = point(space.world.crawler_state(character)?.centre);
            let launch = direction.normalized_or_zero() * this.crawl_launch_range;
            space.prepare_query(&Region::cast(centre, launch, this.radius + this.skin, this.collision_mask));
            aim(space, character)
        });
        aim.map_or_else(VarDictionary::new, |aim| {
            vdict! {
                "outcome" => aim.outcome,
                "center" => point(aim.centre),
                "normal" => vector(aim.normal),
                "distance" => aim.distance,
                "collider" => &object(aim.user_data).to_variant(),
                "face_index" => triangle(aim.triangle),
            }
        })
    }

    /// Call it before giving the core a new height, which it refuses for a crawler.
    pub(super) fn end_crawling(&mut self, space: &mut Space, character: Character) {
        if !self.crawling && self.crawling_accepted.take().is_some() {
            // It may never have started, if its settings were refused.
            let _ = space.world.stop_crawling(character);
        }
    }

    /// Gives the core its crawling settings. A refusal is reported once.
    pub(super) fn refresh_crawling(&mut self, space: &mut Space, character: Character) {
        if !self.crawling {
            return;
        }
        let outcome = space.world.start_crawling(character, &self.crawler_desc());
        if self.crawling_accepted.replace(outcome.is_ok()) != Some(false) {
            outcome.or_report(&self.to_gd());
        }
    }
}
