//! Enums whose values have names in text, each written once.

/// Defines an enum with `ALL`, `name`, `about`, `Display`, `FromStr` and serde.
macro_rules! named {
    ($(#[$attribute:meta])* pub enum $type:ident {
        $($(#[$own:meta])* $variant:ident = $name:literal: $about:literal,)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!($about, ".")] $(#[$own])* #[serde(rename = $name)] $variant,)*
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in text and in JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it is, in a few words.
            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => $about,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                Self::ALL.iter().copied().find(|value| value.name() == text).ok_or_else(|| {
                    let names = $crate::words::list(Self::ALL.iter());
                    $crate::Error::Request(format!("{} is none of {names}", $crate::words::quoted(text)))
                })
            }
        }
    };
}
