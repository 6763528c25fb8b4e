//! Runs every mode, and rewrites the tables and the chart of docs/performance.md.

use super::{Bench, CONTROLLERS, chart};
use crate::tools;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::{fs, thread};

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/performance.svg";
const FAULTS: [&str; 8] = ["penetration", "tunnel", "stuck", "stall", "jitter", "floating", "nan", "back_faces"];
const ROUGH_FAULTS: &str = "deep tunnel stuck refuses stalls jitter hangs gain pop flicker floats in_platform in_other";

/// One line of the judge's output.
pub struct Row(Value);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        self.0[column].as_str().unwrap_or_default()
    }

    pub fn number(&self, column: &str) -> f64 {
        self.0[column].as_f64().unwrap_or(f64::NAN)
    }
}

/// A column's values, in the order in which they first appear.
pub fn distinct<'a>(rows: &'a [Row], column: &str) -> Vec<&'a str> {
    let mut values = Vec::new();
    for value in rows.iter().map(|row| row.text(column)) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values
}

pub fn having<'a>(rows: &'a [Row], column: &str, value: &str) -> Vec<&'a Row> {
    rows.iter().filter(|row| row.text(column) == value).collect()
}

/// An adapter's name as its makers spell it.
pub fn title(adapter: &str) -> String {
    (adapter[..1].to_uppercase() + &adapter[1..]).replace("Physx", "PhysX")
}

pub fn write(bench: &Bench, adapters: &[&str], options: &[&str]) -> Result<()> {
    let (levels, settings): (Vec<&str>, Vec<&str>) = options.iter().partition(|word| word.ends_with(".obj"));
    ensure!(!settings.contains(&"--level"), "--write runs every generated level, so name only OBJ files");
    let measure_with = |adapters: &[&str], mode: &str, defaults: &[&str], levels: &[&str]| -> Result<Vec<Row>> {
        eprintln!("running {mode} {}", defaults.join(" "));
        let mut command = bench.command(mode, adapters);
        command.args(defaults.chunks(2).filter(|pair| !settings.contains(&pair[0])).flatten());
        let rows: Vec<Value> =
            serde_json::from_str(&tools::output(command.args(&settings).args(levels).arg("--json"))?)?;
        Ok(rows.into_iter().map(Row).collect())
    };
    let measure = |mode: &str, defaults: &[&str]| measure_with(adapters, mode, defaults, &[]);
    let load = fs::read_to_string("/proc/loadavg")?;
    let (speed, scale) = (measure_with(adapters, "speed", &["--ticks", "120"], &levels)?, measure("scale", &[])?);
    let with_shapes: Vec<&str> = adapters.iter().copied().filter(|name| ["foothold", "jolt"].contains(name)).collect();
    let mut shapes = Vec::new();
    for shape in ["box", "cylinder"] {
        shapes.push((shape, measure_with(&with_shapes, "speed", &["--shape", shape, "--ticks", "60"], &[])?));
    }
    // These are not timed, so they may share the machine.
    let (soak, rough, course) = thread::scope(|scope| {
        let soak = scope.spawn(|| measure("soak", &["--characters", "50", "--ticks", "1000"]));
        let (rough, course) = (measure("rough", &[]), measure("course", &[]));
        (soak.join().expect("it does not panic"), rough, course)
    });
    let sections = [
        ("machine", machine(&[options, adapters].concat(), load.split(' ').next().unwrap_or_default())?),
        ("speed", speed_table(&speed)),
        ("work", work_table(&speed)),
        ("shapes", shapes_table(&shapes)),
        ("scale", scale_table(&scale)),
        ("mesh", mesh_table(&scale)),
        ("soak", soak_table(&soak?)),
        ("rough", rough_table(&rough?)),
        ("course", course_table(&course?)),
    ];
    let mut page = tools::read(PAGE)?;
    for (name, text) in sections {
        println!("\n{text}");
        page = replace_section(&page, name, &text)?;
    }
    fs::write(tools::root().join(PAGE), page)?;
    fs::write(tools::root().join(CHART), chart::draw(&speed))?;
    println!("wrote {PAGE} and {CHART}");
    Ok(())
}

fn replace_section(page: &str, name: &str, text: &str) -> Result<String> {
    let (open, close) = (format!("<!-- {name} -->\n"), format!("<!-- /{name} -->"));
    let parts = page.split_once(&open).and_then(|(before, rest)| Some((before, rest.split_once(&close)?.1)));
    let (before, after) = parts.with_context(|| format!("{PAGE} lacks the lines `{}` and `{close}`", open.trim()))?;
    Ok(format!("{before}{open}\n{text}\n{close}{after}"))
}

fn machine(arguments: &[&str], load: &str) -> Result<String> {
    let about = fs::read_to_string("/proc/cpuinfo")?;
    let model = about.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cpu = model.map_or(std::env::consts::ARCH, |model| model.1);
    let rust = tools::output(tools::command("rustc").arg("--version"))?;
    let gcc = tools::output(tools::command("g++").arg("-dumpfullversion"))?;
    // Levels go by their file names, which mean something on another machine too.
    let shown = arguments.strip_suffix(&CONTROLLERS).unwrap_or(arguments).iter();
    let shown: String = shown.map(|word| format!(" {}", word.rsplit('/').next().unwrap_or(word))).collect();
    let resized = ["--characters", "--ticks", "--variants"].iter().any(|option| arguments.contains(option));
    let caveat = if resized { " Those options replace the counts that the text below gives." } else { "" };
    Ok(format!(
        "Measured by `cargo xtask bench --write{shown}` on {} cores of {cpu}, under Linux, with Rust {} and GCC {}. \
         The load average at the start was {load}.{caveat}\n",
        thread::available_parallelism()?,
        rust.split(' ').nth(1).unwrap_or_default(),
        gcc.trim(),
    ))
}

fn markdown(heads: Vec<String>, lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = (0..heads.len()).map(|column| if column == 0 { "---" } else { "---:" }.to_owned()).collect();
    [heads, rule].into_iter().chain(lines).map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

/// The heads and lines of a table with a line for each value of `down` and a column for each value of `across`.
fn pivot(rows: &[Row], down: &str, across: &str, cell: impl Fn(&Row) -> String) -> (Vec<String>, Vec<Vec<String>>) {
    let columns = distinct(rows, across);
    let lines = distinct(rows, down).into_iter().map(|name| {
        let found = having(rows, down, name);
        let cells = columns.iter().map(|&column| found.iter().find(|row| row.text(across) == column));
        [name.to_owned()].into_iter().chain(cells.map(|row| row.map_or("–".into(), |row| cell(row)))).collect()
    });
    ([down].iter().chain(&columns).map(|head| title(head)).collect(), lines.collect())
}

/// Three significant digits.
pub fn rounded(value: f64) -> String {
    format!("{value:.*}", [100.0, 10.0, 1.0].iter().take_while(|&&limit| value < limit).count())
}

/// How many times as fast the first adapter is as the fastest of the others.
pub fn lead(workload: &[&Row]) -> f64 {
    workload[1..].iter().map(|row| row.number("vs_first")).fold(f64::NAN, f64::min)
}

pub fn is_idle(workload: &str) -> bool {
    workload.starts_with("idle-")
}

fn speed_table(rows: &[Row]) -> String {
    let (mut heads, mut lines) = pivot(rows, "workload", "adapter", |row| rounded(row.number("cpu_us")));
    heads.push("Fastest peer ÷ Foothold".into());
    let mut moving = Vec::new();
    for line in &mut lines {
        let ratio = lead(&having(rows, "workload", &line[0]));
        moving.extend((!is_idle(&line[0])).then_some(ratio.ln()));
        line.push(format!("**{ratio:.1}**"));
    }
    let mut mean = vec![String::new(); heads.len() - 1];
    mean[0] = "Geometric mean, without idle".into();
    mean.push(format!("**{:.1}**", (moving.iter().sum::<f64>() / moving.len() as f64).exp()));
    markdown(heads, lines.into_iter().chain([mean]))
}

fn work_table(rows: &[Row]) -> String {
    let cell = |row: &Row| format!("{:.2} m, {:.0} B", row.number("metres"), row.number("heap_bytes"));
    let (heads, lines) = pivot(rows, "workload", "adapter", cell);
    markdown(heads, lines)
}

fn shapes_table(shapes: &[(&str, Vec<Row>)]) -> String {
    let (mut heads, mut all) = (Vec::new(), Vec::new());
    for (shape, rows) in shapes {
        let lines;
        (heads, lines) = pivot(rows, "workload", "adapter", |row| rounded(row.number("cpu_us")));
        for line in lines.into_iter().filter(|line| !is_idle(&line[0])) {
            let ratio = format!("**{:.1}**", lead(&having(rows, "workload", &line[0])));
            all.push([vec![shape.to_string()], line, vec![ratio]].concat());
        }
    }
    markdown([vec!["Shape".into()], heads, vec!["Jolt ÷ Foothold".into()]].concat(), all)
}

fn scale_table(rows: &[Row]) -> String {
    let ratios = rows.iter().filter(|row| row.text("measure") != "mesh").map(|row| Row(row.0.clone()));
    let cell = |row: &Row| {
        let [figure, baseline] = ["figure", "baseline"].map(|column| rounded(row.number(column)));
        format!("**{:.2}** ({figure} ÷ {baseline})", row.number("ratio"))
    };
    let (heads, lines) = pivot(&ratios.collect::<Vec<_>>(), "measure", "workload", cell);
    markdown(heads, lines)
}

fn mesh_table(rows: &[Row]) -> String {
    let line = |row: &Row| {
        vec![title(row.text("adapter")), format!("{:.2}", row.number("figure")), format!("{:.2}", row.number("ratio"))]
    };
    let heads = ["Controller", "Seconds", "÷ Foothold"].map(String::from);
    markdown(heads.into(), having(rows, "measure", "mesh").into_iter().map(line))
}

fn soak_table(rows: &[Row]) -> String {
    let cell = |row: &Row| {
        let seen = FAULTS.iter().filter(|fault| row.number(fault) != 0.0);
        let faults: Vec<String> = seen.map(|fault| format!("{fault} {:.0}", row.number(fault))).collect();
        if faults.is_empty() { "none".into() } else { faults.join(", ") }
    };
    let (heads, lines) = pivot(rows, "level", "adapter", cell);
    markdown(heads, lines)
}

/// The first adapter in every style, and then each adapter in the styles that all of them can play.
fn rough_table(rows: &[Row]) -> String {
    let (adapters, by_style) = (distinct(rows, "adapter"), having(rows, "by", "style"));
    let runs_of = |adapter: &str| by_style.iter().copied().filter(|row| row.text("adapter") == adapter).collect();
    let is_shared = |row: &&Row| having(rows, "part", row.text("part")).len() == adapters.len();
    let mut columns: Vec<(String, Vec<&Row>)> = vec![(title(adapters[0]) + ", all styles", runs_of(adapters[0]))];
    columns.extend(adapters.iter().map(|name| (title(name), runs_of(name).into_iter().filter(is_shared).collect())));

    let sum = |runs: &[&Row], column: &str| runs.iter().map(|row| row.number(column)).sum::<f64>();
    let line = |name: &str, cell: &dyn Fn(&[&Row]) -> String| {
        [name.to_owned()].into_iter().chain(columns.iter().map(|column| cell(&column.1))).collect()
    };
    let faults = ROUGH_FAULTS.split(' ').map(|fault| {
        line(&format!("`{fault}`"), &|runs| match sum(runs, fault) * 1e6 / sum(runs, "ticks") {
            0.0 => "0".into(),
            rate if rate.is_nan() => "–".into(),
            rate => format!("{rate:.1}"),
        })
    });
    let ticks = line("Millions of ticks", &|runs| format!("{:.2}", sum(runs, "ticks") / 1e6));
    let heads = ["Fault".to_owned()].into_iter().chain(columns.iter().map(|column| column.0.clone()));
    markdown(heads.collect(), faults.chain([ticks]))
}

fn course_table(rows: &[Row]) -> String {
    let passed = |row: &Row| row.number("passed") == row.number("trials");
    let cell = |row: &Row| match passed(row) {
        true => "pass".into(),
        false => format!("**{} of {}**", row.number("passed"), row.number("trials")),
    };
    let (heads, mut lines) = pivot(rows, "case", "adapter", cell);
    let cases = lines.len();
    lines.retain(|line| line[1..].iter().any(|cell| cell != "pass"));
    let totals = distinct(rows, "adapter").into_iter().map(|adapter| {
        format!("**{} of {cases}**", having(rows, "adapter", adapter).into_iter().filter(|row| passed(row)).count())
    });
    lines.insert(0, ["**Cases passed**".to_owned()].into_iter().chain(totals).collect());
    markdown(heads, lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_ratio_is_to_the_fastest_peer_and_the_mean_leaves_out_idling() {
        let workloads = [("a", [1.0, 2.0, 5.0]), ("b", [1.0, 9.0, 8.0]), ("idle-a", [1.0, 50.0, 60.0])];
        let rows = workloads.into_iter().flat_map(|(name, costs)| {
            let costs = CONTROLLERS.into_iter().zip(costs);
            costs.map(move |(who, us)| Row(json!({"workload": name, "adapter": who, "cpu_us": us, "vs_first": us})))
        });
        let table = speed_table(&rows.collect::<Vec<_>>());
        assert!(table.contains("| b | 1.00 | 9.00 | 8.00 | **8.0** |\n"), "{table}");
        assert!(table.ends_with("| **4.0** |\n"), "{table}");
    }

    #[test]
    fn the_rough_soak_compares_only_the_styles_that_all_can_play() {
        let runs = [("tick", "foothold", 5), ("move", "foothold", 1), ("move", "jolt", 0)];
        let rows = runs.map(|(style, who, deep)| {
            Row(json!({"by": "style", "part": style, "adapter": who, "ticks": 1e6, "deep": deep, "stuck": null}))
        });
        let table = rough_table(&rows);
        assert!(table.contains("| `deep` | 3.0 | 1.0 | 0 |\n"), "{table}");
        assert!(table.contains("| `stuck` | – | – | – |\n"), "{table}");
    }

    #[test]
    fn only_the_marked_section_is_replaced() {
        let page = "a\n<!-- x -->\nold\n<!-- /x -->\nb";
        assert_eq!(replace_section(page, "x", "new\n").unwrap(), "a\n<!-- x -->\n\nnew\n\n<!-- /x -->\nb");
        assert!(replace_section(page, "y", "new\n").is_err());
    }
}
