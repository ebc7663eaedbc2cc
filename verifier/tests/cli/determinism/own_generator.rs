//! A generator in C, locked and compared.

use std::process::Command;

use serde_json::json;

use crate::support::{Folder, fixture};

const HASH: [&str; 4] = ["hash", "hills.toml", "--lock", "maps.lock"];

fn hills() -> Folder {
    let folder = Folder::new();
    for name in ["hills.c", "hills.toml", "hills-builds.toml"] {
        folder.write(name, std::fs::read(fixture(&format!("determinism/{name}"))).unwrap());
    }
    compile(&folder, "hills", &[]);
    folder
}

fn compile(folder: &Folder, program: &str, flags: &[&str]) {
    let mut cc = Command::new("cc");
    assert!(cc.args(flags).args(["hills.c", "-o", program]).current_dir(folder.path("")).status().unwrap().success());
}

#[test]
fn one_changed_cell_in_one_seed_of_ten_thousand_is_caught_and_located() {
    let folder = hills();
    folder.run(&[&HASH[..], &["--update"]].concat()).exits(0);
    compile(&folder, "old", &[]);
    compile(&folder, "hills", &["-DFLAW=7777"]);
    let ran = folder.run(&[&HASH[..], &["--against-set", "generator.serve=['./old']"]].concat()).exits(1);
    let ran =
        ran.prints("1 of the 450 blocks of later seeds changed: 7761..=7780\n").prints("the recipe was not edited");
    ran.prints("maps differ for 1 of 20 seeds: 7777\n")
        .prints("seed 7777, stage generate, grid, cell (17, 1); 1 cell in all");
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn fused_floats_are_caught_and_located() {
    #[cfg(target_arch = "x86_64")]
    assert!(is_x86_feature_detected!("fma"), "this test needs a CPU that can fuse");
    let folder = hills();
    let matrix = folder.run(&["matrix", "hills.toml", "--builds", "hills-builds.toml", "--json"]).exits(1).json();
    let builds = &matrix["recipes"][0]["builds"];
    assert_eq!((&builds[1]["digest"], &builds[1]["maps"]["differing"]), (&builds[0]["digest"], &json!(0)));

    // The same facts, found without tileproof.
    folder.write("seeds", (1..=10_000).map(|seed| format!("{seed}\n")).collect::<String>());
    let [plain, fused] = ["hills-O0", "hills-native"].map(|program| {
        let seeds = std::fs::File::open(folder.path("seeds")).unwrap();
        String::from_utf8(Command::new(folder.path(program)).stdin(seeds).output().unwrap().stdout).unwrap()
    });
    let levels = (1..).zip(plain.split("\n\n").zip(fused.split("\n\n")));
    let differing: Vec<_> = levels.filter(|(_, (plain, fused))| plain != fused).collect();
    let (seed, (plain, fused)) = differing[0];
    let byte = plain.bytes().zip(fused.bytes()).position(|(plain, fused)| plain != fused).unwrap();
    let maps = &builds[2]["maps"];
    assert_eq!(maps["differing"], differing.len());
    assert_eq!([&maps["first"]["seed"], &maps["first"]["at"]], [&json!(seed), &json!([byte % 41, byte / 41])]);
}

fn matrix_of_runs(folder: &Folder, runs: [&str; 2]) -> crate::support::Ran {
    let build = |run| format!("[[builds]]\nname = \"{run}\"\nrun = [{run}, '{{seed}}']\n");
    folder.write("ci/builds.toml", format!("folder = '..'\n{}", runs.map(build).concat()));
    folder.write("recipes/each.toml", "seeds = '1..=6'\n[generator]\nkind = 'command'\nrun = ['../hills', '{seed}']");
    folder.run(&["matrix", "recipes/each.toml", "--builds", "ci/builds.toml"])
}

#[test]
fn a_program_for_each_seed_is_compared_too() {
    let folder = hills();
    compile(&folder, "flawed", &["-DFLAW=4"]);
    compile(&folder, "small", &["-Os", "-ffp-contract=off"]);
    matrix_of_runs(&folder, ["'./hills'", "'./small'"]).exits(0).prints("same maps in 2 builds");
    matrix_of_runs(&folder, ["'./hills'", "'./flawed'"]).exits(1).prints("seed 4, stage generate, grid, cell (17, 1)");
}

#[test]
fn builds_replace_the_recipe_s_program_even_if_it_is_missing_or_is_a_server() {
    let folder = hills();
    compile(&folder, "served", &["-DFLAW=4"]);
    std::fs::rename(folder.path("hills"), folder.path("each")).unwrap();
    let builds = "[[builds]]\nname = 'a'\nrun = ['./each', '{seed}']\n[[builds]]\nname = 'b'\n";
    let matrix = || folder.run(&["matrix", "hills.toml", "--builds", "builds.toml", "--seeds", "1..=6"]);
    folder.write("builds.toml", format!("{builds}serve = ['./served']"));
    matrix().exits(1).prints("maps differ for 1 of 6 seeds: 4\n");
    folder.write("builds.toml", builds);
    matrix().exits(2).says("there is no program `./hills`");
}

#[test]
fn a_copy_under_another_name_is_no_second_build() {
    let folder = hills();
    std::fs::copy(folder.path("hills"), folder.path("copy")).unwrap();
    matrix_of_runs(&folder, ["'./hills'", "'./copy'"]).exits(4).prints("it is the same program as");
    folder.write("a.sh", "echo '#'").write("b.sh", "echo '#'");
    matrix_of_runs(&folder, ["'sh', 'a.sh'", "'sh', 'b.sh'"]).exits(4).prints("it is the same program as");
}

#[test]
fn crashes_are_never_an_agreement_and_never_locked() {
    let folder = hills();
    folder.write("a.sh", "[ $1 = 3 ] && exit 9; echo '#'").write("b.sh", "[ $1 != 3 ] && echo '#'");
    matrix_of_runs(&folder, ["'sh', './a.sh'", "'sh', './b.sh'"]).exits(4).prints("seed 3 gave crash");
    matrix_of_runs(&folder, ["'./hills'", "'./missing'"]).exits(4);
    folder.write("a.toml", "seeds = '1..=6'\n[generator]\nkind = 'command'\nrun = ['sh', 'a.sh', '{seed}']");
    folder.run(&["hash", "a.toml", "--lock", "maps.lock", "--update"]).exits(1).prints("seed 3 gave crash");
    assert!(!folder.path("maps.lock").exists());
}

#[test]
fn a_generator_that_does_not_repeat_itself_is_never_locked() {
    let folder = Folder::new();
    let update = |script: &str, set| {
        folder.write("g.sh", format!("while read seed; do {script}; echo; done"));
        folder.write("g.toml", "seeds = '1..=200'\n[generator]\nkind = 'command'\nserve = ['sh', 'g.sh']");
        folder.run(&["hash", "g.toml", "--lock", "g.lock", "--update", "--jobs", "1", "--set", set])
    };
    let plain = "import.hash_extras=false";
    let by_process = update("echo 0,0; echo 0,$(($$ % 30000))", plain).exits(1).says("the lock was not written");
    by_process.prints("first: seed 200, stage generate, grid, cell (1, 1); 1 cell in all").prints("at first: ");
    update("echo 0,${last:-0}; last=$seed", plain)
        .exits(1)
        .prints("cell (1, 0)")
        .prints("at first: 199\n    again: 0\n");
    let with_key = r#"echo '{"grid":[[0]],"maker":'$$'}'"#;
    update(with_key, "import.hash_extras=true").exits(1).prints("extra\n    at first: key [\"maker\",");
    assert!(!folder.path("g.lock").exists());
    update(with_key, plain).exits(0).prints("the key `maker`");
}
