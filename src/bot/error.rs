//! The error of a bot that cannot be started.

use std::io;

/// Why a bot cannot play at all.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("the bot's command is empty: write one such as \"cmd:python3 bot.py\"")]
    Empty,
    #[cfg(unix)]
    #[error("the bot's command has a quote that is never closed")]
    Unclosed(#[from] shell_words::ParseError),
    #[error("cannot start the bot {program}: {cause}{}", advice(cause))]
    Start { program: String, cause: io::Error },
}

/// The words to add to the `cause` of a failed start, if there is a usual way to mend it.
fn advice(cause: &io::Error) -> &'static str {
    if cause.kind() == io::ErrorKind::PermissionDenied {
        "; a script needs its interpreter, as in \"cmd:python3 bot.py\""
    } else {
        ""
    }
}
