//! `FootholdSurfaceGraph`: keeps a box of the level mirrored, and its graph up to date.

mod path;

pub use path::{path_desc, path_dictionary};

use crate::convert::{Report, point, position};
use crate::lines::{Drawing, Lines};
use crate::mirror::Region;
use crate::settings::with_settings;
use crate::space::Space;
use crate::world::{FootholdWorld, WorldRef};
use foothold::*;
use godot::classes::notify::Node3DNotification;
use godot::classes::{INode3D, Node3D};
use godot::prelude::*;

/// How far outside its box, besides the launch range, a collider can still change a graph. The unit is the length of
/// the longest crawl link.
const MARGIN_LINKS: f32 = 4.0;
const CRAWL_COLOUR: Color = Color::from_rgba(0.1, 0.9, 0.5, 0.5);
const LAUNCH_COLOUR: Color = Color::from_rgba(1.0, 0.6, 0.1, 0.08);

with_settings! {
    /// Where crawlers can go within a box round this node: over floors, walls and ceilings, and by launching.
    ///
    /// It builds itself over several frames, and rebuilds round each body that comes, goes or changes. Bodies that move
    /// are left out. Its place and its settings are read when it enters the tree.
    #[derive(GodotClass)]
    #[class(init, base = Node3D)]
    pub struct FootholdSurfaceGraph {
        /// The box that it covers, along the world's axes.
        #[export]
        #[init(val = Vector3::splat(20.0))]
        size: Vector3,

        ..settings

        /// The most probes that it makes in one physics frame. With zero it works only in `update()`.
        #[export]
        #[init(val = 300)]
        budget: u32,
        /// Draws its links: green for crawling, orange for launches.
        #[export]
        debug_draw: bool,

        core: Option<CoreGraph>,
        status: GraphStatus,
        drawing: Option<Drawing>,
        base: Base<Node3D>,
    }
}

/// Its graph in the core, while it is in the tree.
struct CoreGraph {
    world: WorldRef,
    graph: Graph,
    region: Region,
}

impl Drop for CoreGraph {
    fn drop(&mut self) {
        // A restore may have taken it away already.
        let _ = self.world.space.lock().map(|mut space| space.world.destroy_graph(self.graph));
    }
}

#[godot_api]
impl INode3D for FootholdSurfaceGraph {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => self.core = self.enter(),
            Node3DNotification::EXIT_WORLD => (self.core, self.drawing) = (None, None),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS if self.core.is_some() => self.work(self.budget),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdSurfaceGraph {
    /// A crawler's mode: it holds on to nothing.
    #[constant]
    const CRAWL_FALLING: u32 = CRAWL_FALLING;
    /// A crawler's mode: it holds on to a surface.
    #[constant]
    const CRAWL_ATTACHED: u32 = CRAWL_ATTACHED;
    /// A crawler's mode: it flies to another surface.
    #[constant]
    const CRAWL_LAUNCHED: u32 = CRAWL_LAUNCHED;
    /// A launch would attach.
    #[constant]
    const AIM_CLEAR: u32 = AIM_CLEAR;
    /// A launch would meet nothing.
    #[constant]
    const AIM_OUT_OF_RANGE: u32 = AIM_OUT_OF_RANGE;
    /// A launch would meet a character, or a body outside the crawl mask.
    #[constant]
    const AIM_NOT_CRAWLABLE: u32 = AIM_NOT_CRAWLABLE;
    /// A launch points into a surface that the crawler touches.
    #[constant]
    const AIM_NO_ROOM: u32 = AIM_NO_ROOM;
    /// A crawler has no path.
    #[constant]
    const FOLLOW_NONE: u32 = FOLLOW_NONE;
    /// A crawler is on its way.
    #[constant]
    const FOLLOW_MOVING: u32 = FOLLOW_MOVING;
    /// A crawler has reached the end of its path.
    #[constant]
    const FOLLOW_ARRIVED: u32 = FOLLOW_ARRIVED;
    /// A crawler's path was blocked, and it found no other.
    #[constant]
    const FOLLOW_BLOCKED: u32 = FOLLOW_BLOCKED;
    /// There is a path.
    #[constant]
    const SEARCH_FOUND: u32 = SEARCH_FOUND;
    /// The start is off the graph.
    #[constant]
    const SEARCH_NO_START: u32 = SEARCH_NO_START;
    /// The goal is off the graph.
    #[constant]
    const SEARCH_NO_GOAL: u32 = SEARCH_NO_GOAL;
    /// No links join the start and the goal.
    #[constant]
    const SEARCH_UNREACHABLE: u32 = SEARCH_UNREACHABLE;
    /// A link that is crawled.
    #[constant]
    const LINK_CRAWL: u32 = LINK_CRAWL;
    /// A link that is flown.
    #[constant]
    const LINK_LAUNCH: u32 = LINK_LAUNCH;

    /// A build or a rebuild has finished.
    #[signal]
    fn updated();

    /// Works now for up to `probes` probes, or with a negative number until it is finished. Returns its progress.
    #[func]
    fn update(&mut self, #[opt(default = -1)] probes: i32) -> f32 {
        self.work(u32::try_from(probes).unwrap_or(u32::MAX));
        self.status.progress
    }

    /// Drops an unfinished build. Set `budget` to zero, or it starts over in the next frame.
    #[func]
    fn cancel_update(&mut self) {
        self.with(|space, graph| space.world.cancel_graph_update(graph));
        self.work(0);
    }

    /// From 0 to 1, as of its last update. It is 1 only when the graph matches the level.
    #[func]
    fn get_progress(&self) -> f32 {
        self.status.progress
    }

    /// The graph as bytes. It must be up to date.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.with(|space, graph| space.world.save_graph(graph)).unwrap_or_default().into()
    }

    /// Takes a saved graph in place of its own. If the bytes are damaged or were baked for another level, it logs
    /// which, changes nothing and returns false.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> bool {
        let loaded = self.with(|space, old| {
            let graph = space.world.load_graph(bytes.as_slice())?;
            let _ = space.world.destroy_graph(old);
            Ok(graph)
        });
        if let (Some(core), Some(graph)) = (&mut self.core, loaded) {
            (core.graph, self.drawing) = (graph, None);
            self.work(0);
        }
        loaded.is_some()
    }

    /// The cheapest way between the surfaces nearest to two places: `outcome`, a `SEARCH_` constant; `cost`; `length`;
    /// and for each waypoint, in `points`, `normals` and `kinds`, the crawler's center there and how it gets there.
    ///
    /// `options` may have `crawl_cost`, `launch_cost`, `launch_penalty`, `attach_distance`, `speed`, and the switches
    /// `launches` and `smoothing`.
    #[func]
    fn find_path(&self, from: Vector3, to: Vector3, options: VarDictionary) -> VarDictionary {
        let path =
            self.with(|space, graph| space.world.find_path(graph, position(from), position(to), &path_desc(&options)?));
        path.map_or_else(VarDictionary::new, |(summary, waypoints)| path_dictionary(&summary, &waypoints))
    }

    /// Where a crawler's center can be.
    #[func]
    fn get_points(&self) -> PackedVector3Array {
        self.with(|space, graph| places(space, graph)).unwrap_or_default().into()
    }

    /// The links of one `LINK_` kind, as pairs of points.
    #[func]
    fn get_links(&self, kind: u32) -> PackedVector3Array {
        self.with(|space, graph| links(space, graph, kind)).unwrap_or_default().into_iter().flatten().collect()
    }
}

impl FootholdSurfaceGraph {
    pub fn handle(&self) -> Graph {
        self.core.as_ref().map_or_else(Graph::default, |core| core.graph)
    }

    fn enter(&mut self) -> Option<CoreGraph> {
        let node: Gd<Node3D> = self.to_gd().upcast();
        let (world, centre) = (FootholdWorld::for_node(&node)?, node.get_global_position());
        let mut desc = self.graph_desc();
        (desc.bounds_min, desc.bounds_max) = (position(centre - self.size / 2.0), position(centre + self.size / 2.0));
        let graph = world.space.lock()?.world.create_graph(&desc).or_report(&node)?;
        let margin = self.launch_range + MARGIN_LINKS * self.link_spacings * self.spacing;
        let radius = (self.size / 2.0 + Vector3::splat(margin)).length();
        let region = Region::whole_sphere(centre, radius, self.collision_mask);
        self.status = GraphStatus::default();
        self.base_mut().set_physics_process_internal(true);
        Some(CoreGraph { world, graph, region })
    }

    /// Runs one call of the core with its box mirrored.
    fn with<T>(&self, call: impl FnOnce(&mut Space, Graph) -> Result<T>) -> Option<T> {
        let Some(core) = &self.core else {
            godot_error!("Foothold: {} must be in the tree, with valid settings, for this.", self.base().get_name());
            return None;
        };
        let mut space = core.world.space.lock()?;
        space.keep_for_a_frame(&core.region);
        call(&mut space, core.graph).or_report(&self.to_gd())
    }

    fn work(&mut self, budget: u32) {
        let Some(status) = self.with(|space, graph| space.world.update_graph(graph, budget)) else {
            return self.base_mut().set_physics_process_internal(false);
        };
        self.status = status;
        let has_finished = status.progress == 1.0 && status.work > 0;
        if has_finished || !self.debug_draw {
            self.drawing = None;
        }
        if self.debug_draw && self.drawing.is_none() {
            self.drawing = self.draw();
        }
        if has_finished {
            self.base_mut().emit_signal("updated", &[]);
        }
    }

    fn draw(&self) -> Option<Drawing> {
        let mut lines = Lines::default();
        for (kind, colour) in [(LINK_CRAWL, CRAWL_COLOUR), (LINK_LAUNCH, LAUNCH_COLOUR)] {
            let pairs = self.with(|space, graph| links(space, graph, kind))?;
            pairs.into_iter().for_each(|[from, to]| lines.add(from, to, colour));
        }
        let mut drawing = Drawing::new(self.base().get_world_3d()?.get_scenario());
        drawing.hide_behind_walls();
        drawing.show(lines);
        Some(drawing)
    }
}

fn places(space: &Space, graph: Graph) -> Result<Vec<Vector3>> {
    Ok(space.world.graph_points(graph)?.map(|each| point(each.position)).collect())
}

fn links(space: &Space, graph: Graph, kind: u32) -> Result<Vec<[Vector3; 2]>> {
    let (places, links) = (places(space, graph)?, space.world.graph_links(graph)?);
    Ok(links
        .filter(|link| link.kind == kind)
        .map(|link| [link.from, link.to].map(|end| places[end as usize]))
        .collect())
}
