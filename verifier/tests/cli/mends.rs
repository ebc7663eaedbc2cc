//! Causes, mends and margin, as the command shows them.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, fixture, json_lines, tileproof};

/// `check` of a level in `fixtures/causes/`, with the recipe of the same name if there is one.
fn check(name: &str, more: &[&str]) -> Ran {
    let level = fixture(&format!("causes/{name}"));
    let recipe = std::path::Path::new(&level).with_extension("toml");
    let with_recipe = ["--recipe", recipe.to_str().unwrap()];
    tileproof(&[&["check", &level], &with_recipe[..if recipe.exists() { 2 } else { 0 }], more].concat())
}

fn cause_of_seed(recipe: &str, seed: &str, more: &[&str]) -> Value {
    let ran = tileproof(&[&["verify", recipe, "--seeds", seed, "--json"], more].concat()).exits(1);
    let results = &ran.json()["recipes"][0];
    let cause = &results["failures"][0]["cause"];
    assert_eq!(results["causes"][cause["kind"].as_str().unwrap()]["example"], cause["message"]);
    cause.clone()
}

#[test]
fn the_cause_is_what_the_mend_gets_past() {
    check("zigzag.txt", &[])
        .exits(1)
        .prints("gap at columns 4-9 is 96 px, and the plank at (10, 5)")
        .prints("a solid at");
    let ran = check("low-tunnel.txt", &[]).exits(1).prints("the opening at columns 5-6 is 16 px high; this body is 28");
    ran.prints("mend: air at each of (5, 2) and (6, 2) makes it completable, or `height = 16`");
    let ran = check("goal-in-rock.json", &[]).exits(1).prints("the goal at (4, 1) is inside rock");
    ran.prints("mend: air at (4, 1) makes it completable\n");

    let folder = Folder::new();
    folder.write("roof.txt", "#########\n#S......#\n#########\n####..###\n####.G###\n#########\n");
    folder.run(&["check", "roof.txt"]).exits(1).prints("the floor at columns 4-5 of row 2 seals the way");
}

#[test]
fn a_pit_is_blamed_beside_a_high_plank_and_before_a_ramp() {
    let loose = &fixture("recipes/loose.toml");
    for (recipe, seed, more, gap) in [
        (loose.as_str(), "321", &[][..], "gap at columns 17-22 "),
        (loose, "339", &[], "gap at columns 117-121 "),
        ("hills", "4", &["--set", "generator.pit_max=6"], "gap at columns 89-93 "),
    ] {
        let cause = cause_of_seed(recipe, seed, more);
        assert!(cause["kind"] == "gap_too_wide" && cause["message"].as_str().unwrap().starts_with(gap), "{cause}");
    }
}

#[test]
fn levels_at_the_edge_of_the_bodys_reach_are_decided() {
    check("low-hole.txt", &[]).exits(1).prints(": impossible: ");
    check("missed-win.txt", &[]).exits(0);
    check("hidden-trap.txt", &["--set", "checks.soft_lock=deny"]).exits(1).prints("soft_lock at (");
}

#[test]
fn a_timer_of_whole_ticks_is_pointed_out_if_one_more_would_win() {
    let with = |speed, coyote| check("coyote-pit.txt", &["--set", speed, "--set", coyote]);
    let ran = with("body.run_speed=125", "body.coyote_time=0.1").exits(1).prints("a whole number of ticks");
    ran.prints("`coyote_time = 0.101`");
    with("body.run_speed=125", "body.coyote_time=0.101").exits(0);
    for (speed, coyote) in
        [("body.run_speed=125", "body.coyote_time=0.095"), ("body.run_speed=110", "body.coyote_time=0.1")]
    {
        assert!(!with(speed, coyote).exits(1).stdout.contains("whole number"), "{speed} {coyote}");
    }
}

#[test]
fn both_parts_of_a_mend_can_be_tried() {
    let (folder, mut rows) = (Folder::new(), ["S..........G", "###......###"].map(|row| row.as_bytes().to_vec()));
    folder.write("pit.txt", rows.join(&b'\n'));
    let ran = folder.run(&["check", "pit.txt", "--json"]).exits(1);
    let mend = &json_lines(&ran.stdout)[0]["cause"]["mend"];
    let (key, value) = mend["body"].as_object().unwrap().iter().next().unwrap();
    folder.run(&["check", "pit.txt", "--set", &format!("body.{key}={value}")]).exits(0);

    let [x, y] = [0, 1].map(|axis| mend["edits"][0]["at"][axis].as_u64().unwrap() as usize);
    assert_eq!(mend["edits"], json!([{ "at": [x, y], "shape": "solid" }]));
    rows[y][x] = b'#';
    folder.write("mended.txt", rows.join(&b'\n'));
    let witness = mend["witness"].as_str().unwrap();
    folder.run(&["replay", "mended.txt", witness]).exits(0);
    folder.run(&["explain", "pit.txt"]).exits(1).prints("+ solid to add").prints(witness);
}

#[test]
fn every_report_has_the_mends_of_its_seeds_and_a_list_of_all_seeds_has_none() {
    let folder = Folder::new();
    let run = ["verify", "hills", "--set", "generator.pit_max=6", "--seeds", "4"];
    let ran = folder.run(&[&run[..], &["--each", "each.jsonl", "--out", "out.bin"]].concat()).exits(1);
    let mend = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("mend: ")).unwrap();
    let cells = mend.split_once(" makes").unwrap().0;
    folder.run(&["merge", "out.bin", "--html", "page.html", "--junit", "junit.xml"]).exits(1).prints(mend);
    assert!(folder.read("page.html").contains(cells) && folder.read("junit.xml").contains(cells));
    assert!(!folder.read("each.jsonl").contains("mend"));
}

#[test]
fn a_fragile_witness_is_a_finding_only_if_asked_for() {
    let check_for = |severity: &str, level| check(level, &["--set", &format!("checks.fragile_witness={severity}")]);
    assert!(!check("missed-win.txt", &[]).exits(0).stdout.contains("fragile"));
    check_for("warn", "missed-win.txt").exits(0).prints(": completable").prints("fragile_witness at (");
    check_for("deny", "missed-win.txt").exits(1).prints(": completable").prints("loses in an engine");
    tileproof(&["verify", "hills", "--seeds", "1..=5", "--set", "checks.fragile_witness=deny"]).exits(0);
    tileproof(&["verify", "island", "--set", "checks.fragile_witness=deny"]).exits(2).says("fragile_witness");
}

#[test]
fn only_a_witness_that_is_read_or_checked_costs_margin() {
    let margin = |more: &[&str]| {
        let run =
            ["bench", "hills", "--seeds", "1..=5", "--set", "budget.generate=1s", "--baseline", "work.json", "--save"];
        let folder = Folder::new();
        folder.run(&[&run[..], more].concat()).exits(0);
        folder.read("work.json").lines().any(|line| line.contains("\"margin\"") && !line.contains(": 0"))
    };
    let each =
        |more: &[&str]| tileproof(&[&["verify", "hills", "--seeds", "1..=5", "--each", "-"], more].concat()).exits(0);
    assert_ne!(each(&[]).stdout, each(&["--raw-witnesses"]).stdout);
    assert!(!margin(&[]) && margin(&["--set", "checks.fragile_witness=warn"]));
}

fn mend_of(folder: &Folder, level: &str, recipe: &str) -> Value {
    folder.write("level.txt", level).write("r.toml", recipe);
    folder.run(&["check", "level.txt", "--recipe", "r.toml", "--json"]).exits(1).json()["cause"]["mend"].clone()
}

const PIT: &str = "S............G\n#####......###\n";

#[test]
fn a_setting_has_the_key_that_the_recipe_uses() {
    let (folder, wall) = (Folder::new(), "..G\n..#\n..#\nS.#\n###\n");
    for jump in ["", "time_to_apex = 0.3", "time_to_apex = 0.3\nfall_gravity = 900"] {
        let height = &mend_of(&folder, wall, &format!("[body]\njump_height = 24\n{jump}"))["body"]["jump_height"];
        folder
            .run(&["check", "level.txt", "--recipe", "r.toml", "--set", &format!("body.jump_height={height}")])
            .exits(0);
    }
}

#[test]
fn a_body_with_an_ability_gets_no_setting_even_if_the_ability_changes_nothing_yet() {
    let recipe = "[body]\n[things]\nslow = { glyph = \"j\", gives = \"slow\", body = { run_speed = 110 } }";
    let mend = mend_of(&Folder::new(), &PIT.replace("S..", "S.j"), recipe);
    assert!(mend["witness"].is_string() && mend["body"].is_null(), "{mend}");
}

#[test]
fn a_mend_stays_on_the_map() {
    let folder = Folder::new();
    let mut rows =
        ["S............", "#-..^^^..#.##", ".^..-..####..", "..#.#.#.#.#--", "..^#-##.#.^.G"].map(String::from);
    let mend = mend_of(&folder, &rows.join("\n"), "[body]\n[checks]\nleft_the_map = \"deny\"");
    for edit in mend["edits"].as_array().unwrap() {
        let [x, y] = [0, 1].map(|axis| edit["at"][axis].as_u64().unwrap() as usize);
        rows[y].replace_range(x..=x, if edit["shape"] == "solid" { "#" } else { "." });
    }
    folder.write("level.txt", rows.join("\n")).run(&["check", "level.txt", "--recipe", "r.toml"]).exits(0);
}

#[test]
fn a_mend_leaves_the_rock_between_rooms_alone() {
    let room = |marker: &str| {
        let tileset = json!({ "firstgid": 1, "name": "t", "tilecount": 1, "tiles": [{ "id": 0, "type": "solid" }] });
        let tiles = json!({ "type": "tilelayer", "name": "collision", "width": 2, "height": 2, "data": [0, 0, 1, 1] });
        let object = json!({ "id": 1, "name": marker, "x": 0, "y": 0, "width": 16, "height": 16 });
        let layers = json!([tiles, { "type": "objectgroup", "name": "o", "objects": [object] }]);
        json!({
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [tileset], "layers": layers,
        })
    };
    let place = |file, x| json!({ "fileName": file, "x": x, "y": 0, "width": 32, "height": 32 });
    let folder = Folder::new();
    folder.write("a.tmj", room("spawn").to_string()).write("b.tmj", room("goal").to_string());
    folder.write("w.world", json!({ "type": "world", "maps": [place("a.tmj", 0), place("b.tmj", 48)] }).to_string());
    let ran = folder.run(&["check", "w.world", "--set", "import.rooms=joined"]).exits(1).prints(": impossible");
    assert!(!ran.stdout.contains("mend"), "{}", ran.stdout);
}

#[test]
fn a_report_counts_each_failure_that_it_lists_under_the_kind_that_it_gives() {
    let folder = Folder::new();
    folder.write(
        "r.toml",
        std::fs::read_to_string(fixture("causes/zigzag.toml")).unwrap()
            + "[generator]\nkind = \"files\"\npaths = [\"levels\"]",
    );
    for copy in 0..12 {
        folder.write(&format!("levels/{copy}.txt"), std::fs::read(fixture("causes/zigzag.txt")).unwrap());
    }
    let results = &folder.run(&["verify", "r.toml", "--json", "--each", "each.jsonl"]).exits(1).json()["recipes"][0];
    assert_eq!(json_lines(&folder.read("each.jsonl"))[11]["cause"]["kind"], "too_high");
    assert_eq!(results["failures"][11]["cause"]["kind"], "gap_too_wide");
    assert_eq!(results["causes"].as_object().unwrap().keys().collect::<Vec<_>>(), ["gap_too_wide"]);
    assert_eq!(results["causes"]["gap_too_wide"]["seeds"], 12);
}

/// The generator sends the signal when it is asked for seed 6 a second time.
#[cfg(unix)]
#[test]
fn a_run_that_is_interrupted_before_its_mends_says_so_and_adds_them_later() {
    let script = format!(
        "if [ {{seed}} = 6 ] && [ -e 6 ] && mkdir sent; then kill -INT $PPID; sleep 0.6; fi; touch {{seed}}; printf '{PIT}'"
    );
    let folder = Folder::new();
    folder.write("r.toml", format!("[body]\n[generator]\nkind = \"command\"\nrun = {}", json!(["sh", "-c", script])));
    let run = ["verify", "r.toml", "--seeds", "1..=8", "-j", "1", "--out", "out.bin"];
    folder.run(&run).exits(4).says("some lack their mends");
    assert_eq!(folder.run(&run).exits(1).stdout.matches("mend: ").count(), 8);
}
