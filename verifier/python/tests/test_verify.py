import typing
from pathlib import Path

import pytest

import tileproof

WIDE_PITS = {"generator.pit_max": 6}


def test_a_run_has_a_record_for_each_seed():
    run = tileproof.verify("platformer", seeds=range(1, 4), jobs=1)
    assert run and run.passed and "passed: 3 seeds" in run.report
    assert [(it["seed"], it["verdict"]) for it in run.records] == [
        (seed, "completable") for seed in (1, 2, 3)
    ]


def test_a_failing_run_is_false_and_says_why():
    run = tileproof.verify("platformer", seeds=5, settings=WIDE_PITS)
    assert not run
    assert run.records[0]["cause"]["kind"] == "gap_too_wide"
    assert "mend: a solid at" in run.report


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        (0, [0]),
        ("2..4,9", [2, 3, 9]),
        (range(9, 2, -3), [3, 6, 9]),
        ((seed * 2 for seed in range(3)), [0, 2, 4]),
    ],
)
def test_seeds_are_taken_as_python_gives_them(seeds, expected):
    assert [it["seed"] for it in tileproof.verify("island", seeds=seeds).records] == expected


def test_settings_keep_their_types():
    Path("-odd é.txt").write_text("SG\n##\n")
    Path("-r.toml").write_text("")
    generator = {"kind": "files", "paths": [Path("-odd é.txt")]}
    settings = {"generator": generator, "name": "1", "import.hash_extras": True, "body.hz": 60}
    run = tileproof.verify(Path("-r.toml"), settings=settings)
    assert run.records[0]["file"] == "-odd é.txt"
    assert run.records[0]["findings"] == []


def test_a_dictionary_leaves_the_other_keys_of_its_table():
    Path("a.txt").write_text("o\n.\n.\n.\n.\n.\nSG\n##\n")
    Path("r.toml").write_text(
        "generator = { kind = 'files', paths = ['a.txt'] }\n"
        "checks.unreachable_pickup = 'deny'\n[body]"
    )
    run = tileproof.verify("r.toml", settings={"checks": {"soft_lock": "warn"}})
    assert not run and run.records[0]["traps"] == "ruled_out"
    for unclear in ({"checks": {}}, {"import": {"ids": {"1..4": "solid"}}}):
        with pytest.raises(ValueError):
            tileproof.verify("r.toml", settings=unclear)


def test_python3_is_this_python_whatever_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "nowhere")
    Path("g.py").write_text(
        "import os\nassert 'nowhere' in os.environ['PATH'].split(os.pathsep)[0]\nprint('SG\\n##')"
    )
    Path("r.toml").write_text(
        "[body]\n[generator]\nkind = 'command'\nrun = ['python3', 'g.py', '{seed}']"
    )
    tileproof.assert_passes("r.toml", seeds=1)


@pytest.mark.parametrize("check", [tileproof.verify, tileproof.assert_passes])
def test_bad_input_and_an_empty_run_are_errors(check):
    with pytest.raises(tileproof.Error, match="did you mean `pit_max`"):
        check("platformer", settings={"generator.pit_mx": 3})
    for nothing in ([], range(3, 3)):
        with pytest.raises(tileproof.Error, match="no seeds"):
            check("platformer", seeds=nothing)


def test_a_regression_seed_fails_the_run():
    Path("r.toml").write_text(
        "generator = { kind = 'command', run = ['python3', 'g.py', '{seed}'] }"
    )
    Path("g.py").write_text("import sys; assert sys.argv[1] != '7'; print('S.G\\n###')")
    Path("r.regressions.txt").write_text("7")
    run = tileproof.verify("r.toml", seeds=1, settings={"body.hz": 60})
    assert run.records[0]["passed"] and not run.passed


def test_a_caveat_is_a_warning():
    Path("a.txt").write_text("S#G\n###\n")
    Path("r.toml").write_text("generator = { kind = 'files', paths = ['a.txt'] }")
    with pytest.warns(tileproof.CaveatWarning, match="not proved") as caught:
        tileproof.assert_passes("r.toml")
    assert caught[0].filename == __file__


def test_pytest_shows_the_report(pytester):
    pytester.makepyfile(f"""
        import tileproof
        def test_good(): tileproof.assert_passes("platformer", seeds=5)
        def test_bad(): tileproof.assert_passes("platformer", seeds=5, settings={WIDE_PITS})
    """)
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*seed 5: impossible: gap at*", "*$ tileproof explain*"])
    result.stdout.no_fnmatch_line("*_verify.py*")


def test_the_types_name_the_keys_that_records_have():
    def check(value, kind):
        hints = typing.get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= hints.keys()
        for key, item in value.items():
            assert item is not None or type(None) in typing.get_args(hints[key]), key

    pits = {**WIDE_PITS, "checks.soft_lock": "warn", "checks.unreachable_platform": "warn"}
    records = tileproof.verify("platformer", seeds=range(8), settings=pits).records
    records += tileproof.verify("dungeon", seeds=1).records
    Path("r.toml").write_text(
        "generator = { kind = 'command', run = ['python3', '{seed}'] }\n[body]"
    )
    records += tileproof.verify("r.toml", seeds=1).records
    parts = {
        tileproof.Record: records,
        tileproof.Cause: [it["cause"] for it in records if "cause" in it],
        tileproof.Finding: [found for it in records for found in it["findings"]],
        tileproof.Event: [event for it in records for event in it.get("story", [])],
    }
    for kind, values in parts.items():
        assert values, kind
        for value in values:
            check(value, kind)
