//! The core's dispatcher with its memory, and with limits on each tick.

use std::time::Duration;

use self_cell::{MutBorrow, self_cell};
use tinyida::grid::{self, Cell, DispatchError, Job, Readiness, dispatch_words_needed};
use web_time::Instant;

use super::messages::{Reply, Request};
use crate::draw::size_label;
use crate::puzzle::Grid;
use crate::report::setting::{NO_FOLLOWING, RAM, SCEN};
use crate::report::{Error, Result};
use crate::solve::memory;

/// A tenth of a millisecond between looks at the clock.
const SLICE: u64 = 1 << 10;
/// With no limit, a tick improves its moves for so many units a robot. More gains little.
const WORK_A_ROBOT: u64 = 400;

/// What a dispatcher may use. The limits are for each tick, and a safe move is made whatever they say.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The bytes of working memory; `None` fits them to the floor.
    pub ram: Option<usize>,
    /// The units of work. With neither limit, a tick finds each robot's way and then does a fixed
    /// amount for each robot.
    pub max_nodes: Option<u64>,
    /// The time.
    pub timeout: Option<Duration>,
    /// Seeds the random choices.
    pub seed: u32,
    /// How many planned cells a reply gives for each robot, at most.
    pub ahead: usize,
}

type Core<'a> = grid::Dispatcher<'a>;

self_cell!(
    struct Owned {
        owner: (Grid, MutBorrow<Vec<u32>>),
        #[covariant]
        dependent: Core,
    }
);

/// Moves a floor's robots, one tick at a time. It borrows nothing.
pub struct Dispatcher {
    owned: Owned,
    settings: Settings,
}

pub(super) fn cell([x, y]: [u16; 2]) -> Cell {
    Cell { x, y }
}

pub(super) fn pair(Cell { x, y }: Cell) -> [u16; 2] {
    [x, y]
}

impl Dispatcher {
    /// The floor's robots on their starts, with their goals. They may share a goal.
    pub fn new(floor: Grid, settings: Settings) -> Result<Self> {
        let starts: Vec<Cell> = floor.robots().iter().map(|robot| robot.start).collect();
        if starts.is_empty() {
            return Err(Error::input(format_args!("the map needs its robots: add {SCEN} FILE")));
        }
        let needed = dispatch_words_needed(floor.width, floor.height, starts.len());
        let words =
            settings.ram.map_or(needed.saturating_add(needed / 2), |it| it / size_of::<u32>());
        let owner = (floor, MutBorrow::new(memory::working(words, false)?));
        let owned = Owned::try_new(owner, |(floor, memory)| {
            let map = floor.map().map_err(Error::input)?;
            let mut core =
                Core::new(map, &starts, floor.rule(), memory.borrow_mut()).map_err(refusal)?;
            core.set_seed(settings.seed);
            for (robot, ends) in floor.robots().iter().enumerate() {
                core.set_goal(robot, Some(ends.goal)).map_err(refusal)?;
            }
            Ok::<_, Error>(core)
        })?;
        Ok(Self { owned, settings })
    }

    /// The map, with the robots as they began.
    pub fn floor(&self) -> &Grid {
        &self.owned.borrow_owner().0
    }

    /// The cell to which each robot was last sent, or on which it stays.
    pub fn cells(&self) -> Vec<[u16; 2]> {
        self.core().cells().map(pair).collect()
    }

    /// The goal that each robot has yet to reach.
    pub fn goals(&self) -> Vec<Option<[u16; 2]>> {
        let goal = |robot| match self.core().job(robot)? {
            Job::UnderWay(goal) | Job::Unreachable(goal) => Some(pair(goal)),
            _ => None,
        };
        (0..self.robots()).map(goal).collect()
    }

    /// The units of work in all the ticks so far.
    pub(super) fn work(&self) -> u64 {
        self.core().work()
    }

    /// Takes in what has changed, and moves the robots. A bad request changes nothing.
    pub fn tick(&mut self, request: &Request) -> Result<Reply> {
        let began = Instant::now();
        self.check(request).map_err(refusal)?;
        let (mut goals, settings) = (self.goals(), self.settings);
        request.goals.iter().for_each(|(&robot, &goal)| goals[robot] = goal);
        self.owned.with_dependent_mut(|_, core| {
            apply(request, core).map_err(refusal)?;
            work(core, &settings, began);
            core.commit();
            Ok::<_, Error>(())
        })?;
        let (core, goals_left, next) = (self.core(), self.goals(), self.cells());
        let robots = || 0..next.len();
        let ahead = |robot| core.path(robot).skip(1).take(settings.ahead).map(pair).collect();
        Ok(Reply {
            arrived: robots()
                .filter(|&it| goals[it].is_some() && goals_left[it].is_none())
                .collect(),
            unreachable: robots()
                .filter(|&it| matches!(core.job(it), Some(Job::Unreachable(_))))
                .collect(),
            ahead: robots().filter(|_| settings.ahead > 0).map(ahead).collect(),
            next,
        })
    }

    fn core(&self) -> &Core<'_> {
        self.owned.borrow_dependent()
    }

    fn robots(&self) -> usize {
        self.floor().robots().len()
    }

    /// The core refuses each bad call by itself, but the calls before it would have had their effect.
    fn check(&self, request: &Request) -> std::result::Result<(), DispatchError> {
        let Request { goals, late, block, unblock } = request;
        if let Some(&robot) = goals.keys().chain(late).find(|&&it| it >= self.robots()) {
            return Err(DispatchError::BadRobot(robot));
        }
        let mut cells = goals.values().flatten().chain(block).chain(unblock).map(|&it| cell(it));
        match cells.find(|&it| !self.floor().is_free(it)) {
            Some(cell) => Err(DispatchError::BadCell(cell)),
            None if self.floor().following && !late.is_empty() => {
                Err(DispatchError::LateWithFollowing)
            }
            None => Ok(()),
        }
    }
}

fn apply(request: &Request, core: &mut Core<'_>) -> std::result::Result<(), DispatchError> {
    request.goals.iter().try_for_each(|(&robot, goal)| core.set_goal(robot, goal.map(cell)))?;
    request.late.iter().try_for_each(|&robot| core.set_late(robot))?;
    request.unblock.iter().try_for_each(|&it| core.unblock(cell(it)))?;
    request.block.iter().try_for_each(|&it| core.block(cell(it)))
}

/// Lends one tick its work.
fn work(core: &mut Core<'_>, settings: &Settings, began: Instant) {
    let mut left = settings.max_nodes.unwrap_or(u64::MAX);
    if settings.max_nodes.is_none() && settings.timeout.is_none() {
        while core.step(SLICE as u32) < Readiness::Guided {}
        left = WORK_A_ROBOT * core.cells().len() as u64;
    }
    while left > 0 && settings.timeout.is_none_or(|timeout| began.elapsed() < timeout) {
        let slice = left.min(SLICE);
        left = if core.step(slice as u32) == Readiness::Settled { 0 } else { left - slice };
    }
}

fn refusal(error: DispatchError) -> Error {
    match error {
        DispatchError::Memory(words) => {
            let size = size_label(words.saturating_mul(size_of::<u32>()).div_ceil(1024) * 1024);
            Error::input(format_args!(
                "these robots need more memory on this map: {RAM} {size} will do"
            ))
        }
        DispatchError::LateWithFollowing => {
            Error::input(format_args!("a robot can be late only with {NO_FOLLOWING}"))
        }
        other => Error::input(other),
    }
}
