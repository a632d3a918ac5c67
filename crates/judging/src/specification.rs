//! The formats of packages, and where each keeps its files.

#[derive(Clone, Copy, PartialEq)]
pub enum Specification {
    Legacy,
    September2025,
    Testlib,
    Sio2,
    Cms,
}

/// Where a specification keeps each part.
pub(crate) struct Layout {
    pub statement: &'static str,
    pub checker: &'static str,
    pub validator: &'static str,
    pub solutions: &'static str,
    pub sample: &'static str,
    pub secrets: &'static str,
}

impl Specification {
    pub const ALL: &[Self] = &[Self::Legacy, Self::September2025, Self::Testlib, Self::Sio2, Self::Cms];

    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The judges that take it.
    pub fn about(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Legacy => ("legacy", "ICPC's format, for problemtools and DOMjudge"),
            Self::September2025 => ("2025-09", "ICPC's format, for BAPCtools"),
            Self::Testlib => ("testlib", "For Polygon, Hydro and Luogu"),
            Self::Sio2 => ("sio2", "For SIO2"),
            Self::Cms => ("cms", "For CMS"),
        }
    }

    pub fn is_icpc(self) -> bool {
        matches!(self, Self::Legacy | Self::September2025)
    }

    pub(crate) fn layout(self) -> Layout {
        match self {
            Self::Legacy => Layout {
                statement: "problem_statement/problem.en.tex",
                checker: "output_validators/rookwise/checker.cpp",
                validator: "input_validators/rookwise/validator.cpp",
                solutions: "submissions",
                sample: "data/sample/1",
                secrets: "data/secret",
            },
            Self::September2025 => Layout {
                statement: "statement/problem.en.tex",
                checker: "output_validator/checker.cpp",
                ..Self::Legacy.layout()
            },
            Self::Testlib | Self::Sio2 | Self::Cms => Layout {
                statement: "statement.tex",
                checker: "checker.cpp",
                validator: "validator.cpp",
                solutions: "solutions",
                sample: "tests/00-sample",
                secrets: "tests",
            },
        }
    }
}
