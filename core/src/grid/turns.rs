//! Lets the two searches take turns, since neither is the better one everywhere.
//!
//! A [crew](super::crew) is complete, but slow where many robots crowd one another, and it has to
//! pack into a key. A [fleet](super::fleet) takes any number, but may never find a plan. They share
//! the lower bound and the best plan, and each turn is longer than the last.
//!
//! - If all the robots fit one crew, that goes first. Each turn starts afresh in the whole memory.
//! - Otherwise the fleet goes first, and keeps its routes. The crew is then a few of the robots that
//!   give it the most trouble. No plan for all is shorter than the shortest for those few, and the
//!   fleet routes the rest around that one.

use heapless::Vec;

use super::crew::Crew;
use super::fleet::{Event, Fleet, Known, Suspects};
use super::problem::Task;
use super::{MAX_ROBOTS, Robot};
use crate::engine::{BYTES_A_UNIT, Fuel, with_at_most};
use crate::{Options, Stats, Status, Weight};

/// The length of the first turns, in a crew's nodes.
const FIRST_EFFORT: u64 = 1 << 15;
/// The effort after which a fleet gives up, if the memory is too small for the crew that could
/// have decided the problem.
const LAST_EFFORT: u64 = 1 << 17;
/// A fleet does about 32 units of work in the time of a crew's node, so this gives it half as long.
const UNITS_A_NODE: u64 = 16;
/// Turns are shorter by this factor if the fleet keeps its routes, as no work is then lost.
const SHORT_TURNS: u64 = 16;
/// So few robots on so few cells are always searched quickly, and turns would only lose work.
const SMALL_ROBOTS: usize = 3;
const SMALL_CELLS: u32 = 256;

enum Turn {
    Begin,
    Crew { most_nodes: u64 },
    Fleet,
}

pub(super) struct Turns {
    options: Options,
    turn: Turn,
    known: Known,
    is_known_solvable: bool,
    effort: u64,
    crew: Crew,
    /// Whether the crew has been told to find some plan soon, and not the shortest.
    is_hasty: bool,
    /// The crew's robots. It is empty if those are all the robots.
    suspects: Suspects,
    /// How many suspects the next crew has.
    next_suspects: usize,
    /// How a crew of all the robots ended, if its memory was too small.
    crew_failure: Option<Status>,
    fleet: Fleet,
    /// Whether a fleet is allowed, and has not run out of memory.
    can_use_fleet: bool,
    /// The work of the searches that have been replaced.
    earlier: Stats,
}

impl Turns {
    pub fn new(known: u32, options: Options) -> Self {
        Self {
            options,
            turn: Turn::Begin,
            known: Known { lower: known, best: None },
            is_known_solvable: false,
            effort: FIRST_EFFORT,
            crew: Crew::new(known, options),
            is_hasty: false,
            suspects: Vec::new(),
            next_suspects: 2,
            crew_failure: None,
            fleet: Fleet::new(0, options),
            can_use_fleet: options.fleets,
            earlier: Stats::default(),
        }
    }

    pub fn lower_bound(&self) -> u32 {
        self.known.lower.max(self.crew.lower_bound())
    }

    pub fn is_known_solvable(&self) -> bool {
        self.is_known_solvable
    }

    pub fn best_cost(&self) -> Option<u32> {
        self.known.best
    }

    pub fn stats(&self) -> Stats {
        self.earlier.then(self.crew.stats()).then(self.fleet.stats)
    }

    /// Works as the fuel allows, and keeps the best plan at the end of the memory. It leaves fuel
    /// only when it is over, or to pause.
    pub fn step(&mut self, task: &Task<'_>, memory: &mut [u32], fuel: &mut Fuel) -> Status {
        while *fuel > 0 {
            let stop = match self.turn {
                Turn::Begin => self.begin(task),
                Turn::Crew { most_nodes } => self.step_crew(task, most_nodes, memory, fuel),
                Turn::Fleet => self.step_fleet(task, memory, fuel),
            };
            if let Some(status) = stop {
                return status;
            }
        }
        Status::Running
    }

    fn begin(&mut self, task: &Task<'_>) -> Option<Status> {
        if is_one_crew(task) {
            self.begin_crew(task);
        } else if self.can_use_fleet {
            self.begin_fleet(task);
        } else {
            return Some(Status::OutOfMemory);
        }
        None
    }

    fn begin_crew(&mut self, task: &Task<'_>) {
        // An anytime search would rather have some plan than wait longer for the shortest.
        let is_fleet_out_of_memory = self.options.fleets && !self.can_use_fleet;
        let has_had_a_turn = self.fleet.stats.generated > 0 || is_fleet_out_of_memory;
        self.is_hasty = self.options.anytime
            && self.known.best.is_none()
            && has_had_a_turn
            && self.suspects.is_empty();
        let weight = if self.is_hasty { Weight::LARGEST_USEFUL } else { self.options.weight };
        self.earlier = self.earlier.then(self.crew.stats());
        self.crew = Crew::new(self.known.lower, self.options.weight(weight));
        // Routing its robots around each other may take a few nodes for each of their cells.
        let robots = if self.suspects.is_empty() { task.robots.len() } else { self.suspects.len() };
        let routing = 4 * robots as u64 * u64::from(task.map.free_cells());
        let is_small = task.robots.len() <= SMALL_ROBOTS && task.map.free_cells() <= SMALL_CELLS;
        let most_nodes = if !self.suspects.is_empty() {
            // This takes about as long as the fleet's turn did.
            self.effort / SHORT_TURNS / 2 + routing
        } else if self.can_use_fleet && (self.options.anytime || !is_small) {
            self.effort + routing
        } else {
            u64::MAX
        };
        self.turn = Turn::Crew { most_nodes };
    }

    fn begin_fleet(&mut self, task: &Task<'_>) {
        let nodes = if is_one_crew(task) { self.effort } else { self.effort / SHORT_TURNS };
        if is_one_crew(task) {
            self.earlier = self.earlier.then(self.fleet.stats);
            self.fleet = Fleet::new(self.effort.ilog2(), self.options);
        }
        self.fleet.begin_turn(nodes.saturating_mul(UNITS_A_NODE));
        self.turn = Turn::Fleet;
    }

    fn step_crew(
        &mut self,
        task: &Task<'_>,
        most_nodes: u64,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> Option<Status> {
        let suspects: Vec<Robot, MAX_ROBOTS> =
            self.suspects.iter().map(|&it| task.robots[it]).collect();
        let (first, robots) = if suspects.is_empty() {
            (0, task.robots)
        } else {
            (self.fleet.kept_words(task), &suspects[..])
        };
        let end = self.working_words(task, memory);
        let nodes_left = most_nodes.saturating_sub(self.crew.stats().generated);
        let (status, is_pause) = with_at_most(nodes_left, fuel, |fuel| {
            (self.crew.step(&Task { robots, ..*task }, &mut memory[first..end], fuel), *fuel > 0)
        });
        self.known.lower = self.lower_bound();
        self.is_known_solvable |= suspects.is_empty() && self.crew.is_known_solvable();
        match status {
            Status::Running if self.crew.stats().generated < most_nodes => {
                return is_pause.then_some(status);
            }
            // Taking robots away leaves every plan valid, so if a few have none, all have none.
            Status::Unsolvable => return Some(status),
            Status::Solved { cost, .. } if suspects.is_empty() => {
                let first_byte = 4 * end - cost as usize * robots.len();
                self.keep_plan(task, memory, first_byte, cost);
            }
            Status::Solved { cost, .. } => self.fleet.offer(self.suspects.clone(), cost),
            Status::Running => {}
            failure => self.crew_failure = suspects.is_empty().then_some(failure),
        }
        let grows =
            matches!(status, Status::Solved { .. }) && suspects.len() < task.map.max_robots();
        self.next_suspects = if grows { suspects.len() + 1 } else { 2 };
        if self.is_good_enough() {
            return Some(self.ending(status));
        }
        if self.can_use_fleet {
            self.begin_fleet(task);
        } else if self.is_hasty && self.known.best.is_some() {
            self.begin_crew(task);
        } else {
            return Some(self.ending(status));
        }
        None
    }

    fn step_fleet(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> Option<Status> {
        let end = self.working_words(task, memory);
        match self.fleet.step(task, &mut memory[..end], &mut self.known, fuel)? {
            Event::Plan { first_word, steps, is_tidy } => {
                self.keep_plan(task, memory, 4 * first_word, steps);
                *fuel -= (steps as usize * task.robots.len() / BYTES_A_UNIT) as Fuel;
                if !is_tidy {
                    return None;
                }
            }
            Event::Bound => {}
            Event::Over(Status::Unsolvable) => return Some(Status::Unsolvable),
            Event::Over(failure) if !is_one_crew(task) || self.crew_failure.is_some() => {
                return Some(self.ending(self.crew_failure.unwrap_or(failure)));
            }
            Event::Over(_) => {
                self.can_use_fleet = false;
                self.begin_crew(task);
            }
            Event::Tired if !is_one_crew(task) => {
                // The turns grow slowly, so that many sets of suspects are tried.
                self.effort += self.effort / 4;
                self.suspects = self.fleet.suspects(task, &mut memory[..end], self.next_suspects);
                self.begin_crew(task);
            }
            Event::Tired => {
                // Both start afresh, so the turns grow fast to keep the lost work small.
                self.effort = self.effort.saturating_mul(4).min(u64::MAX / 2);
                match self.crew_failure {
                    None => self.begin_crew(task),
                    Some(failure) if self.effort > LAST_EFFORT => {
                        return Some(self.ending(failure));
                    }
                    Some(_) => self.fleet.begin_turn(self.effort * UNITS_A_NODE),
                }
            }
        }
        if self.is_good_enough() {
            return Some(self.ending(Status::Running));
        }
        self.earlier.iterations = self.earlier.iterations.saturating_add(1);
        self.options.pause.then_some(Status::Running)
    }

    /// The words before the best plan.
    fn working_words(&self, task: &Task<'_>, memory: &[u32]) -> usize {
        memory.len() - (self.known.best.unwrap_or(0) as usize * task.robots.len()).div_ceil(4)
    }

    /// Moves a plan to the end of the memory, unless the one there is shorter. That is done in one
    /// piece, so that the caller never sees half a plan.
    fn keep_plan(&mut self, task: &Task<'_>, memory: &mut [u32], first_byte: usize, steps: u32) {
        if self.known.best.is_none_or(|best| steps <= best) {
            let (bytes, length): (&mut [u8], _) =
                (bytemuck::cast_slice_mut(memory), steps as usize * task.robots.len());
            bytes.copy_within(first_byte..first_byte + length, bytes.len() - length);
            self.known.best = Some(steps);
        }
    }

    fn is_good_enough(&self) -> bool {
        self.known.best.is_some_and(|best| best <= self.options.weight.inflate(self.known.lower))
    }

    /// The final status: the best plan if there is one.
    fn ending(&self, otherwise: Status) -> Status {
        self.known
            .best
            .map_or(otherwise, |cost| Status::Solved { cost, optimal: cost <= self.known.lower })
    }
}

fn is_one_crew(task: &Task<'_>) -> bool {
    task.robots.len() <= task.map.max_robots()
}
