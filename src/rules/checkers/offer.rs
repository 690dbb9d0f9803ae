//! The boards, the rule options and the ballots of checkers.

use anyhow::bail;
use plyboard::{BoardSize, Captures, Checkers, CheckersRules};
use serde_json::Value;

use crate::rules::any::GameKind;
use crate::rules::offer::{
    BallotSource, BoardInfo, GameInfo, LadderRatings, MOVE_LIMIT, Offered, RuleOption,
    unknown_value,
};
use crate::text::number;

const FOUR: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Four),
    name: "4x4 checkers",
    short_name: "4x4",
    size: Some(4),
    game_type: Some("21,B,4,4,A0,1"),
    start: || Checkers::new(CheckersRules::new(BoardSize::Four)).any(),
    ladders: &[
        LadderRatings {
            rungs: [800, 840, 852, 870, 893, 914, 935, 953, 966, 972],
            levels: [351, 442, 826, 940, 972],
            newcomer: 852,
            spread: 150.0,
        },
        LadderRatings {
            rungs: [477, 557, 631, 691, 746, 798, 832, 875, 922, 982],
            levels: [351, 442, 826, 940, 972],
            newcomer: 477,
            spread: 150.0,
        },
    ],
    stalled_moves: Some(4),
    is_played_perfectly: true,
    next: Some(GameKind::Checkers(BoardSize::Six)),
    about_ballots: "A new set-up each time: a draw, if both sides are careful.",
};

const SIX: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Six),
    name: "6x6 checkers",
    short_name: "6x6",
    size: Some(6),
    game_type: Some("21,B,6,6,A0,0"),
    start: || Checkers::new(CheckersRules::new(BoardSize::Six)).any(),
    ladders: &[LadderRatings {
        rungs: [800, 888, 973, 1069, 1146, 1222, 1315, 1409, 1510, 1597],
        levels: [-41, 762, 1089, 1342, 1611],
        newcomer: 973,
        spread: 318.8,
    }],
    stalled_moves: Some(10),
    is_played_perfectly: false,
    next: Some(GameKind::Checkers(BoardSize::Eight)),
    about_ballots: "A new opening each time, which is proved to be a draw.",
};

const EIGHT: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Eight),
    name: "8x8 checkers",
    short_name: "8x8",
    size: Some(8),
    game_type: Some("21"),
    start: || Checkers::new(CheckersRules::new(BoardSize::Eight)).any(),
    ladders: &[LadderRatings {
        rungs: [800, 958, 1135, 1351, 1547, 1718, 1898, 2087, 2256, 2424],
        levels: [-144, 875, 1381, 1623, 2644],
        newcomer: 1135,
        spread: 649.6,
    }],
    stalled_moves: Some(20),
    is_played_perfectly: false,
    next: None,
    about_ballots: "One of the three-move openings of tournament play.",
};

/// The rule options. Each has a case in `option` and in `start_with` below.
const OPTIONS: &[RuleOption] = &[
    RuleOption {
        name: "captures",
        tag: Some("PlyboardCaptures"),
        label: "Captures",
        offers: &["optional", "forced"],
    },
    RuleOption { name: MOVE_LIMIT, tag: Some("PlyboardMoveLimit"), label: "Limit", offers: &[] },
];

impl Offered for Checkers {
    const INFO: GameInfo = GameInfo {
        name: "checkers",
        key: "checkers",
        boards: &[FOUR, SIX, EIGHT],
        options: OPTIONS,
        lessons: include_str!("lessons.json"),
    };

    /// The board of this position's size.
    fn board(&self) -> &'static BoardInfo {
        match self.rules().size() {
            BoardSize::Four => &FOUR,
            BoardSize::Six => &SIX,
            _ => &EIGHT,
        }
    }

    /// The position with the men on their starting squares, under this position's rules.
    fn fresh(&self) -> Self {
        Checkers::new(self.rules())
    }

    /// The value of the checkers option `name`. With no move limit, that option is null.
    fn option(&self, name: &str) -> Option<Value> {
        let rules = self.rules();
        match name {
            "captures" if rules.captures() == Captures::Forced => Some("forced".into()),
            "captures" => Some("optional".into()),
            MOVE_LIMIT => Some(rules.move_limit().into()),
            _ => None,
        }
    }

    /// The start on this board, with the checkers option `name` changed to what `text` says.
    fn start_with(&self, name: &str, text: &str) -> anyhow::Result<Self> {
        let rules = self.rules();
        let changed = match (name, text.to_lowercase().as_str()) {
            ("captures", "forced") => rules.with_captures(Captures::Forced),
            ("captures", "optional") => rules.with_captures(Captures::Optional),
            (MOVE_LIMIT, _) => rules.with_move_limit(number(text)?)?,
            _ => return Err(unknown_value(text)),
        };
        Ok(Checkers::new(changed))
    }

    /// Where the ballots of this board come from. `examples/ballots.rs` proves the list for 6x6, and
    /// the list for 8x8 is the American Checker Federation's.
    fn ballot_source(&self) -> anyhow::Result<BallotSource> {
        match self.rules().size() {
            BoardSize::Four => Ok(BallotSource::DrawnSetUps { pieces: 4..=6 }),
            BoardSize::Six if are_usual(self.rules()) => {
                Ok(BallotSource::Listed(include_str!("ballots-6x6.txt")))
            }
            BoardSize::Six => bail!("6x6 has ballots only with forced captures"),
            _ => Ok(BallotSource::Listed(include_str!("ballots-8x8.txt"))),
        }
    }
}

/// Whether `rules` are the usual ones of their board, apart from any move limit. What was proved or
/// built beforehand holds under no others.
pub fn are_usual(rules: CheckersRules) -> bool {
    let usual = CheckersRules::new(rules.size());
    match rules.move_limit() {
        Some(moves) => usual.with_move_limit(moves) == Ok(rules),
        None => usual == rules,
    }
}
