//! Tiled's classes, enums and typed properties, each in XML and in JSON.

use serde_json::{Value, json};

use super::{preview, rows};
use crate::support::{Folder, Ran};

fn project() -> Value {
    let member =
        |name, kind, custom, value| json!({ "name": name, "type": kind, "propertyType": custom, "value": value });
    let class = |name, user, members| json!({ "type": "class", "name": name, "useAs": [user], "members": members });
    let collision = json!(["Solid", "None", "OneWay"]);
    json!({ "propertyTypes": [
        { "type": "enum", "name": "Collision", "storageType": "int", "values": collision },
        { "type": "enum", "name": "Traits", "storageType": "int", "values": ["Wall", "Wet", "Lethal"], "valuesAsFlags": true },
        class("Cloud", "tile", json!([member("oneWay", "bool", "", json!(true))])),
        class("Trap", "object", json!([member("lethal", "bool", "", json!(true))])),
        class("Vines", "layer", json!([member("climbable", "bool", "", json!(true))])),
        class("Physics", "property", json!([member("collision", "int", "Collision", json!(2))])),
        class("State", "property", json!([member("solid", "bool", "", json!(false))])),
        class("Ring", "tile", json!([member("next", "class", "Ring", json!({})), member("ladder", "bool", "", json!(true))])),
    ] })
}

fn property(name: &str, kind: &str, value: Value) -> Value {
    let (kind, custom) = kind.split_once(' ').unwrap_or((kind, ""));
    json!({ "name": name, "type": kind, "propertytype": custom, "value": value })
}

/// The same element as Tiled writes it in XML.
fn xml(tag: &str, json: &Value) -> String {
    let (mut attributes, mut children) = (String::new(), String::new());
    let all = |tag, list: &[Value]| list.iter().map(|item| xml(tag, item)).collect::<String>();
    for (key, value) in json.as_object().unwrap() {
        match (&**key, value) {
            ("properties", Value::Array(list)) => {
                children += &format!("<properties>{}</properties>", all("property", list))
            }
            ("value", Value::Array(list)) => children += &all("item", list),
            ("value", Value::Object(members)) => {
                let typed = |(name, value): (&String, &Value)| match value {
                    Value::Bool(_) => property(name, "bool", value.clone()),
                    _ => property(name, "int", value.clone()),
                };
                children += &format!(
                    "<properties>{}</properties>",
                    all("property", &Vec::from_iter(members.iter().map(typed)))
                );
            }
            ("data", Value::Array(gids)) => children += &format!("<data encoding='csv'>{}</data>", gids[0]),
            ("layers", Value::Array(list)) => {
                children.extend(
                    list.iter().map(|it| xml(if it["type"] == "tilelayer" { "layer" } else { "objectgroup" }, it)),
                );
            }
            (_, Value::Array(list)) => children += &all(key.trim_end_matches('s'), list),
            (_, Value::Object(_)) => children += &xml(key, value),
            (_, Value::String(text)) => attributes += &format!(" {key}='{text}'"),
            _ => attributes += &format!(" {key}='{value}'"),
        }
    }
    format!("<{tag}{attributes}>{children}</{tag}>")
}

/// A map of one cell, in `game/maps`. Its TMX and its TMJ must give the same.
fn read(tile: Value, layer: Value, project: Option<Value>, import: &str) -> Ran {
    let marked = json!({ "id": 1, "properties": [property("collides", "bool", json!(true))] });
    let tileset = json!({ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [tile, marked] });
    let blank = json!({ "type": "tilelayer", "name": "Blank", "data": [0] });
    let map = json!({ "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [blank, layer] });
    let folder = Folder::new();
    folder.write(".git", "").write("game/maps/m.tmj", map.to_string()).write("game/maps/m.tmx", xml("map", &map));
    project.map(|project| folder.write("game/g.tiled-project", project.to_string()));
    let [from_xml, from_json] = ["game/maps/m.tmx", "game/maps/m.tmj"].map(|file| preview(&folder, file, import));
    assert_eq!(format!("{from_xml:?}").replace(".tmx", ".tmj"), format!("{from_json:?}"));
    from_xml
}

fn tile(mut tile: Value, project: Option<Value>, import: &str) -> Ran {
    tile["id"] = 0.into();
    read(tile, json!({ "type": "tilelayer", "name": "L", "data": [1] }), project, import)
}

fn having(properties: &[Value]) -> Value {
    json!({ "properties": properties })
}

fn object(mut object: Value, shown: Value) -> Ran {
    (object["width"], object["height"]) = (16.into(), 16.into());
    read(shown, json!({ "type": "objectgroup", "name": "O", "objects": [object] }), Some(project()), "")
}

#[test]
fn a_class_gives_its_defaults_to_what_can_have_it() {
    let of = |json| rows(&tile(json, Some(project()), ""));
    assert_eq!(of(json!({ "type": "Cloud" })), "-");
    assert_eq!(of(json!({ "type": "Cloud", "properties": [property("oneWay", "bool", json!(false))] })), ".");
    assert_eq!([of(json!({ "type": "Trap" })), of(json!({ "type": "Ring" }))], [".", "H"]);
    assert_eq!(rows(&object(json!({ "type": "Trap" }), json!({ "id": 0 }))), "^");
    assert_eq!(rows(&object(json!({ "gid": 1, "y": 16 }), json!({ "id": 0, "type": "Cloud" }))), "-");
    let vines = json!({ "type": "tilelayer", "name": "L", "class": "Vines", "data": [1] });
    assert_eq!(rows(&read(json!({ "id": 0 }), vines, Some(project()), "")), "H");
}

#[test]
fn the_search_for_a_project_ends_at_the_repository_and_a_bad_one_is_named() {
    let folder = Folder::new();
    let map = super::tmx("width='1' height='1'", "<layer name='Walls'><data encoding='csv'>1</data></layer>");
    folder.write("game/m.tmx", map).write("a.tiled-project", "{ \"propertyTypes\": [");
    preview(&folder, "game/m.tmx", "").exits(2).says("m.tmx: its project").says("a.tiled-project:1:");
    folder.write("a.tiled-project", project().to_string());
    folder.write("b.tiled-project", project().to_string().replace("Wet", "Dry"));
    preview(&folder, "game/m.tmx", "").exits(2).says("the type `Traits` is defined in two ways");
    assert_eq!(rows(&preview(folder.write("game/.git", ""), "game/m.tmx", "")), "#");
}

#[test]
fn classes_that_multiply_without_end_are_refused() {
    let member = |name, next: u32| json!({ "name": name, "propertyType": next.to_string(), "value": {} });
    let class = |n: u32| json!({ "name": n.to_string(), "useAs": ["tile"], "members": [member("a", n + 1), member("b", n + 1)] });
    let project = json!({ "propertyTypes": (0..100).map(class).collect::<Value>() });
    tile(json!({ "type": "0" }), Some(project), "").exits(2).says("past the limit");
}

#[test]
fn an_enum_is_read_by_its_names_or_refused_by_its_type() {
    let stored = |name, kind, value: Value| having(&[property(name, kind, value)]);
    let of = |json, import: &str| rows(&tile(json, Some(project()), import));
    for name in ["collision", "collides"] {
        assert_eq!([0, 1, 2].map(|number| of(stored(name, "int Collision", number.into()), "")), ["#", ".", "-"]);
    }
    assert_eq!([0, 3, 5].map(|bits| of(stored("type", "int Traits", bits.into()), "")), [".", "#", "^"]);
    assert_eq!(of(stored("type", "string Traits", "Wall,Lethal".into()), ""), "^");
    for key in ["'kind=2'", "'kind=OneWay'", "kind"] {
        assert_eq!(of(stored("kind", "int Collision", 2.into()), &format!("properties.{key} = 'ladder'")), "H");
    }
    for (number, project) in [(0, None), (1, None), (3, Some(project()))] {
        let ran = tile(stored("collision", "int Collision", number.into()), project, "");
        ran.exits(2).says(&format!("`collision={number}` (of the type `Collision`"));
    }
    assert_eq!(
        rows(&tile(stored("collision", "int Collision", 0.into()), None, "properties.'collision=0' = 'solid'")),
        "#"
    );
}

#[test]
fn a_reference_a_file_or_a_count_is_not_true() {
    let lever = |kind, value| {
        rows(&object(json!({ "name": "Lever", "properties": [property("exit", kind, value)] }), json!({ "id": 0 })))
    };
    assert_eq!([lever("object", json!(1)), lever("int", json!(1)), lever("file", json!("1"))], ["."; 3]);
    assert_eq!(lever("bool", json!(true)), "G");
    assert_eq!(rows(&tile(having(&[property("solid", "int", json!(1))]), None, "")), "#");
}

#[test]
fn a_member_speaks_for_a_tile_only_where_nothing_nearer_does() {
    let state = |name, solid: bool| property(name, "class State", json!({ "solid": solid }));
    let solid = |is: bool| property("solid", "bool", is.into());
    let of = |properties: &[Value], import| tile(having(properties), Some(project()), import);
    assert_eq!(rows(&of(&[solid(true), state("whenBroken", false)], "")), "#");
    assert_eq!(rows(&of(&[solid(false), state("whenShut", true)], "").prints("no effect: `whenShut.solid`")), ".");
    assert_eq!(rows(&of(&[state("body", true)], "").prints("about what holds them: `body.solid`")), "#");
    assert_eq!(rows(&of(&[property("physics", "class Physics", json!({}))], "")), "-");
    let disputed = [state("whenShut", true), state("whenBroken", false)];
    of(&disputed, "").exits(2).says("properties `whenShut.solid`");
    assert_eq!(rows(&of(&disputed, "properties.'whenShut.solid' = 'solid'")), "#");
    let wall = json!({ "objectgroup": { "objects": [{ "width": 16, "height": 16 }] }, "properties": [state("whenBroken", false)] });
    assert_eq!(rows(&tile(wall, Some(project()), "").prints("not taken to open")), "#");
    let unexplained = having(&[property("physics", "class Physics", json!({ "collision": 0 }))]);
    tile(unexplained, None, "").exits(2).says("`physics.collision=0` (of the type `Physics`");
}

#[test]
fn a_member_makes_no_marker_and_opens_nothing_that_is_said_to_be_solid() {
    let member = |name: &str| property("other", "class", json!({ name: true }));
    let named = |class, name| json!({ "type": class, "properties": [member(name)] });
    for name in ["enemy", "player", "exit", "coin"] {
        assert_eq!(rows(&tile(named("Wall", name), None, "").prints(&format!("no effect: `other.{name}`"))), "#");
        assert_eq!(rows(&object(named("Lever", name), json!({ "id": 0 }))), ".");
    }
    let collides = having(&[property("collides", "bool", true.into()), member("ladder")]);
    tile(collides, None, "").exits(2).says("`other.ladder`");
    tile(named("Wall", "oneWay"), None, "").exits(2).says("`other.oneWay`");
    assert_eq!(rows(&tile(named("Wall", "oneWay"), None, "properties.oneWay = 'one_way'")), "-");
    assert_eq!(rows(&object(named("Wall", "oneWay"), json!({ "id": 0 })).prints("not taken to open")), "#");
    assert_eq!(rows(&tile(named("Wall", "lethal"), None, "")), "^");
}

#[test]
fn a_list_means_only_what_the_recipe_says() {
    let items = json!([{ "type": "class", "propertytype": "State", "value": { "solid": true } }, { "type": "string", "value": "hot" }]);
    let of = |import| tile(having(&[property("states", "list", items.clone())]), None, import);
    assert_eq!(rows(&of("").prints("no effect: `states`")), ".");
    assert_eq!(rows(&of("properties.'states=hot' = 'hazard'")), "^");
}

#[test]
fn a_collision_shape_can_say_what_its_tile_is() {
    let shaped = |shapes: &[Value]| {
        let boxed = |mut shape: Value| {
            (shape["width"], shape["height"]) = (16.into(), 16.into());
            shape
        };
        json!({ "id": 0, "objectgroup": { "objects": shapes.iter().cloned().map(boxed).collect::<Value>() } })
    };
    let of = |shapes: &[Value], import| rows(&tile(shaped(shapes), Some(project()), import));
    let sensor = having(&[property("solid", "bool", json!(false))]);
    for (shapes, expected) in [
        (vec![json!({ "type": "hazard" })], "^"),
        (vec![json!({ "type": "Trap" })], "^"),
        (vec![having(&[property("oneWay", "bool", json!(true))])], "-"),
        (vec![json!({ "name": "player" })], "#"),
        (vec![sensor.clone()], "."),
        (vec![sensor, json!({})], "#"),
        (vec![json!({ "type": "coin" }), json!({})], "#"),
        (vec![json!({ "type": "ladder" }), json!({})], "#"),
        (vec![json!({ "type": "oneway" }), json!({ "type": "solid" })], "#"),
        (vec![json!({ "type": "oneway" }), json!({ "type": "ladder" })], "H"),
        (vec![json!({ "type": "hazard" }), json!({})], "^"),
    ] {
        assert_eq!(of(&shapes, ""), expected, "{shapes:?}");
    }
    assert_eq!(of(&[json!({ "type": "Rungs" })], "properties.Rungs = 'ladder'"), "H");
    assert_eq!(of(&[json!({ "type": "Rungs" }), json!({})], "properties.Rungs = 'ladder'"), "#");
    for (key, value) in [("class", json!("hazard")), ("properties", json!([property("lethal", "bool", true.into())]))] {
        let mut grouped = shaped(&[json!({})]);
        grouped["objectgroup"][key] = value;
        assert_eq!(rows(&tile(grouped, None, "")), "^");
    }
    assert_eq!(rows(&object(json!({ "gid": 1, "y": 16 }), shaped(&[json!({ "type": "hazard" })]))), "^");
}

#[test]
fn a_collision_shape_has_what_its_template_has() {
    let folder = Folder::new();
    let shape = "<objectgroup><object template='shape.tx'/></objectgroup>";
    folder.write("art/t.tsx", format!("<tileset tilewidth='16' tileheight='16'><tile id='0'>{shape}</tile></tileset>"));
    let layer = "<tileset firstgid='9' source='art/t.tsx'/><layer name='L'><data encoding='csv'>9</data></layer>";
    folder.write("m.tmx", super::tmx("width='1' height='1'", layer));
    preview(&folder, "m.tmx", "").exits(2).says("its template").says("shape.tx");
    for (object, expected) in
        [("type='hazard' width='16' height='16'>", "^"), ("><polygon points='0,16 16,0 16,16'/>", "/")]
    {
        folder.write("art/shape.tx", format!("<template><object {object}</object></template>"));
        assert_eq!(rows(&preview(&folder, "m.tmx", "")), expected);
    }
}
