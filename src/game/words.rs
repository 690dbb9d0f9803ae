//! The vocabulary: one table, which the prompt, the bar, the help and line-by-line play all read.

use super::settings::Pairing;
use crate::preferences::theme::Theme;
use crate::rules::options::GameKind;
use crate::text::clipped;

/// The longest line that either front end takes, in bytes.
pub const LONGEST_LINE: usize = 65_536;

/// Where a word is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    /// In a game or a puzzle.
    Play,
    Game,
    Puzzle,
    Study,
    /// While a question stands.
    Answer,
}

/// What a word does to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Shows,
    /// It may change the game, count as help or write a file, so no slip of the hand may give it.
    Changes,
    /// It goes away from the game.
    Leaves,
}

/// A word's row of the table.
pub struct Meaning {
    /// The word, and then any other spellings.
    spellings: &'static str,
    /// What follows it, in brackets if that can be left out.
    pub argument: &'static str,
    pub scope: Scope,
    pub effect: Effect,
    /// The heading that the help lists it under.
    pub group: &'static str,
    pub help: &'static str,
}

/// Defines [`Word`] and its table from one list.
macro_rules! words {
    ($($word:ident $spellings:literal $argument:literal $scope:ident $effect:ident $group:literal $help:literal)*) => {
        /// Something that a player can type in place of a move.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { $($word),* }

        /// Every word with its meaning, the commonest and the least harmful first.
        static TABLE: &[(Word, Meaning)] = &[$((Word::$word, Meaning {
            spellings: $spellings, argument: $argument, scope: Scope::$scope,
            effect: Effect::$effect, group: $group, help: $help,
        })),*];
    };
}

words! {
    Undo      "undo"          ""             Play     Changes "Playing"      "take back what you did"
    Hint      "hint"          ""             Play     Changes "Playing"      "suggest a move"
    Tree      "tree"          ""             Anywhere Changes "Looking"      "see the computer think"
    New       "new"           ""             Anywhere Leaves  "Another game" "start another game"
    Quit      "quit q exit"   ""             Anywhere Leaves  "Another game" "leave plyboard"
    Help      "help ?"        ""             Anywhere Shows   "Looking"      "show the help"
    Redo      "redo"          ""             Play     Changes "Playing"      "play the move again"
    Review    "review"        ""             Anywhere Changes "Looking"      "go over the game"
    Retry     "retry"         ""             Study    Changes "Trying"       "play the mistake again"
    Rules     "rules"         ""             Anywhere Shows   "Looking"      "show the rules"
    Return    "return"        ""             Play     Shows   "Looking"      "go back to the study"
    Moves     "moves"         ""             Anywhere Shows   "Looking"      "list the legal moves"
    Continue  "continue"      ""             Anywhere Leaves  "Another game" "go on where you left off"
    Coach     "coach"         ""             Play     Changes "Playing"      "value every move, or stop"
    Flip      "flip"          ""             Anywhere Shows   "Looking"      "turn the board round"
    Theme     "theme"         "NAME"         Anywhere Shows   "Looking"      "change the colours"
    Level     "level"         "NAME"         Game     Changes "Playing"      "change the level"
    Strength  "strength"      "N"            Game     Changes "Playing"      "1 to 10, or auto"
    Save      "save"          "FILE"         Anywhere Changes "Writing"      "write the game to a file"
    Go        "go"            ""             Play     Changes "Playing"      "make the computer move now"
    Pause     "pause"         ""             Game     Shows   "Playing"      "pause, or go on"
    Draw      "draw"          ""             Game     Changes "Playing"      "offer a draw"
    Resign    "resign"        ""             Play     Changes "Playing"      "give up"
    Rematch   "rematch"       ""             Game     Leaves  "Another game" "play again"
    Swap      "swap"          ""             Game     Leaves  "Another game" "play again, other side"
    Harder    "harder"        ""             Game     Leaves  "Another game" "play again, a level up"
    Ballot    "ballot"        "[N]"          Game     Leaves  "Another game" "play a new, fair start"
    Ballots   "ballots"       ""             Game     Leaves  "Another game" "choose one from a list"
    Skip      "skip"          ""             Puzzle   Leaves  "Another game" "go to the next puzzle"
    Solution  "solution"      ""             Puzzle   Changes "Playing"      "show the answer"
    Games     "games"         "[N]"          Anywhere Leaves  "Another game" "your saved games"
    Stats     "stats"         ""             Anywhere Shows   "Looking"      "your record and ratings"
    Puzzle    "puzzle"        "[KIND]"       Anywhere Leaves  "Another game" "puzzles, or the daily"
    Setup     "setup"         "[FEN]"        Anywhere Leaves  "Another game" "set up a position"
    Enter     "enter"         ""             Anywhere Leaves  "Another game" "enter a game by hand"
    Next      "next"          ""             Study    Shows   "Stepping"     "a move on"
    Back      "back"          ""             Study    Shows   "Stepping"     "a move back"
    First     "first"         ""             Study    Shows   "Stepping"     "to the start"
    Last      "last"          ""             Study    Shows   "Stepping"     "to the end"
    Goto      "goto"          "PLY"          Study    Shows   "Stepping"     "to a ply, from 0"
    Mistake   "mistake"       ""             Study    Shows   "Stepping"     "to the next mistake"
    Variation "variation"     "[N]"          Study    Shows   "Stepping"     "into a variation"
    Out       "out"           ""             Study    Shows   "Stepping"     "out of this variation"
    Main      "main"          ""             Study    Shows   "Stepping"     "to the main line"
    Better    "better"        ""             Study    Changes "Trying"       "show the better line"
    Why       "why"           ""             Study    Changes "Trying"       "show the punishment"
    Engine    "engine"        ""             Study    Changes "Trying"       "the three best lines"
    Openings  "openings"      ""             Study    Shows   "Trying"       "what was played from here"
    Try       "try"           "MOVES"        Study    Changes "Trying"       "add moves, either side's"
    Play      "play"          ""             Study    Changes "Trying"       "play on from here"
    Comment   "comment"       "TEXT"         Study    Changes "Writing"      "write about this move"
    Preface   "preface"       "TEXT"         Study    Changes "Writing"      "write before a variation"
    Afterword "afterword"     "TEXT"         Study    Changes "Writing"      "write after the variations"
    Mark      "mark"          "SIGN"         Study    Changes "Writing"      "! ?? = +- and so on, or -"
    Tag       "tag"           "[NAME VALUE]" Anywhere Changes "Writing"      "names, date and result"
    Update    "update"        ""             Study    Changes "Writing"      "write it back to its file"
    Promote   "promote"       ""             Study    Changes "Writing"      "move this variation up"
    Delete    "delete"        ""             Study    Changes "Writing"      "remove from this move on"
    Board     "board"         ""             Anywhere Shows   "Looking"      "this position in full"
    Fen       "fen"           ""             Anywhere Shows   "Looking"      "this position as text"
    Diagram   "diagram"       "FILE"         Anywhere Changes "Writing"      "this position as SVG"
    Search    "search"        "[MOVE]"       Study    Shows   "Looking"      "games that came here"
    Open      "open"          "N"            Study    Shows   "Looking"      "study one of those"
    Close     "close"         ""             Study    Shows   "Stepping"     "leave the study"
    Add       "add"           ""             Answer   Changes "Answers"      "add it"
    No        "no n decline"  ""             Answer   Shows   "Answers"      "do not"
    Yes       "yes y accept"  ""             Answer   Changes "Answers"      "do it"
}

impl Word {
    /// The words that their first letter alone is enough for.
    pub const COMMONEST: [Word; 5] = [Word::Undo, Word::Hint, Word::Tree, Word::New, Word::Quit];

    /// Every word, the commonest and the least harmful first.
    pub fn all() -> impl Iterator<Item = Word> {
        TABLE.iter().map(|&(word, _)| word)
    }

    /// Its row of the table.
    pub fn meaning(self) -> &'static Meaning {
        &TABLE[self as usize].1
    }

    /// How it is spelt.
    pub fn text(self) -> &'static str {
        self.meaning().spellings.split(' ').next().unwrap_or_default()
    }

    /// The word that `line` starts with and what follows that, if it takes anything.
    pub fn read(line: &str) -> Option<(Word, &str)> {
        let (first, rest) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let is_it = |word: &Word| {
            word.meaning().spellings.split(' ').any(|way| way.eq_ignore_ascii_case(first))
        };
        let word = Word::all().find(is_it)?;
        (rest.is_empty() || !word.meaning().argument.is_empty()).then_some((word, rest.trim()))
    }

    /// The question that asks for its argument.
    pub fn question(self) -> String {
        let text = match self {
            Word::Save => "Name the file, as in: save game.pdn",
            Word::Level => "Which level: random, easy, medium, hard, expert or auto?",
            Word::Comment | Word::Preface | Word::Afterword => {
                "What is your comment? A - alone removes it."
            }
            Word::Mark => {
                "Which mark: ! ? !! ?? !? ?! * = ~ += =+ +/- -/+ +- or -+, or - for none?"
            }
            Word::Strength => "Which strength: 1 to 10, or auto to go by your rating?",
            Word::Theme => &format!("Which theme: {}?", Theme::names()),
            Word::Open => "Which game? search lists their numbers.",
            Word::Diagram => "Name the file, as in: diagram position.svg",
            Word::Goto => "Which ply? The start is 0.",
            Word::Setup => "Which position? Give it as fen does.",
            _ => "Which moves?",
        };
        text.into()
    }
}

/// Each group of `words` under its heading, with each word's form and its help.
pub fn grouped(words: &[Word]) -> Vec<(&'static str, Vec<(String, &'static str)>)> {
    let rows = |group| {
        let own = words.iter().filter(|word| word.meaning().group == group);
        let form = |word: &Word| format!("{} {}", word.text(), word.meaning().argument);
        (group, own.map(|word| (form(word).trim_end().into(), word.meaning().help)).collect())
    };
    let groups = ["Playing", "Stepping", "Trying", "Another game", "Looking", "Writing", "Answers"];
    groups.into_iter().map(rows).filter(|(_, rows): &(_, Vec<_>)| !rows.is_empty()).collect()
}

/// One friendly line about `line`, which is neither a move nor a command, with the nearest of the
/// `words` if it comes close to one.
///
/// The edit distance counts two swapped letters as one slip. Words are short, and every one is
/// tried: O(w n) time for w words and n characters, and O(1) space beside the line.
pub fn not_understood(line: &str, words: &[Word]) -> String {
    let lower = clipped(line, 80).to_lowercase();
    let typed: Vec<_> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
    let slips = |word: &&Word| match typed[..] {
        [one] if word.text().starts_with(one) => 1,
        [one] => strsim::osa_distance(one, word.text()),
        _ if typed.contains(&word.text()) => 0,
        _ => usize::MAX,
    };
    let near = words
        .iter()
        .min_by_key(slips)
        .filter(|word| slips(word) <= 1 + usize::from(lower.len() > 5));
    let is_game = |kind: &GameKind| lower.contains(&kind.short_name().to_lowercase());
    let level = typed.iter().find_map(|word| word.parse::<Pairing>().ok());
    let advice = match (level, near) {
        (Some(level), _) if words.contains(&Word::Level) => format!("Did you mean level {level}?"),
        _ if typed.contains(&"ladder") => "Did you mean strength?".into(),
        _ if typed.contains(&"daily") => "Did you mean puzzle daily?".into(),
        _ if typed.contains(&"clock") => "Type new, and find the clock under More.".into(),
        _ if GameKind::ALL.iter().any(is_game) => "Type new for another game.".into(),
        (_, Some(word)) => format!("Did you mean {}?", word.text()),
        _ => "Type help to see the commands.".into(),
    };
    match typed.len() {
        0 | 1 => format!("\"{}\" is not a move or a command. {advice}", clipped(line, 16)),
        _ => format!("Sorry, I only know moves and commands. {advice}"),
    }
}
