//! Every shortcut against tick-by-tick play, on random levels with random bodies.

use super::*;
use crate::make::dice::Dice;
use crate::platformer::body::{BodySettings, Outcome};
use crate::{Cell, Grid, Level, Shape, Shapes};

/// One in four is the default body.
fn random_body(dice: &mut Dice) -> Body {
    if dice.0.pick(0, 3) == 0 {
        return Body::default();
    }
    let (hz, air_jumps, walls) = (dice.one_of(&[25, 60, 60, 120]), dice.0.pick(0, 1), f64::from(dice.0.pick(0, 1)));
    let mut from = |low: u32, high: u32| f64::from(dice.0.pick(low * 4, high * 4)) / 4.0;
    let settings = BodySettings {
        hz,
        tile_size: from(8, 24),
        width: from(1, 26),
        height: from(2, 30),
        run_speed: from(40, 260),
        air_accel: from(200, 2000),
        gravity: from(400, 2000),
        fall_gravity: from(400, 4000),
        max_fall: from(60, 900),
        jump_speed: from(150, 450),
        jump_cut: from(0, 1),
        air_jumps,
        wall_slide_speed: walls * from(0, 90),
        wall_jump_x: walls * from(0, 300),
        wall_jump_y: walls * from(0, 500),
        ..BodySettings::default()
    };
    Body::new(&settings).unwrap()
}

/// Steps and pits, strewn with every shape. The goal is at either end.
fn random_level(dice: &mut Dice) -> Level {
    let (width, height) = (40, 14);
    let mut level = Level::new(Grid::new(width as usize, height as usize, -1).unwrap(), Shapes::standard());
    let (mut ground, mut ends) = (9, Vec::new());
    for x in 0..width {
        let is_end = x == 1 || x == width - 2;
        ground = (ground + dice.one_of(&[0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 2, -2])).clamp(5, height - 1);
        if is_end || dice.0.pick(0, 7) > 0 {
            (ground..height).for_each(|y| level.grid.set(x, y, Shape::Solid.tile()));
        }
        ends.extend(is_end.then_some(Cell::new(x, ground - 1)));
    }
    let shapes: Vec<_> = Shape::all().chain([Shape::OneWay; 3]).collect();
    for _ in 0..dice.one_of(&[0, 10, 30, 80]) {
        let (x, y) = (dice.0.pick(3, width as u32 - 4), dice.0.pick(0, height as u32 - 1));
        level.grid.set(x as i32, y as i32, dice.one_of(&shapes).tile());
    }
    ends.rotate_left(dice.0.pick(0, 1) as usize);
    (level.spawn, level.goals) = (Some(ends[0]), vec![ends[1]]);
    level
}

fn play_plainly(world: &World, state: &mut State, words: impl IntoIterator<Item = Word>) -> Outcome {
    let ticks = words.into_iter().flat_map(|(keys, ticks)| (0..ticks).map(move |_| keys));
    ticks.map(|keys| world.step_plainly(state, keys)).find(|&outcome| outcome != Outcome::Running).unwrap_or_default()
}

fn all_win(world: &World, witness: &Inputs) -> bool {
    let mut copies = Copies::around(world, world.start(0).unwrap());
    copies.bodies_mut().iter_mut().all(|body| play_plainly(world, body, witness.words()) == Outcome::Won)
}

fn wins(body: &Body, level: &Level, witness: &Inputs) -> bool {
    let world = World::new(body, level);
    world.start(0).is_ok_and(|mut state| play_plainly(&world, &mut state, witness.words()) == Outcome::Won)
}

#[test]
fn remembered_ticks_are_the_real_ones() {
    let (dice, mut cache) = (&mut Dice::new(1), TickCache::default());
    let mut visits = 0;
    for _ in 0..60 {
        let (body, mut level) = (random_body(dice), random_level(dice));
        let words: Vec<_> = (0..30)
            .map(|_| {
                let button = dice.one_of(&[Keys::NONE, Keys::JUMP]);
                (Keys::towards(dice.one_of(&[-1, 0, 1, 1, 1])) | button, dice.0.pick(1, 25))
            })
            .collect();
        (level.spawn, level.goals) = (Some(Cell::new(12, 2)), vec![Cell::new(30, 8)]);
        // The same inputs in a level that changes a little each time meet the same states among other shapes.
        for _ in 0..60 {
            let shape = dice.one_of(&Shape::all().chain([Shape::None; 12]).collect::<Vec<_>>());
            level.grid.set(dice.0.pick(9, 22) as i32, dice.0.pick(1, 13) as i32, shape.tile());
            let world = World::new(&body, &level);
            let Ok(mut state) = world.start(0) else { continue };
            let (heading, mut terrain) = (dice.one_of(&[-1, 1]), Terrain::default());
            terrain.read(&level, heading);
            let mut cached = CachedWorld::new(&world, &terrain, heading, &mut cache);
            'run: for &(keys, mut ticks_left) in &words {
                while ticks_left > 0 {
                    let mut plain = state;
                    let (ticks, outcome) = cached.advance(0, &mut state, keys, ticks_left.min(5));
                    assert_eq!((play_plainly(&world, &mut plain, [(keys, ticks)]), plain), (outcome, state));
                    (ticks_left, visits) = (ticks_left - ticks, visits + u32::from(ticks > 1));
                    if outcome != Outcome::Running {
                        break 'run;
                    }
                }
            }
        }
    }
    assert!(visits > 20_000, "{visits}");
}

#[test]
fn every_move_of_a_run_ends_where_real_ticks_do() {
    let (dice, mut moves) = (&mut Dice::new(2), 0);
    for _ in 0..600 {
        let (body, level) = (random_body(dice), random_level(dice));
        let (Some(tables), world) = (Bot::new(&body).tables, World::new(&body, &level)) else { continue };
        let (heading, mut terrain) = (dice.one_of(&[-1, 1]), Terrain::default());
        terrain.read(&level, heading);
        for _ in 0..150 {
            let (x, row) = (dice.0.pick(0, 40 * body.tile as u32).into(), i64::from(dice.0.pick(1, 13)));
            let start =
                State { x, y: row * body.tile, vx: heading * body.run_speed, grounded: true, ..State::default() };
            let (planner, copies) =
                (RunPlanner::new(&tables, &world, &terrain, heading), Copies::around(&world, start));
            let Some(run) = planner.join(&copies, &Run::NONE) else { continue };
            let mut choice = Choice::default();
            loop {
                let mut words = Vec::new();
                let (tabled, won) = match planner.next_move(&run, &mut choice, &mut words) {
                    Leads::Nowhere => break,
                    Leads::ToTheGoal => (copies, true),
                    Leads::ToRun(to) | Leads::Along(to) => (planner.carry(copies, &to), false),
                };
                moves += 1;
                for (mut plain, tabled) in copies.bodies().iter().copied().zip(tabled.bodies()) {
                    let outcome = play_plainly(&world, &mut plain, words.iter().copied());
                    let context = || format!("{words:?} from {start:?}\n{:?}\n{}", body.settings(), level.to_text());
                    if outcome != Outcome::Won {
                        assert!(outcome == Outcome::Running && !won, "{}", context());
                        let State { coyote, air_jumps, on_plank, .. } = *tabled;
                        assert_eq!(State { coyote, air_jumps, on_plank, ..plain }, *tabled, "{}", context());
                    }
                }
            }
        }
    }
    assert!(moves > 20_000, "{moves}");
}

#[test]
fn its_witnesses_win_with_margin_whatever_it_played_before() {
    let (dice, scratch, mut won) = (&mut Dice::new(3), &mut Scratch::default(), 0);
    for _ in 0..60 {
        let body = random_body(dice);
        let bot = Bot::new(&body);
        for _ in 0..5 {
            let level = random_level(dice);
            let world = World::new(&body, &level);
            let Ok(start) = world.start(0) else { continue };
            let play = |scratch: &mut Scratch| {
                let (mut witness, before) = (Inputs::default(), scratch.counters.ticks);
                (bot.play(&world, start, Effort::FULL, &mut witness, scratch), witness, scratch.counters.ticks - before)
            };
            let played = play(scratch);
            assert_eq!(played, play(&mut Scratch::default()));
            assert_eq!(played.0, all_win(&world, &played.1), "{}\n{}", played.1, level.to_text());
            won += u32::from(played.0);
        }
    }
    assert!(won > 150, "{won}");
}

#[test]
fn a_win_with_room_is_one_for_every_stand_in() {
    let (scratch, mut with_room) = (&mut Scratch::default(), 0);
    for seed in Dice::seeds(1000) {
        let dice = &mut Dice::new(seed);
        let body = random_body(dice);
        let bot = Bot::new(&body);
        for level in (0..20).map(|_| random_level(dice)) {
            let world = World::new(&body, &level);
            let Ok(start) = world.start(0) else { continue };
            if let Some(witness) = bot.win_with_room(&world, start, scratch) {
                assert!(wins(&body, &level, &witness), "seed {seed}");
                let loser = body.stand_ins().find(|(_, other)| !wins(other, &level, &witness));
                assert!(loser.is_none(), "seed {seed}: {witness} for {loser:?}\n{}", level.to_text());
                with_room += 1;
            }
        }
    }
    assert!(with_room > 300, "{with_room}");
}

#[test]
fn the_quick_tick_is_the_plain_one() {
    let (dice, mut ticks) = (&mut Dice::new(5), 0);
    for _ in 0..1500 {
        let (body, mut level) = (random_body(dice), random_level(dice));
        level.spawn = Some(Cell::new(dice.0.pick(0, 39) as i32, dice.0.pick(0, 9) as i32));
        let mut inputs = Inputs::default();
        for _ in 0..30 {
            let button = dice.one_of(&[Keys::NONE, Keys::NONE, Keys::JUMP, Keys::JUMP, Keys::DOWN, Keys::UP]);
            inputs.push(Keys::towards(dice.one_of(&[-1, 0, 1])) | button, dice.0.pick(1, 25));
        }
        let world = World::new(&body, &level);
        let Ok(mut quick) = world.start(0) else { continue };
        let mut plain = quick;
        let [mut at_once, mut one_by_one] = [quick; 2];
        let outcome = world.play(&mut at_once, &inputs);
        assert_eq!((outcome, at_once), (play_plainly(&world, &mut one_by_one, inputs.words()), one_by_one));
        for keys in inputs.keys() {
            let outcome = world.step(&mut quick, keys);
            assert_eq!((world.step_plainly(&mut plain, keys), plain), (outcome, quick));
            ticks += 1;
            if outcome != Outcome::Running {
                break;
            }
        }
    }
    assert!(ticks > 100_000, "{ticks}");
}
