//! Work against memory, on logarithmic axes.

use super::svg::{COLOURS, INK, open};

pub(super) const LEFT: f64 = 80.0;
pub(super) const RIGHT: f64 = 600.0;
pub(super) const TOP: f64 = 50.0;
pub(super) const BOTTOM: f64 = 300.0;

/// A size of memory as people write it, such as `96K`.
pub fn size_label(bytes: usize) -> String {
    let units = [(20, "M"), (10, "K")];
    let unit = units.into_iter().find(|(shift, _)| bytes > 0 && bytes.is_multiple_of(1 << shift));
    unit.map_or(bytes.to_string(), |(shift, name)| format!("{}{name}", bytes >> shift))
}

/// With commas between the thousands.
fn power_of_ten(power: u32) -> String {
    format!("{}{}", 10u32.pow(power % 3), ",000".repeat(power as usize / 3))
}

/// The start of a chart, with the names of its axes. It leaves a group open.
pub(super) fn frame(title: &str, across: &str, up: &str) -> String {
    open(640, 360, 1.0, title)
        + &format!(
            "<g font-size='12' fill='{INK}'>\n<text x='340' y='345'>{across}</text>\n\
             <text x='16' y='28' text-anchor='start'>{up}</text>\n"
        )
}

/// A line across a chart at this height, with its label.
pub(super) fn level(at: f64, label: &str) -> String {
    format!(
        "<path d='M{LEFT} {at:.1}H{RIGHT}' stroke='#cfcabb'/><text x='76' y='{:.1}' font-size='10' text-anchor='end'>{label}</text>\n",
        at + 4.0
    )
}

/// A chart as SVG. Each series is a name, and the nodes generated at each size of memory.
pub fn work_against_memory(series: &[(String, Vec<(usize, u64)>)]) -> String {
    let points = || series.iter().flat_map(|(_, points)| points);
    let range = |values: Vec<f64>| {
        let least = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        (least, values.into_iter().fold(least, f64::max))
    };
    let log = |value: u64| (value.max(1) as f64).log10();
    let (left, right) = range(points().map(|&(bytes, _)| log(bytes as u64)).collect());
    let (low, high) = range(points().map(|&(_, nodes)| log(nodes)).collect());
    let (low, high) = (low.floor(), high.floor() + 1.0);
    let x =
        |bytes: usize| LEFT + (RIGHT - LEFT) * (log(bytes as u64) - left) / (right - left).max(0.1);
    let y = |log: f64| BOTTOM - (BOTTOM - TOP) * (log - low) / (high - low);

    let mut svg =
        frame("Nodes generated against working memory", "working memory", "nodes generated");
    for power in low as u32..=high as u32 {
        svg += &level(y(power.into()), &power_of_ten(power));
    }
    for bytes in points().map(|&(bytes, _)| bytes).collect::<std::collections::BTreeSet<_>>() {
        svg += &format!("<text x='{:.1}' y='320'>{}</text>\n", x(bytes), size_label(bytes));
    }
    for (index, ((name, points), colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let places: Vec<(f64, f64)> =
            points.iter().map(|&(bytes, nodes)| (x(bytes), y(log(nodes)))).collect();
        let line: String = places.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        svg += &format!(
            "<g fill='{colour}'><text x='{RIGHT}' y='{}' text-anchor='end' font-weight='bold'>{}</text>\
             <polyline points='{}' fill='none' stroke='{colour}' stroke-width='2'/>",
            22 + 16 * index,
            super::svg::text(name),
            line.trim_end()
        );
        svg.extend(
            places.iter().map(|(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5'/>")),
        );
        svg += "</g>\n";
    }
    svg + "</g>\n</svg>\n"
}
