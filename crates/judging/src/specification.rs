//! The formats of packages.

use crate::Materials;

#[derive(Clone, Copy, PartialEq)]
pub enum Specification {
    Legacy,
    September2025,
    Testlib,
    Luogu,
    Hydro,
    Sio2,
    Cms,
}

impl Specification {
    pub const ALL: &[Self] =
        &[Self::Legacy, Self::September2025, Self::Testlib, Self::Luogu, Self::Hydro, Self::Sio2, Self::Cms];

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
            Self::Testlib => ("testlib", "For Polygon"),
            Self::Luogu => ("luogu", "The test data of a problem on Luogu"),
            Self::Hydro => ("hydro", "The test data of a problem on Hydro"),
            Self::Sio2 => ("sio2", "A sinolpack, for SIO2"),
            Self::Cms => ("cms", "For CMS"),
        }
    }

    /// The materials with a memory limit that the judge takes under its default settings.
    pub fn fitted(self, materials: &Materials) -> Materials {
        let most = match self {
            Self::Sio2 => 256,
            Self::Hydro => 512,
            _ => u32::MAX,
        };
        Materials { memory_mebibytes: materials.memory_mebibytes.min(most), ..*materials }
    }

    pub fn is_icpc(self) -> bool {
        matches!(self, Self::Legacy | Self::September2025)
    }
}
