//! `wfc` and `dfs` recipes, their files, and `tileproof rules`.

use std::collections::BTreeSet;

use tileproof::Recipe;
use tileproof::tileproof_core::tiling::{Order, Tiling};
use tileproof::tileproof_core::{Generator, Level, Scratch};

use crate::support::{Folder, corpus, fixture, json_lines, tileproof};

const COAST: &str = r#"
[tiles]
sea = { id = 0, glyph = "~" }
sand = { id = 1, glyph = "." }
grass = { id = 2, glyph = "g" }

[generator]
kind = "wfc"
width = 12
height = 6

[generator.rules]
"#;

const COAST_SAMPLE: &str = "~~..gg..~~\n~~..gg..~~\n";

fn coast(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("r.toml", format!("{COAST}{rules}"));
    folder
}

fn learned() -> Folder {
    coast(&format!("sample = '''\n{COAST_SAMPLE}'''"))
}

fn maps(folder: &Folder, sets: &[&str]) -> String {
    let sets = sets.iter().flat_map(|set| ["--set", set]);
    let arguments: Vec<_> =
        ["generate", "r.toml", "--seeds", "1..=5", "--format", "csv"].into_iter().chain(sets).collect();
    folder.run(&arguments).exits(0).stdout
}

#[test]
fn the_fixtures_give_njins_maps() {
    for name in ["wfc-loops", "wfc-roads", "wfc-terrain"] {
        let recipe = fixture(&format!("recipes/{name}.toml"));
        let ran =
            tileproof(&["generate", &recipe, "--seeds", "1", "--format", "json", "--set", "compat=njin"]).exits(0);
        let recorded = std::fs::read_to_string(fixture(&format!("vectors/first-seed/{name}.json"))).unwrap();
        assert_eq!(ran.json()["grid"], json_lines(&recorded)[0]["grid"], "{name}");
    }
}

#[test]
fn the_built_in_recipes_pass_and_lint_clean() {
    for (name, verdict) in [("terrain", "completable"), ("roads", "valid"), ("strategy", "valid")] {
        let results = tileproof(&["verify", name, "--seeds", "1..=100", "--json"]).exits(0).json();
        assert_eq!(results["recipes"][0]["verdicts"][verdict], 100, "{name}");
        tileproof(&["rules", name, "--strict"]).exits(0).prints("the lint found nothing");
    }
}

#[test]
fn every_source_of_the_same_rules_gives_the_same_maps() {
    let folder = learned();
    let expected = maps(&folder, &[]);
    folder.run(&["rules", "r.toml", "--export", "rules.xml"]).exits(0).prints("3 tiles, 7 left-right pairs, 3 up-down");
    assert_eq!(folder.run(&["rules", "r.toml", "--export"]).exits(0).stdout, folder.read("rules.xml"));
    folder.write("map.txt", COAST_SAMPLE.replace('\n', "\r\n")).write("map.csv", "0,0,1,1,2,2,1,1,0,0\n".repeat(2));
    let pairs = "{ right = [[2,2],[0,0],[0,1],[1,0],[1,1],[1,2],['grass','sand']], down = [[0,0],[1,1],[2,2]], \
                 weights = { sea = 8, 1 = 8, grass = 4 } }";
    for rules in ["{ file = 'rules.xml' }", "{ sample = 'map.txt' }", "{ sample = 'map.csv' }", pairs] {
        assert_eq!(maps(&folder, &[&format!("generator.rules={rules}")]), expected, "{rules}");
    }
    assert_eq!(maps(&folder, &["generator.kind=dfs"]), maps(&folder, &["generator.order=columns"]));
}

#[test]
fn stray_spaces_add_no_tile_to_a_full_sample() {
    let folder = coast("sample = 'map.txt'");
    for (sample, tiles) in
        [("~.\n.g\n\n  ", 3), ("~. \r\n.g \r\n", 3), ("\n~.\n.g\n", 4), ("~.\ng\n", 4), ("~ .\n\n", 3)]
    {
        let report = folder.write("map.txt", sample).run(&["rules", "r.toml", "--json"]).json();
        assert_eq!(report["tiles"], tiles, "{sample:?}");
    }
}

#[test]
fn a_written_map_can_be_checked_and_learned_from() {
    let folder = learned();
    folder.run(&["generate", "r.toml", "--seeds", "3", "--format", "map-xml", "-o", "map.xml"]).exits(0);
    folder.run(&["rules", "r.toml", "--map", "map.xml"]).exits(0).prints("map.xml: 12 x 6, obeys the rules");
    folder.run(&["verify", "r.toml", "--seeds", "1..=20", "--set", "generator.rules.sample=map.xml"]).exits(0);
}

#[test]
fn a_broken_map_has_its_pairs_listed() {
    let folder = learned();
    folder.write("map.txt", "~~g\n~~g\n");
    let ran = folder.run(&["rules", "r.toml", "--map", "map.txt"]).exits(1);
    ran.prints("2 broken rules").prints("(1, 1) `sea` may not have `grass` to its right");
    let report = folder.run(&["rules", "r.toml", "--map", "map.txt", "--json"]).exits(1).json();
    assert_eq!(report["maps"][0]["findings"][0]["at"], serde_json::json!([1, 0]));
}

#[test]
fn warnings_fail_only_when_asked_to() {
    let folder = coast("right = [['sea', 'sea'], ['sand', 'sea']]\ndown = [['sea', 'sea'], ['sand', 'sand']]");
    folder.run(&["rules", "r.toml"]).exits(0).prints("warning no_partner: `sand` allows no tile to its left");
    folder.run(&["rules", "r.toml", "--strict"]).exits(1);
    tileproof(&["rules", "island"]).exits(2).says("no adjacency rules");
}

#[test]
fn impossible_limits_fail_with_their_cause() {
    let limits =
        "generator.allowed=[{ cell = [3, 0], only = ['sea'] }, { rect = [4, 2, 2, 2], never = ['sea', 'sand'] }]";
    for command in [&["rules", "r.toml"][..], &["verify", "r.toml", "--seeds", "1"]] {
        let ran = learned().run(&[command, &["--set", limits]].concat()).exits(1);
        ran.prints("with allowed.0 and allowed.1").prints("rules out");
    }
}

#[test]
fn a_tilesets_names_stand_for_all_their_forms() {
    let folder = coast("file = 'set.xml'");
    let tiles = r#"<tile name="empty"/><tile name="b"/><tile name="c"/><tile name="pipe" symmetry="I"/>"#;
    let pairs = ["empty", "pipe", "pipe 1"].map(|name| format!(r#"<neighbor left="{name}" right="{name}"/>"#)).concat();
    folder.write("set.xml", format!("<set><tiles>{tiles}</tiles><neighbors>{pairs}</neighbors></set>"));
    let used = |limit: &str| {
        let maps = maps(&folder, &["tiles={}", &format!("generator.allowed=[{{ {limit} }}]")]);
        maps.chars().filter(char::is_ascii_digit).collect::<BTreeSet<_>>().into_iter().collect::<String>()
    };
    assert_eq!([used("never = ['pipe']"), used("only = ['pipe 1']"), used("only = ['empty']")], ["0", "4", "0"]);
}

#[test]
fn senseless_settings_are_refused_by_key() {
    for (set, expected) in [
        ("generator.rules.file=x.xml", "give exactly one of `sample`"),
        ("generator.rules.subset=x", "only with `file`"),
        ("generator.rules.sample=gone.xml", "gone.xml: cannot be read"),
        ("generator.rules.sample=~?", "line 1, column 2"),
        ("generator.rules.weights.snad=2", "did you mean `sand`?"),
        ("generator.rules.weights.sea=0", "above 0"),
        ("generator.rules={ sockets = [{ tile = 0, edges = [1] }] }", "sockets.0.edges: write four"),
        ("generator.allowed=[{ cell = [12, 0], only = [0] }]", "allowed.0: the area must have cells, all inside"),
        ("generator.allowed=[{ edge = 'top' }]", "exactly one of `only` and `never`"),
        ("generator.allowed=[{ only = [9] }]", "tile 9 is not in the rules"),
        ("generator.attempts=0", "at least 1"),
        ("generator.spawn={ column = -13 }", "outside"),
        ("tiles.sand.glyph=~", "could be `sea` or `sand`"),
    ] {
        learned().run(&["verify", "r.toml", "--set", set]).exits(2).says(expected);
    }
}

fn corpus_rules(file: &str) -> String {
    format!("generator.rules.file={}", corpus(file))
}

fn corpus_tiling(file: &str) -> Tiling {
    Recipe::load(&fixture("recipes/rts.toml"), &[&corpus_rules(file)]).unwrap().tiling().unwrap().clone()
}

/// Makes and checks 1,000 different maps, and returns how many tiles the median one uses.
fn median_variety(tiling: &Tiling) -> usize {
    let (mut level, mut scratch, mut digests, mut variety) =
        (Level::default(), Scratch::default(), BTreeSet::new(), Vec::new());
    for seed in 1..=1000 {
        tiling.generate_into(seed.into(), &mut level, &mut scratch).unwrap();
        tiling.check(&level.grid, |finding| panic!("seed {seed}: {finding:?}"));
        assert!(digests.insert(level.digest(&mut scratch).0), "seed {seed} repeats a map");
        let mut is_used = [false; 512];
        level.grid.cells().iter().for_each(|&tile| is_used[tile as usize] = true);
        variety.push(is_used.iter().filter(|&&is_used| is_used).count());
    }
    variety.sort_unstable();
    println!(
        "{} tiles, {} wide: median {} used, {:?}",
        tiling.rules.tiles().len(),
        tiling.width,
        variety[500],
        scratch.counters
    );
    variety[500]
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn corpus_rts_rules_finish_every_seed() {
    let mut tiling = corpus_tiling("rts-rules/rules.xml");
    for side in [32, 48, 96] {
        (tiling.width, tiling.height) = (side, side);
        assert!(median_variety(&tiling) >= 100);
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn corpus_rts_maps_obey_their_rules() {
    let (recipe, rules) = (fixture("recipes/rts.toml"), corpus_rules("rts-rules/rules.xml"));
    for map in ["rts-rules/warcraft_map1.xml", "rts-rules/warcraft_map2.xml"] {
        let ran = tileproof(&["rules", &recipe, "--set", &rules, "--map", &corpus(map)]).exits(0);
        let ran = ran.prints("276 tiles, 2,802 left-right pairs, 2,847 up-down pairs").prints("obeys the rules");
        ran.prints("tile 251 allows no tile to its left");
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn corpus_tilesets_have_their_known_sizes() {
    for (name, tiles, pairs) in [("Castle", 29, 170), ("Circuit", 40, 448), ("Summer", 40, 153), ("Knots", 13, 89)] {
        let rules = corpus_rules(&format!("wfc-tilesets/{name}.xml"));
        let report = tileproof(&["rules", &fixture("recipes/rts.toml"), "--set", &rules, "--json"]).exits(0).json();
        assert_eq!([&report["tiles"], &report["right_pairs"], &report["down_pairs"]], [tiles, pairs, pairs], "{name}");
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn corpus_tilesets_take_work_in_step_with_the_cells() {
    for name in ["Castle", "Circuit", "Summer"] {
        let rules = corpus_tiling(&format!("wfc-tilesets/{name}.xml")).rules;
        let [small, large] = [(48, 48), (160, 144)].map(|(width, height)| {
            let (tiling, mut scratch) = (Tiling::wfc(rules.clone(), width, height), Scratch::default());
            (1..=20).for_each(|seed| tiling.generate_into(seed.into(), &mut Level::default(), &mut scratch).unwrap());
            scratch.counters.propagations
        });
        assert!(large <= 13 * small, "{name}: {large} against {small}");
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn corpus_tilesets_finish_every_seed() {
    for name in ["Castle", "Circuit", "Summer"] {
        let tiling = Tiling::wfc(corpus_tiling(&format!("wfc-tilesets/{name}.xml")).rules, 48, 48);
        assert_eq!(tiling.order, Order::Entropy);
        assert!(2 * median_variety(&tiling) >= tiling.rules.tiles().len(), "{name}");
    }
}
