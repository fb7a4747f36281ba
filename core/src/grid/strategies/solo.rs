//! Lays the [`Floor`], and finds each robot's distance if it were alone. Others can only slow a
//! robot down, so those are a lower bound, and a robot that is walled off leaves no plan.

use core::task::{Poll, ready};

use crate::Status;
use crate::engine::Fuel;
#[cfg(feature = "fleets")]
use crate::grid::common::Wavefront;
use crate::grid::common::{Flood, Floor, FloorParts, Geometry, RobotId, fill, spend};
use crate::grid::problem::MAX_STEPS;
use crate::grid::strategy::{Context, Event, Strategy};

const CELLS_A_UNIT: Fuel = 32;

enum Search {
    Flood(Flood),
    /// For a floor that has no room for a table of distances.
    #[cfg(feature = "fleets")]
    Wavefront(Wavefront),
}

#[derive(Default)]
pub struct SoloDistances {
    cleared: usize,
    rows: u16,
    bound: u32,
    robot: RobotId,
    search: Option<Search>,
}

impl Strategy for SoloDistances {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, tables, memory, stats, .. } = context;
        let (geometry, robots) = (Geometry::of(&instance.map), instance.robots.len());
        let words = FloorParts::words(&geometry, robots, *tables);
        if *tables == 0
            && !(context.options.has_fleets() && words + 2 * geometry.words <= memory.len())
        {
            return Event::OUT_OF_MEMORY;
        }
        stats.note_words(words);
        let labelled = words - *tables * geometry.words;
        ready!(fill(&mut memory[..labelled], 0, &mut self.cleared, fuel));
        while self.rows < instance.map.height() {
            ready!(spend(fuel, 1 + Fuel::from(instance.map.width()) / CELLS_A_UNIT));
            let free = FloorParts::carve(&geometry, robots, *tables, memory).free;
            geometry.draw_row(&instance.map, self.rows, free);
            self.rows += 1;
        }
        let (mut floor, scratch) = Floor::new(instance, *tables, memory);
        while self.robot.index() < robots {
            let (robot, before) = (self.robot, *fuel);
            let solo = match self.search.get_or_insert_with(|| match *tables {
                #[cfg(feature = "fleets")]
                0 => Search::Wavefront(Wavefront::new(
                    geometry.spot(instance.robots[robot].start),
                    None,
                )),
                _ => Search::Flood(Flood::new(robot, &floor.distances)),
            }) {
                Search::Flood(flood) => flood.step(instance, &mut floor, scratch, fuel),
                #[cfg(feature = "fleets")]
                Search::Wavefront(wave) => {
                    let goal = geometry.spot(instance.robots[robot].goal);
                    wave.step(goal, (&geometry, floor.free), scratch, fuel)
                }
            };
            stats.generated += (before - *fuel) as u64;
            let Some(solo) = ready!(solo) else { return Poll::Ready(Event::Unsolvable) };
            floor.solos[robot] = solo.min(u16::MAX.into()) as u16;
            (self.robot.0, self.search) = (robot.0 + 1, None);
            if solo > MAX_STEPS && instance.is_sum() {
                return Poll::Ready(Event::Failed(Status::OutOfDepth));
            }
            self.bound = instance.add(self.bound, solo);
            if self.bound > context.incumbent.lower {
                return Poll::Ready(Event::Bound(self.bound));
            }
        }
        Poll::Ready(Event::Finished)
    }
}
