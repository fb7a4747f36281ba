//! Why there is no plan, and which setting would help, in words.

use tinyida::grid::{MAX_STEPS, Objective, Robot};
use tinyida::tiles::{Board, TableSet};
use unit_prefix::NumberPrefix;

use super::search::Run;
use super::settings::Settings;
use super::solution::{Limit, Outcome};
use super::{sizes, tables};
use crate::draw::size_label;
use crate::puzzle::{Grid, NAMED_GOALS, Puzzle, in_one_line, other_parity, walled_off};
use crate::report::Message;
use crate::report::setting::{ANYTIME, GOAL, MAX_NODES, RAM, ROBOTS, TABLES, TIMEOUT, WEIGHT};

/// Why a run has no plan, or what would help it to one.
pub fn for_no_plan(puzzle: &Puzzle, settings: &Settings, run: &Run) -> Option<Message> {
    Some(match (&run.solution.outcome, puzzle) {
        (Outcome::Solved { .. }, _) => return None,
        (Outcome::Stopped(Limit::Memory), _) => for_memory(puzzle, settings, run),
        (Outcome::Stopped(_), _) => for_speed(puzzle, settings),
        (Outcome::Unsolvable, Puzzle::Tiles(board)) => for_another_goal(board),
        (Outcome::Unsolvable, Puzzle::Grid(grid)) => for_stuck_robots(grid),
    })
}

/// What would shorten a search that is long, or that a limit on nodes or time has stopped.
pub fn for_speed(puzzle: &Puzzle, settings: &Settings) -> Message {
    let can_do_anytime = settings.board.is_none_or(|board| board.scope.anytime);
    let shortcut = if settings.anytime {
        None
    } else if can_do_anytime {
        Some(format!("{ANYTIME} with {TIMEOUT} gives the best plan found in that time"))
    } else {
        (settings.weight_percent == 100).then(|| format!("{WEIGHT} 1.5 finds a longer plan sooner"))
    };
    let resource = room_for_a_plan(puzzle, settings).or_else(|| resource(puzzle, settings));
    let remedies: Vec<String> = shortcut.into_iter().chain(resource).collect();
    match remedies.is_empty() {
        true => Message::new(format!("a higher {TIMEOUT} or {MAX_NODES} lets the search go on")),
        false => Message::new(remedies.join("; ")),
    }
}

/// How much memory robots should have for a first plan, if they have less.
pub fn for_a_first_plan(puzzle: &Puzzle, settings: &Settings) -> Option<Message> {
    room_for_a_plan(puzzle, settings).map(Message::new)
}

fn room_for_a_plan(puzzle: &Puzzle, settings: &Settings) -> Option<String> {
    let (Puzzle::Grid(grid), None) = (puzzle, settings.board) else { return None };
    let needed = sizes::for_a_first_plan(grid);
    if needed <= (size_of::<u32>() * settings.words(puzzle)) as u64 {
        return None;
    }
    Some(match usize::try_from(needed).ok().filter(|_| needed <= Settings::MAX_RAM) {
        Some(needed) => format!("{RAM} {} has room for a first plan", size_label(needed)),
        None => format!(
            "a first plan would need {}, which is over the limit; ask for fewer with {ROBOTS}",
            amount(needed)
        ),
    })
}

fn amount(bytes: u64) -> String {
    match NumberPrefix::binary(bytes as f64) {
        NumberPrefix::Standalone(number) => format!("{number} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}

/// Whether a proof would take hours or more, judged by the bound after the first million nodes.
///
/// Each two moves of a plan multiply the work by five or more, so a rough threshold will do.
pub fn is_hopeless(choice: Option<TableSet>, board: &Board, lower_bound: u32) -> bool {
    let (cells, narrower_side) = (board.tiles().len(), board.width().min(board.height()));
    let most_moves = match choice.filter(|set| set.extension(board).is_some()) {
        _ if cells <= 16 => return false,
        // A narrow board has long plans, but few ways to go at each move.
        Some(_) if narrower_side == 2 => 130,
        Some(TableSet::Large) => 100,
        Some(_) => 90,
        None => 70,
    };
    lower_bound > most_moves
}

/// What would help a judge's own search, which must end in a proof.
pub(crate) fn for_judging(puzzle: &Puzzle, settings: &Settings, could_be_spared: bool) -> Message {
    let limits = match settings.timeout.is_some() || settings.max_nodes.is_some() {
        true => format!("a higher {TIMEOUT} or {MAX_NODES} lets it go on"),
        false => format!("{TIMEOUT} or {MAX_NODES} bounds it"),
    };
    let spare = could_be_spared.then(|| "a file of expected answers spares the search".into());
    Message::new(
        spare
            .into_iter()
            .chain([limits])
            .chain(resource(puzzle, settings))
            .collect::<Vec<_>>()
            .join("; "),
    )
}

/// What a proof could do with more of.
fn resource(puzzle: &Puzzle, settings: &Settings) -> Option<String> {
    match puzzle {
        _ if settings.board.is_some() => None,
        Puzzle::Grid(_) => settings
            .ram
            .filter(|_| can_have_more_ram(settings))
            .map(|_| format!("more {RAM} may speed the search up")),
        Puzzle::Tiles(board) => match settings.tables {
            None if tables::could_serve(board) => {
                Some(format!("{TABLES} default speeds the proof up"))
            }
            Some(TableSet::Desktop) if tables::large_is_stronger(board) => {
                Some(format!("{TABLES} large speeds the proof up"))
            }
            _ => None,
        },
    }
}

fn can_have_more_ram(settings: &Settings) -> bool {
    settings.ram.is_none_or(|ram| (ram as u64) < Settings::MAX_RAM)
}

/// What would help a problem that has met [`Limit::Memory`].
pub(crate) fn for_memory(puzzle: &Puzzle, settings: &Settings, run: &Run) -> Message {
    if run.is_too_long {
        let is_makespan = settings.objective == Objective::Makespan;
        let steps = if is_makespan { run.solution.lower_bound } else { MAX_STEPS + 1 };
        return Message::new(format_args!(
            "a plan would take at least {steps} steps, and the limit is {MAX_STEPS}"
        ));
    }
    let bytes = amount((size_of::<u32>() * settings.words(puzzle)) as u64);
    Message::new(match (settings.board, room_for_a_plan(puzzle, settings)) {
        (Some(board), _) => {
            format!("it does not fit the {}'s working memory of {bytes}", board.name)
        }
        (_, Some(room)) => format!("it does not fit a working memory of {bytes}; {room}"),
        _ if !can_have_more_ram(settings) => {
            format!("it does not fit the most working memory, {bytes}")
        }
        _ => format!("it does not fit a working memory of {bytes}; give more with {RAM}"),
    })
}

/// Why the robots of an unsolvable problem have no plan.
fn for_stuck_robots(grid: &Grid) -> Message {
    let Some(index) = walled_off(grid) else {
        return Message::new(
            "each robot could reach its goal alone, but they cannot get past one another",
        );
    };
    let Robot { start, goal } = grid.robots()[index];
    let letter =
        if grid.has_letters() { format!(" ({})", grid.label(index)) } else { String::new() };
    Message::new(format_args!(
        "robot {index}{letter} is walled off from its goal: no way leads from ({},{}) to ({},{})",
        start.x, start.y, goal.x, goal.y
    ))
}

/// Under which goals an unsolvable board is solvable.
fn for_another_goal(board: &Board) -> Message {
    Message::new(format_args!("it is solvable with {}", other_goals(board)))
}

fn other_goals(board: &Board) -> String {
    let is_solvable = |goal| {
        Board::new(board.width(), board.height(), board.tiles(), goal)
            .is_ok_and(|board| board.is_solvable())
    };
    let named = NAMED_GOALS.into_iter().filter(|&(goal, _)| is_solvable(goal));
    let named: Vec<String> = named.map(|(_, name)| format!("{GOAL} {name}")).collect();
    if !named.is_empty() {
        return named.join(" or ");
    }
    let goal = other_parity(&board.solved());
    format!("{GOAL} '{}'", in_one_line(board, goal.tiles()))
}

#[cfg(test)]
mod tests {
    use tinyida::tiles::Goal;

    use super::*;

    #[test]
    fn a_proof_is_hopeless_only_far_from_the_goal_of_a_large_board() {
        let hopeless = |set, side, bound| {
            let board = Board::new(side, side, &Vec::from_iter(0..side * side), Goal::BlankLast);
            is_hopeless(set, &board.unwrap(), bound)
        };
        assert!(!hopeless(None, 4, 80) && !hopeless(None, 10, 40) && hopeless(None, 10, 600));
        assert!(
            hopeless(Some(TableSet::Desktop), 5, 95) && !hopeless(Some(TableSet::Large), 5, 95)
        );
    }
}
