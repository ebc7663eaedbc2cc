use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::tiling::Rules;
use tileproof_core::{Grid, Level, Shapes, Side};

use super::{map_xml, read, rules_xml};
use crate::formats::export::map_xml::map_xml as write_map;

const RULES: &str = r#"<root>
  <rule tileIdx="7" weight="0.25" name="a&amp;b"><right>7; -1;</right><down>7<!-- and -->;9</down></rule>
  <rule tileIdx="-1"><right/><down>
    -1
  </down></rule>
</root>"#;

const PIPES: &str = r#"<set>
  <tiles>
    <tile name="blank"/> <tile name="line" symmetry="I" weight="2"/> <tile name="bend" symmetry="L"/>
    <tile name="hook" symmetry="F"/>
  </tiles>
  <neighbors>
    <neighbor left="blank" right="blank"/> <neighbor left="line" right="line"/> <neighbor left="bend" right="line"/>
    <neighbor left="hook 5" right="blank"/>
  </neighbors>
  <subsets><subset name="straight"><tile name="line"/><tile name="blank"/></subset></subsets>
</set>"#;

const MAP: &str =
    r#"<root><map rows="1" cols="2"><cell x="1" y="0" tileIdx="5"/><cell x="0" y="0" tileIdx="-1"/></map></root>"#;

fn rules(text: &str, subset: Option<&str>) -> Result<Rules, String> {
    read(Path::new("f.xml"), text, subset).map_err(|problem| problem.to_string())
}

fn map(text: &str) -> Result<Grid, String> {
    map_xml::read(Path::new("f.xml"), text).map_err(|problem| problem.to_string())
}

fn names(rules: &Rules, tile: i16, side: Side) -> Vec<&str> {
    rules.partners(tile, side).map(|partner| rules.name(partner).unwrap()).collect()
}

#[test]
fn rules_are_read_as_people_type_them() {
    let read = rules(RULES, None).unwrap();
    assert_eq!((read.tiles(), read.weights(), read.name(7)), (&[7, -1][..], &[0.25, 1.0][..], Some("a&b")));
    let partners = |tile, side| read.partners(tile, side).collect::<Vec<_>>();
    assert_eq!(
        [partners(7, Side::Right), partners(-1, Side::Right), partners(-1, Side::Down)],
        [&[7, -1][..], &[], &[-1]]
    );
}

#[test]
fn written_rules_and_maps_read_back_the_same() {
    let pipes = rules(PIPES, None).unwrap().named([(0, "<\"&'>")]).weighted([(1, 0.1)]).unwrap();
    assert_eq!(rules(&rules_xml::write(&pipes), None), Ok(pipes));
    let grid = Grid::from_text("ab\nb\naa", &[('a', 0), ('b', 32767)]).unwrap();
    assert_eq!(map(&write_map(&Level::new(grid.clone(), Shapes::default()))), Ok(grid));
}

#[test]
fn a_pair_is_turned_and_mirrored_as_a_whole() {
    // Line 0 runs across; bend 0 opens up and to the right, and each turn is anticlockwise.
    let pipes = rules(PIPES, None).unwrap();
    assert_eq!((pipes.tiles().len(), &pipes.weights()[..4]), (15, &[1.0, 2.0, 2.0, 1.0][..]));
    assert_eq!(names(&pipes, 1, Side::Left), ["line 0", "bend 0", "bend 3"]);
    assert_eq!(names(&pipes, 1, Side::Right), ["line 0", "bend 1", "bend 2"]);
    assert_eq!(names(&pipes, 2, Side::Down), ["line 1", "bend 0", "bend 1"]);
    assert_eq!(names(&pipes, 0, Side::Left), ["blank", "hook 3", "hook 5"]);
    assert_eq!(names(&pipes, 0, Side::Down), ["blank", "hook 0", "hook 4"]);
}

#[test]
fn a_subset_keeps_its_ids() {
    assert_eq!(
        rules(&PIPES.replace(r#"<tile name="blank"/></subset>"#, "</subset>"), Some("straight")).unwrap().tiles(),
        [1, 2]
    );
    assert!(rules(PIPES, Some("strait")).unwrap_err().contains("did you mean `straight`?"));
    assert!(rules(RULES, Some("straight")).unwrap_err().contains("no subsets"));
}

#[test]
fn faults_are_placed_and_explained() {
    for (text, from, to, expected) in [
        (RULES, "7; -1;", "7,-1", "f.xml:2:50: \"7,-1\" is not a tile"),
        (RULES, "7; -1;", "<id>7</id>", "not an element"),
        (RULES, "<right/>", "<left/>", "expected <right> or <down> here, not <left>"),
        (RULES, "0.25", "0,25", "`weight` must be a number above 0"),
        (RULES, "\"7\"", "\"40000\"", "from -1 to 32767"),
        (RULES, "</root>", "", "not well-formed"),
        (PIPES, "\"L\"", "\"Q\"", "unknown symmetry `Q`"),
        (PIPES, "left=\"bend\"", "left=\"bendd 1\"", "did you mean `bend`?"),
        (PIPES, "hook 5", "hook 8", "from 0 to 7"),
        (PIPES, "name=\"hook\"", "name=\"bend\"", "already a tile `bend`"),
        (MAP, "", "", "this is a map"),
    ] {
        let message = rules(&text.replace(from, to), None).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    for (from, to, expected) in [
        ("x=\"1\"", "x=\"0\"", "(0, 0) is listed twice"),
        ("x=\"1\"", "x=\"2\"", "`x` must be from 0 to 1"),
        ("cols=\"2\"", "cols=\"3\"", "(2, 0) is missing"),
        ("rows=\"1\"", "rows=\"9000\"", "from 1 to 8192"),
    ] {
        let message = map(&MAP.replace(from, to)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn too_many_forms_are_refused() {
    let tiles: String = (0..513).map(|name| format!(r#"<tile name="t{name}" symmetry="F"/>"#)).collect();
    assert!(rules(&format!("<set><tiles>{tiles}</tiles></set>"), None).unwrap_err().contains("limit of 4096"));
}

#[test]
fn deep_nesting_is_an_error() {
    let text = format!("<root>{}{}</root>", "<rule>".repeat(200_000), "</rule>".repeat(200_000));
    assert!(rules(&text, None).is_err() && map(&text).is_err());
}

#[test]
fn mangled_files_are_read_or_refused_by_name() {
    let (mut dice, mut refused) = (Pcg32::new(1, 1), 0);
    let mut below = |count: usize| dice.next_u32() as usize % count;
    let scraps = ["", "", "9", "-", " ", ";", "é", "99999999999999999999", "<", "\"", "/>", "NaN", "\0"];
    for case in 0..3000 {
        let mut text = [RULES, PIPES, MAP][case % 3].to_owned();
        let start = below(text.len());
        text.replace_range(start..text.len().min(start + below(4)), scraps[below(scraps.len())]);
        let outcome = if case % 3 == 2 { map(&text).map(drop) } else { rules(&text, None).map(drop) };
        if let Err(message) = outcome {
            assert!(message.starts_with("f.xml:"), "{message}");
            refused += 1;
        }
    }
    assert!((1000..3000).contains(&refused), "{refused}");
}
