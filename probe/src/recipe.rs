//! The built-in recipes and a few fixtures, read from the command's own files.
//!
//! This reads only the keys that those files use, and trusts them. If one gains a key that is missed here,
//! its maps differ from the command's and the matrix fails.

use tileproof_core::body::Body;
use tileproof_core::generate::{Band, Biome, NoiseMap, Platformer, TopDown};
use tileproof_core::layers::{Autotile, Draw, LayerRules, Rest};
use tileproof_core::noise::{Fractal, Noise, NoiseKind};
use tileproof_core::prove::Prover;
use tileproof_core::steps::{Border, KeepLargest, RemoveSmall, Scatter, Smooth, Step};
use tileproof_core::tiling::{Allowed, Area, Marker, Order, Rules, Tiling};
use tileproof_core::{Cell, Compat, EMPTY, Error, Grid, Pipeline, Shape, Shapes, Side, Tile};
use toml::Value;

macro_rules! files {
    ($folder:literal; $($name:literal),+) => {
        [$(($name, include_str!(concat!("../../", $folder, "/", $name, ".toml")))),+]
    };
}

const BUILT_IN: [(&str, &str); 7] =
    files!("verifier/recipes"; "platformer", "hills", "island", "cavern", "terrain", "roads", "strategy");
/// For what no built-in recipe reaches: impossible levels, value noise and a solver that restarts.
const FIXTURES: [(&str, &str); 3] = files!("fixtures/recipes"; "loose", "biomes", "wfc-loops");

/// Copies each number that `$table` has into the field of the same name.
macro_rules! numbers {
    ($settings:ident, $table:expr; $($field:ident),+) => {$(
        if let Some(value) = $table.get(stringify!($field)) {
            $settings.$field = number(value) as _;
        }
    )+};
}

pub(crate) struct Recipe {
    pub(crate) pipeline: Pipeline,
    pub(crate) prover: Option<Prover>,
    pub(crate) compat: Compat,
}

impl Recipe {
    pub(crate) fn named(name: &str, sets: &[&str]) -> Result<Self, String> {
        let fixture = FIXTURES.iter().find(|(known, _)| name.ends_with(&format!("fixtures/recipes/{known}.toml")));
        let found = BUILT_IN.iter().find(|(known, _)| *known == name).or(fixture);
        let (_, text) = found.ok_or_else(|| format!("`{name}` is not compiled into the probe"))?;
        let compat = match sets {
            [] => Compat::Default,
            ["--set", "compat=njin"] => Compat::Njin,
            _ => return Err("the probe takes no --set but compat=njin".to_owned()),
        };
        let recipe = Value::Table(text.parse().map_err(|error| format!("{error}"))?);
        let proved = recipe.get("body").is_some() || word(&recipe["generator"], "kind") == "platformer";
        let pipeline = Tiles(&recipe["tiles"]).pipeline(&recipe).map_err(|error| error.to_string())?;
        Ok(Self { pipeline, prover: proved.then(|| Prover::new(Body::default())), compat })
    }
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).expect("a number")
}

fn number_or(table: &Value, key: &str, default: f32) -> f32 {
    table.get(key).map_or(default, |value| number(value) as f32)
}

fn word<'a>(table: &'a Value, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn list<'a>(table: &'a Value, key: &str) -> std::slice::Iter<'a, Value> {
    table.get(key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice).iter()
}

fn entries(table: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.and_then(Value::as_table).into_iter().flatten()
}

fn side(name: &Value) -> Side {
    match name.as_str() {
        Some("up" | "top") => Side::Up,
        Some("down" | "bottom") => Side::Down,
        Some("left") => Side::Left,
        _ => Side::Right,
    }
}

fn sides(table: &Value, key: &str, default: Vec<Side>) -> Vec<Side> {
    table.get(key).map_or(default, |_| list(table, key).map(side).collect())
}

fn noise(table: Option<&Value>, mut noise: Noise) -> Noise {
    let Some(table) = table else { return noise };
    numbers!(noise, table; frequency, octaves, lacunarity, gain, warp);
    noise.fractal = match word(table, "fractal") {
        "ridged" => Fractal::Ridged,
        "billow" => Fractal::Billow,
        _ => noise.fractal,
    };
    if word(table, "type") == "value" {
        noise.kind = NoiseKind::Value;
    }
    noise
}

/// The `[tiles]` table, by which the others name tiles.
struct Tiles<'a>(&'a Value);

impl Tiles<'_> {
    fn id(&self, name: &str) -> Tile {
        if name == "empty" { EMPTY } else { number(&self.0[name]["id"]) as Tile }
    }

    fn one(&self, table: &Value, key: &str) -> Tile {
        self.id(word(table, key))
    }

    fn given(&self, table: &Value, key: &str) -> Option<Tile> {
        table.get(key).map(|_| self.one(table, key))
    }

    fn all(&self, table: &Value, key: &str) -> Vec<Tile> {
        list(table, key).filter_map(Value::as_str).map(|name| self.id(name)).collect()
    }

    fn pipeline(&self, recipe: &Value) -> Result<Pipeline, Error> {
        let table = &recipe["generator"];
        let mut pipeline = match word(table, "kind") {
            "noise" => Pipeline::new(self.noise_map(table)),
            "topdown" => Pipeline::new(self.top_down(table)),
            "platformer" => Pipeline::new(self.platformer(table)),
            _ => Pipeline::new(self.tiling(table)?),
        };
        let shape = |tile| Shape::all().find(|shape| shape.name() == word(tile, "shape")).unwrap_or(Shape::Solid);
        pipeline.shapes = Shapes::new(entries(Some(self.0)).map(|(name, tile)| (self.id(name), shape(tile))));
        pipeline.steps = list(recipe, "steps").map(|table| self.step(table)).collect();
        pipeline.layers = list(recipe, "layers").map(|table| self.layer(table)).collect();
        pipeline.validate().map(|()| pipeline)
    }

    fn noise_map(&self, table: &Value) -> NoiseMap {
        let mut map = NoiseMap::new(list(table, "bands").map(|band| match band.get("below") {
            Some(below) => Band::below(self.one(band, "tile"), number(below) as f32),
            None => Band::new(self.one(band, "tile")),
        }));
        numbers!(map, table; width, height);
        map.noise = noise(table.get("noise"), map.noise);
        map
    }

    fn top_down(&self, table: &Value) -> TopDown {
        let mut map = TopDown::new(list(table, "biomes").map(|table| {
            let mut biome = Biome::new(self.one(table, "tile"));
            numbers!(biome, table; max_height, max_moisture);
            biome
        }));
        numbers!(map, table; width, height, island, smooth, min_region);
        map.border_tile = self.given(table, "border_tile");
        map.height_noise = noise(table.get("height_noise"), map.height_noise);
        (map.walkable, map.blocked_tile) = (self.all(table, "walkable"), self.one(table, "blocked_tile"));
        map
    }

    fn platformer(&self, table: &Value) -> Platformer {
        let mut map = Platformer::new(self.one(table, "surface_tile"), self.one(table, "dirt_tile"));
        [map.deep_tile, map.platform_tile, map.slope_r_tile, map.slope_l_tile] =
            ["deep_tile", "platform_tile", "slope_r_tile", "slope_l_tile"].map(|key| self.given(table, key));
        numbers!(map, table; width, height, ground_min, ground_max, max_step, caves);
        numbers!(map, table; pit_chance, pit_min, pit_max, platform_chance, platform_height);
        map.surface_noise = noise(table.get("surface_noise"), map.surface_noise);
        map
    }

    fn tiling(&self, table: &Value) -> Result<Tiling, Error> {
        let mut map = Tiling::wfc(self.rules(&table["rules"])?, 0, 0);
        numbers!(map, table; width, height);
        map.periodic = table.get("periodic") == Some(&Value::Boolean(true));
        if word(table, "kind") == "dfs" || word(table, "order") == "columns" {
            map.order = Order::Columns;
        }
        for entry in list(table, "allowed") {
            let place: Vec<_> =
                list(entry, "cell").chain(list(entry, "rect")).map(|value| number(value) as i32).collect();
            let area = match place[..] {
                [x, y] => Area::Cell(Cell::new(x, y)),
                [x, y, width, height] => Area::Rect { corner: Cell::new(x, y), width: width as _, height: height as _ },
                _ => Area::Edge(side(&entry["edge"])),
            };
            map.allowed.push(Allowed::only(area, self.all(entry, "only")));
        }
        let column = |marker: &Value| Marker::Column((number(&marker["column"]) as i32).rem_euclid(map.width as i32));
        [map.spawn, map.goal] = ["spawn", "goal"].map(|key| table.get(key).map(column));
        Ok(map)
    }

    fn rules(&self, table: &Value) -> Result<Rules, Error> {
        let rules = if let Some(sample) = table.get("sample").and_then(Value::as_str) {
            let glyph = |(name, tile): (&String, _)| Some((word(tile, "glyph").chars().next()?, self.id(name)));
            let legend: Vec<_> = entries(Some(self.0)).filter_map(glyph).chain([(' ', EMPTY)]).collect();
            Rules::from_sample(&Grid::from_text(sample, &legend)?, false)?
        } else {
            let tile = |entry| {
                (
                    self.one(entry, "tile"),
                    number_or(entry, "weight", 1.0),
                    [0, 1, 2, 3].map(|side| &entry["edges"][side]),
                )
            };
            Rules::from_sockets(&list(table, "sockets").map(tile).collect::<Vec<_>>())?
        };
        rules.weighted(entries(table.get("weights")).map(|(name, weight)| (self.id(name), number(weight) as f32)))
    }

    fn step(&self, table: &Value) -> Step {
        let tile = |key| self.one(table, key);
        match word(table, "kind") {
            "smooth" => {
                let mut step = Smooth::new(tile("solid"), tile("open"));
                numbers!(step, table; iterations);
                step.into()
            }
            "remove_small" => RemoveSmall::new(tile("tile"), number(&table["min_size"]) as _, tile("replace")).into(),
            "keep_largest" => KeepLargest::new(self.all(table, "walkable"), tile("replace")).into(),
            "border" => {
                let mut step = Border::new(tile("tile"), tile("touching"), tile("replace"));
                numbers!(step, table; distance);
                step.sides = sides(table, "sides", step.sides);
                step.into()
            }
            _ => {
                let mut step = Scatter::new(tile("place"), tile("on"), number(&table["chance"]) as f32);
                numbers!(step, table; min_distance, seed_offset);
                (step.above, step.below) = (self.given(table, "above"), self.given(table, "below"));
                step.into()
            }
        }
    }

    fn layer(&self, table: &Value) -> LayerRules {
        let draw = |table: &Value| {
            let mut draw = match table.get("id") {
                Some(id) => Draw::fixed(self.all(table, "tiles"), number(id) as Tile),
                None => Draw::autotiled(self.all(table, "tiles"), Autotile::Blob, number(&table["base"]) as Tile),
            };
            draw.joins = self.all(table, "joins");
            draw.outside = sides(table, "outside", draw.outside);
            draw
        };
        let mut layer = LayerRules::new(word(table, "name"), list(table, "draw").map(draw));
        match table.get("rest") {
            Some(Value::Integer(id)) => layer.rest = Rest::Id(*id as Tile),
            Some(rest) if rest.as_str() == Some("keep") => layer.rest = Rest::Keep,
            _ => {}
        }
        layer
    }
}
