//! What a move is aimed at, and what lies at the ends of the stretch that it starts from.

use super::attempts::Target;
use crate::platformer::body::{Leeway, State};
use crate::platformer::span::Span;
use crate::platformer::stretches::flights::Link;
use crate::platformer::stretches::graph::Graph;
use crate::platformer::stretches::map::{Sort, Stretch};

/// In rows.
const HIGHEST_LIP: i64 = 16;

/// Where the feet must get to for a link.
pub(super) fn target(graph: &Graph, from: &Stretch, state: &State, link: Link) -> Target {
    let (body, tile) = (graph.world.body, graph.world.body.tile);
    match (link, link.cell()) {
        (Link::Stretch(to), _) => {
            let Stretch { sort, row, x, columns } = &graph.map.stretches[to as usize];
            let is_planks = || graph.map.cells.planks.row(*row).first_clear(columns.clone()) == columns.end;
            let x = if *sort == Sort::Rung { Span::new(columns.start * tile, columns.end * tile - 1) } else { *x };
            Target { x, y: row * tile, sort: Some(*sort), is_open_below: *sort == Sort::Rung || is_planks() }
        }
        (_, Some(cell)) => {
            let (left, bottom) = (i64::from(cell.x) * tile, (i64::from(cell.y) + 1) * tile);
            let y = if bottom >= state.y { bottom } else { state.y.min(bottom + body.height - body.px) };
            Target {
                x: Span::new(left - body.half_width + 1, left + tile + body.half_width - 1),
                y,
                sort: None,
                is_open_below: true,
            }
        }
        (_, None) => {
            let x = Span::new(from.x.min - 2 * tile, from.x.max + 2 * tile);
            Target { x, y: state.y + 4 * tile, sort: None, is_open_below: false }
        }
    }
}

/// The height of the solids and hazards that stand at one end of a floor.
pub(super) fn lip(graph: &Graph, from: &Stretch, side: i64) -> i64 {
    let (cells, body) = (&graph.map.cells, graph.world.body);
    let column =
        graph.world.cell_at(if side > 0 { from.x.max + body.half_width } else { from.x.min - body.half_width - 1 });
    let stands = |up: &i64| cells.solids.row(from.row - up).has(column) || cells.hazards.row(from.row - up).has(column);
    (1..=HIGHEST_LIP).take_while(|_| from.sort == Sort::Floor).take_while(stands).count() as i64 * body.tile
}

/// The first part of a stretch over `x` in which the box is on planks alone.
pub(super) fn planks_over(graph: &Graph, from: &Stretch, x: Span, margin: i64) -> Option<Span> {
    let (tile, half_width) = (graph.world.body.tile, graph.world.body.half_width);
    graph.map.cells.planks.row(from.row).runs(from.columns.clone()).find_map(|columns| {
        let left = if columns.start == from.columns.start { from.x.min } else { columns.start * tile + half_width };
        let right = if columns.end == from.columns.end { from.x.max } else { columns.end * tile - half_width };
        x.within(left + margin, right - margin)
    })
}

/// Whether every stand-in wins by going on past the `end` of a stretch, before it has left the ground.
pub(super) fn walks_into_goal(
    graph: &Graph,
    from: &Stretch,
    (end, side): (i64, i64),
    margin: i64,
    leeway: &Leeway,
) -> bool {
    let (body, y) = (graph.world.body, from.row * graph.world.body.tile);
    let front = end + side * body.half_width;
    let column = (front + side.min(0)).div_euclid(body.tile);
    let is_clear = |row| !graph.map.cells.obstacles.row(row).has(column);
    front % body.tile == 0
        && margin + body.run_speed < body.half_width.min(body.tile / 2)
        && graph.world.has_goal_in(column * body.tile..(column + 1) * body.tile, y - body.height + leeway.shorter..y)
        && (from.row - graph.map.cells.box_rows..from.row).all(is_clear)
}
