//! Builds the [`Graph`] in slices: links, then waiting places, then each robot's distances.

use super::graph::{Ends, Graph, Links, NO_CORRIDOR, UNREACHED};
use super::{Cell, Problem};
use crate::engine::{Fuel, fill_sliced};

pub(super) enum Survey {
    /// `above` counts the free cells before the one above `at`, as `number` does for `at` itself.
    Link {
        at: Cell,
        number: u32,
        above: u32,
    },
    Junctions {
        cell: usize,
    },
    Forget {
        done: usize,
    },
    Flood {
        robot: usize,
        head: usize,
        tail: usize,
    },
}

impl Survey {
    pub const START: Self = Self::Link { at: Cell { x: 0, y: 0 }, number: 0, above: 0 };

    /// Works as the fuel allows, and says when it is done. It needs a spare word for each cell.
    #[inline(never)]
    pub fn step(
        &mut self,
        problem: &Problem<'_>,
        ends: &mut Ends,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> bool {
        let (links, bends, distances, queue) = Graph::carve(problem, memory);
        let robots = problem.robots.len();
        while *fuel > 0 {
            match self {
                Self::Link { at, .. } if at.y == problem.map.height() => {
                    *self = Self::Junctions { cell: 0 };
                }
                Self::Link { at, number, above } => {
                    link(problem, ends, links, *at, number, above);
                    at.x += 1;
                    if at.x == problem.map.width() {
                        *at = Cell { x: 0, y: at.y + 1 };
                    }
                }
                Self::Junctions { cell } if *cell == links.len() => {
                    *self = Self::Forget { done: 0 }
                }
                Self::Junctions { cell } => {
                    if is_near_junction(links, *cell as u32, robots - 1) {
                        links[*cell].set_near_junction();
                    }
                    bends[*cell] = bend(links[*cell], *cell as u32);
                    *cell += 1;
                }
                Self::Forget { done } => {
                    if fill_sliced(distances, UNREACHED, done, fuel) {
                        *self = Self::Flood { robot: 0, head: 0, tail: 0 };
                    }
                    continue;
                }
                Self::Flood { robot, .. } if *robot == robots => return true,
                Self::Flood { robot, head, tail } => {
                    let distances = &mut distances[*robot * links.len()..];
                    if *tail == 0 {
                        (queue[0], *tail) = (ends.goals[*robot], 1);
                        distances[queue[0] as usize] = 0;
                    }
                    let cell = queue[*head];
                    let farther = (distances[cell as usize] + 1).min(UNREACHED - 1);
                    for (_, next) in links[cell as usize].neighbours(cell) {
                        if distances[next as usize] == UNREACHED {
                            (distances[next as usize], queue[*tail]) = (farther, next);
                            *tail += 1;
                        }
                    }
                    *head += 1;
                    if head == tail {
                        (*robot, *head, *tail) = (*robot + 1, 0, 0);
                    }
                }
            }
            *fuel -= 1;
        }
        false
    }
}

fn link(
    problem: &Problem<'_>,
    ends: &mut Ends,
    links: &mut [Links],
    at: Cell,
    number: &mut u32,
    above: &mut u32,
) {
    let free_above = problem.map.is_free(Cell { y: at.y.wrapping_sub(1), ..at });
    if problem.map.is_free(at) {
        let free_left = problem.map.is_free(Cell { x: at.x.wrapping_sub(1), ..at });
        links[*number as usize] = bytemuck::Zeroable::zeroed();
        for (free, direction, apart) in [(free_above, 0, *number - *above), (free_left, 1, 1)] {
            if free {
                links[*number as usize].connect(direction, apart);
                links[(*number - apart) as usize].connect(3 - direction, apart);
            }
        }
        for (index, robot) in problem.robots.iter().enumerate() {
            if robot.start == at {
                ends.starts[index] = *number;
            }
            if robot.goal == at {
                ends.goals[index] = *number;
            }
        }
        *number += 1;
    }
    *above += u32::from(free_above);
}

fn bend(links: Links, cell: u32) -> i16 {
    if links.degree() != 2 || links.is_near_junction() {
        return NO_CORRIDOR;
    }
    links.neighbours(cell).map(|(_, next)| next.wrapping_sub(cell) as i16).sum()
}

/// Whether a corridor leads from the cell to a junction in 1 to `reach` steps.
fn is_near_junction(links: &[Links], cell: u32, reach: usize) -> bool {
    links[cell as usize].neighbours(cell).any(|(_, mut here)| {
        let mut before = cell;
        for _ in 0..reach {
            let links = links[here as usize];
            if links.degree() > 2 {
                return true;
            }
            let onward = links.neighbours(here).find(|&(_, next)| next != before);
            let Some((_, next)) = onward else { break };
            (before, here) = (here, next);
        }
        false
    })
}
