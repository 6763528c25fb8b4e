//! Crawlers that follow paths by themselves.

use super::*;

fn follow(stage: &mut Stage, bug: &Crawler, graph: Graph, goal: DVec3, flags: u32) -> PathSummary {
    let mut desc = PathDesc::default();
    desc.flags = flags;
    stage.world.follow_path(bug.character, graph, stage.place(goal), &desc).unwrap()
}

/// Returns the seconds that it took. It is given an input throughout, which it must ignore.
fn finish(stage: &mut Stage, bug: &Crawler) -> f64 {
    let start = stage.ticks;
    while bug.state(stage).follow_status == FOLLOW_MOVING {
        bug.step(stage, Vec3::new(1.0, 0.0, 0.0));
        assert!(stage.ticks - start < stage.ticks_in(60.0), "it never ended, at {}", bug.centre(stage));
    }
    f64::from(stage.ticks - start) * stage.dt
}

#[test]
fn it_crawls_and_launches_to_any_goal_in_the_time_that_the_path_implies() {
    let (mut dice, mut launches) = (Dice(9), 0);
    runs().each(|stage| {
        hall(stage);
        let (graph, bug) = (hall_graph(stage), crawler(stage, v(1.0, CLEARANCE, 1.0)));
        let is_inside = |at: &DVec3| at.min_element() > 0.0 && (HALL - *at).min_element() > 0.0;
        let goals: Vec<DVec3> = points_of(stage, graph).into_iter().map(|(at, _)| at).filter(is_inside).collect();
        for _ in 0..15 {
            let goal = goals[dice.between(0.0, goals.len() as f64) as usize];
            assert_eq!(follow(stage, &bug, graph, goal, 0).outcome, SEARCH_FOUND);
            let path = stage.world.followed_path(bug.character).unwrap().to_vec();
            let flights = path.iter().filter(|leg| leg.kind == LINK_LAUNCH).count();
            let planned: f32 =
                path.iter().map(|leg| leg.length / if leg.kind == LINK_LAUNCH { 20.0 } else { 3.5 }).sum();
            let seconds = finish(stage, &bug);
            assert_eq!((bug.state(stage).follow_status, bug.state(stage).replans), (FOLLOW_ARRIVED, 0));
            assert_at(bug.centre(stage), goal, 3.0 * MM);
            assert_near(seconds, planned.into(), 0.05 + (2 + 2 * flights) as f64 * stage.dt);
            launches += flights;
        }
    });
    assert!(launches > 50);
}

/// A floor, a crawler at its near end, and what is needed to put a field of glass across its way.
fn corridor(stage: &mut Stage) -> (Graph, Crawler) {
    stage.mesh(&[v(0.0, 0.0, -4.0), v(12.0, 0.0, -4.0), v(12.0, 0.0, 4.0), v(0.0, 0.0, 4.0)], &[0, 2, 1, 0, 3, 2]);
    let graph = built_graph(stage, |desc| desc.crawl_mask = 1);
    let bug = crawler_with(stage, v(1.0, CLEARANCE, 0.0), |desc| desc.crawl_mask = 1);
    assert_near(follow(stage, &bug, graph, GOAL, 0).length, 10.0, 0.01);
    bug.wait(stage, 0.2);
    (graph, bug)
}

const GOAL: DVec3 = v(11.0, CLEARANCE, 0.0);

#[test]
fn it_finds_a_way_round_whatever_gets_in_its_way() {
    for obstacle in ["glass", "glass in the graph", "a crawlable wall", "a door", "a character"] {
        runs().rates(&[30, 240]).made_of(MadeOf::Solids).each(|stage| {
            let (graph, bug) = corridor(stage);
            if obstacle == "a character" {
                stage.spawn(v(6.0, 0.0, 0.0));
            } else {
                let wall = stage.block(v(6.0, 0.0, -2.0), v(6.2, 3.0, 2.0));
                stage.change_collider(wall, |desc| desc.layers = if obstacle.starts_with("glass") { 2 } else { 1 });
                if obstacle == "a door" {
                    stage.pose(wall, v(6.0, 1.5, 0.0), DQuat::IDENTITY);
                }
            }
            if obstacle == "glass in the graph" {
                stage.world.update_graph(graph, u32::MAX).unwrap();
            }
            assert_between(finish(stage, &bug), 2.6, 5.0);
            assert_eq!(bug.state(stage).follow_status, FOLLOW_ARRIVED, "{obstacle}");
            assert_between(bug.state(stage).replans, if obstacle == "a character" { 0.0 } else { 1.0 }, 2.0);
            assert_at(bug.centre(stage), GOAL, 3.0 * MM);
        });
    }
}

#[test]
fn it_reports_a_way_that_is_closed_and_then_obeys_its_input() {
    runs().each(|stage| {
        let (_, bug) = corridor(stage);
        let wall = stage.block(v(6.0, -3.0, -9.0), v(6.2, 3.0, 9.0));
        stage.change_collider(wall, |desc| desc.layers = 2);
        finish(stage, &bug);
        assert_eq!(bug.state(stage).follow_status, FOLLOW_BLOCKED);
        bug.push(stage, -X, 1.0, |_, _| ());
        assert_near(bug.centre(stage).x, 5.0 - CLEARANCE, 0.01);
    });
}

#[test]
fn it_does_not_launch_at_a_field_that_has_appeared() {
    layouts().each(|stage| {
        room(stage, v(12.0, 12.0, 12.0));
        let graph = built_graph(stage, |desc| (desc.crawl_mask, desc.spacing) = (1, 2.0));
        let bug = crawler_with(stage, v(6.0, CLEARANCE, 6.0), |desc| desc.crawl_mask = 1);
        let goal = v(6.0, 12.0 - CLEARANCE, 6.0);
        assert!(follow(stage, &bug, graph, goal, 0).length < 20.0);
        let field = stage.block(v(1.0, 2.0, 1.0), v(11.0, 2.1, 11.0));
        stage.change_collider(field, |desc| desc.layers = 2);
        finish(stage, &bug);
        assert_at(bug.centre(stage), goal, 3.0 * MM);
        assert!(bug.state(stage).replans > 0 && stage.events().iter().all(|event| event.collider != field));
    });
}

#[test]
fn a_crawler_of_another_size_is_refused() {
    let stage = &mut Stage::new(Setup::default());
    let (_, bug) = corridor(stage);
    let other = built_graph(stage, |desc| desc.radius = 0.1);
    let refusal = stage.world.follow_path(bug.character, other, stage.place(GOAL), &PathDesc::default());
    assert!(refusal.unwrap_err().to_string().contains("radius and skin"));
    assert_eq!(bug.state(stage).follow_status, FOLLOW_MOVING);
    stage.world.stop_following(bug.character).unwrap();
    assert_eq!(bug.state(stage).follow_status, FOLLOW_NONE);
}
