//! A plan as a self-contained SVG animation. It has its own background, to suit any page.

use tinyida::grid::Cell;

use super::{Piece, Scene};
use crate::puzzle::Grid;

pub(super) const PAPER: &str = "#f6f3ea";
pub(super) const INK: &str = "#22262e";
/// Dark enough for white letters, and for outlines on the paper.
pub(super) const COLOURS: [&str; 8] =
    ["#c2410c", "#1d63c4", "#15803d", "#9333b8", "#b8124f", "#0e7490", "#7c5a10", "#475569"];
const WALL: &str = "#5b6472";
const AWAY: &str = "#1d63c4";
const HOME: &str = "#15803d";
/// Drawing units in a cell.
const UNIT: usize = 20;
const STEP_SECONDS: f64 = 0.3;
/// Steps for which the first and last positions are held.
const HOLD: usize = 4;

/// A user's text, kept as text. XML has no way to write most control characters.
pub(super) fn text(raw: &str) -> String {
    let is_unwritable = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&raw.replace(is_unwritable, " ")).into_owned()
}

/// The opening tag, title and background of a picture.
pub(super) fn open(width: usize, height: usize, scale: f64, title: &str) -> String {
    let (title, [wide, high]) = (text(title), [width, height].map(|it| it as f64 * scale));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{wide:.0}' height='{high:.0}' viewBox='0 0 {width} {height}' \
         role='img' font-family='sans-serif' text-anchor='middle'>\n<title>{title}</title>\n\
         <rect width='{width}' height='{height}' rx='4' fill='{PAPER}' stroke='{WALL}'/>\n"
    )
}

pub fn animation(scene: &Scene<'_>, title: &str) -> String {
    let (columns, rows) = (UNIT * usize::from(scene.width), UNIT * usize::from(scene.height));
    let font = (columns.max(rows) / 24).max(7);
    let (width, height) = ((columns + font).max(11 * font), rows + 3 * font);
    let pixels = (24 * usize::from(scene.width.max(scene.height))).clamp(320, 1200);
    let mut svg = open(width, height, pixels as f64 / width.max(height) as f64, title);
    let clock = Clock { steps: scene.steps };
    svg += &format!(
        "<g transform='translate({} {})' font-weight='bold'>\n",
        (width - columns) / 2,
        font / 2
    );
    if let Some(grid) = scene.map {
        svg += &format!(
            "<rect width='{columns}' height='{rows}' fill='#fff' stroke='{WALL}'/>\n{}",
            walls(grid)
        );
    }
    for (piece, colour) in scene.pieces.iter().zip(COLOURS.iter().cycle()) {
        let (label, colour) =
            (piece.label.to_uppercase(), if scene.map.is_some() { colour } else { WALL });
        svg += &format!(
            "<g transform='translate({})'><rect x='1.5' y='1.5' width='17' height='17' rx='2' fill='none' \
             stroke='{colour}' stroke-dasharray='3 1.5'/><text x='10' y='13.5' font-size='10' fill='{colour}'>{label}</text></g>\n",
            corner(piece.goal)
        );
    }
    for (piece, colour) in scene.pieces.iter().zip(COLOURS.iter().cycle()) {
        let body = match scene.map {
            Some(_) => format!("<circle cx='10' cy='10' r='7.5' fill='{colour}'/>"),
            None => tile(piece, &clock),
        };
        svg += &format!(
            "<g transform='translate({})'>{body}<text x='10' y='13.5' font-size='10' fill='#fff'>{}</text>\
             <animateTransform attributeName='transform' type='translate' {}/></g>\n",
            corner(piece.path[0]),
            piece.label,
            clock.track(|time| corner(piece.path[time]))
        );
    }
    svg += &format!(
        "</g>\n<g font-size='{font}' fill='{INK}' transform='translate({} {})'>\n",
        width / 2,
        height - font
    );
    for time in 0..=scene.steps {
        let (opacity, counter) = (u8::from(time == 0), scene.counter(time));
        let from = if time == 0 { 0.0 } else { clock.fraction(time) };
        let until = if time == scene.steps { 1.0 } else { clock.fraction(time + 1) };
        svg += &format!(
            "<text opacity='{opacity}'>{counter}<animate attributeName='opacity' calcMode='discrete' \
             values='0;1;0' keyTimes='0;{from:.6};{until:.6}' {}/></text>\n",
            clock.cycle()
        );
    }
    svg + "</g>\n</svg>\n"
}

fn corner(cell: Cell) -> String {
    format!("{} {}", UNIT * usize::from(cell.x), UNIT * usize::from(cell.y))
}

/// One path, with a rectangle for each run of wall.
fn walls(grid: &Grid) -> String {
    let mut path = String::new();
    for y in 0..grid.height {
        let row: Vec<Cell> = (0..grid.width).map(|x| Cell { x, y }).collect();
        for run in row.split(|&cell| grid.is_free(cell)).filter(|run| !run.is_empty()) {
            path += &format!("M{}h{1}v{UNIT}h-{1}z", corner(run[0]), UNIT * run.len());
        }
    }
    format!("<path fill='{WALL}' d='{path}'/>\n")
}

/// A tile turns green while it is in its place.
fn tile(piece: &Piece, clock: &Clock) -> String {
    let colour = |time: usize| if piece.path[time] == piece.goal { HOME } else { AWAY }.to_owned();
    format!(
        "<rect x='0.7' y='0.7' width='18.6' height='18.6' rx='2.5' fill='{}'><animate attributeName='fill' {}/></rect>",
        colour(0),
        clock.track(colour)
    )
}

struct Clock {
    steps: usize,
}

impl Clock {
    fn fraction(&self, time: usize) -> f64 {
        (HOLD + time) as f64 / (self.steps + 2 * HOLD) as f64
    }

    fn cycle(&self) -> String {
        format!(
            "dur='{:.1}s' repeatCount='indefinite'",
            (self.steps + 2 * HOLD) as f64 * STEP_SECONDS
        )
    }

    /// The attributes that animate through a value for each step, leaving out steps at rest.
    fn track(&self, value: impl Fn(usize) -> String) -> String {
        let changes = |&time: &usize| {
            value(time) != value(time.saturating_sub(1))
                || value(time) != value(self.steps.min(time + 1))
        };
        let keys = (0..=self.steps).filter(changes).map(|time| (value(time), self.fraction(time)));
        let keys = [(value(0), 0.0)].into_iter().chain(keys).chain([(value(self.steps), 1.0)]);
        let (values, times): (Vec<String>, Vec<String>) =
            keys.map(|(value, at)| (value, format!("{at:.6}"))).unzip();
        format!("values='{}' keyTimes='{}' {}", values.join(";"), times.join(";"), self.cycle())
    }
}
