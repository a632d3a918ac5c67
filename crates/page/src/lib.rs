//! The page's files, which are built into the program, and the replay that stands alone as one of them.

use std::io::{self, Write};

use rookwise::story::Story;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "api.js",
    "choose.js",
    "dom.js",
    "edit-board.js",
    "edit-chips.js",
    "edit-paint.js",
    "edit-photo.js",
    "edit-wiring.js",
    "edit.js",
    "examples.js",
    "fields.js",
    "gallery.js",
    "game.js",
    "icon.svg",
    "index.html",
    "learn.js",
    "level.js",
    "link.js",
    "main.js",
    "moves.js",
    "open.js",
    "overlay.js",
    "page.css",
    "panels.css",
    "panels.js",
    "photo.css",
    "photo.js",
    "play.js",
    "player.js",
    "puzzle.js",
    "shelf.js",
    "solve.js",
    "store.js",
    "teach-rule.js",
    "theme.css",
    "transport.js",
    "wiring.js",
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
    let text = |name: &str| file(name).map_or("", |(_, text)| text);
    let script = ["dom.js", "panels.js", "player.js"].into_iter().flat_map(|name| text(name).lines());
    write!(
        output,
        include_str!("../web/replay.html"),
        style = [text("theme.css"), text("panels.css")].concat(),
        script = script.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n"),
        story = story
    )
}
