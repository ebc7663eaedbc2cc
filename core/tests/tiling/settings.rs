//! Rules, settings and their limits.

use tileproof_core::tiling::{Allowed, Area, MAX_TILES, Marker, Order, Rules, Tiling};
use tileproof_core::{Cell, EMPTY, Generator, Grid, Level, Scratch, Seed, Side, Tile};

use crate::examples::{Dice, roads, terrain};

#[test]
fn a_sample_gives_order_weights_and_pairs() {
    let sample = Grid::from_text("bab\nb", &[('a', 0), ('b', 1)]).unwrap();
    let [plain, wrapped] = [false, true].map(|periodic| Rules::from_sample(&sample, periodic).unwrap());
    assert_eq!((plain.tiles(), plain.weights()), (&[1, 0, EMPTY][..], &[3.0, 1.0, 2.0][..]));
    assert_eq!(plain.partners(1, Side::Right).collect::<Vec<_>>(), [0, EMPTY]);
    assert_eq!(wrapped.partners(1, Side::Right).collect::<Vec<_>>(), [1, 0, EMPTY]);
    assert!(!plain.allows(0, Side::Up, EMPTY) && wrapped.allows(0, Side::Up, EMPTY));
}

#[test]
fn senseless_rules_are_refused() {
    let refusal = |tiles: &[(Tile, f32)]| Rules::from_pairs(tiles.iter().copied(), [], []).unwrap_err().message;
    assert!(refusal(&[]).contains("no tiles"));
    assert!(refusal(&[(-2, 1.0)]).contains("not a tile id"));
    assert!(refusal(&[(0, 1.0), (0, 2.0)]).contains("two weights"));
    for weight in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(refusal(&[(0, weight)]).contains("above 0"));
    }
    assert!(refusal(&(0..=4096).map(|tile| (tile, 1.0)).collect::<Vec<_>>()).contains("4096"));
    assert!(Rules::from_sockets(&[(3, 1.0, [0; 4]), (3, 1.0, [1; 4])]).is_err());
}

#[test]
fn senseless_settings_are_refused_by_key() {
    let key = |change: &dyn Fn(&mut Tiling)| {
        let mut tiling = roads(8, 8);
        change(&mut tiling);
        tiling.generate(1).unwrap_err().key
    };
    assert_eq!(key(&|tiling| tiling.height = 0), "height");
    assert_eq!(key(&|tiling| tiling.attempts = 0), "attempts");
    assert_eq!(key(&|tiling| tiling.allowed[1] = Allowed::only(Area::All, [99])), "allowed.1.only");
    assert_eq!(key(&|tiling| tiling.allowed[1] = Allowed::only(Area::All, [])), "allowed.1.only");
    assert_eq!(key(&|tiling| tiling.goal = Some(Marker::Column(8))), "goal");
    for (x, width) in [(-1, 2), (7, 2), (0, 0), (i32::MAX, usize::MAX)] {
        let area = Area::Rect { corner: Cell::new(x, 0), width, height: 1 };
        assert_eq!(key(&|tiling| tiling.allowed[2] = Allowed::never(area, [0])), "allowed.2");
    }
}

#[test]
fn the_most_tiles_work_and_an_absurd_map_of_them_is_refused() {
    let mut tiling = Tiling::wfc(Dice::new(1).sockets(MAX_TILES as Tile, 12), 24, 24);
    tiling.check(&tiling.generate(1).unwrap().grid, |finding| panic!("{finding:?}"));
    (tiling.width, tiling.height) = (2048, 1024);
    assert!(tiling.validate().is_ok());
    tiling.height += 1;
    assert!(tiling.generate(1).unwrap_err().message.contains("limit of 8589934592"));
}

#[test]
fn a_map_too_large_for_one_branch_of_the_open_cells_is_filled() {
    let tiling = roads(600, 500);
    tiling.check(&tiling.generate(1).unwrap().grid, |finding| panic!("{finding:?}"));
}

#[test]
fn tiles_come_as_often_as_they_weigh() {
    let rules = Rules::from_sockets(&[(0, 1.0, [0; 4]), (1, 1.0, [0; 4])]).unwrap().weighted([(0, 3.0)]).unwrap();
    let ones: i16 = Tiling::wfc(rules, 100, 100).generate(1).unwrap().grid.cells().iter().sum();
    assert!((2350..2650).contains(&ones), "{ones}");
}

#[test]
fn a_scratch_notices_every_changed_setting() {
    let changes: [fn(&mut Tiling); 7] = [
        |_| (),
        |tiling| tiling.width += 1,
        |tiling| tiling.height += 1,
        |tiling| tiling.allowed.clear(),
        |tiling| tiling.periodic = true,
        |tiling| tiling.rules = tiling.rules.clone().weighted([(15, 9.0)]).unwrap(),
        |tiling| tiling.order = Order::Columns,
    ];
    let (mut level, mut scratch) = (Level::default(), Scratch::default());
    for seed in [Seed::from(4), Seed::njin(4)] {
        let mut tiling = roads(9, 7);
        for change in changes {
            change(&mut tiling);
            tiling.generate_into(seed, &mut level, &mut scratch).unwrap();
            assert_eq!(level, tiling.generate(seed).unwrap());
        }
    }
}

#[test]
fn markers_are_placed_on_the_finished_map() {
    let mut tiling = terrain(20, 12);
    (tiling.spawn, tiling.goal) = (Some(Marker::Column(2)), Some(Marker::Tile(0)));
    let level = tiling.generate(1).unwrap();
    let spawn = level.spawn.unwrap();
    assert_eq!((spawn.x, level.grid.get(2, spawn.y), level.grid.get(2, spawn.y + 1)), (2, EMPTY, 0));
    assert_eq!(level.goals.len(), level.grid.cells().iter().filter(|&&tile| tile == 0).count());
}
