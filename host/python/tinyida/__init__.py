"""Provably shortest plans for sliding tiles and robots on a grid, and a dispatcher for fleets.

Results have the fields of the `tinyida` command's JSON, and keywords are its flags. A cell is
`(x, y)`, from `(0, 0)` at the top left. Bad input raises `ValueError`.
"""

from ._dispatch import Dispatcher, Tick
from ._native import LimitError, __version__
from ._result import Result, Verdict
from ._solve import check, check_robots, check_tiles, solve, solve_robots, solve_tiles

__all__ = [
    "Dispatcher",
    "LimitError",
    "Result",
    "Tick",
    "Verdict",
    "__version__",
    "check",
    "check_robots",
    "check_tiles",
    "solve",
    "solve_robots",
    "solve_tiles",
]
