//! Puts a failure in words: what happened, why that is wrong, and where to look.

use tinyida::grid::Objective;
use tinyida_host::judge::Answer;
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::plan_text;

use super::shrink::Shrunk;
use super::trial::{Case, Trials};
use crate::console::Result;
use crate::programs::Verdict;

/// So much of a text is shown. The saved files have all of the input and the answers.
const MOST_LINES: usize = 40;
const MOST_COLUMNS: usize = 200;

pub fn explain(trials: &mut Trials<'_>, Shrunk { finding, is_minimal }: &Shrunk) -> Result<String> {
    let verdict = finding.rejection.verdict;
    let detail = match verdict {
        // While it was shrunk, the input ran under a longer limit.
        Verdict::TimeOut => &format!("the program takes more than {:?}", trials.limit),
        _ => &finding.rejection.detail,
    };
    let mut text = format!("{}: {detail}\n", verdict.name());
    text += &section("The input", &finding.input);
    if let Some((given, _)) = &finding.wrong_output {
        text += &section("The program's output", given.text());
    }
    text += &section("A right output", &finding.answers);

    let fault = finding.wrong_output.as_ref().map(|(_, fault)| fault);
    let blamed = match &finding.cases[..] {
        [only] => Some(only),
        cases => fault.and_then(|it| it.problem).map(|number| &cases[number - 1]),
    };
    let mut hints = Vec::new();
    if let Some(case) = blamed {
        match fault.and_then(|it| it.given) {
            Some(given) => hints.push(why_wrong(trials, case, given)?),
            None => hints.extend(what_is_special(case)),
        }
        if let Some(plan) = case.solution.plan().filter(|plan| plan.length() > 0)
            && fault.is_some()
            && !trials.format.wants_moves()
        {
            let title = match trials.objective {
                Objective::SumOfCosts => "A plan with the least sum of costs",
                _ => "A shortest plan",
            };
            text += &section(title, &plan_text(plan));
        }
    }
    if finding.cases.len() > 1 && *is_minimal && verdict != Verdict::TimeOut {
        let is_solved = blamed.is_some_and(|case| case.solution.cost() == Some(0));
        hints = vec![if is_solved && trials.format.wants_moves() {
            "A solved board needs an empty line. Without one, the next answer is taken for its own."
        } else {
            "None of these problems fails in this way alone. Look for something that is left over \
             from one problem to the next, or at how the program reads past the first."
        }];
    }
    if !is_minimal {
        hints.push("Shrinking ran out of time, so a smaller input may fail too.");
    }
    text.extend(hints.iter().map(|hint| format!("\n{hint}\n")));
    Ok(text)
}

/// Control characters in the program's output must not reach the terminal.
fn section(title: &str, body: &str) -> String {
    if body.trim().is_empty() {
        return format!("\n{title} is {}.\n", if body.is_empty() { "empty" } else { "blank" });
    }
    let mut text = format!("\n{title}:\n");
    for line in body.lines().take(MOST_LINES) {
        let shown = line.chars().map(|it| if it.is_control() && it != '\t' { '?' } else { it });
        text += &format!("    {}\n", shown.take(MOST_COLUMNS).collect::<String>());
    }
    match body.lines().skip(MOST_LINES).count() {
        0 => text,
        more => format!("{text}    and {more} more lines\n"),
    }
}

fn why_wrong(trials: &mut Trials<'_>, case: &Case, given: Answer) -> Result<&'static str> {
    let (Some(fewest), Answer::Count(claimed) | Answer::Plan(claimed)) =
        (case.solution.cost(), given)
    else {
        return Ok(match case.puzzle {
            Puzzle::Tiles(_) => {
                "The program misjudges whether the board is solvable. Parity decides that: count the \
                 pairs of tiles that are out of order and, if the width is even, the blank's row too."
            }
            _ => "There is a plan, so the program's search gives up too early.",
        });
    };
    Ok(match &case.puzzle {
        _ if claimed < fewest && trials.objective == Objective::SumOfCosts => {
            "The answer is too low: no plan costs so little. Check that no two share a cell or swap \
             places in a step, and that each robot counts every step up to its last move, waits \
             included, even if it was on its goal before."
        }
        Puzzle::Grid(grid) if claimed < fewest && grid.robots().len() > 1 => {
            "The answer is too low: no plan is that short. Check that no two share a cell or swap \
             places in a step, and that all must be on their goals at once."
        }
        _ if claimed < fewest => {
            "The answer is too low: no plan is that short. Check which moves the program allows, \
             and how it counts them."
        }
        _ if is_right_without_following(trials, case, claimed)? => {
            "The answer is too high. It would be right if one could not step into a cell that \
             another leaves in the same step, but the rules allow that."
        }
        _ if fewest == 0 => "The answer is too high: the problem is solved as it stands.",
        _ => {
            "The answer is too high: there is a shorter plan. Check that the program tries every \
             move, that its estimate never exceeds the true distance, and that A* closes a state \
             when it expands it, not when it first reaches it."
        }
    })
}

fn is_right_without_following(
    trials: &mut Trials<'_>,
    case: &Case,
    claimed: usize,
) -> Result<bool> {
    let Puzzle::Grid(mut grid) = case.puzzle.clone() else { return Ok(false) };
    grid.following = false;
    Ok(trials.solved(Puzzle::Grid(grid))?.is_some_and(|it| it.solution.cost() == Some(claimed)))
}

/// The cases that programs often forget.
fn what_is_special(case: &Case) -> Option<&'static str> {
    match case.solution.cost() {
        None => {
            Some("This board has no plan. Parity shows that at once, but a search may never end.")
        }
        Some(0) => Some("This problem is solved as it stands, so its shortest plan is empty."),
        Some(_) => None,
    }
}
