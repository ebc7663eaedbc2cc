//! Paths and patterns, which must mean the same on every system. No shell is involved here, as none helps on Windows.

use std::path::MAIN_SEPARATOR_STR;

use crate::support::{Folder, json_lines};

/// In seed order. As whole strings they would sort another way with `/`, with `\` and without case.
const LEVELS: [&str; 5] = ["maps/Z.txt", "maps/a/b.txt", "maps/a-b.txt", "maps/a0.txt", "maps/aB.txt"];
const RECIPE: &str = "[body]\n[generator]\nkind = 'files'\npaths = ['maps/**/*.txt']\n";

fn maps() -> Folder {
    let folder = Folder::new();
    for (width, name) in LEVELS.iter().enumerate() {
        folder.write(name, format!("S{}G\n##{}\n", ".".repeat(width), "#".repeat(width)));
    }
    folder.write("r.toml", RECIPE);
    folder
}

fn native(path: &str) -> String {
    path.replace('/', MAIN_SEPARATOR_STR)
}

fn files(lines: &str) -> Vec<String> {
    json_lines(lines).iter().map(|record| record["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn levels_have_the_names_the_seeds_and_the_digest_that_they_have_on_linux() {
    let ran = maps().run(&["verify", "r.toml", "--each", "-"]).exits(0).says("130a9d0d72edbb70");
    assert_eq!(files(&ran.stdout), LEVELS);
}

#[test]
fn check_expands_patterns_as_a_shell_would() {
    let folder = maps();
    let check = |pattern: &str| folder.run(&["check", &native(pattern), "--json"]);
    assert_eq!(files(&check("maps/a?.TXT").exits(0).stdout), LEVELS[3..]);
    assert_eq!(files(&check("maps/*").exits(0).stdout), LEVELS);
    assert_eq!(files(&check("maps/a").exits(0).stdout), LEVELS[1..2]);
    assert_eq!(files(&check("maps/**").exits(0).stdout), LEVELS);
    check("maps/*.tmx").exits(2).says("no file matches");
    check("*.toml").exits(2).says("this is a recipe");
}

#[test]
fn a_name_that_is_there_is_no_pattern() {
    let folder = maps();
    folder.write("m[1]/a.txt", "#S#G#\n#####\n").write("m1/a.txt", "SG\n##\n").write("m[1]/.hidden.txt", "?");
    assert_eq!(files(&folder.run(&["check", "m[1]/*.txt", "--json"]).stdout), ["m[1]/a.txt"]);
    folder.run(&["check", "maps/Z.txt#[a**"]).exits(2).says("there is no such level");
}

#[cfg(target_os = "linux")]
#[test]
fn patterns_take_names_that_are_not_utf8_and_get_past_odd_links() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let folder = maps();
    std::fs::write(folder.path("maps").join(std::ffi::OsStr::from_bytes(b"caf\xe9.txt")), "SG\n##\n").unwrap();
    symlink("..", folder.path("maps/a/up")).unwrap();
    symlink("nowhere", folder.path("maps/broken")).unwrap();
    folder.run(&["check", "maps/**/*.txt"]).exits(0).prints("6 of 6 levels passed");
    folder.run(&["verify", "r.toml"]).exits(0).prints("passed: 6 seeds");
    symlink("nowhere", folder.path("maps/lost.txt")).unwrap();
    folder.run(&["verify", "r.toml"]).exits(1).prints("maps/lost.txt");
}

#[test]
fn merge_and_the_commands_that_take_recipes_expand_patterns() {
    let folder = maps();
    for shard in ["1", "2"] {
        folder
            .run(&["verify", "*.toml", "--shard", &format!("{shard}/2"), "--out", &format!("part-{shard}.bin")])
            .exits(0);
    }
    folder.run(&["merge", "part-*.bin"]).exits(0).prints("passed: 5 seeds");
    folder.run(&["merge", "shard-*.bin"]).exits(2).says("no file matches");
    folder.run(&["hash", "*.tom"]).exits(2).says("no file matches");
}

#[test]
fn a_printed_command_has_forward_slashes() {
    let folder = Folder::new();
    folder.write("game/r.toml", RECIPE).write("game/maps/a.txt", "#S#G#\n#####\n#####").write("game/maps/b.txt", "?");
    folder.run(&["verify", &native("game/r.toml")]).exits(1).prints("$ tileproof explain game/r.toml --seeds 2");
}

#[cfg(unix)]
#[test]
fn a_path_that_was_written_on_windows_gets_advice() {
    maps().run(&["verify", "r.toml", "--set", r"generator.paths=['maps\*.txt']"]).exits(2).says("write `/`");
}

#[test]
fn the_null_device_takes_any_outputs() {
    let (folder, null) = (maps(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    folder.run(&["verify", "r.toml", "--each", null, "--html", null, "--out", null]).exits(0);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}
