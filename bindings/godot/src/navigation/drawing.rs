//! Draws a `FootholdNavmesh3D`: in play with its characters' paths, and in the editor as it was baked.

use super::FootholdNavmesh3D;
use super::marks::{AREA_COLOUR, CLOSED_COLOUR, LINK_COLOUR};
use super::placing::platform_of;
use crate::convert::{point, vector};
use crate::lines::{Drawing, Lines};
use crate::space::Space;
use foothold::*;
use godot::prelude::*;

const GROUND: Color = Color::from_rgba(0.1, 0.7, 1.0, 0.3);
const BORDER: Color = Color::from_rgba(0.0, 0.25, 0.6, 0.9);
const FOUND_LINK: Color = Color::from_rgba(0.2, 0.9, 0.3, 0.6);
const PATH: Color = Color::from_rgba(1.0, 0.9, 0.1, 0.9);
/// Metres above the ground, so that it is not hidden in that.
const LIFT: f32 = 0.04;

#[derive(Default)]
pub struct Picture {
    /// With where the platform was when it was drawn.
    ground: Option<(Drawing, Transform3D)>,
    /// Of the mesh that `ground` shows.
    digest: Option<u64>,
    paths: Option<Drawing>,
    /// What the editor's picture was made from, as text. It also has a copy of `baked`, which costs nothing.
    source: (String, PackedByteArray),
    warning: Option<String>,
}

#[godot_api(secondary)]
impl FootholdNavmesh3D {
    /// Its configuration warnings, as the editor shows them.
    #[func]
    pub(super) fn foothold_get_warnings(&self) -> PackedStringArray {
        self.picture.warning.iter().map(|warning| GString::from(&format!("{warning}."))).collect()
    }
}

impl FootholdNavmesh3D {
    pub(super) fn draw(&mut self) {
        if !(self.debug_draw && self.base().is_visible_in_tree()) {
            return self.picture = Picture::default();
        }
        self.with_space(|this, space| {
            let mesh = space.navmesh_of(Some(this.id()));
            let digest = Some(space.world.navmesh_digest(mesh).ok()?);
            if std::mem::replace(&mut this.picture.digest, digest) != digest {
                this.show_ground(space, ground(&space.world, mesh).ok()?);
            }
            let mut drawing = this.picture.paths.take().or_else(|| this.new_drawing())?;
            drawing.show(paths(space, mesh));
            this.picture.paths.replace(drawing)
        });
        if let Some(((drawing, drawn_at), platform)) = self.picture.ground.as_ref().zip(platform_of(&self.base())) {
            drawing.set_transform(platform.get_global_transform() * drawn_at.affine_inverse());
        }
    }

    /// The editor polls, since nothing announces a change to a generated setting.
    pub(super) fn preview(&mut self) {
        let (bounds, is_visible) = (self.bounds(), self.base().is_visible_in_tree());
        let source =
            (format!("{:?}", (self.navmesh_desc(), bounds, self.character_id, is_visible)), self.baked.clone());
        if source == self.picture.source {
            return;
        }
        self.picture = Picture { source, ..Picture::default() };
        let Ok(mut space) = self.space_apart() else { return };
        let desc = self.desc_in(&mut space).map_err(|error| error.to_string());
        let mesh = desc.and_then(|desc| self.load_baked(&mut space, &desc));
        let mut lines = mesh.clone().ok().flatten().and_then(|it| ground(&space.world, it).ok()).unwrap_or_default();
        lines.add_box(bounds, BORDER);
        if is_visible {
            self.show_ground(&space, lines);
        }
        self.picture.warning = mesh.err();
        self.base_mut().update_configuration_warnings();
    }

    fn show_ground(&mut self, space: &Space, lines: Lines) {
        let platform = space.navmeshes.records.get(&self.id()).and_then(|it| space.mirror.transform_of(it.platform));
        self.picture.ground = self.new_drawing().map(|mut drawing| {
            drawing.show(lines);
            (drawing, platform.unwrap_or_default())
        });
    }

    fn new_drawing(&self) -> Option<Drawing> {
        let mut drawing = Drawing::new(self.base().get_world_3d()?.get_scenario());
        drawing.hide_behind_walls();
        Some(drawing)
    }
}

fn ground(world: &World, mesh: Navmesh) -> Result<Lines> {
    let mut lines = Lines::default();
    let lift = -vector(world.gravity()).normalized_or_zero() * LIFT;
    for triangle in world.navmesh_triangles(mesh)? {
        let corners = [triangle.a, triangle.b, triangle.c].map(|corner| point(corner) + lift);
        lines.add_face(corners, if triangle.area == 0 { GROUND } else { AREA_COLOUR.with_alpha(GROUND.a) });
        for side in (0..3).filter(|side| triangle.borders & (1 << side) != 0) {
            lines.add(corners[side], corners[(side + 1) % 3], BORDER);
        }
    }
    for link in world.navmesh_links(mesh)? {
        let own = if link.flags & NAV_WAY_DISABLED == 0 { LINK_COLOUR } else { CLOSED_COLOUR };
        let ends = [link.start, link.end].map(|end| point(end) + lift);
        lines.add_arrow(ends, link.flags & NAV_WAY_BOTH != 0, if link.key == 0 { FOUND_LINK } else { own });
    }
    Ok(lines)
}

fn paths(space: &Space, mesh: Navmesh) -> Lines {
    let (world, mut lines) = (&space.world, Lines::default());
    for &character in space.members.keys().filter(|&&character| world.navmesh(character) == Ok(mesh)) {
        let (Ok(state), Ok((_, corners))) = (world.state(character), world.navmesh_path(character)) else { continue };
        let raised = |corner: &NavPoint| point(corner.position) + vector(state.up) * 2.0 * LIFT;
        corners.windows(2).for_each(|leg| lines.add(raised(&leg[0]), raised(&leg[1]), PATH));
    }
    lines
}
