//! What is drawn over a level. Each sign has an outline of its own, so that none is told by colour alone.

use serde::{Deserialize, Serialize};
use tileproof_core::{Cell, FindingKind};

use super::canvas::{INK, PAPER, mix};
use super::palette::SKY;
use super::{Area, Canvas, Rgb, View, things};

const BLUE: Rgb = [0x15, 0x4f, 0xd6];
const RED: Rgb = [0xd4, 0x14, 0x2c];
const PURPLE: Rgb = [0x7a, 0x1f, 0xb8];
const AMBER: Rgb = [0xe0, 0x70, 0x00];
const GREEN: Rgb = [0x00, 0x7d, 0x45];
const GLOW: Rgb = [0xff, 0xe8, 0x73];
const DASH_LENGTH: f32 = 0.4;
const SAMPLE_SCALE: usize = 20;

/// Declares each sign with what a key calls it.
macro_rules! signs {
    ($($(#[$doc:meta])* $sign:ident: $meaning:literal,)+) => {
        /// Result files store these by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(crate) enum Sign { $($(#[$doc])* $sign),+ }

        impl Sign {
            pub(crate) const ALL: [Self; [$($meaning),+].len()] = [$(Self::$sign),+];

            pub(crate) fn meaning(self) -> &'static str {
                match self { $(Self::$sign => $meaning),+ }
            }
        }
    };
}

signs! {
    Spawn: "spawn",
    Goal: "goal",
    Reachable: "reached",
    Route: "route",
    Missed: "missed jump",
    Stop: "progress ends",
    Trap: "trap",
    OutOfReach: "out of reach",
    Finding: "finding",
    /// Neither reached nor ruled out.
    Possible: "not ruled out",
    Item: "item",
    Door: "door",
    OpenedDoor: "door that opens",
    Switch: "switch",
    SwitchedWall: "switched wall",
    Portal: "portal",
    OneWay: "one way",
    Filled: "solid to add",
    Cleared: "cell to clear",
}

impl Sign {
    pub(crate) fn of(finding: FindingKind) -> Self {
        match finding {
            FindingKind::SoftLock | FindingKind::DeadEnd => Self::Trap,
            FindingKind::UnreachablePlatform | FindingKind::UnreachablePickup | FindingKind::UnreachableArea => {
                Self::OutOfReach
            }
            _ => Self::Finding,
        }
    }

    /// Itself against the sky, for a key.
    pub(crate) fn sample(self) -> Canvas {
        let view = View { area: Area { corner: [0, 0], size: [2, 1] }, scale: SAMPLE_SCALE };
        let mut canvas = view.canvas(SKY);
        match self {
            Self::Route | Self::Missed => self.draw_path(&mut canvas, view, &[[0.1, 0.5], [1.9, 0.5]]),
            Self::Reachable | Self::Possible => {
                (0..2).for_each(|x| self.draw_in_cell(&mut canvas, view, Cell::new(x, 0)))
            }
            _ => self.paint(&mut canvas, [SAMPLE_SCALE / 2, 0], SAMPLE_SCALE),
        }
        canvas
    }

    pub(super) fn draw_in_cell(self, canvas: &mut Canvas, view: View, cell: Cell) {
        if let Some(corner) = view.corner_of(cell) {
            self.paint(canvas, corner, view.scale);
        }
    }

    fn paint(self, canvas: &mut Canvas, corner: [usize; 2], scale: usize) {
        if let Self::Reachable | Self::Possible = self {
            let opacity = if self == Self::Reachable { 160 } else { 60 };
            canvas.shade(corner, [scale; 2], |_, _, pixel| *pixel = mix(*pixel, GLOW, opacity));
        }
        canvas.paint_cell(corner, scale, |x, y| self.color_at(x - 0.5, y - 0.5));
    }

    /// `x` and `y` run from -0.5 to 0.5.
    fn color_at(self, x: f32, y: f32) -> Option<Rgb> {
        let (radius, edge, diamond) = (x.hypot(y), x.abs().max(y.abs()), x.abs() + y.abs());
        let on = |is_symbol: bool, color: Rgb| if is_symbol { PAPER } else { color };
        match self {
            Self::Spawn => (radius < 0.5).then(|| on(x > -0.17 && y.abs() < (0.33 - x) * 0.55, BLUE)),
            Self::Goal => Some(on(edge < 0.44 && ((x * 4.0).floor() + (y * 4.0).floor()) % 2.0 == 0.0, INK)),
            Self::Reachable => (edge < 0.07).then(|| mix(GLOW, INK, 110)),
            Self::Stop => (radius < 0.52).then(|| on(edge < 0.26 && (x.abs() - y.abs()).abs() < 0.1, RED)),
            Self::Trap => Some(on(edge < 0.4 && y > -0.25 && x.abs() < (0.33 - y) * 0.55, PURPLE)),
            Self::OutOfReach => (edge > 0.38 || (x + y).abs() < 0.1).then_some(PURPLE),
            Self::Finding => {
                (diamond < 0.62).then(|| on(x.abs() < 0.08 && y.abs() < 0.32 && !(0.08..0.17).contains(&y), AMBER))
            }
            Self::Filled => Some(on(edge > 0.45 || (edge < 0.28 && x.abs().min(y.abs()) < 0.08), GREEN)),
            Self::Cleared => Some(on(edge < 0.38 && (x.abs() > 0.24 || y.abs() > 0.07), GREEN)),
            Self::Possible => ((x + y).abs() < 0.03).then(|| mix(SKY, INK, 45)),
            Self::Route | Self::Missed => None,
            Self::Item
            | Self::Door
            | Self::OpenedDoor
            | Self::Switch
            | Self::SwitchedWall
            | Self::Portal
            | Self::OneWay => things::color_at(self, things::COLORS[0], (x, y)),
        }
    }

    /// A ring that leads the eye to one cell of a wide picture.
    pub(super) fn draw_ring(self, canvas: &mut Canvas, view: View, cell: Cell) {
        const STEPS: usize = 32;
        let place = |step| {
            let (sine, cosine) = (step as f32 * std::f32::consts::TAU / STEPS as f32).sin_cos();
            [cell.x as f32 + 0.5 + 1.3 * cosine, cell.y as f32 + 0.5 + 1.3 * sine]
        };
        self.draw_path(canvas, view, &(0..=STEPS).map(place).collect::<Vec<_>>());
    }

    /// A line through places that are measured in cells.
    pub(super) fn draw_path(self, canvas: &mut Canvas, view: View, places: &[[f32; 2]]) {
        let color = match self {
            Self::Missed | Self::Stop => RED,
            Self::Trap | Self::OutOfReach => PURPLE,
            Self::Finding => AMBER,
            Self::Filled | Self::Cleared => GREEN,
            _ => BLUE,
        };
        let pieces = if self == Self::Missed { dashes(places) } else { places.array_windows().copied().collect() };
        let radius = (view.scale as f32 / 14.0).max(0.8);
        for (radius, color) in [(radius + 1.0, PAPER), (radius, color)] {
            pieces.iter().for_each(|&[from, to]| canvas.stroke(view.point(from), view.point(to), radius, color));
        }
    }
}

fn dashes(places: &[[f32; 2]]) -> Vec<[[f32; 2]; 2]> {
    let (mut pieces, mut travelled) = (Vec::new(), 0.0);
    for &[from, to] in places.array_windows() {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let parts = (length * 8.0 / DASH_LENGTH).ceil().min(1024.0);
        let at = |part: f32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part / parts);
        for part in (0..parts as u32).map(|part| part as f32) {
            if travelled % (1.8 * DASH_LENGTH) < DASH_LENGTH {
                pieces.push([at(part), at(part + 1.0)]);
            }
            travelled += length / parts;
        }
    }
    pieces
}
