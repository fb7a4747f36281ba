//! Takes the needless moves, waits and turns out of the incumbent's plan. Each robot in turn gets
//! its best route among all the others, until none can do better. That is the one with the fewest
//! moves, then the first to arrive, and then the one with the fewest turns. Under the sum of costs,
//! no robot may arrive later than it does.
//!
//! That ends, because each change makes one route better and leaves the others alone.

use core::task::{Poll, ready};

use crate::engine::Fuel;
use crate::grid::common::{Action, RobotId, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::routing::{Aim, Ledger, Order, Outcome, Router, Standing, Workspace};
use crate::grid::strategy::{Context, Event, Strategy};

/// After so many nodes it leaves the turns as they are. Each route that it straightens may free a
/// better one for any other robot, so a large fleet would go round many more times.
const MOST_STRAIGHTENING: u64 = 1 << 22;

#[derive(Default)]
pub struct Tidy {
    ledger: Ledger,
    round: Round,
}

/// How far it has got round the robots.
#[derive(Default)]
struct Round {
    /// The robots whose routes have been scored.
    scored: usize,
    robot: RobotId,
    is_straightening: bool,
    search: Option<(Aim, Router)>,
    /// The robots in a row that have their best routes.
    settled: usize,
    /// The nodes of its searches so far.
    nodes: u64,
}

impl Round {
    /// A robot is left as it is if the memory is too small to route it.
    fn improve(
        &mut self,
        space: &mut Workspace<'_>,
        plan: Candidate,
        fuel: &mut Fuel,
    ) -> Poll<Event> {
        let (robots, is_sum) = (space.traffic.entries.len(), space.traffic.instance.is_sum());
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
            let Some((aim, router)) = &mut self.search else {
                ready!(spend(fuel, 1));
                if space.traffic.actions.iter().rev().take(robots).all(|&it| it == Action::WAIT)
                    && plan.steps > 0
                {
                    return Poll::Ready(Event::Plan(plan));
                }
                self.search = self.aim(space).map(|aim| (aim, Router::default()));
                match self.search {
                    Some(_) => space.rip_up(robot, fuel),
                    None => self.pass(robots),
                }
                continue;
            };
            let before = space.stats.generated;
            let outcome = router.step(robot, *aim, space, fuel);
            self.nodes += space.stats.generated - before;
            if ready!(outcome) == Outcome::Found {
                space.adopt(robot, Standing::ROUTED, fuel);
                self.settled = 0;
            } else {
                space.restore(robot, Standing::ROUTED, fuel);
            }
            self.search = None;
            self.pass(robots);
            let arrival = space.traffic.entries[robot].score.arrival;
            if is_sum && arrival < score.arrival {
                return Poll::Ready(Event::Saved((score.arrival - arrival).into()));
            }
        }
        Poll::Ready(Event::Plan(Candidate { is_tidy: true, ..plan }))
    }

    /// What to look for now; `None` if the robot cannot do better in that.
    fn aim(&self, space: &Workspace<'_>) -> Option<Aim> {
        let (robot, traffic) = (self.robot, &space.traffic);
        let (score, ends) = (traffic.entries[robot].score, traffic.instance.robots[robot]);
        let arrival = score.arrival.into();
        if self.is_straightening {
            let (turns, fewest) =
                (traffic.turns(robot), ends.start.x != ends.goal.x && ends.start.y != ends.goal.y);
            let order = Order::Turns { moves: score.moves, turns };
            let is_worth_it = turns > fewest.into() && self.nodes < MOST_STRAIGHTENING;
            return is_worth_it.then_some(Aim { order, latest: arrival });
        }
        let latest = if traffic.instance.is_sum() { arrival } else { space.ledger.deadline };
        (score.arrival > space.floor.solos[robot])
            .then_some(Aim { order: Order::Score(score), latest })
    }

    /// Goes on from a robot's moves to its turns, and from those to the next robot.
    fn pass(&mut self, robots: usize) {
        self.is_straightening = !self.is_straightening;
        if !self.is_straightening {
            self.settled += 1;
            self.robot = RobotId::new(if self.robot.index() + 1 < robots {
                self.robot.index() + 1
            } else {
                0
            });
        }
    }
}

impl Strategy for Tidy {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let plan = Candidate::new(context.memory.len(), context.incumbent.steps);
        if !self.ledger.work_in_place(context) {
            return Poll::Ready(Event::Plan(Candidate { is_tidy: true, ..plan }));
        }
        // Tidying is no part of the search for a plan, so its nodes are not counted.
        let counts = (context.stats.expanded, context.stats.generated);
        let event = self.round.improve(&mut Workspace::new(context, &mut self.ledger), plan, fuel);
        (context.stats.expanded, context.stats.generated) = counts;
        event
    }
}
