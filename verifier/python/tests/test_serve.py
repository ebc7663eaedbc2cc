from pathlib import Path

import pytest

import tileproof

GAME = """
from tileproof.game import serve

class Game:
    def __init__(self, seed, level, settings):
        self.x, self.end, self.wall = 0, seed, settings["wall"]
    def tick(self, held):
        print("a log line")
        self.x = min(max(self.x + (1 if held == ["right"] else -1), 0), self.wall)
        return "goal" if self.x == self.end else "running"
    def where(self):
        return self.x, 0, ""
    def state(self):
        return str(self.x)

serve(Game)
"""


def served(level, seeds=(1, 2, 3)):
    """The records of a generator whose level is the expression `level`."""
    Path("g.py").write_text(
        "from array import array\nfrom tileproof.generator import serve\n"
        "print('loading', end='', flush=True)\n"
        f"serve(lambda seed: print('####') or {level})"
    )
    Path("r.toml").write_text("[body]\n[generator]\nkind = 'command'\nserve = ['python3', 'g.py']")
    return tileproof.verify("r.toml", seeds=seeds, jobs=1).records


def test_text_and_rows_are_the_same_level():
    text = served(r"'\nS' + '.' * seed + 'G\r\n###' + '#' * seed + '\n'")
    assert [it["verdict"] for it in text] == ["completable"] * 3
    assert len({it["digest"] for it in text}) == 3
    assert served("['S' + '.' * seed + 'G', '###' + '#' * seed]") == text


def test_a_json_level_may_hold_arrays():
    grid = "[array('i', [-1, -1, -1]), array('i', [0, 0, 0])]"
    records = served(f"dict(grid={grid}, spawn=(0, 0), goal=(2, 0))")
    assert [it["verdict"] for it in records] == ["completable"] * 3


@pytest.mark.parametrize(
    ("level", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("['S.G', '   ', '###']", "row 1 of the level is blank"),
        ("''", "row 0 of the level is blank"),
        ("dict(grid={1})", "cannot be given a set"),
    ],
)
def test_a_fault_is_its_own_seeds_error(level, said):
    records = served(f"({level} if seed == 2 else ['S.G', '###'])")
    assert [it["verdict"] for it in records] == ["completable", "error", "completable"]
    assert said in records[1]["stderr"]


def test_a_game_is_proved_both_ways():
    Path("game.py").write_text(GAME)
    Path("r.toml").write_text(
        "[game]\nserve = ['python3', 'game.py']\nturn_based = true\n"
        "controls = [['left', 'right']]\nsettings.wall = 3"
    )
    won, lost = tileproof.verify("r.toml", seeds=[3, 4]).records
    assert (won["witness"], lost["verdict"]) == ("3:right", "impossible")
