//! Which modules use which: no folder may hold a cycle, and the library's folders are layers.
//!
//! A file uses another if it names one of that file's items, whether directly or through re-exports and globs.
//! A subfolder counts as one member of its folder. A `mod.rs` is the folder itself, not a member: it may both use its
//! members and define what they share.

use crate::source::{self, ModulePath, Modules};
use anyhow::{Result, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::{Item, UseTree, Visibility};

/// By folder: each member, and the other members that it uses.
type Uses = BTreeMap<ModulePath, BTreeMap<String, BTreeSet<String>>>;

pub fn verify_no_cycles(root: &str) -> Result<()> {
    let named = |(folder, cycle): (ModulePath, String)| ([&[root.into()], &folder[..]].concat().join("/"), cycle);
    let faults: Vec<_> = cycles(&source::read(root)?).into_iter().map(named).collect();
    ensure!(faults.is_empty(), "{}", faults.iter().map(|(at, cycle)| format!("\n  {at}: {cycle}")).collect::<String>());
    Ok(())
}

pub fn verify_order(root: &str) -> Result<()> {
    let faults = out_of_order(&source::read(root)?);
    let describe = |(user, used): &(String, String)| format!("\n  {user} uses {used}, which is below it in lib.rs");
    ensure!(faults.is_empty(), "{}", faults.iter().map(describe).collect::<String>());
    Ok(())
}

/// The shortest cycle through each member that is on one, unless an earlier cycle has shown that member.
fn cycles(modules: &Modules) -> Vec<(ModulePath, String)> {
    let mut found = Vec::new();
    for (folder, uses) in uses(modules) {
        let mut shown = BTreeSet::new();
        for start in uses.keys() {
            if let Some(cycle) = shortest_cycle(&uses, start).filter(|_| !shown.contains(start.as_str())) {
                found.push((folder.clone(), cycle.join(" -> ")));
                shown.extend(cycle);
            }
        }
    }
    found
}

fn shortest_cycle<'a>(uses: &'a BTreeMap<String, BTreeSet<String>>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut routes, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(route) = routes.pop_front() {
        for next in uses.get(*route.last()?).into_iter().flatten().filter(|&next| seen.insert(next)) {
            routes.push_back([&route[..], &[next]].concat());
            if next == start {
                return routes.pop_back();
            }
        }
    }
    None
}

/// Each top-level module that uses one which `lib.rs` declares after it, with that one.
fn out_of_order(modules: &Modules) -> Vec<(String, String)> {
    let order: Vec<String> = source::children(&modules[&Vec::new()]).collect();
    let top = uses(modules).remove(&Vec::new()).unwrap_or_default();
    let pairs = order.iter().enumerate().flat_map(|(at, user)| order[at..].iter().map(move |used| (user, used)));
    let is_used = |&(user, used): &(&String, &String)| top.get(user).is_some_and(|all| all.contains(used));
    pairs.filter(is_used).map(|(user, used)| (user.clone(), used.clone())).collect()
}

fn uses(modules: &Modules) -> Uses {
    let scopes = Scopes(modules.iter().map(|(path, items)| (path.clone(), Scope::of(items))).collect());
    let mut uses = Uses::new();
    for (user, scope) in &scopes.0 {
        for used in scope.mentions.iter().filter_map(|path| scopes.home(user, path, 0)) {
            let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (user.get(shared), used.get(shared)) {
                uses.entry(user[..shared].to_vec()).or_default().entry(from.clone()).or_default().insert(to.clone());
            }
        }
    }
    uses
}

/// The names in one file. Paths are as they are written there.
#[derive(Default)]
struct Scope {
    defined: BTreeSet<String>,
    imports: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    mentions: BTreeSet<Vec<String>>,
}

impl Scope {
    fn of(items: &[Item]) -> Self {
        let mut scope = Self::default();
        for item in items {
            match item {
                Item::Use(item) => scope.import(Vec::new(), &item.tree, matches!(item.vis, Visibility::Inherited)),
                Item::Mod(module) if module.content.is_none() => {}
                item => {
                    scope.defined.extend(name_of(item).or_else(|| struct_in_macro(item)));
                    scope.scan(&[], item.to_token_stream());
                }
            }
        }
        scope
    }

    /// A private import counts as a use, since a trait's name may appear nowhere else. A re-export does not.
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, is_use: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                return self.import([path, vec![step.ident.to_string()]].concat(), &step.tree, is_use);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_use));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.mentions.extend(is_use.then(|| path.clone()));
        self.imports.extend(alias.or(path.last().cloned()).map(|alias| (alias, path)));
    }

    /// Notes each path in the code, macros included. `prefix` is that of an enclosing `use prefix::{..}`.
    fn scan(&mut self, prefix: &[String], code: TokenStream) {
        let (mut path, mut before) = (prefix.to_vec(), String::new());
        for token in code {
            let continues = before.ends_with("::");
            match &token {
                TokenTree::Punct(mark) => {
                    before.push(mark.as_char());
                    continue;
                }
                TokenTree::Group(group) if continues && group.delimiter() == Delimiter::Brace => {
                    self.scan(&path, group.stream());
                }
                TokenTree::Group(group) => self.scan(&[], group.stream()),
                // A field or a method.
                TokenTree::Ident(_) if before == "." => path.clear(),
                TokenTree::Ident(name) => {
                    let start = if continues { &path } else { prefix };
                    // Only the whole path says where the item is.
                    self.mentions.remove(if continues { start } else { &[] });
                    path = [start, &[name.to_string()]].concat();
                    // A lone word in lower case is most often a variable. If it is an item, it has been imported.
                    if path.len() > 1 || path[0].starts_with(char::is_uppercase) {
                        self.mentions.insert(path.clone());
                    }
                }
                TokenTree::Literal(_) => {}
            }
            if matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis) {
                // A call, which may be of a function that came in by a glob.
                self.mentions.extend((before.is_empty() && path.len() == 1).then(|| path.clone()));
            }
            before.clear();
        }
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

/// The struct that is written inside a macro's braces, as the Godot classes are.
fn struct_in_macro(item: &Item) -> Option<String> {
    let Item::Macro(call) = item else { return None };
    call.mac.tokens.clone().into_iter().map(|token| token.to_string()).skip_while(|word| word != "struct").nth(1)
}

struct Scopes(BTreeMap<ModulePath, Scope>);

impl Scopes {
    /// The module that defines what `path` names, as seen from `module`. None if it is not in the crate.
    fn home(&self, module: &[String], path: &[String], hops: usize) -> Option<ModulePath> {
        /// Globs can lead in a circle. No real chain of re-exports is this long.
        const MAX_HOPS: usize = 6;
        let Some((name, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let (scope, child) = (self.0.get(module).filter(|_| hops < MAX_HOPS)?, [module, &path[..1]].concat());
        match name.as_str() {
            "crate" => self.home(&[], rest, hops),
            "super" => self.home(module.split_last()?.1, rest, hops),
            "self" => self.home(module, rest, hops),
            _ if self.0.contains_key(&child) && !rest.is_empty() => self.home(&child, rest, hops),
            _ if scope.defined.contains(name) => Some(module.to_vec()),
            _ => match scope.imports.get(name) {
                Some(import) => self.home(module, &[import, rest].concat(), hops + 1),
                None if self.0.contains_key(&child) => Some(child),
                None => scope.globs.iter().find_map(|glob| self.home(module, &[glob, path].concat(), hops + 1)),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::Context;

    /// A crate in which `high` uses `low`, and `low::b` uses `low::a`, with some code added to `low::a`.
    fn with(code: &str) -> Modules {
        let a = format!("pub struct A; {code}");
        let files = BTreeMap::from([
            ("lib.rs", "mod low; mod high; pub use high::*;"),
            ("high.rs", "pub struct High(crate::low::B);"),
            ("low/mod.rs", "mod a; mod b; pub use b::{B, make, B as Alias}; pub struct Own(a::A);"),
            ("low/a.rs", &a),
            ("low/b.rs", "use super::a::A; pub struct B(A); pub fn make() {}"),
        ]);
        source::parse(&|file| files.get(file).map(|text| text.to_string()).context("no such file")).unwrap()
    }

    #[test]
    fn a_cycle_is_found_however_it_is_spelt() {
        for code in [
            "use super::b::B;",
            "use crate::low::{self, Alias};",
            "fn f() { super::make() }",
            "fn f() { use super::{b::B}; }",
            "use super::*; fn f(_: B) {}",
            "use super::*; fn f() { assert!(make() == ()) }",
        ] {
            assert_eq!(cycles(&with(code))[0], (vec!["low".into()], "a -> b -> a".into()), "{code}");
        }
    }

    #[test]
    fn variables_comments_tests_and_the_folders_own_items_make_no_cycle() {
        let code = "use super::*; /// [`B`]\n fn f(b: Own) { b.make() } #[cfg(test)] mod tests { use crate::High; }";
        assert_eq!(cycles(&with(code)), []);
        assert_eq!(out_of_order(&with(code)), []);
    }

    #[test]
    fn a_use_of_a_later_folder_is_found() {
        assert_eq!(out_of_order(&with("use crate::High;")), [("low".into(), "high".into())]);
    }
}

#[test]
fn a_struct_inside_a_macro_can_be_on_a_cycle() {
    let file = |name: &str| match name {
        "lib.rs" => Ok("mod a; mod b;".into()),
        "a.rs" => Ok("use crate::b::B; wrap! { pub struct A(B); }".into()),
        _ => Ok("use crate::a::A; pub struct B(Box<A>);".into()),
    };
    assert_eq!(cycles(&source::parse(&file).unwrap()).len(), 1);
}
