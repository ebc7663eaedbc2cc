//! Every room can be won: `routes.txt` has a witness for each, a line a room.

use tileproof_example::{Fate, Pad, Platformer, ROOM_COUNT};

/// The pad at each tick of a witness such as `12:right 3:right+jump 5:-`.
fn pads(route: &str) -> impl Iterator<Item = Pad> {
    route.split_whitespace().flat_map(|step| {
        let (ticks, buttons) = step.split_once(':').expect("a move is ticks:buttons");
        let mut pad = Pad::default();
        for button in buttons.split('+') {
            match button {
                "left" => pad.left = true,
                "right" => pad.right = true,
                "up" => pad.up = true,
                "down" => pad.down = true,
                "jump" => pad.jump = true,
                "dash" => pad.dash = true,
                "-" => {}
                _ => panic!("there is no button {button:?}"),
            }
        }
        std::iter::repeat_n(pad, ticks.parse().expect("ticks are a number"))
    })
}

#[test]
fn each_route_wins_on_its_last_tick() {
    let routes: Vec<&str> = include_str!("routes.txt").lines().collect();
    assert_eq!(routes.len(), ROOM_COUNT);
    for (room, route) in routes.into_iter().enumerate() {
        let mut game = Platformer::new(room);
        let mut fates: Vec<Fate> = pads(route).map(|pad| game.step(pad)).collect();
        assert_eq!(fates.pop(), Some(Fate::Won), "room {room}");
        assert!(fates.iter().all(|&fate| fate == Fate::Alive), "room {room}");
    }
}

#[test]
fn each_room_is_drawn_in_plain_glyphs_with_one_spawn_and_one_goal() {
    for room in 0..ROOM_COUNT {
        let rows = Platformer::new(room).rows();
        assert!(rows.chars().all(|glyph| "#^-.SG\n".contains(glyph)), "room {room}");
        assert_eq!(['S', 'G'].map(|glyph| rows.matches(glyph).count()), [1, 1], "room {room}");
    }
}
