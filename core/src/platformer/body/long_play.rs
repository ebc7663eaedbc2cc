//! Plays a whole witness. Most of its ticks are a steady run on solid ground, which is read only once.

use super::{Inputs, Keys, Outcome, State, World};
use crate::Shape;
use crate::map::shape::is_open;

impl World<'_> {
    /// How a run stands when `inputs` or the run end, with the very results of [`World::tick`].
    pub(crate) fn play(&self, state: &mut State, inputs: &Inputs) -> Outcome {
        for (keys, ticks) in inputs.words() {
            let (mut left, only_steers) = (i64::from(ticks), keys == Keys::towards(keys.direction()));
            while left > 0 {
                let before = (only_steers && state.grounded && state.vx != 0).then(|| state.shifted(state.vx, 0));
                let outcome = self.tick::<true>(state, keys);
                if outcome != Outcome::Running {
                    return outcome;
                }
                // A tick that has changed nothing but x does the same again.
                let steady = if before == Some(*state) { self.ticks_of_open_road(state, left - 1) } else { 0 };
                (state.x, left) = (state.x + steady * state.vx, left - 1 - steady);
            }
        }
        Outcome::Running
    }

    /// For how many ticks, up to `most`, a running box has solids below it and nothing but open cells around.
    fn ticks_of_open_road(&self, state: &State, most: i64) -> i64 {
        let (body, level, side, row) = (self.body, self.level, state.vx.signum(), self.cell_at(state.y));
        let tall = body.height.max(body.stride + body.gravity.max(body.fall_gravity) + 1);
        let (rows, front) = (self.cells_over(state.y - tall..state.y), body.half_width + body.px);
        let is_road = |&column: &i64| {
            let shape = |row: i64| level.shape(column as i32, row as i32);
            (0..level.grid.width() as i64).contains(&column)
                && shape(row) == Shape::Solid
                && rows.clone().all(|row| row >= 0 && is_open(shape(row)))
                && !self.has_goal_in(column * body.tile..(column + 1) * body.tile, state.y - tall..state.y)
        };
        let [first, last] = [state.x - side * front, state.x + most * state.vx + side * front].map(|x| self.cell_at(x));
        let road = (0..=(last - first).abs()).map(|count| first + side * count).take_while(is_road).last();
        let end = road.filter(|_| row * body.tile == state.y).map(|column| (column + side.max(0)) * body.tile);
        end.map_or(0, |end| (((end - state.x) * side - front) / state.vx.abs()).clamp(0, most))
    }
}
