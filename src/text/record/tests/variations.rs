//! Variations, read from PGN and written again.

use rand::prelude::*;

use super::{DEEPEST_VARIATION, MOST_TOKENS, notes, read, start};
use crate::game::{Game, Limits, Referee, State, random};
use crate::text::record::{Node, Pgn, Record, Tree};

fn pgn(record: &Record) -> String {
    let Record { referee, annotations, .. } = record;
    Pgn { referee, tags: &[], score: None, annotations }.to_string()
}

/// The moves of `text` as we write them, on one line.
fn rewritten(text: &str) -> String {
    let record = Record::read_all(Game::NINE, text.as_bytes()).unwrap().remove(0);
    assert_eq!(record.fault, None);
    let pgn = pgn(&record);
    pgn.split_once("\n\n").unwrap().1.trim_end().trim_end_matches(" *").replace('\n', " ")
}

#[test]
fn variations_are_read_in_each_spelling_with_their_comments() {
    let plain = "1. a1 b2 ({or} 1... d2 {solid} 2. d1 (2. g1)) 2. d1";
    for text in [
        plain,
        "1.A1 B2 ( {or} 1...D2! {solid}\r\n\r\n2.D1 (2.G1 $2) ) 2.D1 *",
        "1. 22 19 ({or} 1... 20 {solid} 2. 23 (2. 24)) 2. 23",
        "a1 b2 （{or} 1… d2 {solid} 2. d1 （2. g1）） d1",
        "1. a1 2. b2 ({or} 2. d2 {solid} 3. d1 (3. g1)) 3. d1",
    ] {
        assert_eq!((rewritten(text).as_str(), notes(text).as_str()), (plain, ""), "{text}");
    }
    let mill = "1. a1 b2 2. d1 d2 3. g1 (3. g1 xd2) xb2";
    assert_eq!(rewritten(mill), "1. a1 b2 2. d1 d2 3. g1xb2 (3. g1xd2)");
}

#[test]
fn a_variation_that_does_not_fit_gets_a_note_and_spoils_no_game() {
    for (text, kept, note) in [
        ("1. a1 b2 (1... d2 2. d2) 2. d1", "1. a1 b2 (1... d2) 2. d1", "d2 is occupied"),
        ("1. a1 b2 (2. g1 d2) 2. d1", "1. a1 b2 2. d1", "left out"),
        ("1. a1 b2 (1. g1 d2) 2. d1", "1. a1 b2 2. d1", "left out"),
        ("(1. g1) 1. a1", "1. a1", "left out"),
        ("1. a1 (1. 5) b2", "1. a1 b2", "other points have names"),
        ("1. a1 (1. g1 (d7))", "1. a1 (1. g1)", "\"d7\""),
        ("1. a1 (or (1. g1))", "1. a1", "1. g1"),
    ] {
        assert_eq!(rewritten(text), kept);
        assert!(notes(text).contains(note), "{text}: {}", notes(text));
    }
    assert_eq!(
        start(Game::NINE).play_list("1. a1 (7. h9) b2"),
        Ok(()),
        "a list has no use for them"
    );
}

#[test]
fn the_limits_count_what_is_inside_variations() {
    let comments = "{a}".repeat(MOST_TOKENS / 4) + "\n";
    for text in [
        format!("1. a1 (1. b2\n{}", comments.repeat(5)),
        format!("1. a1\n{}", format!("(1. b2 {comments})").repeat(5)),
    ] {
        assert!(read(text)[0].contains("a game has at most 1000000"));
    }
}

fn node(parent: usize, name: &str) -> Node {
    Node { parent, name: name.to_owned(), ..Node::default() }
}

#[test]
fn turns_after_the_end_of_a_game_are_a_variation_of_its_last() {
    let nodes = vec![node(0, ""), node(0, "a1"), node(1, "b2"), node(2, "d1"), node(2, "g1")];
    let tree = Tree { nodes, end: Some(2) };
    let written = pgn(&tree.record(start(Game::NINE)).unwrap());
    assert_eq!(rewritten(&written), "1. a1 b2 (1... b2 2. d1 (2. g1))");
    assert_eq!(Tree::of(&Record::read_all(Game::NINE, written.as_bytes()).unwrap()[0]), tree);
}

#[test]
fn a_list_that_is_no_game_is_refused() {
    let refusal = |nodes: Vec<Node>| {
        let nodes = [vec![node(0, "")], nodes].concat();
        Tree { nodes, end: None }.record(start(Game::NINE)).unwrap_err().to_string()
    };
    assert!(refusal(vec![node(1, "a1")]).contains("after its parent"));
    assert!(refusal(vec![node(0, "a1"), node(1, "b2"), node(1, "a1")]).contains("a1 is occupied"));
    let apart = ["a1", "b2", "d1", "d2", "g1", "xb2"].into_iter().enumerate();
    assert!(refusal(apart.map(|(at, name)| node(at, name)).collect()).contains("in one node"));

    let game = Game::NINE;
    let endgame = game.parse_setup("a1,d1,g4,d5 b2,d2,f4,c3 0 0 w").unwrap();
    let nested = |depth| {
        let turns = ["d5-e5", "c3-c4", "e5-d5", "c4-c3"].into_iter().cycle().take(depth);
        let pairs =
            (0..).zip(turns).flat_map(|(at, name)| [node(2 * at, name), node(2 * at, name)]);
        let nodes = [node(0, "")].into_iter().chain(pairs).collect();
        Tree { nodes, end: None }.record(start(game).starting_at(endgame))
    };
    let deepest = nested(DEEPEST_VARIATION).unwrap();
    let again = Record::read_all(game, pgn(&deepest).as_bytes()).unwrap();
    assert_eq!(again[0].annotations, deepest.annotations);
    assert!(nested(DEEPEST_VARIATION + 1).unwrap_err().to_string().contains("100 deep"));
}

fn remark(rng: &mut impl Rng) -> String {
    const PIECES: &str = "good|d6|2. f4|1-0|*|(|)|[|]|;|,|\"|\\|%|#|//|$3|Mühle|好棋|(2,1)|\
        [FEN \"x\"]|position startpos moves a1|- - 9 9 w|<b>|=1+1|1 Place to a1";
    let count = if rng.random_bool(0.3) { rng.random_range(1..6) } else { 0 };
    let piece = |_| PIECES.split('|').choose(rng).unwrap();
    Vec::from_iter((0..count).map(piece)).join(" ")
}

/// A tree in which no two siblings are the same, and the last turn of a line may lack its removal.
fn random_tree(rng: &mut impl Rng, game: Game, start: State) -> Tree {
    let rules = game.rules();
    let (mut nodes, mut states) = (vec![Node { comment: remark(rng), ..node(0, "") }], vec![start]);
    for _ in 0..rng.random_range(1..120) {
        let last = nodes.len() - 1;
        let parent = if rng.random_bool(0.7) { last } else { rng.random_range(0..=last) };
        let moves = states[parent].moves(rules);
        let Some(&(whole, _)) = moves.choose(rng).filter(|_| states[parent].owed() == 0) else {
            continue;
        };
        let played = if rng.random_bool(0.1) { whole.first_part() } else { whole };
        let name = rules.board.move_name(played);
        let siblings = Vec::from_iter(nodes[1..].iter().filter(|node| node.parent == parent));
        if siblings.iter().all(|sibling| sibling.name != name) {
            let intro = if siblings.is_empty() { String::new() } else { remark(rng) };
            nodes.push(Node { parent, name, intro, comment: remark(rng) });
            states.push(states[parent].play(rules, played).unwrap());
        }
    }
    Tree { nodes, end: None }
}

/// The tree below `place` as text, which does not depend on how the nodes are numbered.
fn outline(tree: &Tree, place: usize) -> String {
    let Node { name, intro, comment, .. } = &tree.nodes[place];
    let children = (1..tree.nodes.len()).filter(|&child| tree.nodes[child].parent == place);
    let below = Vec::from_iter(children.map(|child| outline(tree, child)));
    format!("{intro:?} {name} {comment:?} <{}>", below.join(" | "))
}

#[test]
fn random_trees_with_comments_survive_pgn_and_back() {
    let (mut rng, mut variations) = (random::seeded(19), 0);
    for _ in 0..400 {
        let game = random::game(&mut rng);
        let table = random::table_of(&mut rng, game);
        let start = if rng.random() { game.start() } else { random::position(&mut rng, table) };
        let tree = random_tree(&mut rng, game, start.into());
        let referee = Referee::new(game, start.into(), Limits::usual(game.rules()));
        let written = pgn(&tree.record(referee).unwrap());
        let records = Record::read_all(game, written.as_bytes()).unwrap();
        assert_eq!((records.len(), &records[0].fault), (1, &None), "{written}");
        assert_eq!(outline(&Tree::of(&records[0]), 0), outline(&tree, 0), "{written}");
        assert_eq!(pgn(&records[0]), written);
        variations += records[0].annotations.values().flat_map(|it| &it.variations).count();
    }
    assert!(variations > 1_000, "{variations}");
}
