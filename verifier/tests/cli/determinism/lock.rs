//! Writing a lock, and each way in which it can stop holding.

use serde_json::{Value, json};

use super::{POND, pond};
use crate::support::{BINARY, Folder, Ran, fixture, tileproof};

fn hash(folder: &Folder, more: &[&str]) -> Ran {
    folder.run(&[&["hash", "pond.toml", "--lock", "maps.lock"], more].concat())
}

fn locked_pond() -> Folder {
    let folder = pond();
    hash(&folder, &["--update"]).exits(0).prints("added");
    folder
}

/// Changes the first digit of the value on the lock's line that starts with `key`.
fn spoil(folder: &Folder, key: &str) {
    let mut lock = folder.read("maps.lock");
    let at = lock.find(&format!("\n{key} = \"")).unwrap() + key.len() + 5;
    lock.replace_range(at..=at, if &lock[at..=at] == "0" { "1" } else { "0" });
    folder.write("maps.lock", lock);
}

#[test]
fn a_lock_holds_the_digest_that_verify_reports_on_any_number_of_threads() {
    let folder = locked_pond();
    let lock = folder.read("maps.lock");
    let checked = hash(&folder, &["--json", "--jobs", "3"]).exits(0).json();
    let verified = folder.run(&["verify", "pond.toml", "--json"]).json();
    assert_eq!(checked["recipes"][0]["locked_digest"], verified["recipes"][0]["digest"]);
    hash(&folder, &["--update", "--jobs", "1"]).exits(0);
    assert_eq!(folder.read("maps.lock"), lock);
}

#[test]
fn short_digests_are_the_start_of_their_seeds_run_digest() {
    let folder = locked_pond();
    for (key, seeds) in [("11", "11"), ("1001", "1001")] {
        let alone = folder.run(&["hash", "pond.toml", "--seeds", seeds, "--json"]).exits(0).json();
        let short = &alone["recipes"][0]["digest"].as_str().unwrap()[..8];
        assert!(folder.read("maps.lock").contains(&format!("\n{key} = \"{short} ")));
    }
}

#[test]
fn only_update_writes() {
    let folder = pond();
    hash(&folder, &[]).exits(2).says("--update");
    assert!(!folder.path("maps.lock").exists());
    hash(&folder, &["--update"]).exits(0);
    let lock = folder.read("maps.lock");
    hash(&folder, &["--set", "steps.0.chance=0.2"]).exits(1);
    assert_eq!(folder.read("maps.lock"), lock);
    hash(&folder, &["--set", "steps.0.chance=0.2", "--update"]).exits(0).prints("changed");
    hash(&folder, &["--set", "steps.0.chance=0.2"]).exits(0);
}

#[test]
fn update_never_replaces_a_file_that_is_no_lock() {
    let folder = pond();
    folder.run(&["hash", "pond.toml", "--lock", "pond.toml", "--update"]).exits(2).says("delete it");
    assert_eq!(folder.read("pond.toml"), POND);
}

#[test]
fn an_edited_lock_is_caught_and_placed() {
    for (key, place) in [
        ("21", "1 of the first 1,000 seeds changed: 21\n"),
        ("1011", "changed: 1011\n"),
        ("digest", "`digest` differs"),
    ] {
        let folder = locked_pond();
        spoil(&folder, key);
        hash(&folder, &[]).exits(1).prints(place).prints("the lock itself was edited");
    }
}

#[test]
fn a_damaged_lock_is_refused_at_its_line() {
    let folder = locked_pond();
    let lock = folder.read("maps.lock");
    for (old, new, cause) in [
        ("\n11 = \"", "\n11 = \"x", "recipes.pond.first_seeds.11: expected a row of 10 digests"),
        ("1..=1500", "1..=1400", "recipes.pond.blocks: `seeds` calls for 40 rows, not 50"),
        ("block_seeds = 1", "block_seeds = 0", "block_seeds"),
        ("digest = \"", "digest = \"é", "expected 64 hex digits"),
        ("version = 1", "version = 2\nnews = true", "lock format version 2, and this tileproof reads 1; upgrade"),
        ("\n11 = ", "\n<<<<<<< HEAD\n11 = ", "maps.lock:"),
    ] {
        folder.write("maps.lock", lock.replacen(old, new, 1));
        hash(&folder, &[]).exits(2).says("maps.lock:").says(cause);
    }
    folder.write("maps.lock", format!("\u{feff}{}", lock.replace('\n', "\r\n")));
    hash(&folder, &[]).exits(0);
}

#[test]
fn recipes_and_entries_must_pair_up() {
    let folder = locked_pond();
    folder.write("lake.toml", POND);
    hash(&folder, &["lake.toml"]).exits(1).prints("NOT LOCKED");
    hash(&folder, &["lake.toml", "--update"]).exits(0);
    hash(&folder, &[]).exits(1).prints("NO RECIPE");
    hash(&folder, &["--update"]).exits(0).prints("removed");
    hash(&folder, &["./pond.toml"]).exits(2).says("two recipes are named `pond`");
}

#[test]
fn the_locked_seeds_stay_until_others_are_locked() {
    let folder = pond();
    hash(&folder, &["--update", "--seeds", "5,70..=2600"]).exits(0);
    hash(&folder, &["--update"]).exits(0).says("covers only some");
    assert_eq!(hash(&folder, &["--json"]).exits(0).json()["recipes"][0]["seeds"], 2532);
    hash(&folder, &["--seeds", "1..=9"]).exits(1).prints("the lock holds seeds 5, 70..=2600, not 1..=9");
    hash(&folder, &["--seeds", "0..0", "--update"]).exits(4);
}

#[test]
fn a_body_is_no_part_of_a_lock() {
    let folder = Folder::new();
    let hills = ["hash", "hills", "--seeds", "1..=5", "--lock", "maps.lock"];
    folder.run(&[&hills[..], &["--update"]].concat()).exits(0);
    let checked = folder.run(&[&hills[..], &["--set", "body.jump_speed=10", "--json"]].concat()).exits(0).json();
    assert_eq!(checked["recipes"][0]["recipe_edited"], false);
}

#[test]
fn an_edited_recipe_is_named_and_traced_to_its_stage() {
    let folder = locked_pond();
    for (old, new, stage, part) in [
        ("generator.bands.0.below=0.5", "generator.bands.0.below=0.501", "generate", "grid"),
        ("steps.0.chance=0.1", "steps.0.chance=0.101", "steps.0 scatter", "grid"),
        ("layers.0.draw.0.id=7", "layers.0.draw.0.id=8", "layers", "layers.0 plants"),
    ] {
        hash(&folder, &["--set", new]).exits(1).prints("the recipe was edited");
        let checked = hash(&folder, &["--set", new, "--against-set", old, "--json"]).exits(1).json();
        let against = &checked["recipes"][0]["against"];
        let first = &against["maps"]["first"];
        assert_eq!(
            [&first["stage"], &first["part"], &against["matches_lock"]],
            [&json!(stage), &json!(part), &json!(true)]
        );
        assert_eq!(first["seed"], checked["recipes"][0]["changed_seeds"][0]);
        let value = |set| {
            let seed = first["seed"].to_string();
            let map = folder.run(&["generate", "pond.toml", "--seeds", &seed, "--set", set, "--format", "json"]).json();
            let plane = if part == "grid" { &map["grid"] } else { &map["layers"][0]["cells"] };
            let [x, y] = [0, 1].map(|axis| first["at"][axis].as_u64().unwrap() as usize);
            plane[y][x].clone()
        };
        let values = [old, new].map(value);
        assert_ne!(values[0], values[1]);
        assert!(stage == "generate" || first["values"] == Value::from(values.to_vec()), "{first}");
    }
}

#[test]
fn a_change_of_size_is_told_as_such() {
    let ran = hash(&locked_pond(), &["--set", "generator.width=9", "--against-set", "generator.width=8"]);
    ran.exits(1).prints("1,500 of 1,500 seeds").prints("stage generate, size\n    old: 8 x 4\n    new: 9 x 4\n");
}

#[test]
fn an_old_side_that_explains_nothing_says_so() {
    let folder = locked_pond();
    let against = |old| hash(&folder, &["--set", "steps.0.chance=0.2", "--against", old]).exits(1);
    against(BINARY).prints("it is not what was locked");
    against("./gone").prints("`./gone` cannot be started");
}

#[test]
fn the_stored_lock_still_opens_and_holds() {
    let [recipe, lock] = ["formats/lock-1.toml", "formats/lock-1.lock"].map(fixture);
    tileproof(&["hash", &recipe, "--lock", &lock]).exits(0).prints("same");
}

#[test]
fn the_stored_probe_reply_is_still_given() {
    let folder = Folder::new();
    folder.write("seeds", "1,3..=4");
    let reply = |question| {
        let mut command = folder.command(&["probe", "1", question, &fixture("formats/lock-1.toml")]);
        Ran::from(command.stdin(std::fs::File::open(folder.path("seeds")).unwrap()).output().unwrap()).exits(0).stdout
    };
    assert_eq!(reply("maps") + &reply("stages"), std::fs::read_to_string(fixture("formats/probe-1.txt")).unwrap());
    folder.run(&["probe", "2", "about"]).exits(2).says("speaks probe version 1");
}

#[test]
fn a_lock_of_a_million_seeds_is_small() {
    // Its size depends only on the seeds, so the cheapest map will do.
    let folder = Folder::new();
    let dot = "[generator]\nkind = 'noise'\nwidth = 1\nheight = 1\nnoise.octaves = 1\nbands = [{ tile = 0 }]";
    folder.write("dot.toml", dot);
    folder.run(&["hash", "dot.toml", "--seeds", "1..=1000000", "--lock", "maps.lock", "--update"]).exits(0);
    assert!(folder.read("maps.lock").len() < 20_000);
}

#[test]
fn an_edit_of_any_file_that_a_recipe_reads_is_an_edit_of_the_recipe() {
    let folder = Folder::new();
    let tags = r#"{"tiles": {"-": ["empty"], "X": ["solid"]}}"#;
    folder.write("tags.json", tags).write("l.txt", "--\nXX\n");
    folder.write("legend.toml", "generator = { kind = 'files', paths = ['l.txt'] }\nimport.legend = 'tags.json'");
    let tileset = "<tileset name='set' tilewidth='8' tileheight='8'/>";
    let layer = "<tileset firstgid='1' source='s.tsx'/><layer><data encoding='csv'>1,1,1,1</data></layer>";
    folder
        .write("s.tsx", tileset)
        .write("s.tmx", format!("<map width='2' height='2' tilewidth='8' tileheight='8'>{layer}</map>"));
    folder.write(
        "sample.toml",
        "seeds = 1\ngenerator = { kind = 'wfc', width = 4, height = 4, rules = { sample = 's.tmx' } }",
    );
    for (recipe, file, edited) in [
        ("legend.toml", "tags.json", tags.replace("solid", "hazard")),
        ("sample.toml", "s.tsx", tileset.replace("'set'", "'new'")),
    ] {
        let (hash, verify) =
            (["hash", recipe, "--json", "--lock", "r.lock"], ["verify", recipe, "--out", &format!("{recipe}.out")]);
        folder.run(&[&hash[..], &["--update"]].concat()).exits(0);
        folder.run(&verify).exits(0);
        assert_eq!(folder.run(&hash).json()["recipes"][0]["recipe_edited"], false);
        assert_eq!(folder.write(file, edited).run(&hash).json()["recipes"][0]["recipe_edited"], true, "{file}");
        folder.run(&verify).exits(2).says("the files of");
    }
}

#[test]
fn what_was_stored_before_legends_were_covered_still_holds() {
    let folder = crate::import::copy_of(&crate::support::fixture("formats/legend"));
    let hash = ["hash", "legend.toml", "--lock", "legend.lock"];
    assert!(!folder.run(&hash).exits(0).stdout.contains("edited"));
    folder.run(&["verify", "legend.toml", "--out", "uncovered.bin"]).exits(0).says("already done").prints("not proved");
    folder.run(&["merge", "covered.bin"]).exits(0).prints("not proved");
    folder.write("tags.json", folder.read("tags.json").replace("solid", "hazard"));
    folder.run(&hash).exits(1).prints("or a file such as the legend did");
    folder.run(&["verify", "legend.toml", "--out", "covered.bin"]).exits(2).says("the files of");
}
