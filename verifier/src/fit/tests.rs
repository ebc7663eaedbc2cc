//! Random bodies make traces, which are fitted from the defaults.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::body::{Body, Keys};

use super::*;

const TOLERANCE: f64 = 0.05;

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: u32) -> u32 {
        self.0.next_u32() % count
    }

    fn steps(&mut self, least: u32, most: u32, step: u32) -> f64 {
        f64::from(least + step * self.below((most - least) / step + 1))
    }

    fn body(&mut self) -> BodySettings {
        let mut body = BodySettings::default();
        // Half of the bodies have round numbers.
        let step = [1, 10][self.below(2) as usize];
        (body.width, body.height) = (self.steps(6, 15, 1), self.steps(8, 28, 1));
        (body.run_speed, body.climb_speed) = (self.steps(60, 220, step), self.steps(30, 120, step));
        let is_instant = self.below(3) == 0;
        for rate in [&mut body.ground_accel, &mut body.ground_decel, &mut body.air_accel, &mut body.air_decel] {
            *rate = if is_instant { 1e5 } else { self.steps(300, 3000, step * step) };
        }
        body.gravity = self.steps(500, 2200, step * step);
        body.fall_gravity = body.gravity + f64::from(self.below(2)) * self.steps(0, 1500, step * step);
        (body.jump_speed, body.max_fall) = (self.steps(200, 450, step), self.steps(200, 700, step));
        body.jump_cut = if self.below(3) == 0 { 1.0 } else { self.steps(0, 90, step) / 100.0 };
        (body.coyote_time, body.jump_buffer) = (self.steps(0, 20, 5) / 100.0, self.steps(0, 20, 5) / 100.0);
        body.air_jumps = [0, 0, 0, 1, 1, 2][self.below(6) as usize];
        if self.below(4) == 0 {
            (body.wall_slide_speed, body.wall_jump_lock) = (self.steps(30, 120, step), self.steps(5, 25, 5) / 100.0);
            (body.wall_jump_x, body.wall_jump_y) = (self.steps(80, 220, step), self.steps(200, 380, step));
        }
        body
    }

    fn level(&mut self) -> Level {
        let mut rows = [[b'.'; 24]; 16];
        for _ in 0..14 {
            let (x, y, glyph) = (self.below(20) as usize, self.below(12) as usize, b"####-H/"[self.below(7) as usize]);
            for along in 0..=self.below(4) as usize {
                match glyph {
                    b'H' => rows[y + along][x] = glyph,
                    b'/' => rows[14][x] = glyph,
                    _ => rows[y + 3][x + along] = glyph,
                }
            }
        }
        rows.iter_mut().for_each(|row| (row[0], row[23]) = (b'#', b'#'));
        (rows[15], rows[6][12], rows[7][12], rows[8][12]) = ([b'#'; 24], b'.', b'S', b'#');
        Level::from_text(&rows.map(|row| String::from_utf8_lossy(&row).into_owned()).join("\n")).unwrap()
    }

    fn inputs(&mut self, ticks: u64) -> Inputs {
        let mut inputs = Inputs::default();
        while inputs.ticks() < ticks {
            let steer = [Keys::LEFT, Keys::RIGHT, Keys::LEFT, Keys::RIGHT, Keys::NONE][self.below(5) as usize];
            for _ in 0..=self.below(3) {
                let more =
                    [Keys::NONE, Keys::NONE, Keys::JUMP, Keys::JUMP, Keys::UP, Keys::DOWN][self.below(6) as usize];
                inputs.push(steer | more, 2 + self.below(20));
            }
        }
        inputs
    }
}

impl Setting {
    /// Whether what is said of it is true of `body`.
    fn holds_for(&self, body: &BodySettings) -> bool {
        let space = Space::around(body, Freedom::Wide);
        // Times are compared in ticks, and a buffer lasts for at least one.
        let least = if self.knob == Knob::JumpBuffer { 1.0 } else { 0.0 };
        let is_time = self.knob.kind() == Kind::Ticks;
        let said = |value: f64| if is_time { (value * space.hz - 1e-9).ceil().max(least) } else { value };
        let truth = space.start[self.knob].max(least);
        let room = if self.knob.is_whole() { 0.0 } else { 0.03 * space.scale(&space.start, self.knob) };
        match self.told {
            Told::Nothing => self.value == self.was,
            Told::Instant => truth >= 0.9 * body.run_speed * space.hz,
            Told::Value if self.knob == Knob::WallSlideSpeed && self.value == 0.0 => truth >= 0.9 * body.max_fall,
            Told::Value => (said(self.value) - truth).abs() <= room,
            Told::Between(least, most) => {
                least.is_none_or(|least| truth >= said(least) - room)
                    && most.is_none_or(|most| truth <= said(most) + room)
            }
        }
    }
}

/// Of the fits to `count` traces, how many are within the tolerance, and how many of those say nothing false.
fn fits(count: u32, is_rough: bool) -> (u32, u32) {
    let (mut within, mut truthful) = (0, 0);
    for seed in 0..count {
        let mut dice = Dice(Pcg32::new(seed.into(), 7));
        let (truth, level, inputs) = (dice.body(), dice.level(), dice.inputs(200));
        let (game, mut samples) = (Body::new(&truth).unwrap(), Vec::new());
        for frame in game.replay(&level, &inputs).unwrap() {
            let mut logged = |place: f64| {
                let noise = if is_rough { dice.steps(0, 200, 1) / 1e4 - 0.01 } else { 0.0 };
                ((place + noise) * 1e4).round() / 1e4
            };
            let sample = Sample { tick: frame.tick, x: logged(frame.x), y: logged(frame.y) };
            samples.extend((!is_rough || dice.below(3) > 0).then_some(sample));
        }
        let fit = fit(&BodySettings::default(), &level, &inputs, 0.0, &samples, TOLERANCE);
        let body = Body::new(&fit.body).unwrap();
        let left = Remainder::of(body.replay(&level, &inputs).unwrap(), &samples, [0.0; 2], TOLERANCE);
        let wrong: Vec<_> = fit.settings.iter().filter(|setting| !setting.holds_for(&truth)).collect();
        if let Some(tick) = left.parting {
            println!("seed {seed} parts at tick {tick}");
        } else {
            (within, truthful) = (within + 1, truthful + u32::from(wrong.is_empty()));
            for Setting { knob, value, told, .. } in wrong {
                println!("seed {seed}: {knob:?} is {}, not {value} and {told:?}", knob.of(&truth));
            }
        }
    }
    println!("of {count} fits, {within} are within the tolerance, and {truthful} of those say nothing false");
    (within, truthful)
}

/// The search is no proof, so a long run may miss a few. A short one may not.
fn check(is_rough: bool) {
    let count = std::env::var("TILEPROOF_CASES").map_or(5, |asked| asked.parse().unwrap());
    let (within, truthful) = fits(count, is_rough);
    assert!(within >= count - count / 30 && truthful >= count - count / 15);
}

#[test]
fn random_bodies_are_found_from_the_defaults() {
    check(false);
}

#[test]
fn so_they_are_with_noise_and_a_third_of_the_rows_missing() {
    check(true);
}
