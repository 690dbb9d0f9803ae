//! The rules of checkers in words, for any board and options.

use plyboard::{BoardSize, Captures, CheckersRules, Variant};

use crate::text::counted;

/// The text of `rules`, a paragraph for each subject.
pub fn paragraphs(rules: CheckersRules) -> Vec<String> {
    let mut paragraphs = vec![aim(rules).into(), moving(rules), capturing(rules)];
    if rules.has_flying_kings() {
        paragraphs.push(capturing_by_kings(rules));
    }
    if let Some(moves) = rules.move_limit() {
        paragraphs.push(format!("The game is drawn after {} each.", counted(moves, "move")));
    }
    if has_long_jumps(rules) {
        let stalling = stalling(rules);
        paragraphs
            .push(format!("It is a draw when a position occurs three times, or after {stalling}."));
    }
    paragraphs
}

/// The run of quiet moves that draws a game on 6x6 or 8x8.
pub fn stalling(rules: CheckersRules) -> String {
    let moves = rules.no_progress_plies() / 2;
    format!("{moves} moves each with no capture and no move by a man")
}

/// Whether the board has room for a second jump. 4x4 has none.
fn has_long_jumps(rules: CheckersRules) -> bool {
    rules.size() != BoardSize::Four
}

/// How the game is won.
fn aim(rules: CheckersRules) -> &'static str {
    if rules.is_giveaway() {
        "This is giveaway: you win if you have no move on your turn, because all your pieces are \
         captured or blocked."
    } else {
        "Leave your opponent with no move, by capturing or blocking every piece."
    }
}

/// How pieces move when they capture nothing.
fn moving(rules: CheckersRules) -> String {
    let king = if rules.has_flying_kings() {
        "flies any distance along a free diagonal, in any direction"
    } else {
        "also goes backward"
    };
    format!(
        "A man steps one square diagonally forward. On the far row it becomes a king, which {king}."
    )
}

/// How pieces capture, and when they have to.
fn capturing(rules: CheckersRules) -> String {
    let mut text =
        String::from("Capture by jumping over an enemy piece onto the empty square behind it.");
    if rules.has_backward_captures() {
        text += " A man may jump backward too.";
    }
    text += match rules.captures() {
        Captures::Optional => " Jumping is optional.",
        Captures::Longest => {
            " Jumping is compulsory, and you must take the most pieces that you can."
        }
        _ => " Jumping is compulsory.",
    };
    if has_long_jumps(rules) {
        text += " A piece that can jump again must go on";
        text += if rules.variant() == Variant::Russian {
            ". A man that reaches the far row is crowned at once, and goes on as a king."
        } else if rules.has_backward_captures() {
            ". A man is crowned only if its move ends on the far row."
        } else {
            ", unless it was just crowned."
        };
    }
    text
}

/// How flying kings capture.
fn capturing_by_kings(rules: CheckersRules) -> String {
    let mut text = String::from(
        "A king takes a lone piece at any distance, and lands on any free square behind it.",
    );
    if has_long_jumps(rules) {
        text += " It must land where it can go on, if it can. Taken pieces are in the way until the \
                 move ends.";
    }
    text
}
