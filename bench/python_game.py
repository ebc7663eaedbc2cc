"""What tileproof costs a game in Python, on Linux: python3 bench/python_game.py target/release/tileproof"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "verifier/templates/games/python"
ROUNDS, SEEDS = 5, 50
sys.dont_write_bytecode = True
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
sys.path.insert(0, str(EXAMPLE))

from game import Game


def bare_speed() -> float:
    """Ticks a second, with nothing but `tick`."""
    dice = random.Random(1)
    buttons = ("right", "jump", "dash")
    moves = [[name for name in buttons if dice.random() < 0.5] for _ in range(200)]
    ticks, seconds = 0, 0.0
    for seed in range(1000):
        tick, started = Game(seed, None, {}).tick, time.perf_counter()
        for held in moves:
            ticks += 1
            if tick(held) != "running":
                break
        seconds += time.perf_counter() - started
    return ticks / seconds


def verify(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and those of CPU time in tileproof's own process."""
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    seconds = time.perf_counter() - started
    user, system = Path(f"/proc/{child.pid}/stat").read_text().split()[13:15]
    if child.wait() != 0:
        sys.exit("a seed failed")
    return seconds, (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main(binary: str) -> None:
    recipe = [str(EXAMPLE / "levels.toml"), "--seeds", f"1..={SEEDS}", "--jobs", "1"]
    counted = subprocess.check_output([binary, "bench", *recipe, "--json"])
    ticks = json.loads(counted)["recipes"][0]["counters"]["ticks"]
    rounds = [(bare_speed(), verify([binary, "verify", *recipe])) for _ in range(ROUNDS)]
    bare = max(speed for speed, _ in rounds)
    seconds, own = min(times for _, times in rounds)
    print(f"{SEEDS} seeds: {ticks:,} ticks in {seconds:.2f} s")
    print(f"bare: {bare:,.0f} ticks a second")
    print(f"under tileproof: {ticks / seconds:,.0f}, or {ticks / seconds / bare:.2f} of that")
    print(f"tileproof's own work: {own / seconds:.1%} of the time")


if __name__ == "__main__":
    main(sys.argv[1])
