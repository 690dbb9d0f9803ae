//! A game in progress, for both front ends: its record, the controller, advice, review and puzzles.

pub mod advice;
pub mod annotation;
pub mod any;
pub mod ballots;
pub mod bot;
pub mod choices;
pub mod controller;
pub mod draft;
pub mod draw;
pub mod endings;
pub mod games;
mod judge;
pub mod opponent;
pub mod puzzle;
pub mod record;
pub mod refusal;
pub mod results;
pub mod review;
pub mod session;
pub mod settings;
pub mod store;
pub mod study;
pub mod telling;
pub mod thought;
pub mod turns;
pub mod value;
pub mod words;
