//! Makes one trial plan after another, and keeps the shortest.
//!
//! The first trial is the builder's alone, so it comes at once. Later ones are beam searches of
//! doubling width. Whenever a beam stalls, the builder solves one more line and the beam goes on in
//! the area that is left, so every trial ends. Once the beam fills the memory, each trial starts
//! with a part of the best plan and looks for a shorter way on from there.

use super::area::Area;
use super::beam::{self, Beam, Task, scramble};
use super::builder::{Bench, Builder};
use super::moves::Moves;
use super::score::Scorer;
use super::work::Work;
use crate::engine::Fuel;
use crate::tiles::position::{Position, Tile};

const FIRST_WIDTH: usize = 8;
/// The improver is stale after so many trials in a row, at full width, that gain nothing.
const MOST_FAILURES: u32 = 200;

enum Phase {
    /// The trial is copying the first so many moves of the best plan.
    Replay(usize),
    Search(Beam),
    Build(Builder),
    /// The first trial is over, and there is no room for a beam.
    Spent,
}

pub(super) struct Improver {
    root: Position,
    scorer: Scorer,
    /// The words of the two plans. The beam has the memory after them.
    plan_words: usize,
    widest: usize,
    best: Moves,
    has_best: bool,
    trial: Moves,
    /// Where the trial's moves have led, and what is left to solve there.
    position: Position,
    area: Area,
    phase: Phase,
    /// This is zero in the first trial.
    width: usize,
    /// How many random numbers have been drawn.
    draws: u32,
    failures: u32,
    work: Work,
}

impl Improver {
    pub fn new(root: Position, words_a_plan: usize, beam_words: usize) -> Self {
        Self {
            root,
            scorer: Scorer::new(&root),
            plan_words: 2 * words_a_plan,
            widest: beam::widest(root.shape, beam_words),
            best: Moves::new(0, words_a_plan),
            has_best: false,
            trial: Moves::new(words_a_plan, words_a_plan),
            position: root,
            area: Area::whole(root.shape, root.blank_home),
            phase: Phase::Build(Builder::START),
            width: 0,
            draws: 0,
            failures: 0,
            work: Work::default(),
        }
    }

    pub fn best(&self) -> Option<Moves> {
        self.has_best.then_some(self.best)
    }

    pub fn is_spent(&self) -> bool {
        matches!(self.phase, Phase::Spent)
    }

    /// Whether more trials are unlikely to gain anything. Unless it is spent, it can still go on.
    pub fn is_stale(&self) -> bool {
        self.is_spent() || self.failures >= MOST_FAILURES
    }

    pub fn work(&self) -> Work {
        self.work
    }

    pub fn words_used(&self) -> usize {
        self.plan_words + beam::words_for(self.root.shape, self.width)
    }

    /// Works until the fuel is gone or it is spent.
    pub fn step(&mut self, memory: &mut [u32], fuel: &mut Fuel) {
        let (plans, beam_memory) = memory.split_at_mut(self.plan_words);
        while *fuel > 0 {
            let Self { scorer, position, trial: plan, work, area, .. } = self;
            match &mut self.phase {
                Phase::Replay(length) => {
                    *fuel -= 1;
                    match self.best.get(plans, plan.len()).filter(|_| plan.len() < *length) {
                        Some(direction) => {
                            position.slide(direction);
                            plan.push(plans, direction);
                        }
                        None => self.carry_on(),
                    }
                }
                Phase::Search(beam) => {
                    let task =
                        &mut Task { scorer, area: *area, position, plan, plan_memory: plans, work };
                    if beam.step(task, beam_memory, fuel) {
                        self.skip_solved_lines();
                        self.phase = Phase::Build(Builder::START);
                    }
                }
                Phase::Build(builder) => {
                    let (atlas, area, memory) = (&scorer.atlas, *area, &mut *plans);
                    let mut bench =
                        Bench { atlas, area, position, plan, memory, moves: 0, cells_seen: 0 };
                    let is_done = builder.step(&mut bench);
                    *fuel -= 1 + bench.moves + bench.cells_seen;
                    work.generated += bench.moves as u64;
                    if is_done || self.trial.has_overflowed() {
                        self.skip_solved_lines();
                        self.carry_on();
                    }
                }
                Phase::Spent => return,
            }
        }
    }

    fn skip_solved_lines(&mut self) {
        let Position { tiles, blank_home, .. } = &self.position;
        while let Some((line, rest)) = self.area.peel()
            && line.cells().all(|it| tiles[it.index()] == Tile::belonging_in(it, *blank_home))
        {
            self.area = rest;
        }
    }

    /// Ends the trial if it has succeeded or cannot, and otherwise starts its next part.
    fn carry_on(&mut self) {
        let length = self.trial.len() + self.position.manhattan_distance() as usize;
        if self.trial.has_overflowed() || (self.has_best && length >= self.best.len()) {
            self.failures = self.failures.saturating_add(u32::from(self.width == self.widest));
            self.next_trial();
        } else if length == self.trial.len() {
            core::mem::swap(&mut self.best, &mut self.trial);
            (self.has_best, self.failures) = (true, 0);
            self.next_trial();
        } else if self.width == 0 || self.area.peel().is_none() {
            self.phase = Phase::Build(Builder::START);
        } else {
            self.phase = Phase::Search(Beam::new(self.width, self.draw(), self.trial.len()));
        }
    }

    fn next_trial(&mut self) {
        if self.widest == 0 {
            return self.phase = Phase::Spent;
        }
        // Up to three quarters of the best plan are kept.
        let most_kept = if self.width == self.widest { self.best.len() * 3 / 4 } else { 0 };
        self.phase = Phase::Replay(self.draw() as usize % (most_kept + 1));
        self.width = (2 * self.width).max(FIRST_WIDTH).min(self.widest);
        self.trial.truncate(0);
        (self.position, self.area) =
            (self.root, Area::whole(self.root.shape, self.root.blank_home));
    }

    /// The next of a fixed series of numbers that look random.
    fn draw(&mut self) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        scramble(self.draws)
    }
}
