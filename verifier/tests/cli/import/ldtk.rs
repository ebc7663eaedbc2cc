//! LDtk's features, as changes to one small project.

use serde_json::{Value, json};

use super::{caves, preview, rows};
use crate::support::{Folder, Ran};

fn project() -> Value {
    serde_json::from_str(&caves().read("cave.ldtk")).unwrap()
}

fn read(project: &Value, import: &str) -> Ran {
    preview(Folder::new().write("p.ldtk", project.to_string()), "p.ldtk", import)
}

#[test]
fn a_value_that_is_not_zero_is_not_therefore_solid() {
    let clean = rows(&read(&project(), ""));
    for name in [json!(null), json!("water"), json!("platform")] {
        let mut project = project();
        project["defs"]["layers"][0]["intGridValues"][2]["identifier"] = name;
        read(&project, "").exits(2).says("layer `Collisions`: values 3");
        assert_eq!(rows(&read(&project, "values.'Collisions:3' = 'one_way'")), clean);
    }
}

#[test]
fn a_value_can_be_known_by_its_group() {
    let mut project = project();
    let layer = &mut project["defs"]["layers"][0];
    layer["intGridValues"][0] = json!({ "value": 1, "identifier": "moss", "groupUid": 7 });
    layer["intGridValuesGroups"] = json!([{ "uid": 7, "identifier": "Walls" }]);
    read(&project, "").prints("value 1 `moss`: solid");
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_its_layers_offset() {
    let mut project = project();
    let layer = &mut project["levels"][0]["layerInstances"][0];
    layer["__pxTotalOffsetX"] = json!(-16);
    layer["entityInstances"][0]["__pivot"] = json!([0, 0]);
    layer["entityInstances"][0]["px"] = json!([34, 8]);
    read(&project, "").prints("spawn at (1, 1), goal at (10, 1)").prints("left out: `Bat`");
}

#[test]
fn levels_in_their_own_files_stand_or_fall_alone() {
    let (folder, mut project) = (Folder::new(), project());
    folder.write("p/Cave.ldtkl", project["levels"][0].to_string());
    let stub = |name| json!({ "identifier": name, "pxWid": 192, "pxHei": 96, "layerInstances": null, "externalRelPath": format!("p/{name}.ldtkl") });
    project["levels"] = json!([stub("Gone"), stub("Cave")]);
    folder.write("p.ldtk", project.to_string());
    folder.run(&["check", "p.ldtk"]).exits(2).says("p.ldtk#Gone: its level file").prints("p.ldtk#Cave: completable");
    folder.run(&["check", "p.ldtk#Cave", "p/Cave.ldtkl"]).exits(0);
    folder.run(&["check", "p.ldtk", "--set", "import.levels=['Cave']"]).exits(0);
    folder.run(&["check", "p.ldtk", "--set", "import.levels=['Caev']"]).exits(2).says("did you mean `Cave`?");
}

#[test]
fn an_int_grid_of_the_wrong_length_is_refused() {
    let mut project = project();
    project["levels"][0]["layerInstances"][1]["intGridCsv"].as_array_mut().unwrap().pop();
    read(&project, "").exits(2).says("its IntGrid has 71 values, not 12 x 6");
}
