"""The gate as a pytest test. A failure shows tileproof's report."""

from pathlib import Path

import tileproof

RECIPE = Path(__file__).with_name("ledges.toml")


def test_every_level_can_be_finished() -> None:
    tileproof.assert_passes(RECIPE)


def test_wide_pits_are_caught() -> None:
    wide = {"generator.serve": ["python3", "generate.py", "9"]}
    run = tileproof.verify(RECIPE, seeds=range(10), settings=wide)
    assert any(record["verdict"] == "impossible" for record in run.records)
