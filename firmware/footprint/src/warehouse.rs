//! A shift in a small warehouse: 20 robots with random jobs, of which some are late, and an aisle that
//! is closed for a while. The build script runs it too, so the board's moves can be held to the host's.

use tinyida::grid::{Cell, DispatchError, Dispatcher, Following, Job, Map, dispatch_words_needed};

pub(crate) const TICKS: u32 = 500;
pub(crate) const WORDS: usize = dispatch_words_needed(WIDTH, HEIGHT, ROBOTS);

const ROBOTS: usize = 20;
/// The units of work in each tick.
const WORK: u32 = 1000;
/// One move in so many takes another tick.
const LATENESS: u32 = 10;
const AISLE: Cell = Cell { x: 10, y: 6 };
const WIDTH: u16 = 21;
const HEIGHT: u16 = 13;
const FLOOR: Map = tinyida::map![
    ".....................",
    "..#####.#####.#####..",
    "..#####.#####.#####..",
    ".....................",
    "..#####.#####.#####..",
    "..#####.#####.#####..",
    ".....................",
    "..#####.#####.#####..",
    "..#####.#####.#####..",
    ".....................",
    "..#####.#####.#####..",
    "..#####.#####.#####..",
    ".....................",
];

pub(crate) struct Shift<'a> {
    dispatcher: Dispatcher<'a>,
    random: u32,
    /// Where each robot was before its last move, until it has finished that.
    behind: [Cell; ROBOTS],
    pub(crate) ticks: u32,
    pub(crate) jobs: u32,
    /// A hash of every robot's cell in every tick.
    pub(crate) moves: u32,
}

impl<'a> Shift<'a> {
    pub(crate) fn new(memory: &'a mut [u32; WORDS]) -> Result<Self, DispatchError> {
        let starts = core::array::from_fn(|robot| Cell { x: robot as u16, y: 0 });
        let dispatcher = Dispatcher::new(FLOOR, &starts, Following::Forbidden, memory)?;
        Ok(Self { dispatcher, random: 1, behind: starts, ticks: 0, jobs: 0, moves: 0 })
    }

    /// A linear congruential generator, of which only the high bits are used.
    fn below(&mut self, count: u32) -> u32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.random >> 16) * count) >> 16
    }

    fn free_cell(&mut self) -> Cell {
        loop {
            let [x, y] = [WIDTH, HEIGHT].map(|side| self.below(side.into()) as u16);
            if FLOOR.is_free(Cell { x, y }) && (Cell { x, y }) != AISLE {
                return Cell { x, y };
            }
        }
    }

    pub(crate) fn tick(&mut self) -> Result<(), DispatchError> {
        for robot in 0..ROBOTS {
            let at = self.dispatcher.path(robot).next().ok_or(DispatchError::BadRobot(robot))?;
            self.moves = (self.moves.rotate_left(5) ^ u32::from(at.y * WIDTH + at.x))
                .wrapping_mul(0x9e37_79b1);
            if at != self.behind[robot] && self.below(LATENESS) == 0 {
                self.dispatcher.set_late(robot)?;
                continue;
            }
            self.behind[robot] = at;
            if self.dispatcher.job(robot) == Some(Job::Idle) {
                let goal = self.free_cell();
                self.dispatcher.set_goal(robot, Some(goal))?;
                self.jobs += 1;
            }
        }
        match self.ticks {
            200 => self.dispatcher.block(AISLE)?,
            300 => self.dispatcher.unblock(AISLE)?,
            _ => {}
        }
        self.dispatcher.step(WORK);
        self.dispatcher.commit();
        self.ticks += 1;
        Ok(())
    }
}
