//! Levels in files. Seeds number them from 1.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tileproof_core::internal::Order;
use tileproof_core::{Level, Scratch};
use walkdir::WalkDir;

use super::{Made, Observer, SeedError, Source, Worker};
use crate::base::paths::{self, is_hidden};
use crate::base::{Problem, Result, Seeds, bail, printable, problem};
use crate::formats::import::{Imported, Importer, Named};

/// What is taken from a folder.
const LEVEL_EXTENSIONS: [&str; 8] = ["txt", "csv", "tsv", "json", "jsonl", "tmx", "tmj", "ldtk"];

pub(crate) struct FileSource {
    importer: Importer,
    entries: Vec<Entry>,
    /// The folders that were named, each with what reports call it, and all files that were taken.
    folders: Vec<[PathBuf; 2]>,
    files: BTreeSet<PathBuf>,
}

enum Entry {
    /// A file of one level, which is read when its turn comes.
    Unread {
        path: PathBuf,
        name: PathBuf,
    },
    Read(Box<Named>),
}

impl FileSource {
    pub(crate) fn new(importer: Importer) -> Self {
        Self { importer, entries: Vec::new(), folders: Vec::new(), files: BTreeSet::new() }
    }

    /// Adds the levels of a file, of a folder, or the one that `FILE#NAME` names. Reports call `path` by `name`.
    pub(crate) fn add(&mut self, path: &Path, name: &Path) -> Result<()> {
        let portable = paths::portable(name);
        let name = Path::new(&portable);
        if path.is_dir() {
            self.folders.push([path, name].map(Path::to_owned));
            for file in level_files(path)? {
                self.add(&path.join(&file), &name.join(&file))?;
            }
            return Ok(());
        }
        self.files.extend(std::path::absolute(path));
        let unread = || Entry::Unread { path: path.to_owned(), name: name.to_owned() };
        if path.is_file() && Importer::holds_one_level(path) {
            self.entries.push(unread());
            return Ok(());
        }
        match self.importer.read_each(path, name) {
            levels if levels.len() == 1 && path.is_file() => self.entries.push(unread()),
            levels => self.entries.extend(levels.into_iter().map(|level| Entry::Read(Box::new(level)))),
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    fn entry(&self, seed: u64) -> Option<&Entry> {
        self.entries.get(usize::try_from(seed).ok()?.checked_sub(1)?)
    }

    pub(crate) fn read(&self, seed: u64) -> Result<Imported> {
        match self.entry(seed) {
            None => Err(problem!("the levels are numbered from 1 to {}", self.len())),
            Some(Entry::Read(named)) => named.level.clone(),
            Some(Entry::Unread { path, name }) => match <[_; 1]>::try_from(self.importer.read_each(path, name)) {
                Ok([only]) => only.level,
                Err(_) => Err(Problem::in_file(name, "it holds several levels; name it .json or .ldtk")),
            },
        }
    }
}

fn is_level_file(path: &Path) -> bool {
    let is_level = |extension| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    LEVEL_EXTENSIONS.iter().any(is_level) && !is_hidden(path) && !path.is_dir()
}

/// The names of the level files directly in `folder`, in order.
fn level_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name().into())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|cause| problem!(folder, "cannot be read: {cause}"))?;
    files.retain(|file| is_level_file(&folder.join(file)));
    files.order_by(Ord::cmp);
    if files.is_empty() {
        bail!(
            folder,
            "it holds no .{} file, and subfolders are read only if they are named",
            LEVEL_EXTENSIONS.join(", .")
        );
    }
    Ok(files)
}

impl Source for std::sync::Arc<FileSource> {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(&**self)
    }

    fn last_seed(&self) -> u64 {
        self.len()
    }

    fn fixed_seeds(&self) -> Option<Seeds> {
        Seeds::from_ranges([1..=self.len()])
    }

    fn skipped_folders(&self) -> Vec<String> {
        let is_skipped =
            |path: &Path| is_level_file(path) && std::path::absolute(path).is_ok_and(|it| !self.files.contains(&it));
        let mut skipped = BTreeSet::new();
        for [folder, name] in &self.folders {
            let below = WalkDir::new(folder).follow_links(true).into_iter();
            let mut below = below.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
            while let Some(entry) = below.next() {
                let Some(file) = entry.ok().filter(|entry| entry.depth() > 1 && is_skipped(entry.path())) else {
                    continue;
                };
                let holder = file.path().parent().and_then(|holder| holder.strip_prefix(folder).ok());
                skipped.extend(holder.map(|holder| printable(&paths::portable(&name.join(holder)))));
                below.skip_current_dir();
            }
        }
        skipped.into_iter().collect()
    }

    fn file(&self, seed: u64) -> Option<String> {
        self.entry(seed).map(|entry| match entry {
            Entry::Unread { name, .. } => name.display().to_string(),
            Entry::Read(named) => named.name.clone(),
        })
    }
}

impl Worker for &FileSource {
    fn level(&mut self, seed: u64, level: &mut Level, _: &mut Scratch, _: Observer<'_>) -> Made {
        let imported = self.read(seed).map_err(SeedError::bad_level)?;
        *level = imported.level;
        Ok(imported.remarks)
    }
}
