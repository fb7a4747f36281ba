//! One step of a scene as lines of text.

use std::collections::HashMap;
use std::ops::Range;

use crossterm::style::{Color, Stylize};
use tinyida::grid::Cell;

use super::scene::Scene;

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
    marks: HashMap<Cell, Mark>,
    /// The columns of text for a labelled cell: the longest label and a space.
    pub cell_width: usize,
}

fn colour(piece: usize) -> Color {
    COLOURS[piece % COLOURS.len()]
}

impl<'a> Frame<'a> {
    pub fn new(scene: &'a Scene<'a>, time: usize) -> Self {
        let pieces = || scene.pieces.iter().enumerate();
        let goals = pieces().map(|(index, piece)| (piece.goal, Mark::Goal(index)));
        let places = pieces().map(|(index, piece)| (piece.path[time], Mark::Piece(index)));
        let longest = scene.pieces.iter().map(|piece| piece.label.len()).max().unwrap_or(1);
        let cell_width = if scene.map.is_some() { longest + 1 } else { 3 };
        Self { scene, marks: goals.chain(places).collect(), cell_width }
    }

    /// A cell's text, and its colour if it has one.
    fn look(&self, cell: Cell) -> (String, Option<Color>) {
        let (pieces, width) = (&self.scene.pieces, self.cell_width);
        let padded = |text: &str| format!("{text:>0$} ", width - 1);
        match (self.scene.map, self.marks.get(&cell)) {
            (None, Some(&Mark::Piece(tile))) => {
                let is_home = pieces[tile].goal == cell;
                (format!("{:>width$}", pieces[tile].label), is_home.then_some(Color::DarkGreen))
            }
            (None, _) => (format!("{:>width$}", "_"), None),
            (_, Some(&Mark::Piece(robot))) => (padded(&pieces[robot].label), Some(colour(robot))),
            (Some(grid), Some(&Mark::Goal(robot))) => {
                let capital = pieces[robot].label.to_uppercase();
                (padded(if grid.has_letters() { &capital } else { "+" }), Some(colour(robot)))
            }
            (Some(grid), None) if grid.is_free(cell) => (padded("."), None),
            (Some(_), None) => ("#".repeat(width), None),
        }
    }

    /// Part of a row of cells, with labels.
    pub fn labelled(&self, y: u16, columns: Range<u16>, coloured: bool) -> String {
        let cells = columns.map(|x| match self.look(Cell { x, y }) {
            (text, Some(colour)) if coloured => text.with(colour).bold().to_string(),
            (text, _) => text,
        });
        cells.collect::<String>().trim_end().into()
    }

    /// Part of row `y` and of the row below it, in one line. A character is about twice as high as
    /// it is wide, so its halves show two cells as squares of colour.
    pub fn overview(&self, y: u16, columns: Range<u16>) -> String {
        let shade = |cell: Cell| match self.marks.get(&cell) {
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
