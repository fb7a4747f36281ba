//! A plan as a self-contained SVG animation. It has its own background, to suit any page.

use tinyida::grid::Cell;

use super::clock::Clock;
use super::scene::{Piece, Scene};
use crate::puzzle::Grid;
use crate::report::{Error, Result};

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
/// A long plan's counter skips steps, since each reading is an element of its own.
const MOST_READINGS: usize = 300;
/// This many walls and turns take about 25 MB.
const MOST_PARTS: usize = 1_000_000;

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

/// The text grows with the runs of wall and the turns of the pieces, and it is made in memory.
fn refuse_if_too_large(scene: &Scene<'_>) -> Result<()> {
    let turns = |piece: &Piece| {
        (1..scene.steps).filter(|&time| velocity(piece, time - 1) != velocity(piece, time)).count()
    };
    let runs = scene.map.map_or(0, |grid| wall_runs(grid).count());
    let parts = runs + scene.pieces.iter().map(turns).sum::<usize>();
    if parts <= MOST_PARTS {
        return Ok(());
    }
    Err(Error::input(format_args!(
        "the picture would have {parts} walls and turns, and the limit is {MOST_PARTS}"
    )))
}

/// The scene as a self-contained SVG animation, unless that would be too large.
pub fn animation(scene: &Scene<'_>, title: &str) -> Result<String> {
    refuse_if_too_large(scene)?;
    let (columns, rows) = (UNIT * usize::from(scene.width), UNIT * usize::from(scene.height));
    let font = (columns.max(rows) / 24).max(7);
    let (width, height) = ((columns + font).max(11 * font), rows + 3 * font);
    // Numbers need larger cells than letters do, so a large map with many robots is large too.
    let (cell_pixels, most_pixels) = match scene.map {
        Some(_) if scene.has_numbered_robots() => (28, 4000),
        Some(_) => (24, 1200),
        None => (48, 1200),
    };
    let pixels = (cell_pixels * usize::from(scene.width.max(scene.height))).clamp(320, most_pixels);
    let mut svg = open(width, height, pixels as f64 / width.max(height) as f64, title);
    let clock = Clock::new(scene.steps);
    let (left, top) = ((width - columns) / 2, font / 2);
    let longest = scene.pieces.iter().map(|piece| piece.label.len()).max();
    let lettering = if longest < Some(3) { 10 } else { 8 };
    svg += &format!(
        "<g transform='translate({left} {top})' font-weight='bold' font-size='{lettering}'>\n"
    );
    if let Some(grid) = scene.map {
        svg += &format!("<rect width='{columns}' height='{rows}' fill='#fff' stroke='{WALL}'/>\n");
        svg += &walls(grid);
    }
    let coloured = || scene.pieces.iter().zip(COLOURS.into_iter().cycle());
    // Among many robots the goals must not draw the eye.
    svg += if scene.has_numbered_robots() { "<g opacity='0.6'>\n" } else { "<g>\n" };
    for (piece, colour) in coloured() {
        svg += &goal(piece, if scene.map.is_some() { colour } else { WALL }, &clock);
    }
    svg += "</g>\n";
    for (piece, colour) in coloured() {
        let body = match scene.map {
            Some(_) => format!("<circle cx='10' cy='10' r='8.5' fill='{colour}'/>"),
            None => tile(piece, &clock),
        };
        svg += &moving(piece, &body, &clock);
    }
    svg += &format!(
        "</g>\n<g font-size='{font}' fill='{INK}' transform='translate({} {})'>\n",
        width / 2,
        height - font
    );
    Ok(svg + &counter(scene, &clock) + "</g>\n</svg>\n")
}

fn goal(piece: &Piece, colour: &str, clock: &Clock) -> String {
    let jumps = clock.jumps(|time| corner(piece.goal(time)), piece.goals.len() - 1);
    let jumps = jumps
        .map(|it| format!("<animateTransform attributeName='transform' type='translate' {it}/>"));
    format!(
        "<g transform='translate({})'><path d='M1.5 1.5h17v17h-17z' fill='none' stroke='{colour}' \
         stroke-dasharray='3 1.5'/><text x='10' y='13.5' fill='{colour}'>{}</text>{}</g>\n",
        corner(piece.goal(0)),
        piece.label.to_uppercase(),
        jumps.unwrap_or_default()
    )
}

fn velocity(piece: &Piece, time: usize) -> (u16, u16) {
    let (from, to) = (piece.path[time], piece.path[time + 1]);
    (to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y))
}

/// The piece's body and label, going along its path.
fn moving(piece: &Piece, body: &str, clock: &Clock) -> String {
    format!(
        "<g transform='translate({})'>{body}<text x='10' y='13.5' fill='#fff'>{}</text>\
         <animateTransform attributeName='transform' type='translate' {}/></g>\n",
        corner(piece.path[0]),
        piece.label,
        clock.track(|time| corner(piece.path[time]), |time| velocity(piece, time))
    )
}

/// Readings of the counter, each of which shows until the next.
fn counter(scene: &Scene<'_>, clock: &Clock) -> String {
    let stride = scene.steps.div_ceil(MOST_READINGS).max(1);
    let reading = |time: usize| {
        let from = if time == 0 { "0".into() } else { clock.key_time(time) };
        let next = scene.steps.min(time + stride);
        let until = if time == scene.steps { "1".into() } else { clock.key_time(next) };
        format!(
            "<text opacity='{}'>{}<animate attributeName='opacity' calcMode='discrete' \
             values='0;1;0' keyTimes='0;{from};{until}' {}/></text>\n",
            u8::from(time == 0),
            scene.counter(time),
            clock.cycle()
        )
    };
    (0..scene.steps).step_by(stride).chain([scene.steps]).map(reading).collect()
}

fn corner(cell: Cell) -> String {
    format!("{} {}", UNIT * usize::from(cell.x), UNIT * usize::from(cell.y))
}

/// The first cell and the length of each run of wall in a row.
fn wall_runs(grid: &Grid) -> impl Iterator<Item = (Cell, usize)> {
    (0..grid.height).flat_map(|y| {
        let row: Vec<Cell> = (0..grid.width).map(|x| Cell { x, y }).collect();
        let runs = row.split(|&cell| grid.is_free(cell)).filter(|run| !run.is_empty());
        runs.map(|run| (run[0], run.len())).collect::<Vec<_>>()
    })
}

/// One path, with a rectangle for each run of wall.
fn walls(grid: &Grid) -> String {
    let rectangle = |(first, length)| format!("M{}h{1}v{UNIT}h-{1}z", corner(first), UNIT * length);
    format!("<path fill='{WALL}' d='{}'/>\n", wall_runs(grid).map(rectangle).collect::<String>())
}

/// A tile turns green while it is in its place.
fn tile(piece: &Piece, clock: &Clock) -> String {
    let is_home = |time: usize| piece.path[time] == piece.goal(time);
    let colour = |time: usize| if is_home(time) { HOME } else { AWAY }.to_owned();
    let change = |time: usize| i8::from(is_home(time + 1)) - i8::from(is_home(time));
    format!(
        "<rect x='0.7' y='0.7' width='18.6' height='18.6' rx='2.5' fill='{}'>\
         <animate attributeName='fill' {}/></rect>",
        colour(0),
        clock.track(colour, change)
    )
}
