//! A `FootholdCharacter3D` that crawls.

use super::FootholdCharacter3D;
use crate::convert::{Report, flags, object, point, position, triangle, vec3, vector};
use crate::graph::{FootholdSurfaceGraph, path_desc, path_dictionary};
use crate::mirror::Region;
use crate::stage::Stage;
use foothold::{Aim, CRAWLER_CARRIED_INPUT, Character, CrawlerDesc, Quat, Result};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// What it has besides `get_state()` while `crawling`: `center`; `basis` for its model, whose Y follows the
    /// surface smoothly; `surface_basis`; `mode`, one of FootholdSurfaceGraph's `CRAWL_` constants; `follow_status`,
    /// one of its `FOLLOW_` constants; `waypoint` and `replans`. Empty if it does not crawl.
    #[func]
    fn get_crawler_state(&mut self) -> VarDictionary {
        let state = self.act(|_, stage, character| Ok(stage.world.crawler_state(character).ok()));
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
        self.along(direction, |stage, character| stage.world.aim(character, vec3(direction)))
    }

    /// As `aim()`, and if the outcome is `AIM_CLEAR` it flies there.
    #[func]
    fn launch(&mut self, direction: Vector3) -> VarDictionary {
        self.along(direction, |stage, character| stage.world.launch(character, vec3(direction)))
    }

    /// It drops from its surface, and holds on to what it falls on.
    #[func]
    fn let_go(&mut self) {
        self.act(|_, stage, character| stage.world.let_go(character));
    }

    /// It crawls and launches to the surface nearest to `goal`, ignoring `wish_velocity` until it has arrived or given
    /// up. The options and the answer are those of `FootholdSurfaceGraph.find_path()`.
    #[func]
    fn follow_path(&mut self, graph: Gd<FootholdSurfaceGraph>, goal: Vector3, options: VarDictionary) -> VarDictionary {
        let graph = graph.bind().handle();
        let path = self.act(|_, stage, character| {
            let summary = stage.world.follow_path(character, graph, position(goal), &path_desc(&options)?)?;
            Ok(path_dictionary(&summary, &stage.world.followed_path(character)?[..summary.waypoints as usize]))
        });
        path.unwrap_or_default()
    }

    /// Takes away its path, so that `wish_velocity` moves it again.
    #[func]
    fn stop_following(&mut self) {
        self.act(|_, stage, character| stage.world.stop_following(character));
    }

    /// The waypoints of the path that it was last given or planned.
    #[func]
    fn get_followed_path(&mut self) -> PackedVector3Array {
        let places = |stage: &mut Stage, character| {
            Ok(stage.world.followed_path(character)?.iter().map(|waypoint| point(waypoint.position)).collect())
        };
        self.act(|_, stage, character| places(stage, character)).unwrap_or_default()
    }
}

impl FootholdCharacter3D {
    /// Mirrors all that a launch could meet, and then aims.
    fn along(&mut self, direction: Vector3, aim: impl FnOnce(&mut Stage, Character) -> Result<Aim>) -> VarDictionary {
        let aim = self.act(|this, stage, character| {
            stage.prepare_query(&Region {
                centre: point(stage.world.crawler_state(character)?.centre),
                half_axis: direction.normalized_or_zero() * this.crawl_launch_range,
                radius: this.radius + this.skin + 0.05,
                mask: this.collision_mask,
                ..Region::default()
            });
            aim(stage, character)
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

    /// Before its other settings are given, since a crawler's height is not free.
    pub(super) fn end_crawling(&mut self, stage: &mut Stage, character: Character) {
        if !self.crawling && self.asked_to_crawl.take().is_some() {
            // It may never have started, if its settings were refused.
            let _ = stage.world.stop_crawling(character);
        }
    }

    /// Settings that are refused are reported once.
    pub(super) fn refresh_crawling(&mut self, stage: &mut Stage, character: Character) {
        if !self.crawling {
            return;
        }
        let mut desc = CrawlerDesc::default();
        desc.flags = flags([(self.crawl_carried_input, CRAWLER_CARRIED_INPUT)]);
        desc.crawl_mask = self.crawl_mask.into();
        desc.turn_speed_degrees = self.crawl_turn_speed_degrees;
        desc.launch_speed = self.crawl_launch_speed;
        desc.launch_range = self.crawl_launch_range;
        desc.attach_distance = self.crawl_attach_distance;
        let outcome = stage.world.start_crawling(character, &desc);
        if self.asked_to_crawl.replace(outcome.is_ok()) != Some(false) {
            outcome.or_report(&self.to_gd());
        }
    }
}
