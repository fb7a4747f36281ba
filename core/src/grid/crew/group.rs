//! Runs the joint search of one group, as a series of attempts that share the lower bound.
//!
//! An easy search should not pay for a hard one's needs. So the first attempts have few frames and
//! no pair tables, and later ones get more.
//!
//! A plan can be read backwards, so the search may as well run from the goals to the starts. One way
//! is often a hundred times as hard as the other, and which cannot be told beforehand. So an attempt
//! that makes no headway is followed by a longer one the other way.

use heapless::Vec;

use super::layout::{Layout, Parts};
use super::paths::Paths;
use super::{move_forward, useful_weight};
use crate::engine::{Fuel, Machine, with_at_most};
use crate::grid::MAX_ROBOTS;
use crate::grid::graph::{DistanceFlood, Graph, Vertex};
use crate::grid::index::RobotId;
use crate::grid::joint::corridors::{Corridors, Tracer};
use crate::grid::joint::flood::Flood;
use crate::grid::joint::pairs::{Pairs, Shape};
use crate::grid::joint::{Narrow, State, Wide, is_narrow};
use crate::{Options, Stats, Status, words_needed};

/// About this many pair distances are found in the time of one node.
const PAIRS_A_NODE: u64 = 8;
/// The moves that the frames hold at first.
const FIRST_DEPTH: usize = 64;
/// The nodes before the first review. Each review multiplies that by `GROWTH`.
const FIRST_PATIENCE: u64 = 128;
const GROWTH: u64 = 3;
/// A search that needed pair tables is hard, so its first bound overshoots by this much.
const HARD_LEAD: u32 = 3;

/// Evaluates an expression with `$joint` as the type of a narrow or a wide group.
macro_rules! by_width {
    ($is_narrow:expr, $joint:ident => $expression:expr) => {
        if $is_narrow {
            type $joint<'a> = Narrow<'a>;
            $expression
        } else {
            type $joint<'a> = Wide<'a>;
            $expression
        }
    };
}

enum Phase {
    Trace(Tracer),
    Distances(DistanceFlood),
    Pairs {
        table: usize,
        flood: Flood,
    },
    /// The engine is about to start.
    Start,
    Narrow(State<3>),
    Wide(State<MAX_ROBOTS>),
}

pub(super) struct Group {
    pub members: Vec<RobotId, MAX_ROBOTS>,
    options: Options,
    phase: Phase,
    layout: Layout,
    /// The moves that the frames hold.
    depth: usize,
    machine: Machine,
    /// The work of the attempts before this one.
    earlier: Stats,
    /// The bytes that this attempt uses beside the machine's.
    own_bytes: u64,
    /// The nodes from one review to the next.
    patience: u64,
    /// The machine's count of nodes at which it is next reviewed.
    next_review: u64,
    /// The lower bound that it should have raised by then.
    bound_to_beat: u32,
}

impl Group {
    pub fn new(options: Options) -> Self {
        Self {
            members: Vec::new(),
            options,
            phase: Phase::Trace(Tracer::START),
            layout: Layout::PLAIN,
            depth: FIRST_DEPTH,
            machine: Machine::idle(0),
            earlier: Stats::default(),
            own_bytes: 0,
            patience: FIRST_PATIENCE,
            next_review: 0,
            bound_to_beat: 0,
        }
    }

    /// Adds a robot, and prepares a search that accepts any plan within `known` steps.
    pub fn add(&mut self, graph: &Graph<'_>, robot: RobotId, known: u32) {
        // The robots with the least time to spare choose their actions first.
        self.members.extend([robot]);
        move_forward(&mut self.members, |&other| graph.solo(other) < graph.solo(robot));
        self.stop_machine(known);
        (self.layout, self.patience, self.phase) =
            (Layout::PLAIN, FIRST_PATIENCE, Phase::Trace(Tracer::START));
    }

    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.machine.stats();
        stats.memory_bytes += self.own_bytes;
        self.earlier.then(stats)
    }

    /// Works as the fuel allows. It leaves fuel only when it is over, or to pause.
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Status {
        let words = work.len();
        while *fuel > 0 {
            let Parts { corridors, distances, engine, pairs } = self.layout.divide(graph, work);
            let shape = self.layout.pairs;
            match &mut self.phase {
                Phase::Trace(tracer) => {
                    if tracer.step(graph, corridors, fuel) {
                        self.phase = Phase::Start;
                    }
                }
                Phase::Distances(flood) => {
                    if !self.layout.is_backwards
                        || flood.step(graph.links, graph.starts, distances, engine, fuel)
                    {
                        self.phase = Phase::Pairs { table: 0, flood: Flood::START };
                    }
                }
                Phase::Pairs { table, .. } if *table == shape.tables => self.phase = Phase::Start,
                Phase::Pairs { table, flood } => {
                    let ends = if self.layout.is_backwards { graph.starts } else { graph.goals };
                    let ends =
                        Shape::members(*table).map(|member| ends[self.members.as_slice()[member]]);
                    let bytes = &mut pairs[*table * shape.bytes_a_table..][..shape.bytes_a_table];
                    let corridors = Corridors::new(graph.vertices(), corridors);
                    if flood.step((graph, &corridors), ends, (shape, bytes), engine, fuel) {
                        (*table, *flood) = (*table + 1, Flood::START);
                    }
                }
                Phase::Start => self.start_machine(&self.view(graph, distances), engine.len()),
                Phase::Narrow(_) | Phase::Wide(_) => {
                    let frames = engine.len() / self.frame_words(graph);
                    let corridors = Corridors::new(graph.vertices(), corridors);
                    let pairs =
                        Pairs { shape, bytes: &pairs[..shape.tables * shape.bytes_a_table] };
                    let is_pause =
                        self.search(&self.view(graph, distances), corridors, pairs, engine, fuel);
                    match self.machine.status() {
                        Status::Running if self.machine.stats().generated >= self.next_review => {
                            self.judge(graph, words)
                        }
                        Status::Running if !is_pause => {}
                        // This is final only once the plain search has had all the memory.
                        Status::OutOfDepth
                            if self.depth < frames
                                || shape.tables > 0
                                || self.layout.is_backwards =>
                        {
                            self.deepen(graph, words, frames);
                        }
                        status => return status,
                    }
                }
            }
        }
        Status::Running
    }

    /// The graph as this attempt sees it.
    fn view<'a>(&self, graph: &Graph<'a>, distances: &'a [u16]) -> Graph<'a> {
        if self.layout.is_backwards { graph.reversed(distances) } else { *graph }
    }

    /// Runs the machine until the fuel is gone or a review is due, and says if it stopped sooner.
    fn search(
        &mut self,
        view: &Graph<'_>,
        corridors: Corridors<'_>,
        pairs: Pairs<'_>,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> bool {
        let Self { members, machine, phase, .. } = self;
        with_at_most(self.next_review.saturating_sub(machine.stats().generated), fuel, |fuel| {
            match phase {
                Phase::Narrow(state) => {
                    machine.step(&Narrow::new(view, members, corridors, pairs), state, memory, fuel)
                }
                Phase::Wide(state) => {
                    machine.step(&Wide::new(view, members, corridors, pairs), state, memory, fuel)
                }
                _ => {}
            }
            *fuel > 0
        })
    }

    /// Lets the attempt go on, or starts another.
    fn judge(&mut self, graph: &Graph<'_>, words: usize) {
        self.patience = self.patience.saturating_mul(GROWTH);
        let has_headway = self.lower_bound() > self.bound_to_beat;
        let mut next = self.layout;
        next.is_backwards ^= !has_headway && Layout::fits_backwards(graph, words);
        next.pairs = self.pairs_that_fit(next, graph, words);
        // Tables are worth building once an attempt may take half as long as they do.
        if nodes_like(next.pairs, graph) / 2 > self.patience {
            next.pairs = Shape::NONE;
        }
        if next.is_backwards == self.layout.is_backwards
            && next.pairs.tables == self.layout.pairs.tables
        {
            self.next_review = self.next_review.saturating_add(self.patience);
            self.bound_to_beat = self.lower_bound();
        } else {
            self.restart(next);
        }
    }

    /// Starts again with more frames. If they would crowd out the table, the other parts give way.
    fn deepen(&mut self, graph: &Graph<'_>, words: usize, frames: usize) {
        self.depth += self.depth / 2;
        if self.depth <= frames / 2 {
            self.stop_machine(self.lower_bound());
            self.phase = Phase::Start;
        } else if self.layout.pairs.tables > 0 {
            self.restart(Layout {
                pairs: self.pairs_that_fit(self.layout, graph, words),
                ..self.layout
            });
        } else {
            self.restart(Layout::PLAIN);
        }
    }

    fn restart(&mut self, layout: Layout) {
        self.stop_machine(self.lower_bound());
        (self.layout, self.phase) = (layout, Phase::Distances(DistanceFlood::START));
    }

    fn pairs_that_fit(&self, layout: Layout, graph: &Graph<'_>, words: usize) -> Shape {
        layout.fit_pairs(graph, self.members.len(), words, 2 * self.depth * self.frame_words(graph))
    }

    /// Ends the machine's search, keeping its counts and this lower bound.
    fn stop_machine(&mut self, known: u32) {
        self.earlier = self.stats();
        self.machine = Machine::idle(known);
    }

    #[inline(never)]
    fn start_machine(&mut self, view: &Graph<'_>, words: usize) {
        let (known, frames) = (self.lower_bound(), words / self.frame_words(view));
        let weight = useful_weight(self.options, known, frames);
        // Frames for a plan far above the bound are given freely, while they are a small share.
        let ample = 4 * weight.inflate(known) as usize + FIRST_DEPTH;
        self.depth = self.depth.max(ample.min(frames / 8));
        let (is_narrow, options) = (self.is_narrow(view), self.options.weight(weight));
        self.machine =
            by_width!(is_narrow, J => Machine::new::<J<'_>>(words, self.depth, known, options));
        self.machine.lead_by(if self.layout.pairs.tables > 0 { HARD_LEAD } else { 0 });
        self.own_bytes = 4 * (self.layout.front_words(view).1 + self.layout.pairs.words()) as u64;
        self.next_review = self.patience.saturating_add(nodes_like(self.layout.pairs, view));
        self.bound_to_beat = known;
        self.phase = if is_narrow {
            Phase::Narrow(Narrow::start(view, &self.members))
        } else {
            Phase::Wide(Wide::start(view, &self.members))
        };
    }

    /// Writes one move of the plan to the paths, given the steps of the moves before it. It gives
    /// the steps with this move's added; `None` if the plan has no such move.
    #[inline(never)]
    pub fn write_move(
        &self,
        graph: &Graph<'_>,
        work: &[u32],
        (index, mut steps): (usize, u16),
        paths: &mut Paths<'_>,
    ) -> Option<u16> {
        let Status::Solved { cost, .. } = self.machine.status() else { return None };
        let (corridor_words, front_words) = self.layout.front_words(graph);
        let corridors = Corridors::new(graph.vertices(), &work[..corridor_words]);
        let view = self.view(graph, bytemuck::cast_slice(&work[corridor_words..front_words]));
        let write: &mut dyn FnMut(&[Vertex]) = &mut |vertices| {
            steps += 1;
            let time = if self.layout.is_backwards { cost as u16 - steps } else { steps };
            self.members.iter().zip(vertices).for_each(|(&robot, &at)| paths.set(time, robot, at));
        };
        by_width!(self.is_narrow(graph), J => {
            let (key, cursor) = self.machine.plan_move::<J<'_>>(&work[front_words..], index)?;
            J::new(&view, &self.members, corridors, Pairs::NONE).replay(key, &cursor, write);
        });
        Some(steps)
    }

    /// The words at the front of the memory that [`write_move`](Self::write_move) reads.
    pub fn plan_words(&self, graph: &Graph<'_>) -> usize {
        if self.members.is_empty() {
            return 0;
        }
        self.layout.front_words(graph).1
            + by_width!(self.is_narrow(graph), J => self.machine.plan_words::<J<'_>>())
    }

    fn is_narrow(&self, graph: &Graph<'_>) -> bool {
        is_narrow(self.members.len(), graph.vertices())
    }

    fn frame_words(&self, graph: &Graph<'_>) -> usize {
        by_width!(self.is_narrow(graph), J => words_needed::<J<'_>>(0, 0))
    }
}

/// The nodes that take as long as building these tables.
fn nodes_like(pairs: Shape, graph: &Graph<'_>) -> u64 {
    pairs.tables as u64 * (graph.vertices() as u64).pow(2) / PAIRS_A_NODE
}
