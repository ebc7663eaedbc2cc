"""CI gates for procedural 2D levels.

`verify` and `assert_passes` run a recipe. `tileproof.generator.serve` and `tileproof.game.serve`
make a Python program the source of a recipe's levels, or the game that plays them.
"""

from ._records import Cause, Event, Finding, Record
from ._verify import CaveatWarning, Error, Run, assert_passes, verify

__all__ = [
    "Cause",
    "CaveatWarning",
    "Error",
    "Event",
    "Finding",
    "Record",
    "Run",
    "assert_passes",
    "verify",
]
