//! The list of the games, and the values that may be about any one of them.
//!
//! Most of the program is generic over a game `G`. But the player picks the game while the program
//! runs, so somewhere a value has to be "a session of checkers, or else a session of Kalah". That is
//! the enum [`Any`], which has a case for each game. Every `match` on it would have to name them all,
//! so the macros here write those matches from the one list at the end of this file.

/// Defines [`GameKind`], [`Any`] and the macros that work on it, from a list of games.
///
/// To read it, take each `$( ... )+` as "once for every game in the list". `$game` stands for that
/// game's name, and `$position` for the type of its positions.
macro_rules! register_games {
    ($($game:ident $(($board:ty))? => $position:ty,)+) => {
        /// One of the games on one of its boards, whatever the rule options. Its methods are in
        /// `catalog.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum GameKind {
            $($game $(($board))?,)+
        }

        /// A value that belongs to one of the games. Write its type with [`any_game`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Any<$($game),+> {
            $($game($game),)+
        }

        /// A position of any game.
        pub type AnyPosition = Any<$($position),+>;

        $(impl From<$position> for AnyPosition {
            /// Marks `position` with its game.
            fn from(position: $position) -> AnyPosition {
                Any::$game(position)
            }
        })+

        /// Names the type of a value of any game. `any_game!(Session)` is a `Session<G>` for
        /// whichever game `G` was picked.
        macro_rules! any_game {
            ($generic:ident) => {
                $crate::rules::any::Any<$($generic<$position>),+>
            };
        }

        /// Runs the same generic code on what is inside an [`Any`], whatever its game:
        /// `each_game!(any, session => session.result())`.
        macro_rules! each_game {
            ($any:expr, $inside:pat => $body:expr) => {
                match $any {
                    $($crate::rules::any::Any::$game($inside) => $body,)+
                }
            };
        }

        /// Turns what is inside an [`Any`] into another value of the same game, and gives that as an
        /// [`Any`]: `map_game!(any, position => History::new(position))`.
        macro_rules! map_game {
            ($any:expr, $inside:pat => $body:expr) => {
                match $any {
                    $($crate::rules::any::Any::$game($inside) => {
                        $crate::rules::any::Any::$game($body)
                    })+
                }
            };
        }

        /// Runs generic code on what is inside two [`Any`]s, or gives `None` if their games differ:
        /// `if_same_game!(one, other, (left, right) => left == right)`.
        macro_rules! if_same_game {
            ($one:expr, $other:expr, ($left:pat, $right:pat) => $body:expr) => {
                match ($one, $other) {
                    $((
                        $crate::rules::any::Any::$game($left),
                        $crate::rules::any::Any::$game($right),
                    ) => Some($body),)+
                    _ => None,
                }
            };
        }

        /// Makes an array with one value for each game, from the type of its positions:
        /// `every_game!(G => G::INFO)`.
        macro_rules! every_game {
            ($alias:ident => $body:expr) => {
                [$({
                    type $alias = $position;
                    $body
                }),+]
            };
        }

        pub(crate) use {any_game, each_game, every_game, if_same_game, map_game};
    };
}

// The games, in the order of the new-game dialog. A line has the game's name, then in brackets the
// type that tells its boards apart if it has several, and then the type of its positions.
register_games! {
    Checkers(plyboard::BoardSize) => plyboard::Checkers,
    Kalah => plyboard::Kalah,
}
