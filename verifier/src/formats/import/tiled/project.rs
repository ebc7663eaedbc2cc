//! The classes and enums of the `.tiled-project` that a map belongs to. Maps hold only what differs from those.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use tileproof_core::internal::Order;

use super::document::Property;
use crate::base::input::read_text;
use crate::base::{Result, bail};
use crate::formats::import::{extension, json, quoted};

#[derive(Debug, Default)]
pub(super) struct Project {
    /// The names of its files.
    pub files: Vec<String>,
    pub types: BTreeMap<String, CustomType>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomType {
    name: String,
    /// Of an enum.
    pub values: Vec<String>,
    pub values_as_flags: bool,
    /// Of a class, with their defaults.
    pub members: Vec<Property>,
    /// What can have the class, such as `tile` or `object`.
    pub use_as: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectFile {
    #[serde(default)]
    property_types: Vec<CustomType>,
}

/// By the folder of the maps, which would otherwise be listed again for each of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Projects(Arc<Mutex<BTreeMap<PathBuf, Result<Arc<Project>>>>>);

impl Projects {
    pub(super) fn of(&self, folder: &Path) -> Result<Arc<Project>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(folder.to_owned()).or_insert_with(|| read(&nearest_files(folder)).map(Arc::new)).clone()
    }
}

/// The search ends at the root of a repository, so that every checkout reads a map alike.
fn nearest_files(folder: &Path) -> Vec<PathBuf> {
    let folder = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    for folder in folder.ancestors() {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        // macOS leaves a `._` twin of each file on other systems' disks.
        let paths = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with("._")).map(|it| it.path());
        let mut files: Vec<_> = paths.filter(|path| extension(path) == "tiled-project" && path.is_file()).collect();
        if !files.is_empty() || folder.join(".git").exists() {
            files.order_by(Ord::cmp);
            return files;
        }
    }
    Vec::new()
}

fn read(files: &[PathBuf]) -> Result<Project> {
    let mut project = Project::default();
    for path in files {
        let file: ProjectFile = json::parse(path, &read_text(path)?)?;
        project.files.push(quoted(&path.file_name().unwrap_or_default().to_string_lossy()));
        for custom in file.property_types.into_iter().filter(|custom| !custom.name.is_empty()) {
            if project.types.get(&custom.name).is_some_and(|other| *other != custom) {
                let (name, files) = (quoted(&custom.name), project.files.join(" and "));
                bail!(path, "the type {name} is defined in two ways in {files}; keep one");
            }
            project.types.insert(custom.name.clone(), custom);
        }
    }
    Ok(project)
}
