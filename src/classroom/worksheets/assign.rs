//! Giving each student a tree of their own, which follows from a secret.

use blake2::digest::{Digest, KeyInit, Mac};
use blake2::{Blake2s256, Blake2sMac256};

use crate::classroom::number_tree::NumberTree;
use crate::classroom::random::TreeShape;
use crate::classroom::roster::{Roster, Student};

/// What a student's sheet calls them, and the tree that they are to work.
pub struct Assignment {
    pub label: String,
    pub tree: NumberTree,
}

/// Gives each student of `roster` the tree of this `shape` that follows from the `secret`.
pub fn assign(roster: &Roster, shape: TreeShape, secret: &str) -> Vec<Assignment> {
    let assignment = |student| Assignment {
        label: roster.label(student),
        tree: tree_of(student, shape, secret),
    };
    roster.students.iter().map(assignment).collect()
}

/// The tree of `student`. It follows from the `secret`, their name and their ID alone, so a change to the
/// roster leaves every other tree as it was. Teachers rely on it, so this must never change.
///
/// The scores are shuffled by sorting them by a hash that is keyed with the secret. So one tree tells
/// nothing of another, and no library's generator has a say. Each try takes O(n log n) time and O(n)
/// space for n scores.
fn tree_of(student: &Student, shape: TreeShape, secret: &str) -> NumberTree {
    let key = Blake2s256::digest(secret);
    let keyed = Blake2sMac256::new_from_slice(&key).expect("a hash has the length of a key");
    let name = &student.name;
    let id = student.id.as_deref().unwrap_or_default();
    let mut tries = 0;
    shape.shuffled_tree(|scores| {
        tries += 1;
        scores.sort_by_cached_key(|score| {
            let hash = keyed.clone().chain_update(format!("{name}\n{id}\n{tries}\n{score}"));
            hash.finalize().into_bytes().to_vec()
        });
    })
}
