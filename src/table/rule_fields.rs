//! The rules as the fields of a JSON object, as the records of a folder and manifests have them.

use serde_json::{Map, Value};

use crate::game::{Game, RuleOption, Rules};

/// The key of `option`, and whether its field says the opposite, as `flying` does of `no-flying`.
fn key(option: &RuleOption) -> (String, bool) {
    (option.name.trim_start_matches("no-").replace('-', "_"), option.name.starts_with("no-"))
}

/// Options that the first release lacked have a field only if they are set.
pub fn rule_fields(rules: Rules) -> Map<String, Value> {
    let options = RuleOption::ALL.iter().filter(|o| o.is_original() || (o.get)(rules) != 0);
    let field = |option: &RuleOption| {
        let ((key, opposite), word) = (key(option), option.word(rules));
        match option.most_plies {
            Some(_) => (key, (option.get)(rules).into()),
            None => (key, word.parse().map_or(word.into(), |on: bool| (on != opposite).into())),
        }
    };
    options.map(field).collect()
}

/// The inverse of [`rule_fields`], on the board and with the men of `game`.
pub fn with_rule_fields(game: Game, fields: &Map<String, Value>) -> Option<Game> {
    let mut game = Game::new(Rules::standard(game.rules().board), game.men()).ok()?;
    for option in RuleOption::ALL {
        let (key, opposite) = key(option);
        game = match fields.get(&key) {
            Some(&Value::Bool(on)) => game.with(option.name, &(on != opposite).to_string()).ok()?,
            Some(Value::Number(plies)) => game.with(option.name, &plies.to_string()).ok()?,
            Some(word) => game.with(option.name, word.as_str()?).ok()?,
            None => game,
        };
    }
    (rule_fields(game.rules()) == *fields).then_some(game)
}
