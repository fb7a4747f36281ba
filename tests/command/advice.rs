//! What standard error suggests when there is no plan.

use crate::support::command::{run, run_among};
use crate::support::{EIGHTY_MOVES, reversed};

#[test]
fn a_stopped_search_names_the_flags_that_would_help_once() {
    let done = run("solve --max-nodes 100", EIGHTY_MOVES.repeat(3));
    done.said(3, "--anytime");
    done.said(3, "--tables large");
    assert_eq!((done.out.lines().count(), done.err.lines().count()), (3, 1));
    run("solve --max-nodes 100 --tables none", EIGHTY_MOVES).said(3, "--tables default");
    run("solve tests/samples/ghosts.in --ram 100", "").said(3, "--ram 16K has room");
    run("solve --ram 100", EIGHTY_MOVES).said(3, "give more with --ram");

    let on_a_microbit = run("solve --max-nodes 100 --board microbit", EIGHTY_MOVES);
    on_a_microbit.said(3, "--weight");
    assert!(!on_a_microbit.err.contains("--anytime"));
}

#[test]
fn an_unsolvable_board_names_a_goal_under_which_it_is_solvable() {
    let cases = [
        ("1 0 2 3", "--goal blank-first"),
        ("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "--goal blank-first"),
    ];
    for (board, flag) in cases {
        let done = run("solve", board);
        done.printed("unsolvable\n");
        done.said(0, flag);
        assert_eq!(run(&format!("solve --json {flag}"), board).json()[0]["status"], "solved");
        run("show", board).said(0, flag);
        assert_eq!(run("solve --goal blank-last", board).err, "");
    }
}

#[test]
fn advice_that_was_given_during_a_search_is_not_given_again_at_its_limit() {
    let done = run("solve --max-nodes 1100000", reversed(6));
    done.said(3, "a proof is out of reach");
    assert_eq!(done.err.matches("--anytime").count(), 1);
}

#[test]
fn a_flag_that_cannot_help_is_not_named() {
    for board in [reversed(3), reversed(6)] {
        let done = run("solve --max-nodes 5 --tables none", board);
        assert!(done.code == 3 && !done.err.contains("--tables"), "{done:?}");
    }
    let board = format!("1\n{EIGHTY_MOVES}");
    let moves = run("solve --weight 2", &board).out;
    let done = run_among("check in given --max-nodes 10", &[("in", &board), ("given", &moves)]);
    assert!(done.code == 3 && !done.err.contains("expected answers"), "{done:?}");
}

#[test]
fn a_plan_that_is_too_long_names_that_limit() {
    // One corridor winds through 35 rows of 2,000 cells.
    let [free, wall] = [".", "@"].map(|cell| cell.repeat(1999));
    let bend = |row: usize| if row % 4 == 1 { format!("{wall}.") } else { format!(".{wall}") };
    let row = |row| if row % 2 == 0 { format!("{free}.\n") } else { bend(row) + "\n" };
    let grid = format!("69 2000\n{}1\n0 0 68 1999\n", (0..69).map(row).collect::<String>());
    for objective in ["makespan", "sum-of-costs"] {
        let done = run(&format!("solve --json --max-nodes 1000000 --minimize {objective}"), &grid);
        done.said(3, "steps, and the limit is 65000");
        assert!(done.json()[0]["reason"] == "memory" && !done.err.contains("--ram"), "{done:?}");
    }
}

#[test]
fn robots_with_no_plan_are_told_why() {
    let cases = [
        (
            "3\n0 0 0 1\n0 4 0 3\n0 1 0 4\n",
            "robot 2 (c) is walled off from its goal: no way leads from (1,0) to (4,0)",
        ),
        ("2\n0 4 0 3\n0 3 0 0\n", "robot 1 (b) is walled off"),
        ("2\n0 0 0 1\n0 1 0 0\n", "they cannot get past one another"),
    ];
    for (robots, note) in cases {
        let done = run("solve", format!("1 5\n..@..\n{robots}"));
        done.printed("unsolvable\n");
        done.said(0, note);
    }
}

#[test]
fn robots_with_no_plan_in_too_little_memory_are_told_how_much_would_do() {
    let words = "solve tests/samples/fleet.map --scen tests/samples/fleet.scen --anytime";
    run(&format!("{words} --ram 100"), "").said(3, "has room for a first plan");
    run(&format!("{words} --ram 32K --max-nodes 1"), "").said(3, "has room for a first plan");
    assert!(!run(&format!("{words} --max-nodes 1"), "").err.contains("--ram"));
}
