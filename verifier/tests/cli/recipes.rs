//! Mistakes in recipes, and recipes as people save them.

use crate::support::{BINARY, Folder, Ran, fixture, tileproof};

fn platformer() -> String {
    std::fs::read_to_string(fixture("recipes/platformer.toml")).unwrap()
}

#[test]
fn a_mistake_is_pointed_at_with_its_fix() {
    let cases = [
        ("pit_chance = 0.06", "pit_chanse = 0.06", "did you mean `pit_chance`?"),
        ("pit_chance = 0.06", "pit_chance = 6", "from 0 to 1"),
        ("pit_chance = 0.06", "pit_chance = nan", "from 0 to 1"),
        ("width = 160", "width = \"wide\"", "expected a whole number"),
        ("width = 160", "width = 9000", "8192"),
        ("width = 160", "width = = 160", ""),
        ("kind = \"platformer\"", "kind = \"platfomer\"", "did you mean `platformer`?"),
        ("place = \"flower\"", "place = \"flowr\"", "did you mean `flower`?"),
        ("min_distance = 2", "min_distanse = 2", "did you mean `min_distance`?"),
        ("shape = \"one_way\"", "shape = \"oneway\"", "did you mean `one_way`?"),
        ("stone = { id = 2 }", "stone = { id = 1 }", "`dirt` has id 1 too"),
        ("\"blob\", base = 47", "\"blobs\", base = 47", "did you mean `blob`?"),
        ("joins = [\"stone\"]", "joins = [\"stones\"]", "did you mean `stone`?"),
        ("run_speed = 110", "runspeed = 110", "did you mean `run_speed`?"),
        ("run_speed = 110", "run_speed = 1e30", "run_speed"),
        ("\"300us\"", "\"300\"", "with its unit"),
        ("[budget]", "[budgets]", "did you mean `budget`?"),
        ("\"1..=10000\"", "\"1-10000\"", "1..=1000"),
        ("width = 160", "width =\u{a0}160", "unusual space"),
        ("kind = \"platformer\"", "kind = “platformer”", "curly"),
        ("kind = \"platformer\"", "kind = \"C:\\levels\"", "'single'"),
        ("\"1..=10000\"", "1..=10000", "goes in quotes"),
        ("pit_chance = 0.06", "compat = \"njin\"", "goes at the top"),
        ("version = 1", "version = 2", "format version 2"),
    ];
    let (folder, clean) = (Folder::new(), platformer());
    for (right, wrong, fix) in cases {
        let line = clean.lines().position(|line| line.contains(right)).unwrap() + 1;
        folder.write("r.toml", clean.replace(right, wrong));
        folder.run(&["verify", "r.toml", "--seeds", "1"]).exits(2).says(&format!("r.toml:{line}:")).says(fix);
    }
}

#[test]
fn a_mistake_in_a_set_is_blamed_on_it() {
    let cases = [
        ("generator.pit_mx=4", "did you mean `pit_max`?"),
        ("bdy.air_jumps=1", "did you mean `body`?"),
        ("compat=ngin", "did you mean `njin`?"),
        ("steps.7.chance=1", "has 2 entries"),
        ("generator.width.x=1", "plain value"),
        ("checks.tight_jump=deny", "cannot deny"),
        ("checks.soft_lock=true", "choose from `off`, `warn`, `deny`"),
        ("pit_max", "KEY=VALUE"),
    ];
    for (set, fix) in cases {
        tileproof(&["verify", "platformer", "--set", set]).exits(2).says(&format!("--set {set}: ")).says(fix);
    }
}

#[test]
fn what_would_be_ignored_is_refused() {
    tileproof(&["verify", "island", "--set", "checks.soft_lock=deny"]).exits(2).says("need a body");
    tileproof(&["bench", "island", "--set", "budget.prove=1ms"]).exits(2).says("nothing is proved");
    tileproof(&["verify", "iland"]).exits(2).says("did you mean `island`?");
    Folder::new().write("empty.toml", "").run(&["verify", "empty.toml"]).exits(2).says("no [generator]");
}

#[test]
fn the_wrong_kind_of_file_or_key_gets_a_hint() {
    let level = fixture("levels/pit-2.txt");
    tileproof(&["verify", &level]).exits(2).says("`tileproof check` takes levels");
    tileproof(&["verify", &fixture("levels")]).exits(2).says("`tileproof check` takes levels");
    tileproof(&["check", &fixture("recipes/island.toml")]).exits(2).says("not a level");
    tileproof(&["check", &level, "--set", "generator.pit_max=4"]).exits(2).says("level files have none");
    tileproof(&["verify", "--set", "generator.pit_max=4"]).exits(2).says("this is about `island`");
}

#[test]
fn a_pass_that_proves_less_than_it_seems_to_says_so() {
    let folder = Folder::new();
    folder
        .write("g.py", r"print('S.G\n###')")
        .write("r.toml", "[generator]\nkind = 'command'\nrun = ['python3', 'g.py']\n");
    let run = ["verify", "r.toml", "--seeds", "1", "--out", "run.out"];
    let table = folder.run(&run).exits(0).stdout;
    let json = folder.run(&["merge", "run.out", "--json", "--html", "p.html", "--junit", "j.xml"]).exits(0).json();
    for report in [table, json["recipes"][0]["caveats"].to_string(), folder.read("p.html"), folder.read("j.xml")] {
        assert!(report.contains("read but not proved") && report.contains("not told the seed"), "{report}");
    }
    let sets = ["--set", "body={}", "--set", "generator.run=['python3', 'g.py', '{seed}']"];
    let ran = folder.run(&[&run[..4], &sets[..]].concat()).exits(0);
    assert_eq!((&*ran.stderr, ran.stdout.contains("caveat")), ("", false));
}

#[cfg(unix)]
#[test]
fn a_printed_command_works_when_pasted_whatever_the_recipe_is_called() {
    for name in ["it's a $b.toml", "-x.toml", "bare", "saved.toml.txt", "tab\there'é.toml", "##[a].toml"] {
        let folder = Folder::new();
        folder.write(name, platformer());
        let ran = folder.run(&["verify", "--seeds", "1", "--set", "body.jump_speed=10", "--", name]).exits(1);
        let command = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("$ tileproof")).unwrap();
        let pasted = folder.program("bash").args(["-c", &format!("\"$0\" {command}"), BINARY]).output().unwrap();
        Ran::from(pasted).exits(1).prints("seed 1: impossible");
    }
}

#[test]
fn a_recipe_as_windows_saves_it_gives_the_same_results() {
    let folder = Folder::new();
    let verify = |bytes: &[u8]| folder.write("R.TOML", bytes).run(&["verify", "R.TOML", "--json", "--seeds", "1,2"]);
    let clean = verify(platformer().as_bytes()).exits(0).timeless();
    let untidy = format!("\u{feff}{}\r\n\r\n", platformer().replace('\n', "  \r\n"));
    assert_eq!(verify(untidy.as_bytes()).timeless(), clean);
    assert_eq!(verify(&untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).timeless(), clean);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let ran = tileproof(&["verify", "island", "--seeds", "1", "--set", r#"name="a\n::error::b\u001b[2J""#]).exits(0);
    ran.prints(r"a\n::error::b\u{1b}[2J");
}

#[test]
fn a_stored_version_1_recipe_still_gives_its_maps() {
    let found = tileproof(&["verify", &fixture("formats/recipe-v1.toml"), "--json"]).exits(1).json();
    assert_eq!(found["recipes"][0]["digest"], "7967ad233af894602f8e6584cff178109fad5bb7007ca5c14676e280bd497d81");
    assert_eq!(found["recipes"][0]["regressions"]["seeds"], 1);
}
