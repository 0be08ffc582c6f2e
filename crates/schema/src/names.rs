//! Macros for closed sets of names. One entry gives a choice its parser, its help text and its menu item.

/// Gives a type that is not stored as its fields its place in the JSON Schema.
macro_rules! described_as {
    ($type:ty, $schema:tt) => {
        #[cfg(feature = "json-schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

/// Stores a type as the text that its `Display` writes and its `FromStr` reads.
macro_rules! serde_as_text {
    ($type:ty) => {
        serde_as_text!($type, { "type": "string" });
    };
    ($type:ty, $schema:tt) => {
        described_as!($type, $schema);

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Declares an enum from entries of the form `Variant = "name" | "alias": "summary"`.
///
/// The text after the enum's name is what a message calls one of its values. The enum implements `Named`, `Display`
/// and `FromStr`, and is stored as its name.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $type:ident, $kind:literal {
            $($(#[$default:meta])? $variant:ident = $name:literal $(| $alias:literal)*: $summary:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $(#[doc = $summary] $(#[$default])? $variant,)+
        }

        impl $crate::Named for $type {
            const KIND: &'static str = $kind;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($alias),*],)+ }
            }

            fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                $crate::Named::parse(text)
            }
        }

        serde_as_text!($type, { "enum": [$($name $(, $alias)*),+] });
    };
}
