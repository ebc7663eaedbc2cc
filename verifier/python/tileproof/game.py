"""Lets tileproof play a Python game. Call `serve(Game)`.

    Game(seed, level, settings)  starts a level. `level` is None without a [generator]
    tick(held)                   plays one tick, and gives "running", "goal" or "dead"
    where()                      gives (x, y, progress), with y downwards

Optional:

    level()                      rows of text as one string, for the digest and pictures
    state()                      a string that is equal only for states with the same future
    save(), load(saved)          in place of pickling. `load` must leave `saved` unchanged
    can_save = False             turns saving off

Pickling saves all that the game object holds and nothing else, so keep no state in globals,
and use a `random.Random` of your own. For a Gymnasium environment, see `GymGame`.

This is `tileproof.game` in the wheel. It needs nothing else, so a copy of it works too.
"""

from __future__ import annotations

import copyreg
import io
import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from types import FunctionType
from typing import Any, BinaryIO, Protocol

__all__ = ["Game", "GymGame", "serve"]


class Game(Protocol):
    def tick(self, held: list[str]) -> str: ...
    def where(self) -> tuple[float, float, str]: ...


def serve(start: Callable[[int, Any, dict[str, Any]], Game]) -> None:
    """Answers tileproof on standard input and output, until the input ends."""
    with _take_stdout() as answers:
        decode = json.JSONDecoder().raw_decode
        # `default` is for NumPy's numbers.
        encode = json.JSONEncoder(
            separators=(",", ":"), allow_nan=False, check_circular=False, default=float
        ).encode
        run, unfinished = None, b""
        while chunk := os.read(0, 65536):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            for line in lines:
                try:
                    request = decode(line.decode())[0]
                    if request["op"] == "start":
                        run = None
                        level, settings = request.get("level"), request.get("settings", {})
                        run = _Run(start(request["seed"], level, settings))
                        answer = run.first_answer()
                    elif run is None:
                        answer = {"error": "the game has not started"}
                    else:
                        answer = run.answer(request)
                    answers.write(encode(answer).encode() + b"\n" if answer else b"{}\n")
                except Exception as error:  # noqa: BLE001
                    traceback.print_exc()
                    text = f"{type(error).__name__}: {error}"
                    answers.write(encode({"error": text}).encode() + b"\n")
            answers.flush()


def _take_stdout() -> BinaryIO:
    """For answers alone. From now on what is printed, even from C, goes to standard error."""
    answers = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # The buffer is small, so that a slow game's answers leave before a long batch times out.
    return open(answers, "wb", buffering=16384)


class _Run:
    """One seed's game and its saved states."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.outcome = "running"
        self.slots: dict[int, tuple[Any, str]] = {}
        # A game may well have a `state` or `level` that is plain data.
        self.has = {m for m in ("level", "state", "save", "load") if callable(getattr(game, m, 0))}
        self.pickled = not {"save", "load"} <= self.has
        if self.pickled:
            _unpickle_by_setattr(game)

    def first_answer(self) -> dict[str, Any]:
        answer = self.report([self.game.where()])
        if "level" in self.has:
            answer["level"] = self.game.level()
        if getattr(self.game, "can_save", True) and (not self.pickled or _pickles(self.save)):
            answer["can_save"] = True
        return answer

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        op = request["op"]
        if op == "play":
            return self.report(self.play(request["moves"]) if self.outcome == "running" else [])
        if op == "save":
            # Of a game that is over, only the outcome can matter.
            saved = self.save() if self.outcome == "running" else None
            self.slots[request["slot"]] = saved, self.outcome
        elif op == "load":
            saved, self.outcome = self.slots[request["slot"]]
            if self.outcome == "running" and self.pickled:
                self.game = pickle.loads(saved)
            elif self.outcome == "running":
                self.game.load(saved)
        else:
            raise ValueError(f"unknown op {op!r}")
        return {}

    def save(self) -> Any:
        return pickle.dumps(self.game, -1) if self.pickled else self.game.save()

    def play(self, moves: list[tuple[int, list[str]]]) -> list[Any]:
        tick, where, path = self.game.tick, self.game.where, []
        for ticks, held in moves:
            for _ in range(ticks):
                outcome = tick(held)
                path.append(where())
                if outcome != "running":
                    if outcome not in ("goal", "dead"):
                        raise ValueError(f'tick gave {outcome!r}, not "running", "goal" or "dead"')
                    self.outcome = outcome
                    return path
        return path

    def report(self, path: list[Any]) -> dict[str, Any]:
        answer = {"path": path, "outcome": self.outcome}
        if "state" in self.has:
            answer["state"] = self.game.state()
        return answer


def _unpickle_by_setattr(game: object) -> None:
    """Pickle fills `__dict__`, after which Python 3.11 and later play up to a quarter slower."""
    kind = type(game)
    members = {name: m for base in kind.__mro__[-2::-1] for name, m in vars(base).items()}
    special = ("new", "slots", "setattr", "getstate", "setstate", "reduce", "reduce_ex")
    if any(f"__{name}__" in members for name in special):
        return
    if not any(hasattr(members.get(name), "__set__") for name in vars(game)):
        make = vars(copyreg)["__newobj__"]
        copyreg.dispatch_table.setdefault(kind, lambda g: (make, (kind,), (None, vars(g))))


def _pickles(save: Callable[[], object]) -> bool:
    try:
        save()
    except (pickle.PicklingError, AttributeError, TypeError, ValueError) as error:
        print(f"Playing without saves, which is slower. Add save() and load(): {error}")
        return False
    return True


class GymGame:
    """A Gymnasium environment with discrete actions, as a game. Truncation counts as dead.

    `actions` gives the action for each way to hold the buttons: "left", "left+jump", "-" for none.
    `where`, `state` and `level` take the unwrapped environment. `won` takes that, the reward and
    the info of the step that terminated. Without it, a reward above 0 in that step wins.
    """

    def __init__(
        self,
        env: Any,
        seed: int,
        actions: Mapping[str, int],
        where: Callable[[Any], tuple[float, float, str]],
        *,
        state: Callable[[Any], str] | None = None,
        level: Callable[[Any], str] | None = None,
        won: Callable[[Any, float, dict[str, Any]], bool] = lambda env, reward, info: reward > 0,
    ) -> None:
        env.reset(seed=seed)
        self.env, self._where, self._won = env, where, won
        self._actions = {frozenset(k.split("+")) - {"-"}: action for k, action in actions.items()}
        self._layers = [env]
        while self._layers[-1] is not env.unwrapped:
            self._layers.append(self._layers[-1].env)
        self.state = partial(state, env.unwrapped) if state else None
        self.level = partial(level, env.unwrapped) if level else None

    @property
    def can_save(self) -> bool:
        return _pickles(self.save)

    def tick(self, held: list[str]) -> str:
        _, reward, terminated, truncated, info = self.env.step(self._actions[frozenset(held)])
        if terminated and self._won(self._layers[-1], reward, info):
            return "goal"
        return "dead" if terminated or truncated else "running"

    def where(self) -> tuple[float, float, str]:
        return self._where(self._layers[-1])

    def save(self) -> Any:
        # Attributes, since many environments pickle as nothing but their constructor's arguments.
        layers, file, kept = self._layers, io.BytesIO(), []
        fixed = {id(part) for e in layers for part in (e, e.action_space, e.observation_space)}

        class Saver(pickle.Pickler):
            def persistent_id(self, part: object) -> int | None:
                if id(part) not in fixed and not isinstance(part, FunctionType):
                    return None
                kept.append(part)
                return len(kept) - 1

        Saver(file, -1).dump([vars(layer) for layer in layers])
        return file.getvalue(), kept

    def load(self, saved: Any) -> None:
        class Loader(pickle.Unpickler):
            def persistent_load(self, index: int) -> Any:
                return saved[1][index]

        for layer, attributes in zip(self._layers, Loader(io.BytesIO(saved[0])).load()):
            layer.__dict__ = attributes
