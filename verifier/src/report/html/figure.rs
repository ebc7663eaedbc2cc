//! A level on the page: its overview, a close-up that can go anywhere in it, the player and the key.

use maud::{Markup, html};
use tileproof_core::Cell;

use super::album::{Drawn, data_url};
use super::line;
use super::scene::Scene;
use super::take::Take;
use crate::base::count;
use crate::picture::{Area, Illustration, Route, Sign};

/// A level with no more columns fits the close-up even on a phone.
const COLUMNS_ON_A_PHONE: u32 = 14;
/// How many times as wide as it is high a thumbnail may be, and how many times as high as wide.
const THUMBNAIL_RATIOS: [u32; 2] = [6, 2];

pub(super) fn figure(drawn: &Drawn<'_>, scene: &Scene<'_>) -> Markup {
    let Drawn { id, illustration: Illustration { record, size, overview, close_up, signs, .. } } = drawn;
    let (name, whole, bounds) = (line(&record.title()), Area { corner: [0, 0], size: *size }, bounds(drawn));
    let start = scene.take.as_ref().map(|take| take.route.start());
    let middle = || Cell::new((size[0] / 2) as i32, (size[1] / 2) as i32);
    let focus = scene.at.map(|[x, y]| Cell::new(x, y)).or(start).unwrap_or_else(middle);
    let close = whole.around(focus, Illustration::CLOSE_UP);
    let [columns, rows] = overview.area.size;
    let shape = match () {
        () if close == whole => "small",
        () if columns >= 3 * rows => "wide",
        () if rows >= 2 * columns => "tall",
        () => "square",
    };
    let marks = html! {
        path.gone {}
        use.take href=[scene.take.as_ref().map(|take| format!("#{}", take.id))] {}
        circle.ring cx=(f64::from(focus.x) + 0.5) cy=(f64::from(focus.y) + 0.5) r=(if scene.at.is_some() { "1.3" } else { "0" }) {}
        rect.body {}
    };
    let frame =
        html! { rect.camera x=(close.corner[0]) y=(close.corner[1]) width=(close.size[0]) height=(close.size[1]) {} };
    let has_things = !record.story.is_empty() || Take::all(drawn).any(|take| !take.route.events.is_empty());
    html! {
        figure.level data-map=(id) data-scene=(scene.json()) data-extent=(serde_json::json!({ "size": size, "bounds": bounds })) {
            .views.(shape) style={ "--ratio:" (columns) "/" (rows) ";--across:" (bounds[0][1] - bounds[0][0]) ";--down:" (bounds[1][1] - bounds[1][0]) } {
                @if close != whole || size[0] > COLUMNS_ON_A_PHONE {
                    .overview tabindex="0" role="img" aria-label={ "The map of " (name) ". Arrow keys move the close-up" } {
                        svg.map viewBox=(view_box(overview.area)) {
                            use href={ "#" (id) } {}
                            (marks)
                            // Dark dashes on a white line show against any tile.
                            (frame) (frame)
                        }
                    }
                }
                .screen {
                    canvas {}
                    svg.close viewBox=(view_box(close)) role="img" aria-label={ "A close-up of " (name) } {
                        g.still { use href={ "#" (id) } {} @if close_up.is_some() { use href={ "#" (id) "-close" } {} } }
                        (marks)
                    }
                    p.ending role="status" {}
                }
            }
            @if Take::all(drawn).next().is_some() {
                .player hidden {
                    button type="button" { "Play" } input type="range" aria-label="Tick";
                    p { strong.title {} " " span.clock {} " " span.place.quiet {} }
                    @if has_things { p.hand {} }
                }
            }
            figcaption {
                @for sign in signs { span.sign.(sign_class(*sign)) { (sign.meaning()) } }
                span.quiet {
                    (count(size[0].into())) " × " (count(size[1].into())) " cells"
                    @if *size != overview.area.size {
                        @let [left, top] = overview.area.corner;
                        ", of which the overview has those from (" (left) ", " (top) ") to (" (left + columns - 1) ", " (top + rows - 1) ")"
                    }
                }
            }
        }
    }
}

/// Of a very wide or tall level it has only the part around the start, which says more than a sliver of all.
pub(super) fn thumbnail(drawn: &Drawn<'_>) -> Markup {
    let (Illustration { size, overview, .. }, take) = (drawn.illustration, Take::own(drawn));
    let [columns, rows] = overview.area.size;
    let most = [rows * THUMBNAIL_RATIOS[0], columns * THUMBNAIL_RATIOS[1]];
    let most = [0, 1].map(|axis| most[axis].max(Illustration::CLOSE_UP[axis]));
    let area = overview.area.around(take.as_ref().map(|take| take.route.start()).unwrap_or_default(), most);
    html! {
        span.thumbnail.wide[area.size[0] > 3 * area.size[1]] {
            svg viewBox=(view_box(area)) style={ "--ratio:" (area.size[0]) "/" (area.size[1]) } aria-hidden="true" {
                use href={ "#" (drawn.id) } {}
                @if let Some(take) = take { use.take href={ "#" (take.id) } {} }
            }
            @if area.size != *size { span.quiet { "Part of " (count(size[0].into())) " × " (count(size[1].into())) " cells" } }
        }
    }
}

/// The columns and the rows, each from and to, that hold the level and wherever a body goes outside it.
fn bounds(drawn: &Drawn<'_>) -> [[i32; 2]; 2] {
    let mut bounds = drawn.illustration.size.map(|cells| [0, cells as i32]);
    for Route { places, body, .. } in Take::all(drawn).map(|take| take.route) {
        for (place, axis) in places.iter().flat_map(|place| [(place, 0), (place, 1)]) {
            // Rounding must not put a body that touches an edge outside it.
            let reach = body[axis] / 2 - 2;
            let [low, high] =
                [-reach, reach].map(|side| place[axis].saturating_add(side).div_euclid(Route::PARTS_OF_A_CELL));
            if low < 0 {
                bounds[axis][0] = bounds[axis][0].min(low - 1);
            }
            if high >= drawn.illustration.size[axis] as i32 {
                bounds[axis][1] = bounds[axis][1].max(high + 2);
            }
        }
    }
    bounds
}

fn view_box(Area { corner: [left, top], size: [columns, rows] }: Area) -> String {
    format!("{left} {top} {columns} {rows}")
}

fn sign_class(sign: Sign) -> String {
    format!("sign{}", sign as u8)
}

/// The style rules that put a sample of each sign in a key.
pub(super) fn key_styles() -> String {
    let rule = |sign: Sign| {
        format!(".{}::before{{background-image:url({})}}", sign_class(sign), data_url(&sign.sample().png()))
    };
    Sign::ALL.map(rule).concat()
}
