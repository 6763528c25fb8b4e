//! A typed array that a script may also give untyped, as it may to the engine's own classes.

use godot::builtin::AnyArray;
use godot::meta::Element;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

#[derive(Clone, Debug, Default)]
pub struct List<T: Element>(pub Array<T>);

impl<T: Element> GodotConvert for List<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<T>::godot_shape()
    }
}

impl<T: Element> FromGodot for List<T> {
    fn try_from_godot(given: AnyArray) -> Result<Self, ConvertError> {
        let copy = |other: AnyArray| other.iter_shared().map(|element| element.try_to::<T>()).collect();
        given.try_cast_array().or_else(copy).map(Self)
    }
}

impl<T: Element> ToGodot for List<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl<T: Element + Clone> SimpleVar for List<T> {}

impl<T: Element + Clone> Export for List<T> {}
