//! The error of a wrong command line.

/// The command line is wrong, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);
