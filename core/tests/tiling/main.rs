//! The tiling generator, through its public interface.

mod counting;
mod examples;
mod failures;
mod lint_and_check;
mod memory;
mod plain;
mod properties;
mod settings;
mod vectors;
