"""The JSON of `verify --each`, as types. Keys are only ever added. A cell is `[x, y]`."""

# Python 3.9 cannot evaluate `X | None`.
# ruff: noqa: UP045

from __future__ import annotations

from typing import Optional, TypedDict


class _Cause(TypedDict):
    kind: str
    message: str


class Cause(_Cause, total=False):
    """Why a level is not completable, or is an error."""

    at: Optional[list[int]]
    room: str


class _Finding(TypedDict):
    kind: str
    at: list[int]
    message: str
    proved: bool
    denied: bool


class Finding(_Finding, total=False):
    """What a check found. It fails the seed if it is `denied`."""

    witness: Optional[str]
    room: str


class Event(TypedDict):
    """Something that the witness does with a key, a door or another thing."""

    tick: int
    thing: str
    at: list[int]
    message: str
    hand: dict[str, int]


class _Record(TypedDict):
    seed: int
    passed: bool
    verdict: str
    findings: list[Finding]


class Record(_Record, total=False):
    """What is known of one seed."""

    file: str
    witness: str
    story: list[Event]
    digest: str
    cause: Cause
    traps: str
    notes: list[str]
    stderr: str
