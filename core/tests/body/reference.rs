//! The body and the prover's witnesses against `replay.py`, an independent implementation of the same rules.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::body::{Body, Inputs, Keys};
use tileproof_core::prove::Prover;
use tileproof_core::{Generator, Level, Scratch, Seed};

use crate::common::{HARD_FOR_A_PLAIN_BOT, body, platformer, set};

/// Each setting that the tool has, with the least and the most that is drawn for it.
const RANGES: [(&str, f64, f64); 19] = [
    ("tile_size", 6.0, 32.0),
    ("width", 1.0, 30.0),
    ("height", 2.0, 34.0),
    ("run_speed", 30.0, 500.0),
    ("ground_accel", 100.0, 4000.0),
    ("ground_decel", 0.0, 4000.0),
    ("air_accel", 0.0, 3000.0),
    ("air_decel", 0.0, 3000.0),
    ("gravity", 300.0, 3000.0),
    ("fall_gravity", 300.0, 4000.0),
    ("max_fall", 40.0, 1200.0),
    ("jump_speed", 100.0, 700.0),
    ("jump_cut", 0.0, 1.0),
    ("coyote_time", 0.0, 0.3),
    ("jump_buffer", 0.0, 0.3),
    ("wall_slide_speed", 0.0, 120.0),
    ("wall_jump_x", 0.0, 400.0),
    ("wall_jump_y", 0.0, 500.0),
    ("wall_jump_lock", 0.0, 0.4),
];

/// The tool and the model must print the same: each tick's position to 0.0001 px, then the outcome.
/// Up to 100 Hz, that tells one unit from the next.
fn assert_same_path(level: &Level, inputs: &Inputs, settings: &[(&str, f64)], nudge: f64) -> String {
    let corpus = env::var_os("TILEPROOF_CORPUS").expect("TILEPROOF_CORPUS names the corpus");
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(thread::current().name().unwrap().replace("::", "-"));
    fs::write(&file, level.to_text()).unwrap();
    let mut tool = Command::new("python3");
    tool.arg(Path::new(&corpus).join("../tools/replay.py")).arg(&file).arg(inputs.to_string());
    tool.args(settings.iter().map(|(key, value)| format!("{key}={value}")));
    let printed = tool.args(["--trace", &format!("--nudge={nudge}")]).stdin(Stdio::null()).output().unwrap();
    let printed = String::from_utf8([printed.stdout, printed.stderr].concat()).unwrap();

    let body = body(|all| settings.iter().for_each(|&(key, value)| set(all, key, value)));
    let expected: Vec<_> = match body.replay_nudged(level, inputs, nudge) {
        Ok(replay) => {
            let end = replay.clone().finish();
            let path = replay.map(|frame| format!("{},{:.4},{:.4}", frame.tick, frame.x, frame.y));
            path.chain([format!("{} {}", end.outcome.name(), end.tick)]).collect()
        }
        Err(_) => vec!["the spawn is inside a wall".into()],
    };
    let mut lines = printed.lines();
    for line in &expected {
        assert_eq!(Some(&**line), lines.next(), "{tool:?}\n{}", level.to_text());
    }
    expected[expected.len() - 1].clone()
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// A walled room, strewn with every shape but the ladder, which the tool lacks.
    fn level(&mut self) -> Level {
        let (strewn, one_in) = (self.one_of(&["#-", "#/\\", "abcd#", "####---//\\\\abcdo^G"]), 2 + self.below(8));
        let mut text = String::new();
        for y in 0..12 {
            text.extend((0..16).map(|x| match (x, y) {
                (8, 5) => 'S',
                (7..=9, 3..=5) => '.',
                (0 | 15, _) | (3.., 11) => '#',
                _ if self.below(one_in) == 0 => self.one_of(strewn.as_bytes()).into(),
                _ => '.',
            }));
            text.push('\n');
        }
        Level::from_text(&text).unwrap()
    }

    /// About half of the settings, to three decimals so that they need rounding.
    fn settings(&mut self) -> Vec<(&'static str, f64)> {
        let hz = self.one_of(&[25.0, 30.0, 50.0, 60.0, 60.0, 75.0, 100.0]);
        let mut settings = vec![("hz", hz), ("air_jumps", self.below(3) as f64)];
        for (key, least, most) in RANGES {
            let thousandths = least * 1000.0 + self.below(((most - least) * 1000.0) as usize) as f64;
            settings.extend(self.one_of(&[None, Some((key, thousandths / 1000.0))]));
        }
        settings
    }

    fn inputs(&mut self) -> Inputs {
        let mut inputs = Inputs::default();
        for _ in 0..50 {
            let steering = self.one_of(&[Keys::LEFT, Keys::RIGHT, Keys::NONE, Keys::LEFT | Keys::RIGHT]);
            let button = self.one_of(&[Keys::NONE, Keys::NONE, Keys::JUMP, Keys::JUMP, Keys::DOWN]);
            inputs.push(steering | button, 1 + self.below(20) as u32);
        }
        inputs
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn random_levels_bodies_and_inputs_give_the_tools_positions() {
    let (mut dice, mut endings) = (Dice(Pcg32::new(1, 1)), Vec::new());
    for case in 0..150 {
        let settings = if case % 4 == 0 { Vec::new() } else { dice.settings() };
        endings.push(assert_same_path(&dice.level(), &dice.inputs(), &settings, dice.one_of(&[0.0, 0.5, -1.3])));
    }
    for (outcome, least) in [("running", 75), ("dead", 5), ("goal", 3)] {
        assert!(endings.iter().filter(|ending| ending.starts_with(outcome)).count() >= least, "{outcome}: {endings:?}");
    }
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn witnesses_win_in_the_tool_and_from_half_a_pixel_to_each_side() {
    let (prover, scratch) = (Prover::new(Body::default()), &mut Scratch::default());
    for generator in [platformer(false), platformer(true)] {
        for seed in (1..=6).map(Seed::from).chain(HARD_FOR_A_PLAIN_BOT.map(Seed::njin)) {
            let level = generator.generate(seed).unwrap();
            let verdict = prover.prove(&level, scratch);
            for nudge in [0.0, 0.5, -0.5] {
                let ending = assert_same_path(&level, verdict.witness().unwrap(), &[], nudge);
                assert!(ending.starts_with("goal"), "{seed:?} nudged by {nudge}: {ending}");
            }
        }
    }
}
