//! A map and its robots as the constants that firmware needs.

use std::fmt::Write;

use tinyida::grid::Robot;

use super::rows;
use crate::puzzle::Grid;

/// Rust source for `FLOOR` and `ROBOTS`.
pub fn rust_constants(grid: &Grid) -> String {
    let mut text = String::from(
        "use tinyida::grid::{Cell, Map, Robot};\n\nconst FLOOR: Map = tinyida::map![\n",
    );
    rows(grid).iter().for_each(|row| _ = writeln!(text, "    \"{row}\","));
    let _ = writeln!(text, "];\n\nconst ROBOTS: [Robot; {}] = [", grid.robots().len());
    for Robot { start, goal } in grid.robots() {
        let [start, goal] = [start, goal].map(|it| format!("Cell {{ x: {}, y: {} }}", it.x, it.y));
        let _ = writeln!(text, "    Robot {{ start: {start}, goal: {goal} }},");
    }
    text + "];\n"
}

/// C source for the arguments of `tinyida_start_robots`.
pub fn c_constants(grid: &Grid) -> String {
    let (width, height, robots) = (grid.width, grid.height, grid.robots().len());
    let mut text = format!(
        "#include <stdint.h>\n\nenum {{ WIDTH = {width}, HEIGHT = {height}, ROBOTS = {robots} }};\n\n\
         /* A bit for each cell, set where it is free. */\nstatic const uint8_t map[] = {{\n"
    );
    for bytes in grid.free_bits().chunks(16) {
        let line: String = bytes.iter().map(|byte| format!(" {byte:#04x},")).collect();
        let _ = writeln!(text, " {line}");
    }
    text += "};\n\n/* Each robot's start and goal, as x and y. */\nstatic const uint16_t robots[] = {\n";
    for Robot { start, goal } in grid.robots() {
        let _ = writeln!(text, "  {}, {}, {}, {},", start.x, start.y, goal.x, goal.y);
    }
    text + "};\n"
}
