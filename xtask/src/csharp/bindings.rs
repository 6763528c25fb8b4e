//! Generates the P/Invoke declarations with csbindgen, and gives its records C# names, enums and defaults.

use super::constants::Constants;
use super::{CORE, NOTICE, methods, pascal_case, type_name};
use crate::{exports, tools};
use anyhow::{Context, Result, anyhow, ensure};

const OPENING: &str = "using System;\nusing System.Runtime.InteropServices;\n\nnamespace Foothold.Core\n{\n";

/// Whatever C can do, C# can do without pointers.
pub fn verify_every_export_is_wrapped() -> Result<()> {
    let callers =
        hand_written()? + &tools::read(format!("{CORE}/Records.g.cs"))? + &tools::read(format!("{CORE}/World.g.cs"))?;
    let native = tools::read(format!("{CORE}/Native.g.cs"))?;
    let exports = native.split("EntryPoint = \"").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0));
    let missing: Vec<&str> = exports.filter(|name| !callers.contains(&format!("{name}("))).collect();
    ensure!(missing.is_empty(), "nothing in {CORE} calls {}", missing.join(", "));
    Ok(())
}

fn hand_written() -> Result<String> {
    tools::files(CORE, "cs")?
        .iter()
        .filter(|file| !file.to_string_lossy().ends_with(".g.cs"))
        .map(tools::read)
        .collect()
}

/// Each generated file, as its path and its text.
pub fn files() -> Result<Vec<(String, String)>> {
    let mut files = tools::files("src/ffi", "rs")?;
    files.extend(tools::files("src/record", "rs")?.into_iter().filter(|file| !file.ends_with("error.rs")));
    let raw = tools::scratch("csharp")?.join("csbindgen.cs");
    files
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("foothold")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_type_rename(type_name)
        .generate_csharp_file(&raw)
        .map_err(|error| anyhow!("csbindgen failed: {error}"))?;

    let raw = tools::read(raw)?;
    let start = raw.find("    public static unsafe partial class").context("csbindgen found no function")?;
    let (class, structs) = raw[start..].split_once("\n    }\n").context("csbindgen's class has no end")?;
    let structs = structs.trim_end().trim_end_matches('}');
    let constants = Constants::parse(&files.iter().map(tools::read).collect::<Result<String>>()?)?;

    let class = format!("{}\n    }}\n", class.trim_end().replace(" extern int ", " extern Status "));
    let file = |name: &str, body: &str, fields: &str| {
        let body = tidy(&rename_in_comments(body, &constants, fields));
        (format!("{CORE}/{name}.g.cs"), format!("{NOTICE}{OPENING}{body}}}\n"))
    };
    let class = format!("#pragma warning disable CS1591 // The callbacks' types have no comments.\n{class}");
    let records = records(structs, &class);
    Ok(vec![
        file("World", &methods::class(&exports::read()?, &hand_written()?), ""),
        file("Native", &class, ""),
        file("Records", &records, &records),
        file("Constants", &constants.to_csharp(), &records),
    ])
}

fn records(structs: &str, class: &str) -> String {
    let (mut result, mut doc, mut record) = (String::new(), String::new(), String::new());
    for line in structs.lines() {
        let trimmed = line.trim();
        if let Some(text) = trimmed.strip_prefix("///") {
            doc += text.replace("<summary>", "").replace("</summary>", "").trim();
        } else if let Some(name) = trimmed.strip_prefix("public unsafe partial struct ") {
            record = name.to_owned();
            let interface = if name.ends_with("Handle") { format!(" : IEquatable<{name}>") } else { String::new() };
            result += &format!("{line}{interface}\n");
            doc.clear();
            continue;
        } else if let Some((kind, name)) = trimmed.strip_prefix("public ").and_then(|field| field.rsplit_once(' ')) {
            result += &field(kind, name.trim_end_matches(';'), &std::mem::take(&mut doc));
            continue;
        } else if trimmed == "}" {
            result += &extra_members(&record, class);
        }
        result += &format!("{line}\n");
    }
    result
}

fn field(kind: &str, name: &str, doc: &str) -> String {
    let is_private = ["struct_size", "reserved", "memory["].iter().any(|start| name.starts_with(start));
    let access = if is_private { "internal" } else { "public" };
    let kind = if kind == "uint" { Constants::type_of_field(doc).unwrap_or(kind) } else { kind };
    let name = pascal_case(name);
    let summary =
        if doc.is_empty() { format!("        /// <summary>Its {name} component.</summary>\n") } else { String::new() };
    format!("{summary}        {access} {kind} {name};\n")
}

/// Equality for a handle, and `Default` for a record that has an init function.
fn extra_members(record: &str, class: &str) -> String {
    if record.ends_with("Handle") {
        return format!(
            "
        /// <summary>Whether it names nothing.</summary>
        public readonly bool IsNull => Id == 0;
        /// <summary>Whether they name the same object.</summary>
        public static bool operator ==({record} a, {record} b) => a.Id == b.Id;
        /// <summary>Whether they name different objects.</summary>
        public static bool operator !=({record} a, {record} b) => a.Id != b.Id;
        /// <inheritdoc/>
        public readonly bool Equals({record} other) => Id == other.Id;
        /// <inheritdoc/>
        public override readonly bool Equals(object other) => other is {record} handle && Id == handle.Id;
        /// <inheritdoc/>
        public override readonly int GetHashCode() => Id.GetHashCode();
"
        );
    }
    let Some((before, _)) = class.split_once(&format!("_init({record}* ")) else { return String::new() };
    let function = before.rsplit(' ').next().unwrap_or_default();
    format!(
        "
        /// <summary>The defaults. Start from these: the library refuses one made with <c>new</c>.</summary>
        public static {record} Default
        {{
            get
            {{
                Library.Verify();
                {record} value;
                Library.Check(Native.{function}_init(&value, (nuint)sizeof({record})));
                return value;
            }}
        }}
"
    )
}

/// Gives the constants and the fields of `records` that comments name in backticks their C# names.
fn rename_in_comments(text: &str, constants: &Constants, records: &str) -> String {
    let renamed = |name: &str| {
        let is_field = records.contains(&format!(" {};", pascal_case(name)));
        constants.name_of(name).unwrap_or_else(|| if is_field { pascal_case(name) } else { name.to_owned() })
    };
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        1 => format!("<c>{}</c>", renamed(piece)),
        _ => piece.to_owned(),
    };
    text.split_inclusive('\n').flat_map(|line| line.split('`').enumerate().map(piece)).collect()
}

fn tidy(text: &str) -> String {
    let mut lines: Vec<String> =
        text.trim_matches('\n').lines().map(|line| line.trim_end().replace("///  ", "/// ")).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.join("\n").trim_end().to_owned() + "\n"
}
