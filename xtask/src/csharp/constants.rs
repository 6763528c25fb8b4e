//! Turns the library's families of constants into C# enums.

use super::pascal_case;
use anyhow::{Context, Result};

/// A family's prefix, its enum, the enum's type and its summary. A constant joins the first that it starts with.
/// A name that ends in `Flags` is a set of bits.
pub const ENUMS: &[(&str, &str, &str, &str)] = &[
    ("ERROR_", "Status", "int", "How a call ended. Treat a value that you do not know as an error."),
    ("CHARACTER_", "CharacterFlags", "uint", "A character's switches."),
    ("STEP_", "StepMode", "uint", "How a character climbs steps."),
    ("INPUT_", "InputFlags", "uint", "The buttons that are down."),
    ("STATE_", "StateFlags", "uint", "What is true of a character."),
    ("BLOCKED_", "BlockedBy", "uint", "What held a character back. A later version may add values."),
    ("COLLIDER_", "ColliderFlags", "uint", "A collider's switches."),
    ("POSE_", "PoseFlags", "uint", "How a collider gets to a pose."),
    ("BODY_STATE_", "BodyStateFlags", "uint", "What is true of a rigid body's state."),
    ("BODY_", "BodyFlags", "uint", "A rigid body's switches."),
    ("HEIGHTFIELD_", "HeightfieldFlags", "uint", "A heightfield's switches."),
    ("HOLE_", "Hole", "byte", "What is missing from a heightfield's cell."),
    ("PART_", "PartKind", "uint", "What a part of a compound is."),
    ("SHAPE_", "ShapeFlags", "uint", "How a character takes a shape."),
    ("HIT_", "HitFlags", "uint", "What kind of surface was met."),
    ("QUERY_", "QueryFlags", "uint", "What a query finds."),
    ("EVENT_", "EventKind", "uint", "What happened. Skip a kind that you do not know."),
    ("MODE_", "MovementMode", "uint", "How a character is moving. A later version may add values."),
    ("MOVES_", "MovesFlags", "uint", "Which moves a character has."),
    ("AIR_CONTROL_", "AirControl", "uint", "How a character's wish acts in the air."),
    ("LEDGE_", "LedgeFlags", "uint", "What can be done at a ledge."),
    ("MOTION_", "MotionKind", "uint", "What a layered motion does."),
    ("MIX_", "MotionMix", "uint", "How a layered motion joins a character's own movement."),
    ("FINISH_", "MotionFinish", "uint", "A character's velocity at the end of a layered motion."),
    ("FEELERS_", "FeelerMode", "uint", "How feelers assist a character's input."),
    ("AVOID_", "AvoidMode", "uint", "How a character avoids what lies between it and its goal."),
    ("GOAL_", "GoalKind", "uint", "What a character does about its goal."),
    ("PATH_", "PathFlags", "uint", "A path's switches."),
    ("STEERING_", "SteeringStatus", "uint", "How a character is getting on with its goal."),
    ("CRAWLER_", "CrawlerFlags", "uint", "A crawler's switches."),
    ("CRAWL_", "CrawlMode", "uint", "Whether a crawler holds on, flies or falls."),
    ("AIM_", "AimOutcome", "uint", "How a launch would end."),
    ("FOLLOW_", "FollowStatus", "uint", "How a crawler is getting on with its path."),
    ("GRAPH_PATH_", "GraphPathFlags", "uint", "The switches of a path through a surface graph."),
    ("GRAPH_", "GraphFlags", "uint", "A surface graph's switches."),
    ("LINK_", "LinkKind", "uint", "How a link is travelled."),
    ("NAV_LINK_", "NavLinkKind", "uint", "How a navigation mesh's link is crossed. A later version may add values."),
    ("NAV_WAY_", "NavLinkFlags", "uint", "The switches of a navigation mesh's link."),
    ("NAV_AREA_", "NavAreaFlags", "uint", "The switches of a navigation mesh's area."),
    ("NAV_PATH_", "NavPathFlags", "uint", "Which links a path over a navigation mesh may take."),
    ("NAV_HIT_", "NavHitFlags", "uint", "What a query of a navigation mesh found."),
    ("SEARCH_", "SearchOutcome", "uint", "Whether there is a path, or why not."),
    ("REPLAY_", "ReplayFlags", "uint", "How a recording is played, and what has been found in it."),
    ("RAY_HIT", "RayFlags", "uint", "How a probe ended."),
    ("RAY_", "RayKind", "uint", "Which probe a debug ray is."),
];

/// These belong to no family, and are members of `Native`.
const LONE: &[&str] = &["VERSION", "NO_TRIANGLE"];

pub struct Constant {
    pub name: String,
    pub value: String,
    pub doc: Vec<String>,
    /// Its enum, or `Native`.
    owner: &'static str,
    pub member: String,
}

pub struct Constants(Vec<Constant>);

impl Constants {
    pub fn parse(source: &str) -> Result<Self> {
        let (mut constants, mut doc) = (Vec::new(), Vec::new());
        for line in source.lines() {
            if let Some(text) = line.strip_prefix("/// ") {
                doc.push(text.to_owned());
                continue;
            }
            let doc = std::mem::take(&mut doc);
            let declared = line.strip_prefix("pub const ").and_then(|rest| rest.split_once(':'));
            let Some((name, (_, value))) = declared.and_then(|(name, rest)| Some((name, rest.split_once(" = ")?)))
            else {
                continue;
            };
            let (owner, member) = place(name)?;
            constants.push(Constant {
                name: name.into(),
                value: value.trim_end_matches(';').into(),
                doc,
                owner,
                member,
            });
        }
        Ok(Self(constants))
    }

    /// What a doc comment should call a constant, or a family given by its prefix.
    pub fn name_of(&self, rust: &str) -> Option<String> {
        let constant = self.0.iter().find(|constant| constant.name == rust);
        let family = || ENUMS.iter().find(|family| family.0 == rust).map(|family| family.1.to_owned());
        constant.map(|constant| format!("{}.{}", constant.owner, constant.member)).or_else(family)
    }

    /// The enum of a field whose comment begins as "`HIT_` bits" or "A `STEP_` value" does.
    pub fn type_of_field(doc: &str) -> Option<&'static str> {
        let named = doc.trim_start_matches("An ").trim_start_matches("A ").strip_prefix('`')?.split_once('`')?.0;
        ENUMS.iter().find(|family| family.0 == named).map(|family| family.1)
    }

    pub fn to_csharp(&self) -> String {
        let mut types = Vec::new();
        for (_, name, base, summary) in ENUMS {
            let is_bits = name.ends_with("Flags");
            let mut members = self.members(name, |constant| format!("{} = {},", constant.member, constant.value));
            if is_bits || *name == "Hole" {
                members.insert(0, "        /// <summary>None of them.</summary>\n        None = 0,\n".into());
            }
            let attribute = if is_bits { "    [Flags]\n" } else { "" };
            let members = members.concat();
            types.push(format!(
                "    /// <summary>{summary}</summary>\n{attribute}    public enum {name} : {base}\n    {{\n{members}    }}\n"
            ));
        }
        let lone =
            self.members("Native", |constant| format!("public const uint {} = {};", constant.member, constant.value));
        types.push(format!(
            "    /// <summary>The C API as it is, for Burst jobs. It throws nothing: check each status.</summary>\n    \
             public static partial class Native\n    {{\n{}    }}\n",
            lone.concat()
        ));
        types.join("\n")
    }

    pub fn of(&self, owner: &str) -> impl Iterator<Item = &Constant> {
        self.0.iter().filter(move |constant| constant.owner == owner)
    }

    fn members(&self, owner: &str, declare: impl Fn(&Constant) -> String) -> Vec<String> {
        let member = |constant: &Constant| {
            let doc = constant.doc.join(" ").replace('&', "&amp;").replace('<', "&lt;");
            format!("        /// <summary>{doc}</summary>\n        {}\n", declare(constant))
        };
        self.of(owner).map(member).collect()
    }
}

/// `STEP_CAST` is `StepMode.Cast`.
pub fn constant(name: &str) -> Result<String> {
    place(name).map(|(owner, member)| format!("{owner}.{member}"))
}

/// `STEP_` is `StepMode`.
pub fn enum_of(prefix: &str) -> Result<&'static str> {
    place(prefix).map(|(owner, _)| owner)
}

fn place(name: &str) -> Result<(&'static str, String)> {
    if LONE.contains(&name) {
        return Ok(("Native", pascal_case(name)));
    }
    let family = ENUMS.iter().find(|family| name.starts_with(family.0) || (name == "OK" && family.1 == "Status"));
    let (prefix, owner, ..) = family.with_context(|| format!("{name} has no C# enum; add a row in {}", file!()))?;
    let stem = &prefix[..=prefix.rfind('_').expect("a prefix has an underscore")];
    Ok((owner, pascal_case(name.trim_start_matches(stem))))
}
