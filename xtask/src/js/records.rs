//! Generates a class for each struct of the C API, which reads and writes its bytes.

use super::names::{self, BOOLEANS, HANDLES, OWNED};
use crate::csharp::{Constants, camel_case};
use crate::exports::Export;
use crate::source;
use anyhow::{Context, Result};
use syn::{Item, ItemStruct, Type};

/// The structs that never grow: each with its typed array, the bytes of a component, and their count.
const VECTORS: [(&str, &str, usize, usize); 3] =
    [("Position", "Float64Array", 8, 3), ("Quat", "Float32Array", 4, 4), ("Vec3", "Float32Array", 4, 3)];

/// One field, in TypeScript.
struct Field {
    size: usize,
    /// The typed array that can hold it.
    array: &'static str,
    /// What follows its name in the class.
    declaration: String,
    read: String,
    write: String,
}

pub fn classes(source: &str, exports: &[Export], constants: &Constants) -> Result<String> {
    let is_for_c = |record: &ItemStruct| record.attrs.iter().any(|it| source::text(&it.meta) == "repr(C)");
    let mut text = String::new();
    for item in syn::parse_file(source)?.items {
        if let Item::Struct(record) = item
            && is_for_c(&record)
            && !HANDLES.iter().chain(&OWNED).any(|handle| record.ident == handle)
        {
            text += &class(&record, exports, constants).with_context(|| record.ident.to_string())?;
        }
    }
    Ok(text)
}

fn class(record: &ItemStruct, exports: &[Export], constants: &Constants) -> Result<String> {
    let name = names::record(&record.ident.to_string());
    let is_vector = vector(&name).is_some();
    let [mut members, mut columns, mut reads, mut writes] = [const { String::new() }; 4];
    let mut size = 0;
    for declared in &record.fields {
        let (rust, doc) = (source::text(&declared.ident), source::doc(&declared.attrs));
        let key = camel_case(&rust);
        let field = field(&name, &key, &declared.ty, &doc, size).with_context(|| format!("{key} has a new type"))?;
        if rust == "struct_size" {
            writes += &format!("    view.setUint32(at, {name}.size, true);\n");
        } else if !rust.starts_with("reserved") {
            members += &format!("{}  {key}{};\n", names::comment(&doc, "  ", constants), field.declaration);
            columns += &format!("    {key}: [{size}, {}],\n", field.array);
            reads += &format!("    {};\n", field.read);
            // A missing component becomes NaN, which the library refuses.
            let condition = if is_vector { String::new() } else { format!("if (value.{key} !== undefined) ") };
            writes += &format!("    {condition}{};\n", field.write).replace("};", "}");
        }
        size += field.size;
    }
    let init = exports.iter().find(|it| it.name.ends_with("_init") && record.ident == it.parameters[0].kind);
    if let Some(init) = init {
        let defaults = format!("readDefaults(wasm.{}, {name}, this);", init.name);
        members += &format!("\n  /** Has the library's defaults. */\n  constructor() {{\n    {defaults}\n  }}\n");
        writes.insert_str(0, &format!("    checkKeys({name}, value);\n"));
    }
    let (doc, given) = (names::comment(&source::doc(&record.attrs), "", constants), given(&name));
    Ok(format!(
        "
{doc}export class {name} {{
{members}
  /** Its bytes in a `Batch`. */
  static readonly size = {size};
  /** Where each field is among them, and the typed array that can hold it. */
  static readonly fields = {{\n{columns}  }} as const;

  /** Fills `out` from bytes. */
  static read(view: DataView, at: number, out: {name}): void {{\n{reads}  }}

  /** Writes the fields that `value` has as bytes. */
  static write(view: DataView, at: number, value: {given}): void {{\n{writes}  }}
}}
"
    ))
}

/// The type of a record that the caller supplies.
pub fn given(name: &str) -> String {
    if vector(name).is_some() { result(name).into() } else { format!("Given<{name}>") }
}

/// The type of a record that is filled. A vector may be of any class.
pub fn result(name: &str) -> &str {
    vector(name).map_or(name, |&(.., count)| &"Xyzw"[..count])
}

fn field(record: &str, key: &str, kind: &Type, doc: &str, offset: usize) -> Option<Field> {
    let (at, value) = (format!("at + {offset}"), format!("value.{key}"));
    let plain = |size, array, declaration: &str, read: String, write: String| {
        Some(Field { size, array, declaration: declaration.into(), read: format!("out.{key} = {read}"), write })
    };
    let number = |size, array: &'static str, declaration: &str, checked: &str| {
        let kind = array.trim_end_matches("Array");
        let write = format!("view.set{kind}({at}, {checked}, true)");
        plain(size, array, declaration, format!("view.get{kind}({at}, true)"), write)
    };
    let wide = |declaration: &str, read: &str| {
        let write = format!("writeUint64(view, {at}, {value}, \"{key}\")");
        plain(8, "BigUint64Array", declaration, format!("readUint64(view, {at}){read}"), write)
    };
    if let Type::Array(array) = kind {
        let words: usize =
            source::text(&array.len).parse().ok().filter(|_| source::text(&array.elem).ends_with("32"))?;
        return Some(Field {
            size: 4 * words,
            array: "Uint32Array",
            declaration: format!(" = new Uint32Array({words})"),
            read: format!("for (let i = 0; i < {words}; i++) out.{key}[i] = view.getUint32({at} + 4 * i, true)"),
            write: format!("for (let i = 0; i < {words}; i++) view.setUint32({at} + 4 * i, {value}[i] ?? 0, true)"),
        });
    }
    match source::text(kind).as_str() {
        "f32" => number(4, "Float32Array", if record == "Quat" && key == "w" { " = 1" } else { " = 0" }, &value),
        "f64" => number(8, "Float64Array", " = 0", &value),
        "u32" if BOOLEANS.contains(&key) => {
            let write = format!("view.setUint32({at}, {value} ? 1 : 0, true)");
            plain(4, "Uint32Array", " = false", format!("view.getUint32({at}, true) !== 0"), write)
        }
        "u32" => {
            let declaration = Constants::type_of_field(doc).map_or(" = 0".into(), |it| format!(" = 0 as {it}"));
            number(4, "Uint32Array", &declaration, &format!("uint32({value}, \"{key}\")"))
        }
        "u64" => wide(" = 0n", ""),
        handle if HANDLES.contains(&handle) => {
            wide(&format!(": {handle} | null = null"), &format!(" as {handle} || null"))
        }
        other => vector(other).map(|&(name, array, bytes, count)| Field {
            size: bytes * count,
            array,
            declaration: format!(": {} = new {name}()", result(name)),
            read: components(name, offset, |axis, kind, at| {
                format!("out.{key}.{axis} = view.get{kind}(at + {at}, true)")
            }),
            write: format!(
                "{{\n      {};\n    }}",
                write_vector(name, "view", "at", offset, &value).replace('\n', "\n  ")
            ),
        }),
    }
}

pub fn vector(name: &str) -> Option<&'static (&'static str, &'static str, usize, usize)> {
    VECTORS.iter().find(|vector| vector.0 == name)
}

/// Statements that write a vector. A shared function would see vectors of many classes, and V8 then allocates for each
/// number that it loads.
pub fn write_vector(name: &str, view: &str, base: &str, offset: usize, value: &str) -> String {
    components(name, offset, |axis, kind, at| format!("{view}.set{kind}({base} + {at}, {value}.{axis}, true)"))
}

/// A statement for each, made from its axis, its kind of number and its offset.
fn components(name: &str, offset: usize, statement: impl Fn(char, &str, usize) -> String) -> String {
    let &(_, array, bytes, count) = vector(name).expect("it is a vector");
    let each = |(index, axis)| statement(axis, array.trim_end_matches("Array"), offset + index * bytes);
    "xyzw".chars().take(count).enumerate().map(each).collect::<Vec<_>>().join(";\n    ")
}
