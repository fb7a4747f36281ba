//! The rules of the grid, as a [`Theory`] of clauses that are never written down.
//!
//! - A robot is on its start at first, and on its goal at last.
//! - *Support:* if it is on a cell, it is on or beside that cell a step later, and a step earlier.
//! - *One place:* it is not on two cells at one time.
//! - *Collision:* no two are on a cell at one time or, without following, at times one apart.
//! - *Swap:* no two trade cells.
//! - *Rectangle:* no two are both on their goals so early that they [must collide](rectangles).
//! - Under a sum of costs, the [`Delays`] add up to no more than is allowed.
//!
//! Every plan satisfies these, so if nothing does, there is no plan.

use core::task::{Poll, ready};

use super::clauses::{Conflict, Explanation, Literal, Reason, Theory, Trail, Value, Variable};
use super::delays::Delays;
use super::rectangles;
use super::windows::{Ends, Window, WindowId};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, spend};
use crate::grid::problem::Robot;

/// The bits that a [`Clause`]'s code has for its variable.
const VARIABLE_BITS: u32 = 27;
pub const MAX_VARIABLES: usize = 1 << VARIABLE_BITS;
/// The codes from this one on are the [`Delays`]', which may have so many.
pub const FIRST_DELAY_CODE: u32 = 8 << VARIABLE_BITS;
/// Looking at so many of other robots' windows, or of a robot's own, takes about as long as one node.
const RIVALS_A_UNIT: Fuel = 6;
const OWN_WINDOWS_A_UNIT: usize = 24;

/// A step back in time or forward.
#[derive(Clone, Copy)]
enum Side {
    Earlier,
    Later,
}

impl Side {
    const BOTH: [Self; 2] = [Self::Earlier, Self::Later];

    /// Before time 0 is a time that no window has.
    #[inline]
    fn of(self, time: u32) -> u32 {
        match self {
            Self::Earlier => time.wrapping_sub(1),
            Self::Later => time.wrapping_add(1),
        }
    }

    #[inline]
    fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// With the variable that it implies and one more, this names a clause.
#[derive(Clone, Copy)]
enum Clause {
    /// The support of that other variable.
    Support(Side),
    /// The two collide, on their cell or in a rectangle before it, or put one robot in two places.
    Exclusion,
    /// The two are on one cell a step apart, and would trade it for the cell in this direction.
    Swap(Direction),
}

impl Clause {
    #[inline]
    fn with(self, other: Variable) -> Reason {
        let kind = match self {
            Self::Swap(direction) => direction.index() as u32,
            Self::Support(side) => 4 + side as u32,
            Self::Exclusion => 6,
        };
        Reason::theory(kind << VARIABLE_BITS | other.0)
    }

    fn from_code(code: u32) -> (Self, Variable) {
        let clause = match (code >> VARIABLE_BITS) as usize {
            kind @ ..4 => Self::Swap(Direction::from_index(kind)),
            kind @ 4..6 => Self::Support(Side::BOTH[kind - 4]),
            _ => Self::Exclusion,
        };
        (clause, Variable(code % (1 << VARIABLE_BITS)))
    }
}

/// A variable that is true, with the robot and the time of which it speaks.
#[derive(Clone, Copy)]
struct Stay {
    variable: Variable,
    robot: usize,
    time: u32,
}

/// How far the robots' routes have been traced through the true variables.
#[derive(Clone, Copy, Default)]
pub struct Trace {
    robot: usize,
    time: u32,
    window: WindowId,
}

pub struct Rules<'m> {
    pub following: bool,
    pub steps: u32,
    pub ends: &'m [Ends],
    pub windows: &'m [Window],
    /// By variable.
    pub homes: &'m [WindowId],
    pub delays: Option<Delays<'m>>,
    pub trace: &'m mut Trace,
    /// The routes that have been traced.
    pub plan: &'m mut [Action],
}

impl Rules<'_> {
    #[inline]
    fn locate(&self, variable: Variable) -> (&Window, u32) {
        let window = &self.windows[self.homes[variable]];
        (window, window.time_of(variable))
    }

    fn robot_of(&self, window: WindowId) -> usize {
        self.ends.partition_point(|it| it.start <= window) - 1
    }

    #[inline]
    fn beside(&self, window: &Window, direction: Direction) -> &Window {
        &self.windows[window.beside[direction.index()]]
    }

    /// A window, and the same robot's beside it.
    #[inline]
    fn around<'w>(&'w self, window: &'w Window) -> [&'w Window; Action::COUNT] {
        let [up, left, right, down] = window.beside.map(|it| &self.windows[it]);
        [window, up, left, right, down]
    }

    /// Propagates the support of a variable that is not false, from the time beside its own.
    #[inline]
    fn support(
        &self,
        head: Variable,
        window: &Window,
        (side, time): (Side, u32),
        trail: &mut Trail<'_>,
    ) -> Result<(), Conflict> {
        let is_true = trail.value(head) == Value::TRUE;
        let mut only = window.at(time).filter(|&it| trail.value(it) != Value::FALSE);
        if only.is_some() && !is_true {
            return Ok(());
        }
        for beside in window.beside {
            if let Some(member) = self.windows[beside].at(time)
                && trail.value(member) != Value::FALSE
                && (only.replace(member).is_some() || !is_true)
            {
                return Ok(());
            }
        }
        trail.imply(only.map_or(head.is(false), |it| it.is(true)), Clause::Support(side).with(head))
    }

    /// A robot is not on a cell, so those of its variables that this supported may fall too.
    #[inline]
    fn vacate(&self, variable: Variable, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let (window, time) = self.locate(variable);
        // Only a goal's window lasts to the end.
        if let Some(delays) = self.delays.as_ref().filter(|_| window.closes() > self.steps) {
            let late = variable.index() - window.first.index();
            delays.away(self.robot_of(self.homes[variable]), late, trail)?;
        }
        for window in self.around(window) {
            for side in Side::BOTH {
                if let Some(head) = window.at(side.opposite().of(time))
                    && trail.value(head) != Value::FALSE
                {
                    self.support(head, window, (side, time), trail)?;
                }
            }
        }
        Ok(())
    }

    /// A robot is on a cell, so the others must keep out of its way.
    fn occupy(
        &self,
        variable: Variable,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict> {
        let (window, time) = self.locate(variable);
        let robot = self.robot_of(self.homes[variable]);
        let stay = Stay { variable, robot, time };
        self.leave_other_cells(stay, trail, fuel)?;
        if self.homes[variable] == self.ends[robot].goal {
            self.delay_crossers(stay, trail, fuel)?;
        }
        for side in Side::BOTH {
            if side.of(time) <= self.steps {
                self.support(variable, window, (side, side.of(time)), trail)?;
            }
        }
        let (mut next, mut rivals) = (window.rival, 0);
        while next != self.homes[variable] {
            let rival = &self.windows[next];
            let mut exclude = |time| match rival.at(time) {
                Some(other) => trail.imply(other.is(false), Clause::Exclusion.with(variable)),
                None => Ok(()),
            };
            exclude(time)?;
            if self.following {
                self.forbid_swaps(variable, rival, trail)?;
            } else {
                Side::BOTH.into_iter().try_for_each(|side| exclude(side.of(time)))?;
            }
            (next, rivals) = (rival.rival, rivals + 1);
            *fuel -= Fuel::from(rivals % RIVALS_A_UNIT == 0);
        }
        Ok(())
    }

    /// A plan could be traced without this rule, but it is found sooner with it.
    fn leave_other_cells(
        &self,
        Stay { variable, robot, time }: Stay,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict> {
        let end = self.ends.get(robot + 1).map_or(self.windows.len(), |it| it.start.index());
        let own = &self.windows[self.ends[robot].start.index()..end];
        *fuel -= (own.len() / OWN_WINDOWS_A_UNIT) as Fuel;
        let mut others = own.iter().filter_map(|it| it.at(time)).filter(|&it| it != variable);
        others.try_for_each(|it| trail.imply(it.is(false), Clause::Exclusion.with(variable)))
    }

    /// A robot is on its goal. If that is early, those whose ways it has crossed must be late.
    fn delay_crossers(
        &self,
        Stay { variable, robot, time }: Stay,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict> {
        let trip = |it: &Ends| Robot {
            start: self.windows[it.start].cell,
            goal: self.windows[it.goal].cell,
        };
        let own = trip(&self.ends[robot]);
        let own_slack = time - own.start.steps_to(own.goal);
        if own_slack > rectangles::MOST_SLACK {
            return Ok(());
        }
        *fuel -= self.ends.len() as Fuel / RIVALS_A_UNIT;
        for ends in self.ends.iter().filter(|it| it.goal != self.homes[variable]) {
            let other = trip(ends);
            for slack in 0..=rectangles::MOST_SLACK {
                let arrival = other.start.steps_to(other.goal) + slack;
                if let Some(is_home) = self.windows[ends.goal].at(arrival)
                    && rectangles::must_collide([own, other], [own_slack, slack], self.following)
                {
                    trail.imply(is_home.is(false), Clause::Exclusion.with(variable))?;
                }
            }
        }
        Ok(())
    }

    /// A swap is four variables. If this one and two more are true, the fourth is false.
    #[inline]
    fn forbid_swaps(
        &self,
        here: Variable,
        rival: &Window,
        trail: &mut Trail<'_>,
    ) -> Result<(), Conflict> {
        let (window, time) = self.locate(here);
        for then in Side::BOTH.map(|side| side.of(time)) {
            let Some(rival_here) = rival.at(then) else { continue };
            if trail.value(rival_here) == Value::FALSE {
                continue;
            }
            for way in Direction::ALL {
                let Some(there) = self.beside(window, way).at(then) else { continue };
                let Some(rival_there) = self.beside(rival, way).at(time) else { continue };
                let back = Clause::Swap(way.opposite());
                match [rival_here, there, rival_there].map(|it| trail.value(it) == Value::TRUE) {
                    [_, true, true] => {
                        trail.imply(rival_here.is(false), Clause::Swap(way).with(here))?
                    }
                    [true, false, true] => trail.imply(there.is(false), back.with(rival_there))?,
                    [true, true, false] => trail.imply(rival_there.is(false), back.with(there))?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

impl Theory for Rules<'_> {
    fn fact(&self, number: usize) -> Option<Literal> {
        let Ends { start, goal, .. } = *self.ends.get(number / 2)?;
        let (window, time) = [(start, 0), (goal, self.steps)][number % 2];
        self.windows[window].at(time).map(|it| it.is(true))
    }

    #[inline]
    fn propagate(
        &self,
        literal: Literal,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict> {
        if let Some(delays) = self.delays.as_ref().filter(|it| literal.variable() >= it.first) {
            return delays.propagate(literal, trail, fuel);
        }
        match literal.is_positive() {
            true => self.occupy(literal.variable(), trail, fuel),
            false => self.vacate(literal.variable(), trail),
        }
    }

    #[inline]
    fn explain(&self, implied: Variable, code: u32) -> Explanation {
        if let Some(delays) = self.delays.as_ref().filter(|_| code >= FIRST_DELAY_CODE) {
            return delays.explain(code);
        }
        let (clause, other) = Clause::from_code(code);
        let mut literals = Explanation::new();
        literals.extend([other.is(false)]);
        match clause {
            Clause::Support(side) => {
                let (window, time) = self.locate(other);
                let members = self.around(window).into_iter().filter_map(|it| it.at(side.of(time)));
                literals.extend(members.map(|it| it.is(true)));
            }
            Clause::Exclusion => literals.extend([implied.is(false)]),
            Clause::Swap(way) => {
                let ((one, time), (rival, then)) = (self.locate(implied), self.locate(other));
                let rest = [
                    Some(implied),
                    self.beside(one, way).at(then),
                    self.beside(rival, way).at(time),
                ];
                literals.extend(rest.into_iter().flatten().map(|it| it.is(false)));
            }
        }
        literals
    }

    /// Traces each robot's route through the true variables, and proposes a next cell where it
    /// breaks off: the one that it had before, or else the nearest to its goal.
    fn decide(&mut self, trail: &Trail<'_>, fuel: &mut Fuel) -> Poll<Option<Literal>> {
        while let Some(ends) = self.ends.get(self.trace.robot) {
            ready!(spend(fuel, 1));
            let Trace { robot, time, window } = *self.trace;
            let here = if time == 0 { ends.start } else { window };
            let moves = Direction::ALL.map(Action::go).into_iter().zip(self.windows[here].beside);
            let choices = moves.chain([(Action::WAIT, here)]).filter_map(|(action, window)| {
                let variable = self.windows[window].at(time + 1)?;
                (trail.value(variable) != Value::FALSE).then_some((action, window, variable))
            });
            let best = choices.max_by_key(|&(_, window, variable)| {
                let value = trail.value(variable);
                (value == Value::TRUE, value == Value::WAS_TRUE, self.windows[window].closes())
            });
            // A true variable has its support, so only the last time has no choice.
            *self.trace = match best {
                None => Trace { robot: robot + 1, ..Trace::default() },
                Some((.., variable)) if trail.value(variable).is_open() => {
                    return Poll::Ready(Some(variable.is(true)));
                }
                Some((action, window, _)) => {
                    self.plan[time as usize * self.ends.len() + robot] = action;
                    Trace { robot, time: time + 1, window }
                }
            };
        }
        Poll::Ready(None)
    }

    fn rewind(&mut self) {
        *self.trace = Trace::default();
    }
}
