use super::{KEYS, check};
use crate::support::Folder;

#[test]
fn a_faulty_recipe_is_refused_at_its_line() {
    for (text, line, cause) in [
        (
            "[walker]\n[things]\nkey = { gives = 'key' }\ndoor = { takes = 'kye' }",
            4,
            "no thing gives the item `kye`; choose from `key`",
        ),
        ("[walker]\n[things]\nwall = { solid_if = 'red' }", 3, "no thing sets or toggles the flag `red`"),
        ("[walker]\n[goal]\nneeds = { coin = 'all' }", 3, "no thing gives the item `coin`"),
        ("[walker]\n[things]\na = { gives = 'a' }\n[goal]\nneeds = { a = 'some' }", 5, "a count from 1, or \"all\""),
        ("[things]\na = { glyph = 'k', gives = 'a' }\nb = { glyph = 'k', gives = 'b' }", 3, "`a` has this glyph too"),
        ("[things]\na = { glyph = 'G', gives = 'a' }", 2, "one of the glyphs of every text level"),
        (
            "import.glyphs.k = 'solid'\n[things]\na = { glyph = 'k', gives = 'a' }",
            3,
            "[import.glyphs] gives `k` another meaning",
        ),
        (
            "tiles.kelp = { id = 0, glyph = 'k' }\n[things]\na = { glyph = 'k', gives = 'a' }",
            3,
            "the tile `kelp` has this glyph too",
        ),
        ("[things]\nhazard = { gives = 'a' }", 2, "has a meaning of its own"),
        ("[things]\nstatue = { glyph = 's' }", 2, "it does nothing"),
        ("[things]\nledge = { only = 'down' }", 2, "this is for a [walker]"),
        ("[things]\nboots = { gives = 'a', body = { width = 4 } }", 2, "cannot change within a run"),
        ("[things]\nboots = { gives = 'a', body = { gravity = -1 } }", 2, "things.boots.body.gravity"),
        ("[walker]\n[things]\nboots = { gives = 'a', body = {} }", 3, "has no body to change"),
        ("[body]\n[walker]", 2, "has a [body] too"),
        ("[walker]\ndirections = 6", 2, "must be 4 or 8"),
        ("[walker]\nwidth = 0", 2, "must be from 1 to 64"),
        ("[walker]\n[checks]\ntight_jump = 'warn'", 3, "this check is for a [body]"),
        ("[checks]\nunreachable_area = 'deny'", 2, "this check is for a [walker]"),
        ("[checks]\nwalkable = ['flor']", 2, "no tile `flor`"),
        ("[body]\nedges = { left = 'wrap' }", 2, "`right` must be \"wrap\" too"),
        ("things.key.gives = 'key'\n[import]\nobjects = { Key = 'keys' }", 3, "did you mean `key`"),
    ] {
        let ran = Folder::new()
            .write("r.toml", text)
            .write("l.txt", "S.G\n###")
            .run(&["check", "l.txt", "--recipe", "r.toml"]);
        ran.exits(2).says(&format!("r.toml:{line}:")).says(cause);
    }
}

#[test]
fn a_portal_needs_exactly_one_partner() {
    check("\nS1.\n.1.\n1.G", "walker", &[]).exits(2).says("level.txt: line 4: the `warp` at (0, 2) is a third portal");
    check("S1G", "body", &[]).exits(2).says("line 1: the `warp` at (1, 0) is the only portal of its name");
}

#[test]
fn faulty_things_in_json_are_placed() {
    for (things, cause) in [
        (r#"[{"name": "kye", "at": [1, 0]}]"#, "the `kye` at (1, 0) is not in the recipe's [things]"),
        (r#"[{"name": "key", "at": [3, 0]}]"#, "reaches outside the 3 x 1 grid"),
        (r#"[{"name": "key", "rect": [0, 0, 2147483647, 2147483647]}]"#, "reaches outside"),
        (r#"[{"name": "key", "at": [1, 0], "to": [-1, 0]}]"#, "reaches outside"),
        (r#"[{"name": "key"}]"#, "`things.0`: give `at` or `rect`"),
        (r#"[{"name": "key", "at": [0.5, 0]}]"#, "`things.0.at.0`: 0.5 is not a whole number"),
        (r#"{"key": [1, 0]}"#, "`things`: invalid type"),
    ] {
        let level = format!(r#"{{"grid": [[-1, -1, -1]], "spawn": [0, 0], "goal": [2, 0], "things": {things}}}"#);
        Folder::new()
            .write("r.toml", KEYS)
            .write("l.json", level)
            .run(&["check", "l.json", "--recipe", "r.toml"])
            .exits(2)
            .says(cause);
    }
}

#[test]
fn more_states_than_the_budget_are_undecided() {
    let level = format!("S{}{}#G\n{}###", "k".repeat(20), ".".repeat(60), "#D".repeat(40));
    let ran = check(&level, "walker", &["--set", "checks.search_steps=20000"]);
    ran.exits(1).prints("undecided: the level's things make more states than the budget of 20000");
}

#[test]
fn a_glyph_that_a_thing_takes_over_is_noted() {
    check("SkdG", "walker", &["--set", "things.door.glyph=d"]).exits(0).prints("`d` is `door`, not slope_l_low");
}

#[test]
fn a_things_name_stays_text() {
    let folder = Folder::new();
    let things = "things = { \"<b>\\u001b[31m\" = { glyph = 'k', gives = '</script>' }, door = { glyph = 'D', takes = '</script>' } }";
    folder.write("r.toml", format!("{things}\nwalker = {{}}\ngenerator = {{ kind = 'files', paths = ['*.txt'] }}"));
    folder.write("a.txt", "SkDG").write("b.txt", "SDkG");
    for arguments in [
        &["verify", "r.toml", "--html", "r.html"][..],
        &["explain", "r.toml", "--seeds", "1..=2"],
        &["replay", "a.txt", "--recipe", "r.toml"],
    ] {
        let ran = folder.run(arguments);
        assert!((ran.stdout + &ran.stderr).contains("<b>\\u{1b}[31m"), "{arguments:?}");
    }
    let page = folder.read("r.html");
    assert!(!page.contains("<b>") && !page.contains('\u{1b}') && page.matches("</script>").count() == 1);
}
