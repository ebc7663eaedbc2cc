//! `import.hash_extras`: what a digest covers beside the level.

use super::{caves, record};
use crate::support::Folder;

const ON: &str = "import.hash_extras = true\n";

#[test]
fn each_extra_changes_the_digest_only_if_the_recipe_asks_and_hash_names_it_otherwise() {
    let folder = caves();
    folder.write(
        "l.json",
        r#"{"grid": [[0]], "foes": [{"x": 1}], "room": {"grid": [[4]]}, "layers": [{"cells": [[2]], "z": 3}]}"#,
    );
    folder.write(
        "map.tmx",
        folder.read("cave.tmx").replace(
            "<tileset firstgid=\"1\"",
            "<properties><property name='wind' value='3'/></properties><tileset firstgid=\"1\"",
        ),
    );
    let having = |value| format!("<properties><property name='speed' value='{value}'/></properties>");
    let content = format!(
        "<tileset firstgid='9' name='t'>{}<tile id='0'>{}</tile></tileset><layer name='Walls'><data encoding='csv'>9</data></layer>\
         <objectgroup name='O'>{}<object name='Sign'><text>Hello</text></object></objectgroup>",
        having(11),
        having(12),
        having(13)
    );
    folder.write("more.tmx", super::tmx("width='1' height='1'", &content));
    for (file, before, after, named) in [
        ("more.tmx", "'11'", "'0'", "the properties of tiles in `t`"),
        ("more.tmx", "'12'", "'0'", "the properties of tiles in `t`"),
        ("more.tmx", "'13'", "'0'", "the properties of layer `O`"),
        ("more.tmx", "Hello", "Bye", "`Sign` on layer `O`"),
        ("cave.tmx", r#"name="Bat" x="64""#, r#"name="Bat" x="65""#, "`Bat` on layer `Things`"),
        ("cave.tmx", r#"name="Bat""#, r#"name="Rat""#, "`Bat` on layer `Things`"),
        ("map.tmx", "value='3'", "value='4'", "the map's own properties"),
        ("cave.ldtk", r#""Coin""#, r#""Gem""#, "the properties of `Item`"),
        ("l.json", r#""x": 1"#, r#""x": 2"#, "the key `foes`"),
        ("l.json", "[[4]]", "[[5]]", "the key `room`"),
        ("l.json", r#""z": 3"#, r#""z": 4"#, "the key `layers.0.z`"),
    ] {
        for (setting, exit) in [("", 0), (ON, 1)] {
            let (clean, hash) = (folder.read(file), ["hash", "r.toml", "--lock", "r.lock"]);
            folder.write("r.toml", format!("{setting}generator = {{ kind = 'files', paths = ['{file}'] }}"));
            let locked = folder.run(&[&hash[..], &["--update"]].concat()).exits(0);
            assert_eq!(locked.stdout.contains(named), setting.is_empty(), "{}", locked.stdout);
            assert_eq!(locked.stdout.contains("`hash_extras = true` in [import] covers them"), setting.is_empty());
            folder.write(file, clean.replace(before, after)).run(&hash).exits(exit);
            folder.write(file, clean);
        }
    }
}

#[test]
fn the_setting_changes_only_the_digests_of_levels_with_extras_and_init_turns_it_on() {
    let folder = caves();
    folder.write("on.toml", ON).run(&["init", "--ci", "none"]).exits(0);
    let digest = |file, recipe| record(&folder, file, recipe)["digest"].clone();
    assert_eq!(digest("cave.txt", "on.toml"), digest("cave.txt", "none.toml"));
    assert_ne!(digest("cave.tmx", "on.toml"), digest("cave.tmx", "none.toml"));
    assert_eq!(digest("cave.tmx", "on.toml"), digest("cave.tmx", "levels.toml"));
}

#[test]
fn how_json_is_laid_out_is_no_extra() {
    let folder = Folder::new();
    let digest =
        |text| record(folder.write("on.toml", ON).write("l.json", text), "l.json", "on.toml")["digest"].clone();
    let tidy = digest(r#"{"seed": 1, "grid": [[-1, 0]], "a": {"x": 1, "y": 2}, "b": 1}"#);
    assert!(tidy.is_string());
    assert_eq!(tidy, digest("{\"b\":1,\r\n \"a\":{\"y\":2,\"x\":1},\"grid\":[[-1,0]],\"seed\":2}"));
}

#[test]
fn stored_digests_of_extras_hold() {
    let folder = super::copy_of(&crate::support::fixture("formats/extras"));
    folder.run(&["hash", "extras.toml", "--lock", "extras.lock"]).exits(0).prints("same");
}
