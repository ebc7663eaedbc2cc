//! Each mechanic, in a room made for it.

use crate::room::{ROOM_COUNT, ROOMS, Room};
use crate::{Fate, Pad, Platformer};

const IDLE: Pad = Pad { left: false, right: false, up: false, down: false, jump: false, dash: false };
const LEFT: Pad = Pad { left: true, ..IDLE };
const RIGHT: Pad = Pad { right: true, ..IDLE };
const JUMP: Pad = Pad { jump: true, ..IDLE };
const DASH_UP: Pad = Pad { up: true, dash: true, ..IDLE };

/// A game one tick old, in a room of `rows` under plenty of air.
fn start(rows: &[&str]) -> Platformer {
    let air = ".".repeat(rows[0].len());
    let room = Room::parse(&[&[air.as_str(); 12], rows].concat());
    let mut game = Platformer::in_room(Box::leak(Box::new(room)));
    game.step(IDLE);
    game
}

fn hold(game: &mut Platformer, ticks: usize, pad: Pad) -> Fate {
    (0..ticks).fold(Fate::Alive, |_, _| game.step(pad))
}

/// How many pixels the player gains while `pad` is held.
fn rise(game: &mut Platformer, ticks: usize, pad: Pad) -> f64 {
    let before = game.middle()[1];
    hold(game, ticks, pad);
    before - game.middle()[1]
}

#[test]
fn every_drawing_is_counted() {
    assert_eq!(ROOMS.len(), ROOM_COUNT);
}

#[test]
fn a_runner_slides_to_a_stop() {
    let mut game = start(&["S.......", "########"]);
    hold(&mut game, 15, RIGHT);
    let let_go_at = game.middle()[0];
    hold(&mut game, 30, IDLE);
    assert!((2.0..8.0).contains(&(game.middle()[0] - let_go_at)));
}

#[test]
fn a_held_jump_goes_higher() {
    let mut game = start(&["S", "#"]);
    assert!(rise(&mut game.clone(), 14, JUMP) > 20.0);
    assert!(rise(&mut game, 1, JUMP) + rise(&mut game, 5, IDLE) < 10.0);
}

#[test]
fn a_jump_works_just_after_an_edge_but_no_later() {
    let mut game = start(&["S.....", "-....."]);
    while rise(&mut game, 1, RIGHT) == 0.0 {}
    assert!(rise(&mut game.clone(), 5, JUMP) > 0.0);
    hold(&mut game, 5, RIGHT);
    assert!(rise(&mut game, 5, JUMP) < 0.0);
}

#[test]
fn a_wall_jump_goes_up_and_away() {
    let mut game = start(&["S...", "####"]);
    hold(&mut game, 14, Pad { left: true, ..JUMP });
    game.step(LEFT);
    assert!(rise(&mut game, 10, JUMP) > 16.0);
    assert!(game.middle()[0] > 12.0);
}

#[test]
fn a_dash_comes_back_on_the_ground() {
    let mut game = start(&["S", "#"]);
    assert!(rise(&mut game, 10, DASH_UP) > 30.0);
    hold(&mut game, 8, IDLE);
    assert!(rise(&mut game, 5, DASH_UP) < 0.0);
    assert_eq!(game.summary(), "dashes=0");
    hold(&mut game, 40, IDLE);
    assert_eq!(game.summary(), "dashes=1");
}

#[test]
fn a_crystal_gives_back_a_dash_and_must_then_regrow() {
    let mut game = start(&["*", ".", ".", "S", "#"]);
    for (summary, wait) in [("dashes=1", 50), ("dashes=0", 120), ("dashes=1", 0)] {
        hold(&mut game, 10, DASH_UP);
        assert_eq!(game.summary(), summary);
        hold(&mut game, wait, IDLE);
    }
}

#[test]
fn spikes_and_pits_kill() {
    assert_eq!(hold(&mut start(&["S^G", "###"]), 60, RIGHT), Fate::Dead);
    assert_eq!(hold(&mut start(&["S..", "#.."]), 60, RIGHT), Fate::Dead);
}

#[test]
fn a_spring_throws_the_player_through_a_ledge() {
    let mut game = start(&["--", "..", "..", "..", "..", "ST", "##"]);
    assert_eq!(rise(&mut game, 90, RIGHT), 48.0);
}

#[test]
fn lifts_carry_the_player() {
    let mut level = start(&["S......", "L~~~~~~"]);
    assert_eq!(rise(&mut level, 40, IDLE), 0.0);
    assert_eq!(level.middle()[0], 34.0);
    let mut upright = start(&["S", "L", "|", "|", "|"]);
    hold(&mut upright, 15, IDLE);
    assert_eq!([16, 32].map(|ticks| rise(&mut upright, ticks, IDLE)), [-12.0, 24.0]);
}

#[test]
fn a_floor_crumbles_only_once_trodden_on() {
    let mut game = start(&["S..", "%.%"]);
    assert_eq!(rise(&mut game, 12, IDLE), 0.0);
    assert_eq!(hold(&mut game, 30, IDLE), Fate::Dead);
    assert!(game.rows().ends_with("..-\n"));
}

#[test]
fn an_enemy_must_be_timed() {
    let fate_after = |wait| {
        let mut game = start(&["..|..", "..|..", "..|..", "S.E.G", "#####"]);
        hold(&mut game, wait, IDLE);
        hold(&mut game, 40, RIGHT)
    };
    assert_eq!([10, 35].map(fate_after), [Fate::Won, Fate::Dead]);
}

#[test]
fn a_door_needs_its_key() {
    let mut game = start(&["K.SDG", "#####"]);
    assert_eq!(hold(&mut game, 60, RIGHT), Fate::Alive);
    hold(&mut game, 40, LEFT);
    assert_eq!(game.summary(), "dashes=1 key");
    assert_eq!(hold(&mut game, 60, RIGHT), Fate::Won);
    assert_eq!(game.summary(), "dashes=1 open");
}

#[test]
fn a_cutscene_ignores_the_pad_and_opens_the_door() {
    let mut game = start(&["SCDG", "####"]);
    hold(&mut game, 10, RIGHT);
    let before = (game.middle(), game.summary());
    hold(&mut game, 120, DASH_UP);
    assert_eq!((game.middle(), game.summary()), before);
    assert_eq!(hold(&mut game, 60, RIGHT), Fate::Won);
}
