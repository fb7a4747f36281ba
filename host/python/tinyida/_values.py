"""Turns Python's values, NumPy's among them, into the JSON that the native half reads."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Union

from . import _native

Cell = tuple[int, int]
#: Cells as pairs, or as the rows of an array.
Cells = Iterable[Iterable[int]]
#: Rows of tiles, or all of them in one row, with 0 for the blank. Text is read as in a file.
Board = Union[str, Iterable[int], Iterable[Iterable[int]]]
#: Rows of text with `.` for a free cell and `@` or `#` for a wall, or of numbers with 0 for free.
Map = Union[str, Iterable[str], Iterable[Iterable[Any]]]
#: The contents of a file, or its path as a `pathlib.Path`.
Text = Union[str, bytes, "os.PathLike[str]"]


def plain(value: Any) -> Any:
    """An array as lists, an array's number as Python's, and any other sequence as a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, (bytes, set, frozenset)):
        return list(value)
    raise ValueError(f"tinyida cannot use a value of type {type(value).__name__}")


def dumps(value: object) -> str:
    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def task(**keys: object) -> str:
    return dumps({key: value for key, value in keys.items() if value is not None})


def text(source: Text) -> str:
    if isinstance(source, os.PathLike):
        source = Path(source).read_bytes()
    elif isinstance(source, str) and "." in source and os.path.isfile(source):
        raise ValueError(f"a str is the text itself: for that file, give Path({source!r})")
    return _native.decode(source) if isinstance(source, bytes) else source


def board_rows(board: Board) -> list[Any]:
    rows = json.loads(dumps(board))
    return rows if isinstance(rows, list) and all(isinstance(it, list) for it in rows) else [rows]


def board_text(board: Board | None) -> str | None:
    if board is None or isinstance(board, str):
        return board
    return " / ".join(json.dumps(row).strip("[]") for row in board_rows(board))


def mark(cell: object) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    if isinstance(cell, (int, float)) and cell in (0, 1):
        return "@" if cell else "."
    raise ValueError(f"{cell!r} is not a cell: 0 is free, and 1 is a wall")


def map_rows(grid: Map) -> list[str]:
    if isinstance(grid, str):
        return [row.strip() for row in grid.strip().splitlines()]
    rows = json.loads(dumps(grid))
    if not isinstance(rows, list) or not all(isinstance(row, (str, list)) for row in rows):
        raise ValueError("a map is a list of rows")
    return [row if isinstance(row, str) else "".join(map(mark, row)) for row in rows]


def cells(pairs: Iterable[list[int]]) -> list[Cell]:
    return [(x, y) for x, y in pairs]
