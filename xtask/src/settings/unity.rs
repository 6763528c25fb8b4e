//! Generates the Unity components' serialized fields, and the method that copies them into a description.

use super::{Description, Kind, Setting, Tag, Value};
use crate::csharp::{self, camel_case, pascal_case};
use anyhow::{Context, Result};

struct Component {
    class: &'static str,
    description: &'static str,
    /// Whether a setting, given its name and its group, is among its fields.
    takes: fn(&str, &str) -> bool,
    /// Left out of its fields' names.
    prefix: &'static str,
    /// Its own exceptions to the rule in `field_name`, which come before `NAMES`.
    names: &'static [(&'static str, &'static str)],
    /// The struct that its fields are copied into.
    target: &'static str,
}

const fn component(class: &'static str, description: &'static str, takes: fn(&str, &str) -> bool) -> Component {
    Component { class, description, takes, prefix: "", names: &[], target: description }
}

const COMPONENTS: &[Component] = &[
    component("FootholdBody", "CharacterDesc", |name, group| !needs_motor(name, group) && !SET_BY_HAND.contains(&name)),
    component("FootholdCharacter", "CharacterDesc", needs_motor),
    component("FootholdCrawler", "CrawlerDesc", |_, _| true),
    component("FootholdSteering", "SteeringDesc", |_, group| group != "Feelers"),
    Component { prefix: "feeler_", ..component("FeelerSettings", "SteeringDesc", |_, group| group == "Feelers") },
    component("FootholdMoves", "MovesDesc", |_, _| true),
    component("FootholdNavmesh", "NavmeshDesc", |_, _| true),
    component("FootholdSurfaceGraph", "GraphDesc", |_, _| true),
    Component {
        names: &[("step_height", "stepHeight"), ("step_lift_speed", "liftSpeed")],
        target: "StepLiftQuery",
        ..component("FootholdRigidbodyAssist", "CharacterDesc", |name, _| IN_STEP_LIFT.contains(&name))
    },
];

/// The character's settings that a `StepLiftQuery` has under the same names, its capsule and mask aside.
pub const IN_STEP_LIFT: &[&str] =
    &["step_height", "step_check_distance", "step_feeler_height", "step_lift_speed", "max_slope_degrees"];

/// What `FootholdBody` takes from the fields that it shares with Unity's CharacterController, or works out itself.
const SET_BY_HAND: &[&str] = &[
    "layers",
    "mask",
    "radius",
    "height",
    "skin",
    "max_slope_degrees",
    "step_height",
    "CHARACTER_EVENTS",
    "CHARACTER_HOST_MOVED",
    "CHARACTER_MOVE_IN_PASSES",
];

/// The names that do not follow the rule in `field_name`. Prefabs hold values by name, so none may change.
const NAMES: &[(&str, &str)] = &[
    ("CHARACTER_DEBUG_RAYS", "drawDebugRays"),
    ("CHARACTER_OWN_GRAVITY", "useOwnGravity"),
    ("CHARACTER_PUSH_BODIES", "pushRigidbodies"),
    ("CHARACTER_SHOVE", "shoveCharacters"),
    ("mask", "blockingLayers"),
    ("max_slope_degrees", "slopeLimit"),
    ("skin", "skinWidth"),
    ("step_height", "stepOffset"),
    ("turn_speed_degrees", "turnSpeed"),
    ("up", "upDirection"),
];

/// A controller has no motor. Like Unity's, it stays upright and leaves turning to its script.
fn needs_motor(name: &str, group: &str) -> bool {
    matches!(group, "Motor" | "Jump") || matches!(name, "up" | "turn_speed_degrees")
}

pub fn files(descriptions: &[Description]) -> Result<Vec<(String, String)>> {
    let file = |component: &Component| {
        let description = descriptions.iter().find(|each| each.name == component.description);
        let text = class(component, description.context(component.description)?)?;
        Ok((format!("bindings/unity/Runtime/Unity/{}.g.cs", component.class), text))
    };
    COMPONENTS.iter().map(file).collect()
}

fn class(component: &Component, description: &Description) -> Result<String> {
    let fields = description.fields.iter().filter(|field| field.tag.is_some());
    let mut settings: Vec<&Setting> = fields.chain(&description.flags).collect();
    settings.retain(|setting| (component.takes)(&setting.name, group(setting)));
    // Groups come in the order of their first settings, after those that are in none.
    let groups: Vec<&str> = settings.iter().map(|setting| group(setting)).collect();
    settings.sort_by_key(|setting| groups.iter().position(|each| !each.is_empty() && *each == group(setting)));

    let (mut fields, mut copies, mut heading) = (String::new(), String::new(), "");
    for setting in settings {
        let name = field_name(&setting.name, component);
        let (kind, value, copy) = declaration(setting, &name, description)?;
        let doc = doc(setting, description, component);
        fields += &format!("        /// <summary>{}</summary>\n", doc.replace('&', "&amp;").replace('<', "&lt;"));
        // A nested class has its own heading, which is its field's name.
        if std::mem::replace(&mut heading, group(setting)) != heading && component.prefix.is_empty() {
            fields += &format!("        [Header({heading:?})]\n");
        }
        let limit = setting.tag.as_ref().and_then(|tag| limit(&setting.kind, tag)).unwrap_or_default();
        fields += &format!("        [{limit}Tooltip({doc:?})]\n        public {kind} {name} = {value};\n\n");
        copies += &format!("            {copy};\n");
    }
    Ok(format!(
        "{}using Foothold.Core;\nusing UnityEngine;\n\nnamespace Foothold\n{{\n    partial class {}\n    {{\n{fields}        \
         void CopySettingsTo(ref {} desc)\n        {{\n{copies}        }}\n    }}\n}}\n",
        csharp::NOTICE,
        component.class,
        component.target
    ))
}

fn group(setting: &Setting) -> &str {
    setting.tag.as_ref().map_or("", |tag| &tag.group)
}

/// In Unity's words: `launch_degrees` is `launchAngle`, `crawl_mask` is `crawlLayers`, `CHARACTER_FLYING` is `flying`.
fn field_name(setting: &str, component: &Component) -> String {
    if let Some((_, name)) = component.names.iter().chain(NAMES).find(|(listed, _)| *listed == setting) {
        return (*name).into();
    }
    let is_constant = setting.starts_with(char::is_uppercase);
    let stem = setting.split_once('_').filter(|_| is_constant).map_or(setting, |(_, stem)| stem);
    camel_case(&stem.trim_start_matches(component.prefix).replace("_degrees", "_angle").replace("_mask", "_layers"))
}

/// The field's type, its first value, and the statement that copies it.
fn declaration(setting: &Setting, name: &str, description: &Description) -> Result<(&'static str, String, String)> {
    let (kind, copied) = match &setting.kind {
        Kind::Flag => {
            let flag = csharp::constant(&setting.name)?;
            return Ok(("bool", "false".into(), format!("desc.Flags |= {name} ? {flag} : 0")));
        }
        Kind::Float => ("float", name.to_owned()),
        Kind::Count => ("int", format!("(uint){name}")),
        // Unity has 32 layers. A character's "Everything" fills all 64, which keeps its saved bytes those of C.
        Kind::Layers if description.name == "CharacterDesc" => ("LayerMask", format!("(ulong)(long){name}.value")),
        Kind::Layers => ("LayerMask", format!("(uint){name}.value")),
        Kind::Vector => ("Vector3", format!("{name}.ToVec3()")),
        Kind::Choice { prefix, .. } => (csharp::enum_of(prefix)?, name.to_owned()),
        _ => anyhow::bail!("{} has no type in Unity; add one in {}", setting.name, file!()),
    };
    let value = match setting.tag.as_ref().map_or(&Value::Zero, |tag| &tag.default) {
        Value::Zero => "default".into(),
        Value::Number(number) if setting.kind == Kind::Float => format!("{number}f"),
        Value::Number(number) => number.to_string(),
        Value::AllLayers => "Physics.AllLayers".into(),
        Value::Vector([x, y, z]) => format!("new Vector3({x}f, {y}f, {z}f)"),
        Value::Constant(constant) => csharp::constant(constant)?,
    };
    Ok((kind, value, format!("desc.{} = {copied}", pascal_case(&setting.name))))
}

/// A slider suits an angle, a small count or a short range. Any other number only has a least value.
fn limit(kind: &Kind, tag: &Tag) -> Option<String> {
    const LONGEST_SLIDER: f64 = 10.0;
    const MOST_COUNTED: f64 = 1000.0;
    let range = tag.range.as_ref().filter(|_| matches!(kind, Kind::Float | Kind::Count))?;
    let (least, most) = (range.least.as_ref().map_or(0.0, |least| least.value), range.most.value);
    let is_angle = tag.unit.is_some_and(|unit| unit.symbol == "degrees");
    let has_slider = is_angle || *kind == Kind::Count && most <= MOST_COUNTED || most <= LONGEST_SLIDER;
    Some(if has_slider { format!("Range({least}f, {most}f), ") } else { format!("Min({least}f), ") })
}

/// Its comment and its unit, with the names in backticks as the inspector shows them.
fn doc(setting: &Setting, description: &Description, component: &Component) -> String {
    let label = |name: &str| {
        let is_setting = description.fields.iter().chain(&description.flags).any(|other| other.name == name);
        let is_constant = name.starts_with(char::is_uppercase);
        let name = if is_setting || is_constant { field_name(name, component) } else { camel_case(name) };
        let spaced = name.chars().flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter]));
        name[..1].to_uppercase() + &spaced.skip(1).collect::<String>()
    };
    let pieces = setting.doc.split('`').enumerate();
    let text: String = pieces.map(|(index, piece)| if index % 2 == 1 { label(piece) } else { piece.into() }).collect();
    match setting.tag.as_ref().and_then(|tag| tag.unit) {
        Some(unit) => format!("{text} Unit: {}.", unit.words),
        None => text,
    }
}
