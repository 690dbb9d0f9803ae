//! The board, the rule options and the ballots of Kalah.

use plyboard::{Kalah, SetupError};
use serde_json::Value;

use super::beans;
use crate::rules::any::GameKind;
use crate::rules::offer::{
    ABOUT_CLOSE_OPENINGS, BallotSource, BoardInfo, GameInfo, LadderRatings, Offered, RuleOption,
    unknown_value,
};
use crate::text::number;

/// The widest margin, in beans, of a game that is close.
const CLOSE: i32 = 2;

const BOARD: BoardInfo = BoardInfo {
    kind: GameKind::Kalah,
    name: "Kalah",
    short_name: "Kalah",
    size: None,
    start: || Kalah::default().any(),
    ladders: &[LadderRatings {
        rungs: [800, 927, 1077, 1244, 1374, 1517, 1671, 1823, 1960, 2070],
        levels: [279, 843, 1157, 1637, 2141],
        newcomer: 1077,
        spread: 508.0,
    }],
    is_played_perfectly: false,
    next: None,
    about_ballots: ABOUT_CLOSE_OPENINGS,
};

/// The rule options. Each has a case in `option` and in `start_with` below.
const OPTIONS: &[RuleOption] = &[
    RuleOption {
        name: "holes",
        tag: None,
        label: "Holes",
        offers: &["1", "2", "3", "4", "5", "6", "7", "8"],
        about: "How many holes each side has.",
        is_house: false,
    },
    RuleOption {
        name: "beans",
        tag: None,
        label: "Beans",
        offers: &["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"],
        about: "How many beans each hole starts with.",
        is_house: false,
    },
    RuleOption {
        name: "empty_capture",
        tag: Some("PlyboardEmptyCapture"),
        label: "Captures",
        offers: &["no:opposite beans", "yes:even if empty"],
        about: "Whether a last bean in an empty hole captures only when there are beans opposite.",
        is_house: false,
    },
];

/// The values of the rule options.
struct KalahRules {
    holes: u8,
    /// The beans that each hole starts with.
    beans: u8,
    empty_capture: bool,
}

impl KalahRules {
    /// The rules of `position`. It does not record how it began, so its beans are shared out evenly.
    fn of(position: &Kalah) -> KalahRules {
        let holes = position.holes().len();
        let total = beans::in_holes(position) + beans::in_pots(position);
        let beans = (total / (2 * holes)).clamp(1, 12);
        KalahRules {
            holes: holes as u8,
            beans: beans as u8,
            empty_capture: position.empty_capture(),
        }
    }

    /// The start under these rules, unless one of the numbers is out of range.
    fn start(&self) -> Result<Kalah, SetupError> {
        Ok(Kalah::new(self.holes, self.beans)?.with_empty_capture(self.empty_capture))
    }
}

impl Offered for Kalah {
    const INFO: GameInfo = GameInfo {
        name: "Kalah",
        key: "kalah",
        boards: &[BOARD],
        options: OPTIONS,
        lessons: include_str!("lessons.json"),
    };

    /// The start with this position's holes and capture rule, and its beans shared out evenly.
    fn fresh(&self) -> Self {
        KalahRules::of(self).start().expect("the rules of a position are in range")
    }

    /// The value of the Kalah option `name`.
    fn option(&self, name: &str) -> Option<Value> {
        let rules = KalahRules::of(self);
        match name {
            "holes" => Some(rules.holes.into()),
            "beans" => Some(rules.beans.into()),
            "empty_capture" => Some(rules.empty_capture.into()),
            _ => None,
        }
    }

    /// The start under this position's rules, with the Kalah option `name` changed to what `text` says.
    fn start_with(&self, name: &str, text: &str) -> anyhow::Result<Self> {
        let mut rules = KalahRules::of(self);
        match (name, text.to_lowercase().as_str()) {
            ("holes", _) => rules.holes = number(text)?,
            ("beans", _) => rules.beans = number(text)?,
            ("empty_capture", "yes") => rules.empty_capture = true,
            ("empty_capture", "no") => rules.empty_capture = false,
            _ => return Err(unknown_value(text)),
        }
        Ok(rules.start()?)
    }

    /// Where Kalah's ballots come from. Six holes of four beans have lists, which
    /// `examples/ballots.rs` proves. The other boards try random openings.
    fn ballot_source(&self) -> anyhow::Result<BallotSource> {
        let rules = KalahRules::of(self);
        if rules.holes != 6 || rules.beans != 4 {
            Ok(BallotSource::CloseOpenings { margin: CLOSE })
        } else if rules.empty_capture {
            Ok(BallotSource::Listed(include_str!("ballots-empty-capture.txt")))
        } else {
            Ok(BallotSource::Listed(include_str!("ballots.txt")))
        }
    }
}
