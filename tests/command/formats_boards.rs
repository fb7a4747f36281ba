//! Tile boards as courses, judges and other solvers write them, and the readings that are refused.

use crate::support::command::run;

/// Four moves from the goal.
const SMALL: &str = "1 3 0\n4 2 5\n7 8 6\n";
const SMALL_FLAT: &str = "1 3 0 4 2 5 7 8 6";
/// Two moves from the goal: `RD`.
const LARGE: &str = "1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n";
const LARGE_FLAT: &str = "1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12";

/// Checks that the text is refused for this cause before anything is answered.
#[track_caller]
fn refused(flags: &str, text: &str, cause: &str) {
    let done = run(&format!("solve {flags}"), text);
    done.said(2, cause);
    assert_eq!(done.out, "");
}

#[test]
fn a_line_above_a_board_may_give_its_size() {
    run("solve", format!("3\n{SMALL}")).printed("4\n");
    run("solve", format!("4\n{LARGE}")).printed("2\n");
    run("solve", format!("4\n{LARGE_FLAT}")).printed("2\n");
    run("solve", "2\n3 1\n2 0\n").printed("4\n");
    run("solve", format!("4\n{LARGE}4\n{LARGE}3\n{SMALL}0\n")).printed("2\n2\n4\n");
    run("solve", format!("2\n3x3\n{SMALL}2 3\n1 2 3\n4 0 5\n")).printed("4\n1\n");
    refused("", &format!("4\n{SMALL}"), "4 is neither the size of the 3x3 board below nor");
    refused("", "2 4\n1 2 3\n4 0 5\n", "the board below this size is 3x2");
    refused("", "2 3\n1 2 3 4 0 5\n", "2x3 or 3x2: add --size");
}

#[test]
fn comments_are_skipped_unless_the_hash_is_the_blank() {
    run("solve", "# solvable\n3#side\n1 3 0 # 1\n#\n4 2 5\n7 8 6#last\n# 1 2 3\n").printed("4\n");
    run("solve", "3\n\n123\n4#5\n786\n\n#23\n145\n786\n\n123\n456\n78#\n").printed("2\n4\n0\n");
    run("solve", "# by hand\n1 2 3\n4 # 5 # the middle\n7 8 6\n").printed("2\n");
    run("solve", format!("120\n{}", "123\n4#5\n786\n".repeat(120))).printed(&"2\n".repeat(120));
}

#[test]
fn a_count_must_be_right_before_anything_is_answered() {
    run("solve", format!("3\n{}", SMALL.repeat(3))).printed("4\n4\n4\n");
    run("solve", format!("4\n{}", LARGE.repeat(4))).printed(&"RD\n".repeat(4));
    run("solve", format!("2\n{LARGE}{SMALL}")).printed("2\n4\n");
    refused("", &format!("3\n{}", SMALL.repeat(2)), "3 boards are promised, but there are 2");
    refused("", &format!("4\n{}", LARGE.repeat(2)), "4 boards are promised, but there are 2");
    refused("", &format!("1\n{}", LARGE.repeat(2)), "more than the 1 boards");
    refused("", &format!("4\n{LARGE}solvable\n"), "line 1");
}

#[test]
fn boards_may_have_an_index_and_figures() {
    run("solve", format!(" 1  {LARGE_FLAT}\n 2  {LARGE_FLAT}\n")).printed("2\n2\n");
    run("solve", format!("79 {LARGE_FLAT}\n")).printed("2\n");
    run("solve", format!("1: {SMALL_FLAT}\n2: {SMALL_FLAT}\n")).printed("4\n4\n");
    run("solve", format!("1\n{LARGE}2\n{LARGE}")).printed("2\n2\n");
    run("solve --size 3x2", "1) 1 2 3 4 0 5\n2) 1 2 3 0 4 5\n").printed("1\n2\n");
    let table = format!("No. State Moves Nodes\n1 {LARGE_FLAT} 2 1,204\n2 {LARGE_FLAT} 2 0.5s\n");
    run("solve", table).printed("2\n2\n");
    // This starts like an index and a 3x3 board, but it is a 4x4 board with a typo.
    refused("", "9 1 2 3 4 5 6 7 8 0 10 11 12 13 14 14", "tile 14 appears twice");
}

#[test]
fn two_readings_name_the_flag_that_settles_them() {
    let indexed = format!("9 {SMALL_FLAT}");
    refused("", &indexed, "an index and a square board, or a board of another shape: add --size");
    run("solve --size 3x3", indexed).printed("4\n");
    let counted = format!("1 {LARGE_FLAT}");
    let done = run("solve", &counted);
    done.printed("RD\n");
    done.said(0, "if it is an index, add --format tiles");
    run("solve --format tiles", counted).printed("2\n");
}

#[test]
fn rows_state_the_shape() {
    // The blank goes down once on an 8x2 board, but not on a 4x4 one.
    let (top, bottom) = ("1 2 3 4 5 6 7 0", "9 10 11 12 13 14 15 8");
    for (open, between, close) in
        [("", "\n", ""), ("", "/", ""), ("[[", "],[", "]]"), ("[", "; ", "]")]
    {
        let text = format!("{open}{top}{between}{bottom}{close}");
        run("solve", &text).printed("1\n");
        run("solve --size 8x2", &text).printed("1\n");
        refused("--size 2x8", &text, "8 wide and 2 high, but --size says 2x8");
        refused("--size 4x4", &text, "--size says 4x4");
    }
    run("solve --format alds1", format!("{top}\n{bottom}")).printed("unsolvable\n");
    refused("--format alds1", &format!("{top}/{bottom}"), "these rows are not 4x4");
    refused("", "[[1,2,3,4],[5,6],[7,8,0]]", "2 numbers in this row, but another has 4");
}

#[test]
fn the_top_of_a_board_is_not_answered_as_a_smaller_one() {
    run("solve --format tiles", LARGE).printed("2\n");
    run("solve", "1 2 3\n4 5 0\n7 8 6\n").printed("1\n");
    refused("", "1 2 3\n4 5 0\n7 8 5\n", "tile 5 appears twice");
    refused("", "1 2 3\n4 5 0\n7 8\n", "the board ends after 8 of its 9 numbers");
    refused("", "1 2 3\n4 5 0\n1 2 6\n", "line 3");
    refused("--size 3x2", "1 2 3\n4 5 0\n7 8 6\n", "3 wide and 3 high");
}

#[test]
fn answers_before_a_typo_stay_printed() {
    let typo = LARGE.replace("11", "10");
    for (text, answers) in [
        (format!("{LARGE}{LARGE}{typo}"), "2\n2\n"),
        (format!("3\n{LARGE}{LARGE}{typo}"), "RD\nRD\n"),
        (format!("4\n{LARGE}4\n{typo}"), "2\n"),
        (format!("7 {LARGE_FLAT}\n8 {}", typo.replace('\n', " ")), "2\n"),
    ] {
        let done = run("solve", text);
        done.said(2, "tile 10 appears twice");
        assert_eq!(done.out, answers);
    }
}

#[test]
fn rules_and_a_variable_s_name_are_skipped() {
    run("solve", "Input: board = [[1,2,3],[4,0,5]]").printed("1\n");
    run("solve", "+-+-+\n|1|2|\n+-+-+\n|0|3|\n+-+-+\n").printed("1\n");
    run("solve", format!("// two boards\n{SMALL}---\n% the second\n{SMALL}")).printed("4\n4\n");
    run("solve", "2 3\n1 2 3\n4 __ 5\n0 0\n").printed("1\n");
    refused("", "start = [[1,2],[0,3]]\ngoal = [[1,2],[3,0]]\n", "line 1");
}

#[test]
fn digits_may_be_run_together() {
    for text in ["130\n425\n786", "130/425/786", "130 425 786", "13_425786"] {
        run("solve", text).printed("4\n");
    }
    for text in ["123456789a0bdefc", "0x123456789A0BDEFCull", "1234\n5678\n9a0b\ndefc"] {
        run("solve", text).printed("2\n");
    }
    run("solve --goal blank-first", "0x123456789abcdef").printed("0\n");
    run("solve --size 3x2", "123405").printed("1\n");
}

#[test]
fn boards_have_sides_of_up_to_ten() {
    let rows = |side: usize| {
        let mut tiles: Vec<String> = (1..side * side).map(|tile| tile.to_string()).collect();
        tiles.insert(tiles.len() - 1, "0".into());
        tiles.chunks(side).map(|row| row.join(" ") + "\n").collect::<String>()
    };
    run("solve", format!("10\n{}", rows(10))).printed("1\n");
    run("solve --size 10x10", rows(10).replace('\n', " ")).printed("1\n");
    refused("", &rows(11), "the limit is 10x10");
    refused("", &rows(11).replace('\n', " "), "the limit is 10x10");
    refused("--size 11x2", SMALL, "sides of 2 to 10");
}

#[test]
fn a_goal_is_a_name_or_a_board() {
    for goal in ["spiral", "123804765", "1+2+3/8+_+4/7+6+5", "[[1,2,3],[8,0,4],[7,6,5]]"] {
        run(&format!("solve --goal {goal}"), "1 2 3\n8 4 0\n7 6 5\n").printed("1\n");
    }
    run("solve --goal 543/201", "5 4 3 2 1 0").printed("1\n");
    refused("--goal sideways", SMALL, "blank-last, blank-first, spiral, or a board");
    refused("--goal 123804766", SMALL, "tile 6 appears twice");
    refused("--goal 1230", SMALL, "the --goal is of another size");
    refused("--goal 123/450", "1 2\n3 4\n5 0\n", "this board is 2x3");
}

#[test]
fn pairs_are_a_start_and_its_goal() {
    let goal = "1 0 3\n4 2 5\n7 8 6\n";
    run("solve --pairs", format!("{SMALL}\n{goal}\n{LARGE}\n{LARGE}")).printed("1\n0\n");
    run("solve --pairs", format!("3\n{SMALL}{goal}")).printed("1\n");
    run("solve --pairs", "2\n13X425786\n1X3425786\n13X425786\n13X425786\n").printed("1\n0\n");
    run("solve --pairs", "130425786 103425786\n").printed("1\n");
    refused("--pairs", &SMALL.repeat(3), "an odd number of boards: 3");
    refused("--pairs", &format!("{SMALL}{LARGE}"), "line 4: this goal is not 3x3");
    refused("--pairs --goal spiral", SMALL, "cannot be used with");
    refused("--pairs", "4 4 1\na   \n    \n    \n   A\n", "--pairs does not apply");
}

#[test]
fn a_text_of_no_known_format_is_called_that() {
    let texts: [&[u8]; 6] = [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10",
        b"P2\n3 3\n255\n0 1 2\n3 4 5\n6 7 8\n",
        b"4 5\no o o o o\no o T T o\n2\n1 4 1 0\n",
        b"3 3 1\n0 0 1\n0 1 0\n0 0 0\n",
        b"5 3 1\n#####\n#S E#\n#####\n",
        b"Type a board below.\nA cab is not a map.\n",
    ];
    for text in texts {
        let done = run("solve", text);
        for words in ["no known format", "--format", "halloween", "tiles", "yaml"] {
            done.said(2, words);
        }
    }
}

#[test]
fn a_long_count_or_index_is_not_taken_for_packed_tiles() {
    let cases = [
        (456, "123\n4#5\n786\n"),
        (120, "345\n#12\n678\n"),
        (250, "134\n8#2\n765\n"),
        (123, "456\n7#8\n123\n"),
        (1234, "123456708\n"),
        (10_000, "123\n4#5\n786\n"),
    ];
    for (count, board) in cases {
        let answers = run("solve", board).out.repeat(count);
        run("solve", format!("{count}\n{}", board.repeat(count))).printed(&answers);
    }
    let board = "123\n4#5\n786\n";
    run("solve --pairs", format!("456\n{}", board.repeat(912))).printed(&"0\n".repeat(456));
    refused("", &format!("456\n{}", board.repeat(9)), "456 boards are promised, but there are 9");
    let done = run("solve", format!("456\n{board}{board}123\n4#5\n788\n"));
    done.said(2, "tile 8 appears twice");
    assert_eq!(done.out, "2\n2\n");
    let numbered: String = (1..=2000).map(|index| format!("{index}\n{board}")).collect();
    run("solve", numbered).printed(&"2\n".repeat(2000));
    run("solve", board.repeat(124)).printed(&"2\n".repeat(124));
}

#[test]
fn a_figure_after_each_board_does_not_make_its_first_tile_an_index() {
    let (either, board_first) = ("1 2 3 4 5 6 7 0 8 1\n", "1 2 3 4 5 6 0 7 8 2\n");
    for lines in [1, 5] {
        refused(
            "",
            &(either.repeat(lines) + board_first),
            "line 1: tile 1 appears twice; if it is a figure",
        );
    }
}

#[test]
fn the_blank_may_be_minus_one() {
    for board in [
        "1 3 -1 4 2 5 7 8 6",
        "[[1,3,-1],[4,2,5],[7,8,6]]",
        "1.0 3.0 -1.0\n4.0 2.0 5.0\n7.0 8.0 6.0",
    ] {
        run("solve", board).printed("4\n");
    }
    refused("", "1 3 -1 4 2 5 7 0 6", "a second blank");
    refused("", "1 3 -2 4 2 5 7 8 6", "`-2` is not a tile");
}

#[test]
fn an_underscore_joins_rows_unless_it_is_the_blank() {
    for board in [
        "130_425_786",
        "13x_425_786",
        "139_425_786",
        "\"130_425_786\",",
        "1 3 0_4 2 5_7 8 6",
        "1\n130_425_786",
    ] {
        run("solve --format tiles", board).printed("4\n");
    }
    run("solve", "123_405\n1 2_3 4_0 5\n1234_5678_9abc_de0f\n").printed("1\n1\n1\n");
    run("solve --goal 123_804_765", "123_840_765").printed("1\n");
    for board in ["1234_5786", "1 2 3 4 _ 5 7 8 6", "123\n4_5\n786"] {
        run("solve", board).printed("2\n");
    }
    refused("", "130_42_786", "line 1");
}

#[test]
fn uva_652_has_a_count_and_empty_lines_between_its_moves() {
    let boards = "1 2 3 4 5 6 7 x 8\n\n1 2 3 4 5 6 7 8 x\n\n2 1 3 4 5 6 7 8 x\n";
    run("solve", format!("3\n\n{boards}")).printed("r\n\n\n\nunsolvable\n");
    run("solve", "1\n\n1 2 3 4 5 6 7 x 8\n").printed("r\n");
    assert_eq!(run("solve --json", format!("3\n{boards}")).json().len(), 3);
    refused("", &format!("4\n{boards}"), "4 boards are promised, but there are 3");

    // These are sizes and indexes.
    run("solve", "3\n1 2 3 4 5 6 7 x 8\n").printed("1\n");
    run("solve", "1\n1 2 3 4 5 6 7 x 8\n2\n1 2 3 4 5 6 x 7 8\n").printed("1\n2\n");
    let rows = "1\n1 2 3\n4 5 6\n7 x 8\n";
    run("solve", rows).printed("1\n");
    run("solve", rows).said(0, "--format uva652");
    run("solve --format uva652", rows).printed("r\n");
}
