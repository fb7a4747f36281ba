//! Each form, read back, gives what was written; and after a typo, nothing that was not written.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tinyida::grid::{Cell, Robot};
use tinyida::tiles::{self, Board, MAX_SIDE};

use crate::formats::{Goal, Settings, Size, read};
use crate::puzzle::{Grid, Puzzle};
use crate::report::Result;
use crate::source::Source;

/// How one board is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Lines,
    Commented,
    Slashes,
    Brackets,
    BracketsOnLines,
    PrettyJson,
    Flat,
    PackedLines,
    PackedSlashes,
    PackedFlat,
    HexLiteral,
}

/// What stands around the boards.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Frame {
    Bare,
    Count,
    Side,
    Sides,
    CountAndSides,
    IndexLines,
    IndexColumn,
    IndexAndFigures,
}

#[derive(Clone, Debug)]
struct Written {
    boards: Vec<Board>,
    layout: Layout,
    frame: Frame,
    blank: &'static str,
    gap: &'static str,
}

impl Written {
    fn size(&self) -> Size {
        (self.boards[0].width(), self.boards[0].height())
    }

    fn is_flat(&self) -> bool {
        matches!(self.layout, Layout::Flat | Layout::PackedFlat | Layout::HexLiteral)
    }

    fn is_packed(&self) -> bool {
        use Layout::*;
        matches!(self.layout, PackedLines | PackedSlashes | PackedFlat | HexLiteral)
    }

    fn has_only_spaced_tiles(&self) -> bool {
        !self.is_packed() && matches!(self.frame, Frame::Bare | Frame::Count)
    }

    /// Whether the form can hold these boards.
    fn is_possible(&self) -> bool {
        use Layout::*;
        let (width, height) = self.size();
        let fits_layout = match self.layout {
            HexLiteral => self.size() == (4, 4) && self.blank == "0",
            Commented => self.blank != "#",
            _ => !self.is_packed() || width * height <= 16 && width > 2,
        };
        let fits_frame = match self.frame {
            Frame::Side => width == height,
            Frame::IndexColumn => self.is_flat() || [Slashes, Brackets].contains(&self.layout),
            Frame::IndexAndFigures => self.layout == Flat && width == height && width > 2,
            _ => true,
        };
        fits_layout && fits_frame
    }

    fn settings(&self) -> Settings {
        let (width, height) = self.size();
        Settings {
            size: (self.is_flat() && width != height).then_some((width, height)),
            ..Settings::default()
        }
    }

    fn board(&self, board: &Board) -> String {
        let word = |&tile: &u8| match tile {
            0 => self.blank.into(),
            _ if self.is_packed() => format!("{tile:x}"),
            _ => tile.to_string(),
        };
        let words: Vec<String> = board.tiles().iter().map(word).collect();
        let rows = |between_tiles: &str, between_rows: &str| {
            let rows = words.chunks(board.width().into()).map(|row| row.join(between_tiles));
            rows.collect::<Vec<_>>().join(between_rows)
        };
        match self.layout {
            Layout::Lines => rows(" ", "\n"),
            Layout::Commented => format!("# board 1 of 2\n{}#end", rows("\t", " # a row\n#\n")),
            Layout::Slashes => rows(" ", "/"),
            Layout::Brackets => format!("[[{}]]", rows(",", "],[")),
            Layout::BracketsOnLines => format!("{{{{{}}}}}", rows(", ", "},\n {")),
            Layout::PrettyJson => format!("[\n [\n  {}\n ]\n]", rows(",\n  ", "\n ],\n [\n  ")),
            Layout::Flat => words.join(" "),
            Layout::PackedLines => rows("", "\n"),
            Layout::PackedSlashes => rows("", "/"),
            Layout::PackedFlat => words.concat(),
            Layout::HexLiteral => format!("0x{}", words.concat()),
        }
    }

    fn text(&self) -> String {
        let (width, height) = self.size();
        let mut text = match self.frame {
            Frame::Count | Frame::CountAndSides => format!("{}{}", self.boards.len(), self.gap),
            _ => String::new(),
        };
        for (index, board) in (1..).zip(&self.boards) {
            let board = self.board(board);
            text += &match self.frame {
                Frame::Bare | Frame::Count => board,
                Frame::Side => format!("{width}\n{board}"),
                Frame::Sides | Frame::CountAndSides => format!("{height} {width}\n{board}"),
                Frame::IndexLines => format!("{index}\n{board}"),
                Frame::IndexColumn => format!("{index:2} {board}"),
                Frame::IndexAndFigures => format!("{index}. {board} 41 57 276,361"),
            };
            text += self.gap;
        }
        text
    }
}

/// Shuffled boards, or ones so nearly solved that their top rows are boards too.
fn board((width, height): Size) -> impl Strategy<Value = Board> {
    let cells = width * height;
    let shuffled = Just((0..cells).collect::<Vec<u8>>()).prop_shuffle();
    let nearly_solved =
        (any::<Index>(), any::<Index>(), 0..2usize).prop_map(move |(a, b, turn)| {
            let mut tiles: Vec<u8> = (0..cells).collect();
            tiles.rotate_left(turn);
            tiles.swap(a.index(cells.into()), b.index(cells.into()));
            tiles
        });
    prop_oneof![shuffled, nearly_solved]
        .prop_map(move |tiles| Board::new(width, height, &tiles, tiles::Goal::default()).unwrap())
}

fn written() -> impl Strategy<Value = Written> {
    use {Frame::*, Layout::*};
    let layouts = vec![
        Lines,
        Commented,
        Slashes,
        Brackets,
        BracketsOnLines,
        PrettyJson,
        Flat,
        PackedLines,
        PackedSlashes,
        PackedFlat,
        HexLiteral,
    ];
    let frames =
        vec![Bare, Count, Side, Sides, CountAndSides, IndexLines, IndexColumn, IndexAndFigures];
    let size = prop_oneof![
        (2..=MAX_SIDE, 2..=MAX_SIDE),
        (2..=4u8, 2..=4u8),
        (2..=MAX_SIDE).prop_map(|it| (it, it))
    ];
    let boards = size.prop_flat_map(|size| prop::collection::vec(board(size), 1..6));
    (
        boards,
        select(layouts),
        select(frames),
        select(vec!["0", "0", "_", "#", "."]),
        select(vec!["\n", "\n\n"]),
    )
        .prop_map(|(boards, layout, frame, blank, gap)| Written {
            boards,
            layout,
            frame,
            blank,
            gap,
        })
        .prop_filter("a form that cannot hold the boards", Written::is_possible)
}

/// The puzzles before the first failure, and that failure.
fn read_back(text: &str, settings: &Settings) -> (Vec<Puzzle>, Option<String>) {
    let (source, mut puzzles) = (Source::new("text".into(), text.as_bytes()), Vec::new());
    let mut read_all = || -> Result<()> {
        for puzzle in read(&source, settings, &mut Vec::new())?.1 {
            puzzles.push(puzzle?);
        }
        Ok(())
    };
    let failure = read_all().err().map(|it| it.message.spelled(|name| format!("--{name}")));
    (puzzles, failure)
}

fn grid() -> impl Strategy<Value = Grid> {
    let map = |(width, height): (u16, u16)| {
        let cells: Vec<Cell> =
            (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y })).collect();
        let free = prop::sample::subsequence(cells.clone(), 3..=cells.len());
        let orders = free
            .prop_flat_map(|free| [Just(free.clone()).prop_shuffle(), Just(free).prop_shuffle()]);
        (orders, 1..=3usize).prop_map(move |([starts, goals], robots)| {
            let mut grid = Grid::new(width, height, true);
            starts.iter().for_each(|&cell| grid.set_free(cell));
            for (start, goal) in starts.into_iter().zip(goals).take(robots) {
                grid.add(Robot { start, goal });
            }
            grid
        })
    };
    (2..9u16, 2..9u16).prop_flat_map(map)
}

fn yaml(grid: &Grid) -> String {
    let pair = |Cell { x, y }| format!("[{x}, {y}]");
    let mut text = String::from("agents:\n");
    for robot in grid.robots() {
        text += &format!("- goal: {}\n  start: {}\n", pair(robot.goal), pair(robot.start));
    }
    text += &format!("map:\n  dimensions: [{}, {}]\n  obstacles:\n", grid.width, grid.height);
    let cells = (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| Cell { x, y }));
    for wall in cells.filter(|&cell| !grid.is_free(cell)) {
        text += &format!("  - !!python/tuple {}\n", pair(wall));
    }
    text
}

proptest! {
    #![proptest_config(super::config(3000))]

    #[test]
    fn every_form_gives_its_boards_back(written in written()) {
        let boards = written.boards.iter().copied().map(Puzzle::Tiles).collect();
        let text = written.text();
        prop_assert_eq!(read_back(&text, &written.settings()), (boards, None), "{}", text);
    }

    #[test]
    fn a_size_is_obeyed_unless_the_rows_contradict_it(written in written()) {
        let (width, height) = written.size();
        let with = |size| read_back(&written.text(), &Settings { size: Some(size), ..Settings::default() });
        let boards = written.boards.iter().copied().map(Puzzle::Tiles).collect();
        prop_assert_eq!(with((width, height)), (boards, None), "{}", written.text());
        if width != height && !written.is_flat() {
            let (puzzles, failure) = with((height, width));
            prop_assert!(puzzles.is_empty() && failure.is_some_and(|it| it.contains("--size")));
        }
    }

    #[test]
    fn a_wrong_tile_is_refused_and_yields_no_other_board(
        written in written().prop_filter("only spaced tiles", Written::has_only_spaced_tiles),
        at in any::<Index>(),
        typo in select(vec!["2", "3", "77", "q"]),
    ) {
        let text = written.text();
        let tiles = text.match_indices('1').filter(|&(at, _)| {
            let is_alone = !text[..at].ends_with(char::is_numeric) && !text[at + 1..].starts_with(char::is_numeric);
            is_alone && !text[..at].ends_with("board ") && (at > 0 || written.frame == Frame::Bare)
        });
        let ones: Vec<usize> = tiles.map(|(at, _)| at).collect();
        let board = at.index(ones.len());
        let text = format!("{}{typo}{}", &text[..ones[board]], &text[ones[board] + 1..]);
        let (puzzles, failure) = read_back(&text, &written.settings());
        let before: Vec<Puzzle> = written.boards[..board].iter().copied().map(Puzzle::Tiles).collect();
        prop_assert!(failure.is_some() && before.starts_with(&puzzles), "{}", text);
        prop_assert!(puzzles.len() + 1 >= board, "{}", text);
    }

    #[test]
    fn a_goal_is_read_as_a_board_is(written in written(), start in any::<Index>()) {
        let (goal, start) = (written.boards[0], *start.get(&written.boards));
        let pair = Written { boards: vec![start, goal], frame: Frame::Bare, ..written.clone() };
        let wanted = (vec![Puzzle::Tiles(start.with_goal(&goal).unwrap())], None);
        prop_assert_eq!(&read_back(&pair.text(), &Settings { pairs: true, ..pair.settings() }), &wanted);
        let goal = Some(Goal::read(&Source::new("goal".into(), written.board(&goal).as_bytes())).unwrap());
        prop_assert_eq!(&read_back(&written.board(&start), &Settings { goal, ..pair.settings() }), &wanted);
    }

    #[test]
    fn yaml_gives_its_map_and_robots_back(grid in grid()) {
        prop_assert_eq!(read_back(&yaml(&grid), &Settings::default()), (vec![Puzzle::Grid(grid)], None));
    }
}
