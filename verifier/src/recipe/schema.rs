//! The JSON Schema of recipes, by which editors complete and check them.
//!
//! Only tests derive it, which spares every build that work. `init` writes the stored copy.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use crate::settings::RecipeTable;

/// Draft 7 is the one that TOML editors read.
fn json_schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(drop_null));
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<RecipeTable>().as_value())
}

/// TOML has no null: an optional key is left out.
fn drop_null(schema: &mut Schema) {
    for key in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            let is_null =
                |choice: &Value| choice.is_null() || choice["type"] == "null" || (key == "type" && choice == "null");
            choices.retain(|choice| !is_null(choice));
        }
    }
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
}

#[test]
fn the_stored_schema_is_that_of_the_settings() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/templates/tileproof.schema.json");
    if std::env::var_os("TILEPROOF_UPDATE_SCHEMA").is_some() {
        std::fs::write(path, json_schema()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == json_schema();
    assert!(is_current, "the settings have changed; run this test with TILEPROOF_UPDATE_SCHEMA=1");
}
