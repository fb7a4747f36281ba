//! Runs the joint search as a series of attempts that share the lower bound.
//!
//! An easy search should not pay for a hard one's needs. So the first attempts have few frames and
//! no pair tables, and later ones get more.
//!
//! A plan can be read backwards, so the search may as well run from the goals to the starts. One way
//! is often a hundred times as hard as the other, and which cannot be told beforehand. So an attempt
//! that makes no headway is followed by a longer one the other way.

use core::task::{Poll, ready};

use heapless::Vec;

use super::domain::corridors::{Corridors, Tracer};
use super::domain::flood::Flood;
use super::domain::pairs::{Pairs, Shape};
use super::domain::{Narrow, State, Wide, first_step, is_narrow};
use super::graph::{DistanceFlood, Graph, Vertex};
use super::layout::{Layout, Parts};
use crate::direction::Direction;
use crate::engine::{Fuel, Machine, with_at_most};
use crate::grid::MAX_ROBOTS;
use crate::grid::common::{Action, RobotId, spend};
use crate::{Options, Stats, Status, Weight, words_needed};

/// About this many pair distances are found in the time of one node.
const PAIRS_A_NODE: u64 = 8;
/// The moves that the frames hold at first.
const FIRST_DEPTH: usize = 64;
/// The nodes before the first review. Each review multiplies that by `GROWTH`.
const FIRST_PATIENCE: u64 = 128;
const GROWTH: u64 = 3;
/// If a search with pair tables is not quick, three robots are in one another's way, mostly in mid-plan.
/// Both ways are then about as hard, and to turn round again only throws work away. So the next
/// attempt gets so many times the work of the tables.
const PATIENCE_FOR_TABLES: u64 = 20;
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
    /// Fills the tables that the layout has: its distances, and then each pair's.
    Fill(DistanceFlood, usize, Flood),
    /// The engine is about to start.
    Start,
    Narrow(State<3>),
    Wide(State<MAX_ROBOTS>),
}

/// How much of the plan is written: so many members whole, and so many moves of the next.
#[derive(Default)]
struct Written {
    members: usize,
    moves: usize,
    /// Where the next step's actions start, and the vertex that those moves have led to.
    row: usize,
    vertex: Option<Vertex>,
}

pub struct Attempts {
    /// The robots with the least time to spare come first, and so choose their actions first.
    members: Vec<RobotId, MAX_ROBOTS>,
    weight: Weight,
    phase: Phase,
    layout: Layout,
    /// The moves that the frames hold.
    depth: usize,
    machine: Machine,
    /// The nodes from one review to the next.
    patience: u64,
    /// The machine's count of nodes at which it is next reviewed.
    next_review: u64,
    /// The lower bound that it should have raised by then.
    bound_to_beat: u32,
    written: Written,
}

impl Attempts {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            weight: Weight::ONE,
            phase: Phase::Trace(Tracer::default()),
            layout: Layout::default(),
            depth: FIRST_DEPTH,
            machine: Machine::idle(0),
            patience: FIRST_PATIENCE,
            next_review: 0,
            bound_to_beat: 0,
            written: Written::default(),
        }
    }

    /// Prepares a search that accepts any plan within `known` steps.
    pub fn begin(&mut self, graph: &Graph<'_>, mut known: u32, weight: Weight) {
        let robots = || RobotId::all(graph.robots());
        self.members.extend(robots());
        for robot in robots() {
            let solo = graph.solo(robot);
            let is_before = |&it: &RobotId| (graph.solo(it), robot) > (solo, it);
            self.members[robots().filter(is_before).count()] = robot;
            known = known.max(solo.into());
        }
        (self.machine, self.weight) = (Machine::idle(known), weight);
    }

    pub fn status(&self) -> Status {
        self.machine.status()
    }

    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    /// Works until the search is over, or gives [`Status::Running`] when an iteration has ended. The
    /// memory has so many words before `work`.
    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        (work, words_before): (&mut [u32], usize),
        stats: &mut Stats,
        fuel: &mut Fuel,
    ) -> Poll<Status> {
        let words = work.len();
        while *fuel > 0 {
            let Parts { tracks, line, distances, pairs, rest: engine } =
                self.layout.carve(graph, work);
            let shape = self.layout.pairs;
            match &mut self.phase {
                Phase::Trace(tracer) => {
                    ready!(tracer.step(graph, tracks, line, fuel));
                    self.phase = Phase::Start;
                }
                Phase::Fill(backwards, table, flood) => {
                    if self.layout.is_backwards {
                        ready!(backwards.step(graph.links, graph.starts, distances, engine, fuel));
                    }
                    let (view, members) = (&self.layout.view(graph, distances), &self.members[..]);
                    while *table < shape.tables {
                        let goals = Shape::members(*table).map(|it| view.goals[members[it]]);
                        let bytes =
                            &mut pairs[*table * shape.bytes_a_table..][..shape.bytes_a_table];
                        let corridors = &Corridors { tracks, line };
                        ready!(flood.step((view, corridors), goals, (shape, bytes), engine, fuel));
                        (*table, *flood) = (*table + 1, Flood::default());
                    }
                    self.phase = Phase::Start;
                }
                Phase::Start => {
                    self.start_machine(&self.layout.view(graph, distances), engine.len())
                }
                Phase::Narrow(_) | Phase::Wide(_) => {
                    let (view, before) = (self.layout.view(graph, distances), self.machine.stats());
                    let pairs = Pairs { shape, bytes: pairs };
                    self.search(&view, Corridors { tracks, line }, pairs, engine, fuel);
                    let after = self.machine.stats();
                    add_work(stats, &before, &after);
                    let unused = engine.len() - after.memory_bytes as usize / 4;
                    stats.note_words(words_before + words - unused);
                    let frames = engine.len() / frame_words(graph);
                    let can_deepen =
                        self.depth < frames || shape.tables > 0 || self.layout.is_backwards;
                    match self.machine.status() {
                        Status::Running if after.generated >= self.next_review => {
                            self.judge(graph, words)
                        }
                        Status::Running => {}
                        // This is final only once the plain search has had all the memory.
                        Status::OutOfDepth if can_deepen => self.deepen(graph, words, frames),
                        status => return Poll::Ready(status),
                    }
                    if after.iterations != before.iterations {
                        return Poll::Ready(Status::Running);
                    }
                }
            }
        }
        Poll::Pending
    }

    /// Runs the machine until the fuel is gone, an iteration ends or a review is due.
    fn search(
        &mut self,
        view: &Graph<'_>,
        corridors: Corridors<'_>,
        pairs: Pairs<'_>,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let Self { members, machine, phase, .. } = self;
        let nodes_left = self.next_review.saturating_sub(machine.stats().generated);
        with_at_most(nodes_left, fuel, |fuel| match phase {
            Phase::Narrow(state) => {
                machine.step(&Narrow::new(view, members, corridors, pairs), state, memory, fuel)
            }
            Phase::Wide(state) => {
                machine.step(&Wide::new(view, members, corridors, pairs), state, memory, fuel)
            }
            _ => {}
        })
    }

    /// Lets the attempt go on, or starts another. Out of line, it is off the stack during the search.
    #[inline(never)]
    fn judge(&mut self, graph: &Graph<'_>, words: usize) {
        let least = PATIENCE_FOR_TABLES * nodes_like(self.layout.pairs, graph);
        self.patience = self.patience.saturating_mul(GROWTH).max(least);
        let has_headway = self.lower_bound() > self.bound_to_beat;
        let mut next = self.layout;
        next.is_backwards ^= !has_headway && Layout::fits_backwards(graph, words);
        next.pairs = self.pairs_that_fit(next, graph, words);
        // Tables are worth building once an attempt may take half as long as they do.
        if nodes_like(next.pairs, graph) / 2 > self.patience {
            next.pairs = Shape::default();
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
            self.machine = Machine::idle(self.lower_bound());
            self.phase = Phase::Start;
        } else if self.layout.pairs.tables > 0 {
            let pairs = self.pairs_that_fit(self.layout, graph, words);
            self.restart(Layout { pairs, ..self.layout });
        } else {
            self.restart(Layout::default());
        }
    }

    #[inline(never)]
    fn restart(&mut self, layout: Layout) {
        self.machine = Machine::idle(self.lower_bound());
        self.layout = layout;
        self.phase = Phase::Fill(DistanceFlood::default(), 0, Flood::default());
    }

    fn pairs_that_fit(&self, layout: Layout, graph: &Graph<'_>, words: usize) -> Shape {
        layout.fit_pairs(graph, words, 2 * self.depth * frame_words(graph))
    }

    #[inline(never)]
    fn start_machine(&mut self, view: &Graph<'_>, words: usize) {
        let (known, frames) = (self.lower_bound(), words / frame_words(view));
        // A weighted search wanders as far as its weight allows, and the optimum may be twice the
        // bound, so that must still fit.
        let weight =
            self.weight.min(Weight::LARGEST_USEFUL).keeping_within(2 * known, frames as u32);
        // Frames for a plan far above the bound are given freely, while they are a small share.
        let ample = 4 * weight.inflate(known) as usize + FIRST_DEPTH;
        self.depth = self.depth.max(ample.min(frames / 8));
        let options = Options::new().weight(weight).pause_between_iterations(true);
        self.machine = by_width!(is_narrow(view), J => Machine::new::<J<'_>>(words, self.depth, known, options));
        self.machine.lead_by(if self.layout.pairs.tables > 0 { HARD_LEAD } else { 0 });
        self.next_review = self.patience.saturating_add(nodes_like(self.layout.pairs, view));
        self.bound_to_beat = known;
        self.phase = if is_narrow(view) {
            Phase::Narrow(Narrow::start(view, &self.members))
        } else {
            Phase::Wide(Wide::start(view, &self.members))
        };
    }

    /// Writes the plan's moves as actions, one member after another.
    #[inline(never)]
    pub fn write(
        &mut self,
        graph: &Graph<'_>,
        work: &mut [u32],
        plan: &mut [Action],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        let (frames, robots) = (self.layout.carve(graph, work).rest, graph.robots());
        let (starts, at) = (self.layout.view(graph, &[]).starts, &mut self.written);
        while let Some(&robot) = self.members.get(at.members) {
            ready!(spend(fuel, 1));
            let Some((mut way, steps)) = by_width!(is_narrow(graph), J => {
                let made = self.machine.plan_move::<J<'_>>(frames, at.moves);
                made.map(|(_, cursor, steps)| (first_step(&cursor, at.members), steps))
            }) else {
                *at = Written { members: at.members + 1, ..Written::default() };
                continue;
            };
            let here = at.vertex.get_or_insert(starts[robot]);
            for _ in 0..steps {
                let (row, taken) = match self.layout.is_backwards {
                    true => (plan.len() - robots - at.row, way.map(Direction::opposite)),
                    false => (at.row, way),
                };
                plan[row + robot.index()] = taken.map_or(Action::WAIT, Action::go);
                if let Some(heading) = way {
                    *here = graph.links[*here].neighbour(*here, heading);
                    way = graph.links[*here].onward(heading).first();
                }
                at.row += robots;
            }
            at.moves += 1;
        }
        Poll::Ready(())
    }

    /// The words at the front of the memory that [`write`](Self::write) reads.
    pub fn plan_words(&self, graph: &Graph<'_>) -> usize {
        self.layout.words(graph)
            + by_width!(is_narrow(graph), J => self.machine.plan_words::<J<'_>>())
    }
}

fn frame_words(graph: &Graph<'_>) -> usize {
    by_width!(is_narrow(graph), J => words_needed::<J<'_>>(0, 0))
}

/// The nodes that take as long as building these tables.
fn nodes_like(pairs: Shape, graph: &Graph<'_>) -> u64 {
    pairs.tables as u64 * (graph.vertices() as u64).pow(2) / PAIRS_A_NODE
}

fn add_work(total: &mut Stats, before: &Stats, after: &Stats) {
    total.expanded += after.expanded - before.expanded;
    total.generated += after.generated - before.generated;
    total.iterations = total.iterations.saturating_add(after.iterations - before.iterations);
    total.table_hits += after.table_hits - before.table_hits;
    total.table_evictions += after.table_evictions - before.table_evictions;
}
