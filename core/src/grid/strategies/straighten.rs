//! Lowers the turns of a finished plan by repairs, before it is tidied. Most turns come from
//! detours, which no robot can give up unless others make way.
//!
//! Each repair is kept if its robots' moves and turns add up to no more than before. No robot comes
//! later than the makespan, so the plan's cost stays.

use core::task::{Poll, ready};

use crate::engine::Fuel;
use crate::grid::common::{RobotId, spend};
use crate::grid::incumbent::{Candidate, Then};
use crate::grid::routing::{Aim, Group, Ledger, Order, Outcome, Repair, Repairs, Workspace};
use crate::grid::strategy::{Context, Event, Strategy};

/// It stops after so many repairs for each robot, or so many nodes in all, or a node for each word
/// of its memory.
const REPAIRS_A_ROBOT: usize = 128;
const MOST_NODES: u64 = 1 << 18;

#[derive(Default)]
pub struct Straighten {
    ledger: Ledger,
    loaded: usize,
    repair: Option<Repair>,
    /// The moves and turns that the rest of the group may still make beyond their solo distances.
    allowance: u32,
    repairs: usize,
    nodes: u64,
}

/// A robot's turns, and its moves beyond its solo distance.
fn excess(space: &Workspace<'_>, robot: RobotId) -> u32 {
    u32::from(space.traffic.turns(robot))
        + u32::from(space.traffic.entries[robot].score.moves - space.floor.solos[robot])
}

impl Straighten {
    fn search(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let (steps, generated) = (context.incumbent.steps, context.stats.generated);
        if self.ledger.repairs.is_none()
            && !self.ledger.prepare_repairs(Repairs::Wide, steps, context, fuel)
        {
            return Poll::Ready(Event::Finished);
        }
        // A small buffer means a slow chip, where these repairs would take far longer than the proof.
        let most_nodes = MOST_NODES.min(context.memory.len() as u64);
        let space = &mut Workspace::new(context, &mut self.ledger);
        ready!(space.load_plan(&mut self.loaded, fuel));
        loop {
            let Some(repair) = &mut self.repair else {
                let nodes = self.nodes + space.stats.generated - generated;
                if self.repairs == REPAIRS_A_ROBOT * self.loaded || nodes > most_nodes {
                    return Poll::Ready(Event::Plan(Candidate {
                        then: Then::Retire,
                        ..space.candidate()
                    }));
                }
                ready!(spend(fuel, 4));
                let mut group = Group::pick(space, excess, fuel);
                group.widen(space, fuel);
                self.allowance = group.iter().map(|&robot| excess(space, robot)).sum();
                (self.repair, self.repairs) =
                    (Some(Repair::new(group, space, fuel)), self.repairs + 1);
                continue;
            };
            let Some(robot) = repair.next_robot() else {
                self.repair = None;
                continue;
            };
            let moves = space.floor.solos[robot].saturating_add(self.allowance as u16);
            let aim = Aim {
                order: Order::Turns { moves, turns: (self.allowance as u16).saturating_add(1) },
                latest: steps,
            };
            let is_found = ready!(repair.route_next(aim, space, fuel)) == Outcome::Found;
            match self.allowance.checked_sub(excess(space, robot)).filter(|_| is_found) {
                Some(left) => self.allowance = left,
                None => {
                    repair.undo(space, fuel);
                    self.repair = None;
                }
            }
        }
    }
}

impl Strategy for Straighten {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        // Like tidying, this is no part of the search for a plan, so its nodes are not counted.
        let counts = (context.stats.expanded, context.stats.generated);
        let event = self.search(context, fuel);
        self.nodes += context.stats.generated - counts.1;
        (context.stats.expanded, context.stats.generated) = counts;
        event
    }
}
