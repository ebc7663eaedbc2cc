"""Lets tileproof ask a Python function for levels. In the recipe:

[generator]
kind = "command"
serve = ["python3", "generate.py"]
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .game import _take_stdout

__all__ = ["serve"]


def serve(make: Callable[[int], str | Sequence[str] | Mapping[str, Any]]) -> None:
    """Answers each seed with `make(seed)`, until the input ends.

    A level is text, rows of text, or a JSON level such as
    `{"grid": ids, "spawn": (x, y), "goal": (x, y)}`, which may hold NumPy arrays.
    An exception makes that seed an error. From this call on, `print` goes to standard error.
    """
    with _take_stdout() as answers:
        # Whatever was printed before must not run into the first level.
        answers.write(b"\n")
        for line in sys.stdin:
            seed = int(line)
            level = make(seed)
            answer = _json(seed, level) if isinstance(level, Mapping) else _text(level)
            answers.write(answer.encode())
            answers.flush()


def _json(seed: int, level: Mapping[str, Any]) -> str:
    answer = {**level, "seed": seed}
    return json.dumps(answer, separators=(",", ":"), allow_nan=False, default=_plain) + "\n"


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"tileproof cannot be given a {type(value).__name__}")
    return value.tolist()


def _text(level: str | Sequence[str]) -> str:
    rows = (level.strip("\r\n") if isinstance(level, str) else "\n".join(level)).split("\n")
    for number, row in enumerate(rows):
        # It would end the answer, and the rest would pass for the next seed's.
        if not row.strip():
            raise ValueError(f"row {number} of the level is blank; write its air as `.`")
    return "\n".join(rows) + "\n\n"
