//! A review as annotated PGN.

use super::{Review, ReviewedTurn};
use crate::game::{Played, Referee};
use crate::text::record::{Annotation, Pgn, Record, Variation};

impl Review {
    /// `record`, of which this is the review, with a value after each turn of its main line. A turn
    /// that changed the result gets `??`, and the turns that would have kept it as variations.
    pub fn pgn(&self, record: &Record) -> String {
        let (referee, mut annotations) = (&record.referee, record.annotations.clone());
        annotations.entry(0).or_default().finding = self.verdict.clone();
        for ((count, turn), played) in (1..).zip(&self.turns).zip(referee.turns()) {
            annotate(annotations.entry(count).or_default(), turn, referee, played);
        }
        let finding = &mut annotations.entry(referee.turns().len()).or_default().finding;
        let sentences = finding.take().map(|finding| finding + ".").into_iter();
        let sentences = sentences.chain(self.notes.clone()).chain(self.last_words());
        *finding = Some(Vec::from_iter(sentences).join(" "));

        let mut tags = record.tags.clone();
        if let (Some(title), None) = (&record.title, record.tag("Event")) {
            tags.insert(0, ("Event".to_owned(), title.clone()));
        }
        Pgn { referee, tags: &tags, score: self.score, annotations: &annotations }.to_string()
    }
}

fn annotate(annotation: &mut Annotation, turn: &ReviewedTurn, game: &Referee, played: &Played) {
    let value = turn.value.map_or("no value".to_owned(), |value| value.to_string());
    let findings = [value].into_iter().chain(turn.notes.clone());
    let findings = findings.chain(turn.mistake.as_ref().map(|mistake| mistake.in_words()));
    annotation.finding = Some(Vec::from_iter(findings).join("; "));

    let Some(mistake) = &turn.mistake else { return };
    annotation.mark = "??";
    for better in &mistake.better {
        let mut line = game.starting_at(played.before);
        line.play(better.turn).expect("ranked moves are legal");
        let is_there = |variation: &Variation| variation.turns[0].after == *line.now();
        if !annotation.variations.iter().any(is_there) {
            annotation.variations.push(Record::new(line).into());
        }
    }
}
