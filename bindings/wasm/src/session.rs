//! The requests, and the games that they are about.

use std::collections::BTreeMap;

use merels::Game;
use merels::unstable::{Answer, ApiError, Call, Library, Params, Route};
use serde::Deserialize;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::volume::Volume;

/// The unpacked values that are kept for each open game, in bytes.
const CACHE: usize = 24 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Makes these the games that there are. Of two for one game the later counts.
    Mount(Vec<Mounted>),
    /// Which game the pocket file in this volume has.
    Identify(Volume),
    /// The checksum of the body, as `merels site` lists it.
    Checksum {},
    /// The value of each position in the body, which is a list, or the error for it.
    Probe { game: Query },
    /// One of the routes of the JSON API.
    Ask { route: String, query: Query, seed: u32 },
}

type Query = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Mounted {
    game: String,
    volume: Volume,
    /// Whether reads cost so much that traps are looked for only on request.
    is_far: bool,
}

pub struct Shelved {
    game: Game,
    volume: Volume,
    is_far: bool,
}

pub struct Session {
    library: Library,
    far: Vec<Game>,
}

impl Session {
    pub fn new(mut games: Vec<Shelved>) -> Session {
        games.reverse();
        let first = |game| games.iter().find(|it| it.game == game);
        let far =
            games.iter().map(|it| it.game).filter(|&it| first(it).is_some_and(|it| it.is_far));
        let far = far.collect();
        let folder = move |game| match games.iter().find(|it| it.game == game) {
            Some(own) => Volume::folder([own.volume.clone()]),
            // House rules may share tables with a game that is here.
            None => Volume::folder(
                games.iter().map(|it| it.volume.clone()).filter(|it| !it.is_pocket()),
            ),
        };
        Session { library: Library::new(folder, CACHE), far }
    }

    pub fn answer(&mut self, message: &[u8]) -> Answer {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let (head, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let request = serde_json::from_slice(head).map_err(ApiError::bad_input);
        request.and_then(|request| self.carry_out(request, body)).unwrap_or_else(Answer::from)
    }

    fn carry_out(&mut self, request: Request, body: &[u8]) -> Result<Answer, ApiError> {
        match request {
            Request::Mount(mounted) => {
                let shelved = |Mounted { game, volume, is_far }| {
                    Ok(Shelved { game: game.parse()?, volume, is_far })
                };
                *self = Session::new(
                    mounted.into_iter().map(shelved).collect::<Result<_, ApiError>>()?,
                );
                Ok(Answer::json(&json!(null)))
            }
            Request::Identify(volume) => {
                let extent = volume.only_file().pockets()?.remove(0)?.extent();
                let (game, query) = (extent.game.to_string(), Params::naming(extent.game));
                Ok(Answer::json(&json!({"game": game, "query": query, "name": extent.file_name()})))
            }
            Request::Checksum {} => Ok(Answer::json(&json!(format!("{:016x}", xxh3_64(body))))),
            Request::Probe { game } => self.probe(Params::new(Vec::from_iter(game))?.game()?, body),
            Request::Ask { route, query, seed } => self.ask(&route, query, body, seed),
        }
    }

    fn probe(&self, game: Game, body: &[u8]) -> Result<Answer, ApiError> {
        let tables = self.library.tables(game);
        let texts: Vec<String> = serde_json::from_slice(body).map_err(ApiError::bad_input)?;
        let value =
            |text: &String| Ok::<_, ApiError>(tables.appraise(&game.parse_setup(text)?.state)?);
        let answer = |text| value(text).map_or_else(|error| json!(error), |value| json!(value));
        Ok(Answer::json(&json!(Vec::from_iter(texts.iter().map(answer)))))
    }

    fn ask(&self, name: &str, query: Query, body: &[u8], seed: u32) -> Result<Answer, ApiError> {
        let route = Route::ALL.into_iter().find(|route| route.name == name);
        let route =
            route.ok_or_else(|| ApiError::bad_input(format!("there is no route {name:?}")))?;
        if let Some(most) = route.largest_body.filter(|&most| body.len() > most) {
            return Err(ApiError::too_large(most));
        }
        let mut params = Params::new(Vec::from_iter(query))?;
        if params.game().is_ok_and(|game| self.far.contains(&game)) {
            params = params.or("frugal", "true");
        }
        (route.answer)(Call { library: &self.library, params, body, seed: seed.into() })
    }
}
