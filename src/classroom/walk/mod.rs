//! Finding one's way in a search tree: paths to its nodes, its rows in a listing, and the steps of
//! its search.

mod children;
mod paths;
mod rows;
mod steps;

pub use children::{best_index, best_so_far, pruned_count, searched_count};
pub use paths::{Path, below, best_line, node_at, path_of, trail};
pub use rows::{TreeRow, all_rows, rows};
pub use steps::{Stage, Step};
