//! Keys, and the hex text that they are stored as.

use skinny_romulus::aead::Generate;
use zeroize::{Zeroize, Zeroizing};

use crate::Result;
use crate::input::Input;

const KEY_LEN: usize = 16;
const HEX_DIGITS: usize = 2 * KEY_LEN;

/// Far more than any spelling of a key; it stops the read of a wrongly named huge file.
const MAX_FILE_LEN: usize = 4096;

/// Boxed, so that moving the key leaves no copy that the wipe would miss.
pub(crate) struct SecretKey(Box<Zeroizing<[u8; KEY_LEN]>>);

impl SecretKey {
    pub(crate) fn generate() -> Result<Self> {
        let mut random = <[u8; KEY_LEN]>::try_generate()
            .map_err(|error| format!("cannot draw a key: {error}"))?;
        let mut key = Self(Box::default());
        key.0.copy_from_slice(&random);
        random.zeroize();
        Ok(key)
    }

    pub(crate) fn read(file: &mut Input) -> Result<Self> {
        let mut bytes = Zeroizing::new(vec![0; MAX_FILE_LEN + 1]);
        let len = file.fill(&mut bytes)?;
        let key = if len > MAX_FILE_LEN {
            Err(format!("it is longer than {MAX_FILE_LEN} bytes").into())
        } else {
            Self::decode(&bytes[..len])
        };
        key.map_err(|reason| {
            let name = file.name();
            format!("{name} is not a key file of {HEX_DIGITS} hex digits: {reason}").into()
        })
    }

    pub(crate) fn bytes(&self) -> &[u8; KEY_LEN] {
        &self.0
    }

    pub(crate) fn to_hex_line(&self) -> Result<Zeroizing<Vec<u8>>> {
        let mut line = Zeroizing::new(vec![b'\n'; HEX_DIGITS + 1]);
        hex::encode_to_slice(self.bytes(), &mut line[..HEX_DIGITS])?;
        Ok(line)
    }

    /// Takes UTF-8, or what a byte-order mark names, such as the UTF-16 of Windows PowerShell's `>`.
    fn decode(bytes: &[u8]) -> Result<Self> {
        // Sized for the worst case, since the decoder stops when the string is full.
        let mut text = Zeroizing::new(String::with_capacity(4 * MAX_FILE_LEN));
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        let (_, _, malformed) = decoder.decode_to_string(bytes, &mut text, true);
        // UTF-16 without a mark is the same digits, with a NUL beside each.
        text.retain(|character| character != '\0');
        match Self::parse(&text) {
            Err(_) if malformed => Err("it is not UTF-8 or UTF-16 text".into()),
            outcome => outcome,
        }
    }

    /// Errors give a place and never quote the text, which may be secret.
    fn parse(text: &str) -> Result<Self> {
        let mut key = Self(Box::default());
        let mut digits = 0;
        for (line_number, line) in (1..).zip(text.lines()) {
            let mut column = 1;
            for word in line.split(is_separator) {
                let prefixed = word.strip_prefix("0x").or(word.strip_prefix("0X"));
                column += if prefixed.is_some() { 2 } else { 0 };
                for character in prefixed.unwrap_or(word).chars() {
                    let digit = character.to_digit(16).ok_or_else(|| {
                        format!("line {line_number}, column {column} is not a hex digit")
                    })?;
                    if let Some(byte) = key.0.get_mut(digits / 2) {
                        *byte = (*byte << 4) | digit as u8;
                    }
                    digits += 1;
                    column += 1;
                }
                column += 1;
            }
        }
        match digits {
            HEX_DIGITS => Ok(key),
            _ => Err(format!("it has {digits}").into()),
        }
    }
}

/// Control characters and undecodable bytes are among these, as they are no part of any digit.
fn is_separator(character: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    character.is_whitespace()
        || character.is_control()
        || matches!(
            character,
            ':' | '-' | ',' | ZERO_WIDTH_SPACE | char::REPLACEMENT_CHARACTER
        )
}
