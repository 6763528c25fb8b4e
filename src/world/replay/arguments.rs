//! The arguments of calls as bytes. Handles are written as keys, and meshes as the numbers of assets.

use super::assets::{Assets, Library};
use crate::geometry::{Compound, Geometry, Parts, Shape};
use crate::record::*;
use crate::scene::stale_id;
use crate::stored::*;
use crate::world::World;
use crate::world::answers::Answer;

pub(in crate::world) struct Out<'a> {
    pub(super) writer: Writer<'a>,
    pub(super) world: &'a World,
    pub(super) assets: &'a mut Assets,
}

pub(in crate::world) struct In<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) world: &'a World,
    pub(super) library: &'a mut Library,
    pub(super) file: &'a [u8],
}

/// An argument as a method takes it, which may be borrowed.
pub(in crate::world) trait Written {
    type Owned: Owned;

    fn write(&self, out: &mut Out);
}

pub(in crate::world) trait Owned: Sized {
    fn read(input: &mut In) -> Read<Self>;
}

impl<T: Written + ?Sized> Written for &T {
    type Owned = T::Owned;

    fn write(&self, out: &mut Out) {
        T::write(self, out);
    }
}

impl<T: Written> Written for Option<T> {
    type Owned = Option<T::Owned>;

    fn write(&self, out: &mut Out) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

impl<T: Owned> Owned for Option<T> {
    fn read(input: &mut In) -> Read<Self> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }
}

impl<T: Written> Written for [T] {
    type Owned = Vec<T::Owned>;

    fn write(&self, out: &mut Out) {
        out.writer.whole(self.len() as u64);
        for item in self {
            if out.writer.has_room() {
                item.write(out);
            }
        }
    }
}

impl<T: Owned> Owned for Vec<T> {
    fn read(input: &mut In) -> Read<Self> {
        let count = input.reader.count()?;
        input.reader.allowance.take(format_args!("{count} items"), count, 2 * size_of::<T>())?;
        (0..count).map(|_| T::read(input)).collect()
    }
}

/// Each row is a type, how a value of it is written to `$out`, and how one is read from `$input`.
macro_rules! arguments {
    ($value:ident, $out:ident, $input:ident; $($type:ty: $write:expr, $read:expr;)+) => {$(
        impl Written for $type {
            type Owned = Self;

            #[inline]
            fn write(&self, $out: &mut Out) {
                let $value = self;
                $write;
            }
        }

        impl Owned for $type {
            fn read($input: &mut In) -> Read<Self> {
                $read
            }
        }
    )+};
}

macro_rules! in_form {
    ($($type:ty: $form:expr),+) => {
        arguments! { value, out, input; $($type: $form.write(value, &mut out.writer), $form.read(&mut input.reader);)+ }
    };
}

/// A struct as it is stored, and then the fields that its stored form leaves out. Nothing in it is checked, since a call
/// may have ignored a field; the call checks the rest itself.
macro_rules! structs {
    ($($type:ty { $($field:ident),* }),+) => {
        arguments! { value, out, input; $($type:
            {
                Stored::write(value, &mut out.writer);
                $(value.$field.write(out);)*
            },
            {
                let stored: $type = input.reader.unchecked(Stored::read)?;
                Ok(Self { $($field: Owned::read(input)?,)* ..stored })
            };
        )+ }
    };
}

/// Key 0 is null. A key that the world lacks gives a handle that is refused.
macro_rules! handles {
    ($world:ident, $id:ident, $key:ident; $($type:ident: $key_of:expr, $find:expr;)+) => {
        arguments! { value, out, input; $($type:
            {
                let ($world, $id) = (out.world, value.id);
                out.writer.key($key_of);
            },
            {
                let ($world, $key) = (input.world, input.reader.key()?);
                Ok(Self { id: if $key == 0 { 0 } else { $find.unwrap_or(stale_id(false)) } })
            };
        )+ }
    };
}

in_form!(u32: WHOLE, u64: WHOLE, Compound: Parts, Answer: Nested);

arguments! { value, out, input;
    u8: out.writer.bytes.push(*value), input.reader.byte();
    bool: u8::from(*value).write(out), Ok(u8::read(input)? != 0);
    f32: out.writer.float(*value), input.reader.float();
    [u32; 2]: value.iter().for_each(|number| number.write(out)), Ok([u32::read(input)?, u32::read(input)?]);
    Vec3: [value.x, value.y, value.z].iter().for_each(|number| number.write(out)),
        Ok(Vec3::new(f32::read(input)?, f32::read(input)?, f32::read(input)?));
    Quat: FINITE.write(value, &mut out.writer), input.reader.unchecked(|reader| FINITE.read(reader));
    Position: Place.write(value, &mut out.writer), input.reader.unchecked(|reader| Place.read(reader));
    Input: { value.velocity.write(out); value.flags.write(out) },
        { let walk = Input::new(Vec3::read(input)?); Ok(Input { flags: u32::read(input)?, ..walk }) };
    Shape: {
        let number = out.assets.of_shape(value);
        number.write(out);
        if number == 0 {
            Geometry.write(value, &mut out.writer);
        }
    }, match u64::read(input)? {
        0 => Geometry.read(&mut input.reader),
        number => input.library.shape(number, input.file),
    };
}

handles! { world, id, key;
    Character: world.scene.name_of(id).key, world.scene.proxies.roster.find(key);
    Collider: world.scene.name_of(id).key, world.scene.colliders.roster().find(key);
    Body: world.bodies.roster.slot(id).map_or(0, |slot| world.bodies.at(slot).desc.key), world.bodies.roster.find(key);
    Graph: world.graphs.key_of(Graph { id }), world.graphs.roster.find(key);
    Navmesh: world.navmeshes.key_of(id), world.navmeshes.roster.find(key);
}

structs! {
    BodyDesc { position, rotation }, BodyState {}, CharacterDesc { key, position }, ColliderDesc {}, CrawlerDesc {},
    Goal { character }, GraphDesc {}, MotionDesc { collider, character }, MovesDesc {}, NavArea {}, NavLink {},
    PathDesc {}, Pose {}, SteeringDesc {}
}

stored!(Pose = Pose::default(); { position: Place, rotation: FINITE, flags: WHOLE } skip { reserved });
stored!(BodyState = BodyState::default(); {
    position: Place, rotation: FINITE, velocity: FINITE, angular_velocity: FINITE, flags: WHOLE,
} skip { reserved });
stored!(Goal = Goal::default(); { kind: WHOLE, position: Place } skip { reserved, character });
stored!(NavLink = NavLink::default(); { start: Place, end: Place, kind: WHOLE, flags: WHOLE, cost: FINITE, key: WHOLE });
stored!(NavArea = NavArea::default(); {
    position: Place, rotation: FINITE, half_extents: FINITE, cost: FINITE, flags: WHOLE, key: WHOLE,
});

/// A navigation mesh as it is now, which is read back as its bytes.
pub(in crate::world) struct Baked(pub Navmesh);

pub(in crate::world) struct BakedBytes(pub Vec<u8>);

impl Written for Baked {
    type Owned = BakedBytes;

    fn write(&self, out: &mut Out) {
        out.world.navmeshes.find(self.0.id).map_or(0, |baker| out.assets.of_navmesh(self.0, baker)).write(out);
    }
}

impl Owned for BakedBytes {
    fn read(input: &mut In) -> Read<Self> {
        let number = u64::read(input)?;
        let bytes = input.library.bytes(number, input.file)?;
        room::ask("the navigation mesh", bytes.len(), 1)?;
        Ok(Self(bytes.into()))
    }
}
