"""The installed package. TINYIDA is the command whose results it must equal."""

import dataclasses
import os
import pickle
import re
import signal
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

import tinyida

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests/samples"
BOARD = [[1, 3, 0], [4, 2, 5], [7, 8, 6]]
FLOOR, STARTS, GOALS = ["...", "@.@"], [(0, 0), (2, 0)], [(2, 0), (0, 0)]
ENDLESS = list(range(35, -1, -1))[:-3] + [1, 2, 0]


def command(*words, stdin=""):
    words = [os.environ["TINYIDA"], *map(str, words)]
    return subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)


def test_the_readme_works():
    example = re.search(
        "```python(.*?)```", (ROOT / "host/python/README.md").read_text(), re.DOTALL
    )
    names = {}
    exec(example[1], names)  # noqa: S102
    assert names["dispatcher"].cells[0] == (3, 2)


@pytest.mark.parametrize(
    "name, flags",
    [
        ("ghosts.in", {"ram": 16384}),
        ("ghosts.in", {"board": "microbit", "no_following": True}),
        ("15-puzzle.in", {"tables": "none", "weight": 1.5}),
        ("15-puzzle.in", {"goal": "spiral", "max_nodes": 10}),
        ("fleet.map", {"scen": SAMPLES / "fleet.scen", "robots": 9, "minimize": "sum-of-costs"}),
        ("fleet.map", {"scen": SAMPLES / "fleet.scen", "anytime": True, "seed": 3}),
    ],
)
def test_results_equal_the_commands(name, flags):
    words = [f"--{k.replace('_', '-')}" + ("" if v is True else f"={v}") for k, v in flags.items()]
    lines = command("solve", SAMPLES / name, "--json", *words).stdout.splitlines()
    assert [result.json() for result in tinyida.solve(SAMPLES / name, **flags)] == lines != []


def test_a_board_may_be_rows_a_row_an_array_or_text():
    forms = [
        np.array(BOARD),
        np.ravel(BOARD).tolist(),
        tuple(map(tuple, BOARD)),
        "1 3 0/4 2 5/7 8 6",
    ]
    assert {tinyida.solve_tiles(form).plan for form in forms} == {"LDRD"}
    assert tinyida.solve_tiles([1, 2, 3, 4, 0, 5], size=(3, 2)).plan == "R"
    assert tinyida.solve_tiles(BOARD, goal=np.array(BOARD)).cost == 0
    assert tinyida.solve("1 3 0\r\n4 2 5\r\n7 8 6\r\n".encode("utf-16"))[0].cost == 4


def test_a_map_may_be_text_lists_or_an_array():
    numbers = [[0, 0, 0], [1, 0, 1]]
    arrays = [np.array(numbers, kind) for kind in (int, bool, float, np.uint8)]
    for floor in ["\n ...\n #.#\n", [list(row) for row in FLOOR], numbers, *arrays]:
        result = tinyida.solve_robots(floor, np.array(STARTS), iter(GOALS))
        assert (result.cost, result.plan[0], result.plan[-1]) == (4, STARTS, GOALS)


def test_a_result_is_a_dataclass_of_plain_values():
    fields = pickle.loads(pickle.dumps(dataclasses.asdict(tinyida.solve_tiles(BOARD))))
    assert (fields["status"], fields["plan"]) == ("solved", "LDRD")


def test_no_plan_is_a_result_with_advice():
    stuck = tinyida.solve_robots([".."], [(0, 0), (1, 0)], [(1, 0), (0, 0)])
    assert (stuck.status, stuck.plan, stuck._repr_svg_()) == ("unsolvable", None, None)
    assert "cannot get past" in stuck.advice
    stopped = tinyida.solve_tiles(ENDLESS, max_nodes=100)
    assert (stopped.status, stopped.reason) == ("limit", "nodes") and "anytime" in stopped.advice
    assert tinyida.solve_tiles(BOARD)._repr_svg_().startswith("<svg")


def test_an_error_has_the_commands_message_and_line():
    text = "1 3 0\n4 2 5\n7 8 8\n"
    with pytest.raises(ValueError) as raised:
        tinyida.solve(text)
    assert str(raised.value).removeprefix("text, ") in command("solve", stdin=text).stderr


def robots(floor=FLOOR, starts=STARTS, goals=GOALS, **flags):
    return lambda: tinyida.solve_robots(floor, starts, goals, **flags)


def tiles(board=BOARD, **flags):
    return lambda: tinyida.solve_tiles(board, **flags)


@pytest.mark.parametrize(
    "call, words",
    [
        (tiles([[1, 1], [2, 0]]), "tile 1 appears twice"),
        (tiles([[1, 2, 3], [0]]), "one row has 3"),
        (tiles([[1, 2], [3, 0], [1, 2], [3, 0]]), "tile 1 appears twice"),
        (tiles([[1, -2], [3, 0]]), "-2"),
        (tiles([[1.5, 2], [3, 0]]), "tiles"),
        (tiles([[0]] * 300), "sides of 2 to 10"),
        (tiles([]), "0 tiles"),
        (tiles([7, 1, 3, 0, 4, 2, 5, 7, 8, 6]), "10 tiles make no square"),
        (tiles([7, 1, 3, 0, 4, 2, 5, 7, 8, 6], size=(3, 3)), "10 tiles make no 3x3"),
        (tiles([[1, 2, 3], [4, 0, 5]], size=(2, 3)), "these rows are 3x2"),
        (tiles(starts=STARTS), "only to a map"),
        (tiles("1 2 0 3", format="alds1"), "format does not apply"),
        (robots(scen="version 1"), "only to a text"),
        (robots(ahead=2), "only to a dispatcher"),
        (tiles(None), "tiles"),
        (tiles(object()), "type object"),
        (tiles([1, 2, 3, 0], size=(0, 3)), "sides of 2 to 10"),
        (tiles(ram="16K"), "ram.*expected a whole number"),
        (lambda: tinyida.solve(str(SAMPLES / "ghosts.in")), "Path"),
        (tiles(ram=1 << 40), "4G"),
        (tiles(timeout=float("nan")), "range"),
        (tiles(timeout=-1), "timeout"),
        (tiles(weight=0.5), "weight"),
        (tiles(tables="huge"), "default, large, none"),
        (tiles(colour=1), "colour.*no such setting"),
        (robots(starts=[(0, 0), (0, 1)]), "robot 1: the start (0,1) is on a wall"),
        (robots(goals=[(2, 0), (-1, 0)]), "off the map"),
        (robots(goals=[(2, 0), (2, 0)]), "same goal"),
        (robots(goals=[(2, 0)]), "number 2 and 1"),
        (robots(starts=set(STARTS)), "type set"),
        (robots(starts=[], goals=[]), "no robots"),
        (robots(["...", "@."]), "2 cells, not 3"),
        (robots([" ...", " @.@"]), "starts with a space"),
        (robots(["...", "@x@"]), "not a cell"),
        (robots([[0, 0, 0], [100, 0, 1]]), "100 is not a cell"),
        (robots([]), "a side must be"),
        (robots(7), "list of rows"),
        (lambda: tinyida.solve(b"\0\1\2\xff" * 99), "no known format"),
        (lambda: tinyida.solve("\ud800"), "escape"),
    ],
)
def test_bad_input_is_a_value_error(call, words):
    with pytest.raises(ValueError, match=words.replace("(", r"\(").replace(")", r"\)")):
        call()


def test_a_plan_is_replayed():
    assert tinyida.check_tiles(BOARD, "LDRD", optimal=True) and tinyida.check_tiles(BOARD, "LRLDRD")
    assert "4 are enough" in tinyida.check_tiles(BOARD, "LRLDRD", optimal=True).fault
    assert not tinyida.check_tiles(BOARD, "LDR")
    assert not tinyida.check_robots(FLOOR, STARTS, GOALS, [STARTS, [(1, 0), (1, 0)], GOALS])
    assert tinyida.check(SAMPLES / "ghosts.in", SAMPLES / "ghosts.out")
    assert "problem 3" in tinyida.check(SAMPLES / "ghosts.in", "7\n36\n78\n").fault
    with pytest.raises(tinyida.LimitError):
        tinyida.check(SAMPLES / "ghosts.in", SAMPLES / "ghosts.out", max_nodes=1)


def test_a_weight_does_not_sway_a_verdict():
    board = "6 1 4 12 7 8 3 11 5 9 13 14 0 2 10 15"
    longer = tinyida.solve_tiles(board, weight=2, tables="none")
    assert longer.cost > 33 and tinyida.check(board, "33", weight=2, tables="none")
    assert not tinyida.check_tiles(board, longer.plan, optimal=True, weight=2, tables="none")


def test_input_that_is_ignored_gets_a_warning():
    text = "map: {dimensions: [2, 1]}\nagents: [{start: [0, 0], goal: [1, 0], speed: 2}]"
    with pytest.warns(UserWarning, match="`speed` of an agent is ignored"):
        assert tinyida.solve(text)[0].cost == 1


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it():
    # A job in the background of a shell starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tinyida.solve_tiles(ENDLESS, timeout=120)
    assert tinyida.solve_tiles(BOARD).cost == 4


def test_a_dispatcher_obeys_each_tick():
    ring = ["....", ".@@.", "...."]
    floor = tinyida.Dispatcher(ring, [(0, 0), (0, 2)], no_following=True, ahead=1)
    assert floor.tick({np.int64(0): np.array([2, 0])}).ahead[0] == [(2, 0)]
    assert floor.tick(late={0}).next == [(1, 0), (0, 2)]
    assert floor.tick(block=[(2, 0)]).unreachable == [0]
    with pytest.raises(ValueError, match="no robot 2"):
        floor.tick({2: None}, unblock=[(2, 0)])
    assert floor.goals == [(2, 0), None] and floor.tick(late=None).unreachable == [0]
    assert floor.tick(unblock=[(2, 0)]).arrived == [0]
    with pytest.raises(ValueError, match="no_following"):
        tinyida.Dispatcher(ring, [(0, 0), (0, 2)], [(3, 0), (3, 0)]).tick(late=[0])
