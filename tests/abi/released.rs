//! Compiles only against a library that still has every member listed in `released_rust.txt`.
//! The `abi` suite checks it, and `cargo xtask abi` adds to the list. It is never run.

#![allow(dead_code)]

use foothold::*;
use std::sync::Arc;

macro_rules! has {
    (const $name:ident: $type:ty) => {
        const _: $type = $name;
    };
    (type $name:ident $(<$parameter:ident>)? = $type:ty) => {
        const _: () = {
            fn is_same$(<$parameter>)?(it: *mut $name$(<$parameter>)?) -> *mut $type {
                it
            }
        };
    };
    ($owner:ty: field $name:ident: $type:ty) => {
        const _: fn($owner) -> $type = |it| it.$name;
    };
    // A private field, or `non_exhaustive`, would end this.
    ($owner:ident: literal) => {
        const _: fn($owner) -> $owner = |it| $owner { ..it };
    };
    ($owner:ident: variant $name:ident $(($($type:ty),*))?) => {
        const _: $(fn($($type),*) ->)? $owner = $owner::$name;
    };
    ($owner:ty: impl $($bounds:tt)+) => {
        const _: () = {
            const fn implements<T: $($bounds)+>() {}
            implements::<$owner>()
        };
    };
    ($owner:ty: $($keyword:ident)+(&mut self $(, $name:ident: $type:ty)*) $(-> $result:ty)?) => {
        forward!($owner, $($keyword)+ (&mut self, $($name: $type),*) $(-> $result)?, (&mut self.0, $($name),*));
    };
    ($owner:ty: $($keyword:ident)+(&self $(, $name:ident: $type:ty)*) $(-> $result:ty)?) => {
        forward!($owner, $($keyword)+ (&self, $($name: $type),*) $(-> $result)?, (&self.0, $($name),*));
    };
    ($owner:ty: $($keyword:ident)+(self $(, $name:ident: $type:ty)*) $(-> $result:ty)?) => {
        forward!($owner, $($keyword)+ (self, $($name: $type),*) $(-> $result)?, (self.0, $($name),*));
    };
    ($owner:ty: $($keyword:ident)+($($name:ident: $type:ty),*) $(-> $result:ty)?) => {
        forward!($owner, $($keyword)+ ($($name: $type),*) $(-> $result)?, ($($name),*));
    };
}

/// Calls a method from one that has its released signature. A function pointer could not name an `impl Trait`.
macro_rules! forward {
    ($owner:ty, fn $name:ident $($rest:tt)+) => {
        forward!($owner, [] $name $($rest)+);
    };
    ($owner:ty, const fn $name:ident $($rest:tt)+) => {
        forward!($owner, [const] $name $($rest)+);
    };
    ($owner:ty, [$($qualifier:tt)?] $name:ident $parameters:tt $(-> $result:ty)?, $arguments:tt) => {
        const _: () = {
            struct Wrapper($owner);
            impl Wrapper {
                $($qualifier)? fn $name $parameters $(-> $result)? {
                    <$owner>::$name $arguments
                }
            }
        };
    };
}

include!(env!("RELEASED"));
