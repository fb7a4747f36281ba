//! `tinyida check` and `tinyida test`

use crate::support::EIGHTY_MOVES;
use crate::support::command::{Done, run, run_among};

const POJ: &str = "1 2 3 4 x 6 7 5 8\n";
const BOARD: &str = "1 2 3\n4 0 6\n7 5 8\n";
const GHOSTS: &str = "5 4 2\n#####\n#ab #\n#BA #\n#####\n";

fn check(input: &str, given: &str, flags: &str) -> Done {
    run_among(
        &format!("check in given {flags}"),
        &[("in", input), ("given", given), ("three", "3\n")],
    )
}

#[test]
fn check_takes_any_legal_plan_and_explains_faults() {
    let uva = "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n";
    let cases = [
        (POJ, "dr\r\n", "", 0, "accepted"),
        (POJ, "uddr", "", 0, "accepted"),
        (POJ, "uddr", "--optimal", 1, "the plan takes 4 moves, but 2 are enough"),
        (POJ, "ddr", "", 1, "move 2: the blank leaves the board"),
        (POJ, "DR", "", 1, "move 1: 'D' is not one of `uldr`"),
        (POJ, "d", "", 1, "the board is not solved"),
        (POJ, "unsolvable", "", 1, "a plan exists"),
        (POJ, "", "", 1, "the answer is missing"),
        (POJ, "dr\ndr", "", 1, "more answers than problems"),
        ("2 1 3 4 5 6 7 8 x", "unsolvable", "", 0, "accepted"),
        ("1 2 3 4 5 6 7 8 x\n1 2 3 4 5 6 7 x 8", "\nr\n", "", 0, "accepted"),
        (uva, &format!("{}R", "UD".repeat(24)), "", 0, "accepted"),
        (uva, &format!("{}R", "UD".repeat(25)), "", 1, "the judge allows 50"),
        (BOARD, "2", "", 0, "accepted"),
        (BOARD, "4", "", 1, "4, but 2 is expected"),
        (BOARD, "2", "three", 1, "2, but 3 is expected"),
        (BOARD, "3\nDR", "", 1, "the answer is 3, but its plan takes 2"),
        (GHOSTS, "0:(1,1),(2,1),\n1:(1,2),(1,1),\n2:(2,2),(1,2),", "--optimal", 0, "accepted"),
        (
            GHOSTS,
            "0:(1,1),(2,1),\n1:(1,2),(1,1),",
            "--no-following",
            1,
            "step 1: b follows a into (1,1)",
        ),
        (GHOSTS, "0:(1,1),(2,1),\n1:(2,1),(1,1),", "", 1, "step 1: a and b swap"),
        (GHOSTS, "0:(1,1),(2,1),\n1:(2,1),(2,1),", "", 1, "step 1: a and b collide at (2,1)"),
        (GHOSTS, "0:(1,1),(2,1),\n1:(0,1),(2,1),", "", 1, "step 1: a walks into the wall"),
        (GHOSTS, "0:(1,1),(2,1),\n1:(2,2),(2,1),", "", 1, "step 1: a jumps"),
        (GHOSTS, "0:(1,1),(2,1),", "", 1, "a ends at (1,1), but its goal is (2,2)"),
        (GHOSTS, "0:(1,1),", "", 1, "1 positions for 2 robots"),
        ("1 1", "0", "", 2, "line 1"),
    ];
    for (input, given, flags, code, words) in cases {
        check(input, given, flags).said(code, words);
    }
}

#[test]
fn past_uva_s_50_moves_only_a_shortest_plan_passes() {
    let board = "1\n15 13 0 8 14 12 10 5 1 6 4 7 9 3 11 2\n";
    let shortest = run("solve --format uva10181", board).out;
    assert!(shortest.trim().len() > 50);
    check(board, &shortest, "--format uva10181").said(0, "accepted");
    for detours in [1, 100] {
        let longer = "DU".repeat(detours) + &shortest;
        check(board, &longer, "--format uva10181").said(1, "the judge allows 50");
    }
}

#[test]
fn check_reads_lacam_s_results() {
    let result = "agents=2\nmap_file=a=b.map\nsolver=planner\nsolved=1\nsoc=4\nsoc_lb=4\nmakespan=2\n\
                  makespan_lb=2\ncomp_time=0.5\nhist_cost=\nstarts=(1,1),(2,1),\ngoals=(2,2),(1,2),\n\
                  solution=\n0:(1,1),(2,1),\n1:(1,2),(1,1),\n2:(2,2),(1,2),\n";
    let header = result.split("starts").next().unwrap();
    let cases = [
        (result.into(), 0, "accepted"),
        (result.replace('\n', "\r\n"), 0, "accepted"),
        (result.replace("1:(1,2),(1,1)", "1:(2,1),(1,1)"), 1, "step 1: a and b swap"),
        (result.replace("makespan=2", "makespan=1"), 1, "the answer is 1, but its plan takes 2"),
        (result.replace("agents=2", "agents=1"), 1, "--robots 1"),
        (header.replace("solved=1", "solved=0"), 1, "no plan was found"),
        (header.into(), 1, "has no steps"),
    ];
    for (given, code, words) in cases {
        check(GHOSTS, &given, "--optimal").said(code, words);
    }
}

#[test]
fn check_accepts_what_solve_prints() {
    for input in ["tests/samples/ghosts.in", "tests/samples/15-puzzle.in", "tests/cases/stuck.in"] {
        let plans = run(&format!("solve --plan {input}"), "").out;
        run(&format!("check {input} - --optimal"), plans).said(0, "accepted");
    }
}

#[test]
fn test_judges_our_own_solver() {
    run("test tests/samples --board microbit", "").said(0, "3 cases: 3 accepted");
    run("test tests/samples --ram 1K", "").said(3, "out of memory");
    let files = [("a.in", POJ), ("a.ans", "uddr\n"), ("b.in", BOARD), ("b.out", "3\n")];
    run_among("test .", &files).said(1, "2 cases: 1 accepted, 1 wrong answer");
    run_among("test .", &files[..3]).said(2, "has no .out or .ans");
    run_among("test .", &[]).said(2, "no .in files");
}

#[cfg(unix)]
#[test]
fn test_tells_wrong_answers_time_outs_and_crashes_apart() {
    let cases = [
        ("echo+2", 0, "accepted"),
        ("sleep+600+&+echo+2", 0, "accepted"),
        ("echo+3", 1, "wrong answer"),
        ("yes", 1, "wrong answer"),
        ("echo+2;sleep+600|cat --timeout 0.3", 1, "time-out"),
        ("echo+2;exit+9", 1, "crash"),
        ("kill+-SEGV+$$", 1, "crash"),
    ];
    for (program, code, verdict) in cases {
        let done = run_among(
            &format!("test . --json --command {program}"),
            &[("a\".in", BOARD), ("a\".out", "2")],
        );
        let row = &done.json()[0];
        assert_eq!(
            (done.code, row["verdict"].as_str(), row["case"].as_str()),
            (code, Some(verdict), Some("a\".in"))
        );
        assert!(row["memory_bytes"].as_u64().unwrap() > 0);
    }
}

#[test]
fn strictly_only_the_judge_s_own_spelling_passes() {
    let two = format!("{BOARD}{BOARD}");
    let cases = [
        (BOARD, "DR\n", "line 1 is a plan, but the judge wants only a number"),
        (BOARD, "2\nDR\n", "line 2 is a plan"),
        (GHOSTS, "0:(1,1),(2,1),\n1:(1,2),(1,1),\n2:(2,2),(1,2),", "line 1 is a plan"),
        (BOARD, "2.0\n", "line 1 is `2.0`, not just 2"),
        (BOARD, "02\n", "line 1 is `02`, not just 2"),
        (BOARD, " 2\n", "line 1 starts with a space"),
        (&two, "2\n\n2\n", "line 2 is blank"),
        ("2 1 3 4 5 6 7 8 x", "\"unsolvable\"\n", "line 1 is not just `unsolvable`"),
    ];
    for (input, given, words) in cases {
        check(input, given, "").said(0, "accepted");
        check(input, given, "--strict").said(1, words);
    }
    check(&two, "2 \r\n2\r\n\r\n", "--strict").said(0, "accepted");
    check(&format!("1 2 3 4 5 6 7 8 x\n{POJ}"), "\nuddr", "--strict").said(0, "accepted");

    let files = [("a.in", BOARD), ("a.out", "2\n")];
    run_among("test . --command echo+DR", &files).said(0, "note: a.in: line 1 is a plan");
    run_among("test . --command echo+DR --strict", &files).said(1, "wrong answer");
    run_among("test . --strict", &files).said(0, "1 accepted");
}

#[test]
fn a_stray_line_is_called_that_rather_than_a_bad_move() {
    check(BOARD, "2\ndebug\n", "").said(1, "line 2 is `debug`, not the end: anything but");
    check(&BOARD.repeat(2), "2\ndone\n2\n", "")
        .said(1, "problem 2: line 2 is `done`, not a number");
    check(BOARD, "2\nDRX\n", "").said(1, "move 3: 'X' is not one of `ULDR`");
}

#[test]
fn the_judge_s_own_search_can_be_bounded() {
    for limit in ["--max-nodes 1000", "--timeout 0.01"] {
        let done = check(EIGHTY_MOVES, "80\n", limit);
        done.said(3, "problem 1 is not judged");
        done.said(3, "--tables large");
        check(BOARD, "2\n", limit).said(0, "accepted");
    }
    check(EIGHTY_MOVES, "3\n", "three --max-nodes 1").said(0, "accepted");
    let files = [("a.in", EIGHTY_MOVES)];
    run_among("test . --command echo+80 --max-nodes 1000", &files).said(3, "1 case: 1 limit");
}

#[test]
fn a_program_needs_no_answer_file_and_a_case_no_folder() {
    let files = [("a.in", BOARD), ("notes.txt", "")];
    run_among("test . --command echo+2", &files).said(0, "1 accepted");
    run_among("test a.in --command echo+4", &files).said(1, "4, but 2 is expected");
    run_among("test notes.txt", &files).said(2, "neither a folder of cases nor an .in file");
}

#[test]
fn broken_expected_answers_are_a_bad_case_whatever_the_program_prints() {
    let input = BOARD.repeat(2);
    for expected in ["", "garbage\n", "2\n", "2\n2\n2\n"] {
        let files = [("a.in", &input[..]), ("a.out", expected), ("wrong", "9\n9\n")];
        run_among("test .", &files).said(2, "1 case: 1 bad case");
        run_among("check a.in wrong a.out", &files).said(2, "answers in a.out are broken");
    }
}

#[test]
fn check_reads_only_one_file_from_standard_input() {
    for files in ["- -", "tests/samples/8-puzzle.in - -"] {
        run(&format!("check {files}"), BOARD).said(2, "only one of the files can be -");
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_is_not_there_is_a_crash_with_a_note() {
    let files = [("a.in", BOARD), ("b.in", BOARD)];
    let done = run_among("test . --command ./absent", &files);
    done.said(1, "2 cases: 2 crash");
    assert_eq!(done.err.matches("note: the program was not found").count(), 1);
    run_among("test . --command ./a.in", &files).said(1, "note: the program could not be run");
    assert_eq!(run_among("test . --command exit+3", &files).err, "");
}
