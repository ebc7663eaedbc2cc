//! The pictures and routes of one recipe. Each is in the page once, however often it is shown.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::take::Take;
use crate::picture::{Illustration, Mosaic, Picture};
use crate::results::RecipeResults;

pub(super) struct Album<'a> {
    pub(super) recipe: &'a RecipeResults,
    /// That of the recipe's section, with which every id in it starts.
    pub(super) id: String,
    /// By their ids.
    used: BTreeMap<String, &'a Illustration>,
}

/// An illustration that is in the page.
#[derive(Clone)]
pub(super) struct Drawn<'a> {
    pub(super) id: String,
    pub(super) illustration: &'a Illustration,
}

impl<'a> Album<'a> {
    pub(super) fn new(recipe: &'a RecipeResults, index: usize) -> Self {
        Self { recipe, id: format!("r{index}"), used: BTreeMap::new() }
    }

    pub(super) fn find(&self, seed: u64, is_regression: bool) -> Option<&'a Illustration> {
        let summary = if is_regression { &self.recipe.regressions } else { &self.recipe.summary };
        summary.variety.as_ref()?.illustrations.get(&seed)
    }

    pub(super) fn add(&mut self, illustration: &'a Illustration) -> Drawn<'a> {
        let id = format!("{}-map{}", self.id, illustration.record.seed);
        Drawn { illustration: self.used.entry(id.clone()).or_insert(illustration), id }
    }

    /// What the figures refer to.
    pub(super) fn definitions(&self) -> Markup {
        let image = |Picture { area, png }: &Picture| {
            html! {
                image x=(area.corner[0]) y=(area.corner[1]) width=(area.size[0]) height=(area.size[1]) href=(data_url(png)) {}
            }
        };
        html! {
            svg.album aria-hidden="true" { defs {
                @for (id, &illustration) in &self.used {
                    g #(id) data-mosaic=[illustration.mosaic.as_ref().map(mosaic_json)] { (image(&illustration.overview)) }
                    @if let Some(close_up) = &illustration.close_up { g #{ (id) "-close" } { (image(close_up)) } }
                    @for take in Take::all(&Drawn { id: id.clone(), illustration }) { (take.definition()) }
                }
            } }
        }
    }
}

pub(super) fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn mosaic_json(Mosaic { pieces, scale, blocks, side, cells }: &Mosaic) -> String {
    let (pieces, cells) = (data_url(pieces), BASE64_STANDARD.encode(cells));
    serde_json::json!({ "pieces": pieces, "scale": scale, "blocks": blocks, "side": side, "cells": cells }).to_string()
}
