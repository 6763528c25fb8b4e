//! A script's Callable as the core's velocity callback.

use crate::convert::{hit_dictionary, vec3, vector};
use foothold::{Hit, Projection, VelocityCallback};
use godot::prelude::*;
use send_wrapper::SendWrapper;
use std::sync::Arc;

pub fn wrap(callable: &Callable) -> Option<VelocityCallback> {
    // The core runs callbacks only on the thread that called it, which the wrapper checks.
    let callable = SendWrapper::new(callable.is_valid().then(|| callable.clone())?);
    Some(Arc::new(move |projection: &mut Projection, hits: &[Hit]| {
        if !callable.is_valid() {
            return;
        }
        let told = vdict! {
            "velocity" => vector(projection.velocity),
            "on_floor" => projection.grounded != 0,
            "velocity_before" => vector(projection.velocity_before),
            "original_direction" => vector(projection.original_direction),
            "up" => vector(projection.up),
        };
        let hits: Array<VarDictionary> = hits.iter().map(hit_dictionary).collect();
        callable.call(&[told.to_variant(), hits.to_variant()]);
        match (told.get_or_nil("velocity").try_to(), told.get_or_nil("on_floor").try_to::<bool>()) {
            (Ok(velocity), Ok(on_floor)) => {
                (projection.velocity, projection.grounded) = (vec3(velocity), on_floor.into())
            }
            _ => godot_error!("Foothold: a velocity callback must leave velocity a Vector3 and on_floor a bool."),
        }
    }))
}
