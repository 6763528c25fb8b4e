//! Parses the tag that ends a setting's doc comment: `[Group: unit; range; default value]`.
//! Only the default is always there. docs/developing.md has the notation.

use super::{Bound, Kind, Range, Tag, Unit, Value};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

const UNITS: &[Unit] = &[
    Unit { symbol: "m", words: "metres" },
    Unit { symbol: "m/s", words: "metres per second" },
    Unit { symbol: "m/s^2", words: "metres per second squared" },
    Unit { symbol: "s", words: "seconds" },
    Unit { symbol: "1/s", words: "per second" },
    Unit { symbol: "degrees", words: "degrees" },
    Unit { symbol: "degrees/s", words: "degrees per second" },
    Unit { symbol: "rad/s", words: "radians per second" },
    Unit { symbol: "kg", words: "kilograms" },
    Unit { symbol: "kg m^2", words: "kilogram square metres" },
    Unit { symbol: "N", words: "newtons" },
];

/// What a bound can name, each with its least and greatest value: the limits, and the fields above.
pub type Names = BTreeMap<String, [f64; 2]>;

/// A doc comment's prose, and what is between its tag's brackets.
pub fn split(doc: &str) -> (&str, Option<&str>) {
    match doc.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        Some((prose, tag)) => (prose.trim_end(), Some(tag)),
        None => (doc, None),
    }
}

pub fn parse(text: &str, kind: &Kind, names: &Names) -> Result<Tag> {
    let (group, text) = text.split_once(": ").unwrap_or(("", text));
    let mut parts: Vec<&str> = text.split("; ").collect();
    let default = parts.pop().and_then(|last| last.strip_prefix("default ")).context("a tag ends in its default")?;
    let default = value(default, kind).with_context(|| format!("`{default}` is no default for its type"))?;
    let range = parts.pop_if(|last| last.contains("to ")).map(|text| range(text, kind, names)).transpose()?;
    let unit = parts.pop().map(|symbol| {
        let known = UNITS.iter().copied().find(|unit| unit.symbol == symbol);
        known.with_context(|| format!("`{symbol}` is not among the units in {}", file!()))
    });
    ensure!(parts.is_empty(), "a tag has a unit, a range and a default, in that order");
    if let (Some(range), &Value::Number(default)) = (&range, &default) {
        let least = range.least.as_ref().map_or(0.0, |least| least.value);
        ensure!((least..=range.most.value).contains(&default), "its default is out of its range");
    }
    Ok(Tag { group: group.into(), unit: unit.transpose()?, range, default })
}

fn value(text: &str, kind: &Kind) -> Option<Value> {
    match (kind, text) {
        (Kind::Flag, "off") | (Kind::Vector, "zero") | (Kind::Rotation, "none") => Some(Value::Zero),
        (Kind::Layers, "all") => Some(Value::AllLayers),
        (Kind::Float, _) => text.parse().ok().map(Value::Number),
        (Kind::Count | Kind::Layers, _) => text.parse::<u32>().ok().map(|count| Value::Number(count.into())),
        (Kind::Vector, _) => {
            let parts = text.strip_prefix('(')?.strip_suffix(')')?.split(", ");
            Some(Value::Vector(parts.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?))
        }
        (Kind::Choice { options, .. }, _) => {
            options.iter().find(|option| *option == text.trim_matches('`')).cloned().map(Value::Constant)
        }
        _ => None,
    }
}

fn range(text: &str, kind: &Kind, names: &Names) -> Result<Range> {
    let (least, most) = text.split_once("to ").context("a range has the word `to`")?;
    let (least, is_limit) = least.strip_suffix("up ").map_or((least, false), |least| (least, true));
    let least = match (kind, least.trim()) {
        (Kind::Float, least) => Some(bound(least, 0, names)?),
        (Kind::Count | Kind::Vector, "") if is_limit => None,
        _ => bail!("only a float has a least value; a count or a vector is `up to` its greatest"),
    };
    Ok(Range { least, most: bound(most, 1, names)?, is_limit })
}

/// A number or a name, or one times or over another. `end` is 0 for a lower bound and 1 for an upper.
fn bound(text: &str, end: usize, names: &Names) -> Result<Bound> {
    let term = |word: &str| match (word.parse::<f64>(), names.get(word)) {
        (Ok(value), _) => Ok(Bound { rust: format!("{value:?}"), value }),
        (_, Some(ends)) => {
            let rust = word.strip_prefix("Limits.").map_or(format!("self.{word}"), |limit| format!("LIMITS.{limit}"));
            Ok(Bound { rust, value: ends[end] })
        }
        _ => bail!("`{word}` is not a number, one of the Limits or an earlier field with a range"),
    };
    match text.split(' ').collect::<Vec<_>>()[..] {
        [left, sign @ ("*" | "/"), right] => {
            let (left, right) = (term(left)?, term(right)?);
            let value = if sign == "*" { left.value * right.value } else { left.value / right.value };
            Ok(Bound { rust: format!("{} {sign} {}", left.rust, right.rust), value })
        }
        _ => term(text),
    }
}

#[test]
fn a_tag_is_read_whole_or_refused() {
    let names = Names::from([("Limits.speed".into(), [1e5; 2])]);
    let tag = parse("Jump: m/s; 0.5 up to Limits.speed / 2; default 5", &Kind::Float, &names).unwrap();
    let range = tag.range.unwrap();
    assert_eq!((&*tag.group, tag.unit.unwrap().words), ("Jump", "metres per second"));
    assert_eq!((&*range.most.rust, range.most.value, range.is_limit), ("LIMITS.speed / 2.0", 5e4, true));
    assert!(tag.default == Value::Number(5.0));
    for wrong in [
        "m; 0 to 1",
        "feet; 0 to 1; default 1",
        "0 to 1; m; default 1",
        "0 to 1; default 2",
        "0 to width; default 0",
        "up to 1; default 0",
        "default all",
    ] {
        assert!(parse(wrong, &Kind::Float, &names).is_err(), "{wrong}");
    }
}
