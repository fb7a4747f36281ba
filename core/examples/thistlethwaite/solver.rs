//! Runs the phases one after another, in slices. This needs only `core`.
//!
//! A phase's first plan is a shortest one, but another may leave less for the next phase to do. So
//! each but the last looks at several.

use tinyida::{Options, Planner, Puzzle, Status};

use super::cube::{Cube, Turn, turn};
use super::phases::{PHASES, Phase, Tables};

/// With the solver itself and the stack of a Cortex-M0, this fits in 8 KiB.
pub const WORDS: usize = 1280;
/// The plans that a phase compares.
const PLANS: u32 = 32;
/// The nodes that it may spend on those after the first.
const MOST_NODES: u64 = 10_000;
/// The four shortest plans take at most 45 turns, and another is chosen only if it is nearly as short.
const MOST_TURNS: usize = 64;

/// The best plan that the present phase has found.
#[derive(Clone, Copy)]
struct Choice {
    /// Its turns, and the next phase's estimate.
    score: u32,
    turns: usize,
    end: Cube,
}

pub struct Solver<'a> {
    planner: Planner<'a, Phase<'a>>,
    /// The cube as the present phase got it.
    start: Cube,
    /// The turns of the earlier phases, and then those of the choice.
    turns: [Turn; MOST_TURNS],
    length: usize,
    choice: Option<Choice>,
    plans: u32,
    /// The count of nodes at which the phase takes its choice.
    last_node: u64,
    /// The nodes of the earlier phases.
    pub nodes: u64,
}

impl<'a> Solver<'a> {
    pub fn new(start: Cube, tables: &'a Tables<'a>, memory: &'a mut [u32]) -> Self {
        let planner = Planner::new(Phase { number: 0, tables }, start, memory, Options::new());
        let turns = [(0, 0); MOST_TURNS];
        Self { planner, start, turns, length: 0, choice: None, plans: 0, last_node: 0, nodes: 0 }
    }

    pub fn restart(&mut self, start: Cube) {
        self.planner.restart_with(Phase { number: 0, ..*self.planner.puzzle() }, start);
        (self.start, self.length, self.choice, self.plans, self.nodes) = (start, 0, None, 0, 0);
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.length]
    }

    pub fn step(&mut self, budget: u32) -> Status {
        if self.planner.puzzle().number == PHASES {
            return Status::Solved { cost: self.length as u32, optimal: false };
        }
        let mut status = self.planner.step(budget);
        if let Status::Solved { .. } = status {
            self.consider_plan();
            self.planner.next_plan();
            status = self.planner.status();
        }
        let Some(choice) = self.choice else { return status };
        let is_last = self.planner.puzzle().number + 1 == PHASES;
        let has_enough = self.plans == PLANS || self.planner.stats().generated >= self.last_node;
        if is_last || has_enough || status != Status::Running {
            self.end_phase(choice);
        }
        Status::Running
    }

    fn next_phase(&self) -> Phase<'a> {
        let phase = *self.planner.puzzle();
        Phase { number: phase.number + 1, ..phase }
    }

    fn consider_plan(&mut self) {
        if self.plans == 0 {
            self.last_node = self.planner.stats().generated + MOST_NODES;
        }
        self.plans += 1;
        let (turns, end) = (self.planner.plan().len(), self.planner.plan().fold(self.start, turn));
        let score = turns as u32 + self.next_phase().estimate(end);
        if self.choice.is_none_or(|choice| score < choice.score && turns <= choice.turns + 1) {
            self.choice = Some(Choice { score, turns, end });
            let room = self.turns[self.length..].iter_mut();
            room.zip(self.planner.plan()).for_each(|(place, turn)| *place = turn);
        }
    }

    fn end_phase(&mut self, choice: Choice) {
        for index in self.length..self.length + choice.turns {
            self.push(self.turns[index]);
        }
        self.nodes += self.planner.stats().generated;
        (self.start, self.choice, self.plans) = (choice.end, None, 0);
        self.planner.restart_with(self.next_phase(), self.start);
    }

    /// Adds a turn. Where two phases meet, it may join one of the same face.
    fn push(&mut self, (face, mut quarters): Turn) {
        if let Some(&(_, before)) = self.turns().last().filter(|last| last.0 == face) {
            (self.length, quarters) = (self.length - 1, (before + quarters) % 4);
        }
        if quarters != 0 {
            self.turns[self.length] = (face, quarters);
            self.length += 1;
        }
    }
}
