"""What tileproof costs a game in Python, on Linux: python3 bench/python_game.py target/release/tileproof"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

BINARY = sys.argv[1]
PROJECT = tempfile.TemporaryDirectory()
EXAMPLE = Path(PROJECT.name)
ROUNDS, SEEDS = 3, 50
subprocess.run([BINARY, "init", EXAMPLE, "--game", "python"], check=True, capture_output=True)
sys.path.insert(0, str(EXAMPLE))

from game import Game


def bare_speed(requests: list[dict[str, Any]]) -> float:
    """Ticks a second on the same moves, counting nothing but `tick`."""
    game, outcome, ticks, seconds = Game(0, None, {}), "", 0, 0.0
    slots: dict[int, tuple[dict[str, Any], str]] = {}
    for request in requests:
        if request["op"] == "start":
            game, outcome = Game(request["seed"], None, request["settings"]), "running"
        elif request["op"] == "save":
            slots[request["slot"]] = dict(vars(game)), outcome
        elif request["op"] == "load":
            # A new object, since Python is slower with one whose `vars` have been read.
            (saved, outcome), game = slots[request["slot"]], object.__new__(Game)
            for name, value in saved.items():
                setattr(game, name, value)
        elif outcome == "running":
            moves = [held for count, held in request["moves"] for _ in range(count)]
            tick, started = game.tick, time.perf_counter()
            for held in moves:
                ticks += 1
                if (outcome := tick(held)) != "running":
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


def main() -> None:
    recipe = [str(EXAMPLE / "levels.toml"), "--seeds", f"1..={SEEDS}", "--jobs", "1"]
    counted = subprocess.check_output([BINARY, "bench", *recipe, "--json"])
    ticks = json.loads(counted)["recipes"][0]["counters"]["ticks"]
    with tempfile.NamedTemporaryFile("r") as log:
        serve = json.dumps(["sh", "-c", f"tee {log.name} | python3 game.py"])
        verify([BINARY, "verify", *recipe, "--set", f"game.serve={serve}"])
        requests = [json.loads(line) for line in log]
    rounds = [(bare_speed(requests), verify([BINARY, "verify", *recipe])) for _ in range(ROUNDS)]
    bare = max(speed for speed, _ in rounds)
    seconds, own = min(times for _, times in rounds)
    print(f"{SEEDS} seeds: {ticks:,} ticks in {seconds:.2f} s")
    print(f"bare: {bare:,.0f} ticks a second")
    print(f"under tileproof: {ticks / seconds:,.0f}, or {ticks / seconds / bare:.2f} of that")
    print(f"tileproof's own work: {own / seconds:.1%} of the time")


if __name__ == "__main__":
    main()
