//! The search for a *fleet*: any number of robots, routed one at a time (prioritised planning).
//!
//! No plan is shorter than the longest trip, and on most maps some plan is that short. So the
//! fleet takes the lower bound as its deadline, and a plan that meets it is its own proof.
//!
//! - [`rip_up`] fits one robot after another, with [`route`], on the bit planes of [`plane`].
//! - If robots keep ripping one another up, [`passage`] looks for a queue that raises the bound.
//! - [`tidy`] takes the needless moves and waits out of the plan at the end.
//!
//! An anytime search extends the deadline whenever it is stuck, but keeps it below its best plan.
//! After each plan it brings the deadline halfway to the bound. Only the robots that then arrive
//! too late lose their routes.
//!
//! This search is not complete: it may never find a plan, and it proves few bounds. So it takes
//! [turns](super::turns) with a [crew](super::crew).

mod layers;
mod passage;
mod plane;
mod queue;
mod random;
mod rip_up;
mod ripple;
mod route;
mod shortest;
mod site;
mod survey;
mod suspects;
mod tidy;
mod traffic;

use super::problem::{MAX_STEPS, Task};
use crate::engine::Fuel;
use crate::{Options, Stats, Status, Weight};
use passage::Inspection;
use random::Random;
use rip_up::{Fit, Fitting};
use ripple::Ripple;
use site::{Site, Sizes};
use survey::Measuring;
use suspects::Offer;
pub(super) use suspects::Suspects;
use tidy::Tidy;
use traffic::Clock;

/// A robot's route is inspected only once it has ripped up others this often.
const SUSPICIOUS_BLAME: u16 = 3;
/// Inspections take at most one part in so many of the time spent on ripping up.
const INSPECTION_SHARE: u64 = 4;
/// So many rip-ups at one deadline are normal, however long they take on a large map.
const NORMAL_RIP_UPS: usize = 16;

/// What is known of the shortest plan.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub lower: u32,
    /// The steps of the best plan so far.
    pub best: Option<u32>,
}

/// Why the fleet has stopped.
pub(super) enum Event {
    /// The lower bound has risen.
    Bound,
    /// It has a plan, whose actions begin at this word of the memory.
    Plan { first_word: usize, steps: u32, is_tidy: bool },
    /// Its turn is over.
    Tired,
    /// It can never go on.
    Over(Status),
}

enum Phase {
    /// Draws the plane of free cells, from this row on.
    Draw {
        row: u16,
    },
    Measure(Measuring),
    /// No route is half written. This moves the deadline, or picks what to do next.
    Choose,
    Fit(Fitting),
    Inspect(Inspection),
    Tidy(Tidy),
    Adopt(Offer),
}

/// Every call must be given the same task, and memory that starts with the same words.
pub(super) struct Fleet {
    options: Options,
    phase: Phase,
    deadline: u32,
    clock: Clock,
    /// The deadline that an anytime search would settle for now.
    relaxed: u32,
    offer: Option<Offer>,
    random: Random,
    /// The units of work spent on robots that did not fit freely, and on inspections.
    struggle: u64,
    inspecting: u64,
    /// The robots that have fitted by ripping up, since the deadline moved.
    rip_ups: usize,
    /// The struggle at which this turn ends.
    turn_end: u64,
    /// A node is one step of a search over planes, and an expansion is a robot that is fitted.
    pub stats: Stats,
}

impl Fleet {
    /// The words with which a fleet works at full speed.
    pub const fn ample_words(width: u16, height: u16, robots: usize, steps: u32) -> usize {
        Sizes::new(width, height, robots).ample_words(steps)
    }

    /// Whether it can start at all in so many words.
    pub fn fits(task: &Task<'_>, words: usize) -> bool {
        Sizes::of(task).latest_deadline(words, 1).is_some()
    }

    pub fn new(seed: u32, options: Options) -> Self {
        Self {
            options,
            phase: Phase::Draw { row: 0 },
            deadline: 0,
            clock: Clock::default(),
            relaxed: 0,
            offer: None,
            random: Random(seed),
            struggle: 0,
            inspecting: 0,
            rip_ups: 0,
            turn_end: 0,
            stats: Stats::default(),
        }
    }

    /// Lets it struggle for about so many more units of work.
    pub fn begin_turn(&mut self, effort: u64) {
        self.turn_end = self.struggle.saturating_add(effort);
    }

    /// The words at the front of the memory that it needs to keep between turns.
    pub fn kept_words(&self, task: &Task<'_>) -> usize {
        Sizes::of(task).kept_words(self.deadline)
    }

    /// So many robots for a joint search.
    pub fn suspects(&mut self, task: &Task<'_>, memory: &mut [u32], count: usize) -> Suspects {
        let site = Site::new(task, self.deadline, &mut self.clock, memory);
        suspects::pick(site.traffic.entries, count)
    }

    /// Tells it of a plan for these robots alone, which is at the end of the memory.
    pub fn offer(&mut self, robots: Suspects, steps: u32) {
        self.offer = Some(Offer { robots, steps });
    }

    /// Works until the fuel is gone or something happens.
    pub fn step(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        known: &mut Known,
        fuel: &mut Fuel,
    ) -> Option<Event> {
        // An anytime search needs room for a copy of its first plan. Later ones replace that.
        let copies = 1 + usize::from(self.options.anytime && known.best.is_none());
        let latest = Sizes::of(task).latest_deadline(memory.len(), copies);
        let Some(latest) = latest.filter(|&it| it >= self.deadline) else {
            return Some(Event::Over(Status::OutOfMemory));
        };
        let mut event = None;
        while *fuel > 0 && event.is_none() {
            *fuel -= 1;
            event = match self.phase {
                Phase::Draw { row } => {
                    survey::draw(task, row, memory, fuel);
                    let is_last = row + 1 == task.map.height();
                    self.phase = if is_last {
                        Phase::Measure(Measuring::START)
                    } else {
                        Phase::Draw { row: row + 1 }
                    };
                    None
                }
                Phase::Choose => self.choose(task, memory, *known, latest, fuel),
                _ => self.work(task, memory, known, fuel),
            };
        }
        event
    }

    /// The deadline to work towards now, if the memory holds up to `latest`.
    fn aim(&self, known: Known, latest: u32) -> u32 {
        let acceptable = self.options.weight.min(Weight::LARGEST_USEFUL).inflate(known.lower);
        let better = known.best.map_or(MAX_STEPS, |best| best.saturating_sub(1));
        acceptable.max(self.relaxed).min(better.min(latest)).max(known.lower)
    }

    fn choose(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        known: Known,
        latest: u32,
        fuel: &mut Fuel,
    ) -> Option<Event> {
        let aim = self.aim(known, latest);
        if aim > MAX_STEPS {
            return Some(Event::Over(Status::OutOfDepth));
        }
        if aim > latest {
            return Some(Event::Over(Status::OutOfMemory));
        }
        let spare = memory.len() - Sizes::of(task).kept_words(aim.max(self.deadline));
        self.offer.take_if(|offer| offer.steps > aim || offer.words() > spare);

        let rows = self.deadline + u32::from(aim > self.deadline);
        let mut site = Site::new(task, rows, &mut self.clock, memory);
        *fuel -= site.traffic.fuel();
        if aim > self.deadline {
            site.traffic.add_last_step();
            (self.deadline, self.rip_ups) = (self.deadline + 1, 0);
        } else if aim < self.deadline {
            site.traffic.drop_last_step();
            (self.deadline, self.rip_ups) = (self.deadline - 1, 0);
        } else if let Some(offer) = self.offer.take() {
            site.traffic.rewind();
            self.phase = Phase::Adopt(offer);
        } else if let Some(fitting) = Fitting::next(&mut site, &mut self.random) {
            if self.struggle >= self.turn_end && self.rip_ups >= NORMAL_RIP_UPS {
                return Some(Event::Tired);
            }
            self.phase = Phase::Fit(fitting);
        } else {
            // Tidying could use idle last steps to save moves, and so make the plan longer.
            (self.phase, self.deadline) = (Phase::Tidy(Tidy::START), site.traffic.makespan());
            // Any plan is better than none, but later ones are offered only once they are tidy.
            if self.options.anytime && known.best.is_none() {
                return Some(plan(&site, false));
            }
        }
        None
    }

    /// Does one piece of the work of the other phases.
    fn work(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        known: &mut Known,
        fuel: &mut Fuel,
    ) -> Option<Event> {
        let (kept_words, lower, fuel_before) = (self.kept_words(task), known.lower, *fuel);
        let mut site = Site::new(task, self.deadline, &mut self.clock, memory);
        let geometry = site.floor.geometry;
        let (mut scratch_words, mut fitted) = (Ripple::PLANES * geometry.words, None);
        // As for a crew, tidying is no part of the search for a plan, so it counts no nodes.
        self.stats.generated += u64::from(!matches!(self.phase, Phase::Tidy(_)));
        match &mut self.phase {
            Phase::Draw { .. } | Phase::Choose => {}
            Phase::Measure(measuring) => match measuring.work(&mut site, &mut known.lower, fuel)? {
                true => self.phase = Phase::Choose,
                false => return Some(Event::Over(Status::Unsolvable)),
            },
            Phase::Fit(fitting) => {
                scratch_words = fitting.words_in_use(&geometry);
                let fit = fitting.work(&mut site, &mut self.random, fuel);
                if fitting.is_struggling() {
                    self.struggle += 1 + (fuel_before - *fuel) as u64;
                }
                fitted = fit.map(|fit| (fit, fitting.robot));
            }
            Phase::Inspect(inspection) => {
                if inspection.work(&mut site, &mut known.lower, fuel) {
                    self.phase = Phase::Choose;
                }
                self.inspecting += 1 + (fuel_before - *fuel) as u64;
            }
            Phase::Tidy(tidy) => {
                scratch_words = tidy.shortest.as_ref().map_or(0, |it| it.words_in_use(&geometry));
                if tidy.work(&mut site, &mut self.random, fuel) {
                    (self.phase, self.relaxed) =
                        (Phase::Choose, self.deadline.midpoint(known.lower));
                    return Some(plan(&site, true));
                }
            }
            Phase::Adopt(offer) => {
                *fuel -= offer.robots.len() as Fuel * site.traffic.fuel();
                if offer.adopt_step(&mut site) {
                    self.phase = Phase::Choose;
                }
            }
        }
        let bytes = 4 * (kept_words + scratch_words.min(site.scratch.len())) as u64;
        self.stats.memory_bytes = self.stats.memory_bytes.max(bytes);

        if let Some((fit, robot)) = fitted {
            (self.phase, self.stats.expanded) = (Phase::Choose, self.stats.expanded + 1);
            match fit {
                Fit::Freely => {}
                Fit::Never => known.lower = self.deadline + 1,
                Fit::ByRippingUp => {
                    let is_suspect = site.traffic.entries[robot].blame >= SUSPICIOUS_BLAME;
                    if is_suspect && self.inspecting * INSPECTION_SHARE <= self.struggle {
                        self.phase = Phase::Inspect(Inspection::new(robot, &site));
                    }
                    self.count_rip_up(known.lower, task.robots.len());
                }
            }
        }
        (known.lower > lower).then_some(Event::Bound)
    }

    /// An anytime search is stuck once it has ripped up about every robot. It then gives itself a
    /// sixteenth more steps, and half as many again as it has so far. Beyond a few for each robot,
    /// more would not help.
    fn count_rip_up(&mut self, lower: u32, robots: usize) {
        self.rip_ups += 1;
        if self.options.anytime && self.rip_ups > NORMAL_RIP_UPS + robots {
            let stride = 1 + lower / 16 + self.deadline.saturating_sub(lower) / 2;
            self.relaxed = (self.deadline + stride).min(4 * (lower + robots as u32));
        }
    }
}

fn plan(site: &Site<'_>, is_tidy: bool) -> Event {
    let steps = site.traffic.makespan();
    Event::Plan { first_word: Sizes::of(site.traffic.task).fixed_words(), steps, is_tidy }
}
