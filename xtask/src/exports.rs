//! The C API's calls, read from `src/ffi`, with what each parameter is for.

use crate::{source, tools};
use anyhow::{Context, Result, bail};
use syn::{FnArg, Item, ItemFn, ReturnType, Type};

/// A function that returns a status.
pub struct Export {
    /// Its file in `src/ffi`, without the extension.
    pub module: String,
    pub name: String,
    pub doc: String,
    pub parameters: Vec<Parameter>,
}

impl Export {
    /// Its comment, less the clauses about pointers and sizes, which a wrapper's method does not have, and those
    /// that have any of these lower-case words.
    pub fn summary(&self, unwanted: &[&str]) -> String {
        let measures = self.parameters.iter().flat_map(|parameter| &parameter.measures).map(|name| format!("`{name}`"));
        let words = ["`size`", "be null", "null means", "null with"].iter().chain(unwanted);
        let only_in_c: Vec<String> = measures.chain(words.map(|words| (*words).into())).collect();
        let is_kept = |clause: &&str| !only_in_c.iter().any(|words| clause.to_lowercase().contains(words));
        let text = self.doc.replace("`count` ", "the given ");
        let sentences = text.trim_end_matches('.').split(". ").map(|sentence| sentence.split("; ").filter(is_kept));
        let kept = sentences.map(|clauses| clauses.collect::<Vec<_>>().join("; "));
        kept.filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(". ") + "."
    }
}

pub struct Parameter {
    pub name: String,
    /// Its type in Rust; for a pointer, that of what it points to.
    pub kind: String,
    pub role: Role,
    /// The names of the sizes and counts that follow it and belong to it.
    pub measures: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// One item that carries its own size or never grows.
    In,
    /// One record, and its `size`; or `last_size`, where an output has that name.
    InRecord,
    /// Items, and their count.
    InArray,
    /// A record for each item of the array before, and their `stride`.
    InRecords,
    /// Records, their `count` and their `stride`.
    InList,
    Out,
    OutRecord,
    OutRecords,
    /// Room for records: a `capacity` and a `stride`.
    OutList,
    /// Room for bytes: a `capacity`.
    OutBytes,
}

pub fn read() -> Result<Vec<Export>> {
    let mut exports = Vec::new();
    for file in tools::files("src/ffi", "rs")? {
        let module = file.file_stem().context("a file has a name")?.display().to_string();
        for item in syn::parse_file(&tools::read(&file)?)?.items {
            if let Item::Fn(function) = item
                && function.sig.ident.to_string().starts_with("fh_")
                && matches!(&function.sig.output, ReturnType::Type(_, kind) if source::text(kind) == "Status")
            {
                let (name, doc) = (function.sig.ident.to_string(), source::doc(&function.attrs));
                let parameters = parameters(&function).with_context(|| name.clone())?;
                exports.push(Export { module: module.clone(), name, doc, parameters });
            }
        }
    }
    Ok(exports)
}

fn parameters(function: &ItemFn) -> Result<Vec<Parameter>> {
    let typed = function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(input) => Some((source::text(&input.pat), &*input.ty)),
        FnArg::Receiver(_) => None,
    });
    let (mut inputs, mut found) = (typed.peekable(), Vec::new());
    while let Some((name, kind)) = inputs.next() {
        let is_measure = |(_, kind): &(String, &Type)| source::text(kind) == "usize";
        let measures: Vec<String> = std::iter::from_fn(|| inputs.next_if(is_measure)).map(|(name, _)| name).collect();
        let (kind, is_output) = match kind {
            // A `void *` is the host's own, and is only handed back.
            Type::Ptr(pointer) if source::text(&pointer.elem) != "c_void" => {
                (source::text(&pointer.elem), Some(pointer.mutability.is_some()))
            }
            _ => (source::text(kind), None),
        };
        let role = match (is_output, measures.join(" ").as_str()) {
            (None, "") => Role::Value,
            (Some(false), "") => Role::In,
            (Some(false), "size" | "last_size") if kind != "u8" => Role::InRecord,
            (Some(false), "stride") => Role::InRecords,
            (Some(false), "count stride") => Role::InList,
            (Some(false), _) if measures.len() == 1 => Role::InArray,
            (Some(true), "") => Role::Out,
            (Some(true), "size") => Role::OutRecord,
            (Some(true), "stride") => Role::OutRecords,
            (Some(true), "capacity stride") => Role::OutList,
            (Some(true), "capacity") => Role::OutBytes,
            _ => bail!("`{name}` followed by {measures:?} is none of the forms in {}", file!()),
        };
        found.push(Parameter { name, kind, role, measures });
    }
    Ok(found)
}
