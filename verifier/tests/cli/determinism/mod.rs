//! `hash` and `matrix`.

mod lock;
mod matrix;
#[cfg(unix)]
mod own_generator;

/// Quick to make, with a step and a layer.
const POND: &str = include_str!("../../../../fixtures/formats/lock-1.toml");

fn pond() -> crate::support::Folder {
    let folder = crate::support::Folder::new();
    folder.write("pond.toml", POND);
    folder
}
