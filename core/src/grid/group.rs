//! Runs the joint search of a group of robots, and fits it to the memory.
//!
//! The memory holds frames, the table, then pair distances. The search starts with few frames and
//! no pairs, and starts again from its proven bound when it turns out to need more of either.

use heapless::Vec;

use super::MAX_ROBOTS;
use super::graph::Graph;
use super::joint::{Narrow, State, Wide};
use super::pairs::{MAX_CELLS, PairFlood};
use crate::engine::{Fuel, Machine};
use crate::{Options, Stats, Status, words_needed};

/// About this many pair distances are found in the time of one node. Waiting that long before
/// building them at most doubles the time of any map.
const ENTRIES_A_NODE: u64 = 16;
const FIRST_DEPTH: usize = 64;

enum Phase {
    Begin,
    Narrow(State<3>),
    Wide(State<MAX_ROBOTS>),
    Pairs { built: usize, flood: PairFlood },
}

pub(super) struct Group {
    /// By their index in the problem.
    pub robots: Vec<u8, MAX_ROBOTS>,
    options: Options,
    phase: Phase,
    machine: Machine,
    /// The work of the searches before the machine's own.
    earlier: Stats,
    depth: usize,
    pairs: usize,
    /// The move of the plan that is being replayed, and the steps into it.
    replayed: (usize, u32),
    /// The count of generated nodes at which pair distances become worth their time.
    patience: u64,
}

impl Group {
    pub fn new(options: Options) -> Self {
        Self {
            robots: Vec::new(),
            options,
            phase: Phase::Begin,
            machine: Machine::new::<Narrow>(0, 0, 0, options),
            earlier: Stats::default(),
            depth: FIRST_DEPTH,
            replayed: (0, 0),
            pairs: 0,
            patience: 0,
        }
    }

    /// Adds a robot, and prepares a search that accepts any plan within `known` steps.
    pub fn add(&mut self, graph: &Graph<'_>, robot: u8, known: u32, words: usize) {
        // The robots with the least time to spare choose their moves first.
        let solo = |robot: u8| graph.solo(robot.into());
        let place = self.robots.iter().take_while(|&&other| solo(other) >= solo(robot)).count();
        let _ = self.robots.insert(place, robot);
        self.retire(known);
        (self.pairs, self.replayed) = (0, (0, 0));
        let entries = self.pairs_that_fit(graph, words) as u64 * (graph.cells() as u64).pow(2);
        let nodes = self.earlier.generated;
        self.patience = if entries == 0 { u64::MAX } else { nodes + entries / ENTRIES_A_NODE };
    }

    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    pub fn stats(&self, graph_cells: usize) -> Stats {
        let mut stats = self.machine.stats();
        stats.memory_bytes += (self.pairs * graph_cells * graph_cells) as u64;
        self.earlier.then(stats)
    }

    /// Works as the fuel allows. It leaves fuel only when it is over, or to pause.
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Status {
        let (words, table_bytes) = (work.len(), graph.cells().saturating_mul(graph.cells()));
        while *fuel > 0 {
            let (memory, pairs) = work.split_at_mut(words - (self.pairs * table_bytes).div_ceil(4));
            let pairs = &mut bytemuck::cast_slice_mut(pairs)[..self.pairs * table_bytes];
            // A unit of fuel makes at most one node, so patience ends alike for any slice size.
            let patience = self.patience.saturating_sub(self.stats(0).generated);
            let given = patience.min(*fuel as u64) as Fuel;
            let mut left = given;
            match &mut self.phase {
                Phase::Begin => {
                    self.begin(graph, memory.len(), pairs);
                    continue;
                }
                Phase::Pairs { built, .. } if *built == self.pairs => {
                    self.phase = Phase::Begin;
                    continue;
                }
                Phase::Pairs { built, flood } => {
                    let pair = (1..).flat_map(|b| (0..b).map(move |a| [a, b])).nth(*built);
                    let goal = |member: usize| graph.goals[usize::from(self.robots[member])];
                    let table = &mut pairs[*built * table_bytes..][..table_bytes];
                    if flood.step(graph, pair.unwrap_or_default().map(goal), table, memory, fuel) {
                        (*built, *flood) = (*built + 1, PairFlood::START);
                    }
                    continue;
                }
                Phase::Narrow(state) => {
                    let domain = Narrow::new(graph, &self.robots, pairs);
                    self.machine.step(&domain, state, memory, &mut left);
                }
                Phase::Wide(state) => {
                    let domain = Wide::new(graph, &self.robots, pairs);
                    self.machine.step(&domain, state, memory, &mut left);
                }
            }
            *fuel -= given - left;
            match self.machine.status() {
                Status::Running if self.stats(0).generated >= self.patience => {
                    self.retire(self.lower_bound());
                    (self.pairs, self.patience) = (self.pairs_that_fit(graph, words), u64::MAX);
                    self.phase = Phase::Pairs { built: 0, flood: PairFlood::START };
                }
                Status::Running if left > 0 => break,
                Status::Running => {}
                Status::OutOfDepth => {
                    let frames = memory.len() / self.frame_words(graph);
                    if self.pairs == 0 && self.depth >= frames {
                        return Status::OutOfDepth;
                    }
                    self.retire(self.lower_bound());
                    self.depth += self.depth / 2;
                    if self.pairs > 0 && self.depth > frames / 2 {
                        self.pairs = 0;
                    }
                }
                over => return over,
            }
        }
        Status::Running
    }

    /// Where the members are in the plan that was found, each call one step later from step 1.
    #[inline(never)]
    pub fn replay(&mut self, graph: &Graph<'_>, work: &[u32]) -> Option<Vec<u32, MAX_ROBOTS>> {
        let count = self.robots.len();
        loop {
            let (index, steps) = (self.replayed.0, self.replayed.1 + 1);
            let cells = if self.is_narrow(graph) {
                let (key, cursor) = self.machine.plan::<Narrow>(work).nth(index)?;
                let cells = Narrow::new(graph, &self.robots, &[]).replay(key, &cursor, steps);
                cells.map(|cells| cells.into_iter().take(count).collect())
            } else {
                let (key, cursor) = self.machine.plan::<Wide>(work).nth(index)?;
                let cells = Wide::new(graph, &self.robots, &[]).replay(key, &cursor, steps);
                cells.map(|cells| cells.into_iter().take(count).collect())
            };
            self.replayed = if cells.is_some() { (index, steps) } else { (index + 1, 0) };
            if cells.is_some() {
                return cells;
            }
        }
    }

    /// The words at the front of the memory that hold the plan.
    pub fn plan_words(&self, graph: &Graph) -> usize {
        if self.is_narrow(graph) {
            self.machine.plan_words::<Narrow>()
        } else {
            self.machine.plan_words::<Wide>()
        }
    }

    /// Ends the machine's search, keeping its counts and this lower bound.
    fn retire(&mut self, known: u32) {
        self.earlier = self.stats(0);
        self.machine = Machine::new::<Narrow>(0, 0, known, self.options);
        self.phase = Phase::Begin;
    }

    #[inline(never)]
    fn begin(&mut self, graph: &Graph<'_>, memory: usize, pairs: &[u8]) {
        let (known, frames) = (self.lower_bound(), memory / self.frame_words(graph));
        // A weighted search wanders as far as its weight allows, so the frames cap the weight.
        let weight = self
            .options
            .weight
            .min(crate::Weight::LARGEST_USEFUL)
            .keeping_within(2 * known, frames as u32);
        let options = self.options.weight(weight);
        let ample = 4 * weight.inflate(known) as usize + FIRST_DEPTH;
        self.depth = self.depth.max(ample.min(frames / 8));
        if self.is_narrow(graph) {
            self.machine = Machine::new::<Narrow>(memory, self.depth, known, options);
            self.phase = Phase::Narrow(Narrow::new(graph, &self.robots, pairs).start());
        } else {
            self.machine = Machine::new::<Wide>(memory, self.depth, known, options);
            self.phase = Phase::Wide(Wide::new(graph, &self.robots, pairs).start());
        }
        self.machine.lead_by(if self.pairs > 0 { 3 } else { 0 });
    }

    fn is_narrow(&self, graph: &Graph<'_>) -> bool {
        self.robots.len() == 3 && graph.cells() <= 256
    }

    fn frame_words(&self, graph: &Graph<'_>) -> usize {
        if self.is_narrow(graph) {
            words_needed::<Narrow>(0, 0)
        } else {
            words_needed::<Wide>(0, 0)
        }
    }

    /// Pair distances may take three quarters of the memory.
    fn pairs_that_fit(&self, graph: &Graph<'_>, words: usize) -> usize {
        if graph.cells() >= MAX_CELLS {
            return 0;
        }
        let fit = words / 4 * 3 / (graph.cells() * graph.cells()).div_ceil(4);
        fit.min(self.robots.len() * (self.robots.len() - 1) / 2)
    }
}
