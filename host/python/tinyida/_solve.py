"""Solves problems, and checks answers to them."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _native
from ._result import Result, Verdict, result
from ._values import Board, Cells, Map, Text, board_rows, board_text, dumps, map_rows, task, text

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Limits(TypedDict, total=False):
    ram: int | None
    board: Literal["microbit", "stm32f4", "pico"] | None
    max_nodes: int | None
    timeout: float | None
    weight: float | None
    anytime: bool


class TileFlags(Limits, total=False):
    goal: Board | None
    size: tuple[int, int] | None
    tables: Literal["default", "large", "none"] | None


class RobotFlags(Limits, total=False):
    no_following: bool
    minimize: Literal["makespan", "sum-of-costs"] | None
    seed: int


class Flags(TileFlags, RobotFlags, total=False):
    format: str | None
    pairs: bool
    scen: Text | None
    robots: int | None


def _task(problem: dict[str, Any], flags: Any) -> str:
    goal, scen = board_text(flags.pop("goal", None)), flags.pop("scen", None)
    if problem.keys() & flags.keys():
        raise ValueError(f"{min(problem.keys() & flags.keys())} does not apply here")
    return task(**problem, **flags, goal=goal, scen=None if scen is None else text(scen))


def _tiles(tiles: Board) -> dict[str, Any]:
    return (
        {"text": tiles, "format": "tiles"}
        if isinstance(tiles, str)
        else {"tiles": board_rows(tiles)}
    )


def _robots(grid: Map, starts: Cells, goals: Cells) -> dict[str, Any]:
    return {"map": map_rows(grid), "starts": starts, "goals": [] if goals is None else goals}


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=4)


def _solve(problem: dict[str, Any], flags: Any) -> list[Result]:
    solved, messages = _native.solve(_task(problem, flags))
    _warn(messages)
    return [result(it) for it in solved]


def _check(problem: dict[str, Any], flags: Any, answer: str, optimal: bool) -> Verdict:
    if not isinstance(answer, str):
        raise ValueError(f"an answer cannot be of type {type(answer).__name__}")
    fault, messages = _native.check(_task(problem, flags), answer, bool(optimal))
    _warn(messages)
    return Verdict(fault)


def solve(source: Text, **flags: Unpack[Flags]) -> list[Result]:
    """Solves every problem of a text in any format that the command reads.

    Other threads run meanwhile, and Ctrl-C ends it. A limit is a result, not an exception.

    Args:
        source: The text, or a `pathlib.Path`. So is `scen`, for a MovingAI map.
        format: The format's name, where the text's shape does not settle it.
        robots: How many of a file's robots to take.
        pairs: Whether the tile boards alternate: a start, then its goal.
        ram: The bytes of working memory. Less costs time, never correctness.
        board: Use exactly the memory and tables of this microcontroller.
        max_nodes: Stop a problem after so many generated nodes.
        timeout: Stop a problem after so many seconds.
        weight: Accept a plan of up to so many times the optimum.
        anytime: Find some plan first. At a limit, the best so far is the answer.

    It also takes the keywords of `solve_tiles` and `solve_robots`.
    """
    return _solve({"text": text(source)}, flags)


def solve_tiles(tiles: Board, **flags: Unpack[TileFlags]) -> Result:
    """Finds the fewest moves for a board of sliding tiles, of up to 10x10.

    Args:
        tiles: Its rows, with 0 for the blank.
        goal: `blank-last`, which is the default, `blank-first`, `spiral`, or a board.
        size: The width and height, if the tiles are in one row and make no square.
        tables: `large` ones take seconds to build, once in a process, and speed up hard boards.

    It also takes the limits of `solve`.
    """
    results = _solve(_tiles(tiles), flags)
    if len(results) != 1:
        raise ValueError(f"this is {len(results)} boards; solve() takes several")
    return results[0]


def solve_robots(map: Map, starts: Cells, goals: Cells, **flags: Unpack[RobotFlags]) -> Result:
    """Finds the shortest plan that takes up to 10,000 robots to their goals with no collision.

    A crowd may get no proof in any useful time, so give it `anytime=True` and a `timeout`.

    Args:
        map: Rows of text with `.` for a free cell and `@` or `#` for a wall, or nested lists or an
            array with 0 and 1 for those, indexed as `map[y][x]`.
        starts: Each robot's `(x, y)`. So are the `goals`.
        no_following: A robot may enter only a cell that was empty when the step began.
        minimize: `makespan`, which is the default, or `sum-of-costs`.
        seed: Seeds the search's random choices.

    It also takes the limits of `solve`.
    """
    return _solve(_robots(map, starts, goals), flags)[0]


def check(source: Text, answer: Text, *, optimal: bool = False, **flags: Unpack[Flags]) -> Verdict:
    """Judges the answers to a text's problems, in any form that `tinyida check` reads.

    With `optimal`, a plan must also have the least cost. That takes a search, and `LimitError` is
    raised if a limit stops it. The other keywords are those of `solve`, but that search is exact
    whatever `weight`, `anytime` and `board` say.
    """
    return _check({"text": text(source)}, flags, text(answer), optimal)


def check_tiles(
    tiles: Board, plan: str, *, optimal: bool = False, **flags: Unpack[TileFlags]
) -> Verdict:
    """As `check`, for one board and the blank's moves as `ULDR` letters."""
    return _check(_tiles(tiles), flags, dumps({"status": "solved", "plan": plan}), optimal)


def check_robots(
    map: Map,
    starts: Cells,
    goals: Cells,
    plan: Iterable[Cells],
    *,
    optimal: bool = False,
    **flags: Unpack[RobotFlags],
) -> Verdict:
    """As `check`, for every robot's cell at each step from 0."""
    answer = dumps({"status": "solved", "plan": plan})
    return _check(_robots(map, starts, goals), flags, answer, optimal)
