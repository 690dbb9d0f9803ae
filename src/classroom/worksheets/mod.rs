//! Homework as HTML for printing: a worksheet for each student, with a tree of their own, and the keys.

mod assign;
mod svg;

use html_escape::encode_text;
use plyboard::Ties;

use super::flawed_search::right_answer;
use super::number_tree::NumberTree;
use super::random::best_order;
use super::tree_position::TreePosition;
use assign::Assignment;
pub use assign::assign;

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
    table{border-collapse:collapse;width:100%;margin-top:2mm;font-size:9pt;line-height:1.15}\
    td,th{padding:.2mm 2mm;border-bottom:.1mm solid #bbb;text-align:left}\
    @media screen{section{margin:15mm auto}}\
    @media print{aside{display:none}}";

/// What a student is asked to do, under this rule for `ties`.
fn task(ties: Ties) -> String {
    let sign = encode_text(ties.sign());
    format!(
        "<ol>\
        <li>Run alpha-beta from left to right. ▲ is MAX and ▼ is MIN. Cut when α {sign} β. In each box that \
        the search enters, write α and β as it enters, and the value v that it returns: the best score \
        seen there, even after a cut. Strike out what is cut.</li>\
        <li>How many nodes does it visit, with the root and the leaves? ________</li>\
        <li>On the back, sort each node's children from its mover's best to worst. Which leaves does \
        the search visit then, in order? ________________</li>\
        </ol>"
    )
}

/// The answers to a worksheet. Its leaves all differ, so they are the same under either rule for ties.
struct Answers {
    value: i32,
    /// How many nodes alpha-beta visits.
    visited: u64,
    /// The leaves that it visits in the best order.
    best_leaves: String,
}

impl Answers {
    /// The answers to the worksheet of `tree`.
    fn of(tree: &NumberTree) -> Answers {
        let key = TreePosition::new(tree).searched(true);
        let leaves = right_answer(&best_order(tree), Ties::Cut).leaves;
        let leaves: Vec<String> = leaves.iter().map(f64::to_string).collect();
        Answers {
            value: key.score().points(),
            visited: key.nodes_searched(),
            best_leaves: leaves.join(", "),
        }
    }
}

/// The HTML of the worksheets to hand out to `class`, under this rule for `ties`. It holds nothing that
/// would give a key away.
pub fn worksheets_html(class: &[Assignment], ties: Ties) -> String {
    let body = |tree: &NumberTree| task(ties) + &svg::drawing(TreePosition::new(tree), None);
    document("Worksheets", "", &pages("Worksheet", class, body))
}

/// The HTML of one page with a row of answers for each student of `class`.
pub fn answers_html(class: &[Assignment]) -> String {
    let mut rows = String::from(
        "<tr><th>Sheet<th>Student<th>1. Value of the root<th>2. Nodes visited<th>3. Leaves visited in the best order\n",
    );
    for (number, Assignment { label, tree }) in (1..).zip(class) {
        let label = encode_text(label);
        let Answers { value, visited, best_leaves } = Answers::of(tree);
        rows += &format!(
            "<tr><td>{number}<td><bdi>{label}</bdi><td>{value}<td>{visited}<td>{best_leaves}\n"
        );
    }
    document(
        "Answers",
        "",
        &format!("<section><h1>Alpha-beta · Answers</h1><table>{rows}</table></section>\n"),
    )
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

/// What the key for `tree` has under its heading: the answers, and the tree filled in.
fn key_body(tree: &NumberTree) -> String {
    let root = TreePosition::new(tree);
    let reordered = TreePosition::new(&best_order(tree));
    let key = root.searched(true);

    let Answers { value, visited, best_leaves } = Answers::of(tree);
    let all = root.searched(false).nodes_searched();
    let fewest = reordered.searched(true).nodes_searched();
    let answers = format!(
        "The value is <b>{value}</b>. Alpha-beta visits <b>{visited}</b> of {all} nodes, and <b>{fewest}</b> in the best order. Its leaves are then <b>{best_leaves}</b>."
    );
    let trees = format!("Tree: {}<br>In the best order: {}", root.text(), reordered.text());
    format!("<p>{answers}</p><p><code>{trees}</code></p>{}", svg::drawing(root, Some(&key)))
}

/// A numbered page for each student of `class`. Its heading says which `kind` of page it is, and
/// `body` makes the rest from the student's tree.
fn pages(kind: &str, class: &[Assignment], body: impl Fn(&NumberTree) -> String) -> String {
    let mut html = String::new();
    for (index, assignment) in class.iter().enumerate() {
        let number = index + 1;
        let name = encode_text(&assignment.label);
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
