//! Homework as HTML for printing: a worksheet for each student, with a tree of their own, and its key.

pub mod roster;
mod svg;

use html_escape::encode_text;

use super::number_tree::NumberTree;
use super::random::{TreeShape, best_order};
use super::tree_position::TreePosition;

/// The most leaves that can be read on a page.
pub const MOST_LEAVES: usize = 81;

/// The CSS of the pages. Each fits both A4 and US Letter, in landscape.
const STYLE: &str = "\
    @page{size:A4 landscape;margin:12mm}\
    body{margin:0;font:11pt sans-serif;color:#000;background:#fff}\
    section{width:255mm;break-inside:avoid}\
    section+section{break-before:page}\
    h1{font-size:15pt;margin:0;overflow-wrap:anywhere}\
    small{float:right;font-weight:normal}\
    p,ol{margin:2mm 0}\
    svg{display:block;width:255mm;height:132mm}\
    text{text-anchor:middle}\
    code{font-size:9pt}\
    @media screen{section{margin:15mm auto}}\
    @media print{aside{display:none}}";

/// What a student is asked to do.
const TASK: &str = "<ol>\
    <li>Run alpha-beta from left to right. ▲ is MAX and ▼ is MIN. Cut when α ≥ β. In each box that \
    the search enters, write α and β as it enters, and the value v that it returns: the best score \
    seen there, even after a cut. Strike out what is cut.</li>\
    <li>How many nodes does it visit, with the root and the leaves? ________</li>\
    <li>On the back, reorder the children so that it visits as few nodes as it can. How many is \
    that? ________</li>\
    </ol>";

/// A student's name, and the tree that they are to work.
pub struct Assignment {
    name: String,
    tree: NumberTree,
}

/// Gives each of `names` a random tree of this `shape`.
///
/// A tree follows from the `secret` and the name alone, so a change to the roster leaves the other
/// students' trees as they were. Students with the same name get different trees.
pub fn assign(names: &[String], shape: TreeShape, secret: &str) -> Vec<Assignment> {
    let mut class = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let earlier_namesakes = names[..index].iter().filter(|&earlier| earlier == name).count();
        let seed = crc32fast::hash(format!("{secret}\n{name}\n{earlier_namesakes}").as_bytes());
        class.push(Assignment { name: name.clone(), tree: shape.random_tree(seed.into()) });
    }
    class
}

/// The HTML of the worksheets to hand out to `class`. It holds nothing that would give a key away.
pub fn worksheets_html(class: &[Assignment]) -> String {
    let pages = pages("Worksheet", class, worksheet_body);
    document("Worksheets", "", &pages)
}

/// The HTML of the keys for `class`. On a screen it also shows the `secret` that makes the same trees again.
pub fn keys_html(class: &[Assignment], secret: &str) -> String {
    let note = format!(
        "<aside>To make these trees again, give <code>--secret</code> the text <code>{}</code>. This line is not printed.</aside>",
        encode_text(secret)
    );
    let pages = pages("Key", class, key_body);
    document("Keys", &note, &pages)
}

/// What the worksheet for `tree` has under its heading: the task, and the tree with blanks.
fn worksheet_body(tree: &NumberTree) -> String {
    format!("{TASK}{}", svg::drawing(TreePosition::new(tree), None))
}

/// What the key for `tree` has under its heading: the answers, and the tree filled in.
fn key_body(tree: &NumberTree) -> String {
    let root = TreePosition::new(tree);
    let reordered = TreePosition::new(&best_order(tree));
    let key = root.searched(true);

    let value = key.score().points();
    let visited = key.nodes_searched();
    let all = root.searched(false).nodes_searched();
    let fewest = reordered.searched(true).nodes_searched();
    let answers = format!(
        "The value is <b>{value}</b>. Alpha-beta visits <b>{visited}</b> of {all} nodes, and <b>{fewest}</b> in the best order."
    );
    let trees = format!("Tree: {}<br>One best order: {}", root.text(), reordered.text());
    format!("<p>{answers}</p><p><code>{trees}</code></p>{}", svg::drawing(root, Some(&key)))
}

/// A numbered page for each student of `class`. Its heading says which `kind` of page it is, and
/// `body` makes the rest from the student's tree.
fn pages(kind: &str, class: &[Assignment], body: fn(&NumberTree) -> String) -> String {
    let mut html = String::new();
    for (index, assignment) in class.iter().enumerate() {
        let number = index + 1;
        let name = encode_text(&assignment.name);
        let heading =
            format!("<h1><small>Alpha-beta · {kind} {number}</small><bdi>{name}</bdi></h1>");
        html += &format!("<section>{heading}\n{}</section>\n", body(&assignment.tree));
    }
    html
}

/// A whole HTML document with this `title`, which has a `note` and then the `pages`.
fn document(title: &str, note: &str, pages: &str) -> String {
    let head = format!("<meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>");
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head>{head}</head><body>{note}\n{pages}</body></html>\n"
    )
}
