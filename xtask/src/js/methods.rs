//! Generates a method, free of pointers, for an export.

use super::names::{self, BOOLEANS, HANDLES, OWNED};
use super::records::{given, result, vector, write_vector};
use crate::csharp::{Constants, camel_case};
use crate::exports::{Export, Parameter, Role};
use anyhow::{Result, bail};

/// The pieces of a method, gathered from its parameters.
#[derive(Default)]
struct Method {
    /// Each parameter, with the value that it has when it and all after it are left out.
    declared: Vec<(String, Option<String>)>,
    /// Statements that come before the call.
    lead: Vec<String>,
    arguments: Vec<String>,
    /// The name, type and value of each result.
    results: Vec<(String, String, String)>,
    /// The name of the list or the bytes that it writes.
    list: Option<(String, Role)>,
    notes: String,
}

impl Method {
    fn declare(&mut self, name: &str, kind: &str, default: Option<&str>) {
        self.declared.push((format!("{name}: {kind}"), default.map(Into::into)));
    }

    /// Passes the address that this expression gives.
    fn pass(&mut self, name: &str, address: String) {
        self.lead.push(format!("const {name}At = {address};"));
        self.arguments.push(format!("{name}At"));
    }

    fn value(&mut self, name: &str, kind: &str, may_be_null: bool) -> Result<()> {
        let or_null = |value: String| (format!("{kind} | null"), format!("{value} ?? 0n"));
        let (declared, argument) = match kind {
            "f32" | "f64" => ("number".into(), name.into()),
            "u32" if BOOLEANS.contains(&name) => ("boolean".into(), format!("{name} ? 1 : 0")),
            "u32" => ("number".into(), format!("uint32({name}, \"{name}\")")),
            "u64" => ("bigint | number".into(), format!("uint64({name}, \"{name}\")")),
            _ if OWNED.contains(&kind) && may_be_null => or_null(format!("{name}?.handle")),
            _ if OWNED.contains(&kind) => (kind.into(), format!("{name}.handle")),
            _ if HANDLES.contains(&kind) && may_be_null => or_null(name.into()),
            _ if HANDLES.contains(&kind) => (kind.into(), name.into()),
            _ => bail!("`{name}` is a {kind}"),
        };
        let defaults = [("flags", "0"), ("budget", "Infinity"), ("platform", "null")];
        self.declare(name, &declared, defaults.iter().find(|it| it.0 == name).map(|it| it.1));
        self.arguments.push(argument);
        Ok(())
    }

    fn input(&mut self, name: &str, kind: &str, export: &Export, getter: Option<&Export>) {
        if vector(kind).is_some() {
            self.declare(name, &given(kind), None);
            self.pass(name, format!("reserve({kind}.size)"));
            return self.lead.push(write_vector(kind, "heap.view", &format!("{name}At"), 0, name) + ";");
        }
        let default = (kind.ends_with("Desc") || kind == "QueryFilter").then_some("NOTHING");
        let mut address = format!("put({kind}, {name})");
        if let Some(getter) = getter {
            address = format!("amend({kind}, {name}, wasm.{}, {})", getter.name, self.arguments.join(", "));
            self.notes += " Settings that are left out keep their values.";
        }
        let can_remove = export.doc.contains(&format!("null `{name}` takes"));
        if can_remove {
            address = format!("{name} === null ? 0 : {address}");
        }
        self.declare(name, &(given(kind) + if can_remove { " | null" } else { "" }), default);
        self.pass(name, address);
    }

    fn array(&mut self, name: &str, kind: &str, may_be_empty: bool) -> Result<()> {
        let (declared, address) = match kind {
            "u8" => ("Bytes".into(), format!("putBytes({name})")),
            "u32" | "f32" => ("ArrayLike<number>".into(), format!("putNumbers(\"{kind}\", {name})")),
            "Vec3" | "Position" => ("Points".into(), format!("putPoints({kind}, {name})")),
            _ if HANDLES.contains(&kind) => {
                (format!("readonly {kind}[] | BigUint64Array"), format!("putHandles({name})"))
            }
            _ => bail!("`{name}` is an array of {kind}"),
        };
        self.declare(name, &declared, may_be_empty.then_some("[]"));
        self.pass(name, address);
        self.arguments.push(match kind {
            "u8" => format!("countBytes({name})"),
            "Vec3" | "Position" => format!("countPoints({name})"),
            _ => format!("{name}.length"),
        });
        Ok(())
    }

    fn output(&mut self, name: &str, kind: &str, is_new: bool) {
        let (returned, value) = match kind {
            "u32" if BOOLEANS.contains(&name) => ("boolean".into(), format!("takeUint32({name}At) !== 0")),
            "u32" | "usize" => ("number".into(), format!("takeUint32({name}At)")),
            "u64" => ("bigint".into(), format!("takeUint64({name}At)")),
            _ if OWNED.contains(&kind) => ("bigint".into(), format!("takeUint64({name}At)")),
            _ if HANDLES.contains(&kind) && is_new => (kind.into(), format!("takeUint64({name}At) as {kind}")),
            _ if HANDLES.contains(&kind) => {
                (format!("{kind} | null"), format!("takeUint64({name}At) as {kind} || null"))
            }
            _ => {
                self.declare(name, result(kind), Some(&format!("new {kind}()")));
                self.results.push((name.into(), result(kind).into(), format!("take({kind}, {name}At, {name})")));
                return self.pass(name, format!("reserve({kind}.size)"));
            }
        };
        self.results.push((name.into(), returned, value));
        self.pass(name, "reserve(8)".into());
    }

    fn add(&mut self, index: usize, export: &Export, exports: &[Export]) -> Result<()> {
        let parameter = &export.parameters[index];
        let (name, kind) = (camel_case(&parameter.name), names::record(&parameter.kind));
        let (size, batch) = (format!("{kind}.size"), format!("Batch<typeof {kind}>"));
        let count = || format!("{}.length", camel_case(&export.parameters[index - 1].name));
        let nulls = [&format!("null {name}"), &format!("null `{name}`"), "or with null", "otherwise null"];
        let may_be_null = index > 1 && nulls.iter().any(|words| export.doc.contains(words));
        match parameter.role {
            Role::Value => self.value(&name, &kind, may_be_null)?,
            Role::In | Role::InRecord => self.input(&name, &kind, export, getter(export, parameter, exports)),
            Role::InArray => self.array(&name, &kind, export.doc.contains("null and 0") && kind != "f32")?,
            Role::InRecords | Role::InList => {
                let count = if parameter.role == Role::InList { format!("{name}.length") } else { count() };
                self.declare(&name, &format!("{batch} | readonly Given<{kind}>[]"), None);
                self.pass(&name, format!("putRecords({kind}, {name}, {count})"));
                self.arguments.extend((parameter.role == Role::InList).then_some(count));
            }
            Role::Out | Role::OutRecord => {
                self.output(&name, &kind, export.name.contains("_create") || export.name.ends_with("_load"))
            }
            Role::OutRecords => {
                self.declare(&name, &batch, Some(&format!("new Batch({kind})")));
                self.pass(&name, format!("reserve({} * {size})", count()));
                self.results.push((name.clone(), batch, format!("takeRecords({kind}, {name}At, {}, {name})", count())));
            }
            Role::OutList => {
                // It goes before a summary, which few callers will want to keep.
                let place = self.declared.len() - self.results.len();
                self.declared.insert(place, (format!("{name}: {batch}"), Some(format!("new Batch({kind})"))));
                self.arguments.extend([format!("{name}At"), "capacity".into()]);
                self.list = Some((name, parameter.role));
            }
            Role::OutBytes => {
                self.arguments.extend([format!("{name}At"), "capacity".into()]);
                self.list = Some((name, parameter.role));
            }
        }
        let is_sized = parameter.measures.iter().any(|it| it == "stride")
            || matches!(parameter.role, Role::InRecord | Role::OutRecord);
        self.arguments.extend(is_sized.then_some(size));
        Ok(())
    }

    /// The statements that make the call, and the type that they return.
    fn ending(&self, export: &Export) -> Result<(Vec<String>, String)> {
        let call = format!("call(wasm.{}, {});", export.name, self.arguments.join(", "));
        let listed = export.parameters.iter().find(|it| it.role == Role::OutList).map(|it| names::record(&it.kind));
        // A list is asked for again if it did not fit. A summary says how long a path is.
        let listing = |name: &str, count: &str, result: &str| {
            let kind = listed.as_deref().unwrap_or_default();
            vec![
                format!("for (let capacity = room({kind}); ; ) {{"),
                format!("  const {name}At = reserve(capacity * {kind}.size);"),
                format!("  {call}"),
                format!("  const total = {count};"),
                format!("  if (total <= capacity) {{\n        takeRecords({kind}, {name}At, total, {name});"),
                format!("    return {result};\n      }}\n      capacity = total;\n    }}"),
            ]
        };
        Ok(match (&self.list, &self.results[..]) {
            (None, []) => (vec![call], "void".into()),
            (None, [(_, kind, value)]) => (vec![call, format!("return {value};")], kind.clone()),
            (None, [(_, kind, value), (name, _, found)]) if name == "found" => {
                (vec![call, format!("return {found} ? {value} : null;")], format!("{kind} | null"))
            }
            (Some((name, Role::OutBytes)), [(size, ..)]) => {
                let lines = [format!("return takeBytes({size}At, ({name}At, capacity) => {{"), format!("  {call}")];
                ([&lines[..], &["});".into()]].concat(), "Uint8Array<ArrayBuffer>".into())
            }
            (Some((name, _)), [(_, kind, count)]) if kind == "number" && !export.name.contains("_poll_") => {
                (listing(name, count, name), format!("Batch<typeof {}>", listed.as_deref().unwrap_or_default()))
            }
            (Some((name, _)), [(summary, kind, value)]) if kind == "PathSummary" => {
                (listing(name, &format!("{value}.waypoints"), summary), kind.clone())
            }
            _ => bail!("its results have a new form"),
        })
    }
}

/// The call that reads the description which this one replaces.
fn getter<'a>(export: &Export, parameter: &Parameter, exports: &'a [Export]) -> Option<&'a Export> {
    let name = export.name.replace("_set_", "_get_");
    exports.iter().find(|it| it.name == name && name != export.name && parameter.kind.ends_with("Desc"))
}

pub fn is_on_world(export: &Export) -> bool {
    export.parameters.first().is_some_and(|first| first.role == Role::Value && first.kind == "World")
}

/// A member of `World`, or a function if the export takes no world.
pub fn method(export: &Export, exports: &[Export], constants: &Constants) -> Result<String> {
    let (mut method, on_world) = (Method::default(), is_on_world(export));
    method.arguments.extend(on_world.then(|| "this.handle".into()));
    (usize::from(on_world)..export.parameters.len()).try_for_each(|index| method.add(index, export, exports))?;
    let (ending, result) = method.ending(export)?;
    let required = method.declared.iter().rposition(|(_, default)| default.is_none()).map_or(0, |last| last + 1);
    let declared = method.declared.iter().enumerate().map(|(index, (declared, default))| match default {
        Some(default) if index >= required => format!("{declared} = {default}"),
        _ => declared.clone(),
    });
    let head = format!("{}({}): {result}", names::method(&export.name), declared.collect::<Vec<_>>().join(", "));
    let body: String = [vec!["begin();".into()], method.lead, ending].concat().join("\n    ");
    let text =
        format!("{}  {head} {{\n    {body}\n  }}\n", names::comment(&doc(export, &method.notes), "  ", constants));
    let function = || text.replace(&head, &format!("export function {head}")).replace("\n  ", "\n")[2..].to_owned();
    Ok(if on_world { text.clone() } else { function() })
}

/// C's words for outputs, and for true and false, with JavaScript's.
const PHRASES: [(&str, &str); 8] = [
    ("Sets `found` to 1 and fills `hit`, or sets `found` to 0 and zeroes `hit`", "Returns null if there is none"),
    ("sets `fits` to 1", "returns true"),
    ("sets `fits` to 0", "returns false"),
    ("`ignore` 0", "`ignore` false"),
    ("`enabled` is 0", "`enabled` is false"),
    ("`forbidden` is 0", "`forbidden` is false"),
    ("the status is", "it fails with"),
    (". the ", ". The "),
];

fn doc(export: &Export, notes: &str) -> String {
    let summary = export.summary(&["means the defaults", "pass null"]);
    PHRASES.iter().fold(summary, |text, (c, javascript)| text.replace(c, javascript)) + notes
}
