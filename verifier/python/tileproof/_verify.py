"""Runs the `tileproof` command that came with this module."""

from __future__ import annotations

import json
import operator
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ._records import Record
from .generator import _plain

_PASSED, _FAILED = 0, 1
_CAVEAT = "caveat: "


class Error(Exception):
    """The recipe is bad, or the run is incomplete, so there is no result."""


class CaveatWarning(UserWarning):
    """A run checked less than it seems to."""


@dataclass(frozen=True)
class Run:
    """What `verify` found. It is true if it passed."""

    passed: bool
    """Whether every seed did, the recipe's regression seeds included."""
    report: str
    """The text that the command prints."""
    records: list[Record] = field(repr=False)
    """One for each seed, in seed order."""

    def __bool__(self) -> bool:
        return self.passed


def verify(
    recipe: str | os.PathLike[str],
    *,
    seeds: int | str | Iterable[int] | None = None,
    settings: Mapping[str, object] | None = None,
    jobs: int | None = None,
) -> Run:
    """Checks the seeds of a recipe file or a built-in recipe, and gives a record for each.

    `seeds` is a seed, some seeds, or text as for `--seeds`. `settings` overrides the recipe's
    keys, as in `{"generator.pit_max": 4}`. Raises `Error` if there is no result.
    """
    with tempfile.TemporaryDirectory() as folder:
        each = Path(folder, "each.jsonl")
        passed, report = _verify(recipe, seeds, settings, jobs, f"--each={each}")
        with each.open("rb") as lines:
            return Run(passed, report, [json.loads(line) for line in lines])


def assert_passes(
    recipe: str | os.PathLike[str],
    *,
    seeds: int | str | Iterable[int] | None = None,
    settings: Mapping[str, object] | None = None,
    jobs: int | None = None,
) -> None:
    """Fails a test with the report unless `verify` would pass. It is faster, and keeps nothing."""
    __tracebackhide__ = True
    passed, report = _verify(recipe, seeds, settings, jobs)
    if not passed:
        raise AssertionError(f"{report.splitlines()[-1]}\n\n{report}")


def _verify(
    recipe: str | os.PathLike[str],
    seeds: int | str | Iterable[int] | None,
    settings: Mapping[str, object] | None,
    jobs: int | None,
    *more: str,
) -> tuple[bool, str]:
    __tracebackhide__ = True
    words = [_command(), "verify", *more]
    words += [f"--set={assignment}" for assignment in _assignments(settings or {})]
    words += [] if jobs is None else [f"--jobs={jobs}"]
    # A long list of seeds would not fit on a command line.
    listed = "" if seeds is None or isinstance(seeds, str) else _listed(seeds)
    words += [] if seeds is None else [f"--seeds={seeds if isinstance(seeds, str) else '@-'}"]
    words += ["--", os.fspath(recipe)]
    ran = subprocess.run(
        words,
        input=listed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=_environment(),
        check=False,
    )
    if ran.returncode not in (_PASSED, _FAILED):
        raise Error((ran.stderr + ran.stdout).strip() or f"tileproof ended with {ran.returncode}")
    # A test that passes shows no report.
    for line in ran.stdout.splitlines():
        if line.startswith(_CAVEAT):
            warnings.warn(line.removeprefix(_CAVEAT), CaveatWarning, stacklevel=3)
    return ran.returncode == _PASSED, ran.stdout


def _command() -> str:
    # Imported here, since it is slow to load and a served game does not need it.
    from importlib import metadata

    for distribution in metadata.distributions(name="tileproof"):
        for file in distribution.files or []:
            if file.name in ("tileproof", "tileproof.exe"):
                # `pip install --target` records one place, and moves the command to the other.
                for path in (Path(file.locate()), Path(__file__).parents[1] / "bin" / file.name):
                    if path.is_file():
                        return str(path)
    raise Error("this module has no tileproof command beside it; install the wheel")


def _environment() -> dict[str, str]:
    # A test may expect a failure, which must then leave no error on its pull request.
    kept = {name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"}
    return {"TILEPROOF_PYTHON": sys.executable, **kept, "NO_COLOR": "1"}


def _listed(seeds: int | Iterable[int]) -> str:
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        return f"{seeds[0]}..={seeds[-1]}"
    each = seeds if isinstance(seeds, Iterable) else [seeds]
    return "\n".join(str(operator.index(seed)) for seed in each)


def _assignments(settings: Mapping[str, object], table: str = "") -> Iterator[str]:
    """Key by key, since setting a whole table would drop the recipe's other checks in silence."""
    for key, value in settings.items():
        if "=" in key or (table and "." in key):
            raise ValueError(f"{key!r} can be set only in the recipe's file")
        if not isinstance(value, Mapping):
            yield f"{table}{key}={_toml(value)}"
        elif value:
            yield from _assignments(value, f"{table}{key}.")
        else:
            raise ValueError(f"{table}{key} is empty, and would set nothing; give it a key")


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{_toml(str(key))} = {_toml(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_toml, value))}]"
    if value is None:
        raise TypeError("a setting cannot be None; leave its key out")
    plain = os.fspath(value) if isinstance(value, os.PathLike) else value
    return json.dumps(plain, ensure_ascii=False, allow_nan=False, default=_plain)
