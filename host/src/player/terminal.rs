//! Plays a plan in the terminal, or prints its frames where there is none.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use tinyida::grid::Cell;
use tinyida_host::draw::Scene;

use super::frame::Frame;
use crate::console::{Failure, Result, ctrl_c, written};

/// The status above the picture and the keys below it.
const CAPTION_LINES: u16 = 2;
const MOST_PRINTED_CELLS: u64 = 200_000_000;

/// What the user has chosen with the keys.
#[derive(Default)]
struct View {
    time: usize,
    paused: bool,
    /// Whether a map that is too large for its labels shows them all the same, and is cropped.
    zoomed: bool,
}

pub fn play(scene: &Scene<'_>) -> Result<()> {
    if io::stdout().is_terminal() {
        return written(animate(scene));
    }
    // Frames are printed whole, so their text grows with the map times the plan.
    let (width, height, frames) = (scene.width, scene.height, scene.steps + 1);
    if u64::from(width) * u64::from(height) * frames as u64 > MOST_PRINTED_CELLS {
        return Err(Failure::usage(format_args!(
            "{frames} frames of {width}x{height} are over the limit of {MOST_PRINTED_CELLS} cells\n\
             help: play the plan in a terminal, draw it with --svg, or print it with solve --plan"
        )));
    }
    written(print_frames(scene))
}

fn print_frames(scene: &Scene<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for time in 0..=scene.steps {
        writeln!(out, "{}", scene.counter(time))?;
        let frame = Frame::new(scene, time);
        for y in 0..scene.height {
            writeln!(out, "{}", frame.labelled(y, 0..scene.width, false))?;
        }
        writeln!(out)?;
    }
    out.flush()
}

fn animate(scene: &Scene<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    // A signal must end the loop, not the process, or the terminal would stay raw.
    ctrl_c::catch();
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let _screen = Screen::enter()?;
    let pace = Duration::from_secs_f64(scene.step_seconds());
    let mut view = View::default();
    while !signalled.load(Ordering::Relaxed) {
        draw(&mut out, scene, &view)?;
        if !event::poll(pace)? {
            view.time = scene.steps.min(view.time + usize::from(!view.paused));
            continue;
        }
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
            KeyCode::Char('q') | KeyCode::Esc => break,
            KeyCode::Char(' ' | 'p') => view.paused = !view.paused,
            KeyCode::Right | KeyCode::Char('n' | 'l') => {
                (view.time, view.paused) = (scene.steps.min(view.time + 1), true)
            }
            KeyCode::Left | KeyCode::Char('b' | 'h') => {
                (view.time, view.paused) = (view.time.saturating_sub(1), true)
            }
            KeyCode::Home | KeyCode::Char('r') => view.time = 0,
            KeyCode::Char('z') => view.zoomed = !view.zoomed,
            _ => {}
        }
    }
    Ok(())
}

fn draw(out: &mut impl Write, scene: &Scene<'_>, view: &View) -> io::Result<()> {
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    for (y, line) in (0..).zip(screenful(scene, view, terminal::size()?, coloured)) {
        queue!(out, cursor::MoveTo(0, y), Print(line), Clear(ClearType::UntilNewLine))?;
    }
    execute!(out, Clear(ClearType::FromCursorDown))
}

/// The lines for a terminal of so many columns and rows.
fn screenful(scene: &Scene<'_>, view: &View, size: (u16, u16), coloured: bool) -> Vec<String> {
    let frame = Frame::new(scene, view.time);
    let (columns, lines) = (size.0, size.1.saturating_sub(CAPTION_LINES));
    let with_labels = (columns / frame.cell_width as u16, lines);
    let fits = with_labels.0 >= scene.width && with_labels.1 >= scene.height;
    let has_overview = !fits && coloured && scene.map.is_some();
    let is_overview = has_overview && !view.zoomed;
    let room = if is_overview { (columns, lines.saturating_mul(2)) } else { with_labels };

    // What is still too large is shown around its first piece.
    let window = |centre: u16, room: u16, side: u16| {
        let start = centre.saturating_sub(room / 2).min(side.saturating_sub(room));
        start..side.min(start + room.max(1))
    };
    let centre = scene.pieces.first().map_or(Cell::default(), |piece| piece.path[view.time]);
    let across = window(centre.x, room.0, scene.width);
    let down = window(centre.y, room.1, scene.height);

    let mut status = scene.counter(view.time) + if view.paused { " (paused)" } else { "" };
    if across.len() < scene.width.into() || down.len() < scene.height.into() {
        let (width, height) = (scene.width, scene.height);
        status += &format!(", cropped to {}x{} of {width}x{height}", across.len(), down.len());
    }
    let zoom = if has_overview { ", z zoom" } else { "" };
    let keys = format!("space pause, arrows step, r restart{zoom}, q quit");
    let [status, keys] = [status, keys].map(|line| line.chars().take(columns.into()).collect());
    let picture: Vec<String> = if is_overview {
        down.step_by(2).map(|y| frame.overview(y, across.clone())).collect()
    } else {
        down.map(|y| frame.labelled(y, across.clone(), coloured)).collect()
    };
    [status].into_iter().chain(picture).chain([keys]).collect()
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

#[cfg(test)]
mod tests {
    use tinyida_host::exchange::Task;
    use tinyida_host::puzzle::Plan;

    use super::*;

    #[test]
    fn a_large_map_is_shown_whole_or_said_to_be_cropped() {
        let cells: Vec<Cell> = (0..100).map(|it| Cell { x: it % 32, y: it / 32 }).collect();
        let marks = format!("{:#<1024}", ".".repeat(cells.len()));
        let map: Vec<&str> = (0..32).map(|y| &marks[32 * y..][..32]).collect();
        let starts: Vec<[u16; 2]> = cells.iter().map(|it| [it.x, it.y]).collect();
        let task = serde_json::json!({ "map": map, "starts": starts }).to_string();
        let puzzle = Task::from_json(&task).unwrap().puzzle(&mut Vec::new()).unwrap();
        let scene = Scene::new(&puzzle, &Plan::Steps(vec![cells]));
        let (whole, zoomed) = (View::default(), View { zoomed: true, ..View::default() });

        let overview = screenful(&scene, &whole, (80, 24), true);
        assert_eq!((overview[0].as_str(), overview.len()), ("step 0 of 0", 16 + 2));
        assert!(overview[1..17].iter().all(|line| line.matches('▀').count() == 32));
        for (view, coloured) in [(&zoomed, true), (&whole, false)] {
            let cropped = screenful(&scene, view, (80, 24), coloured);
            assert_eq!(cropped[0], "step 0 of 0, cropped to 26x22 of 32x32");
        }
        assert!(screenful(&scene, &whole, (96, 34), false)[4].starts_with("96 97 98 99 ######"));
    }
}
