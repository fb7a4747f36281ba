//! The search for a *fleet*: any number of robots, routed one at a time (prioritised planning).
//!
//! No plan is shorter than the longest trip, and on most maps some plan is that short. So the
//! fleet takes the lower bound as its deadline, and a plan that meets it is its own proof.
//!
//! - [`rip_up`] fits one robot after another, with [`route`], on the bit planes of [`plane`].
//! - If robots keep ripping one another up, [`passage`] looks for a queue that raises the bound.
//! - [`tidy`] then takes the needless moves and waits out of the plan.
//!
//! An anytime search puts the deadline back whenever it is stuck, but not as far as its best plan.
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
mod site;
mod tidy;
mod traffic;

use core::cmp::Reverse;

use heapless::Vec;

use super::MAX_ROBOTS;
use super::action::{Action, plan_in};
use super::index::RobotId;
use super::problem::{MAX_STEPS, Task};
use crate::engine::Fuel;
use crate::{Options, Stats, Status, Weight};
use passage::Inspection;
use random::Random;
use rip_up::{Fit, Fitting};
use ripple::{NEVER, Ripple};
use site::{Site, Sizes};
use tidy::Tidy;
use traffic::{Entry, Standing};

/// A robot's route is inspected only once it has ripped up others this often.
const SUSPICIOUS_BLAME: u16 = 3;
/// Inspections take at most one part in so many of the time spent on ripping up.
const INSPECTION_SHARE: u64 = 4;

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
    /// Finds each robot's solo distance.
    Measure {
        robot: RobotId,
        ripple: Option<Ripple>,
    },
    /// No route is half written. This moves the deadline, or picks the next robot.
    Choose,
    Fit(Fitting),
    Inspect(Inspection),
    Tidy(Tidy),
    /// Copies a crew's plan from the end of the memory, from this time on.
    Adopt {
        time: u32,
    },
}

/// A plan for some of the robots that the fleet has not taken in yet.
struct Offer {
    robots: Vec<RobotId, MAX_ROBOTS>,
    steps: u32,
}

/// Every call must be given the same task, and memory that starts with the same words.
pub(super) struct Fleet {
    options: Options,
    phase: Phase,
    deadline: u32,
    /// The time of the traffic.
    time: u32,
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
    /// A node is a step of a sweep or of an inspection, and an expansion is a robot that is fitted.
    pub stats: Stats,
}

impl Fleet {
    /// The words with which a fleet works at full speed.
    pub const fn ample_words(width: u16, height: u16, robots: usize, steps: u32) -> usize {
        Sizes::new(width, height, robots).ample_words(steps)
    }

    pub fn new(seed: u32, options: Options) -> Self {
        Self {
            options,
            phase: Phase::Draw { row: 0 },
            deadline: 0,
            time: 0,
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

    /// Works until the fuel is gone or something happens.
    pub fn step(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        known: &mut Known,
        fuel: &mut Fuel,
    ) -> Option<Event> {
        let sizes = Sizes::of(task);
        // An anytime search needs room for a copy of its first plan. Later ones replace that.
        let copies = 1 + usize::from(self.options.anytime && known.best.is_none());
        let Some(latest) =
            sizes.latest_deadline(memory.len(), copies).filter(|&it| it >= self.deadline)
        else {
            return Some(Event::Over(Status::OutOfMemory));
        };
        while *fuel > 0 {
            let (lower, fuel_before) = (known.lower, *fuel);
            *fuel -= 1;
            let (is_struggling, is_inspecting) = match &self.phase {
                Phase::Fit(fitting) => (fitting.is_struggling(), false),
                other => (false, matches!(other, Phase::Inspect(_))),
            };
            let event = match self.phase {
                Phase::Draw { row } => self.draw(task, row, memory, fuel),
                Phase::Choose => self.choose(task, memory, *known, latest, fuel),
                _ => self.work(task, memory, known, fuel),
            };
            let spent = (fuel_before - *fuel) as u64;
            self.struggle += if is_struggling { spent } else { 0 };
            self.inspecting += if is_inspecting { spent } else { 0 };
            if event.is_some() {
                return event;
            }
            if known.lower > lower && !matches!(self.phase, Phase::Measure { .. }) {
                return Some(Event::Bound);
            }
        }
        None
    }

    fn draw(
        &mut self,
        task: &Task<'_>,
        row: u16,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> Option<Event> {
        let (geometry, plane) = (Sizes::of(task).geometry, Site::free_plane(task, memory));
        if row == 0 {
            plane.fill(0);
        }
        geometry.draw_row(&task.map, row, plane);
        *fuel -= Fuel::from(task.map.width() / 8);
        self.phase = if row + 1 < task.map.height() {
            Phase::Draw { row: row + 1 }
        } else {
            Phase::Measure { robot: RobotId(0), ripple: None }
        };
        None
    }

    /// The deadline to work towards now, if the memory holds up to `latest`.
    fn aim(&self, known: Known, latest: u32) -> u32 {
        let acceptable = self.options.weight.min(Weight::LARGEST_USEFUL).inflate(known.lower);
        let wanted = acceptable
            .max(self.relaxed)
            .min(known.best.map_or(u32::MAX, |best| best.saturating_sub(1)));
        wanted.min(latest).min(MAX_STEPS).max(known.lower)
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
        if aim > latest.min(MAX_STEPS) {
            return Some(Event::Over(if aim > MAX_STEPS {
                Status::OutOfDepth
            } else {
                Status::OutOfMemory
            }));
        }
        let offered_words =
            |offer: &Offer| (offer.robots.len() * offer.steps as usize).div_ceil(size_of::<u32>());
        let spare = memory.len() - Sizes::of(task).kept_words(aim.max(self.deadline));
        self.offer.take_if(|offer| offer.steps > aim || offered_words(offer) > spare);

        let mut site =
            Site::new(task, aim.min(self.deadline + 1).max(self.deadline), &mut self.time, memory);
        *fuel -= site.traffic.fuel();
        if self.deadline < aim {
            site.traffic.row_mut(self.deadline).fill(Action::WAIT);
            (self.deadline, self.rip_ups) = (self.deadline + 1, 0);
        } else if self.deadline > aim {
            (self.deadline, self.rip_ups) = (self.deadline - 1, 0);
            for robot in site.traffic.robots() {
                if site.traffic.row(self.deadline)[robot] != Action::WAIT {
                    site.traffic.rip_up(robot);
                }
            }
        } else if self.offer.is_some() {
            site.traffic.rewind();
            self.phase = Phase::Adopt { time: 0 };
        } else if let Some(fitting) = Fitting::next(&mut site, &mut self.random) {
            // A few rip-ups for each robot are normal, however long they take on a large map.
            if self.struggle >= self.turn_end
                && self.rip_ups >= 2 * task.robots.len().min(MAX_ROBOTS)
            {
                return Some(Event::Tired);
            }
            self.phase = Phase::Fit(fitting);
        } else {
            self.phase = Phase::Tidy(Tidy::START);
            if self.options.anytime && known.best.is_none() {
                return Some(plan(&site, false));
            }
        }
        None
    }

    fn work(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        known: &mut Known,
        fuel: &mut Fuel,
    ) -> Option<Event> {
        let kept_words = self.kept_words(task);
        let mut site = Site::new(task, self.deadline, &mut self.time, memory);
        let mut scratch_in_use = Ripple::PLANES * site.floor.geometry.words;
        match &mut self.phase {
            Phase::Draw { .. } | Phase::Choose => {}
            Phase::Measure { robot, .. } if robot.index() == task.robots.len() => {
                self.phase = Phase::Choose
            }
            Phase::Measure { robot, ripple } => {
                let (start, goal) = (site.traffic.start(*robot), site.traffic.goal(*robot));
                self.stats.generated += 1;
                let solo = ripple.get_or_insert(Ripple::new(start, None)).seek(
                    goal,
                    &site.floor,
                    site.scratch,
                    fuel,
                )?;
                if solo == NEVER {
                    return Some(Event::Over(Status::Unsolvable));
                }
                known.lower = known.lower.max(solo);
                let solo = solo.min(u16::MAX.into()) as u16;
                site.traffic.entries[*robot] =
                    Entry { solo, rival: *robot, ..bytemuck::Zeroable::zeroed() };
                (robot.0, *ripple) = (robot.0 + 1, None);
            }
            Phase::Fit(fitting) => {
                self.stats.generated += u64::from(fitting.route.is_sweeping());
                scratch_in_use = fitting.route.layers.words_in_use(&site.floor.geometry);
                if let Some(fit) = fitting.work(&mut site, &mut self.random, fuel) {
                    let robot = fitting.route.robot;
                    self.stats.expanded += 1;
                    self.phase = Phase::Choose;
                    match fit {
                        Fit::Freely => {}
                        Fit::Never => known.lower = self.deadline + 1,
                        Fit::ByRippingUp => {
                            self.rip_ups += 1;
                            if self.options.anytime
                                && self.rip_ups > MAX_ROBOTS + task.robots.len() / 8
                            {
                                let slack = self.deadline.saturating_sub(known.lower);
                                let most = 4 * (known.lower + task.robots.len() as u32);
                                self.relaxed =
                                    (self.deadline + 1 + slack / 2 + known.lower / 16).min(most);
                            }
                            if site.traffic.entries[robot].blame >= SUSPICIOUS_BLAME
                                && self.inspecting * INSPECTION_SHARE <= self.struggle
                            {
                                self.phase = Phase::Inspect(Inspection::new(robot, &site));
                            }
                        }
                    }
                }
            }
            Phase::Inspect(inspection) => {
                self.stats.generated += 1;
                if inspection.work(&mut site, &mut known.lower, fuel) {
                    self.phase = Phase::Choose;
                }
            }
            Phase::Tidy(tidy) => {
                scratch_in_use = tidy.words_in_use(&site);
                if tidy.work(&mut site, &mut self.random, fuel) {
                    (self.phase, self.relaxed) =
                        (Phase::Choose, self.deadline.midpoint(known.lower));
                    return Some(plan(&site, true));
                }
            }
            Phase::Adopt { time } => {
                let offer = self.offer.as_ref()?;
                *fuel -= offer.robots.len() as Fuel * site.traffic.fuel();
                if adopt_step(offer, *time, &mut site) {
                    *time += 1;
                } else {
                    (self.offer, self.phase) = (None, Phase::Choose);
                }
            }
        }
        let bytes = 4 * (kept_words + scratch_in_use.min(site.scratch.len())) as u64;
        self.stats.memory_bytes = self.stats.memory_bytes.max(bytes);
        None
    }

    /// Up to `count` robots for a joint search: the one that is blamed most, then each one's rival,
    /// or else the next most blamed. The blame then fades, so that it follows where the trouble is.
    pub fn suspects(
        &mut self,
        task: &Task<'_>,
        memory: &mut [u32],
        count: usize,
    ) -> Vec<RobotId, MAX_ROBOTS> {
        let entries = Site::new(task, self.deadline, &mut self.time, memory).traffic.entries;
        let mut suspects: Vec<RobotId, MAX_ROBOTS> = Vec::new();
        for _ in 0..count {
            let rival = suspects.last().map(|&last| entries[last].rival);
            let others = RobotId::all(entries.len()).filter(|robot| !suspects.contains(robot));
            let next =
                others.min_by_key(|&robot| (Some(robot) != rival, Reverse(entries[robot].blame)));
            suspects.extend(next);
        }
        entries.iter_mut().for_each(|entry| entry.blame /= 2);
        suspects
    }

    /// Tells it of a plan for these robots alone, which is at the end of the memory.
    pub fn offer(&mut self, robots: Vec<RobotId, MAX_ROBOTS>, steps: u32) {
        self.offer = Some(Offer { robots, steps });
    }
}

/// The plan in the traffic, less any last steps in which nobody moves.
fn plan(site: &Site<'_>, is_tidy: bool) -> Event {
    let is_idle = |time: &u32| site.traffic.row(*time).iter().all(|&action| action == Action::WAIT);
    let steps =
        site.traffic.deadline - (0..site.traffic.deadline).rev().take_while(is_idle).count() as u32;
    Event::Plan { first_word: Sizes::of(site.traffic.task).fixed_words(), steps, is_tidy }
}

/// Gives the offer's robots their actions at this time, and rips up the routes in their way. It
/// says false if the time is past the last step.
fn adopt_step(offer: &Offer, time: u32, site: &mut Site<'_>) -> bool {
    let (traffic, count) = (&mut site.traffic, offer.robots.len());
    if time == traffic.deadline {
        return false;
    }
    let row = plan_in(site.scratch, count, offer.steps).chunks_exact(count).nth(time as usize);
    // They are taken out while the others are checked, because their rows are only half written.
    offer.robots.iter().for_each(|&robot| traffic.rip_up(robot));
    for (member, &robot) in offer.robots.iter().enumerate() {
        let (at, action) = (traffic.entries[robot].at, row.map_or(Action::WAIT, |row| row[member]));
        traffic.row_mut(time)[robot] = action;
        for other in traffic.in_the_way((at, traffic.geometry.after(at, action))) {
            traffic.rip_up(other);
        }
    }
    for &robot in &offer.robots {
        (traffic.entries[robot].standing, traffic.entries[robot].is_pinned) = (Standing::ROUTED, 1);
    }
    traffic.forwards(|_| {});
    true
}
