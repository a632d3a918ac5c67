//! The page's files, which are built into the program, and the replay that stands alone as one of them.

use std::io::{self, Write};

use rookwise::story::Story;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "player.css",
    "api.js",
    "dom.js",
    "edit.js",
    "gallery.js",
    "link.js",
    "main.js",
    "open.js",
    "edit-board.js",
    "edit-wiring.js",
    "fields.js",
    "level.js",
    "session.js",
    "play.js",
    "player.js",
    "puzzle.js",
    "solve.js",
    "transport.js",
];

/// A file's media type and its text.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}

/// Writes a page that plays a story with no other file and no network.
pub fn write_replay(story: &Story, output: &mut dyn Write) -> io::Result<()> {
    // In JSON a `<` occurs only within strings, where its escape means the same and cannot end the script.
    let story = serde_json::to_string(story)?.replace('<', "\\u003c");
    let player = include_str!("../web/player.js").lines().filter(|line| !line.starts_with("import "));
    write!(
        output,
        include_str!("../web/replay.html"),
        style = include_str!("../web/player.css"),
        script = include_str!("../web/dom.js").lines().chain(player).collect::<Vec<_>>().join("\n"),
        story = story
    )
}
