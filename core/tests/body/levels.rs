use tileproof_core::prove::Prover;
use tileproof_core::{Level, Scratch};

use crate::common::{body, fixture, set, wins};

#[test]
fn the_fixture_levels_are_won_if_and_only_if_they_can_be() {
    let table = std::fs::read_to_string(fixture("levels/expected.csv")).unwrap();
    let mut won = 0;
    for row in table.lines().skip(1) {
        let [name, overrides, expected, _] = row.splitn(4, ',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let level = Level::from_text(&std::fs::read_to_string(fixture("levels").join(name)).unwrap()).unwrap();
        let overrides = overrides.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        let body = body(|settings| overrides.for_each(|(key, to)| set(settings, key, to.parse().unwrap())));
        let scratch = &mut Scratch::default();
        let verdict = Prover::new(body.clone()).with_budget(200_000).prove(&level, scratch);
        assert_eq!(verdict.name() == "completable", expected == "completable", "{name}: {verdict:?}");
        if let Some(witness) = verdict.witness() {
            assert!(wins(&body, &level, witness), "{name}: {witness}");
            won += 1;
        }
    }
    assert_eq!(won, 12);
}
