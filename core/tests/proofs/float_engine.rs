//! The body as a game would write it: pixels and seconds in floats, and no burial rule. It has no ladders, wall jumps
//! or air jumps.

#![expect(clippy::disallowed_methods, reason = "no map depends on it, and the sign of a zero does not matter")]

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::body::{BodySettings, Inputs, Keys};
use tileproof_core::{Cell, Level, Shape};

/// The most that a shake adds to one move, in pixels.
const SHAKE: f64 = 0.0008;

#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    F32,
    /// Every move is off by the most, rightwards and downwards by these signs.
    Leaning(f64, f64),
    /// Every move is off at random, from this seed.
    Shaken(u64),
}

impl Arithmetic {
    pub fn shakes() -> impl Iterator<Item = Self> {
        let leans = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| Self::Leaning(x, y));
        leans.into_iter().chain((0..8).map(Self::Shaken))
    }

    pub fn wins(self, body: &BodySettings, level: &Level, inputs: &Inputs) -> bool {
        self.play(body, level, inputs, |_, _| {})
    }

    /// Shows `watch` the feet after each tick, and says whether it wins.
    pub fn play(self, body: &BodySettings, level: &Level, inputs: &Inputs, mut watch: impl FnMut(f64, f64)) -> bool {
        let (spawn, tile) = (level.spawn.unwrap(), body.tile_size);
        let dice = Pcg32::new(if let Self::Shaken(seed) = self { seed } else { 0 }, 1);
        let (x, y) = ((f64::from(spawn.x) + 0.5) * tile, f64::from(spawn.y + 1) * tile);
        let mut engine = Engine { arithmetic: self, dice, body, level, now: Now { x, y, ..Now::default() } };
        let tick = |keys| {
            let has_won = engine.tick(keys);
            watch(engine.now.x, engine.now.y);
            has_won
        };
        inputs.keys().find_map(tick) == Some(true)
    }
}

#[derive(Clone, Copy, Default)]
struct Now {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    coyote: f64,
    buffer: f64,
    drop: f64,
    floor: Option<Shape>,
    is_rising: bool,
    was_held: bool,
}

#[derive(Clone, Copy)]
struct Block {
    shape: Shape,
    left: f64,
    top: f64,
}

struct Engine<'a> {
    arithmetic: Arithmetic,
    dice: Pcg32,
    body: &'a BodySettings,
    level: &'a Level,
    now: Now,
}

impl Engine<'_> {
    fn round(&self, value: f64) -> f64 {
        if let Arithmetic::F32 = self.arithmetic { f64::from(value as f32) } else { value }
    }

    /// What a rate comes to in one tick.
    fn per_tick(&self, rate: f64) -> f64 {
        self.round(self.round(rate) * self.round(1.0 / f64::from(self.body.hz)))
    }

    /// Whether it has won, once the run is over.
    fn tick(&mut self, keys: Keys) -> Option<bool> {
        let (body, mut now, is_held) = (self.body, self.now, keys.contains(Keys::JUMP));
        for timer in [&mut now.coyote, &mut now.buffer, &mut now.drop] {
            *timer = self.round(*timer - self.per_tick(1.0)).max(0.0);
        }
        let mut clings = now.floor.is_some();
        now.coyote = if clings { self.round(body.coyote_time) } else { now.coyote };
        now.buffer = if is_held && !now.was_held { self.round(body.jump_buffer).max(1e-6) } else { now.buffer };
        if keys.contains(Keys::DOWN) && now.floor == Some(Shape::OneWay) {
            (now.drop, now.coyote, now.floor) = (0.25, 0.0, None);
        }
        let way = f64::from(i8::from(keys.contains(Keys::RIGHT)) - i8::from(keys.contains(Keys::LEFT)));
        let gains = way != 0.0 && now.vx * way >= 0.0 && now.vx.abs() < body.run_speed;
        let rates = [[body.air_decel, body.air_accel], [body.ground_decel, body.ground_accel]];
        let most = self.per_tick(rates[usize::from(now.floor.is_some())][usize::from(gains)]);
        now.vx = self.round((way * body.run_speed).clamp(now.vx - most, now.vx + most));
        if now.buffer > 0.0 && (now.floor.is_some() || now.coyote > 0.0) {
            (now.vy, now.buffer, now.coyote, now.is_rising, clings) = (-body.jump_speed, 0.0, 0.0, true, false);
        }
        if now.is_rising && !is_held && now.vy < 0.0 {
            (now.vy, now.is_rising) = (self.round(now.vy * self.round(body.jump_cut)), false);
        }
        let falls = now.vy > 0.0 || (now.vy == 0.0 && now.is_rising);
        (now.is_rising, now.was_held) = (now.is_rising && now.vy < 0.0, is_held);
        let gravity = if falls { body.fall_gravity } else { body.gravity };
        now.vy = self.round(now.vy + self.per_tick(gravity)).min(body.max_fall);
        self.now = now;
        self.travel(clings);

        let Now { x, y, .. } = self.now;
        let mut covered = self.cells([x - body.width / 2.0, x + body.width / 2.0], [y - body.height, y]);
        let is_lost = y - body.height >= self.level.grid.height() as f64 * body.tile_size;
        if is_lost || covered.clone().any(|cell| self.level.shape(cell.x, cell.y) == Shape::Hazard) {
            return Some(false);
        }
        covered.any(|cell| self.level.goals.contains(&cell)).then_some(true)
    }

    fn travel(&mut self, clings: bool) {
        let mut random = || (f64::from(self.dice.next_u32()) / f64::from(u32::MAX)) * 2.0 - 1.0;
        let errors = match self.arithmetic {
            Arithmetic::F32 => [0.0; 2],
            Arithmetic::Leaning(right, down) => [right, down],
            Arithmetic::Shaken(_) => [random(), random()],
        };
        let shaken = |step: f64, error: f64| if step.abs() > SHAKE { step + error * SHAKE } else { step };
        let (dx, dy) = (shaken(self.per_tick(self.now.vx), errors[0]), shaken(self.per_tick(self.now.vy), errors[1]));
        let (start_y, wall) = (self.now.y, self.wall(dx));
        self.now.x = wall.unwrap_or(self.round(self.now.x + dx));
        self.now.vx = if wall.is_some() { 0.0 } else { self.now.vx };
        if dy < 0.0 {
            let ceiling = self.ceiling(dy);
            self.now.y = ceiling.unwrap_or(self.round(start_y + dy));
            if ceiling.is_some() {
                (self.now.vy, self.now.is_rising) = (0.0, false);
            }
        } else {
            let landing = self.support(dy);
            self.now.y = landing.map_or(self.round(start_y + dy), |it| it.0);
            let lifted = self.under_middle([self.now.y - self.stride() - dy, self.now.y], start_y);
            let snapped = || self.support(dx.abs() + 2.0).filter(|_| clings && landing.is_none());
            self.now.y = lifted.filter(|it| it.0 < self.now.y).or_else(snapped).map_or(self.now.y, |it| it.0);
        }
        self.now.floor = self.support(0.5).filter(|_| self.now.vy >= 0.0).map(|it| it.1);
        self.now.vy = if self.now.floor.is_some() { 0.0 } else { self.now.vy };
    }

    fn stride(&self) -> f64 {
        (self.body.width / 2.0 + 1.0).min(self.body.height / 2.0)
    }

    fn cells(&self, x: [f64; 2], y: [f64; 2]) -> impl Iterator<Item = Cell> + Clone + use<> {
        let span = |ends: [f64; 2]| {
            let [from, to] = ends.map(|end| self.round(end) / self.body.tile_size);
            from.floor() as i32..to.ceil() as i32
        };
        let columns = span(x);
        span(y).flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    fn blocks(&self, x: [f64; 2], y: [f64; 2]) -> impl Iterator<Item = Block> {
        let place = |index| f64::from(index) * self.body.tile_size;
        let block = move |Cell { x, y }| Block { shape: self.level.shape(x, y), left: place(x), top: place(y) };
        self.cells(x, y).map(block).filter(|it| matches!(it.shape, Shape::Solid | Shape::OneWay) || it.is_ramp())
    }

    fn surface(&self, block: Block, x: f64) -> f64 {
        let (left, right) = block.shape.ramp_heights().map_or((2.0, 2.0), |(l, r)| (f64::from(l), f64::from(r)));
        let tile = self.body.tile_size;
        self.round(block.top + tile - (left * tile + (right - left) * (x - block.left)) / 2.0)
    }

    fn is_under_middle(&self, block: Block) -> bool {
        (block.left..block.left + self.body.tile_size).contains(&self.now.x)
    }

    fn highest(&self, floors: impl Iterator<Item = Block>, counts: impl Fn(f64) -> bool) -> Option<(f64, Shape)> {
        let floors = floors.filter(|block| block.shape != Shape::OneWay || self.now.drop == 0.0);
        let surfaces = floors.map(|block| (self.surface(block, self.now.x), block.shape));
        surfaces.filter(|it| counts(it.0)).min_by(|one, other| one.0.total_cmp(&other.0))
    }

    fn under_middle(&self, [top, bottom]: [f64; 2], planks_from: f64) -> Option<(f64, Shape)> {
        let blocks = self.blocks([self.now.x - 1.0, self.now.x + 1.0], [top - 1.0, bottom + 1.0]);
        let floors =
            blocks.filter(|&it| self.is_under_middle(it) && (it.shape != Shape::OneWay || it.top >= planks_from));
        self.highest(floors, |y| (top..=bottom).contains(&y))
    }

    fn support(&self, reach: f64) -> Option<(f64, Shape)> {
        let (Now { x, y, .. }, half) = (self.now, self.body.width / 2.0);
        let blocks = self.blocks([x - half, x + half], [y - 1.0, y + reach + 1.0]);
        self.highest(blocks.filter(|&it| !it.is_ramp() || self.is_under_middle(it)), |at| (y..y + reach).contains(&at))
    }

    /// The x at which a move by `dx` is stopped.
    fn wall(&self, dx: f64) -> Option<f64> {
        let (Now { x, y, .. }, tile, side) = (self.now, self.body.tile_size, dx.signum());
        let edge = self.round(x + side * self.body.width / 2.0);
        let is_on_ramp = self.under_middle([y - 1.0, y + 1.0], y).is_some_and(|it| it.1.ramp_heights().is_some());
        let ahead = self.blocks([edge.min(edge + dx) - 1.0, edge.max(edge + dx) + 1.0], [y - self.body.height, y]);
        let gaps = ahead.filter_map(|block| {
            let face = if dx > 0.0 { block.left } else { block.left + tile };
            let stops = match block.shape {
                Shape::Solid => !is_on_ramp || block.top < y - self.stride(),
                _ => block.is_ramp() && self.surface(block, face) + self.stride() < y.min(block.top + tile),
            };
            Some((face - edge) * side).filter(|gap| stops && (0.0..dx.abs()).contains(gap))
        });
        gaps.min_by(f64::total_cmp).map(|gap| self.round(x + gap * side))
    }

    /// The y at which a move up by `dy` is stopped.
    fn ceiling(&self, dy: f64) -> Option<f64> {
        let (Now { x, y, .. }, half) = (self.now, self.body.width / 2.0);
        let head = self.round(y - self.body.height);
        let above = self.blocks([x - half, x + half], [head + dy, head]).filter(|it| it.shape != Shape::OneWay);
        let gaps = above.map(|block| head - block.top - self.body.tile_size).filter(|gap| (0.0..-dy).contains(gap));
        gaps.min_by(f64::total_cmp).map(|gap| self.round(y - gap))
    }
}

impl Block {
    fn is_ramp(self) -> bool {
        self.shape.ramp_heights().is_some()
    }
}
