//! A dispatcher for robots that keep getting jobs, run late and meet blocked cells (lifelong MAPF).
//!
//! It keeps a window of the next few steps, which is always a legal plan. In each tick:
//!
//! 1. `guide` makes some of the tables of distances that are due.
//! 2. `draft` replays the window for late robots, and extends it by PIBT. A safe move is now ready.
//! 3. `guide` makes the other tables.
//! 4. `improve` repairs the routes of small groups, for as long as there is work to spare.

mod draft;
mod errand;
mod error;
mod guide;
mod improve;
mod site;
mod tick;

use core::iter::successors;

use self::draft::DraftParts;
use self::errand::{Errand, Fact};
pub use self::error::DispatchError;
use self::site::{Lead, MOST_DEPTH, MOST_STEPS, Site, SiteParts};
pub use self::tick::Readiness;
use self::tick::Tick;
use super::common::{FloorParts, Geometry, Random, RobotId};
use super::problem::{Cell, Following, MAX_FLEET, Map, ProblemError, Robot};
use super::routing::{Ledger, Sipp};

/// The least memory leaves a repair's search room for so many nodes.
const LEAST_NODES: usize = 64;

/// The words that a [`Dispatcher`] needs for so many robots, on any map of this size. It works a
/// little better in up to half as much again.
///
/// Most of it is a bit for each robot and cell, and 12 bytes for each cell.
pub const fn dispatch_words_needed(width: u16, height: u16, robots: usize) -> usize {
    if width > Map::MAX_SIDE || height > Map::MAX_SIDE || robots > MAX_FLEET {
        return usize::MAX;
    }
    words(&Geometry::new(width, height), width as usize * height as usize, robots)
}

const fn words(geometry: &Geometry, free_cells: usize, robots: usize) -> usize {
    let draft = DraftParts::words(geometry, robots);
    let repairs = Ledger::of_window(MOST_STEPS as u32).words(robots)
        + Sipp::words(geometry, robots * (MOST_DEPTH + 1), LEAST_NODES);
    FloorParts::words(geometry, robots, robots)
        .saturating_add(SiteParts::words(geometry, free_cells, robots))
        .saturating_add(if draft > repairs { draft } else { repairs })
}

/// What one of a [`Dispatcher`]'s robots is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Job {
    /// It has no goal, or has been sent onto it. It stays where it is, and gives way to others.
    Idle,
    /// It is on its way to this goal.
    UnderWay(Cell),
    /// This goal is blocked or cut off. The robot rests until the floor changes or it gets another.
    Unreachable(Cell),
}

/// Moves robots that keep getting jobs, run late and meet blocked cells, one tick at a time.
///
/// In each tick, say what has changed, lend what work you can spare to [`step`](Self::step), and
/// [`commit`](Self::commit). It needs the feature `dispatch`.
///
/// ```
/// use tinyida::grid::{Cell, Dispatcher, Following, Job, dispatch_words_needed};
///
/// let map = tinyida::map![
///     "....",
///     ".##.",
///     "....",
/// ];
/// let starts = [Cell { x: 0, y: 0 }, Cell { x: 3, y: 0 }];
/// let mut memory = [0; dispatch_words_needed(4, 3, 2)];
/// let mut floor = Dispatcher::new(map, &starts, Following::Forbidden, &mut memory)?;
///
/// floor.set_goal(0, Some(Cell { x: 3, y: 1 }))?;
/// floor.block(Cell { x: 0, y: 1 })?;
/// while floor.job(0) != Some(Job::Idle) {
///     floor.step(1000);
///     floor.commit();
///     // Send each robot to its cell in `floor.cells()`.
/// }
/// assert_eq!(floor.cells().next(), Some(Cell { x: 3, y: 1 }));
/// # Ok::<(), tinyida::grid::DispatchError>(())
/// ```
pub struct Dispatcher<'a> {
    site: Site<'a>,
    tick: Tick,
}

impl<'a> Dispatcher<'a> {
    /// Idle robots on these cells, of which there may be up to [`MAX_FLEET`]. This reads the map
    /// once. The memory may hold anything.
    ///
    /// # Errors
    /// If the robots cannot stand so, or the memory is too small. [`dispatch_words_needed`] is enough.
    pub fn new(
        map: Map<'a>,
        starts: &[Cell],
        following: Following,
        memory: &'a mut [u32],
    ) -> Result<Self, DispatchError> {
        check(map, starts).map_err(DispatchError::Robots)?;
        let (geometry, free_cells, robots) =
            (Geometry::of(&map), map.free_cells() as usize, starts.len());
        let least = words(&geometry, free_cells, robots);
        if memory.len() < least {
            return Err(DispatchError::Memory(least));
        }
        let parts = SiteParts::carve(&geometry, free_cells, robots, memory);
        for (robot, &start) in RobotId::all(robots).zip(starts) {
            (parts.ends[robot], parts.errands[robot]) =
                (Robot { start, goal: start }, Errand::new());
            parts.queue[robot] = robot;
        }
        parts.held.fill(0);
        parts.open.fill(0);
        (0..map.height()).for_each(|y| geometry.draw_row(&map, y, parts.open));
        let floor = FloorParts::carve(&geometry, robots, robots, parts.rest);
        floor.free.copy_from_slice(parts.open);
        floor.labels.fill(bytemuck::Zeroable::zeroed());
        let following = following == Following::Allowed;
        let site = Site {
            map,
            geometry,
            following,
            parts,
            steps: 0,
            depth: 0,
            is_floor_changed: false,
            random: Random(0),
            lead: Lead::default(),
        };
        Ok(Self { site, tick: Tick::new() })
    }

    /// Seeds its random choices. One seed, memory size and series of calls give the same moves on
    /// every target, however a tick's work is divided among calls of [`step`](Self::step).
    pub fn set_seed(&mut self, seed: u32) {
        self.site.random = Random(seed);
    }

    /// Gives a robot a goal, or takes it away. Robots may share one, and reach it in turn. To repeat
    /// a goal on the way there changes nothing.
    ///
    /// # Errors
    /// If there is no such robot, or the goal is a wall or off the map.
    pub fn set_goal(&mut self, robot: usize, goal: Option<Cell>) -> Result<(), DispatchError> {
        let robot = self.robot(robot)?;
        goal.map_or(Ok(()), |goal| self.check_cell(goal))?;
        let Robot { start, goal: old } = self.site.parts.ends[robot];
        let goal = goal.filter(|&goal| goal != start);
        if goal == Some(old).filter(|_| self.site.parts.errands[robot].is(Fact::HasGoal)) {
            return Ok(());
        }
        self.tick.restart(&mut self.site);
        self.tick.guide.forget(robot);
        let SiteParts { ends, errands, .. } = &mut self.site.parts;
        ends[robot].goal = goal.unwrap_or(start);
        errands[robot].begin(goal.is_some());
        self.site.send_to_back(robot);
        Ok(())
    }

    /// Says that a robot has not finished its last move, so that it holds both of its cells in this
    /// tick and gets no new one. Say it again in each tick until it has. A robot that was not moving
    /// holds its cell, as one must while it is loaded.
    ///
    /// From the 17th tick in a row its cells count as blocked, so that the others go round it.
    ///
    /// # Errors
    /// If there is no such robot, or following is allowed.
    pub fn set_late(&mut self, robot: usize) -> Result<(), DispatchError> {
        let robot = self.robot(robot)?;
        if self.site.following {
            return Err(DispatchError::LateWithFollowing);
        }
        if !self.site.parts.errands[robot].is(Fact::Late) {
            self.tick.restart(&mut self.site);
            self.site.parts.errands[robot].set(Fact::Late, true);
        }
        Ok(())
    }

    /// No robot enters this cell until it is [opened](Self::unblock). One that is on it may leave.
    ///
    /// # Errors
    /// If the cell is a wall or off the map.
    pub fn block(&mut self, cell: Cell) -> Result<(), DispatchError> {
        self.set_open(cell, false)
    }

    /// Opens a cell again.
    ///
    /// # Errors
    /// If the cell is a wall or off the map.
    pub fn unblock(&mut self, cell: Cell) -> Result<(), DispatchError> {
        self.set_open(cell, true)
    }

    /// Works on this tick's moves for about so many units, each of which takes about as long as one
    /// node of a search. A change to the goals, the late robots or the floor begins the tick's work
    /// again, from the moves found so far.
    pub fn step(&mut self, budget: u32) -> Readiness {
        self.tick.step(&mut self.site, budget)
    }

    /// The most units of work that a tick needs to be [`Readiness::Safe`]. It grows in step with the
    /// robots, and with the map by a unit for each 32 cells.
    pub fn safe_work(&self) -> u32 {
        Tick::safe_work(&self.site)
    }

    /// Ends the tick, and moves each robot to its next cell. It first does any work that is lacking
    /// for a safe move.
    pub fn commit(&mut self) {
        self.tick.commit(&mut self.site);
    }

    /// The cell to which each robot was last sent, or on which it stays.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.site.parts.ends.iter().map(|ends| ends.start)
    }

    /// A robot's cell, and those that are planned for it in the next ticks. Only the first is
    /// certain. With enough work in each tick at least 11 more follow, and with none there may be
    /// no more. It is empty if there is no such robot.
    pub fn path(&self, robot: usize) -> impl Iterator<Item = Cell> {
        let (robots, SiteParts { ends, window, .. }) = (self.site.robots(), &self.site.parts);
        let mut rows = window[..self.site.steps * robots].chunks_exact(robots);
        successors(ends.get(robot).map(|it| it.start), move |&at| {
            Some(rows.next()?[robot].from(at))
        })
    }

    /// What a robot is doing. `None` if there is no such robot.
    pub fn job(&self, robot: usize) -> Option<Job> {
        let (errand, ends) =
            (self.site.parts.errands.get(robot)?, self.site.parts.ends.get(robot)?);
        Some(match (errand.is(Fact::HasGoal), errand.is(Fact::CutOff)) {
            (false, _) => Job::Idle,
            (true, false) => Job::UnderWay(ends.goal),
            (true, true) => Job::Unreachable(ends.goal),
        })
    }

    /// The units of work in all the ticks so far.
    pub fn work(&self) -> u64 {
        self.tick.work
    }

    fn robot(&self, robot: usize) -> Result<RobotId, DispatchError> {
        (robot < self.site.robots())
            .then(|| RobotId::new(robot))
            .ok_or(DispatchError::BadRobot(robot))
    }

    fn check_cell(&self, cell: Cell) -> Result<(), DispatchError> {
        self.site.map.is_free(cell).then_some(()).ok_or(DispatchError::BadCell(cell))
    }

    fn set_open(&mut self, cell: Cell, is_open: bool) -> Result<(), DispatchError> {
        self.check_cell(cell)?;
        let spot = self.site.geometry.spot(cell);
        if spot.is_in(self.site.parts.open) != is_open {
            self.tick.restart(&mut self.site);
            self.site.set_open(spot, is_open);
        }
        Ok(())
    }
}

impl core::fmt::Debug for Dispatcher<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Dispatcher").field("robots", &self.site.robots()).finish_non_exhaustive()
    }
}

fn check(map: Map<'_>, starts: &[Cell]) -> Result<(), ProblemError> {
    match starts.len() {
        0 => return Err(ProblemError::NoRobots),
        1..=MAX_FLEET => {}
        _ => return Err(ProblemError::TooManyRobots(MAX_FLEET)),
    }
    for (index, start) in starts.iter().enumerate() {
        if !map.is_free(*start) {
            return Err(ProblemError::BadStart(index));
        }
        if let Some(first) = starts[..index].iter().position(|it| it == start) {
            return Err(ProblemError::SharedStart(first, index));
        }
    }
    Ok(())
}
