//! What standard error suggests when there is no plan.

use crate::support::EIGHTY_MOVES;
use crate::support::command::run;

#[test]
fn a_stopped_search_names_the_flags_that_would_help_once() {
    let done = run("solve --max-nodes 100", EIGHTY_MOVES.repeat(3));
    done.said(3, "--anytime");
    done.said(3, "--tables large");
    assert_eq!((done.out.lines().count(), done.err.lines().count()), (3, 1));
    run("solve --max-nodes 100 --tables none", EIGHTY_MOVES).said(3, "--tables default");
    run("solve tests/samples/ghosts.in --ram 100", "").said(3, "give more with --ram");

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
