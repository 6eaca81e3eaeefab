//! What people call the games.

/// For each named game: its name, and the other words that a name for it may begin with.
const BEGINNINGS: [(&str, &[&str]); 7] = [
    ("five", &["5"]),
    ("six", &["6"]),
    ("nine", &["9", "mill", "mühle", "muehle", "muhle", "merels", "merelles", "merrills"]),
    ("eleven", &["11"]),
    ("twelve", &["12"]),
    ("lasker", &[]),
    ("morabaraba", &["umlabalaba", "mlabalaba", "mmela"]),
];

/// What may follow, without its spaces and punctuation.
const ENDINGS: [&str; 13] = [
    "",
    "s",
    "mm",
    "men",
    "morris",
    "mensmorris",
    "menmorris",
    "mansmorris",
    "manmorris",
    "mühle",
    "muehle",
    "spiel",
    "game",
];

/// Our name for the game that is called `text`, such as `nine` for `9` or `Nine Men's Morris`.
pub(super) fn usual_name(text: &str) -> Option<&'static str> {
    // Some systems write an umlaut as a letter and a mark.
    let text = text.to_lowercase().replace("u\u{308}", "ü");
    let begins_with = |word: &str| {
        let rest = text.strip_prefix(word).map(|it| it.replace([' ', '-', '_', '\'', '’'], ""));
        rest.is_some_and(|rest| ENDINGS.contains(&&*rest))
    };
    let is_meant = |(name, others): &(&str, &[&str])| {
        begins_with(name) || others.iter().any(|word| begins_with(word))
    };
    BEGINNINGS.into_iter().find(is_meant).map(|(name, _)| name)
}
