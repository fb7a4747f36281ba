"""Runs a floor whose robots keep getting jobs, run late and meet blocked cells."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from . import _native
from ._values import Cell, Cells, Map, cells, dumps, map_rows, task


@dataclass(frozen=True)
class Tick:
    """What the robots are to do in one tick.

    Attributes:
        next: Each robot's cell after it.
        arrived: The robots for which that is their goal. They rest from now on, and give way.
        unreachable: The robots whose goal is blocked or cut off. They rest until there is a way.
        ahead: If it was asked for: the next cells that are planned for each robot. They may change.
    """

    next: list[Cell]
    arrived: list[int]
    unreachable: list[int]
    ahead: list[list[Cell]]


class Dispatcher:
    """Moves robots one tick at a time, with no collision.

    Args:
        map: As for `solve_robots`.
        starts: Each robot's `(x, y)`. Robots are numbered from 0.
        goals: Their first goals, which they may share. Without them they are idle.
        no_following: Send a robot only into an empty cell. Real robots need this, to be late.
        timeout: The seconds for each tick. A safe move is made even with 0.
        max_nodes: The units of work for each tick.
        ram: The bytes of working memory.
        seed: Seeds its random choices.
        ahead: How many planned cells a `Tick` gives for each robot, at most.
    """

    def __init__(
        self,
        map: Map,
        starts: Cells,
        goals: Cells | None = None,
        *,
        no_following: bool = False,
        timeout: float | None = None,
        max_nodes: int | None = None,
        ram: int | None = None,
        seed: int = 0,
        ahead: int = 0,
    ) -> None:
        floor = {"map": map_rows(map), "starts": starts, "goals": goals}
        limits = {"timeout": timeout, "max_nodes": max_nodes, "ram": ram}
        self._native = _native.Dispatcher(
            task(**floor, **limits, no_following=no_following, seed=seed, ahead=ahead)
        )

    def tick(
        self,
        goals: Mapping[int, Iterable[int] | None] | None = None,
        late: Iterable[int] = (),
        block: Cells = (),
        unblock: Cells = (),
    ) -> Tick:
        """Takes in what has changed, and moves the robots. A `ValueError` has changed nothing.

        Args:
            goals: New goals, by robot. One with `None` rests.
            late: The robots that have not finished their last move. Each holds both of its cells.
            block: Cells that no robot may enter from now on.
            unblock: Cells to open again.
        """
        if not isinstance(goals, (Mapping, type(None))):
            raise ValueError("goals is a dict, such as {0: (4, 7), 3: None}")
        request = {
            "goals": {str(robot): goal for robot, goal in (goals or {}).items()},
            "late": _listed(late),
            "block": _listed(block),
            "unblock": _listed(unblock),
        }
        reply = json.loads(self._native.tick(dumps(request)))
        ahead = [cells(path) for path in reply.get("ahead", [])]
        return Tick(cells(reply["next"]), reply["arrived"], reply["unreachable"], ahead)

    @property
    def cells(self) -> list[Cell]:
        """The cell to which each robot was last sent, or on which it stays."""
        return cells(self._native.cells())

    @property
    def goals(self) -> list[Cell | None]:
        """The goal that each robot has yet to reach."""
        return [(it[0], it[1]) if it else None for it in self._native.goals()]


def _listed(items: object) -> object:
    """Here the order means nothing, so a set will do."""
    return list(items) if isinstance(items, (set, frozenset)) else items
