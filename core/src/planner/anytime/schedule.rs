//! Which search runs for a player who keeps moving, and from where.
//!
//! The first search is greedy, and the later ones have ever less weight. Each starts from an *anchor*
//! on the player's `route`, and is of use for as long as the route passes there.
//!
//! - Until there is a plan, the anchor stays behind and the route is the way back to it, as in
//!   time-bounded A* (Björnsson, Bulitko and Sturtevant 2009). So the search ends however little it
//!   gets for each move, and its plan is joined to the route where the two last meet.
//! - After that the anchor lies ahead. If the player gets there first, the next is twice as far
//!   ahead. If the search ends first, the next is half as far, until it is the player's own state.
//!
//! A plan is replaced only by a cheaper one, and each hint shortens it, so the hints end in a goal.

use super::guess::link;
use super::route::{Mark, Route};
use crate::engine::{DEAD_END, Fuel, Options, Stats, Status, Weight, with_at_most};
use crate::planner::work::TOO_DEAR;
use crate::planner::{Machine, PlainState, Puzzle};

/// The weights, in percent, that are tried at an anchor before the caller's own.
const WEIGHTS: [u16; 2] = [200, 125];
/// The greedy search gives way after this many nodes for each word of its memory.
const GREEDY_NODES_A_WORD: u64 = 64;
/// Moves that one unit of fuel copies, and entries of the log that it compares.
const MOVES_IN_A_UNIT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Greedy,
    /// Searching with this one of the `WEIGHTS`, or after them with the caller's.
    Weighted(usize),
    /// Walking the anchor along the first plan, to find where the player's way back meets it.
    Joining,
    /// Walking the anchor along the plan, until this many moves are left.
    Seeking(usize),
    /// The plan is good enough, or no search can better it.
    Settled,
    /// The search has ended with no plan.
    Failed(Status),
}

/// Every call must be given the same puzzle and memory.
pub(super) struct Schedule<S> {
    pub route: Route<S>,
    options: Options,
    phase: Phase,
    machine: Machine<S>,
    anchor: Mark<S>,
    /// The moves from the player to the anchor, when that was chosen.
    lead: usize,
    /// A lower bound from the player's state.
    lower: u32,
    /// An anchor whose cheapest plan was proven, and that cost. The player may yet get there.
    proven: (S, u32),
    /// The work before the present machine's.
    stats: Stats,
}

impl<S: PlainState> Schedule<S> {
    pub fn new(start: S, words: usize, options: Options) -> Self {
        let route = Route::new(start, words);
        Self {
            machine: Machine::greedy(start, route.free_words()),
            route,
            options,
            phase: Phase::Greedy,
            anchor: Mark::end(start),
            lead: 0,
            lower: 0,
            proven: (start, 0),
            stats: Stats::default(),
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn status(&self) -> Status {
        let cost = self.route.player.cost;
        match self.phase {
            Phase::Settled => Status::Solved { cost, optimal: cost <= self.lower },
            Phase::Failed(status) => status,
            _ => Status::Running,
        }
    }

    pub fn lower_bound(&self) -> u32 {
        match self.phase {
            Phase::Weighted(_) if self.is_at_anchor() => self.lower.max(self.machine.lower_bound()),
            _ => self.lower,
        }
    }

    fn is_at_anchor(&self) -> bool {
        self.anchor.state == self.route.player.state
    }

    pub fn stats(&self) -> Stats {
        self.stats.then(self.machine.stats())
    }

    pub fn went_depth_first(&self) -> bool {
        self.machine.went_depth_first()
    }

    /// Works until the fuel is gone or there is nothing to do. It leaves fuel only then, or to pause.
    pub fn step<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], fuel: &mut Fuel) {
        while *fuel > 0 {
            match self.phase {
                Phase::Greedy => self.search_greedily(puzzle, memory, fuel),
                Phase::Weighted(rung) => {
                    self.machine.step(puzzle, memory, fuel);
                    if self.machine.status() == Status::Running {
                        return;
                    }
                    self.lower = self.lower_bound();
                    self.take_plan(memory, fuel);
                    self.end_search(puzzle, rung);
                }
                Phase::Joining | Phase::Seeking(_) => self.walk(puzzle, memory, fuel),
                Phase::Settled | Phase::Failed(_) => return,
            }
        }
    }

    /// Takes one node, or drops one to keep the frontier within the memory.
    fn search_greedily<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        if self.machine.shed(memory) {
            *fuel -= 1;
            return;
        }
        with_at_most(1, fuel, |fuel| self.machine.step(puzzle, memory, fuel));
        let most_nodes = GREEDY_NODES_A_WORD * self.machine.most_words() as u64;
        let is_lost =
            self.machine.went_depth_first() || self.machine.stats().generated > most_nodes;
        if self.machine.status() != Status::Running || is_lost {
            self.take_plan(memory, fuel);
            self.go_on(puzzle, 0, 0);
        }
    }

    /// Adopts the machine's plan, if it has one that is cheaper than the route.
    fn take_plan(&mut self, memory: &mut [u32], fuel: &mut Fuel) {
        let Status::Solved { cost, .. } = self.machine.status() else { return };
        let to_anchor = self.route.player.cost.saturating_sub(self.anchor.cost);
        let is_better = !self.route.is_whole || cost < self.anchor.cost;
        if is_better && to_anchor.saturating_add(cost) < TOO_DEAR {
            self.anchor = self.route.adopt(memory, self.anchor, self.machine.plan());
            *fuel -= (self.route.player.moves / MOVES_IN_A_UNIT) as Fuel;
        }
    }

    fn end_search<P: Puzzle<State = S>>(&mut self, puzzle: &P, rung: usize) {
        match self.machine.status() {
            Status::Solved { cost, optimal } if self.route.is_whole => {
                if optimal {
                    self.proven = (self.anchor.state, cost);
                }
                self.go_on(puzzle, rung + 1, self.machine.lower_bound());
            }
            // The search with no weight has had its turns, and failed too.
            _ if self.route.is_whole => self.leave_anchor(),
            Status::Solved { .. } => self.phase = Phase::Failed(Status::OutOfDepth),
            status => self.phase = Phase::Failed(status),
        }
    }

    /// Starts the first search from this rung on that might better the plan, given a lower bound
    /// from the anchor.
    fn go_on<P: Puzzle<State = S>>(&mut self, puzzle: &P, first_rung: usize, lower: u32) {
        if self.route.is_whole && self.route.logged > 0 {
            self.phase = Phase::Joining;
            return;
        }
        let Mark { state, cost, .. } = self.anchor;
        let estimate = Some(puzzle.estimate(state)).filter(|&it| it != DEAD_END).unwrap_or(0);
        let lower = lower.max(estimate).max(self.proven_cost(state));
        if self.is_at_anchor() {
            self.lower = self.lower.max(lower);
        }
        let is_of_use = |&rung: &usize| {
            let (weight, is_last) = (self.weight(rung), rung == WEIGHTS.len());
            // A weight does nothing to an estimate of zero.
            let differs = is_last || (estimate > 0 && weight > self.options.weight);
            differs && (!self.route.is_whole || cost > weight.inflate(lower))
        };
        match (first_rung..WEIGHTS.len() + 1).find(is_of_use) {
            Some(rung) if !self.is_good_enough() => {
                let options = self.options.weight(self.weight(rung));
                self.stats = self.stats();
                self.machine = Machine::new(state, self.route.free_words(), options);
                self.phase = Phase::Weighted(rung);
            }
            _ => self.leave_anchor(),
        }
    }

    fn weight(&self, rung: usize) -> Weight {
        WEIGHTS.get(rung).and_then(|&it| Weight::from_percent(it)).unwrap_or(self.options.weight)
    }

    /// The cost of the cheapest plan from a state if that is known, or else zero.
    fn proven_cost(&self, state: S) -> u32 {
        if self.proven.0 == state { self.proven.1 } else { 0 }
    }

    fn is_good_enough(&self) -> bool {
        self.route.is_whole && self.route.player.cost <= self.options.weight.inflate(self.lower)
    }

    /// No more can be done from this anchor, so the next is nearer to the player.
    fn leave_anchor(&mut self) {
        match self.route.player.moves - self.anchor.moves {
            0 => self.phase = Phase::Settled,
            lead => self.seek(lead / 2),
        }
    }

    fn seek(&mut self, lead: usize) {
        let moves = self.route.player.moves;
        (self.anchor, self.lead, self.route.logged) = (self.route.player, lead.min(moves / 2), 0);
        self.phase =
            if self.is_good_enough() { Phase::Settled } else { Phase::Seeking(moves - self.lead) };
    }

    /// Moves the anchor one move along the plan.
    fn walk<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], fuel: &mut Fuel) {
        *fuel -= 1;
        if self.phase == Phase::Seeking(self.anchor.moves) {
            return self.go_on(puzzle, 0, 0);
        }
        let (next, count) = self.route.after(puzzle, memory, self.anchor);
        self.stats.generated += u64::from(count);
        *fuel -= (self.route.logged / MOVES_IN_A_UNIT) as Fuel;
        *fuel = fuel.saturating_sub_unsigned(count);
        match next {
            Some(next) => {
                self.anchor = next;
                self.route.cut_loop(memory, next);
            }
            None if self.phase == Phase::Joining => self.seek(0),
            // The move is missing only if the puzzle has changed its answer since the search.
            None => self.phase = Phase::Settled,
        }
    }

    /// Takes the player to another state, and keeps all that still holds there.
    pub fn follow<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], state: S) {
        if state == self.route.player.state {
            return;
        }
        let forth = link(puzzle, self.route.player.state, state);
        // That move and a plan from the new state make a plan from the old one.
        let lower = forth.map_or(0, |step| self.lower_bound().saturating_sub(step.cost));
        let lower = lower.max(self.proven_cost(state));
        // A proof that the anchor has no plan holds only for the states that it can reach.
        let is_kept = match self.phase {
            Phase::Failed(status) => status == Status::Unsolvable && forth.is_some(),
            _ => (self.route.is_whole || forth.is_some()) && self.reroute(puzzle, memory, state),
        };
        if !is_kept {
            let stats = self.stats();
            *self = Self::new(state, memory.len(), self.options);
            self.stats = stats;
        }
        (self.route.player.state, self.lower) = (state, lower);
        let moves = self.route.player.moves;
        match self.phase {
            _ if !self.route.is_whole => {}
            _ if self.phase == Phase::Settled || self.is_good_enough() => self.seek(0),
            _ if moves >= self.anchor.moves => {}
            Phase::Seeking(left) if moves >= left => self.anchor = self.route.player,
            _ => self.seek(2 * self.lead + 1),
        }
    }

    /// Makes the route begin at a new state, if one move along it or back to it does that.
    fn reroute<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], state: S) -> bool {
        let from = self.route.player;
        let (next, _) = self.route.after(puzzle, memory, from);
        if let Some(next) = next.filter(|next| next.state == state) {
            self.route.advance(memory, next);
            return true;
        }
        let back = link(puzzle, state, from.state).filter(|_| !puzzle.is_goal(state));
        let Some(back) = back.filter(|it| from.cost.saturating_add(it.cost) < TOO_DEAR) else {
            return false;
        };
        // A plan may grow into the search's memory, since it is worth more than the search.
        let is_crowded = self.route.top() <= self.machine.most_words();
        if self.route.top() == 0 || (is_crowded && !self.route.is_whole) {
            return false;
        }
        if is_crowded && matches!(self.phase, Phase::Weighted(_)) {
            self.phase = Phase::Settled;
        }
        self.route.stray(memory, state, back.step, back.cost);
        true
    }
}
