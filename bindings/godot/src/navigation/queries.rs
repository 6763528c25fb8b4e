//! What a script can ask of a `FootholdNavmesh3D`.

use super::FootholdNavmesh3D;
use crate::convert::{point, position, vector};
use crate::space::{MeshRecord, Space};
use foothold::*;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdNavmesh3D {
    /// The cheapest way for a character's feet: `outcome`, a `SEARCH_` constant; `cost`; `length`; and for each corner,
    /// in `points`, `kinds` and `links`, its place, the `LINK_` constant by which it is reached, and the
    /// FootholdNavLink3D or null. `flags` is `PATH_` bits.
    #[func]
    fn find_path(&mut self, from: Vector3, to: Vector3, #[opt(default = 0)] flags: u32) -> VarDictionary {
        let find = |this: &mut Self, space: &mut Space, mesh| {
            let path = space.world.find_navmesh_path(mesh, position(from), position(to), flags)?;
            Ok(path_dictionary(&path, space.navmeshes.records.get(&this.id())))
        };
        self.with_mesh(find).unwrap_or_default()
    }

    /// The nearest place on it within `distance`: its `position`, its `distance`, and the FootholdNavArea3D that it is
    /// in as `area`. Empty if there is none. Height above the ground counts a quarter.
    #[func]
    fn find_nearest(&mut self, place: Vector3, #[opt(default = 5.0)] distance: f32) -> VarDictionary {
        self.hit(|world, mesh| world.find_navmesh_nearest(mesh, position(place), distance))
    }

    /// How far a character could walk straight from one place towards another, as `find_nearest()` gives a place.
    /// If it ends at an edge of the mesh, `blocked` is true and `normal` is the edge's. Empty if `from` is off the mesh.
    #[func]
    fn cast_ray(&mut self, from: Vector3, to: Vector3) -> VarDictionary {
        self.hit(|world, mesh| world.cast_navmesh_ray(mesh, position(from), position(to)))
    }

    /// A place within `radius` that can be reached from `from`, as `find_nearest()` gives one. The same `seed` gives
    /// the same place. `flags` is `PATH_` bits.
    #[func]
    fn find_random(&mut self, from: Vector3, radius: f32, seed: i64, #[opt(default = 0)] flags: u32) -> VarDictionary {
        self.hit(|world, mesh| world.find_navmesh_random(mesh, position(from), radius, flags, seed as u64))
    }

    /// Its open ground, as three global corners for each triangle. From above they go clockwise, as in a Mesh.
    #[func]
    fn get_faces(&mut self) -> PackedVector3Array {
        let faces = |_: &mut Self, space: &mut Space, mesh| {
            Ok(space.world.navmesh_triangles(mesh)?.flat_map(|it| [it.a, it.c, it.b].map(point)).collect())
        };
        self.with_mesh(faces).unwrap_or_default()
    }

    /// The links that were found, and then the scene's. Each has `start`, `end`, `kind`, `cost`, and as `link` its
    /// FootholdNavLink3D or null.
    #[func]
    fn get_links(&mut self) -> Array<VarDictionary> {
        let links = |this: &mut Self, space: &mut Space, mesh| {
            let listed = |link: NavLink| {
                vdict! {
                    "start" => point(link.start),
                    "end" => point(link.end),
                    "kind" => link.kind,
                    "cost" => link.cost,
                    "link" => &space.navmeshes.records[&this.id()].node_of(link.key).to_variant(),
                }
            };
            Ok(space.world.navmesh_links(mesh)?.map(listed).collect())
        };
        self.with_mesh(links).unwrap_or_default()
    }
}

impl FootholdNavmesh3D {
    fn hit(&mut self, find: impl FnOnce(&mut World, Navmesh) -> Result<NavHit>) -> VarDictionary {
        let hit = self.with_mesh(|this, space, mesh| {
            let hit = Some(find(&mut space.world, mesh)?).filter(|hit| hit.flags & NAV_HIT_FOUND != 0);
            Ok(hit.map(|hit| {
                vdict! {
                    "position" => point(hit.position),
                    "distance" => hit.distance,
                    "blocked" => hit.flags & NAV_HIT_BLOCKED != 0,
                    "normal" => vector(hit.normal),
                    "area" => &space.navmeshes.records[&this.id()].node_of(hit.area).to_variant(),
                }
            }))
        });
        hit.flatten().unwrap_or_default()
    }
}

/// `record` is that of the mesh which the path is on.
pub fn path_dictionary(
    (summary, corners): &(PathSummary, Vec<NavPoint>),
    record: Option<&MeshRecord>,
) -> VarDictionary {
    let link = |corner: &NavPoint| record.and_then(|record| record.node_of(corner.link_key)).to_variant();
    vdict! {
        "outcome" => summary.outcome,
        "cost" => summary.cost,
        "length" => summary.length,
        "points" => &corners.iter().map(|corner| point(corner.position)).collect::<PackedVector3Array>(),
        "kinds" => &corners.iter().map(|corner| corner.link_kind as i32).collect::<PackedInt32Array>(),
        "links" => &corners.iter().map(link).collect::<VarArray>(),
    }
}
