use super::arc::{Arc, clearance};
use crate::platformer::body::{Body, Divisor, Leeway};

/// A body's arcs, and what else a run at full speed needs to know of it.
#[derive(Clone, Debug)]
pub(super) struct RunTables {
    pub fall: Arc,
    /// The lowest first.
    pub jumps: Vec<Arc>,
    /// The room kept from every wall and edge: what a press one tick early or late would take.
    pub margin: i64,
    /// The height that a goal must be within.
    pub least_height: i64,
    /// The ticks for which the keys are held after a win, for an engine that is behind.
    pub overrun: i64,
    /// The rows above a floor that a running body needs.
    pub headroom: i32,
    /// Turns a length into ticks.
    pub per_step: Divisor,
    /// Ticks to cross a tile.
    pub ticks_per_tile: i64,
    /// The columns that a full jump spans.
    pub jump_columns: i32,
}

impl RunTables {
    /// With a `leeway`, its moves suit the stand-ins too.
    pub fn new(body: &Body, holds: &[u32], leeway: Option<&Leeway>) -> Option<Self> {
        // A setting that changes a run, other than through `Body::control`, must show here.
        #[rustfmt::skip]
        let Body {
            px, tile, run_speed, gravity, max_fall, jump_speed,
            settings: _, hz: _, half_width: _, height: _, stride: _, ground_accel: _, ground_decel: _, air_accel: _,
            air_decel: _, fall_gravity: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _, lock_ticks: _,
            air_jumps: _, wall_slide_speed: _, wall_jump: _, climb_speed: _, edges: _, quirks: _,
        } = *body;
        // Stepping off a ledge must not snap the body down to the next row.
        let steps_off_cleanly = gravity.min(max_fall) + run_speed + 3 * px < tile;
        if !steps_off_cleanly || run_speed * 1024 < tile || jump_speed > tile || max_fall > 2 * tile {
            return None;
        }
        let margin = run_speed.max(px + 1);
        let arc =
            |hold| leeway.map_or_else(|| Arc::new(body, hold, margin), |it| Arc::with_room(body, it, hold, margin));
        let jumps: Vec<_> = holds.iter().map(|&hold| arc(hold)).collect();
        let jump_columns = (jumps.last()?.above.first()?.end * run_speed / tile + 1) as i32;
        Some(Self {
            fall: arc(0),
            jumps,
            margin,
            least_height: body.height - leeway.map_or(0, |it| it.shorter),
            overrun: tile / run_speed / 2 + leeway.map_or(0, |_| margin / run_speed + 1),
            headroom: ((clearance(body, 0) - 1) / tile + 1) as i32,
            per_step: Divisor::new(run_speed),
            ticks_per_tile: tile / run_speed,
            jump_columns,
        })
    }
}
