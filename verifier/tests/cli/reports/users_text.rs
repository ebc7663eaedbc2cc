//! Names, paths and a program's stderr stay text wherever they are shown.
#![cfg(unix)]

use super::ci::on_github;
use super::{FILES, WALLED};
use crate::support::Folder;

const ODD: &str = "::error::=1+1,<script>alert(\"x\")<\\script>'&]]>%0A\n::warning::two ##[error]\u{1b}[2J\u{ffff}";

/// Runs a failing program and a failing file, with odd text in every name and in stderr.
fn run() -> (Folder, String) {
    let (folder, quoted) = (Folder::new(), serde_json::to_string(ODD).unwrap());
    let program = format!("run = ['sh', '-c', 'echo \"$0\" >&2; exit 1', {quoted}, '{{seed}}']");
    folder.write(&format!("{ODD}.toml"), format!("seeds = 1\n[generator]\nkind = 'command'\n{program}\n"));
    folder.write("files.toml", format!("name = {quoted}\n{FILES}")).write(&format!("levels/{ODD}.txt"), WALLED);
    let ran =
        on_github(&folder, &["verify", &format!("{ODD}.toml"), "files.toml", "--html", "p.html", "--junit", "j.xml"]);
    let ran = ran.exits(1);
    (folder, ran.stdout + &ran.stderr)
}

#[test]
fn in_html() {
    let (folder, _) = run();
    let (page, summary) = (folder.read("p.html"), folder.read("summary.md"));
    assert_eq!((page.matches("<script").count(), summary.matches("<script").count()), (1, 0));
    assert!([&page, &summary].iter().all(|html| html.contains("=1+1,&lt;script&gt;alert(&quot;x&quot;)")));
    assert_eq!(summary.trim().lines().count(), 1, "Markdown would resume after an empty line");
}

#[test]
fn in_xml() {
    let xml = run().0.read("j.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let names = document
        .descendants()
        .filter(|node| node.has_tag_name("testsuite"))
        .filter_map(|suite| suite.attribute("name"));
    assert_eq!(names.filter(|name| name.contains("<script>alert(\"x\")<\\script>'&]]>%0A\\n")).count(), 2);
    assert!(document.descendants().any(|node| node.is_text() && node.text().unwrap().contains("| \\::warning::two")));
}

#[test]
fn in_a_github_log() {
    let (_, log) = run();
    let (commands, others): (Vec<_>, Vec<_>) = log.lines().partition(|line| line.trim_start().starts_with("::"));
    assert!(others.iter().all(|line| !line.contains("##[") && !line.contains('\u{1b}')), "{log}");
    assert_eq!(commands.len(), 3, "{log}");
    for command in commands {
        let properties = command
            .strip_prefix("::error ")
            .or(command.strip_prefix("::warning "))
            .unwrap()
            .split_once("::")
            .unwrap()
            .0;
        let keys: Vec<_> = properties.split(',').map(|property| property.split_once('=').unwrap().0).collect();
        assert_eq!(keys, ["file", "title"]);
        assert!(properties.contains("%250A%0A%3A%3Awarning"), "{command}");
    }
}

#[test]
fn csv_holds_only_numbers() {
    let folder = Folder::new();
    let generator = "kind = 'platformer'\nsurface_tile = '=cmd()'\ndirt_tile = 0";
    folder.write("=r.toml", format!("[tiles]\n'=cmd()' = {{ id = 0, glyph = '=' }}\n[generator]\n{generator}\n"));
    let csv = folder.run(&["generate", "=r.toml", "-f", "csv"]).exits(0).stdout;
    assert!(csv.contains(",0,") && csv.trim().split([',', '\n']).all(|field| field.parse::<i16>().is_ok()));
}
