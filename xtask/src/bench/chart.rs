//! The speeds as an SVG bar chart.

use super::page::{Row, distinct, having, lead, rounded, title};

const WIDTH: usize = 760;
const BARS_START: usize = 190;
const LONGEST_BAR: f64 = 490.0;
const BAR_PITCH: usize = 17;
const GROUP_GAP: usize = 14;

fn label(x: usize, y: usize, style: &str, text: &str) -> String {
    format!("<text x='{x}' y='{y}' {style}>{}</text>\n", text.replace('&', "&amp;").replace('<', "&lt;"))
}

/// Each workload has a scale of its own, since they differ tenfold; every bar starts at zero.
pub fn draw(rows: &[Row]) -> String {
    let mut body = label(16, 28, "font-size='16' font-weight='bold'", "Microseconds per character and tick");
    body += &label(16, 46, "fill='#57606a'", "Shorter is better. Each workload has its own scale.");
    let mut y = 66;
    for workload in distinct(rows, "workload") {
        let bars = having(rows, "workload", workload);
        let slowest = bars.iter().map(|row| row.number("cpu_us")).fold(0.0, f64::max);
        body += &label(16, y + 11, "font-weight='bold'", workload);
        for (place, row) in bars.iter().enumerate() {
            let (cost, ours) = (row.number("cpu_us"), place == 0);
            let length = ((LONGEST_BAR * cost / slowest).round() as usize).max(1);
            let name = title(row.text("adapter").split(' ').next().unwrap_or_default());
            let colour = if ours { "#0969da" } else { "#afb8c1" };
            let margin =
                if ours { format!(" ({:.1}× the speed of the fastest peer)", lead(&bars)) } else { "".into() };
            body += &label(BARS_START - 8, y + 11, "text-anchor='end'", &name);
            body += &format!("<rect x='{BARS_START}' y='{y}' width='{length}' height='13' fill='{colour}'/>\n");
            body += &label(BARS_START + length + 6, y + 11, "", &(rounded(cost) + &margin));
            y += BAR_PITCH;
        }
        y += GROUP_GAP;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{y}' viewBox='0 0 {WIDTH} {y}' \
         font-family='sans-serif' font-size='12' fill='#1f2328'>\n\
         <rect width='{WIDTH}' height='{y}' fill='#fff'/>\n{body}</svg>\n"
    )
}
