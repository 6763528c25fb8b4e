//! Tells whether Godot Physics can list all that is in a box.
//!
//! It takes the first 2,048 shapes whose bounds touch a query's, and only then applies the mask, the exclusions and the
//! exact test. So even a query that finds nothing may have been cut short. But static shapes come first, so none of those
//! has been lost if a moving one is found: an area with a *marker* in each corner of the box. Moving shapes come in no
//! sure order, and have to be counted, which costs far more.

use super::overlap::{OverlapQuery, Region, box_about, corners};
use godot::classes::PhysicsServer3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The most shapes that a box may be seen to hold. It leaves room for those that no query lists, such as those on no layer.
pub const MOST_SHAPES: usize = 1500;
/// The markers are in the space only during one query, so nothing else meets them, even on this layer.
const MARKER_LAYER: u32 = 1 << 31;
/// A marker's share of the box's size.
const MARKER_SIZE: f32 = 0.01;
/// Metres. Small boxes share the answer for a cell of this size, so that a survey seldom needs a query for it.
const CELL: f32 = 16.0;
/// Metres by which a cell is grown, and so the largest half size of a box that shares its answer.
const CELL_MARGIN: f32 = 4.0;
/// Passes for which an answer is kept.
const PASSES_KEPT: u64 = 32;
/// Metres round the origin that hold the whole level.
const EVERYWHERE: f32 = 1e7;

pub struct Limit {
    server: Gd<PhysicsServer3D>,
    space: Rid,
    query: OverlapQuery,
    markers: Rid,
    marker_shape: Rid,
    cells: FxHashMap<Vector3i, bool>,
    /// The whole level has few enough shapes, so no box in it need be counted.
    is_small_level: Option<bool>,
}

impl Limit {
    /// Gives nothing for an engine that has no such limit.
    pub fn new(space: Rid) -> Option<Self> {
        let query = OverlapQuery::new(space).filter(OverlapQuery::is_godot_physics)?;
        let mut server = PhysicsServer3D::singleton();
        let (markers, marker_shape) = (server.area_create(), server.box_shape_create());
        server.shape_set_data(marker_shape, &Vector3::splat(MARKER_SIZE).to_variant());
        // One that is not monitorable counts as static.
        server.area_set_monitorable(markers, true);
        server.area_set_collision_layer(markers, MARKER_LAYER);
        server.area_set_collision_mask(markers, 0);
        for corner in corners() {
            let place = Transform3D::new(Basis::IDENTITY, corner * (1.0 - 2.0 * MARKER_SIZE));
            server.area_add_shape_ex(markers, marker_shape).transform(place).done();
        }
        Some(Self { server, space, query, markers, marker_shape, cells: FxHashMap::default(), is_small_level: None })
    }

    pub fn begin_pass(&mut self, pass: u64, is_forced: bool) {
        if is_forced || pass.is_multiple_of(PASSES_KEPT) {
            self.cells.clear();
            self.is_small_level = None;
        }
    }

    /// It may go by an earlier answer for a much larger box.
    pub fn has_room(&mut self, bounds: Aabb) -> bool {
        if bounds.longest_axis_size() <= 2.0 * CELL_MARGIN {
            let cell = (bounds.center() / CELL).round();
            let has_room = self.cells.get(&cell.to_vector3i()).copied().unwrap_or_else(|| {
                let has_room = self.shows_markers(box_about(cell * CELL, Vector3::splat(CELL / 2.0 + CELL_MARGIN)));
                *self.cells.entry(cell.to_vector3i()).or_insert(has_room)
            });
            return has_room || self.shows_markers(bounds);
        }
        let everywhere = box_about(Vector3::ZERO, Vector3::splat(EVERYWHERE));
        let is_small_level = self.is_small_level.unwrap_or_else(|| self.has_room_now(everywhere));
        self.is_small_level = Some(is_small_level);
        if is_small_level { self.shows_markers(bounds) } else { self.has_room_now(bounds) }
    }

    pub fn has_room_now(&mut self, bounds: Aabb) -> bool {
        let everything = Region { mask: u32::MAX, areas: true, ..Region::default() };
        self.shows_markers(bounds)
            && self.query.with_bodies(true).aim_box(bounds, &everything).count_up_to(MOST_SHAPES) < MOST_SHAPES
    }

    pub fn shows_markers(&mut self, bounds: Aabb) -> bool {
        let place = Transform3D::new(Basis::from_scale(bounds.size / 2.0), bounds.center());
        self.server.area_set_transform(self.markers, place);
        self.server.area_set_space(self.markers, self.space);
        let markers = Region { mask: MARKER_LAYER, areas: true, ..Region::default() };
        let query = self.query.with_bodies(false).aim_box(bounds, &markers);
        // With physics on its own thread, any getter first runs the queued commands.
        self.server.space_is_active(self.space);
        let mut found = Vec::new();
        query.list(&mut found);
        self.server.area_set_space(self.markers, Rid::Invalid);
        self.server.space_is_active(self.space);
        found.iter().filter(|shape| shape.body == self.markers).count() == corners().len()
    }
}

impl Drop for Limit {
    fn drop(&mut self) {
        self.server.free_rid(self.markers);
        self.server.free_rid(self.marker_shape);
    }
}
