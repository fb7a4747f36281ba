//! One step of a scene as lines of text.

use std::collections::BTreeMap;
use std::ops::Range;

use crossterm::style::{Color, Stylize};
use tinyida::grid::Cell;
use tinyida_host::draw::Scene;

const COLOURS: [Color; 6] = [
    Color::DarkRed,
    Color::DarkBlue,
    Color::DarkGreen,
    Color::DarkMagenta,
    Color::DarkCyan,
    Color::DarkYellow,
];
// Greys of the 256-colour palette, which no terminal theme changes.
const WALL: Color = Color::AnsiValue(238);
const GOAL: Color = Color::AnsiValue(250);
const FLOOR: Color = Color::AnsiValue(255);

/// What a cell shows. A piece hides the goal under it.
#[derive(Clone, Copy)]
enum Mark {
    Piece(usize),
    Goal(usize),
}

pub struct Frame<'a> {
    scene: &'a Scene<'a>,
    /// By row, then column.
    marks: BTreeMap<(u16, u16), Mark>,
    /// The columns of text for a labelled cell: the longest label and a space.
    pub cell_width: usize,
}

fn colour(piece: usize) -> Color {
    COLOURS[piece % COLOURS.len()]
}

impl<'a> Frame<'a> {
    pub fn new(scene: &'a Scene<'a>, time: usize) -> Self {
        let pieces = || scene.pieces.iter().enumerate();
        let goals = pieces().map(|(index, piece)| (piece.goal(time), Mark::Goal(index)));
        let places = pieces().map(|(index, piece)| (piece.path[time], Mark::Piece(index)));
        let longest = scene.pieces.iter().map(|piece| piece.label.len()).max().unwrap_or(1);
        let cell_width = if scene.map.is_some() { longest + 1 } else { 3 };
        let mut marks = BTreeMap::new();
        marks.extend(goals.chain(places).map(|(Cell { x, y }, mark)| ((y, x), mark)));
        Self { scene, marks, cell_width }
    }

    fn padded(&self, text: &str) -> String {
        match self.scene.map {
            Some(_) => format!("{text:>0$} ", self.cell_width - 1),
            None => format!("{text:>0$}", self.cell_width),
        }
    }

    /// A marked cell's text, and its colour if it has one.
    fn look(&self, cell: Cell, mark: Mark) -> (String, Option<Color>) {
        let pieces = &self.scene.pieces;
        match (self.scene.map, mark) {
            (None, Mark::Piece(tile)) => {
                let is_home = pieces[tile].goal(0) == cell;
                (self.padded(&pieces[tile].label), is_home.then_some(Color::DarkGreen))
            }
            (None, Mark::Goal(_)) => (self.padded("_"), None),
            (_, Mark::Piece(robot)) => (self.padded(&pieces[robot].label), Some(colour(robot))),
            (Some(_), Mark::Goal(robot)) => {
                let capital = pieces[robot].label.to_uppercase();
                (
                    self.padded(if self.scene.has_numbered_robots() { "+" } else { &capital }),
                    Some(colour(robot)),
                )
            }
        }
    }

    /// Part of a row of cells, with labels.
    pub fn labelled(&self, y: u16, columns: Range<u16>, coloured: bool) -> String {
        let floor = self.padded(if self.scene.map.is_some() { "." } else { "_" });
        let (wall, mut line) = ("#".repeat(self.cell_width), String::new());
        let mut marks = self.marks.range((y, columns.start)..(y, columns.end)).peekable();
        for cell in columns.map(|x| Cell { x, y }) {
            let mark = marks.next_if(|&(&place, _)| place == (y, cell.x));
            match mark.map(|(_, &mark)| self.look(cell, mark)) {
                Some((text, Some(colour))) if coloured => {
                    line += &text.with(colour).bold().to_string()
                }
                Some((text, _)) => line += &text,
                None if self.scene.map.is_none_or(|grid| grid.is_free(cell)) => line += &floor,
                None => line += &wall,
            }
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// Part of row `y` and of the row below it, in one line. A character is about twice as high as
    /// it is wide, so its halves show two cells as squares of colour.
    pub fn overview(&self, y: u16, columns: Range<u16>) -> String {
        let shade = |cell: Cell| match self.marks.get(&(cell.y, cell.x)) {
            _ if cell.y >= self.scene.height => Color::Reset,
            Some(&Mark::Piece(piece)) => colour(piece),
            Some(Mark::Goal(_)) => GOAL,
            None if self.scene.map.is_none_or(|grid| grid.is_free(cell)) => FLOOR,
            None => WALL,
        };
        let pair = |x| '▀'.with(shade(Cell { x, y })).on(shade(Cell { x, y: y + 1 })).to_string();
        columns.map(pair).collect()
    }
}
