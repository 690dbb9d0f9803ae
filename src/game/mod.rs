//! A game in progress, for both front ends: its record, the controller, advice, review and puzzles.

pub mod annotation;
pub mod any;
pub mod choices;
pub mod controller;
pub mod draw;
pub mod opponent;
pub mod record;
pub mod refusal;
pub mod results;
pub mod session;
pub mod settings;
pub mod store;
pub mod study;
pub mod telling;
pub mod turns;
pub mod words;
