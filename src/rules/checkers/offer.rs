//! The boards, the rule options and the ballots of checkers.

use anyhow::ensure;
use plyboard::{BoardSize, Captures, Checkers, CheckersRules};
use serde_json::Value;

use super::house;
use crate::rules::any::{AnyPosition, GameKind};
use crate::rules::offer::{
    BallotSource, BoardInfo, GameInfo, LadderRatings, MOVE_LIMIT, Offered, RuleOption, VARIANT,
    unknown_value,
};
use crate::text::number;

const FOUR: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Four),
    name: "4x4 checkers",
    short_name: "4x4",
    size: Some(4),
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
            spread: 190.0,
        },
    ],
    is_played_perfectly: true,
    next: Some(GameKind::Checkers(BoardSize::Six)),
    about_ballots: "A new set-up each time: a draw, if both sides are careful.",
};

const SIX: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Six),
    name: "6x6 checkers",
    short_name: "6x6",
    size: Some(6),
    start: || Checkers::new(CheckersRules::new(BoardSize::Six)).any(),
    ladders: &[LadderRatings {
        rungs: [800, 888, 973, 1069, 1146, 1222, 1315, 1409, 1510, 1597],
        levels: [-41, 762, 1089, 1342, 1611],
        newcomer: 973,
        spread: 318.8,
    }],
    is_played_perfectly: false,
    next: Some(GameKind::Checkers(BoardSize::Eight)),
    about_ballots: "A new opening each time, which is proved to be a draw.",
};

const EIGHT: BoardInfo = BoardInfo {
    kind: GameKind::Checkers(BoardSize::Eight),
    name: "8x8 checkers",
    short_name: "8x8",
    size: Some(8),
    start: || Checkers::new(CheckersRules::new(BoardSize::Eight)).any(),
    ladders: &[LadderRatings {
        rungs: [800, 958, 1135, 1351, 1547, 1718, 1898, 2087, 2256, 2424],
        levels: [-144, 875, 1381, 1623, 2644],
        newcomer: 1135,
        spread: 649.6,
    }],
    is_played_perfectly: false,
    next: None,
    about_ballots: "One of the three-move openings of tournament play.",
};

/// The rule options. Each has a case in `option` and in `start_with` below.
const OPTIONS: &[RuleOption] = &[
    // This comes first, because choosing a variant sets the captures and the kings.
    RuleOption {
        name: VARIANT,
        tag: None,
        label: "Rules",
        offers: &["english:English", "pool", "russian:Russian", "brazilian:Brazilian"],
        about: "Pool, Russian and Brazilian have flying kings and backward captures. They are usually played on 8x8.",
        is_house: true,
    },
    RuleOption {
        name: "captures",
        tag: Some("PlyboardCaptures"),
        label: "Captures",
        offers: &["optional", "forced", "longest"],
        about: "Whether you have to jump when you can, and whether you have to take the most pieces.",
        is_house: false,
    },
    RuleOption {
        name: "flying_kings",
        tag: Some("PlyboardFlyingKings"),
        label: "Kings",
        offers: &["no:step", "yes:fly"],
        about: "A flying king moves and captures at any distance along a diagonal.",
        is_house: true,
    },
    RuleOption {
        name: "backward_captures",
        tag: Some("PlyboardBackwardCaptures"),
        label: "Men jump",
        offers: &["no:forward", "yes:backward too"],
        about: "Whether men may capture backward. They always step forward.",
        is_house: true,
    },
    RuleOption {
        name: "giveaway",
        tag: Some("PlyboardGiveaway"),
        label: "Aim",
        offers: &["no:usual", "yes:giveaway"],
        about: "In giveaway, the side that cannot move wins.",
        is_house: true,
    },
    RuleOption {
        name: MOVE_LIMIT,
        tag: Some("PlyboardMoveLimit"),
        label: "Limit",
        offers: &[],
        about: "",
        is_house: false,
    },
];

/// The widest lead, in hundredths of a man, that the engine may see in an opening that is close.
const CLOSE: i32 = 20;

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

    /// The start under this position's house rules, with its variant's captures and move limit.
    fn family(&self) -> AnyPosition {
        Checkers::new(house::family(self.rules())).any()
    }

    /// The name of this kind of checkers, such as `8x8 checkers` or `Russian draughts`.
    fn game_name(&self) -> String {
        house::game_name(self.rules())
    }

    /// After how many quiet moves each a draw is suggested. That is at most half of those that would draw
    /// the game by rule.
    fn stalled_moves(&self) -> Option<usize> {
        let for_board = match self.rules().size() {
            BoardSize::Four => 4,
            BoardSize::Six => 10,
            _ => 20,
        };
        let moves_to_draw = self.rules().no_progress_plies() / 2;
        Some(for_board.min(moves_to_draw / 2))
    }

    /// The `GameType` of this position's variant and board.
    fn game_type(&self) -> Option<String> {
        Some(house::game_type(self.rules()))
    }

    /// The value of the checkers option `name`. With no move limit, that option is null.
    fn option(&self, name: &str) -> Option<Value> {
        let rules = self.rules();
        match name {
            VARIANT => Some(rules.variant().key().into()),
            "captures" if rules.captures() == Captures::Longest => Some("longest".into()),
            "captures" if rules.captures() == Captures::Forced => Some("forced".into()),
            "captures" => Some("optional".into()),
            "flying_kings" => Some(rules.has_flying_kings().into()),
            "backward_captures" => Some(rules.has_backward_captures().into()),
            "giveaway" => Some(rules.is_giveaway().into()),
            MOVE_LIMIT => Some(rules.move_limit().into()),
            _ => None,
        }
    }

    /// The start on this board, with the checkers option `name` changed to what `text` says.
    fn start_with(&self, name: &str, text: &str) -> anyhow::Result<Self> {
        let rules = self.rules();
        let value = text.to_lowercase();
        let is_on = value == "yes";
        let changed = match (name, value.as_str()) {
            (VARIANT, _) => rules.with_variant(text.parse()?),
            ("captures", "forced") => rules.with_captures(Captures::Forced),
            ("captures", "optional") => rules.with_captures(Captures::Optional),
            ("captures", "longest") => rules.with_captures(Captures::Longest),
            ("flying_kings", "yes" | "no") => rules.with_flying_kings(is_on),
            ("backward_captures", "yes" | "no") => rules.with_backward_captures(is_on),
            ("giveaway", "yes" | "no") => rules.with_giveaway(is_on),
            (MOVE_LIMIT, _) => rules.with_move_limit(number(text)?)?,
            _ => return Err(unknown_value(text)),
        };
        let start = Checkers::new(changed);
        let stays_on = value == "no" && start.option(name) == Some(true.into());
        ensure!(!stays_on, "{} always has {}", rules.variant(), name.replace('_', " "));
        Ok(start)
    }

    /// Where the ballots of these rules come from. The two lists hold only under the usual rules:
    /// `examples/ballots.rs` proves that of 6x6, and that of 8x8 is the American Checker Federation's.
    fn ballot_source(&self) -> anyhow::Result<BallotSource> {
        Ok(match self.rules().size() {
            // Giveaway has next to no draws with a trap for both sides so early.
            BoardSize::Four => BallotSource::DrawnSetUps {
                pieces: 4..=6,
                needs_traps: !self.rules().is_giveaway(),
            },
            _ if !self.rules().are_usual() => BallotSource::CloseOpenings { margin: CLOSE },
            BoardSize::Six => BallotSource::Listed(include_str!("ballots-6x6.txt")),
            _ => BallotSource::Listed(include_str!("ballots-8x8.txt")),
        })
    }
}
