//! `tinyida solve`

use serde_json::json;

use crate::support::command::{command, run};
use crate::support::{EIGHTY_MOVES, boards, text};

#[test]
fn the_judges_samples_come_out_exactly() {
    for name in ["ghosts", "8-puzzle", "15-puzzle"] {
        run(&format!("solve tests/samples/{name}.in"), "")
            .printed(&text(&format!("tests/samples/{name}.out")));
    }
}

#[test]
fn hard_and_unsolvable_maps_are_answered_in_little_memory() {
    for (name, memory) in
        [("hard", "--ram 96K"), ("hard", "--board microbit"), ("stuck", "--ram 8K --max-nodes 1")]
    {
        run(&format!("solve tests/cases/{name}.in {memory}"), "")
            .printed(&text(&format!("tests/cases/{name}.out")));
    }
}

#[test]
fn without_following_the_second_sample_takes_41_steps() {
    assert_eq!(
        run("solve tests/samples/ghosts.in --no-following", "").out.lines().nth(1),
        Some("41")
    );
}

#[test]
fn plans_and_json_have_their_documented_shape() {
    run("solve --plan", "1 2 3 4 5 6 0 7 8").printed("2\nRR\n");
    run("solve --plan", "4 4 1\n####\n#aA#\n####\n####").printed("1\n0:(1,1),\n1:(2,1),\n");
    assert_eq!(
        run("solve --json", "1 2 0 3\n2 1 3 0\n").json(),
        [
            json!({"status": "solved", "cost": 1, "optimal": true, "lower_bound": 1, "plan": "R", "expanded": 1, "generated": 1}),
            json!({"status": "unsolvable", "expanded": 0, "generated": 0})
        ]
    );
}

#[test]
fn a_limit_stops_one_problem_and_names_itself() {
    let input = format!("{EIGHTY_MOVES}1 2 3 0\n");
    for (flag, reason) in
        [("--max-nodes 1000", "nodes"), ("--timeout 0.01", "time"), ("--ram 100", "memory")]
    {
        let done = run(&format!("solve --json {flag}"), &input);
        let records = done.json();
        assert_eq!(
            (done.code, &records[0]["reason"], &records[1]["cost"]),
            (3, &json!(reason), &json!(0))
        );
        assert!((1..=80).contains(&records[0]["lower_bound"].as_u64().unwrap()));
    }
    run("solve --max-nodes 10", EIGHTY_MOVES).said(3, "limit: nodes (at least ");
}

#[test]
fn a_weight_answers_an_80_move_board_in_the_microbit_s_memory() {
    for weight in [1.5, 3.0, 1000.0] {
        let done = run(
            &format!("solve --json --board microbit --max-nodes 200000 --weight {weight}"),
            EIGHTY_MOVES,
        );
        let record = &done.json()[0];
        assert!(
            record["optimal"] == false && record["cost"].as_f64().unwrap() <= 80.0 * weight,
            "{record}"
        );
    }
    run("solve --weight 1.5", EIGHTY_MOVES).said(0, "is unproven; the optimum is at least");
    run("solve --weight 0.9", EIGHTY_MOVES).said(2, "1 or more");
}

#[test]
fn jobs_keep_the_order_and_answers_before_a_fault_stay() {
    let rows = boards("judge45");
    let column =
        |index: usize| rows.iter().map(|row| format!("{}\n", row[index])).collect::<String>();
    let done = run("solve --jobs 4", column(2) + "1 2 3\n" + &column(2));
    assert_eq!(done.out, column(1));
    done.said(2, "<stdin>:101:1");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in [
        "solve tests/cases/hard.in --jobs 2",
        "show tests/samples/15-puzzle.in",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(words).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

/// If this fails, the search has changed. Where that is meant, measure the docs' figures again.
#[test]
fn node_counts_are_pinned_for_each_configuration() {
    let tiles: String = boards("judge45").iter().map(|row| format!("{}\n", row[2])).collect();
    let signature = |flags: &str| {
        [&tiles, &text("tests/cases/hard.in")].map(|input| {
            let records = run(&format!("solve --json {flags}"), input).json();
            records.iter().map(|it| it["generated"].as_u64().unwrap()).sum::<u64>()
        })
    };
    assert_eq!(
        ["--board microbit", "--board stm32f4", ""].map(signature),
        [[868_477, 105_085], [393_274, 78_594], [369_811, 78_779]]
    );
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    let names =
        "solve test check gen stress show dispatch simulate bench device tables completions";
    for name in names.split(' ').chain([""]) {
        run(&format!("{name} --help"), "").said(0, "Example");
    }
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}"), "").said(0, "no-following");
    }
}

#[test]
fn a_map_that_is_hard_both_ways_is_not_turned_round_again_and_again() {
    run("solve tests/cases/slow.in --board stm32f4 --max-nodes 60000", "")
        .printed(&text("tests/cases/slow.out"));
}
