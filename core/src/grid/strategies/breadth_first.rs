//! Breadth-first search from the starts and from the goals, for a few robots on a few cells.
//!
//! Such a problem can be a puzzle, whose plans are many times as long as any estimate. IDA* and clause
//! learning then pay for every step of the difference, while this visits each configuration once.
//! It notes each by its exact rank, so nothing is lost to a collision.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, fill, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::problem::{Cell, Instance, Robot};
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::{layout, take_all, words_of};

const MOST_ROBOTS: usize = 12;
const MOST_VERTICES: usize = u64::BITS as usize;
/// The map is read in one piece, so it may have only so many cells, walls included.
const MOST_AREA: usize = 1024;
const MOST_CONFIGURATIONS: usize = 1 << 24;
const TRIES_A_UNIT: usize = 8;
const WALL: u8 = u8::MAX;

/// By robot: its vertex, which is the number of its cell among the free ones.
type Configuration = [u8; MOST_ROBOTS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    places: Configuration,
    parent: u32,
}

layout! {
    /// The rest is the queue of nodes.
    struct Parts(configurations: usize) {
        /// By rank: a bit for the search from the starts, and one for that from the goals.
        seen: [u32; (2 * configurations).div_ceil(u32::BITS as usize)],
        /// By vertex and direction.
        beside: [[u8; 4]; MOST_VERTICES],
    }
}

/// The two searches share one queue, and take turns at a layer. The even layers are from the starts.
#[derive(Default)]
pub struct BreadthFirst {
    cleared: usize,
    /// The queue is `head..tail`.
    head: usize,
    tail: usize,
    /// The layers that are done, and where this one and the next end.
    layers: u32,
    ends: [usize; 2],
    /// A successor of the head that the other search has seen, and how far its node has been sought.
    meeting: Option<(Configuration, usize)>,
}

impl BreadthFirst {
    /// The number of configurations, if they are few enough.
    fn configurations(instance: &Instance<'_>) -> Option<usize> {
        let (robots, cells) = (instance.robots.len(), instance.map.free_cells() as usize);
        let area = usize::from(instance.map.width()) * usize::from(instance.map.height());
        (robots <= MOST_ROBOTS && cells <= MOST_VERTICES && area <= MOST_AREA).then_some(())?;
        let count = (0..robots).try_fold(1, |count: usize, it| count.checked_mul(cells - it));
        count.filter(|&it| it <= MOST_CONFIGURATIONS)
    }

    /// Numbers the free cells, and gives the starts and the goals.
    fn survey(instance: &Instance<'_>, beside: &mut [[u8; 4]]) -> [Configuration; 2] {
        let map = instance.map;
        let all = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Cell { x, y }));
        let cells: heapless::Vec<Cell, MOST_VERTICES> = all.filter(|&it| map.is_free(it)).collect();
        let vertex = |cell| cells.iter().position(|&it| it == cell).map_or(WALL, |it| it as u8);
        for (beside, &cell) in beside.iter_mut().zip(&cells) {
            *beside = Direction::ALL.map(|way| vertex(Action::go(way).from(cell)));
        }
        let ends = |end: fn(&Robot) -> Cell| {
            core::array::from_fn(|robot| instance.robots.get(robot).map_or(0, |it| vertex(end(it))))
        };
        [ends(|it| it.start), ends(|it| it.goal)]
    }

    /// Writes the plan through the head and the node that it met, after the queue.
    fn write(
        &self,
        met: usize,
        robots: usize,
        beside: &[[u8; 4]],
        queue: &mut [Node],
    ) -> Option<()> {
        let (nodes, spare) = queue.split_at_mut(self.tail);
        let (steps, middle) = (self.layers as usize + 1, self.layers.div_ceil(2) as usize);
        let plan: &mut [Action] = cast_slice_mut(spare).get_mut(..robots * steps)?;
        let mut write_step = |step: usize, from: Node, to: Node| {
            for (robot, action) in plan[step * robots..][..robots].iter_mut().enumerate() {
                let ways = beside[usize::from(from.places[robot])];
                let way = ways.iter().position(|&it| it == to.places[robot]);
                *action = way.map_or(Action::WAIT, |it| Action::go(Direction::ALL[it]));
            }
        };
        let (mut early, mut late) = (nodes[self.head], nodes[met]);
        if self.layers % 2 == 1 {
            (early, late) = (late, early);
        }
        write_step(middle, early, late);
        for step in (0..middle).rev() {
            write_step(step, nodes[early.parent as usize], early);
            early = nodes[early.parent as usize];
        }
        for step in middle + 1..steps {
            write_step(step, late, nodes[late.parent as usize]);
            late = nodes[late.parent as usize];
        }
        Some(())
    }
}

/// Notes that one of the searches has seen a configuration, and says whether each had before.
fn see(places: &[u8], vertices: usize, search: usize, seen: &mut [u32]) -> [bool; 2] {
    let (mut rank, mut taken) = (0, 0u64);
    for (robot, &place) in places.iter().enumerate() {
        let taken_below = (taken & ((1 << place) - 1)).count_ones() as usize;
        rank = rank * (vertices - robot) + usize::from(place) - taken_below;
        taken |= 1 << place;
    }
    let (word, shift) = (&mut seen[2 * rank / u32::BITS as usize], 2 * rank % u32::BITS as usize);
    let before = core::mem::replace(word, *word | 1 << (shift + search)) >> shift;
    [before & 1 != 0, before & 2 != 0]
}

/// Visits each configuration that is one step from this one, and gives the moves that it tried.
fn for_each_successor(
    from: &[u8],
    beside: &[[u8; 4]],
    following: bool,
    mut visit: impl FnMut(&Configuration),
) -> usize {
    let (mut to, mut next_choice) = ([0; MOST_ROBOTS], [0; MOST_ROBOTS + 1]);
    let (mut robot, mut tries) = (0, 0);
    loop {
        if robot == from.len() {
            visit(&to);
        }
        if robot == from.len() || next_choice[robot] == Action::COUNT {
            next_choice[robot] = 0;
            let Some(previous) = robot.checked_sub(1) else { return tries };
            robot = previous;
            continue;
        }
        let here = from[robot];
        let there = *beside[usize::from(here)].get(next_choice[robot]).unwrap_or(&here);
        (next_choice[robot], tries) = (next_choice[robot] + 1, tries + 1);
        let clashes =
            |other: usize| to[other] == there || (to[other], from[other]) == (here, there);
        if there != WALL
            && (following || there == here || !from.contains(&there))
            && !(0..robot).any(clashes)
        {
            (to[robot], robot) = (there, robot + 1);
        }
    }
}

impl Strategy for BreadthFirst {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, memory, stats, .. } = context;
        let (robots, vertices) = (instance.robots.len(), instance.map.free_cells() as usize);
        let fits = |&count: &usize| Parts::words(count) + words_of::<Node>(2) <= memory.len();
        let Some(count) = Self::configurations(instance).filter(fits) else {
            return Event::OUT_OF_MEMORY;
        };
        let Parts { seen, beside, rest } = Parts::carve(count, memory);
        let queue: &mut [Node] = take_all(rest);
        ready!(fill(seen, 0, &mut self.cleared, fuel));
        let end_of = |nodes| Parts::words(count) + words_of::<Node>(nodes);
        if self.tail == 0 {
            ready!(spend(fuel, 4 * vertices as Fuel));
            for (search, places) in Self::survey(instance, beside).into_iter().enumerate() {
                queue[search] = Node { places, parent: 0 };
                if see(&places[..robots], vertices, search, seen)[0] {
                    return Poll::Ready(Event::Plan(Candidate::new(end_of(2), 0)));
                }
            }
            (self.tail, self.ends) = (2, [1, 2]);
        }
        loop {
            ready!(spend(fuel, 1));
            if let Some((places, met)) = self.meeting {
                // With no meeting before, it is in the other search's newest layer.
                if queue[met].places != places {
                    self.meeting = Some((places, met + 1));
                    continue;
                }
                let Some(()) = self.write(met, robots, beside, queue) else { break };
                return Poll::Ready(Event::Plan(Candidate::new(
                    end_of(self.tail),
                    self.layers + 1,
                )));
            }
            if self.head == self.ends[0] {
                (self.layers, self.ends) = (self.layers + 1, [self.ends[1], self.tail]);
                return Poll::Ready(match self.layers + 1 {
                    _ if self.ends[0] == self.tail => Event::Unsolvable,
                    lower if lower > context.incumbent.lower => Event::Bound(lower),
                    _ => Event::Headway,
                });
            }
            let (from, parent) = (queue[self.head].places, self.head as u32);
            let search = self.layers as usize % 2;
            let tries =
                for_each_successor(&from[..robots], beside, instance.following, |&places| {
                    let was_seen = see(&places[..robots], vertices, search, seen);
                    if was_seen[1 - search] {
                        self.meeting = Some((places, self.ends[0]));
                    } else if !was_seen[search] {
                        if let Some(node) = queue.get_mut(self.tail) {
                            *node = Node { places, parent };
                        }
                        (self.tail, stats.generated) = (self.tail + 1, stats.generated + 1);
                    }
                });
            if self.tail > queue.len() {
                break;
            }
            stats.note_words(end_of(self.tail));
            stats.expanded += 1;
            self.head += usize::from(self.meeting.is_none());
            *fuel -= (tries / TRIES_A_UNIT) as Fuel;
        }
        Event::OUT_OF_MEMORY
    }
}
