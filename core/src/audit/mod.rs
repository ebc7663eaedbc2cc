//! The checks beyond the verdict, and what a picture of a level's reach needs. `docs/checks.md` describes them.

mod abilities;

pub use abilities::Abilities;
