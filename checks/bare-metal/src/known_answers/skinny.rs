//! The vectors of the SKINNY paper, and that of "Romulus v1.3" for the 40-round variant.

use super::block::vector;
use hex_literal::hex;
use skinny_romulus::skinny::*;

/// A test for each variant.
pub const VARIANTS: [fn(); 7] = [
    || {
        vector::<Skinny64_64>(
            &hex!("f5269826fc681238"),
            &hex!("06034f957724d19d"),
            &hex!("bb39dfb2429b8ac7"),
        )
    },
    || {
        vector::<Skinny64_128>(
            &hex!("9eb93640d088da6376a39d1c8bea71e1"),
            &hex!("cf16cfe8fd0f98aa"),
            &hex!("6ceda1f43de92b9e"),
        )
    },
    || {
        vector::<Skinny64_192>(
            &hex!("ed00c85b120d68618753e24bfd908f60b2dbb41b422dfcd0"),
            &hex!("530c61d35e8663c3"),
            &hex!("dd2cf1a8f330303c"),
        )
    },
    || {
        vector::<Skinny128_128>(
            &hex!("4f55cfb0520cac52fd92c15f37073e93"),
            &hex!("f20adb0eb08b648a3b2eeed1f0adda14"),
            &hex!("22ff30d498ea62d7e45b476e33675b74"),
        )
    },
    || {
        vector::<Skinny128_256>(
            &hex!("009cec81605d4ac1d2ae9e3085d7a1f31ac123ebfc00fddcf01046ceeddfcab3"),
            &hex!("3a0c47767a26a68dd382a695e7022e25"),
            &hex!("b731d98a4bde147a7ed4a6f16b9b587f"),
        )
    },
    || {
        vector::<Skinny128_384>(
            &hex!(
                "df889548cfc7ea52d296339301797449ab588a34a47f1ab2dfe9c8293fbea9a5"
                "ab1afac2611012cd8cef952618c3ebe8"
            ),
            &hex!("a3994b66ad85a3459f44e92b08f550cb"),
            &hex!("94ecf589e2017c601b38c6346a10dcfa"),
        )
    },
    || {
        vector::<Skinny128_384Plus>(
            &hex!(
                "df889548cfc7ea52d296339301797449ab588a34a47f1ab2dfe9c8293fbea9a5"
                "ab1afac2611012cd8cef952618c3ebe8"
            ),
            &hex!("a3994b66ad85a3459f44e92b08f550cb"),
            &hex!("ff38d1d24c864c4352a853690fe36e5e"),
        )
    },
];
