//! Finds the descriptions in `src/record`: the structs that have a tagged field.

use super::tag::{self, Names};
use super::{Description, Kind, Setting};
use crate::source::doc;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use syn::{Expr, ExprLit, Item, ItemConst, ItemStruct, Lit, Member, Type, Visibility};

/// `root` is the repository, or a copy of it.
pub fn descriptions(root: &Path) -> Result<Vec<Description>> {
    let folder = root.join("src/record");
    let limits = limits(&syn::parse_file(&tools::read(folder.join("limits.rs"))?)?);
    let mut found = Vec::new();
    for path in tools::files(&folder.to_string_lossy(), "rs")? {
        if !path.to_string_lossy().ends_with(".g.rs") {
            found.extend(in_source(&tools::read(&path)?, &limits).with_context(|| path.display().to_string())?);
        }
    }
    Ok(found)
}

fn in_source(source: &str, limits: &Names) -> Result<Vec<Description>> {
    let items = syn::parse_file(source)?.items;
    let (mut records, mut constants) = (Vec::new(), Vec::new());
    for item in &items {
        match item {
            Item::Struct(record) => records.push(record),
            Item::Const(constant) if matches!(constant.vis, Visibility::Public(_)) => constants.push(constant),
            _ => {}
        }
    }
    let fields = records.iter().flat_map(|record| &record.fields);
    let prefixes = fields.filter_map(|field| Some(family(&doc(&field.attrs))?.0.to_owned())).collect();
    let families = Families { constants, prefixes };
    records.retain(|record| record.fields.iter().any(|field| tag::split(&doc(&field.attrs)).1.is_some()));
    records.into_iter().map(|record| description(record, &families, limits.clone())).collect()
}

fn description(record: &ItemStruct, families: &Families, mut names: Names) -> Result<Description> {
    let mut description = Description { name: record.ident.to_string(), fields: Vec::new(), flags: Vec::new() };
    for field in &record.fields {
        let name = field.ident.as_ref().context("a description's fields have names")?.to_string();
        let (doc, place) = (doc(&field.attrs), format!("{}.{name}", record.ident));
        let kind = kind(&field.ty, &doc, families);
        if let Kind::Bits { prefix } = &kind {
            for flag in families.members(prefix) {
                let made = setting(flag.ident.to_string(), Kind::Flag, &crate::source::doc(&flag.attrs), &names);
                description.flags.push(made.with_context(|| flag.ident.to_string())?);
            }
        }
        let setting = setting(name, kind, &doc, &names).context(place)?;
        if let Some(range) = setting.tag.as_ref().and_then(|tag| tag.range.as_ref()) {
            let least = range.least.as_ref().map_or(0.0, |least| least.value);
            names.insert(setting.name.clone(), [least, range.most.value]);
        }
        description.fields.push(setting);
    }
    Ok(description)
}

fn setting(name: String, kind: Kind, doc: &str, names: &Names) -> Result<Setting> {
    let (prose, tag) = tag::split(doc);
    let is_plain = matches!(kind, Kind::Float | Kind::Choice { .. });
    ensure!(tag.is_some() || !is_plain, "its comment must end in a tag, such as [m; 0 to 10; default 1]");
    let tag = tag.map(|tag| tag::parse(tag, &kind, names)).transpose()?;
    let mut doc = family(prose).map_or(prose, |(_, rest)| rest.trim_start_matches([':', '.', ' '])).to_owned();
    doc.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    Ok(Setting { name, kind, doc, tag })
}

fn kind(ty: &Type, doc: &str, families: &Families) -> Kind {
    let Type::Path(path) = ty else { return Kind::Other };
    let is = |name: &str| path.path.is_ident(name);
    match family(doc) {
        Some((prefix, _)) if doc.starts_with('`') => Kind::Bits { prefix: prefix.into() },
        Some((prefix, _)) => {
            let options = families.members(prefix).map(|option| option.ident.to_string()).collect();
            Kind::Choice { prefix: prefix.into(), options }
        }
        None if is("f32") => Kind::Float,
        None if is("u32") => Kind::Count,
        None if is("u64") && tag::split(doc).1.is_some() => Kind::Layers,
        None if is("Vec3") => Kind::Vector,
        None if is("Quat") => Kind::Rotation,
        None if is("Position") => Kind::Position,
        None => Kind::Other,
    }
}

/// The prefix in a comment that opens as "`BODY_` bits" or "A `STEP_` value" does, and the rest of the comment.
fn family(doc: &str) -> Option<(&str, &str)> {
    let (prefix, rest) = doc.trim_start_matches("An ").trim_start_matches("A ").strip_prefix('`')?.split_once('`')?;
    let rest = rest.strip_prefix(" bits").or_else(|| rest.strip_prefix(" value"))?;
    prefix.ends_with('_').then_some((prefix, rest))
}

/// One file's public constants, and the prefixes that its fields name.
struct Families<'a> {
    constants: Vec<&'a ItemConst>,
    prefixes: Vec<String>,
}

impl Families<'_> {
    /// A constant belongs to the longest prefix that fits: `BODY_STATE_ASLEEP` is no `BODY_` bit.
    fn members(&self, prefix: &str) -> impl Iterator<Item = &ItemConst> {
        self.constants.iter().copied().filter(move |constant| {
            let name = constant.ident.to_string();
            let fitting = self.prefixes.iter().filter(|prefix| name.starts_with(*prefix));
            fitting.max_by_key(|prefix| prefix.len()).is_some_and(|longest| longest == prefix)
        })
    }
}

/// The floats in `LIMITS`, as a tag names them.
fn limits(file: &syn::File) -> Names {
    let values = file.items.iter().filter_map(|item| match item {
        Item::Const(constant) => Some(&*constant.expr),
        _ => None,
    });
    let fields = values.filter_map(|value| if let Expr::Struct(value) = value { Some(&value.fields) } else { None });
    let floats = fields.flatten().filter_map(|field| match (&field.member, &field.expr) {
        (Member::Named(name), Expr::Lit(ExprLit { lit: Lit::Float(value), .. })) => {
            Some((format!("Limits.{name}"), [value.base10_parse().ok()?; 2]))
        }
        _ => None,
    });
    floats.collect()
}

#[test]
fn flags_choices_and_dependent_ranges_are_read_and_an_untagged_number_is_refused() {
    let source = "
        /// On. [Motor: default off]
        pub const A_ON: u32 = 1;
        pub const A_B_FIRST: u32 = 0;
        pub struct Desc {
            /// `A_` bits.
            pub flags: u32,
            /// An `A_B_` value: which one. [default `A_B_FIRST`]
            pub mode: u32,
            /// Across. [m; 0.5 to 4; default 1]
            pub radius: f32,
            /// Along.
            /// [m; 2 * radius to radius; default 2]
            pub height: f32,
        }";
    let found = in_source(source, &Names::new()).unwrap().remove(0);
    assert_eq!(found.flags.iter().map(|flag| &flag.name).collect::<Vec<_>>(), ["A_ON"]);
    assert!(found.fields[1].kind == Kind::Choice { prefix: "A_B_".into(), options: vec!["A_B_FIRST".into()] });
    assert_eq!(found.fields[1].doc, "Which one.");
    let range = found.fields[3].tag.as_ref().unwrap().range.as_ref().unwrap();
    assert_eq!((range.least.as_ref().unwrap().value, range.most.value), (1.0, 4.0));
    assert!(in_source(&source.replace("[m; 2 * radius to radius; default 2]", ""), &Names::new()).is_err());
}
