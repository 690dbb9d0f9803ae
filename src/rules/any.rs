//! A value that is about whichever game was chosen.

/// Something about checkers, or its like about Kalah.
#[derive(Clone, Debug, PartialEq)]
pub enum Any<C, K> {
    Checkers(C),
    Kalah(K),
}

/// Runs the same generic code on what is inside an [`Any`], whatever its game.
macro_rules! each_game {
    ($any:expr, $inside:pat => $body:expr) => {
        match $any {
            $crate::rules::any::Any::Checkers($inside) => $body,
            $crate::rules::any::Any::Kalah($inside) => $body,
        }
    };
}

/// Like [`each_game`], for code whose answer is about that game too, and so goes in an [`Any`].
macro_rules! map_game {
    ($any:expr, $inside:pat => $body:expr) => {
        match $any {
            $crate::rules::any::Any::Checkers($inside) => $crate::rules::any::Any::Checkers($body),
            $crate::rules::any::Any::Kalah($inside) => $crate::rules::any::Any::Kalah($body),
        }
    };
}
pub(crate) use {each_game, map_game};
