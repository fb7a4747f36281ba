//! A fleet's set-up: it draws the plane of free cells, and finds each robot's solo distance.

use bytemuck::Zeroable;

use super::ripple::{NEVER, Ripple};
use super::site::{Site, Sizes};
use super::traffic::Entry;
use crate::engine::Fuel;
use crate::grid::index::RobotId;
use crate::grid::problem::Task;

/// Draws one row of the map.
pub(super) fn draw(task: &Task<'_>, row: u16, memory: &mut [u32], fuel: &mut Fuel) {
    const CELLS_A_UNIT: u16 = 8;
    let (geometry, plane) = (Sizes::of(task).geometry, Site::free_plane(task, memory));
    if row == 0 {
        plane.fill(0);
    }
    geometry.draw_row(&task.map, row, plane);
    *fuel -= Fuel::from(task.map.width() / CELLS_A_UNIT);
}

pub(super) struct Measuring {
    robot: RobotId,
    ripple: Option<Ripple>,
}

impl Measuring {
    pub const START: Self = Self { robot: RobotId(0), ripple: None };

    /// Does one piece of the work, raising `lower` to each distance that it finds. After the last it
    /// says whether every robot can reach its goal.
    pub fn work(&mut self, site: &mut Site<'_>, lower: &mut u32, fuel: &mut Fuel) -> Option<bool> {
        let (robot, traffic) = (self.robot, &mut site.traffic);
        let ripple = self.ripple.get_or_insert(Ripple::new(traffic.start(robot), None));
        let solo = ripple.seek(traffic.goal(robot), &site.floor, site.scratch, fuel)?;
        if solo == NEVER {
            return Some(false);
        }
        *lower = solo.max(*lower);
        let solo = solo.min(u16::MAX.into()) as u16;
        traffic.entries[robot] = Entry { solo, rival: robot, ..Entry::zeroed() };
        (self.robot.0, self.ripple) = (robot.0 + 1, None);
        (self.robot.index() == traffic.entries.len()).then_some(true)
    }
}
