//! The pictures that go with the rules: a small board before a move, and after it.

/// The blank columns between two figures.
const GAP: &str = "    ";
/// What stands between the two boards of a figure.
const ARROW: &str = " -> ";

/// A picture of one rule.
pub struct Figure {
    pub caption: String,
    /// The board before the move, as lines of ASCII.
    pub before: String,
    /// The board after the move.
    pub after: String,
}

impl Figure {
    /// The caption and then the boards: side by side if that fits in `width`, and else one below the other.
    fn lines(&self, width: usize) -> Vec<String> {
        let before: Vec<String> = self.before.lines().map(String::from).collect();
        let after: Vec<String> = self.after.lines().map(String::from).collect();
        let mut arrow = vec![String::new(); before.len() / 2];
        arrow.push(ARROW.into());

        let mut boards = beside(&beside(&before, "", &arrow), "", &after);
        if width_of(&boards) > width {
            boards = [before, vec![ARROW.into()], after].concat();
        }
        boards.insert(0, self.caption.clone());
        boards
    }
}

/// The lines of all the `figures`, as many side by side as fit in `width` columns. A blank line stands
/// above each row of them.
pub fn lines(figures: &[Figure], width: usize) -> Vec<String> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for figure in figures {
        let block = figure.lines(width);
        if let Some(row) = rows.last_mut()
            && width_of(row) + GAP.len() + width_of(&block) <= width
        {
            *row = beside(row, GAP, &block);
        } else {
            rows.push(block);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        lines.push(String::new());
        lines.extend(row.iter().map(|line| line.trim_end().to_owned()));
    }
    lines
}

/// The length of the longest of these `lines`.
fn width_of(lines: &[String]) -> usize {
    lines.iter().map(String::len).max().unwrap_or(0)
}

/// The lines of `left`, all made as wide as the widest, then a `gap`, and then the lines of `right`.
fn beside(left: &[String], gap: &str, right: &[String]) -> Vec<String> {
    let width = width_of(left);
    let mut lines = Vec::new();
    for row in 0..left.len().max(right.len()) {
        let left_part = left.get(row).map_or("", String::as_str);
        let right_part = right.get(row).map_or("", String::as_str);
        lines.push(format!("{left_part:<width$}{gap}{right_part}"));
    }
    lines
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;
    use plyboard::{BoardSize, Checkers, CheckersRules, Kalah};

    use super::*;
    use crate::rules::Playable;

    #[test]
    fn each_game_has_three_figures_that_fit_any_window() {
        let checkers = |size| Checkers::new(CheckersRules::new(size)).figures();
        let mut games =
            Vec::from([BoardSize::Four, BoardSize::Six, BoardSize::Eight].map(checkers));
        games.push(Kalah::default().figures());
        let mut all_lines = Vec::new();
        for figures in games {
            assert_eq!(figures.len(), 3);
            for width in 36..80 {
                assert!(width_of(&lines(&figures, width)) <= width, "{width}");
            }
            all_lines.extend(lines(&figures, 76));
        }
        assert_snapshot!("figures", all_lines.join("\n"));
    }
}
