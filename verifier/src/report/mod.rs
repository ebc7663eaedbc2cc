//! Results as people and programs read them. Reports build text; commands decide where it goes.

pub(crate) mod adapter;
pub(crate) mod explanation;
mod failures;
pub(crate) mod github;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod lint;
pub(crate) mod speed;
pub(crate) mod sweep;
pub(crate) mod text;
