//! What the robot solver's strategies did, over many problems.

use serde::Serialize;
use tinyida::grid::{self, Report};

#[derive(Serialize)]
pub struct Strategy {
    pub name: &'static str,
    /// In the units of the solver's budget.
    pub work: u64,
    /// The problems whose plan it found, and those whose final bound it proved.
    pub plans: u64,
    pub bounds: u64,
}

/// Those that have run, in the order in which they first did.
#[derive(Default, Serialize)]
pub struct Strategies(pub Vec<Strategy>);

impl Strategies {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, reports: &[Report]) {
        for report in reports.iter().filter(|report| report.spent > 0) {
            let index = self.0.iter().position(|it| it.name == report.name).unwrap_or_else(|| {
                self.0.push(Strategy { name: report.name, work: 0, plans: 0, bounds: 0 });
                self.0.len() - 1
            });
            let strategy = &mut self.0[index];
            strategy.work += report.spent;
            strategy.plans += u64::from(report.found_the_plan);
            strategy.bounds += u64::from(report.proved_the_bound);
        }
    }
}

/// The strategies of these names, as the solver takes them.
pub fn mask(names: &[String]) -> u32 {
    let named =
        grid::strategies().enumerate().filter(|(_, name)| names.iter().any(|it| it == name));
    named.map(|(index, _)| 1 << index).sum()
}
