//! A path's options and its result, as the dictionaries that scripts use.

use crate::convert::{flags, point, vector};
use foothold::{Error, GRAPH_PATH_NO_LAUNCHES, GRAPH_PATH_NO_SMOOTHING, PathDesc, PathSummary, Result, Waypoint};
use godot::prelude::*;

pub fn path_desc(options: &VarDictionary) -> Result<PathDesc> {
    let mut desc = PathDesc::default();
    for (name, value) in options.iter_shared() {
        let refusal = |why: &str| Error::InvalidArgument(format!("the path option {name} {why}"));
        let number = || value.try_to_relaxed::<f32>().map_err(|_| refusal("must be a number"));
        match name.to_string().as_str() {
            "crawl_cost" => desc.crawl_cost = number()?,
            "launch_cost" => desc.launch_cost = number()?,
            "launch_penalty" => desc.launch_penalty = number()?,
            "attach_distance" => desc.attach_distance = number()?,
            "speed" => desc.speed = number()?,
            "launches" => desc.flags |= flags([(!value.booleanize(), GRAPH_PATH_NO_LAUNCHES)]),
            "smoothing" => desc.flags |= flags([(!value.booleanize(), GRAPH_PATH_NO_SMOOTHING)]),
            _ => return Err(refusal("is unknown")),
        }
    }
    Ok(desc)
}

pub fn path_dictionary(summary: &PathSummary, waypoints: &[Waypoint]) -> VarDictionary {
    vdict! {
        "outcome" => summary.outcome,
        "cost" => summary.cost,
        "length" => summary.length,
        "points" => &waypoints.iter().map(|each| point(each.position)).collect::<PackedVector3Array>(),
        "normals" => &waypoints.iter().map(|each| vector(each.normal)).collect::<PackedVector3Array>(),
        "kinds" => &waypoints.iter().map(|each| each.kind as i32).collect::<PackedInt32Array>(),
    }
}
