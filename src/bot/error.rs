//! The error of a bot that cannot be started.

use std::io;

/// Why a bot cannot play at all.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("the bot's command is empty")]
    Empty,
    #[cfg(unix)]
    #[error("the bot's command has a quote that is never closed")]
    Unclosed(#[from] shell_words::ParseError),
    #[error("cannot start the bot {0}: {1}{advice}", advice = if .1.kind() == io::ErrorKind::PermissionDenied { "; a script needs its interpreter, as in \"cmd:python3 bot.py\"" } else { "" })]
    Start(String, io::Error),
}
