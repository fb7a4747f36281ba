//! Plays a plan in the terminal, or prints its frames where there is none.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use tinyida::grid::Cell;

use super::Scene;

const STEP: Duration = Duration::from_millis(250);
const COLOURS: [Color; 6] = [
    Color::DarkRed,
    Color::DarkBlue,
    Color::DarkGreen,
    Color::DarkMagenta,
    Color::DarkCyan,
    Color::DarkYellow,
];

impl Scene<'_> {
    fn cell_width(&self) -> u16 {
        if self.map.is_some() { 2 } else { 3 }
    }

    /// A cell's text, and its colour if it has one.
    fn look(&self, cell: Cell, time: usize) -> (String, Option<Color>) {
        let mut pieces = self.pieces.iter().zip(COLOURS.into_iter().cycle());
        let here = pieces.clone().find(|(piece, _)| piece.path[time] == cell);
        match (self.map, here) {
            (None, Some((piece, _))) => {
                (format!("{:>3}", piece.label), (piece.goal == cell).then_some(Color::DarkGreen))
            }
            (None, None) => ("  _".into(), None),
            (Some(_), Some((piece, colour))) => (format!("{} ", piece.label), Some(colour)),
            (Some(grid), None) => match pieces.find(|(piece, _)| piece.goal == cell) {
                Some((piece, colour)) => (format!("{} ", piece.label.to_uppercase()), Some(colour)),
                None => (if grid.is_free(cell) { ". " } else { "##" }.into(), None),
            },
        }
    }

    fn row(&self, y: u16, columns: Range<u16>, time: usize, coloured: bool) -> String {
        let cells = columns.map(|x| match self.look(Cell { x, y }, time) {
            (text, Some(colour)) if coloured => text.with(colour).bold().to_string(),
            (text, _) => text,
        });
        cells.collect::<String>().trim_end().into()
    }
}

pub fn play(scene: &Scene<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if !io::stdout().is_terminal() {
        for time in 0..=scene.steps {
            writeln!(out, "{}", scene.counter(time))?;
            for y in 0..scene.height {
                writeln!(out, "{}", scene.row(y, 0..scene.width, time, false))?;
            }
            writeln!(out)?;
        }
        return out.flush();
    }
    // A signal must end the loop, not the process, or the terminal would stay raw.
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let _screen = Screen::enter()?;
    let (mut time, mut paused) = (0, false);
    while !signalled.load(Ordering::Relaxed) {
        draw(&mut out, scene, time, paused)?;
        if !event::poll(STEP)? {
            time = scene.steps.min(time + usize::from(!paused));
            continue;
        }
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
            KeyCode::Char('q') | KeyCode::Esc => break,
            KeyCode::Char(' ' | 'p') => paused = !paused,
            KeyCode::Right | KeyCode::Char('n' | 'l') => {
                (time, paused) = (scene.steps.min(time + 1), true)
            }
            KeyCode::Left | KeyCode::Char('b' | 'h') => {
                (time, paused) = (time.saturating_sub(1), true)
            }
            KeyCode::Home | KeyCode::Char('r') => time = 0,
            _ => {}
        }
    }
    Ok(())
}

fn draw(out: &mut impl Write, scene: &Scene<'_>, time: usize, paused: bool) -> io::Result<()> {
    let (columns, rows) = terminal::size()?;
    // A map larger than the window is shown around its first robot.
    let window = |centre: u16, size: u16, side: u16| {
        let start = centre.saturating_sub(size / 2).min(side.saturating_sub(size));
        start..side.min(start + size.max(1))
    };
    let centre = scene.pieces.first().map_or(Cell::default(), |piece| piece.path[time]);
    let across = window(centre.x, columns / scene.cell_width(), scene.width);
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let picture = window(centre.y, rows.saturating_sub(2), scene.height)
        .map(|y| scene.row(y, across.clone(), time, coloured));
    let status = format!("{}{}", scene.counter(time), if paused { " (paused)" } else { "" });
    let keys = "space pause, arrows step, r restart, q quit".chars().take(columns.into()).collect();
    for (y, line) in (0..).zip([status].into_iter().chain(picture).chain([keys])) {
        queue!(out, cursor::MoveTo(0, y), Print(line), Clear(ClearType::UntilNewLine))?;
    }
    execute!(out, Clear(ClearType::FromCursorDown))
}

/// The alternate screen in raw mode, for as long as this lives.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal is gone there is nothing to restore.
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
