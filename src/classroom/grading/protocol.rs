//! The lines of JSON that are sent to a student's program, and that it answers with.

use plyboard::{Forfeit, Side};
use serde_json::{Value, json};

use crate::classroom::flawed_search::SearchAnswer;
use crate::classroom::number_tree::NumberTree;
use crate::text::clipped;

/// The number that stands for infinity. JSON has none, though Python writes one.
const INFINITY: &str = "1e+300";

/// The request that asks a program to search `tree`: `{"game":"tree","root":"max","tree":[2,3]}`.
pub fn request(tree: &NumberTree) -> Value {
    let root = if tree.mover == Some(Side::Second) { "min" } else { "max" };
    json!({ "game": "tree", "root": root, "tree": nested_arrays(tree) })
}

/// A `tree` in JSON: a leaf is its number, and a branch is the array of its children.
fn nested_arrays(tree: &NumberTree) -> Value {
    if tree.is_leaf() {
        json!(tree.score)
    } else {
        Value::Array(tree.children.iter().map(nested_arrays).collect())
    }
}

/// Reads the `line` that a program answered with.
pub fn read_answer(line: &str) -> Result<SearchAnswer, Forfeit> {
    if line.is_empty() {
        return Err(Forfeit::new("it wrote an empty line"));
    }
    let json = line.replace("Infinity", INFINITY);
    serde_json::from_str(&json).map_err(|_| {
        let start = clipped(line, 60);
        Forfeit::new(format!("its answer is not JSON with a value and leaves: {start}"))
    })
}

/// An `answer` as a program would write it: `{"value":3,"leaves":[2,3]}`.
pub fn answer_json(answer: &SearchAnswer) -> Value {
    let leaves: Vec<Value> = answer.leaves.iter().copied().map(number_json).collect();
    json!({ "value": number_json(answer.value), "leaves": leaves })
}

/// An `answer` as a person is shown it, which is its JSON with any infinity as the program wrote it.
pub fn answer_text(answer: &SearchAnswer) -> String {
    answer_json(answer).to_string().replace(INFINITY, "Infinity")
}

/// A `number` in JSON, with no decimal point if it is whole.
fn number_json(number: f64) -> Value {
    let whole = number as i32;
    if f64::from(whole) == number { json!(whole) } else { json!(number) }
}
