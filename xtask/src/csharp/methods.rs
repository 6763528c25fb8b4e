//! Generates a method of `World`, free of pointers, for each export that no hand-written C# calls.

use super::{camel_case, pascal_case, type_name};
use crate::exports::{Export, Parameter, Role};

/// The methods that are not named by the rule in `method_name`.
const NAMES: &[(&str, &str)] = &[
    ("fh_collider_create_shared", "CreateCollider"),
    ("fh_crawler_get_desc", "GetCrawlerDesc"),
    ("fh_crawler_get_path", "GetFollowedPath"),
    ("fh_crawler_get_state", "GetCrawlerState"),
    ("fh_graph_cancel_update", "CancelGraphUpdate"),
    ("fh_character_resize", "TryResize"),
    ("fh_world_step_lift", "GetStepLift"),
];

pub fn class(exports: &[Export], hand_written: &str) -> String {
    let is_left = |export: &&Export| !hand_written.contains(&format!("{}(", export.name));
    let methods: Vec<String> = exports.iter().filter(is_left).filter_map(method).collect();
    format!("    public sealed unsafe partial class World\n    {{\n{}    }}\n", methods.join("\n"))
}

/// `fh_character_get_state` is `GetState`. A bare verb keeps its object: `fh_graph_load` is `LoadGraph`.
fn method_name(export: &str) -> String {
    let (object, action) = export.trim_start_matches("fh_").split_once('_').unwrap_or_default();
    match NAMES.iter().find(|(listed, _)| *listed == export) {
        Some((_, name)) => (*name).into(),
        None if object != "world" && ["create", "destroy", "save", "load", "update"].contains(&action) => {
            pascal_case(&format!("{action}_{object}"))
        }
        // `fh_navmesh_find_path` is `FindNavmeshPath`, as in Rust.
        None if object == "navmesh" => pascal_case(&action.replacen('_', "_navmesh_", 1)),
        None => pascal_case(action),
    }
}

/// The pieces of a method, gathered from its parameters.
#[derive(Default)]
struct Method {
    declared: Vec<String>,
    /// Statements that come before the call.
    lead: String,
    pinned: String,
    arguments: Vec<String>,
    /// The type and name of each output that is not a span.
    results: Vec<(String, String)>,
}

impl Method {
    fn add(&mut self, parameter: &Parameter, before: &Parameter) {
        let (name, kind) = (camel_case(&parameter.name), csharp_type(&parameter.kind));
        let (size, length) = (format!("Library.SizeOf<{kind}>()"), format!("(nuint){name}.Length"));
        let (mut declared, mut argument) = (format!("{kind} {name}"), format!("&{name}"));
        match parameter.role {
            Role::Value if matches!(parameter.kind.as_str(), "Shape" | "Compound" | "Snapshot") => {
                (declared, argument) =
                    (format!("{} {name}", parameter.kind), format!("{}.HandleOf({name})", parameter.kind));
            }
            Role::Value => argument = name.clone(),
            Role::In | Role::InRecord => {}
            Role::Out | Role::OutRecord => {
                self.lead += &format!("            {};\n", std::mem::take(&mut declared));
                self.results.push((kind, name.clone()));
            }
            Role::InArray | Role::InRecords | Role::InList => {
                (declared, argument) = (format!("ReadOnlySpan<{kind}> {name}"), format!("{name}Start"));
                self.pinned += &format!("            fixed ({kind}* {argument} = &Library.First({name}))\n");
            }
            Role::OutRecords | Role::OutList | Role::OutBytes => {
                (declared, argument) = (format!("Span<{kind}> {name}"), format!("{name}Start"));
                self.pinned += &format!("            fixed ({kind}* {argument} = {name})\n");
            }
        }
        if matches!(parameter.role, Role::InRecords | Role::OutRecords) {
            let handles = camel_case(&before.name);
            self.lead +=
                &format!("            Library.CheckSameLength({handles}.Length, {name}.Length, nameof({name}));\n");
        }
        self.declared.extend((!declared.is_empty()).then_some(declared));
        self.arguments.push(argument);
        self.arguments.extend(match parameter.role {
            Role::Value | Role::In | Role::Out => vec![],
            Role::InRecord | Role::InRecords | Role::OutRecord | Role::OutRecords => vec![size],
            Role::InArray | Role::OutBytes => vec![length],
            Role::InList | Role::OutList => vec![length, size],
        });
    }
}

/// None for an export that is not called on a world, or has more than one result.
fn method(export: &Export) -> Option<String> {
    export.parameters.first().filter(|first| first.role == Role::Value && first.kind == "World")?;
    let mut method = Method { arguments: vec!["Handle".into()], ..Method::default() };
    export.parameters.windows(2).for_each(|pair| method.add(&pair[1], &pair[0]));
    let (result, ending) = match &method.results[..] {
        [] => ("void", String::new()),
        [(kind, name)] if kind == "nuint" => ("int", format!("            return checked((int){name});\n")),
        [(kind, name)] => (kind.as_str(), format!("            return {name};\n")),
        _ => return None,
    };
    let has = |role: Role| export.parameters.iter().any(|parameter| parameter.role == role);
    let note = if has(Role::OutBytes) {
        " Returns how many bytes that takes. An empty span only measures, and one that is too short is an error."
    } else if has(Role::OutList) && result == "int" {
        " Returns how many there are, which may be more than fit."
    } else {
        ""
    };
    let Method { declared, lead, pinned, arguments, .. } = &method;
    let (name, doc, indent) = (method_name(&export.name), doc(export), if pinned.is_empty() { "" } else { "    " });
    let mut text = format!(
        "        /// <summary>{doc}{note}</summary>\n        public {result} {name}({})\n        {{\n{lead}{pinned}\
         {indent}            Library.Check(Native.{}({}));\n{ending}        }}\n",
        declared.join(", "),
        export.name,
        arguments.join(", ")
    );
    if has(Role::OutBytes) {
        let declared = &declared[..declared.len() - 1];
        let passed: String =
            declared.iter().filter_map(|each| Some(format!("{}, ", each.rsplit_once(' ')?.1))).collect();
        text += &format!(
            "\n        /// <summary>The same, into a new array.</summary>\n        \
             public byte[] {name}({}) => ToArray(bytes => {name}({passed}bytes));\n",
            declared.join(", ")
        );
    }
    Some(text)
}

fn csharp_type(rust: &str) -> String {
    let numbers =
        [("f32", "float"), ("f64", "double"), ("u8", "byte"), ("u32", "uint"), ("u64", "ulong"), ("usize", "nuint")];
    numbers.iter().find(|(name, _)| *name == rust).map_or_else(|| type_name(rust.into()), |(_, name)| (*name).into())
}

fn doc(export: &Export) -> String {
    let text = export.summary(&["null `"]).replace('&', "&amp;").replace('<', "&lt;");
    let piece = |piece: &str| if piece.starts_with("fh_") { method_name(piece) } else { piece.to_owned() };
    text.split('`').map(piece).collect::<Vec<_>>().join("`")
}
