//! `dispatch` and `simulate`.

use serde_json::{Value, json};

use crate::support::command::{command, finish, run, run_among};

const FLEET: &str = "tests/samples/fleet.map --scen tests/samples/fleet.scen";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";
/// Both robots want one cell.
const SCEN: &str = "version 1\n0 m.map 4 3 0 0 2 0 2\n0 m.map 4 3 0 2 2 0 4\n";

fn dispatch(flags: &str, requests: impl AsRef<[u8]>) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.map"), MAP).unwrap();
    std::fs::write(folder.path().join("m.scen"), SCEN).unwrap();
    let mut command = command(&format!("dispatch m.map --scen m.scen {flags}"));
    command.current_dir(&folder);
    let done = finish(command, requests);
    assert_eq!(done.code, 0, "{done:?}");
    done.json()
}

#[test]
fn robots_that_share_a_goal_arrive_in_turn() {
    let replies = dispatch("--ahead 1", "{}\n".repeat(5));
    let first = json!({"next": [[1, 0], [0, 1]], "arrived": [], "unreachable": [], "ahead": [[[2, 0]], [[0, 0]]]});
    assert_eq!(replies[0], first);
    let arrivals: Vec<&Value> = replies.iter().map(|reply| &reply["arrived"]).collect();
    assert_eq!(json!(arrivals), json!([[], [0], [], [1], []]));
}

#[test]
fn late_robots_and_blocked_cells_are_obeyed() {
    let requests = r#"{"goals": {"1": null}}
        {"late": [0]}
        {"block": [[2, 0]]}
        {"unblock": [[2, 0]]}"#;
    let replies = dispatch("--no-following", requests);
    let first: Vec<_> =
        replies.iter().map(|it| json!([it["next"][0], it["unreachable"]])).collect();
    assert_eq!(json!(first), json!([[[1, 0], []], [[1, 0], []], [[1, 0], [0]], [[2, 0], []]]));
}

#[test]
fn a_bad_request_is_answered_and_changes_nothing() {
    let long = format!("{{\"late\": [{}0]}}", "0,".repeat(3 << 20));
    for (request, words) in [
        (r#"{"goals": {"0": [3, 2], "2": null}}"#, "no robot 2"),
        (r#"{"block": [[1, 0], [1, 1]]}"#, "(1, 1) is a wall"),
        (r#"{"block": [[1, 0]], "unblock": [[4, 0]]}"#, "(4, 0) is a wall or off the map"),
        (r#"{"goals": {"0": null}, "late": [1]}"#, "--no-following"),
        (r#"{"goals": {"0": [3, 2], "0": [3, 0]}}"#, "two goals"),
        (r#"{"goals": {"0": [-1, 2]}}"#, "-1"),
        (r#"{"goal": {}}"#, "unknown field `goal`"),
        (r#"{"a\u0000b\u001b": 1}"#, "unknown field `a?b?`"),
        ("{} {}", "trailing"),
        ("[]", "JSON object"),
        ("", "send {}"),
        (&long, "limit of 4 MiB"),
    ] {
        let replies = dispatch("", format!("{request}\n{{}}\n{{}}\n"));
        assert!(replies[0]["error"].as_str().unwrap().contains(words), "{words}: {}", replies[0]);
        assert_eq!(replies[1..], dispatch("", "{}\n{}\n"));
    }
}

#[test]
fn requests_may_be_saved_by_any_editor() {
    assert_eq!(
        dispatch("", "\u{feff}{} \r\n\t{\"late\": [], \"goals\": null}\r\n{}"),
        dispatch("", "{}\n{}\n{}\n")
    );
}

#[test]
fn a_floor_that_cannot_run_is_refused_with_the_remedy() {
    run("dispatch tests/samples/fleet.map", "").said(2, "--scen");
    run("dispatch tests/samples/8-puzzle.in", "").said(2, "not one map for robots");
    run("dispatch - --scen tests/samples/fleet.scen", "").said(2, "standard input");
    run("simulate tests/samples/fleet.map", "").said(2, "--robots N");
    run("simulate tests/samples/fleet.map --robots 5,5000", "").said(2, "too many");
    run(&format!("simulate {FLEET} --late 10"), "").said(2, "--late needs --no-following");
    run(&format!("simulate {FLEET} --late 0.2 --no-following"), "").said(2, "percentage");
    run(&format!("simulate {FLEET} --station 900,0"), "").said(2, "off the map");
    run("simulate tests/samples/depot.map --robots 2 --station 0,0", "").said(2, "at least two");
    run(&format!("simulate {FLEET} --robots 5,6 --play"), "").said(2, "one run");
    run(&format!("simulate {FLEET} --ticks 9000000 --play"), "").said(2, "can be shown");
    let refusal = run(&format!("dispatch {FLEET} --ram 1K"), "");
    refusal.said(2, "will do");
    let size = refusal.err.split_whitespace().nth_back(2).unwrap();
    assert!(run(&format!("dispatch {FLEET} --ram {size}"), "{}").json()[0]["next"].is_array());
}

#[test]
fn a_simulation_is_repeatable_and_counts_what_gets_done() {
    let counts = |flags: &str| {
        let words =
            format!("simulate tests/samples/fleet.map --robots 5,40 --ticks 150 --json {flags}");
        let count =
            |run: &Value| ["robots", "goals", "longest_trip"].map(|it| run[it].as_u64().unwrap());
        run(&words, "").json().iter().map(count).collect::<Vec<_>>()
    };
    let (plain, late) = (counts(""), counts("--no-following --late 40"));
    assert_eq!((plain[0][0], plain[1][0], &plain), (5, 40, &counts("--seed 0")));
    assert!(plain[1][1] > 4 * plain[0][1] && late[1][1] < plain[1][1] && late[1][2] > plain[1][2]);
    assert_ne!(plain, counts("--seed 1"));
    assert_eq!(counts("--robots 5")[..], [plain[0], plain[1], plain[0]]);
}

#[test]
fn a_shuttle_between_two_stations_has_known_trips() {
    let files = [("m.map", MAP), ("m.scen", SCEN)];
    let words = "simulate m.map --scen m.scen --robots 1 --station 0,0 --station 2,0 --json";
    let summary = &run_among(words, &files).json()[0];
    assert_eq!((&summary["mean_trip"], &summary["longest_trip"]), (&json!(2.0), &json!(2)));
}

#[test]
fn a_run_can_be_played_or_drawn() {
    let played = run_among("simulate m.map --robots 2 --ticks 3 --play", &[("m.map", MAP)]);
    played.said(0, "tick 3 of 3");
    played.said(0, "longest trip");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.svg");
    run(&format!("simulate {FLEET} --robots 4 --ticks 80 --svg {}", path.display()), "")
        .said(0, "goals");
    let svg = std::fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let moving = document.descendants().filter(|it| it.has_tag_name("animateTransform"));
    assert_eq!(moving.count(), 4 + 4, "each robot moves, and so does its goal");
}
