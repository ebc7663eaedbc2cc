//! `check`, and `kind = "files"`.

use crate::support::{Folder, json_lines};

const OPEN: &str = "S...G\n#####\n";
const SEALED: &str = "#####\n#S#G#\n#####\n";
const RECIPE: &str = "[body]\n[generator]\nkind = 'files'\npaths = ['levels/*.txt']\n";

#[test]
fn check_reports_every_file_and_exits_with_the_worst() {
    let folder = Folder::new();
    folder.write("open.txt", OPEN).write("sealed.txt", SEALED).write("odd.txt", "S.?.G\n");
    folder.run(&["check", "open.txt"]).exits(0).prints("open.txt: completable");
    folder.run(&["check", "open.txt", "sealed.txt"]).exits(1).prints("1 of 2 levels passed");
    let ran = folder.run(&["check", "odd.txt", "gone.txt", "open.txt", "--json"]).exits(2).says("odd.txt:1:3: '?'");
    let records = json_lines(&ran.stdout);
    let seen: Vec<_> =
        records.iter().map(|it| (it["file"].as_str().unwrap(), it["verdict"].as_str().unwrap())).collect();
    assert_eq!(seen, [("odd.txt", "error"), ("gone.txt", "error"), ("open.txt", "completable")]);
    assert!(records.iter().all(|record| record.get("seed").is_none()));
}

#[test]
fn a_preview_shows_what_was_understood() {
    let folder = Folder::new();
    folder.write("l.txt", "....\nXXXX\n");
    folder.write("r.toml", "[import]\nspawn = 'leftmost ground'\ngoal = 'right edge'\nglyphs = { X = 'solid' }");
    let ran = folder.run(&["check", "l.txt", "--recipe", "r.toml", "--preview"]).exits(0);
    ran.prints("4 x 2, spawn at (0, 0), 2 goal cells from (3, 0)").prints("glyph `X`: solid").prints("S..G\n###G\n");
}

#[test]
fn one_level_of_several_can_be_named() {
    let folder = Folder::new();
    folder.run(&["generate", "platformer", "--seeds", "4..=6", "-o", "all.json"]).exits(0);
    let check = |level| folder.run(&["check", level, "--recipe", "platformer"]);
    check("all.json").exits(0).prints("3 of 3 levels passed");
    assert!(check("all.json#5").exits(0).stdout.starts_with("all.json#5: completable"));
    check("all.json#9").exits(2).says("there is no such level");
}

#[test]
fn a_recipe_numbers_its_files_in_order_and_names_them_from_its_folder() {
    let folder = Folder::new();
    folder.write("a [1]/r.toml", RECIPE).write("a [1]/levels/b.TXT", SEALED).write("a [1]/levels/a.txt", OPEN);
    folder.write("a [1]/levels/c.txt", "S?").write("a [1]/levels/notes.md", "?");
    for paths in ["['levels/*.txt']", "['levels']", "['levels/c.txt', '**/*.txt']"] {
        folder
            .run(&["verify", "a [1]/r.toml", "--each", "each", "--set", &format!("generator.paths={paths}")])
            .exits(1);
        let line =
            |it: &serde_json::Value| format!("{} {} {}", it["seed"], it["file"], it["passed"]).replace("\\\\", "/");
        let seen: Vec<_> = json_lines(&folder.read("each")).iter().map(line).collect();
        assert_eq!(seen, [r#"1 "levels/a.txt" true"#, r#"2 "levels/b.TXT" false"#, r#"3 "levels/c.txt" false"#]);
    }
    folder.run(&["verify", "a [1]/r.toml", "--seeds", "4"]).exits(2).says("the last one here is 3");
}

#[test]
fn a_pattern_that_matches_nothing_is_refused() {
    Folder::new().write("r.toml", RECIPE).run(&["verify", "r.toml"]).exits(2).says("no file matches");
}

#[test]
fn subfolders_that_hold_levels_are_named_until_they_are_read() {
    let folder = Folder::new();
    folder.write("levels/a.txt", OPEN).write("levels/boss/deep/b.txt", SEALED).write("levels/art/a.png", "");
    folder.write("levels/.old/c.txt", SEALED).write("r.toml", RECIPE.replace("/*.txt", ""));
    let skipped = "caveat: the levels in subfolders are skipped: levels/boss/deep; name them too";
    folder.run(&["check", "levels"]).exits(0).prints(skipped);
    let json = folder.run(&["check", "levels", "--json"]).exits(0).says(skipped).json();
    assert!(json["caveats"][0].as_str().unwrap().starts_with(skipped.trim_start_matches("caveat: ")));
    for command in ["verify", "hash", "bench", "matrix"] {
        folder.run(&[command, "r.toml"]).exits(0).prints(skipped);
    }
    assert!(!folder.run(&["check", "levels", "./levels/boss/deep"]).exits(1).stdout.contains("caveat"));
    folder.run(&["check", "levels/boss"]).exits(2).says("subfolders are read only if they are named");
}

#[test]
fn files_past_the_recipes_seeds_are_named() {
    let folder = Folder::new();
    folder.write("levels/a.txt", OPEN).write("levels/b.txt", SEALED).write("r.toml", format!("seeds = 1\n{RECIPE}"));
    for command in ["verify", "hash", "bench"] {
        let ran = folder.run(&[command, "r.toml"]).exits(0).prints("the seeds skip 1 of its 2 levels: levels");
        ran.prints("b.txt; for all, remove `seeds` from the recipe");
    }
    assert!(
        !folder.run(&["verify", "r.toml", "--seeds", "1..=2", "--shard", "1/2"]).exits(0).stdout.contains("caveat")
    );
}
