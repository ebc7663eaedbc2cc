//! A grid's numbers as text, which is most of every exported level.

use std::fmt::Write;

/// With commas in a row, and `between` between rows.
pub(super) fn numbers<N: Copy + PartialEq + Into<i64>>(cells: &[N], width: usize, between: &str) -> String {
    let mut text = String::with_capacity(3 * cells.len());
    for (y, row) in cells.chunks(width.max(1)).enumerate() {
        text += if y > 0 { between } else { "" };
        // Levels are mostly runs of one tile, which can be copied in doubling lengths.
        for run in row.chunk_by(N::eq) {
            let start = text.len();
            match run[0].into() {
                digit @ 0..10 => text.push(char::from(b'0' + digit as u8)),
                number => _ = write!(text, "{number}"),
            }
            text.push(',');
            let end = start + (text.len() - start) * run.len();
            while text.len() < end {
                text.extend_from_within(start..text.len().min(start + end - text.len()));
            }
        }
        text.pop();
    }
    text
}

#[test]
fn runs_of_any_length_are_written_as_single_numbers_would_be() {
    let cells: Vec<_> = (0..40).flat_map(|length| vec![length * length - 1; length as usize]).collect();
    for width in [1, 7, 60, cells.len()] {
        let rows = cells.chunks(width).map(|row| row.iter().map(i32::to_string).collect::<Vec<_>>().join(","));
        assert_eq!(numbers(&cells, width, "|"), rows.collect::<Vec<_>>().join("|"));
    }
}
