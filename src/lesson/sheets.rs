//! Homework as HTML for print: a page with a tree for each student, and the keys.

use plyboard::{Node, Tree};

use super::labels::{Labelled, by_turn, edges_after, mover, name, value_text};
use super::random::{Form, best_order};
use super::typed::{Shape, Typed};
use super::walk::{self, all_rows};

/// The most leaves that can be read on a page.
pub const MOST_LEAVES: usize = 81;
/// The size of a drawing, in millimetres.
const WIDTH: f32 = 255.0;
const HEIGHT: f32 = 132.0;

/// Each page fits A4 and US Letter, lying down.
const STYLE: &str = "@page{size:A4 landscape;margin:12mm}body{margin:0;font:11pt sans-serif;color:#000;background:#fff}\
    section{width:255mm;break-inside:avoid}section+section{break-before:page}\
    h1{font-size:15pt;margin:0;overflow-wrap:anywhere}small{float:right;font-weight:normal}p,ol{margin:2mm 0}\
    svg{display:block;width:255mm;height:132mm}text{text-anchor:middle}code{font-size:9pt}\
    @media screen{section{margin:15mm auto}}@media print{aside{display:none}}";

/// What a student is to do.
const TASK: &str = "<ol><li>Run alpha-beta from left to right. ▲ is MAX and ▼ is MIN. Cut when α ≥ β. In each box \
    that the search enters, write α and β as it enters, and the value v that it returns: the best score seen there, \
    even after a cut. Strike out what is cut.</li><li>How many nodes does it visit, with the root and the leaves? ________</li>\
    <li>Overleaf, reorder the children so that it visits as few nodes as it can. How many is that? ________</li></ol>";

/// A student, and their tree.
pub struct Assignment {
    name: String,
    tree: Shape,
}

/// A tree of this `form` for each of `names`. It follows from the `secret` and the name alone, so a
/// change to the roster leaves the others' as they were. Namesakes get different ones.
pub fn assign(names: &[String], form: Form, secret: &str) -> Vec<Assignment> {
    let assignment = |(at, name): (usize, &String)| {
        let namesakes = names[..at].iter().filter(|other| *other == name).count();
        let seed = crc32fast::hash(format!("{secret}\n{name}\n{namesakes}").as_bytes());
        Assignment { name: name.clone(), tree: form.exercise(seed.into()) }
    };
    names.iter().enumerate().map(assignment).collect()
}

/// The pages to hand out. They hold nothing but the names and the trees.
pub fn sheets(class: &[Assignment]) -> String {
    document("Sheet", "", class, |tree| TASK.to_owned() + &drawing(Typed::new(tree), None))
}

/// The same pages filled in, with the `secret` that would make them again.
pub fn keys(class: &[Assignment], secret: &str) -> String {
    let note = format!(
        "<aside>The secret is <code>{}</code>. This line is not printed.</aside>",
        html_escape::encode_text(secret)
    );
    document("Key", &note, class, |tree| {
        let [root, best] = [tree, &best_order(tree)].map(Typed::new);
        let (key, all) = (root.searched(true), root.searched(false).nodes_searched());
        format!(
            "<p>The value is <b>{}</b>. Alpha-beta visits <b>{}</b> of {all} nodes, and <b>{}</b> in the best order.</p>\
            <p><code>Tree: {}<br>One best order: {}</code></p>{}",
            key.score().points(),
            key.nodes_searched(),
            best.searched(true).nodes_searched(),
            root.text(),
            best.text(),
            drawing(root, Some(&key))
        )
    })
}

/// A page of this `kind` for each of `class`, with the `body` of their tree, after any `note`.
fn document(
    kind: &str,
    note: &str,
    class: &[Assignment],
    body: impl Fn(&Shape) -> String,
) -> String {
    let page = |(Assignment { name, tree }, number): (&Assignment, usize)| {
        let name = html_escape::encode_text(name);
        format!(
            "<section><h1><small>Alpha-beta · {kind} {number}</small><bdi>{name}</bdi></h1>\n{}</section>\n",
            body(tree)
        )
    };
    let pages: String = class.iter().zip(1..).map(page).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>{kind}s</title><style>{STYLE}</style></head><body>{note}\n{pages}</body></html>\n"
    )
}

/// The lines in the box of `node`: with blanks, or else as it is `known` from the search.
fn box_lines(node: &Node<Typed>, known: Option<&Node<Typed>>) -> Vec<String> {
    let title = format!("{} {}", by_turn(node, "▲", "▼"), name(node));
    match (known, node.value()) {
        (_, Some((score, _))) if node.is_leaf() => vec![Typed::score_text(score)],
        (None, _) => vec![title, "α".into(), "β".into(), "v".into()],
        (Some(known), _) if known.value().is_none() => vec![title, "cut".into()],
        (Some(known), _) => {
            let [alpha, beta] = edges_after(known, 0);
            vec![
                title,
                format!("α {alpha}"),
                format!("β {beta}"),
                format!("v {}", value_text(known)),
            ]
        }
    }
}

/// The tree at `root` as SVG, filled in from any `key`. Every ply is full, so its nodes share the width.
fn drawing(root: Typed, key: Option<&Tree<Typed>>) -> String {
    let (whole, mut shapes) = (root.searched(false), String::new());
    let (rows, depth) = (Vec::from_iter(all_rows(&whole)), f32::from(whole.settings().depth()));
    let pitch = (HEIGHT - 16.0) / depth;
    // For each ply: how many of its nodes are drawn, and the foot of the last one.
    let mut plies = vec![(0.0, (0.0, 0.0)); depth as usize + 1];
    for row in &rows {
        let (ply, is_leaf) = (row.path.len(), row.node.is_leaf());
        let room = WIDTH / rows.iter().filter(|other| other.path.len() == ply).count() as f32;
        // Crowded leaves take turns in two rows.
        let is_crowded = is_leaf && room < 6.5;
        let drop = if is_crowded { plies[ply].0 % 2.0 * 7.0 } else { 0.0 };
        let (x, y) = ((plies[ply].0 + 0.5) * room, ply as f32 * pitch + 1.0 + drop);
        let (width, height) = match is_leaf {
            true if is_crowded => (4.8, 5.0),
            true => ((room - 1.0).min(9.0), 7.0),
            false => ((room - 1.0).min(24.0), (pitch * 0.72).min(24.0)),
        };
        plies[ply] = (plies[ply].0 + 1.0, (x, y + height));
        let known = key.map(|key| walk::node_at(key, &row.path));
        let is_cut = known.is_some_and(|node| node.value().is_none());
        let pen = if is_cut { "stroke=\"#888\" stroke-dasharray=\"1\"" } else { "stroke=\"#000\"" };
        if let Some((_, (from_x, from_y))) = ply.checked_sub(1).map(|above| plies[above]) {
            shapes += &format!(
                "<path d=\"M{from_x:.1} {from_y:.1}L{x:.1} {:.1}v{drop}\" fill=\"none\" {pen}/>",
                y - drop
            );
        }
        let (left, lines) = (x - width / 2.0, box_lines(&row.node, known.as_ref()));
        shapes += &format!(
            "<rect x=\"{left:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"1\" fill=\"none\" {pen}/>"
        );
        let step = if is_leaf { height } else { height / 4.2 };
        let size = (step * 0.7).min(if is_leaf { 4.2 } else { width / 3.6 });
        for (index, line) in lines.iter().enumerate() {
            let (base, is_blank) =
                (y + step * (index as f32 + 0.5) + size * 0.4, key.is_none() && index > 0);
            let (at, ink) = (
                if is_blank { left + size * 0.6 } else { x },
                if is_cut { "#777" } else { "#000" },
            );
            shapes += &format!(
                "<text x=\"{at:.1}\" y=\"{base:.1}\" font-size=\"{size:.1}\" fill=\"{ink}\">{line}</text>"
            );
            if is_blank {
                shapes += &format!(
                    "<path d=\"M{:.1} {base:.1}H{:.1}\" stroke=\"#999\"/>",
                    left + size * 1.2,
                    left + width - 1.0
                );
            }
        }
        if is_cut && is_leaf {
            shapes += &format!(
                "<path d=\"M{left:.1} {:.1}l{width:.1} -{height:.1}\" stroke=\"#000\"/>",
                y + height
            );
        }
        shapes.push('\n');
    }
    let label = format!("A game tree with {} to move", mover(&whole.root()));
    format!(
        "<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" stroke-width=\"0.25\" role=\"img\" aria-label=\"{label}\">\n{shapes}</svg>"
    )
}
