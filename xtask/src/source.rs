//! Reads a crate's source as a tree of modules, without compiling it.

use crate::tools;
use anyhow::{Context, Result};
use quote::ToTokens;
use std::collections::BTreeMap;
use std::path::Path;
use syn::{Attribute, Expr, ExprLit, Item, Lit};

/// The names that lead to a module from the crate's root.
pub type ModulePath = Vec<String>;
/// The items of each module that has a file of its own. Those that only tests compile are left out.
pub type Modules = BTreeMap<ModulePath, Vec<Item>>;

/// The crate whose `lib.rs` is in this folder of the repository.
pub fn read(folder: &str) -> Result<Modules> {
    parse(&|file| tools::read(Path::new(folder).join(file)))
}

/// `read` gives the text of a file such as `nav/mod.rs`.
pub fn parse(read: &dyn Fn(&str) -> Result<String>) -> Result<Modules> {
    let (mut modules, mut unread) = (Modules::new(), vec![ModulePath::new()]);
    while let Some(path) = unread.pop() {
        let name = if path.is_empty() { "lib".into() } else { path.join("/") };
        let generated = |_| read(&format!("{name}.g.rs"));
        let text = read(&format!("{name}.rs")).or_else(generated).or_else(|_| read(&format!("{name}/mod.rs")))?;
        let mut items = syn::parse_file(&text).with_context(|| format!("cannot parse the module {name}"))?.items;
        items.retain(|item| !is_for_tests(item));
        unread.extend(children(&items).map(|child| [&path[..], &[child]].concat()));
        modules.insert(path, items);
    }
    Ok(modules)
}

/// The modules in other files that these items declare, in order.
pub fn children(items: &[Item]) -> impl Iterator<Item = String> {
    items.iter().filter_map(|item| match item {
        Item::Mod(module) if module.content.is_none() => Some(module.ident.to_string()),
        _ => None,
    })
}

fn is_for_tests(item: &Item) -> bool {
    let attributes = match item {
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return false,
    };
    let conditions = ["cfg(test)", "cfg(fuzzing)", "cfg(any(test, fuzzing))"];
    attributes.iter().any(|attribute| conditions.contains(&text(&attribute.meta).as_str()))
}

/// A doc comment, on one line.
pub fn doc(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = docs.filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ")
}

/// Code on one line, spaced much as rustfmt would.
pub fn text(code: &impl ToTokens) -> String {
    let tight = [" :: ", " (", " ,", " ;", " :", " <", "< ", " >", "& "];
    let spaced = code.to_token_stream().to_string();
    let text = tight.iter().fold(spaced, |text, token| text.replace(token, token.trim()));
    text.replace(",)", ")").replace(":(", ": (").replace("->(", "-> (")
}
