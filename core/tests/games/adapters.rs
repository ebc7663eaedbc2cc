//! The tests of an adapter find each kind of flaw, and no other.

use tileproof_core::internal::AdapterTest;

use crate::machine::{Flaw, Machine};
use crate::{settings, with_session};

#[test]
fn each_flaw_fails_its_own_test() {
    for (flaw, expected) in [
        (Flaw::None, [false; 3]),
        (Flaw::NoSaves, [false; 3]),
        (Flaw::NoState, [false; 3]),
        (Flaw::LeakyLoad, [false, true, false]),
        (Flaw::InexactState, [false, false, true]),
    ] {
        let mut failures = [0; 3];
        for seed in 0..30 {
            let machine = Machine::random(seed, flaw);
            with_session(
                &settings("a,b,c", true, 1.0, 2000),
                || machine.anew(),
                |session| {
                    let test = AdapterTest::new(session, seed, None).unwrap();
                    let tested = [
                        Some(test.repeats(session).unwrap()),
                        test.loads(session).unwrap(),
                        test.states(session).unwrap(),
                    ];
                    assert_eq!(
                        tested.each_ref().map(Option::is_none),
                        [false, flaw == Flaw::NoSaves, flaw == Flaw::NoState]
                    );
                    failures
                        .iter_mut()
                        .zip(tested)
                        .for_each(|(count, tested)| *count += usize::from(matches!(tested, Some(Err(_)))));
                },
            );
        }
        assert!(
            failures.iter().zip(expected).all(|(&count, fails)| if fails { count > 20 } else { count == 0 }),
            "{flaw:?}: {failures:?}"
        );
    }
}
