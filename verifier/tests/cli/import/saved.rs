//! Text, CSV and JSON, and every format as people really save it.

use super::{CAVES, caves, preview, record, rows};
use crate::support::Folder;

#[test]
fn every_format_gives_the_same_shapes() {
    let folder = caves();
    let expected = folder.read("cave.txt").trim_end().replace('\n', "|");
    for (file, recipe) in CAVES {
        assert_eq!(rows(&folder.run(&["check", file, "--recipe", recipe, "--preview"]).exits(0)), expected, "{file}");
    }
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let folder = caves();
    for (file, recipe) in CAVES {
        let (clean, text) = (record(&folder, file, recipe), folder.read(file));
        let variants = [
            format!("\u{feff}{text}").into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', " \t\n").into_bytes(),
            format!("\n\n{text}\n \n").into_bytes(),
            text.trim_end().into(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            let name = format!("SAVED {}", file.to_uppercase());
            let saved = record(folder.write(&name, variant), &name, recipe);
            assert_eq!((&saved["digest"], &saved["passed"]), (&clean["digest"], &true.into()), "{file}: {index}");
        }
    }
}

#[test]
fn a_spreadsheets_csv_reads_as_the_clean_one() {
    let folder = caves();
    let (clean, text) = (record(&folder, "cave.csv", "ids.toml"), folder.read("cave.csv"));
    let quoted = format!("\"{}\"", text.trim_end().replace(',', "\",\"").replace('\n', "\"\n\""));
    let (as_in_tmx, blank) =
        (text.trim_end().replace('\n', ",\n"), |between| text.replace("-1", "").replace(',', between));
    let delimited = [";", "\t", ", "].map(|delimiter| text.replace(',', delimiter));
    for variant in
        delimited.into_iter().chain([quoted, as_in_tmx, blank("\t"), blank(","), text.clone() + ",,,,,,,,,,,\n"])
    {
        assert_eq!(
            record(folder.write("s.csv", &variant), "s.csv", "ids.toml")["digest"],
            clean["digest"],
            "{variant}"
        );
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let folder = caves();
    for file in ["cave.csv", "cave.json"] {
        let clean = record(&folder, file, "ids.toml");
        folder.write(file, folder.read(file).replace("-1", "-1.0").replace('4', "4.00e+00"));
        assert_eq!(record(&folder, file, "ids.toml"), clean);
    }
}

#[test]
fn short_rows_end_in_air_and_are_named() {
    let folder = Folder::new();
    folder.write("full.txt", "-----\nM--F-\nXXXXX\n").write("short.txt", "-\nM--F\nXXXXX\n");
    folder.write("r.toml", "import.glyphs = { - = 'none', X = 'solid', M = 'spawn', F = 'goal' }");
    let short = record(&folder, "short.txt", "r.toml");
    assert_eq!(short["digest"], record(&folder, "full.txt", "r.toml")["digest"]);
    assert_eq!(short["notes"][0], "rows that are shorter than the longest end in air (x2)");
}

#[test]
fn an_empty_line_is_air_only_where_spaces_are() {
    let folder = Folder::new();
    assert_eq!(rows(&preview(folder.write("l.txt", "\nS  G\n\n####"), "l.txt", "")), "....|S..G|....|####");
    preview(folder.write("l.txt", "S..G\n\n####"), "l.txt", "").exits(2).says("l.txt:2:1: this empty line splits");
}

#[test]
fn a_legend_of_tags_says_what_it_leaves_out() {
    let folder = Folder::new();
    let tags = r#"{"tiles": {"-": ["passable", "empty"], "S": ["solid", "breakable"], "E": ["enemy", "hazard"],
        "?": ["mystery"]}}"#;
    folder.write("tags.json", tags).write("l.txt", "--E-\nSSSS\n").write("odd.txt", "-?\n");
    let import = "legend = 'tags.json'\nspawn = 'leftmost ground'\ngoal = 'rightmost ground'";
    let ran = preview(&folder, "l.txt", import).prints("left out: `E` (`enemy`, `hazard`) (x1)");
    assert_eq!(rows(&ran), "S..G|####");
    preview(&folder, "odd.txt", import).exits(2).says("(`mystery`) do not say what it is");
}

#[test]
fn a_recipes_own_glyphs_are_read_and_hashed() {
    let folder = Folder::new();
    folder
        .write("r.toml", "[tiles]\nsand = { id = 0, glyph = ':' }\nrock = { id = 1, glyph = 'R' }\ndirt = { id = 2 }");
    let [sand, rock] = ["S.G\n:::", "S.G\nRRR"].map(|text| record(folder.write("l.txt", text), "l.txt", "r.toml"));
    assert_eq!(sand["verdict"], "completable");
    assert_ne!(sand["digest"], rock["digest"]);
    folder.write("l.txt", "S.G\n#d#").run(&["check", "l.txt", "--recipe", "r.toml"]).prints("not the tile `dirt`");
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (file, text, cause) in [
        ("l.txt", "", "it is empty"),
        ("l.txt", "S.S\n###", "several spawns, at (0, 0), (2, 0)"),
        ("l.txt", "S.G\r###", "carriage return"),
        ("l.csv", "1,2,3\n1,2\n", "line 2 has 2 cells, but line 1 has 3"),
        ("l.csv", "a,b\n1,2\n", "line 1, cell 1: `a` is not a tile id"),
        ("l.csv", "0,1.000\n", "`1.000` is not a tile id"),
        ("l.json", r#"{"grid": [[0.5]]}"#, "0.5 is not a whole number"),
        ("l.csv", "0,1,2\n", "nothing says what these tile ids are: 0..=2"),
        ("l.json", r#"{"grid": [[0, 0], [0]]}"#, "row 1 has 1 cells"),
        ("l.json", r#"{"grid": [[0]], "spawn": [4, 0]}"#, "outside the 1 x 1 grid"),
        ("l.json", r#"{"rooms": []}"#, "its keys are: `rooms`"),
    ] {
        preview(folder.write(file, text), file, "").exits(2).says(cause);
    }
}

#[test]
fn blank_rows_and_columns_keep_the_grids_size() {
    let folder = Folder::new();
    let read = |text: &str| preview(folder.write("l.csv", text), "l.csv", "ids.0 = 'solid'");
    for delimiter in [",", ";", "\t"] {
        let read = |text: &str| rows(&read(&text.replace(',', delimiter)));
        assert_eq!(read(",,\n,,\n0,0,0\n"), "...|...|###");
        assert_eq!(read(",0,\n,,\n0,0,\n,,\n"), ".#.|...|##.|...");
        assert_eq!(read("-1,0,\n0,0,\n"), ".#.|##.");
    }
    read("-1,0,\n0,0,\n").prints("every row ends in a delimiter, which is read as a last column of air");
}

#[test]
fn tileds_csv_export_keeps_its_flips() {
    let folder = Folder::new();
    let read = |id: u32, bits: u32| {
        let text = format!("-1,0,{},{}\n", (id | bits).cast_signed(), id | bits);
        let ran = preview(folder.write("l.csv", text), "l.csv", "ids = { 0 = 'solid', '1..=2' = 'slope_r' }");
        (rows(&ran), ran.stdout.contains("turned over"), record(&folder, "l.csv", "preview.toml")["digest"].clone())
    };
    let all = [read(0, 0), read(0, 1 << 31), read(1, 0), read(1, 1 << 31), read(2, 1 << 31), read(1, 1 << 30)];
    let shapes = all.each_ref().map(|(rows, has_note, _)| (&**rows, *has_note));
    let expected = [".###", ".###", ".#//", r".#\\", r".#\\"].map(|rows| (rows, false));
    assert_eq!((&shapes[..5], shapes[5]), (&expected[..], (".###", true)));
    assert!(all.iter().enumerate().all(|(index, one)| all[..index].iter().all(|other| other.2 != one.2)));
    preview(folder.write("l.csv", "0,-2\n"), "l.csv", "").exits(2).says("`-2` is not a tile id");
}
