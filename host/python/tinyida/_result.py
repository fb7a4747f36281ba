"""What a search or a check has found."""

from __future__ import annotations

import json
from dataclasses import InitVar, dataclass, field
from typing import Literal

from . import _native
from ._values import Cell, cells


@dataclass(frozen=True)
class Result:
    """One problem's result. A field that does not apply is `None`. In a notebook it plays its plan.

    Attributes:
        status: `unsolvable` is always proven.
        reason: At a limit, which one it was.
        cost: The moves of the tiles, or what `minimize` names.
        optimal: Whether it is proven that no plan costs less.
        lower_bound: Proven: no plan costs less.
        makespan: The steps of the robots' plan.
        sum_of_costs: The sum over the robots of the step of each one's last move.
        turns: The robots' changes of direction.
        plan: The blank's moves as `ULDR` letters, or every robot's cell at each step from 0.
        expanded: The nodes whose moves were tried.
        generated: The successors that were looked at.
        advice: Without a plan: why there is none, or what would help.
    """

    # It is no field, so that `dataclasses.asdict` gives only plain values.
    _source: InitVar[_native.Solved]
    status: Literal["solved", "unsolvable", "limit"]
    reason: Literal["nodes", "time", "memory"] | None = None
    cost: int | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    makespan: int | None = None
    sum_of_costs: int | None = None
    turns: int | None = None
    plan: str | list[list[Cell]] | None = field(default=None, repr=False)
    expanded: int = 0
    generated: int = 0
    advice: str | None = None

    def __post_init__(self, _source: _native.Solved) -> None:
        self._solved: _native.Solved
        object.__setattr__(self, "_solved", _source)

    def json(self) -> str:
        """The line that `tinyida solve --json` prints."""
        return self._solved.json

    def svg(self) -> str:
        """The plan as an SVG animation. It raises `ValueError` if there is none, or it is huge."""
        return self._solved.svg()

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None


def result(solved: _native.Solved) -> Result:
    fields = json.loads(solved.json)
    if isinstance(fields.get("plan"), list):
        fields["plan"] = [cells(step) for step in fields["plan"]]
    return Result(solved, advice=solved.advice, **fields)


@dataclass(frozen=True)
class Verdict:
    """It is true if the answer is right. Otherwise `fault` says what is first wrong."""

    fault: str | None

    def __bool__(self) -> bool:
        return self.fault is None
