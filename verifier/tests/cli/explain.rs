use crate::support::{Folder, fixture, json_lines, tileproof};

fn line_after<'a>(text: &'a str, start: &str) -> &'a str {
    text.lines().skip_while(|line| !line.starts_with(start)).nth(1).unwrap().trim()
}

#[test]
fn a_trap_is_drawn_and_its_witnesses_replay() {
    let level = &fixture("levels/trap-hole.txt");
    let ran = tileproof(&["explain", level]).exits(0).prints(": completable\n").prints("   7 ######TT######\n");
    let ran = ran.prints("warning: soft_lock at (").prints("), proved: ").prints("T soft-lock");
    tileproof(&["replay", level, line_after(&ran.stdout, "witness")]).exits(0).prints("goal");
    let way_in = line_after(&ran.stdout, "  warning").strip_prefix("way there: ").unwrap();
    tileproof(&["replay", level, &format!("{way_in} 200RJ")]).exits(1).prints("running");
    tileproof(&["explain", level, "--set", "checks.soft_lock=deny"]).exits(1).prints("failed: soft_lock");
    tileproof(&["explain", &fixture("levels/pit-2.txt")]).exits(0).prints("findings\n  none\n");
}

#[test]
fn an_impossible_level_gets_its_cause_and_the_body_s_abilities() {
    let level = &fixture("levels/pit-6.txt");
    let ran = tileproof(&["explain", level]).exits(1).prints(": impossible: ").prints("  cause: ");
    let ran = ran.prints("X where progress ends").prints("x missed jump").prints("jump height: 42.5 px");
    ran.prints("longest gap: 76.0 px (4 tiles)").prints("tallest step: 42.5 px (2 tiles)");
    let folder = Folder::new();
    folder.write("hero.toml", "[body]\nair_jumps = 1\n");
    folder.run(&["explain", level, "--recipe", "hero.toml"]).exits(0).prints("(5 tiles)");
}

#[test]
fn a_seed_has_the_record_that_verify_gives_with_every_check_on() {
    let recipe = &fixture("recipes/platformer.toml");
    let ran = tileproof(&["explain", recipe, "--seeds", "3"]).exits(0).prints("seed 3: completable");
    let each = ["verify", recipe, "--seeds", "3", "--set", "checks.unreachable_platform=deny", "--each", "each.jsonl"];
    let folder = Folder::new();
    folder.run(&each).exits(1);
    let record = &json_lines(&folder.read("each.jsonl"))[0];
    let messages = record["findings"].as_array().unwrap().iter().map(|finding| &finding["message"]);
    for text in messages.chain([&record["witness"], &record["digest"]]) {
        assert!(ran.stdout.contains(text.as_str().unwrap()), "no {text} in\n{}", ran.stdout);
    }
}

#[test]
fn every_finding_is_listed() {
    let folder = Folder::new();
    folder.write("coins.txt", "S......G\n########\n#oooooo#\n########\n");
    let ran = folder.run(&["explain", "coins.txt"]).exits(0).prints("   2 #!!!!!!#\n");
    assert_eq!(ran.stdout.matches("warning: unreachable_pickup").count(), 6);
}

#[test]
fn a_map_without_a_body_is_shown_in_its_own_glyphs() {
    let recipe = &fixture("recipes/caves.toml");
    let ran = tileproof(&["explain", recipe, "--seeds", "5"]).exits(0).prints("seed 5: valid");
    for (y, row) in tileproof(&["generate", recipe, "--seeds", "5"]).stdout.lines().enumerate() {
        assert!(ran.stdout.contains(format!("{y:4} {row}").trim_end()), "row {y} of\n{}", ran.stdout);
    }
    assert!(!ran.stdout.contains("jump height"));
}

#[test]
fn a_seed_without_a_level_gets_the_cause_and_no_picture() {
    let folder = Folder::new();
    folder.write("gone.toml", "[generator]\nkind = \"command\"\nrun = ['python3', '-c', 'exit(\"oops\")']\n");
    let ran = folder.run(&["explain", "gone.toml", "-o", "out.png"]).exits(1);
    ran.prints("seed 1: error: ").prints("| oops").says("out.png is not written");
    assert!(!folder.path("out.png").exists());
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let arguments = ["explain", &fixture("levels/trap-hole.txt")];
    let (folder, plain) = (Folder::new(), tileproof(&arguments).stdout);
    let forced = folder.command(&arguments).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    let coloured = String::from_utf8(forced.stdout).unwrap();
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_picture_is_written_for_one_level() {
    let folder = Folder::new();
    folder.run(&["explain", &fixture("levels/pit-6.txt"), "-o", "pit.png"]).exits(1);
    assert!(std::fs::read(folder.path("pit.png")).unwrap().starts_with(b"\x89PNG"));
    folder.run(&["explain", "platformer", "--seeds", "1,2", "-o", "two.png"]).exits(2).says("one level, not 2");
    folder.run(&["explain", "platformer", "-o", "out.txt"]).exits(2).says("name it .png");
    assert!(folder.run(&["explain", "platformer", "-o", "no/such.png"]).exits(2).stdout.is_empty());
}

#[test]
fn bad_subjects_are_refused_with_a_reason() {
    let folder = Folder::new();
    folder.write("odd.txt", "S?G\n###\n");
    folder.run(&["explain", "odd.txt"]).exits(2).says("odd.txt:1:2");
    folder.run(&["explain", "missing.txt"]).exits(2).says("missing.txt");
    folder.run(&["explain", "platfromer"]).exits(2).says("did you mean `platformer`?");
    folder.run(&["explain", "platformer", "--recipe", "hills"]).exits(2).says("--recipe goes with a level file");
    folder.run(&["explain", "platformer", "--seeds", "4294967296"]).exits(2).says("too high");
}
