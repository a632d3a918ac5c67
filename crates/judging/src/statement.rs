//! A statement as a web page, which a judge can show with no LaTeX installed.

use crate::materials::Materials;

/// Every sign that the statements use. A test fails on any other.
const SIGNS: [(&str, &str); 10] = [
    (r"\le", "≤"),
    (r"\times", "×"),
    (r"\,", "\u{202f}"),
    (r"\L{}", "Ł"),
    (r"\l{}", "ł"),
    (r"\'o", "ó"),
    ("``", "“"),
    ("''", "”"),
    (r"\bigskip", ""),
    (r"\noindent", ""),
];

/// What opens a span, what closes it, and its element. No span holds another.
const SPANS: [(&str, char, &str); 5] = [
    (r"\problemname{", '}', "h1"),
    (r"\section*{", '}', "h2"),
    (r"\texttt{", '}', "code"),
    (r"\emph{", '}', "em"),
    ("$", '$', "var"),
];

pub fn html(title: &str, materials: &Materials, sample_answer: &str) -> String {
    let mut text =
        SIGNS.iter().fold(materials.statement.to_string(), |text, (tex, sign)| text.replace(tex, sign));
    for (opening, closing, element) in SPANS {
        while let Some((before, (inside, after))) =
            text.split_once(opening).and_then(|(before, rest)| Some((before, rest.split_once(closing)?)))
        {
            text = format!("{before}<{element}>{inside}</{element}>{after}");
        }
    }
    let mut blocks: Vec<String> = text
        .split("\n\n")
        .map(|block| if block.starts_with("<h") { block.into() } else { format!("<p>{}</p>", block.trim()) })
        .collect();
    blocks.insert(
        1,
        format!(
            "<p>Time limit: {} s. Memory limit: {} MiB.</p>",
            materials.seconds, materials.memory_mebibytes
        ),
    );
    // The last paragraph is the credit.
    blocks.insert(
        blocks.len() - 1,
        format!(
            "<h2>Sample input</h2>\n<pre>{}</pre>\n<h2>Sample output</h2>\n<pre>{sample_answer}</pre>",
            materials.sample
        ),
    );
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>body {{ max-width: 42em; margin: auto; padding: 1em; line-height: 1.5 }} \
         var {{ font-style: normal; white-space: nowrap }}</style>\n{}\n</html>\n",
        blocks.join("\n")
    )
}
