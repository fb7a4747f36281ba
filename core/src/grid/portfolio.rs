//! Runs the strategies of the [schedule](super::schedule) in turns, since none is the best
//! everywhere, and hands what they find to the [incumbent](super::incumbent).
//!
//! Each turn starts afresh in all the memory before the incumbent's plan. It ends when the strategy
//! has gone too long without headway, and that strategy's next turn is then three times as patient.
//! So the work that is thrown away stays within a constant factor of the work that was needed.

use core::task::Poll;

use super::common::{Geometry, Random};
use super::incumbent::{Incumbent, Then};
use super::problem::{Instance, MAX_STEPS};
use super::schedule::{FIRST_FINISHING, Gives, Kind, ROWS, Row, Running, Situation};
use super::sizes::tables;
use super::strategy::{Context, Event};
use crate::engine::{BYTES_A_UNIT, Fuel, with_at_most};
use crate::{Options, Stats, Status};

const SOLO: usize = Kind::Solo as usize;
const _: () = assert!(ROWS.len() <= u16::BITS as usize, "the options have a bit for each");
/// If one of these is switched off, others must step in, as if it had failed.
const JOINT_SEARCHES: u16 = 1 << Kind::Joint as u16 | 1 << Kind::IndependentJoint as u16;
/// The places in `credits`.
const PLAN: usize = 0;
const BOUND: usize = 1;

/// The limits of a problem that [`is_small`](Situation::is_small).
const SMALL_ROBOTS: usize = 3;
const SMALL_CELLS: u32 = 256;
/// A problem with more robots [`is_large`](Situation::is_large).
const LARGE_ROBOTS: usize = 64;
/// With at most so many free cells for each robot, it [`is_crowd`](Situation::is_crowd).
const CROWDED_CELLS: usize = 16;
/// The gaps beyond which a plan [`is_far_from_proof`](Situation::is_far_from_proof). A makespan's
/// gap counts once for each robot.
const FAR_SUM: u32 = 64;
const FAR_MAKESPAN: u32 = 512;
/// The patience at which the others give up, if the memory is too small for the complete search
/// that could have decided the problem.
const LAST_PATIENCE: u32 = 1 << 19;
/// A strategy that ends its own turns grows no more patient, so it gives up after this much work.
const LAST_WORK: u64 = 1 << 22;

/// What one strategy has done. This is for the command's `bench`, and may change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report {
    pub name: &'static str,
    /// Its units of work.
    pub spent: u64,
    pub found_the_plan: bool,
    pub proved_the_bound: bool,
}

struct Turn {
    row: usize,
    /// The row's spending when the turn began, and at which it ends.
    began: u64,
    ends: u64,
}

/// Every call must be given the same instance and memory.
pub struct Portfolio {
    pub options: Options,
    pub incumbent: Incumbent,
    /// No plan of up to [`MAX_STEPS`] costs more.
    most_cost: u32,
    pub is_known_solvable: bool,
    pub stats: Stats,
    /// By row: its work so far, and the work without headway that ends its turn.
    spent: [u64; ROWS.len()],
    patience: [u32; ROWS.len()],
    /// A bit for each row that is switched off, has finished or has failed.
    retired: u32,
    /// Why the last to fail did so.
    failure: Option<Status>,
    /// The tables of distances in the floor, if that is laid.
    floor: Option<usize>,
    /// Whether it has given up the memory that only saves time.
    is_lean: bool,
    pub random: Random,
    turn: Option<Turn>,
    /// The strategy of the turn, if there is one.
    running: Running,
    /// The rows that found the plan and proved the bound.
    credits: [u8; 2],
}

impl Portfolio {
    pub fn new(instance: &Instance<'_>, options: Options) -> Self {
        let trips = instance.robots.iter().map(|it| it.start.steps_to(it.goal));
        // A turn that cannot set up every robot and flood the map once would be thrown away.
        let cells = u32::from(instance.map.width()) * u32::from(instance.map.height());
        let least_patience = 16 * instance.robots.len() as u32 + cells / 4;
        Self {
            options: options.anytime(options.has_fleets() && options.anytime),
            incumbent: Incumbent::new(trips.fold(0, |cost, trip| instance.add(cost, trip))),
            most_cost: if instance.is_sum() { u32::MAX } else { MAX_STEPS },
            is_known_solvable: false,
            stats: Stats::default(),
            spent: [0; ROWS.len()],
            patience: core::array::from_fn(|row| ROWS[row].patience.max(least_patience)),
            retired: options.without.into(),
            failure: None,
            floor: None,
            is_lean: false,
            random: Random(0),
            turn: None,
            running: Running::Solo(Default::default()),
            credits: [u8::MAX; 2],
        }
    }

    pub fn reports(&self) -> impl Iterator<Item = Report> {
        (0..).zip(ROWS).zip(self.spent).map(|((index, Row { name, .. }), spent)| {
            let [found_the_plan, proved_the_bound] = self.credits.map(|row| row == index);
            Report { name, spent, found_the_plan, proved_the_bound }
        })
    }

    /// Works as the fuel allows. It leaves fuel only when it is over, or to pause.
    pub fn step(
        &mut self,
        instance: Instance<'_>,
        words: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<Status> {
        let paused_at = self.stats.iterations;
        while *fuel > 0 && !(self.options.pauses() && self.stats.iterations != paused_at) {
            let Self { options, incumbent, turn: Some(turn), running, random, stats, .. } = self
            else {
                let Some(row) = self.next_row(&instance) else { return Poll::Ready(self.ending()) };
                self.begin_turn(row, &instance, words.len());
                continue;
            };
            let (row, fuel_before, iterations) = (turn.row, *fuel, stats.iterations);
            let (options, incumbent, tables) = (*options, *incumbent, self.floor.unwrap_or(0));
            let (memory, plan) = incumbent.split(words);
            let spent = self.spent[row];
            let context = &mut Context {
                instance,
                options,
                incumbent,
                plan,
                memory,
                tables,
                spent,
                random,
                stats,
            };
            let left = turn.ends.saturating_sub(self.spent[row]);
            let event = with_at_most(left, fuel, |fuel| running.strategy().step(context, fuel));
            if matches!(event, Poll::Ready(Event::Bound(_) | Event::Plan(_)))
                && row < FIRST_FINISHING
            {
                self.stats.iterations = self.stats.iterations.max(iterations.saturating_add(1));
            }
            self.spent[row] += (fuel_before - *fuel) as u64;
            match event {
                Poll::Ready(Event::Unsolvable) => {
                    self.credits[BOUND] = row as u8;
                    return Poll::Ready(Status::Unsolvable);
                }
                Poll::Ready(Event::Plan(plan)) => {
                    self.incumbent.offer(&instance, words, plan);
                    *fuel -= (size_of::<u32>() * self.incumbent.words() / BYTES_A_UNIT) as Fuel;
                    if self.incumbent.cost != incumbent.cost {
                        self.credits[PLAN] = row as u8;
                    }
                    self.retired |= u32::from(plan.then == Then::Retire) << row;
                    if plan.then == Then::GoOn && !self.is_decided() {
                        self.extend_turn();
                    } else {
                        self.turn = None;
                    }
                }
                Poll::Ready(Event::Failed(_)) if ROWS[row].gives == Gives::Proofs => {
                    self.take(Event::Finished, row, &instance)
                }
                Poll::Ready(Event::Failed(_)) if self.make_room(&instance, words.len()) => {}
                Poll::Ready(event) => self.take(event, row, &instance),
                Poll::Pending => {}
            }
            // A turn that has run out goes on only if the next would be the same strategy's.
            if self.turn.as_ref().is_some_and(|turn| self.spent[row] >= turn.ends) {
                self.patience[row] = self.patience[row].saturating_mul(3);
                self.extend_turn();
                if self.next_row(&instance) != Some(row) && row != SOLO {
                    self.turn = None;
                }
            }
        }
        Poll::Pending
    }

    /// Notes an event that offers no plan, and ends the turn if the event does.
    fn take(&mut self, event: Event, row: usize, instance: &Instance<'_>) {
        match event {
            Event::Bound(lower) if lower > self.incumbent.lower => {
                (self.incumbent.lower, self.credits[BOUND]) = (lower, row as u8);
                // Where no plan exists, such a row would raise the bound for ever and starve the others.
                if ROWS[row].gives == Gives::Proofs
                    && (self.incumbent.cost.is_none() || self.is_plan_more_urgent(instance))
                {
                    return;
                }
                if !self.is_decided() || row == SOLO {
                    return self.extend_turn();
                }
            }
            Event::Headway
                if ROWS[row].gives != Gives::Plans && self.is_plan_more_urgent(instance) =>
            {
                return;
            }
            Event::Headway => return self.extend_turn(),
            Event::Saved(steps) => {
                return self.incumbent.cost = self.incumbent.cost.map(|cost| cost - steps);
            }
            Event::Solvable => return self.is_known_solvable = true,
            // It is charged for a whole turn, so that the others go first.
            Event::Stuck => self.spent[row] += u64::from(self.patience[row]),
            Event::Finished => self.retired |= u32::from(row != SOLO) << row,
            Event::Failed(status) => {
                (self.retired, self.failure) = (self.retired | 1 << row, Some(status))
            }
            _ => return,
        }
        self.turn = None;
    }

    /// Gives a strategy that has failed another chance, once, if much of the memory only saves time:
    /// the tables of distances, and a plan that the caller will never see.
    fn make_room(&mut self, instance: &Instance<'_>, words: usize) -> bool {
        let is_hidden = self.answer().is_none();
        let tables = self.floor.unwrap_or(0).saturating_sub(1) * Geometry::of(&instance.map).words;
        let spare = tables + if is_hidden { self.incumbent.words() } else { 0 };
        if self.is_lean || !self.options.has_fleets() || spare < words / 16 {
            return false;
        }
        if is_hidden {
            self.is_known_solvable |= self.incumbent.cost.is_some();
            (self.incumbent, self.credits[PLAN]) = (Incumbent::new(self.incumbent.lower), u8::MAX);
        }
        (self.is_lean, self.floor, self.turn) = (true, None, None);
        true
    }

    /// After headway, a turn may go on for its patience, or for half as long again if that is more.
    fn extend_turn(&mut self) {
        if let Some(turn) = &mut self.turn {
            let spent = self.spent[turn.row];
            turn.ends = spent + u64::from(self.patience[turn.row]).max((spent - turn.began) / 2);
        }
    }

    fn is_too_deep(&self) -> bool {
        self.incumbent.lower > self.most_cost
    }

    fn is_decided(&self) -> bool {
        self.incumbent.is_within(self.options.weight) || self.is_too_deep()
    }

    /// Whether the caller is waiting for better plans, so that work on a proof earns no longer turn.
    fn is_plan_more_urgent(&self, instance: &Instance<'_>) -> bool {
        self.options.anytime && self.is_far_from_proof(instance)
    }

    /// Under the makespan, only an anytime search has a use for plans that are so far off. If the
    /// robots pack, the searches that prove are also those that find short plans.
    fn is_far_from_proof(&self, instance: &Instance<'_>) -> bool {
        let (robots, anytime) = (instance.robots.len(), self.options.anytime);
        let is_far = match self.incumbent.cost.map(|it| it.saturating_sub(self.incumbent.lower)) {
            None => anytime && robots > LARGE_ROBOTS,
            Some(gap) if instance.is_sum() => gap > FAR_SUM,
            Some(gap) => {
                anytime && gap.saturating_mul(robots as u32) > FAR_MAKESPAN && !instance.packs()
            }
        };
        self.options.has_fleets() && is_far
    }

    /// The row whose turn it is; `None` if the search is over.
    fn next_row(&self, instance: &Instance<'_>) -> Option<usize> {
        let (robots, cells) = (instance.robots.len(), instance.map.free_cells());
        let (has_fleets, anytime) = (self.options.has_fleets(), self.options.anytime);
        let packs = instance.packs();
        let is_cramped = self.failure.is_some() || self.options.without & JOINT_SEARCHES != 0;
        let situation = Situation {
            packs,
            is_small: robots <= SMALL_ROBOTS
                && cells <= SMALL_CELLS
                && !is_cramped
                && !instance.is_sum(),
            is_packed_full: packs && cells as usize - robots <= robots / 2,
            is_cramped,
            is_sum: instance.is_sum(),
            is_far_from_proof: self.is_far_from_proof(instance),
            is_crowd: robots <= LARGE_ROBOTS && cells as usize <= CROWDED_CELLS * robots,
            is_large: robots > LARGE_ROBOTS,
            has_fleets,
            has_learning: self.options.has_learning(),
            has_sums: self.options.has_sums(),
            anytime,
            is_over: false,
            incumbent: self.incumbent,
        };
        let can_run =
            |row: usize| self.retired & (1 << row | u32::from(ROWS[row].needs_floor) << SOLO) == 0;
        let rows = (0..ROWS.len()).filter(|&row| can_run(row) && (ROWS[row].applies)(&situation));
        // Once memory has run out, the search goes on only while it may still end in an answer.
        let most = rows.clone().map(|row| ROWS[row].gives).max();
        let rows = rows.filter(|&row| match most {
            _ if self.failure.is_none() || !has_fleets => true,
            Some(Gives::Bounds) => self.incumbent.cost.is_some(),
            Some(Gives::Proofs | Gives::Plans) if packs && !instance.is_sum() => {
                self.patience[row] <= LAST_PATIENCE && self.spent[row] <= LAST_WORK
            }
            _ => true,
        });
        let searching = rows.min_by_key(|&row| self.spent[row] >> (ROWS[row].share)(&situation));
        let row = searching.filter(|_| !self.is_decided()).or_else(|| {
            let situation = self.answer().map(|_| Situation { is_over: true, ..situation })?;
            (FIRST_FINISHING..ROWS.len())
                .find(|&row| can_run(row) && (ROWS[row].applies)(&situation))
        })?;
        Some(if ROWS[row].needs_floor && self.floor.is_none() { SOLO } else { row })
    }

    #[inline(never)]
    fn begin_turn(&mut self, row: usize, instance: &Instance<'_>, words: usize) {
        if !ROWS[row].needs_floor {
            let words = words - self.incumbent.words();
            self.floor = (row == SOLO).then(|| tables(instance, words, self.is_lean));
        }
        (ROWS[row].start)(&mut self.running);
        self.turn = Some(Turn { row, began: self.spent[row], ends: 0 });
        self.extend_turn();
    }

    /// The status of the plan, if the caller may have it as an answer.
    fn answer(&self) -> Option<Status> {
        self.incumbent.status().filter(|_| self.options.anytime || self.is_decided())
    }

    fn ending(&self) -> Status {
        let too_deep = self.is_too_deep().then_some(Status::OutOfDepth);
        self.answer().or(too_deep).or(self.failure).unwrap_or(Status::OutOfMemory)
    }
}
