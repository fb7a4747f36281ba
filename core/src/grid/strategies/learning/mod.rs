//! Clause learning, for crowds. There the same few conflicts are met over and over, and a solver of
//! [`clauses`] remembers them.
//!
//! It asks whether some plan meets the lower bound. The [`survey`] finds the [`windows`] of
//! variables for so many steps, and the solver either satisfies the [`rules`], which gives a plan,
//! or refutes them, which raises the bound. Under a sum of costs it counts the [`delays`] too.

mod clauses;
mod delays;
mod rectangles;
mod rules;
mod survey;
mod windows;

use core::task::{Poll, ready};

use clauses::{Solver, Variable, Verdict};
use delays::Delays;
use rules::{FIRST_DELAY_CODE, MAX_VARIABLES, Rules, Trace};
use survey::{Counts, Deadlines, Front, Obstacle, Scratch, Survey};
use windows::{Window, WindowId};

use crate::engine::Fuel;
use crate::grid::common::{Action, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::problem::MAX_STEPS;
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::{layout, words_of};
use crate::{Status, Weight};

/// It does not start with less room for learned clauses than a word for each variable and so many.
const LEAST_ARENA: usize = 64;
const HOMES_A_UNIT: usize = 32;

layout! {
    /// This follows the survey's [`Front`], and the solver has the rest.
    struct Parts(counts: Counts, actions: usize) {
        windows: [Window; counts.windows],
        homes: [WindowId; counts.variables],
        plan: [Action; actions],
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Aim,
    /// Finds the steps that each robot takes alone.
    Measure(Survey),
    Survey(Survey),
    /// Gives each variable its window. So many windows are done.
    Index(usize),
    Solve(Solver, Trace),
}

#[derive(Default)]
pub struct Learning {
    phase: Phase,
    /// The steps that it is trying.
    steps: u32,
    /// Under a sum of costs: the delay that it is trying, and the sum and the most of the steps
    /// that the robots take alone.
    delay: Option<u32>,
    alone: Option<(u32, u32)>,
    counts: Counts,
    /// The longer plans that the weight allows took too much memory.
    ignores_weight: bool,
}

impl Learning {
    /// The words that do for any robots on so many cells, with plans of so many steps.
    pub const fn most_words(cells: usize, robots: usize, steps: usize) -> usize {
        let windows = cells.saturating_mul(robots).saturating_add(1);
        let counts = Counts { windows, variables: windows.saturating_mul(steps + 1) };
        if counts.variables > MAX_VARIABLES {
            return usize::MAX;
        }
        let plan = words_of::<Action>(robots * steps);
        let beside = Scratch::words(cells, cells).saturating_add(plan);
        Self::least_words(counts, 0, robots, steps).saturating_add(beside)
    }

    const fn least_words(counts: Counts, counters: usize, robots: usize, steps: usize) -> usize {
        let variables = counts.variables.saturating_add(counters);
        Front::words(robots)
            .saturating_add(Parts::words(counts, robots * steps))
            .saturating_add(Solver::least_words(variables))
            .saturating_add(variables.saturating_add(LEAST_ARENA))
    }

    /// Decides whether some plan has so many steps, and so much delay.
    fn attempt(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, memory, stats, .. } = context;
        let (words, robots, steps) = (memory.len(), instance.robots.len(), self.steps);
        let (delay, most) = (self.delay, self.delay.unwrap_or(0) as usize);
        let counters = Delays::variables(robots, most);
        let deadlines =
            matches!(self.phase, Phase::Survey(_)).then_some(Deadlines { steps, delay });
        if let Phase::Measure(survey) | Phase::Survey(survey) = &mut self.phase {
            let fit = |counts: Counts| {
                counts.variables.saturating_add(counters) <= MAX_VARIABLES
                    && Delays::codes(robots, most) <= FIRST_DELAY_CODE as usize
                    && Self::least_words(counts, counters, robots, steps as usize) <= words
            };
            let before = *fuel;
            let counts = survey.step(*instance, deadlines, fit, memory, fuel);
            stats.generated += (before - *fuel) as u64;
            self.counts = match ready!(counts) {
                Ok(counts) => counts,
                Err(Obstacle::TooFar(_)) if deadlines.is_none() => {
                    return Poll::Ready(Event::Failed(Status::OutOfDepth));
                }
                Err(Obstacle::TooFar(least)) => return Poll::Ready(Event::Bound(least)),
                Err(Obstacle::WalledOff) => return Poll::Ready(Event::Unsolvable),
                Err(Obstacle::OutOfMemory) => return Event::OUT_OF_MEMORY,
            };
        }
        let Front { ends, rest } = Front::carve(robots, memory);
        match self.phase {
            Phase::Measure(_) => {
                let each = ends.iter().map(|it| it.alone);
                let (sum, longest) = (each.clone().sum(), each.max().unwrap_or(0));
                self.alone = Some((sum, longest));
                return Poll::Ready(Event::Bound(sum));
            }
            Phase::Survey(_) => self.phase = Phase::Index(0),
            _ => {}
        }
        let actions = robots * steps as usize;
        let Parts { windows, homes, plan, rest } = Parts::carve(self.counts, actions, rest);
        if let Phase::Index(done) = &mut self.phase {
            while let Some(window) = windows.get(*done) {
                let homes = &mut homes[window.first.index()..][..window.times.into()];
                ready!(spend(fuel, 1 + (homes.len() / HOMES_A_UNIT) as Fuel));
                homes.fill(WindowId::new(*done));
                *done += 1;
            }
            self.phase =
                Phase::Solve(Solver::new(self.counts.variables + counters), Trace::default());
        }
        let Phase::Solve(solver, trace) = &mut self.phase else { return Poll::Pending };
        let following = instance.following;
        let (first, first_code) = (Variable::new(self.counts.variables), FIRST_DELAY_CODE);
        let delays = delay.map(|_| Delays { most, first, first_code, ends, windows });
        let mut rules = Rules { following, steps, ends, windows, homes, delays, trace, plan };
        let verdict = solver.step(&mut rules, rest, stats, fuel);
        let own_words = words - rest.len();
        stats.note_words(own_words + solver.words_used());
        Poll::Ready(match ready!(verdict) {
            Verdict::Satisfiable => {
                let first_word = own_words - words_of::<Action>(actions);
                Event::Plan(Candidate::new(first_word, steps))
            }
            // A cheaper plan would satisfy these rules too, with waits at its end.
            Verdict::Unsatisfiable => {
                Event::Bound(1 + self.alone.zip(delay).map_or(steps, |((sum, _), it)| sum + it))
            }
            Verdict::OutOfMemory => return Event::OUT_OF_MEMORY,
        })
    }

    /// Chooses what to try next.
    fn aim(&mut self, context: &Context<'_>) -> Phase {
        let lower = context.incumbent.lower;
        if !context.instance.is_sum() {
            let longest = context.options.weight.min(Weight::LARGEST_USEFUL).inflate(lower);
            let longest = if self.ignores_weight { lower } else { longest.min(MAX_STEPS) };
            self.steps = longest.max(lower);
        } else if let Some((sum, longest)) = self.alone {
            // A weight would allow each robot the delay of all, which is too many variables.
            let delay = lower.saturating_sub(sum);
            (self.steps, self.delay) = (longest + delay, Some(delay));
        } else {
            return Phase::Measure(Survey::default());
        }
        Phase::Survey(Survey::default())
    }
}

impl Strategy for Learning {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        loop {
            if let Phase::Aim = self.phase {
                self.phase = self.aim(context);
            }
            if self.steps > MAX_STEPS {
                return Poll::Ready(Event::Failed(Status::OutOfDepth));
            }
            let event = ready!(self.attempt(context, fuel));
            self.phase = Phase::Aim;
            let was_weighted = self.delay.is_none() && self.steps > context.incumbent.lower;
            match event {
                Event::Failed(_) if was_weighted => self.ignores_weight = true,
                event => return Poll::Ready(event),
            }
        }
    }
}
