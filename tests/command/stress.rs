//! `tinyida gen` and `tinyida stress`

use std::path::Path;

use crate::support::command::{Done, command, finish, run};

#[test]
fn one_seed_gives_one_text_that_solve_reads() {
    for format in ["halloween", "alds1", "uva10181", "poj1077", "tiles", "yaml"] {
        let text = |seed: u32| run(&format!("gen {format} --seed {seed} --count 3"), "").out;
        assert!(text(1) == text(1) && text(1) != text(2), "{format}");
        let solved = run("solve", text(1));
        let problems = if format == "yaml" { 1 } else { 3 };
        assert_eq!((solved.code, solved.out.lines().count()), (0, problems), "{solved:?}");
    }
}

/// The numbers hold on 32 bits as on 64.
#[test]
fn a_seed_s_text_is_pinned() {
    let checksum = |format| {
        crc32fast::hash(run(&format!("gen {format} --seed 7 --count 6"), "").out.as_bytes())
    };
    assert_eq!(
        ["halloween", "uva10181", "tiles", "yaml"].map(checksum),
        [0x444b_e128, 0xf2df_c13e, 0xad36_6843, 0x5936_527b]
    );
}

#[test]
fn a_scenario_is_for_the_given_map() {
    let map = "tests/samples/warehouse.map";
    let scenario = run(&format!("gen movingai {map} --count 3"), "").out;
    assert_eq!(scenario.matches("\twarehouse.map\t").count(), 3);
    let solved = run(&format!("solve {map} --scen -"), &scenario);
    assert_eq!((solved.code, solved.err.as_str()), (0, ""));
    let alone = run(&format!("solve {map} --scen - --robots 1"), &scenario).out;
    assert_eq!(scenario.lines().nth(1).unwrap().rsplit('\t').next(), Some(alone.trim()));

    run("gen movingai", "").said(2, "needs a map");
    run(&format!("gen movingai {map} --count 999"), "").said(2, "the map has room for");
    run(&format!("gen alds1 {map}"), "").said(2, "a map does not apply");
    run("gen uva10181 --size 3x3", "").said(2, "has no 3x3 boards");
    run("gen halloween --robots 3", "").said(2, "--robots does not apply");
    run("gen yaml --robots 3", "").printed(&run("gen yaml --count 3", "").out);
    run("gen halloween --goal spiral", "").said(2, "--goal does not apply");
}

/// Stresses a shell script, in which `$solve` is a right program, and saves into `folder`.
fn stress(folder: &Path, words: &str, script: &str) -> Done {
    let mut stress = command(&format!("stress {words} --save saved --command"));
    let solve = format!("{} solve", env!("CARGO_BIN_EXE_tinyida"));
    stress.arg(script).env("solve", solve).current_dir(folder);
    finish(stress, "")
}

/// The output of a failing run, and the input that it saved.
#[track_caller]
fn finding(words: &str, script: &str) -> (Done, String) {
    let folder = tempfile::tempdir().unwrap();
    let done = stress(folder.path(), words, script);
    done.said(1, "The input is saved as");
    let saved = folder.path().join("saved");
    let mut files = saved.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let input = files.find(|path| path.extension().unwrap() == "in").unwrap();
    run(&format!("test {}", saved.display()), "").said(0, "1 case: 1 accepted");
    (done, std::fs::read_to_string(input).unwrap())
}

#[cfg(unix)]
#[test]
fn a_right_program_passes_with_its_progress_told() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["halloween", "alds1", "uva10181", "poj1077", "tiles --size 3x2", "yaml"] {
        let done = stress(folder.path(), &format!("{format} --runs 6"), "$solve");
        done.said(0, "no fault in 6 runs");
        done.said(0, "run 3 of 6");
    }
    stress(folder.path(), "alds1 --runs 3", "$solve --plan").said(0, "--strict refuses that");
    stress(folder.path(), "alds1 --runs 3 --max-nodes 1", "$solve").said(3, "were skipped");
    let all_skipped = stress(folder.path(), "alds1 --runs 1 --max-nodes 0", "$solve");
    all_skipped.said(3, "limit: the program was not run");
    stress(folder.path(), "alds1", "./absent").said(2, "cannot run the command");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_failing_board_is_shrunk_to_the_least_depth_that_fails() {
    let (done, input) = finding("alds1 --runs 3", "n=$($solve); echo $((n < 7 ? n : n + 2))");
    done.said(1, "9, but 7 is expected");
    done.said(1, "too high");
    done.said(1, "A shortest plan");
    run("solve", input).printed("7\n");

    let (done, input) = finding("poj1077 --runs 10", "$solve | sed s/unsolvable/impossible/");
    done.said(1, "This board has no plan");
    assert_eq!(input, "1 2 3 4 5 6 8 7 x\n");
}

#[cfg(unix)]
#[test]
fn a_failing_map_is_shrunk_and_a_misread_rule_is_named() {
    let (done, input) = finding("halloween --runs 4", "$solve --no-following");
    done.said(1, "the rules allow that");
    let header: Vec<usize> =
        input.split_whitespace().take(3).map(|it| it.parse().unwrap()).collect();
    assert!(header[0] * header[1] <= 42 && header[2] == 2, "{input}");
    assert_eq!(input.lines().count(), header[1] + 2);
}

#[cfg(unix)]
#[test]
fn a_fault_that_needs_two_problems_keeps_two() {
    let (done, input) = finding("uva10181 --runs 3", "$solve | head -1");
    done.said(1, "None of these problems fails in this way alone");
    assert!(input.starts_with("2\n"), "{input}");
}

#[cfg(unix)]
#[test]
fn crashes_time_outs_and_spellings_are_findings_too() {
    finding("alds1", "echo oops >&2; exit 3").0.said(1, "crash: exit status: 3, after \"oops\"");
    finding("alds1 --timeout 0.1", "sleep 600").0.said(1, "time-out");
    finding("alds1 --strict", "$solve | sed 's/^/ /'").0.said(1, "starts with a space");
}

#[cfg(unix)]
#[test]
fn a_solved_board_s_missing_line_is_named() {
    let (done, _) = finding("uva10181 --runs 10", "$solve | grep . || true");
    done.said(1, "not the empty line that a solved board needs");
    done.said(1, "A solved board needs an empty line");
}

#[cfg(target_os = "linux")]
#[test]
fn the_case_is_saved_even_if_it_cannot_be_printed() {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command("stress alds1 --command false");
    stress.current_dir(folder.path()).stdout(std::fs::File::create("/dev/full").unwrap());
    assert_eq!(stress.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
