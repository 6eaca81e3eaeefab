//! The files of a site that are not games: the page, the module, and what makes them an app.

use serde_json::{Value as Object, json};
use xxhash_rust::xxh3::Xxh3;

use crate::app::web::page;

/// By this the page knows that it has no server, and a later run that it may replace the file.
pub(super) const MARK: &str = r#"<meta name="merels-site">"#;
/// A host sets no such header, so the page has it itself.
const POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'";

/// What the name of the folder with one version of the page begins with.
const PREFIX: &str = "app-";
/// The file in that folder that lists the games.
pub(super) const LISTING: &str = "site.json";
/// The files whose names never change, in the order that they are written in.
pub(super) const ENTRANCES: [&str; 3] = ["index.html", "app.webmanifest", "service.js"];

/// The library as WebAssembly. It is deflated here, since many hosts do not compress it.
pub(in crate::app) struct Module(Vec<u8>);

impl Module {
    /// Gives `None` unless `bytes` are a module that this version of the page can talk to.
    pub fn new(bytes: &[u8]) -> Option<Module> {
        const ENTRY: &[u8] = b"merels_answer_1";
        let fits = bytes.starts_with(b"\0asm") && memchr::memmem::find(bytes, ENTRY).is_some();
        fits.then(|| Module(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9)))
    }
}

/// Each file with its path in the site. All but the [`ENTRANCES`], which come last, lie in a folder
/// that is named by their bytes, so that no cache can mix two versions.
pub(super) fn files(Module(module): Module, listing: &Object) -> Vec<(String, Vec<u8>)> {
    let texts = [page::SHARED, page::FOR_SITE, page::FOR_WORKER].concat().into_iter();
    let mut files = Vec::from_iter(texts.map(|(name, text)| (name.to_owned(), Vec::from(text))));
    files.extend([(LISTING.into(), listing.to_string().into()), ("module.deflate".into(), module)]);
    let mut hash = Xxh3::new();
    files.iter().for_each(|(_, bytes)| hash.update(bytes));
    hash.update(page::INDEX.as_bytes());
    let app = format!("{PREFIX}{:012x}", hash.digest() >> 16);
    files.iter_mut().for_each(|(name, _)| *name = format!("{app}/{name}"));

    let kept = Vec::from_iter(files.iter().map(|(name, _)| name.as_str()).chain([ENTRANCES[1]]));
    let service = page::SERVICE_WORKER.replacen(r#"["", []]"#, &json!([app, kept]).to_string(), 1);
    let texts = [index(&app), manifest(&app).to_string(), service];
    files.extend(ENTRANCES.into_iter().zip(texts).map(|(name, text)| (name.into(), text.into())));
    files
}

/// Whether [`files`] could have given a folder this `name`.
pub(super) fn is_version(name: &str) -> bool {
    let is_hash = |hash: &str| hash.len() == 12 && hash.bytes().all(|it| it.is_ascii_hexdigit());
    name.strip_prefix(PREFIX).is_some_and(is_hash)
}

fn index(app: &str) -> String {
    let scripts =
        page::SHARED.iter().chain(page::FOR_SITE).filter(|(name, _)| name.ends_with(".js"));
    // Without these a browser learns of the scripts one import after another.
    let preloads =
        scripts.map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"{app}/{name}\">\n"));
    let head = format!(
        "{MARK}\n<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"manifest\" href=\"{}\">\n{}<title>",
        ENTRANCES[1],
        String::from_iter(preloads),
    );
    let moved = |text: String, attribute| text.replace(attribute, &format!("{attribute}{app}/"));
    ["href=\"", "src=\""].into_iter().fold(page::INDEX.to_owned(), moved).replace("<title>", &head)
}

fn manifest(app: &str) -> Object {
    json!({
        "name": "merels",
        "description": "Perfect play in Nine Men’s Morris and the other mill games",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f4f0e8",
        "icons": [{"src": format!("{app}/icon.svg"), "sizes": "any", "type": "image/svg+xml"}],
    })
}
