//! Shortest paths.

use super::*;

/// The cost from one point to each other, by the book.
fn dijkstra(links: &[GraphLink], count: usize, start: usize, desc: &PathDesc) -> Vec<f64> {
    let (mut costs, mut open) = (vec![f64::INFINITY; count], (0..count).collect::<Vec<_>>());
    costs[start] = 0.0;
    while let Some(at) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]])) {
        let point = open.swap_remove(at);
        let own = &links[links.partition_point(|link| (link.from as usize) < point)..];
        for link in own.iter().take_while(|link| link.from as usize == point) {
            let cost = match link.kind {
                LINK_CRAWL => link.length * desc.crawl_cost,
                _ if desc.flags & GRAPH_PATH_NO_LAUNCHES != 0 => f32::INFINITY,
                _ => link.length * desc.launch_cost + desc.launch_penalty,
            };
            costs[link.to as usize] = costs[link.to as usize].min(costs[point] + f64::from(cost));
        }
    }
    costs
}

#[test]
fn path_costs_equal_dijkstras() {
    let (stage, mut dice) = (&mut Stage::new(Setup::default()), Dice(5));
    hall(stage);
    let graph = hall_graph(stage);
    let points: Vec<GraphPoint> = stage.world.graph_points(graph).unwrap().collect();
    let links: Vec<GraphLink> = stage.world.graph_links(graph).unwrap().collect();
    let mut outcomes = [0; 4];
    for round in 0..12 {
        let mut desc = PathDesc::default();
        desc.flags = if round % 4 == 0 { GRAPH_PATH_NO_LAUNCHES } else { 0 };
        [desc.crawl_cost, desc.launch_cost, desc.launch_penalty] = [0; 3].map(|_| dice.between(0.1, 3.0) as f32);
        let start = dice.between(0.0, points.len() as f64) as usize;
        for (goal, cost) in points.iter().zip(dijkstra(&links, points.len(), start, &desc)) {
            let (path, waypoints) = stage.world.find_path(graph, points[start].position, goal.position, &desc).unwrap();
            outcomes[path.outcome as usize] += 1;
            if cost.is_finite() {
                assert_near(path.cost, cost, 2e-3);
                assert_eq!((path.outcome, path.waypoints as usize), (SEARCH_FOUND, waypoints.len()));
            } else {
                assert_eq!((path.outcome, waypoints.len()), (SEARCH_UNREACHABLE, 0));
            }
        }
    }
    assert!(outcomes[SEARCH_FOUND as usize] > 3000 && outcomes[SEARCH_UNREACHABLE as usize] > 0, "{outcomes:?}");
}

#[test]
fn a_path_does_not_depend_on_how_its_graph_came_to_be() {
    let (stage, mut dice, mut added) = (&mut Stage::new(Setup::default()), Dice(8), Vec::new());
    hall(stage);
    let graph = hall_graph(stage);
    for round in 0..16 {
        edit(stage, &mut dice, &mut added);
        // What is left of a small budget leaves the landmarks half mended.
        let budget = [u32::MAX, 5, 300][round % 3];
        while stage.world.update_graph(graph, budget).unwrap().progress < 1.0 {}

        let mut desc = PathDesc::default();
        match round % 4 {
            1 => desc.flags = GRAPH_PATH_NO_LAUNCHES,
            2 => (desc.launch_cost, desc.launch_penalty) = (0.0, 0.0),
            _ => (),
        }
        let points: Vec<GraphPoint> = stage.world.graph_points(graph).unwrap().collect();
        let links: Vec<GraphLink> = stage.world.graph_links(graph).unwrap().collect();
        let bytes = stage.world.save_graph(graph).unwrap();
        let start = dice.between(0.0, points.len() as f64) as usize;
        for (goal, cost) in points.iter().zip(dijkstra(&links, points.len(), start, &desc)).skip(round % 7).step_by(7) {
            let loaded = stage.world.load_graph(&bytes).unwrap();
            let [edited, fresh] = [graph, loaded]
                .map(|graph| stage.world.find_path(graph, points[start].position, goal.position, &desc).unwrap());
            assert_eq!(edited, fresh, "round {round}");
            assert_eq!(edited.0.outcome == SEARCH_FOUND, cost.is_finite(), "round {round}");
            if cost.is_finite() {
                assert_near(edited.0.cost, cost, 2e-3);
            }
            stage.world.destroy_graph(loaded).unwrap();
        }
    }
}

#[test]
fn a_path_across_a_wall_of_cells_is_straight_in_every_orientation() {
    for rotation in [DQuat::IDENTITY, turn(X, 90.0), turn(X, 180.0), turn(Z, 90.0)] {
        layouts().made_of(MadeOf::Triangles).each(|stage| {
            let corners: Vec<DVec3> =
                (0..121).map(|index| rotation * v((index % 11).into(), 0.0, (index / 11).into())).collect();
            let cells = (0..100).map(|cell| cell + cell / 10);
            stage.mesh(&corners, &cells.flat_map(|a| [a, a + 11, a + 12, a, a + 12, a + 1]).collect::<Vec<_>>());
            let graph = built_graph(stage, |_| ());
            let [from, to] = [v(1.0, 0.3, 1.0), v(9.0, 0.3, 7.0)].map(|end| stage.place(rotation * end));
            let (path, waypoints) = stage.world.find_path(graph, from, to, &PathDesc::default()).unwrap();
            assert_near(path.length, 10.0, 0.01);
            assert_eq!(waypoints.len(), 2);
        });
    }
}

#[test]
fn with_no_path_it_says_why() {
    let stage = &mut Stage::new(Setup::default());
    stage.block(v(0.0, -1.0, 0.0), v(3.0, 0.0, 3.0));
    stage.block(v(30.0, -1.0, 0.0), v(33.0, 0.0, 3.0));
    let graph = built_graph(stage, |_| ());
    let [here, there, nowhere] = [1.0, 31.0, 15.0].map(|x| Position::new(x, 0.5, 1.0));
    for (from, to, outcome) in
        [(here, there, SEARCH_UNREACHABLE), (nowhere, here, SEARCH_NO_START), (here, nowhere, SEARCH_NO_GOAL)]
    {
        let (path, waypoints) = stage.world.find_path(graph, from, to, &PathDesc::default()).unwrap();
        assert_eq!((path.outcome, waypoints.len()), (outcome, 0));
    }
    let mut desc = PathDesc::default();
    desc.launch_cost = -1.0;
    assert!(stage.world.find_path(graph, here, here, &desc).unwrap_err().to_string().contains("launch_cost"));
}
