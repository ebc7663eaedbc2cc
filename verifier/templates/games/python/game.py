"""A small platformer with a dash. Replace it with a class that drives your own game."""

from __future__ import annotations

import random
from typing import Any

# With the wheel installed, `tileproof.game` is the same module.
from tileproof_game import serve

# In pixels and ticks.
CELL, HALF_SIZE = 16, 6
RUN, JUMP, GRAVITY, MAX_FALL = 2, 5, 0.3, 7
DASH, DASH_TICKS = 6, 8
COLUMNS, ROWS = 60, 12


def make_level(seed: int, widest_pit: int) -> list[str]:
    """Ledges with pits between them."""
    rng = random.Random(seed)
    ground = [8] * 4
    while len(ground) < COLUMNS:
        top = min(max(ground[-1] + rng.randint(-1, 1), 5), ROWS - 2)
        ground += [ROWS] * rng.randint(2, widest_pit) + [top] * rng.randint(3, 6)
    rows = [["#" if y >= top else "." for top in ground] for y in range(ROWS)]
    rows[ground[1] - 1][1] = "S"
    rows[ground[-2] - 1][-2] = "G"
    return ["".join(row) for row in rows]


class Game:
    def __init__(self, seed: int, level: Any, settings: dict[str, Any]) -> None:
        self.rows = make_level(seed, settings.get("widest_pit", 6))
        self.x, self.y = 1.5 * CELL, 8.0 * CELL - HALF_SIZE
        self.fall_speed, self.facing, self.on_ground = 0.0, 1, True
        self.dash_ticks, self.can_dash = 0, True

    def tick(self, held: list[str]) -> str:
        direction = ("right" in held) - ("left" in held)
        if not self.dash_ticks:
            self.facing = direction or self.facing
            if "dash" in held and self.can_dash:
                self.dash_ticks, self.can_dash = DASH_TICKS, False
        if self.dash_ticks:
            self.dash_ticks -= 1
            step, self.fall_speed, self.on_ground = self.facing * DASH, 0, False
        else:
            step, self.fall_speed = direction * RUN, min(self.fall_speed + GRAVITY, MAX_FALL)
            if "jump" in held and self.on_ground:
                self.fall_speed = -JUMP

        if not self.blocked(self.x + step, self.y):
            self.x += step
        self.y += self.fall_speed
        self.on_ground = self.fall_speed > 0 and self.blocked(self.x, self.y)
        if self.on_ground:
            self.y = (self.y + HALF_SIZE) // CELL * CELL - HALF_SIZE
            self.fall_speed, self.can_dash = 0, True

        if self.y > ROWS * CELL:
            return "dead"
        return "goal" if self.glyph(self.x, self.y) == "G" else "running"

    def where(self) -> tuple[float, float, str]:
        # A place with a dash in hand is not the same as that place with none.
        return self.x, self.y, "dash" if self.can_dash else ""

    def level(self) -> str:
        return "\n".join(self.rows)

    def glyph(self, x: float, y: float) -> str:
        column, row = int(x // CELL), int(y // CELL)
        if not 0 <= column < len(self.rows[0]):
            return "#"
        return self.rows[min(row, ROWS - 1)][column] if row >= 0 else "."

    def blocked(self, x: float, y: float) -> bool:
        # Nothing hangs overhead, so the feet are enough.
        feet = y + HALF_SIZE - 0.01
        return "#" in (self.glyph(x - HALF_SIZE, feet), self.glyph(x + HALF_SIZE - 0.01, feet))


if __name__ == "__main__":
    serve(Game)
