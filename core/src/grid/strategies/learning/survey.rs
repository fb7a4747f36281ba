//! Finds the [windows](super::windows), by two breadth-first searches for each robot.
//!
//! The first goes out from the goal, as far as the start could still be in reach. The second goes
//! out from the start, over only the cells that get a window.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};

use super::clauses::Variable;
use super::windows::{Ends, Window, WindowId};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, fill, spend};
use crate::grid::problem::{Cell, Instance, MAX_STEPS, Map};
use crate::layout::{layout, take_all};

/// What is known of one cell of the map. All zeros is nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Note {
    /// The newest window on it.
    window: WindowId,
    /// The last robot to have reached it from its goal, counted from 1, and in how many steps.
    visitor: u16,
    to_goal: u16,
}

layout! {
    /// It is at the end of the memory, and is not needed after the survey.
    pub struct Scratch(cells: usize, free_cells: usize) {
        notes: [Note; cells],
        queue: [Cell; free_cells],
    }
}

layout! {
    /// The windows follow.
    pub struct Front(robots: usize) {
        ends: [Ends; robots],
    }
}

/// How many of each there are.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub windows: usize,
    pub variables: usize,
}

pub enum Obstacle {
    /// Some robot needs at least so many steps even alone, which is more than it has.
    TooFar(u32),
    WalledOff,
    OutOfMemory,
}

/// By when each robot must be home.
#[derive(Clone, Copy)]
pub struct Deadlines {
    /// The length of the plan.
    pub steps: u32,
    /// Under a sum of costs: how much later than alone a robot may be.
    pub delay: Option<u32>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Begin,
    /// The queue is `head..tail`. No route through a cell that was left out is below `least_cut`.
    FromGoal { head: usize, tail: usize, least_cut: Option<u32> },
    /// The windows from this one on are the queue.
    FromStart { head: usize },
}

#[derive(Default)]
pub struct Survey {
    cleared: usize,
    robot: usize,
    stage: Stage,
    counts: Counts,
}

/// The survey's memory and its task, for one robot.
struct Site<'a> {
    map: Map<'a>,
    visitor: u16,
    deadline: u32,
    steps: u32,
    notes: &'a mut [Note],
    windows: &'a mut [Window],
}

impl Survey {
    /// It gives up as soon as the counts no longer `fit`. Without deadlines it makes no windows,
    /// and only measures the steps that each robot takes alone.
    pub fn step(
        &mut self,
        Instance { map, robots, .. }: Instance<'_>,
        deadlines: Option<Deadlines>,
        fit: impl Fn(Counts) -> bool,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<Result<Counts, Obstacle>> {
        let cells = usize::from(map.width()) * usize::from(map.height());
        let free_cells = map.free_cells() as usize;
        let front = memory.len().checked_sub(Scratch::words(cells, free_cells));
        let front = front.filter(|&it| it >= Front::words(robots.len()));
        let (front, scratch) = memory.split_at_mut(front.ok_or(Obstacle::OutOfMemory)?);
        let Scratch { notes, queue, .. } = Scratch::carve(cells, free_cells, scratch);
        let Front { ends, rest } = Front::carve(robots.len(), front);
        let windows = take_all(rest);
        *windows.first_mut().ok_or(Obstacle::OutOfMemory)? = Window::zeroed();
        self.counts.windows = self.counts.windows.max(1);
        ready!(fill(notes, Note::zeroed(), &mut self.cleared, fuel));
        while let Some(&robot) = robots.get(self.robot) {
            ready!(spend(fuel, 1));
            let visitor = self.robot as u16 + 1;
            let Deadlines { steps, delay } =
                deadlines.unwrap_or(Deadlines { steps: MAX_STEPS, delay: None });
            let deadline = delay.map_or(steps, |delay| ends[self.robot].alone + delay);
            let mut site = Site { map, visitor, deadline, steps, notes, windows };
            match &mut self.stage {
                Stage::Begin => {
                    queue[0] = robot.goal;
                    site.visit(robot.goal, 0);
                    self.stage = Stage::FromGoal { head: 0, tail: 1, least_cut: None };
                }
                Stage::FromGoal { .. }
                    if deadlines.is_none() && site.steps_home(robot.start).is_some() =>
                {
                    ends[self.robot].alone = site.note(robot.start).to_goal.into();
                    (self.robot, self.stage) = (self.robot + 1, Stage::Begin);
                }
                Stage::FromGoal { head, tail, least_cut } if *head < *tail => {
                    let to_goal = u32::from(site.note(queue[*head]).to_goal) + 1;
                    for (_, cell) in neighbours(map, queue[*head]) {
                        let least = to_goal + cell.steps_to(robot.start);
                        if site.steps_home(cell).is_some() {
                            continue;
                        }
                        if least > deadline {
                            *least_cut = Some(least_cut.map_or(least, |it| it.min(least)));
                        } else {
                            site.visit(cell, to_goal);
                            (queue[*tail], *tail) = (cell, *tail + 1);
                        }
                    }
                    *head += 1;
                }
                Stage::FromGoal { least_cut, .. } => {
                    let obstacle = least_cut.map_or(Obstacle::WalledOff, Obstacle::TooFar);
                    site.steps_home(robot.start).ok_or(obstacle)?;
                    let start = site.open(robot.start, 0, &mut self.counts)?;
                    ends[self.robot].start = start;
                    self.stage = Stage::FromStart { head: start.index() };
                }
                Stage::FromStart { head } if *head < self.counts.windows => {
                    site.link(WindowId::new(*head), ends[self.robot].start, &mut self.counts)?;
                    fit(self.counts).then_some(()).ok_or(Obstacle::OutOfMemory)?;
                    *head += 1;
                }
                Stage::FromStart { .. } => {
                    ends[self.robot].goal = site.note(robot.goal).window;
                    (self.robot, self.stage) = (self.robot + 1, Stage::Begin);
                }
            }
        }
        Poll::Ready(Ok(self.counts))
    }
}

impl Site<'_> {
    fn note(&mut self, Cell { x, y }: Cell) -> &mut Note {
        &mut self.notes[usize::from(y) * usize::from(self.map.width()) + usize::from(x)]
    }

    fn visit(&mut self, cell: Cell, to_goal: u32) {
        let (visitor, note) = (self.visitor, self.note(cell));
        (note.visitor, note.to_goal) = (visitor, to_goal as u16);
    }

    fn steps_home(&mut self, cell: Cell) -> Option<u32> {
        let note = *self.note(cell);
        (note.visitor == self.visitor).then_some(note.to_goal.into())
    }

    /// Makes a window on a cell that the robot first reaches at this time, if that is soon enough.
    fn open(&mut self, cell: Cell, time: u32, counts: &mut Counts) -> Result<WindowId, Obstacle> {
        let spare = self.steps_home(cell).and_then(|to_goal| match to_goal {
            0 => self.steps.checked_sub(time),
            _ => self.deadline.checked_sub(time + to_goal),
        });
        let Some(spare) = spare else { return Ok(WindowId::EMPTY) };
        let id = WindowId::new(counts.windows);
        let rival = match core::mem::replace(&mut self.note(cell).window, id) {
            WindowId::EMPTY => id,
            newest => core::mem::replace(&mut self.windows[newest].rival, id),
        };
        let (first, opens, times) =
            (Variable::new(counts.variables), time as u16, spare as u16 + 1);
        *self.windows.get_mut(id.index()).ok_or(Obstacle::OutOfMemory)? =
            Window { first, opens, times, beside: [WindowId::EMPTY; 4], rival, cell };
        counts.windows += 1;
        counts.variables += usize::from(times);
        Ok(id)
    }

    /// Finds or makes the windows beside one. The robot's own are those from `start` on.
    fn link(&mut self, id: WindowId, start: WindowId, counts: &mut Counts) -> Result<(), Obstacle> {
        let Window { cell, opens, .. } = self.windows[id];
        for (direction, cell) in neighbours(self.map, cell) {
            self.windows[id].beside[direction.index()] = match self.note(cell).window {
                own if own >= start => own,
                _ => self.open(cell, u32::from(opens) + 1, counts)?,
            };
        }
        Ok(())
    }
}

fn neighbours(map: Map<'_>, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
    let all = Direction::ALL.into_iter().map(move |way| (way, Action::go(way).from(cell)));
    all.filter(move |&(_, cell)| map.is_free(cell))
}
