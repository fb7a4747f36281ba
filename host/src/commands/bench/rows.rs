//! The rows that `bench` reports, as JSON and as a table.

use std::time::Duration;

use comfy_table::{Table, presets};
use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;
use tinyida::Stats;
use tinyida_host::draw::size_label;

use super::strategies::Strategies;
use crate::console::aligned;

#[derive(Default, Serialize)]
pub struct Work {
    expanded: u64,
    pub generated: u64,
    nodes_per_second: u64,
    table_hits: u64,
    table_evictions: u64,
    memory_bytes: u64,
    seconds: f64,
}

impl Work {
    const HEADINGS: [&str; 7] =
        ["expanded", "generated", "nodes/s", "hits", "evictions", "used", "seconds"];

    pub fn add(&mut self, before: Stats, after: Stats, time: Duration) {
        self.expanded += after.expanded - before.expanded;
        self.generated += after.generated - before.generated;
        self.table_hits += after.table_hits - before.table_hits;
        self.table_evictions += after.table_evictions - before.table_evictions;
        self.memory_bytes = self.memory_bytes.max(after.memory_bytes);
        self.seconds += time.as_secs_f64();
        self.nodes_per_second = (self.generated as f64 / self.seconds.max(1e-9)) as u64;
    }

    fn cells(&self) -> impl Iterator<Item = String> {
        let counts = [
            self.expanded,
            self.generated,
            self.nodes_per_second,
            self.table_hits,
            self.table_evictions,
        ];
        let rest = [HumanBytes(self.memory_bytes).to_string(), format!("{:.4}", self.seconds)];
        counts.into_iter().map(|count| HumanCount(count).to_string()).chain(rest)
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Detail {
    Iteration {
        problem: usize,
        iteration: u32,
        lower_bound: u32,
    },
    Total {
        problems: usize,
        answered: usize,
        quick: bool,
        unproven: usize,
        total_cost: u64,
        #[serde(skip_serializing_if = "Strategies::is_empty")]
        strategies: Strategies,
    },
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub suite: &'a str,
    pub ram_bytes: Option<usize>,
    #[serde(flatten)]
    pub detail: Detail,
    #[serde(flatten)]
    pub work: Work,
}

impl Row<'_> {
    pub fn is_complete(&self) -> bool {
        matches!(self.detail, Detail::Total { problems, answered, .. } if answered == problems)
    }
}

pub fn size(bytes: Option<usize>) -> String {
    bytes.map_or("default".into(), size_label)
}

pub fn table(details: &[&str], rows: &[Row<'_>]) -> String {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(["suite", "ram"].iter().chain(details).chain(&Work::HEADINGS));
    for row in rows {
        let details = match row.detail {
            Detail::Iteration { problem, iteration, lower_bound } => {
                vec![problem.to_string(), iteration.to_string(), lower_bound.to_string()]
            }
            Detail::Total { problems, answered, unproven, total_cost, .. } => {
                vec![format!("{answered}/{problems}"), unproven.to_string(), total_cost.to_string()]
            }
        };
        table.add_row(
            [row.suite.into(), size(row.ram_bytes)]
                .into_iter()
                .chain(details)
                .chain(row.work.cells()),
        );
    }
    aligned(table, 1)
}

/// What the robots' strategies did, after an empty line; nothing if there were no robots.
pub fn strategy_table(rows: &[Row<'_>]) -> String {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(["suite", "strategy", "ram", "work", "plans", "bounds"]);
    for row in rows {
        let Detail::Total { strategies, .. } = &row.detail else { continue };
        for it in &strategies.0 {
            let counts = [it.work, it.plans, it.bounds].map(|count| HumanCount(count).to_string());
            table.add_row(
                [row.suite.into(), it.name.into(), size(row.ram_bytes)].into_iter().chain(counts),
            );
        }
    }
    if table.is_empty() { String::new() } else { format!("\n{}", aligned(table, 2)) }
}
