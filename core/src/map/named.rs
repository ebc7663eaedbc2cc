/// Declares an enum whose variants each have a name in reports.
macro_rules! named_enum {
    ($(#[$meta:meta])+ pub enum $kinds:ident { $($(#[$doc:meta])+ $kind:ident = $name:literal,)+ }) => {
        $(#[$meta])+
        pub enum $kinds {
            $($(#[$doc])+ $kind,)+
        }

        impl $kinds {
            /// Its name in reports.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }
        }
    };
}
pub(crate) use named_enum;
