//! Notes, and the check that makes a finding of them.

use serde_json::json;

use super::caves;
use super::tiled::with_objects;
use crate::support::Folder;

#[test]
fn notes_of_one_topic_share_a_line() {
    let objects: String = ["Bat", "Rat", "Bat", "Sign"].map(|name| format!("<object name='{name}'/>")).concat();
    let expected = "  note: left out: `Bat` on layer `O` (x2), `Rat` on layer `O` (x1), `Sign` on layer `O` (x1)\n";
    with_objects("O", &objects, "").prints(expected);

    let folder = Folder::new();
    folder.write(
        "r.toml",
        "generator = { kind = 'files', paths = ['*.txt'] }\nbody = {}\n[import.glyphs]\nE = 'ignore'\nF = 'ignore'",
    );
    folder.write("a.txt", "SE.G\n####").write("b.txt", "SEEG\n####").write("c.txt", "SEFG\n####");
    let ran = folder.run(&["verify", "r.toml"]).exits(0).prints("note: left out: `E`, `F`\n");
    assert_eq!(ran.stdout.matches("note:").count(), 1);
}

#[test]
fn what_is_left_out_can_warn_or_fail_until_the_recipe_accounts_for_it() {
    let folder = caves();
    folder.write("cave.txt", folder.read("cave.txt").replace(".......o", "....B..o"));
    for (file, recipe, set, key, at) in [
        ("cave.tmx", "none.toml", "import.objects.Bat=ignore", "import.objects.Bat", [4, 1]),
        ("cave.ldtk", "none.toml", "import.objects.Bat=ignore", "import.objects.Bat", [4, 1]),
        ("cave.tmj", "none.toml", "import.layers.Ladders=ignore", "import.objects.Bat", [4, 1]),
        ("cave.txt", "none.toml", "import.glyphs.B=ignore", "import.glyphs.B", [4, 1]),
        ("cave.csv", "ids.toml", "import.ids.6=ignore", "import.ids.6", [7, 1]),
    ] {
        let check = |severity: &str, more: &str| {
            let sets = ["--set", set, "--set", &format!("checks.left_out={severity}"), "--set", more];
            folder.run(&[&["check", file, "--json", "--recipe", recipe], &sets[..]].concat()).json()
        };
        let [off, warned, denied] = ["off", "warn", "deny"].map(|severity| check(severity, set));
        assert_eq!(
            (&off["findings"], &warned["passed"], &denied["passed"]),
            (&json!([]), &off["passed"], &json!(false))
        );
        assert_eq!(
            [&denied["findings"][0]["kind"], &denied["findings"][0]["at"]],
            [&json!("left_out"), &json!(at)],
            "{file}"
        );
        let is_all_there = check("deny", &format!("{key}=none"))["findings"] == json!([]);
        assert_eq!(is_all_there, set.starts_with(key), "{file}");
    }
}

#[test]
fn a_denied_loss_fails_a_run_under_its_own_name() {
    let folder = caves();
    folder.write("r.toml", "generator = { kind = 'files', paths = ['cave.tmx'] }\nbody = {}\nchecks.left_out = 'deny'");
    let ran = folder.run(&["verify", "r.toml", "--junit", "j.xml", "--html", "p.html"]).exits(1);
    ran.prints("failed: left_out in 1 seed").prints("left_out at (4, 1): left out: `Bat` on layer `Things` (x1)");
    assert!(folder.read("j.xml").contains(r#"<failure message="left_out in 1 seed" type="left_out">"#));
}

#[test]
fn what_only_the_game_could_settle_is_a_loss() {
    let lethal = "<properties><property name='lethal' type='bool' value='true'/></properties>";
    let member = format!("<properties><property name='hot' type='class'>{lethal}</property></properties>");
    let floor = |attributes: &str, content: &str| {
        let layer = "<layer name='Walls'><data encoding='csv'>9</data></layer>";
        format!("<tileset firstgid='9' name='t' {attributes}>{content}</tileset>{layer}")
    };
    let exit =
        |attributes| format!("<objectgroup name='O' {attributes}><object name='Exit' x='8' y='8'/></objectgroup>");
    for (content, loss) in [
        (floor("class='hazard'", ""), Some("a tileset that says `hazard` of itself")),
        (floor("", lethal), Some("a tileset that says `hazard` of itself")),
        (floor("", &format!("<tile id='0'>{member}</tile>")), Some("members taken to be about")),
        (floor("", "") + &exit("parallaxx='0.5'"), Some("without parallax: `Exit`")),
        (floor("class='Terrain'", "") + &exit(""), None),
    ] {
        let folder = Folder::new();
        folder.write("m.tmx", super::tmx("width='1' height='1'", &content));
        let findings =
            folder.run(&["check", "m.tmx", "--json", "--set", "checks.left_out=deny"]).json()["findings"].to_string();
        assert!(loss.map_or(!findings.contains("left_out"), |loss| findings.contains(loss)), "{content}: {findings}");
    }
}
