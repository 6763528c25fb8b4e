//! A path's options and its result, as the dictionaries that scripts use.

use crate::convert::{point, vector};
use crate::settings::set_path_option;
use foothold::{Error, PathDesc, PathSummary, Result, Waypoint};
use godot::prelude::*;

pub fn path_desc(options: &VarDictionary) -> Result<PathDesc> {
    let mut desc = PathDesc::default();
    for (name, value) in options.iter_shared() {
        set_path_option(&mut desc, &name.to_string(), &value)
            .map_err(|why| Error::InvalidArgument(format!("the path option {name} {why}")))?;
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
