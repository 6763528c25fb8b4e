//! Guards the Rust API. Each released member is a line of code that uses it from outside the crate, so the compiler
//! is the judge, and it does not matter which module or macro provides the member.

use crate::library::Library;
use crate::source::{self, Modules, text};
use crate::tools;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use syn::{Attribute, ImplItem, Item, ItemImpl, Visibility};

const RELEASED: &str = "tests/abi/released_rust.txt";
/// The macros that turn the list's lines into code.
const PROGRAM: &str = "tests/abi/released.rs";

pub fn record() -> Result<()> {
    let all = tools::read(RELEASED).unwrap_or_default() + &members(&source::read("src")?);
    let list = tools::scratch("abi")?.join("rust.txt");
    fs::write(&list, &all)?;
    compile(&list, &Library::build(false)?.folder)?;
    super::add_lines(RELEASED, &all)
}

pub fn verify(library: &Library) -> Result<()> {
    compile(&tools::root().join(RELEASED), &library.folder)
}

fn rustc() -> std::process::Command {
    let mut rustc = tools::command(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib"]);
    rustc
}

/// Type-checks a list against the library that is built in `folder`.
fn compile(list: &Path, folder: &Path) -> Result<()> {
    let mut rustc = rustc();
    rustc.args([PROGRAM, "--emit=metadata", "--error-format=short", "--out-dir"]).arg(folder);
    rustc.arg(format!("--extern=foothold={}", folder.join("libfoothold.rlib").display()));
    let output = rustc.arg("-L").arg(folder.join("deps")).env("RELEASED", list).output()?;
    ensure!(output.status.success(), "released, and no longer so:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

/// A line for each member of the API. The C exports are not part of it, and any other `pub` type is.
fn members(modules: &Modules) -> String {
    let is_api = |path: &Vec<String>| path.first().is_none_or(|folder| folder != "ffi");
    let api = || modules.iter().filter(|(path, _)| is_api(path));
    let (mut lines, mut types) = (Vec::new(), BTreeSet::new());
    for item in api().flat_map(|(_, items)| items) {
        let (name, attributes, parts): (_, _, Vec<String>) = match item {
            Item::Const(item) if is_public(&item.vis, &item.attrs) => {
                lines.push(format!("const {}: {}", item.ident, text(&item.ty)));
                continue;
            }
            Item::Type(item) if is_public(&item.vis, &item.attrs) => {
                lines.push(format!("type {}{} = {}", item.ident, text(&item.generics), text(&item.ty)));
                continue;
            }
            Item::Enum(item) if is_public(&item.vis, &item.attrs) => {
                let variants = item.variants.iter().map(|it| format!("variant {}{}", it.ident, text(&it.fields)));
                (&item.ident, &item.attrs, variants.collect())
            }
            Item::Struct(item) if is_public(&item.vis, &item.attrs) => (&item.ident, &item.attrs, fields(item)),
            _ => continue,
        };
        let traits = derived(attributes).into_iter().chain(["Send + Sync".into()]).map(|name| format!("impl {name}"));
        lines.extend(parts.into_iter().chain(traits).map(|part| format!("{name}: {part}")));
        types.insert(name.to_string());
    }
    for (path, item) in api().flat_map(|(path, items)| items.iter().map(move |item| (path, item))) {
        if let Item::Impl(block) = item
            && let Some(owner) = types.get(&text(&block.self_ty))
            && !api().any(|(other, items)| folder(other) == folder(path) && has_private_struct(items, owner))
        {
            lines.extend(implemented(block).iter().map(|part| format!("{owner}: {}", part.replace("Self", owner))));
        }
    }
    lines.iter().map(|line| format!("has!({});\n", line.replace("crate::", "").replace("record::", ""))).collect()
}

fn folder(path: &[String]) -> &[String] {
    path.split_last().map_or(path, |(_, folder)| folder)
}

/// A private struct may share its name with a public type, whose methods those in its folder are not.
fn has_private_struct(module: &[Item], name: &str) -> bool {
    module.iter().any(|item| matches!(item, Item::Struct(it) if it.ident == name && !is_public(&it.vis, &it.attrs)))
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !has_attribute(attributes, "doc(hidden)")
}

fn has_attribute(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| text(&attribute.meta) == wanted)
}

fn fields(item: &syn::ItemStruct) -> Vec<String> {
    let public = item.fields.iter().filter(|field| is_public(&field.vis, &field.attrs));
    let mut parts: Vec<_> = public.map(|field| format!("field {}: {}", text(&field.ident), text(&field.ty))).collect();
    if parts.len() == item.fields.len() && !has_attribute(&item.attrs, "non_exhaustive") {
        parts.push("literal".into());
    }
    parts
}

/// Only the standard library's traits: the crate's own are private.
fn derived(attributes: &[Attribute]) -> Vec<String> {
    let lists = attributes.iter().map(|attribute| text(&attribute.meta)).filter(|meta| meta.starts_with("derive("));
    lists.flat_map(|list| list.split(['(', ')', ',', ' ']).filter_map(standard_trait).collect::<Vec<_>>()).collect()
}

fn standard_trait(name: &str) -> Option<String> {
    Some(match name.rsplit("::").next()? {
        name @ ("Clone" | "Copy" | "Default" | "PartialEq" | "Eq" | "PartialOrd" | "Ord") => name.into(),
        name @ ("Debug" | "Display") => format!("std::fmt::{name}"),
        "Hash" => "std::hash::Hash".into(),
        "Error" => "std::error::Error".into(),
        _ => return None,
    })
}

fn implemented(block: &ItemImpl) -> Vec<String> {
    if let Some((_, name, _)) = &block.trait_ {
        return standard_trait(&text(name)).map(|name| format!("impl {name}")).into_iter().collect();
    }
    let signature = |item: &ImplItem| match item {
        ImplItem::Fn(method) if is_public(&method.vis, &method.attrs) => {
            Some(text(&method.sig).replace(", mut ", ", "))
        }
        _ => None,
    };
    block.items.iter().filter_map(signature).collect()
}

#[test]
fn a_member_that_goes_or_changes_is_caught() {
    const CRATE: &str = "
        pub const FLAG: u32 = 1;
        pub type Length = f32;
        pub enum Error { Limit(u8) }
        #[derive(Clone, Default)] pub struct Hit { pub distance: f32 }
        pub struct World(u8);
        impl World {
            pub const fn new() -> Self { loop {} }
            pub fn tick(&mut self, dt: f32) {}
            pub fn hits(&self, key: &u64) -> &[Hit] { &[] }
        }";
    let folder = tools::scratch("abi/fixture").unwrap();
    let (list, file) = (folder.join("list.txt"), folder.join("foothold.rs"));
    fs::write(&list, members(&source::parse(&|_| Ok(CRATE.into())).unwrap())).unwrap();
    let passes = |changed: String| {
        fs::write(&file, changed).unwrap();
        tools::run(rustc().arg(&file).args(["-Awarnings", "--out-dir"]).arg(&folder)).unwrap();
        compile(&list, &folder).is_ok()
    };
    for (old, new) in [
        ("FLAG: u32", "FLAG: u64"),
        ("Length = f32", "Length = f64"),
        ("Limit(u8)", "Limit(u16)"),
        ("Clone, ", ""),
        ("distance: f32", "distance: f64"),
        ("distance: f32", "distance: f32, secret: u8"),
        ("World(u8)", "World(*mut u8)"),
        ("const fn", "fn"),
        ("pub fn tick", "fn tick"),
        ("dt: f32", "dt: f64"),
        ("hits(&self", "hits(&mut self"),
    ] {
        assert!(!passes(CRATE.replace(old, new)), "{old} became {new}");
    }
    let grown =
        CRATE.replace("f32 }", "f32, pub flags: u32 }").replace("pub fn tick", "pub fn new_call() {} pub fn tick");
    assert!(passes(format!("mod moved {{ {grown} }} pub use moved::*;")));
}
