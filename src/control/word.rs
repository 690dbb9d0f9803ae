//! The vocabulary: one table of every word, with its spellings and its help.

use super::mode::Mode;
use crate::game::annotation::TextPlace;
use crate::preferences::theme::Theme;

/// The longest line that either front end takes, in bytes.
pub const LONGEST_LINE: usize = 65_536;

/// What a word does to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It only shows something.
    Shows,
    /// It may change the game, count as help or write a file, so no slip of the hand may give it.
    Changes,
    /// It goes away from the game.
    Leaves,
}

/// A part of the help, which has the words for one thing that a person may want.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    First,
    Learning,
    Playing,
    Stepping,
    Trying,
    AnotherGame,
    Finding,
    Looking,
    Writing,
    Sharing,
    Answers,
}

/// The parts of the help in order, each with its heading.
const GROUPS: [(Group, &str); 11] = [
    (Group::First, "Start with these"),
    (Group::Answers, "Answer the question"),
    (Group::Stepping, "Step through the game"),
    (Group::Trying, "Look for a better move"),
    (Group::Learning, "Learn and improve"),
    (Group::Playing, "Change or end this game"),
    (Group::AnotherGame, "Play another game"),
    (Group::Finding, "Find your games"),
    (Group::Looking, "Change how it looks"),
    (Group::Writing, "Write notes"),
    (Group::Sharing, "Save and share"),
];

/// A word's row of the table.
struct Row {
    word: Word,
    /// The word itself, and then any other spellings of it.
    spellings: &'static str,
    /// What follows the word. It is in brackets if it can be left out.
    argument: &'static str,
    effect: Effect,
    group: Group,
    help: &'static str,
}

/// Defines the enum [`Word`] and its table from one list, so that the two cannot disagree.
macro_rules! words {
    ($($word:ident $spellings:literal $argument:literal $effect:ident $group:ident $help:literal)*) => {
        /// Something that a player can type in place of a move.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { $($word),* }

        /// A row for each word, in the order of the enum.
        static TABLE: &[Row] = &[$(Row {
            word: Word::$word,
            spellings: $spellings,
            argument: $argument,
            effect: Effect::$effect,
            group: Group::$group,
            help: $help,
        }),*];
    };
}

// Suggestions come in this order, so the commonest and the least harmful words stand first.
words! {
    Undo      "undo"          ""             Changes First       "take back what you did"
    Hint      "hint"          ""             Changes First       "suggest a move"
    Tree      "tree"          ""             Changes First       "see the computer think"
    New       "new"           ""             Leaves  First       "start another game"
    Quit      "quit q exit"   ""             Leaves  First       "leave plyboard"
    Help      "help ?"        ""             Shows   Learning    "show the help"
    Learn     "learn"         "[N]"          Leaves  Learning    "lessons for a beginner"
    Redo      "redo"          ""             Changes Playing     "play the move again"
    Review    "review"        ""             Changes Learning    "go over the game"
    Retry     "retry"         ""             Changes Trying      "play the mistake again"
    Rules     "rules"         ""             Shows   Learning    "show the rules"
    Return    "return"        ""             Shows   Playing     "go back to the study"
    Moves     "moves"         ""             Shows   Learning    "list the legal moves"
    Continue  "continue"      ""             Leaves  Finding     "go on where you left off"
    Coach     "coach"         ""             Changes Learning    "value each move, or not"
    Flip      "flip"          ""             Shows   Looking     "turn the board round"
    Numbers   "numbers"       ""             Shows   Looking     "show or hide the numbers"
    Theme     "theme"         "NAME"         Shows   Looking     "change the colours"
    Level     "level"         "NAME"         Changes Playing     "change the level"
    Strength  "strength"      "N"            Changes Playing     "1 to 10, or auto"
    Save      "save"          "FILE"         Changes Sharing     "as a .pdn or .html file"
    Go        "go"            ""             Changes Playing     "make the computer move now"
    Pause     "pause"         ""             Shows   Playing     "pause, or go on"
    Draw      "draw"          ""             Changes Playing     "offer a draw"
    Resign    "resign"        ""             Changes Playing     "give up"
    Rematch   "rematch"       ""             Leaves  AnotherGame "play again"
    Swap      "swap"          ""             Leaves  AnotherGame "play again, other side"
    Harder    "harder"        ""             Leaves  AnotherGame "play again, a level up"
    Easier    "easier"        ""             Leaves  AnotherGame "play again, a level down"
    Ballot    "ballot"        "[N]"          Leaves  AnotherGame "play a new, fair start"
    Ballots   "ballots"       ""             Shows   AnotherGame "choose one from a list"
    Skip      "skip"          ""             Leaves  AnotherGame "go to the next puzzle"
    Solution  "solution"      ""             Changes Learning    "show the answer"
    List      "list"          "[N]"          Leaves  AnotherGame "list them, or go to one"
    Games     "games"         "[N]"          Leaves  Finding     "your saved games"
    Stats     "stats"         ""             Shows   Finding     "your record and ratings"
    Puzzle    "puzzle"        "[KIND]"       Leaves  Learning    "puzzles, or the daily"
    Setup     "setup"         "[FEN]"        Leaves  AnotherGame "set up a position"
    Enter     "enter"         ""             Leaves  AnotherGame "enter a game by hand"
    Invite    "invite"        "[HOW]"        Leaves  AnotherGame "play a friend elsewhere"
    Join      "join"          "TEXT"         Leaves  AnotherGame "paste what they sent"
    Next      "next"          ""             Shows   Stepping    "a move on"
    Back      "back"          ""             Shows   Stepping    "a move back"
    First     "first"         ""             Shows   Stepping    "to the start"
    Last      "last"          ""             Shows   Stepping    "to the end"
    Goto      "goto"          "N"            Shows   Stepping    "move 9. or 9..., or a ply"
    Mistake   "mistake"       ""             Shows   Stepping    "to the next mistake"
    Variation "variation"     "[N]"          Shows   Stepping    "into a variation"
    Out       "out"           ""             Shows   Stepping    "out of this variation"
    Main      "main"          ""             Shows   Stepping    "to the main line"
    Better    "better"        ""             Changes Trying      "show the better line"
    Why       "why"           ""             Changes Trying      "show the punishment"
    Engine    "engine"        ""             Changes Trying      "the three best lines"
    Openings  "openings"      ""             Shows   Trying      "what was played from here"
    Try       "try"           "MOVES"        Changes Trying      "add moves, either side's"
    Drill     "drill"         "[SIDE]"       Leaves  Learning    "learn these lines"
    Play      "play"          ""             Changes Trying      "play on from here"
    Comment   "comment"       "TEXT"         Changes Writing     "write about this move"
    Preface   "preface"       "TEXT"         Changes Writing     "write before a variation"
    Afterword "afterword"     "TEXT"         Changes Writing     "write after the variations"
    Mark      "mark"          "SIGN"         Changes Writing     "! ?? = +- and so on, or -"
    Tag       "tag"           "[NAME VALUE]" Changes Writing     "names, date and result"
    Update    "update"        ""             Changes Sharing     "write it back to its file"
    Replace   "replace"       "MOVE"         Changes Writing     "put this move right"
    Promote   "promote"       ""             Changes Writing     "move this variation up"
    Delete    "delete"        ""             Changes Writing     "remove from this move on"
    Name      "name"          "NAME"         Changes Sharing     "your name in saved games"
    Board     "board"         ""             Shows   Sharing     "this position in full"
    Fen       "fen"           ""             Shows   Sharing     "this position as text"
    Diagram   "diagram"       "FILE"         Changes Sharing     "this position as SVG"
    Search    "search"        "[MOVE]"       Shows   Finding     "games that came here"
    Open      "open"          "N"            Leaves  Finding     "study one of those"
    Close     "close"         ""             Shows   Stepping    "leave the study"
    Add       "add"           ""             Changes Answers     "add it"
    No        "no n decline"  ""             Shows   Answers     "do not"
    Yes       "yes y accept"  ""             Changes Answers     "do it"
}

impl Word {
    /// The words whose first letter is enough in the full screen.
    pub const COMMONEST: [Word; 5] = [Word::Undo, Word::Hint, Word::Tree, Word::New, Word::Quit];

    /// Every word, the commonest and the least harmful first.
    pub fn all() -> impl Iterator<Item = Word> {
        TABLE.iter().map(|row| row.word)
    }

    /// The word that `line` starts with, and its argument, which may be empty. A line that goes on
    /// after a word that takes no argument is not a command.
    pub fn read(line: &str) -> Option<(Word, &str)> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = Word::all().find(|word| word.is_spelt(first))?;
        if rest.is_empty() || word.takes_argument() { Some((word, rest.trim())) } else { None }
    }

    /// The word's row of the table.
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// Whether `text` is one of the word's spellings, in any letter case.
    fn is_spelt(self, text: &str) -> bool {
        self.row().spellings.split(' ').any(|spelling| spelling.eq_ignore_ascii_case(text))
    }

    /// The word's usual spelling.
    pub fn text(self) -> &'static str {
        self.row().spellings.split(' ').next().unwrap_or_default()
    }

    /// What the word does to the game.
    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Whether anything may follow the word on its line.
    pub fn takes_argument(self) -> bool {
        !self.row().argument.is_empty()
    }

    /// The word's place in the help of `mode`, and what it does there.
    fn entry(self, mode: Mode) -> (Group, &'static str) {
        match (mode, self) {
            (Mode::Puzzle, Word::Next) => (Group::AnotherGame, "next puzzle"),
            (Mode::Puzzle, Word::List) => (Group::AnotherGame, "list the problems"),
            (Mode::Drill, Word::List) => (Group::AnotherGame, "list the lines"),
            (Mode::Drill, Word::Next) => (Group::AnotherGame, "next line"),
            (Mode::Drill, Word::Skip) => (Group::AnotherGame, "leave this line out"),
            (Mode::Drill, Word::Retry) => (Group::Playing, "play this line again"),
            (Mode::Drill, Word::Close) => (Group::Playing, "leave the drill"),
            (Mode::Friend, Word::Undo) => (Group::Playing, "ask to take a move back"),
            (Mode::Lesson, Word::Next) => (Group::AnotherGame, "next lesson"),
            (Mode::Lesson, Word::Skip) => (Group::AnotherGame, "leave this lesson out"),
            (Mode::Lesson, Word::New) => (Group::AnotherGame, "play a real game"),
            (Mode::Lesson, Word::Retry) => (Group::Playing, "try again"),
            _ => (self.row().group, self.row().help),
        }
    }

    /// What the word does in `mode`, in a few words.
    pub fn help(self, mode: Mode) -> &'static str {
        self.entry(mode).1
    }

    /// The text of a move that the word writes, if it writes one.
    pub fn text_place(self) -> Option<TextPlace> {
        match self {
            Word::Preface => Some(TextPlace::Preface),
            Word::Comment => Some(TextPlace::Comment),
            Word::Afterword => Some(TextPlace::Afterword),
            _ => None,
        }
    }

    /// The word that writes the text at `place`.
    pub fn writing(place: TextPlace) -> Word {
        match place {
            TextPlace::Preface => Word::Preface,
            TextPlace::Comment => Word::Comment,
            TextPlace::Afterword => Word::Afterword,
        }
    }

    /// The question that asks for the word's argument.
    pub fn question(self) -> String {
        let text = match self {
            Word::Save => {
                "Name the file, as in: save game.pdn, or save game.html for a page to print"
            }
            Word::Level => "Which level: random, easy, medium, hard, expert or auto?",
            Word::Comment | Word::Preface | Word::Afterword => {
                "What is your comment? A - alone removes it."
            }
            Word::Mark => {
                "Which mark: ! ? !! ?? !? ?! * = ~ += =+ +/- -/+ +- -+ or diagram, or - for none?"
            }
            Word::Strength => "Which strength: 1 to 10, or auto to go by your rating?",
            Word::Theme => &format!("Which theme: {}?", Theme::names()),
            Word::Name => "What are your games to call you? A - alone removes your name.",
            Word::Open => "Which game? search lists their numbers.",
            Word::Diagram => "Name the file, as in: diagram position.svg",
            Word::Join => "Paste your friend's message or invitation.",
            Word::Goto => "Which move? Give 9. or 9... for a side's ninth, or a ply from 0.",
            Word::Replace => "Which move goes in the place of the last one?",
            Word::Setup => "Which position? Give it as fen does.",
            _ => "Which moves?",
        };
        text.into()
    }
}

/// A heading of the help, and under it each word's form and what it does.
pub type HelpGroup = (&'static str, Vec<(String, &'static str)>);

/// The help for `words` in `mode`, sorted under its headings.
pub fn help_groups(words: &[Word], mode: Mode) -> Vec<HelpGroup> {
    let mut groups = Vec::new();
    for (group, heading) in GROUPS {
        let mut rows = Vec::new();
        for &word in words {
            let (its_group, help) = word.entry(mode);
            if its_group == group {
                let form = format!("{} {}", word.text(), word.row().argument);
                rows.push((form.trim_end().to_owned(), help));
            }
        }
        if !rows.is_empty() {
            groups.push((heading, rows));
        }
    }
    groups
}
