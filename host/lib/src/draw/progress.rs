//! The best cost and the proven bound against time, which has a logarithmic axis.

use std::collections::BTreeMap;
use std::time::Duration;

use super::chart::{BOTTOM, LEFT, RIGHT, TOP, frame, level};
use super::svg::{COLOURS, text};

/// Time is counted in ticks, of which so many make it ten times as long. Tick 0 is a microsecond.
const TICKS_A_DECADE: u32 = 100;
/// The axis of costs has at most so many intervals.
const MOST_LEVELS: i64 = 8;

/// How the costs and bounds of some searches changed, added up as if all had begun together.
#[derive(Default)]
pub struct Progress {
    changes: BTreeMap<u32, Change>,
    searches: i64,
    /// The cost and the bound of the latest search.
    last: (Option<u32>, u32),
}

#[derive(Clone, Copy, Default)]
struct Change {
    first_plans: i64,
    cost: i64,
    bound: i64,
}

impl Progress {
    /// Begins another search.
    pub fn begin(&mut self) {
        (self.searches, self.last) = (self.searches + 1, (None, 0));
    }

    /// Notes where that search stands, so long after its start.
    pub fn note(&mut self, time: Duration, cost: Option<u32>, bound: u32) {
        let tick = (time.as_micros().max(1) as f64).log10() * f64::from(TICKS_A_DECADE);
        let change = self.changes.entry(tick.ceil() as u32).or_default();
        let (old_cost, old_bound) = std::mem::replace(&mut self.last, (cost, bound));
        change.first_plans += i64::from(cost.is_some()) - i64::from(old_cost.is_some());
        change.cost += cost.map_or(0, i64::from) - old_cost.map_or(0, i64::from);
        change.bound += i64::from(bound) - i64::from(old_bound);
    }

    /// Leaves that search out from this time on, since a problem with no plan has no cost.
    pub fn give_up(&mut self, time: Duration) {
        self.note(time, Some(0), 0);
    }

    /// The total cost and the total bound at each tick. There is a cost once every search has one.
    fn lines(&self) -> [Vec<(u32, i64)>; 2] {
        let (mut total, mut costs, mut bounds) = (Change::default(), Vec::new(), Vec::new());
        for (&tick, change) in &self.changes {
            total.first_plans += change.first_plans;
            (total.cost, total.bound) = (total.cost + change.cost, total.bound + change.bound);
            costs.extend((total.first_plans == self.searches).then_some((tick, total.cost)));
            bounds.push((tick, total.bound));
        }
        [costs, bounds]
    }
}

/// A chart as SVG, with a solid line for each named series' cost and a dashed one for its bound.
pub fn cost_against_time(series: &[(String, Progress)], cost_name: &str) -> String {
    let lines: Vec<_> = series.iter().map(|(_, progress)| progress.lines()).collect();
    let points = || lines.iter().flatten().flatten();
    let (ticks, values) = (|| points().map(|it| it.0), || points().map(|it| it.1));
    let first = ticks().min().unwrap_or(0) / TICKS_A_DECADE;
    let last = ticks().max().unwrap_or(0) / TICKS_A_DECADE + 1;
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let interval = round_interval(most - least);
    let (low, high) = (least / interval, most / interval + 1);
    let x = |tick: u32| {
        let decades = f64::from(tick) / f64::from(TICKS_A_DECADE) - f64::from(first);
        LEFT + (RIGHT - LEFT) * decades / f64::from(last - first)
    };
    let y = |value: i64| {
        BOTTOM - (BOTTOM - TOP) * (value - low * interval) as f64 / ((high - low) * interval) as f64
    };

    let mut svg = frame("The cost and its lower bound against time", "time", &text(cost_name));
    for value in (low..=high).map(|it| it * interval) {
        svg += &level(y(value), &value.to_string());
    }
    for decade in first..=last {
        let (at, time) = (x(decade * TICKS_A_DECADE), Duration::from_micros(10u64.pow(decade)));
        svg += &format!(
            "<path d='M{at:.1} {BOTTOM}v5' stroke='#cfcabb'/><text x='{at:.1}' y='320'>{time:?}</text>\n"
        );
    }
    for (index, ((name, _), lines)) in series.iter().zip(&lines).enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let [cost, bound] = lines.each_ref().map(|line| line.last().map(|it| it.1));
        let cost = cost.map_or("no plan".into(), |cost| format!("cost {cost}"));
        svg += &format!(
            "<g fill='{colour}'><text x='{RIGHT}' y='{}' text-anchor='end' font-weight='bold'>\
             {}: {cost}, bound {} (dashed)</text>",
            22 + 16 * index,
            text(name),
            bound.unwrap_or(0)
        );
        for (line, dashes) in lines.iter().zip(["none", "6 4"]) {
            let Some(&(tick, value)) = line.first() else { continue };
            // A value holds until the next, so the line is a staircase.
            let stairs: String = line
                .iter()
                .map(|&(tick, value)| format!("H{:.1}V{:.1}", x(tick), y(value)))
                .collect();
            let (x, y) = (x(tick), y(value));
            svg += &format!(
                "<circle cx='{x:.1}' cy='{y:.1}' r='3'/><path d='M{x:.1} {y:.1}{stairs}' fill='none' \
                 stroke='{colour}' stroke-width='2' stroke-dasharray='{dashes}'/>"
            );
        }
        svg += "</g>\n";
    }
    svg + "</g>\n</svg>\n"
}

/// The least of 1, 2, 5, 10, 20 and so on that spans the range in few intervals.
fn round_interval(range: i64) -> i64 {
    let mut intervals = (0..18).flat_map(|power| [1, 2, 5].map(|it| it * 10i64.pow(power)));
    intervals.find(|interval| range / interval + 2 <= MOST_LEVELS).unwrap_or(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_add_up_and_have_a_cost_only_once_all_have_a_plan() {
        let mut progress = Progress::default();
        for search in [[(1, None, 5), (10, Some(9), 6)], [(1, Some(30), 20), (100, Some(25), 25)]] {
            progress.begin();
            for (micros, cost, bound) in search {
                progress.note(Duration::from_micros(micros), cost, bound);
            }
        }
        let (costs, bounds) = (vec![(100, 39), (200, 34)], vec![(0, 25), (100, 26), (200, 31)]);
        assert_eq!(progress.lines(), [costs, bounds]);
    }
}
