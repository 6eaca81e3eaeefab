//! A game with its variations as one flat list, which a front end can edit and keep as JSON.
//!
//! ```text
//! 1. a1 b2 (1... d2 2. d1) 2. g1        node    0   1   2   3   4   5
//!                                       move        a1  b2  g1  d2  d1
//!                                       parent      0   1   2   1   4
//! ```

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::annotation::{Annotations, Variation, add_comment, append};
use super::reader::MOST_TURNS;
use super::recorded::Record;
use super::token::{DEEPEST_VARIATION, MOST_TOKENS};
use crate::game::{Board, Played, Referee, State};
use crate::text::{ParseError, malformed};

/// The turns of a game and of all its variations. Nothing in it is known to be legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    /// The first is the start. Each other follows its parent, whose first child goes on with its line.
    pub nodes: Vec<Node>,
    /// The number of turns in the game, if what follows them on the main line is only a variation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
}

/// One turn, or the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub parent: usize,
    #[serde(rename = "move")]
    pub name: String,
    /// The comment before a turn with which a variation begins.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub intro: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

impl Tree {
    /// A variation that repeats turns of another line shares their nodes.
    pub fn of(record: &Record) -> Tree {
        let (board, turns) = (record.referee.game().rules().board, record.referee.turns());
        let start = Node { comment: comment(&record.annotations, 0), ..Node::default() };
        let mut growth = Growth { board, nodes: vec![start], places: HashMap::new() };
        growth.add_line(0, turns, &record.annotations);
        Tree { nodes: growth.nodes, end: Some(turns.len()) }
    }

    /// The record of these turns, played from `start`.
    ///
    /// # Errors
    ///
    /// If the list is no tree, a turn is illegal, or the game is past a limit on records.
    pub fn record(&self, start: Referee) -> Result<Record, ParseError> {
        let walk = Walk::new(&self.nodes)?;
        let mut main = walk.line_after(0);
        let sequel = self.end.filter(|end| (1..main.len()).contains(end)).map(|end| {
            let sequel = main[end - 1..].to_vec();
            main.truncate(end);
            sequel
        });
        if main.len() > MOST_TURNS {
            malformed!("a game has at most {MOST_TURNS} turns")
        }
        let mut record = Record::new(start);
        add_comment(&mut record.annotations, 0, &self.nodes[0].comment);
        walk.play(&mut record, &main, Head::Main, 0)?;
        if let Some((sequel, last)) = sequel.zip(record.referee.turns().last()) {
            // PGN can go on after the end of a game only in a variation that repeats its last turn.
            let start = record.referee.starting_at(last.before);
            let variation = walk.variation(start, &sequel, Head::Repeated, 1)?;
            record.annotations.entry(main.len()).or_default().variations.push(variation);
        }
        Ok(record)
    }
}

/// A tree that is being made from a record.
struct Growth {
    board: Board,
    nodes: Vec<Node>,
    /// Each node by its parent and the state after it.
    places: HashMap<(usize, State), usize>,
}

impl Growth {
    /// Adds `turns` below the node `stem`, and gives the node of the first.
    fn add_line(&mut self, stem: usize, turns: &[Played], notes: &Annotations) -> Option<usize> {
        let mut line = vec![stem];
        for (count, played) in (1..).zip(turns) {
            let (parent, fresh) = (line[count - 1], self.nodes.len());
            let place = *self.places.entry((parent, played.after.state)).or_insert(fresh);
            if place == fresh {
                let name = self.board.move_name(played.turn);
                self.nodes.push(Node { parent, name, ..Node::default() });
            }
            append(&mut self.nodes[place].comment, &comment(notes, count));
            line.push(place);
        }
        for (&count, annotation) in notes {
            for Variation { turns, annotations } in &annotation.variations {
                if let Some(head) = self.add_line(line[count - 1], turns, annotations) {
                    append(&mut self.nodes[head].intro, &comment(annotations, 0));
                }
            }
        }
        line.get(1).copied()
    }
}

fn comment(annotations: &Annotations, count: usize) -> String {
    annotations.get(&count).and_then(|it| it.comment.clone()).unwrap_or_default()
}

/// What the first turn of a line is.
#[derive(Clone, Copy, PartialEq)]
enum Head {
    /// The first of the game.
    Main,
    /// One of several, whose siblings are written in the line above.
    Sibling,
    /// The same as in the line above, which has its comments too.
    Repeated,
}

/// The nodes of a tree, with the children of each.
struct Walk<'a> {
    nodes: &'a [Node],
    children: Vec<Vec<usize>>,
}

impl Walk<'_> {
    fn new(nodes: &[Node]) -> Result<Walk<'_>, ParseError> {
        if nodes.first().is_none_or(|start| !start.name.is_empty()) {
            malformed!("the first node of a game is its start, which has no move")
        } else if nodes.len() > MOST_TOKENS {
            malformed!("a game has at most {MOST_TOKENS} turns in all its variations")
        }
        let mut children = vec![Vec::new(); nodes.len()];
        for (place, node) in nodes.iter().enumerate().skip(1) {
            match children[..place].get_mut(node.parent) {
                Some(siblings) => siblings.push(place),
                None => malformed!("node {place} does not come after its parent"),
            }
        }
        Ok(Walk { nodes, children })
    }

    fn line_after(&self, node: usize) -> Vec<usize> {
        let next = |&node: &usize| self.children[node].first().copied();
        std::iter::successors(next(&node), next).collect()
    }

    /// Plays `line` into `record`, with all that branches off it.
    fn play(
        &self,
        record: &mut Record,
        line: &[usize],
        head: Head,
        depth: usize,
    ) -> Result<(), ParseError> {
        let Record { referee, annotations, .. } = record;
        for (count, &place) in (1..).zip(line) {
            let (node, before) = (&self.nodes[place], *referee.now());
            referee.try_move(referee.game().rules().board.parse_move(&node.name)?)?;
            if referee.turns().len() < count {
                malformed!("{} belongs in one node with the turn before it", node.name)
            }
            if count > 1 || head != Head::Repeated {
                add_comment(annotations, count - 1, &node.intro);
                add_comment(annotations, count, &node.comment);
            }
            let has_siblings = count > 1 || head == Head::Main;
            for &sibling in self.children[node.parent][1..].iter().filter(|_| has_siblings) {
                let line = [vec![sibling], self.line_after(sibling)].concat();
                let start = referee.starting_at(before);
                let variation = self.variation(start, &line, Head::Sibling, depth + 1)?;
                annotations.entry(count).or_default().variations.push(variation);
            }
        }
        Ok(())
    }

    fn variation(
        &self,
        start: Referee,
        line: &[usize],
        head: Head,
        depth: usize,
    ) -> Result<Variation, ParseError> {
        if depth > DEEPEST_VARIATION {
            malformed!("variations nest at most {DEEPEST_VARIATION} deep")
        }
        let mut record = Record::new(start);
        self.play(&mut record, line, head, depth)?;
        Ok(record.into())
    }
}
