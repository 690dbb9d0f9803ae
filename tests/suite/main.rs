//! The tests of the library and the program from outside. One binary lets them all share the cores.

mod annotated;
mod bots;
mod checksums;
mod collections;
mod commands;
mod common;
mod course;
mod draws;
mod endings;
mod files;
mod keeping;
mod ladder;
mod library;
mod opponents;
mod plain;
mod puzzles;
mod records;
mod reference;
mod remembering;
mod robustness;
mod rules;
mod saves;
mod search;
mod studying;
mod terminal;
mod trees;
