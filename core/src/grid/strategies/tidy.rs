//! Takes the needless moves and waits out of the incumbent's plan. Each robot in turn gets its best
//! route among all the others, until none can do better.
//!
//! That ends, because each change saves moves, or saves waits and adds no moves.

use core::task::{Poll, ready};

use crate::engine::Fuel;
use crate::grid::common::{Action, RobotId, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::routing::{Aim, Ledger, Outcome, Router, Standing, Workspace};
use crate::grid::strategy::{Context, Event, Strategy};

#[derive(Default)]
pub struct Tidy {
    ledger: Ledger,
    /// The robots whose routes have been scored.
    scored: usize,
    robot: RobotId,
    router: Option<Router>,
    /// The robots in a row that have their best routes.
    settled: usize,
}

impl Tidy {
    /// Says whether the plan is tidy. If not, it has become shorter. A robot is left as it is if the
    /// memory is too small to route it.
    fn improve(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<bool> {
        let space = &mut Workspace::new(context, &mut self.ledger);
        let robots = space.traffic.entries.len();
        while self.scored < robots {
            ready!(spend(fuel, 1));
            if self.scored == 0 {
                space.clear();
            }
            space.restore(RobotId::new(self.scored), Standing::ROUTED, fuel);
            self.scored += 1;
        }
        while self.settled < robots {
            let (robot, score) = (self.robot, space.traffic.entries[self.robot].score);
            if let Some(router) = &mut self.router {
                if ready!(router.step(robot, Aim { beat: Some(score) }, space, fuel))
                    == Outcome::Found
                {
                    space.adopt(robot, Standing::ROUTED, fuel);
                    self.settled = 0;
                } else {
                    space.restore(robot, Standing::ROUTED, fuel);
                }
                self.router = None;
                let mut last_row = space.traffic.actions.iter().rev().take(robots);
                if last_row.all(|&action| action == Action::WAIT) {
                    return Poll::Ready(false);
                }
            } else {
                ready!(spend(fuel, 1));
                if score.arrival > space.floor.solos[robot] {
                    space.rip_up(robot, fuel);
                    self.router = Some(Router::default());
                    continue;
                }
            }
            self.settled += 1;
            self.robot =
                RobotId::new(if robot.index() + 1 < robots { robot.index() + 1 } else { 0 });
        }
        Poll::Ready(true)
    }
}

impl Strategy for Tidy {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        // Tidying is no part of the search for a plan, so its nodes are not counted.
        let counts = (context.stats.expanded, context.stats.generated);
        let is_tidy = match self.ledger.work_in_place(context) {
            true => self.improve(context, fuel),
            false => Poll::Ready(true),
        };
        (context.stats.expanded, context.stats.generated) = counts;
        let (first_word, steps) = (context.memory.len(), context.incumbent.steps);
        is_tidy.map(|is_tidy| Event::Plan(Candidate { first_word, steps, is_tidy }))
    }
}
