//! The files of the page, which are built into the program, and the replay that stands alone as one file.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use include_dir::{Dir, include_dir};
use rookwise::story::Story;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The modules of a replay. They stand apart from [`FILES`], so that an engine that writes replays links no more of the page.
static VIEWS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/views");

/// A phone previews a saved page without running its scripts, and then shows a storyboard of this width.
const PHONE_WIDTH: u16 = 375;

/// The media type and the text of a file, by its path in `web`.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let text = FILES.get_file(path)?.contents_utf8()?;
    let media_type = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}

/// Writes a page that plays a story with no other file and no network.
pub fn write_replay(story: &Story, output: &mut dyn Write) -> io::Result<()> {
    // The browser links the modules of `views`, which import only each other, through an import map. A module in a data
    // URL has no folder, so it must name its neighbours without one.
    let imports = VIEWS.files().filter_map(|module| {
        let (name, code) = (module.path().file_name()?.to_str()?, module.contents_utf8()?);
        let code = BASE64_STANDARD.encode(code.replace("\"./", "\""));
        Some((name.to_string(), format!("data:text/javascript;base64,{code}").into()))
    });
    let mut storyboard = Vec::new();
    story.write_svg(&mut storyboard, Some(PHONE_WIDTH))?;
    write!(
        output,
        include_str!("../web/replay.html"),
        style = concat!(include_str!("../web/styles/theme.css"), include_str!("../web/styles/panels.css")),
        storyboard = String::from_utf8_lossy(&storyboard),
        imports = serde_json::Value::Object(imports.collect()),
        // In JSON a `<` occurs only within strings, where its escape means the same and cannot end the script.
        story = serde_json::to_string(story)?.replace('<', "\\u003c")
    )
}
