//! The house rules of checkers in words: the name of a game under them, and its type in a file.

use plyboard::{BoardSize, CheckersRules, Variant};

/// The type number of each variant in the PDN standard.
pub const TYPE_NUMBERS: [(Variant, &str); 4] = [
    (Variant::English, "21"),
    (Variant::Pool, "23"),
    (Variant::Russian, "25"),
    (Variant::Brazilian, "26"),
];

/// `rules` with the captures and the move limit that are usual for their board and variant.
pub fn family(rules: CheckersRules) -> CheckersRules {
    let named = CheckersRules::new(rules.size()).with_variant(rules.variant());
    named
        .with_flying_kings(rules.has_flying_kings())
        .with_backward_captures(rules.has_backward_captures())
        .with_giveaway(rules.is_giveaway())
}

/// The name of the game under `rules`, such as `Russian draughts` or `4x4 checkers with flying kings`.
/// Puzzle progress is filed under it, so it cannot change.
pub fn game_name(rules: CheckersRules) -> String {
    let is_english = rules.variant() == Variant::English;
    let mut name = String::new();
    if is_english || rules.size() != BoardSize::Eight {
        name += &format!("{0}x{0} ", rules.size().width());
    }
    if rules.is_giveaway() {
        name += "giveaway ";
    }
    if !is_english {
        // Such a variant always has the other two house rules, so its name says enough.
        return name + &rules.variant().to_string();
    }
    name + match (rules.has_flying_kings(), rules.has_backward_captures()) {
        (false, false) => "checkers",
        (true, false) => "checkers with flying kings",
        (false, true) => "checkers with backward captures",
        (true, true) => "checkers with flying kings and backward captures",
    }
}

/// The value of the `GameType` tag for `rules`. On 8x8 the type number says it all. A smaller board
/// adds the colour that starts, the size, the notation, and whether its near left corner is unused.
pub fn game_type(rules: CheckersRules) -> String {
    let variant = rules.variant();
    let number = type_number(variant);
    let colour = if variant.white_starts() { "W" } else { "B" };
    match rules.size() {
        BoardSize::Four => format!("{number},{colour},4,4,A0,1"),
        BoardSize::Six => format!("{number},{colour},6,6,A0,0"),
        _ => number.into(),
    }
}

/// The type number of `variant` in the PDN standard.
pub fn type_number(variant: Variant) -> &'static str {
    let found = TYPE_NUMBERS.into_iter().find(|&(other, _)| other == variant);
    found.map_or("", |(_, number)| number)
}
