"""MiniGrid as a game. Any Gymnasium environment needs only `GymGame` and a `where`."""

from __future__ import annotations

from typing import Any

import gymnasium
from minigrid.core.actions import Actions

# With the wheel installed, `tileproof.game` is the same module.
from tileproof_game import GymGame, serve

ACTIONS = {action.name: action for action in Actions}
FACING = ("east", "south", "west", "north")
GLYPHS = {"wall": "#", "lava": "^", "goal": "G", "door": "D", "key": "k", "ball": "o", "box": "B"}


def rows(env: Any) -> str:
    cells = [GLYPHS.get(thing.type, ".") if thing else "." for thing in env.grid.grid]
    x, y = env.agent_pos
    cells[y * env.width + x] = "S"
    return "\n".join("".join(cells[i : i + env.width]) for i in range(0, len(cells), env.width))


class MiniGridGame(GymGame):
    def __init__(self, seed: int, level: Any, settings: dict[str, Any]) -> None:
        env: Any = gymnasium.make(settings["id"]).unwrapped
        # Observations take most of a step's time, and nothing looks at them.
        env.gen_obs = dict
        # There is no `state`: under a step limit it would have to count the steps, and few
        # states would ever be equal.
        super().__init__(env, seed, ACTIONS, self.describe, level=rows)

        cells = env.grid.grid
        self.things = [thing for thing in cells if thing and thing.type in ("door", "ball", "box")]
        self.boxes = [(f"box{n}", box) for n, box in enumerate(self.things) if box.type == "box"]
        self.doors = [
            (f"door{n}", door, [at - 1, at + 1, at - env.width, at + env.width])
            for n, door in enumerate(self.things)
            if door.type == "door"
            for at in [cells.index(door)]
        ]
        self.seen: Any = None
        self.box_words: list[str] = []

    def describe(self, env: Any) -> tuple[float, float, str]:
        cells, carried = env.grid.grid, env.carrying
        words = [FACING[env.agent_dir]]
        if carried:
            words.append(f"carrying-{carried.color}-{carried.type}")
        for name, door, beside in self.doors:
            words.append(name + ("-open" if door.is_open else "-locked" if door.is_locked else ""))
            for at in beside:
                if cells[at] and cells[at].can_pickup():
                    words.append(name + "-blocked")
                    break
        # Looking for the boxes is slow, and most turns move nothing.
        if self.seen != (cells, carried):
            self.seen = cells.copy(), carried
            present = {*cells, carried}
            self.box_words = [name + "-open" for name, box in self.boxes if box not in present]
        x, y = env.agent_pos
        return int(x) + 0.5, int(y) + 0.5, " ".join(words + self.box_words)

    # These two only save time. They cover all that matters in the "MiniGrid-" environments.
    # For any other, such as the "BabyAI-" ones, delete them and use those of `GymGame`.
    def save(self) -> Any:
        env = self.env
        attributes = [(part, vars(part).copy()) for part in (env, *self.things)]
        return attributes, env.grid.grid.copy(), env.np_random.bit_generator.state

    def load(self, saved: Any) -> None:
        attributes, self.env.grid.grid[:], self.env.np_random.bit_generator.state = saved
        for part, values in attributes:
            part.__dict__.update(values)


if __name__ == "__main__":
    serve(MiniGridGame)
