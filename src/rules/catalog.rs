//! The facts of all the games in one table, and the ways to look a game up in it.

use std::fmt;

use super::any::{GameKind, every_game};
use super::offer::{BoardInfo, GameInfo, Offered};

/// Every game. The first is the one that is played when none is named.
pub const GAMES: &[GameInfo] = &every_game!(G => G::INFO);

/// The number of boards of all the games together. Rust allows no `for` loop in a constant.
pub const BOARD_COUNT: usize = {
    let mut count = 0;
    let mut game = 0;
    while game < GAMES.len() {
        count += GAMES[game].boards.len();
        game += 1;
    }
    count
};

/// The game that `--game`, a tag or a bot's request calls `key`, in any letter case.
pub fn game_with_key(key: &str) -> Option<&'static GameInfo> {
    GAMES.iter().find(|game| game.key.eq_ignore_ascii_case(key))
}

impl GameInfo {
    /// The sizes of this game's boards, as text. A game with only one board has none.
    pub fn sizes(&self) -> Vec<String> {
        self.boards.iter().filter_map(|board| board.size).map(|size| size.to_string()).collect()
    }

    /// This game on the board whose size is written `size`, if it has one.
    pub fn of_size(&self, size: &str) -> Option<GameKind> {
        let has_size = |board: &&BoardInfo| board.size.is_some_and(|own| own.to_string() == size);
        self.boards.iter().find(has_size).map(|board| board.kind)
    }

    /// This game on its usual board.
    pub const fn usual_kind(&self) -> GameKind {
        self.boards[0].kind
    }
}

impl GameKind {
    /// The game that the program opens with.
    pub const DEFAULT: GameKind = GAMES[0].usual_kind();

    /// Every board of every game, in the order of the new-game dialog.
    pub const ALL: [GameKind; BOARD_COUNT] = {
        let mut all = [GameKind::DEFAULT; BOARD_COUNT];
        let mut filled = 0;
        let mut game = 0;
        while game < GAMES.len() {
            let mut board = 0;
            while board < GAMES[game].boards.len() {
                all[filled] = GAMES[game].boards[board].kind;
                filled += 1;
                board += 1;
            }
            game += 1;
        }
        all
    };

    /// The facts of the game that this is a board of.
    pub fn game(self) -> &'static GameInfo {
        let has_board = |game: &&GameInfo| game.boards.iter().any(|board| board.kind == self);
        GAMES.iter().find(has_board).expect("a game lists each of its boards")
    }

    /// The facts of this board.
    pub fn board(self) -> &'static BoardInfo {
        let mut boards = GAMES.iter().flat_map(|game| game.boards);
        boards.find(|board| board.kind == self).expect("a game lists each of its boards")
    }

    /// This board's name in one word, such as `4x4`.
    pub fn short_name(self) -> String {
        self.board().short_name.into()
    }
}

impl fmt::Display for GameKind {
    /// Writes the name of the game and its board, such as `4x4 checkers`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.board().name)
    }
}
