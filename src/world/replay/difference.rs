//! Naming the fields in which two worlds differ.

use crate::record::*;
use crate::world::World;
use std::collections::BTreeSet;

/// Each innermost named field of a value that `{:#?}` has printed, as its path and its text.
fn fields(printed: &str) -> Vec<(String, String)> {
    let (mut path, mut fields) = (Vec::<(usize, &str)>::new(), Vec::<(String, String)>::new());
    for line in printed.lines() {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let (name, value) = text.split_once(": ").map_or((None, text), |(name, value)| (Some(name), value));
        let is_closing = text.starts_with([')', ']', '}']);
        path.retain(|&(outer, _)| outer < indent || outer == indent && is_closing);
        path.extend(name.map(|name| (indent, name)));
        let name = path.iter().map(|&(_, name)| name).collect::<Vec<_>>().join(".");
        match fields.iter_mut().find(|(known, _)| *known == name) {
            Some((_, text)) => *text += value,
            None => fields.push((name, value.into())),
        }
    }
    let tidy = |text: String| text.trim_end_matches(',').replace(",)", ")").replace(",]", "]").replace(',', ", ");
    fields.into_iter().map(|(name, text)| (name, tidy(text).replace("DVec3", "").replace("Vec3", ""))).collect()
}

fn compare(what: impl std::fmt::Display, printed: [String; 2], found: &mut Vec<String>) {
    let [ours, theirs] = printed.each_ref().map(|printed| fields(printed));
    // A mesh that has been cut down numbers its triangles otherwise, and that moves nobody.
    for (name, value) in ours.iter().filter(|(name, _)| !name.ends_with("triangle")) {
        if let Some((_, other)) = theirs.iter().find(|(known, other)| known == name && other != value) {
            found.push(format!("{what}: {} is {value} against {other}", name.trim_start_matches("memory.")));
        }
    }
}

impl World {
    /// For the replay tool: how many characters both worlds have, and each field that differs in the first that does.
    #[doc(hidden)]
    pub fn character_differences(&self, other: &Self) -> Result<(usize, Vec<String>)> {
        let (mut shared, mut found) = (0, Vec::new());
        for id in self.scene.proxies.roster.ids() {
            let key = self.scene.name_of(id).key;
            if let Some(twin) = other.find_character(key).inspect(|_| shared += 1).filter(|_| found.is_empty()) {
                let [ours, theirs] = [self.hashed_character(Character { id })?, other.hashed_character(twin)?];
                if ours != theirs {
                    compare(format_args!("character {key}"), [ours.printed()?, theirs.printed()?], &mut found);
                    found.extend((ours.shape != theirs.shape).then(|| format!("character {key}: its shape differs")));
                }
            }
        }
        Ok((shared, found))
    }

    /// For the replay tool: the first collider, body and navigation mesh that differ, and what only one world has.
    #[doc(hidden)]
    pub fn other_differences(&self, other: &Self) -> Vec<String> {
        let (worlds, mut found) = ([self, other], Vec::new());
        compare("the world", worlds.map(|world| format!("gravity: {:?}", world.gravity)), &mut found);
        let keys = |ids: &dyn Fn(&Self) -> Vec<u64>| worlds.map(ids).concat().into_iter().collect::<BTreeSet<u64>>();
        let mut first = |noun: &str, keys: BTreeSet<u64>, print: &dyn Fn(&Self, u64) -> Option<String>| {
            let mut printed = keys.into_iter().map(|key| (key, worlds.map(|world| print(world, key))));
            match printed.find(|(_, [ours, theirs])| ours != theirs) {
                Some((key, [Some(ours), Some(theirs)])) => {
                    compare(format_args!("{noun} {key}"), [ours, theirs], &mut found)
                }
                Some((key, [ours, _])) => {
                    found.push(format!(
                        "{noun} {key} is only in the {}",
                        if ours.is_some() { "first" } else { "second" }
                    ));
                }
                None => {}
            }
        };
        let named =
            |roster: &crate::scene::Roster, world: &Self| roster.ids().map(|id| world.scene.name_of(id).key).collect();
        first("collider", keys(&|world| named(world.scene.colliders.roster(), world)), &|world, key| {
            let desc = world.collider_desc(world.find_collider(key)?).ok()?;
            Some(format!("{:#?}", ColliderDesc { user_data: 0, struct_size: 0, ..desc }))
        });
        first(
            "body",
            keys(&|world| world.bodies.roster.slots().map(|slot| world.bodies.at(slot).desc.key).collect()),
            &|world, key| Some(format!("{:#?}", world.body_state(world.find_body(key)?).ok()?)),
        );
        first("character", keys(&|world| named(&world.scene.proxies.roster, world)), &|world, key| {
            world.find_character(key).map(|_| String::new())
        });
        let meshes = keys(&|world| world.navmeshes.roster.ids().map(|id| world.navmeshes.key_of(id)).collect());
        first("navigation mesh", meshes, &|world, key| {
            let navmesh = Navmesh { id: world.navmeshes.roster.find(key)? };
            let areas: Vec<NavArea> = world.navmesh_areas(navmesh).ok()?.collect();
            Some(format!("digest: {}\nareas: {areas:#?}", world.navmesh_digest(navmesh).ok()?))
        });
        found
    }
}
