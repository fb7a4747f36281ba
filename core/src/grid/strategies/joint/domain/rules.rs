//! Which actions are worth trying.
//!
//! Most shortest plans differ only in when and where a robot with time to spare waits or wanders.
//! So pick one as the *canonical plan*: among the shortest plans take those with the fewest moves,
//! and of those one whose moves are made earliest. A rule may leave out any action that the
//! canonical plan cannot contain. Each holds for any number of robots.

use super::{Digit, Joint, Last, Member, State};
use crate::direction::Directions;
use crate::grid::strategies::joint::graph::Vertex;

impl<K, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// The actions that the rules leave to one member.
    pub(super) fn options(&self, state: &State<N>, member: Member) -> Digit {
        let (here, last) = (state.at[member], state.last[member]);
        let (links, home) = (self.links[here], self.distance(member, here));

        // The neighbouring cells that another member holds, or has just left. With following they
        // matter only near a junction, for the reason that rule 2 gives.
        let (mut held, mut vacated) = (Directions::NONE, Directions::NONE);
        if !self.following || links.is_near_junction() {
            // Most others are too far away, which their distances to this goal show cheaply.
            let may_be_near = |there: &Vertex| self.distance(member, *there).abs_diff(home) <= 2;
            for other in self.others(member) {
                let there = state.at[other];
                if !may_be_near(&there) {
                    continue;
                }
                held |= links.towards(here, there);
                if let (false, Last::Moved(way)) = (self.following, state.last[other]) {
                    let left = self.links[there].neighbour(there, way.opposite());
                    vacated |= links.towards(here, left);
                }
            }
        }

        // Rule 1: move at once, or follow somebody. After a wait, a robot enters only a cell that
        // it could not have entered a step earlier, or it would have. It turns back only to a cell
        // that another has taken meanwhile, or it could have stayed there and saved two moves.
        // Without following, nobody can have taken that cell so soon.
        let at_once = match last {
            Last::Unknown => Directions::ALL,
            Last::Waited => Directions::NONE,
            Last::Moved(way) => !Directions::only(way.opposite()),
        };
        let ways = if self.following { at_once | held } else { (at_once | vacated) & !held };

        // Rule 2: wait only on the goal or near a junction. By rule 1, a robot that waits off its
        // goal will leave by following another. In a corridor that other has itself waited or is
        // turning back, so it follows a third, and so on. This chain has at most k robots, and can
        // end only at a junction. Without following, a robot may also queue behind a neighbour.
        let may_wait = home == 0 || links.is_near_junction() || !held.is_empty();

        let (ways, mut nearer) = (ways & links.open(), Directions::NONE);
        for way in ways {
            if self.distance(member, links.neighbour(here, way)) < home {
                nearer |= Directions::only(way);
            }
        }
        Digit::new(nearer, may_wait, ways & !nearer, last)
    }
}
