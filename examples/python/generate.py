"""A level generator that stays up, and answers each seed with a level."""

import random
import sys

from tileproof.generator import serve

WIDTH, HEIGHT = 80, 16
SAFE_COLUMNS = 4


def level(seed: int, widest_pit: int) -> str:
    """Ledges with pits between them, as a text level."""
    rng = random.Random(seed)
    ground = [10] * SAFE_COLUMNS
    while len(ground) < WIDTH - SAFE_COLUMNS:
        top = min(max(ground[-1] + rng.randint(-1, 1), 6), HEIGHT - 2)
        ground += [HEIGHT] * rng.randint(0, widest_pit)
        ground += [top] * rng.randint(SAFE_COLUMNS, 7)

    rows = [["#" if y >= top else "." for top in ground] for y in range(HEIGHT)]
    rows[ground[1] - 1][1] = "S"
    rows[ground[-2] - 1][-2] = "G"
    return "\n".join("".join(row) for row in rows)


if __name__ == "__main__":
    serve(lambda seed: level(seed, widest_pit=int(sys.argv[1])))
