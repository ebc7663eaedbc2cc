//! The JSON Schema of recipes, by which editors complete and check them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use crate::settings::RecipeTable;

/// Draft 7 is the one that TOML editors read.
pub(crate) fn json_schema() -> String {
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
