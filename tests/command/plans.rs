//! Plans as other programs write them: each is judged, or else is not called wrong.

use crate::support::command::{Done, run, run_among};
use crate::support::text;

const MAP: &str = "height 2\nwidth 4\nmap\n....\n....\n";
const SCENARIO: &str = "0 m.map 4 2 0 0 3 0 3\n0 m.map 4 2 2 0 1 1 2\n";
const PATHS: &str = "Agent 0: (0,0)->(0,1)->(0,2)->(0,3)->\nAgent 1: (0,2)->(1,2)->(1,1)->\n";
const BOARD: &str = "1 2 3\n4 0 6\n7 5 8\n";

fn robots(given: &str, flags: &str) -> Done {
    let files = [("m.map", MAP), ("m.scen", SCENARIO), ("given", given)];
    run_among(&format!("check m.map given --scen m.scen {flags}"), &files)
}

fn check(input: &str, given: &str, flags: &str) -> Done {
    run_among(&format!("check in given {flags}"), &[("in", input), ("given", given)])
}

#[test]
fn a_plan_may_have_a_line_for_each_robot() {
    let (first, second) = PATHS.split_once('\n').unwrap();
    for given in [
        PATHS.into(),
        PATHS.replace(": ", ":").replace("->\n", "\r\n\r\n"),
        PATHS.replace(',', ", ").replace("->", " -> "),
        PATHS.replace("Agent 1", "agent 2").replace("Agent 0", "agent 1"),
        format!("3\n{second}{first}"),
    ] {
        robots(&given, "--optimal").said(0, "accepted");
    }
    for (from, to, words) in [
        ("(0,1)->", "", "step 1: a jumps from (0,0) to (2,0)"),
        ("(1,2)->(1,1)", "(0,1)->(1,1)", "step 1: a and b collide"),
        ("(1,2)->(1,1)", "(-1,2)->(1,1)", "step 1: b leaves the map"),
        ("(1,1)->", "", "b ends at (2,1)"),
        // A robot that has arrived is still in the way.
        ("(0,1)->", "(0,0)->(1,0)->(1,1)->(0,1)->", "step 3: a and b collide"),
        ("(0,0)->", "(0,0)->(0,0)->", "the plan takes 4 steps, but 3 are enough"),
        (second, "", "--robots 1"),
        ("Agent 1", "Agent 2", "agent 1 has no line"),
    ] {
        robots(&PATHS.replace(from, to), "--optimal").said(1, words);
    }
    robots(&PATHS.repeat(2), "").said(1, "more answers than problems");
}

#[test]
fn a_plan_in_an_unknown_form_is_not_judged() {
    for given in [
        "schedule:\n  agent0:\n    - x: 0\n      y: 0\n      t: 0\n",
        "[[(0, 0), (0, 1)], [(0, 2), (1, 2)]]",
        "3\n[[0,0],[1,0],[2,0],[3,0]]",
        "{\"paths\": [[0, 1, 2, 3], [2, 6, 5]]}",
        "Agent 0: R,R,R\nAgent 1: D,L\n",
        "Agent 0: (0,0)->(1,0)->(2,0)->(3,0)\nAgent 1: (2,0)->(2,1)->(1,1)\n",
        "0:(0,0)->(1,0)->(2,0)->(3,0)\n1:(2,0)->(2,1)->(1,1)\n",
        "0:(0,0),(0,2),\n1:(0,1),(1,2),\n",
        "0:(0,0,0),(2,0,0),\n",
    ] {
        let done = robots(given, "");
        done.said(2, "problem 1 is not judged");
        assert_eq!(done.out, "");
        robots(given, "--strict").said(1, "wrong answer");
    }
    robots(r#"{"cost": 3}"#, "").said(2, "missing field `status`");
    robots("no idea", "").said(1, "wrong answer");
    for given in ["down right", "D, R", "2\n[\"Down\", \"Right\"]", "1 2 3 4 5 6 7 0 8"] {
        check(BOARD, given, "").said(2, "problem 1 is not judged");
    }
    // The judge would refuse a program for it.
    run_among("test . --command echo+down+right", &[("a.in", BOARD)]).said(1, "wrong answer");
}

#[test]
fn check_reads_the_json_of_solve() {
    let samples = ["samples/ghosts.in", "samples/15-puzzle.in", "cases/stuck.in"];
    let mut inputs = samples.map(|name| text(&format!("tests/{name}"))).to_vec();
    inputs.push("3\n1 2 3 4 5 6 7 8 x\n2 1 3 4 5 6 7 8 x\n1 2 3 4 x 6 7 5 8\n".into());
    for input in inputs {
        let solved = run("solve --json", &input);
        let pretty: String = solved.json().iter().map(|it| format!("{it:#}\n")).collect();
        check(&input, &solved.out, "--optimal").said(0, "accepted");
        check(&input, &pretty, "--optimal").said(0, "accepted");
    }
    for (given, words) in [
        (r#"{"status":"solved","cost":1,"plan":"D"}"#, "the board is not solved"),
        (r#"{"status":"solved","cost":1,"plan":"DR"}"#, "the answer is 1, but its plan takes 2"),
        (r#"{"status":"solved","cost":4}"#, "4, but 2 is expected"),
        (r#"{"status":"unsolvable"}"#, "a plan exists"),
        (r#"{"status":"limit","reason":"time"}"#, "no plan was found"),
    ] {
        check(BOARD, given, "").said(1, words);
    }
    let jump = r#"{"status":"solved","plan":[[[0,0],[2,0]],[[3,0],[1,1]]]}"#;
    robots(jump, "").said(1, "step 1: a jumps");
    for stray in ["null", "5", r#""0 0 2 0""#] {
        let plan = format!(r#"{{"status":"solved","plan":[[[0,0],[2,0]], {stray}]}}"#);
        robots(&plan, "").said(1, "step 1 is not a list");
    }
}

#[test]
fn uva_652_takes_any_moves_with_empty_lines_between() {
    let input = "3\n\n1 2 3 4 5 6 7 x 8\n\n1 2 3 4 5 6 7 8 x\n\n2 1 3 4 5 6 7 8 x\n";
    check(input, "lrr\n\n\n\nunsolvable\n", "--strict").said(0, "accepted");
    check(input, "r\n\nlr\nunsolvable\n", "").said(0, "accepted");
    check(input, "r\n\nlr\nunsolvable\n", "--strict").said(1, "line 4 needs an empty line above");
    check(input, "1\n\n0\n\nunsolvable\n", "").said(1, "line 1 is `1`, not moves");
    run_among("test . --strict", &[("a.in", input), ("a.out", "r\n\n\n\nunsolvable\n")])
        .said(0, "1 accepted");
}
