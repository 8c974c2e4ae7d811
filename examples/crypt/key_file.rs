//! Keys, and the hex text that they are stored as.

use std::io::Read;
use std::path::Path;

use skinny_romulus::{Key, aead::Generate};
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

    /// An error names the path, unless someone has typed the key itself in its place.
    pub(crate) fn open_file(path: &Path) -> Result<Input> {
        Input::open(Some(path)).map_err(|error| match Self::parse(&path.to_string_lossy()) {
            Ok(_) => "cannot open the key file: --key takes a file's name, not the key".into(),
            Err(_) => error,
        })
    }

    pub(crate) fn read(file: &mut Input) -> Result<Self> {
        // No buffer here may grow, since that would leave a copy that is not wiped.
        let mut bytes = Zeroizing::new(Vec::with_capacity(2 * MAX_FILE_LEN));
        file.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut bytes)?;
        let key = match bytes.len() {
            ..=MAX_FILE_LEN => Self::decode_plain(&bytes).map_or_else(|| Self::decode(&bytes), Ok),
            _ => Err(format!("it is longer than {MAX_FILE_LEN} bytes").into()),
        };
        key.map_err(|reason| {
            let name = file.name();
            format!("{name} is not a key file of {HEX_DIGITS} hex digits: {reason}").into()
        })
    }

    pub(crate) fn as_key(&self) -> &Key {
        (&**self.0).into()
    }

    pub(crate) fn to_hex_line(&self) -> Result<Zeroizing<Vec<u8>>> {
        let mut line = Zeroizing::new(vec![b'\n'; HEX_DIGITS + 1]);
        base16ct::lower::encode(self.as_key(), &mut line[..HEX_DIGITS])?;
        Ok(line)
    }

    /// The spelling of `keygen`, in constant time. Finding the digits of any other branches on them.
    fn decode_plain(bytes: &[u8]) -> Option<Self> {
        let (digits, rest) = bytes.split_at_checked(HEX_DIGITS)?;
        let mut key = Self(Box::default());
        base16ct::mixed::decode(digits, &mut key.0[..]).ok()?;
        rest.trim_ascii().is_empty().then_some(key)
    }

    /// Takes UTF-8, or what a byte-order mark names, such as the UTF-16 of Windows PowerShell's `>`.
    fn decode(bytes: &[u8]) -> Result<Self> {
        // This holds the worst case, which is three bytes of text for each byte read.
        let mut text = Zeroizing::new(String::with_capacity(4 * MAX_FILE_LEN));
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        let (_, _, malformed) = decoder.decode_to_string(bytes, &mut text, true);
        Self::parse(&text).map_err(|reason| match malformed {
            true => format!("{reason}, and some of it is not UTF-8 or UTF-16 text").into(),
            false => reason,
        })
    }

    /// Errors give a place and never quote the text, which may be secret.
    fn parse(text: &str) -> Result<Self> {
        let (digits, groups) = find_digits(text)?;
        if digits.len() != HEX_DIGITS {
            return Err(format!("it has {} outside '#' comments", digits.len()).into());
        }
        // Such a list is decimal or lacks leading zeros, and has the right length only by chance.
        if groups.len() == KEY_LEN && groups.iter().any(|&len| len != 2) {
            return Err(format!("its {KEY_LEN} numbers do not have two digits each").into());
        }
        let mut key = Self(Box::default());
        base16ct::mixed::decode(&*digits, &mut key.0[..])?;
        Ok(key)
    }
}

/// The hex digits outside comments, and the length of each run of them.
fn find_digits(text: &str) -> Result<(Zeroizing<String>, Vec<usize>)> {
    let mut digits = Zeroizing::new(String::with_capacity(text.len()));
    let mut groups = Vec::new();
    for (line_number, line) in (1..).zip(text.split('\n')) {
        let mut characters = (1..).zip(line.chars().filter(is_visible)).peekable();
        let mut group_start = digits.len();
        while let Some((column, character)) = characters.next() {
            let is_x = |&(_, next): &(u32, char)| matches!(next, 'x' | 'X');
            match character {
                // A carriage return alone ends a line too.
                '#' => _ = characters.find(|&(_, next)| next == '\r'),
                '0' if characters.next_if(is_x).is_some() => {}
                ':' | '-' | ',' => {}
                _ if character.is_whitespace() => {}
                _ if character.is_ascii_hexdigit() => {
                    digits.push(character);
                    continue;
                }
                _ => {
                    let place = format!("line {line_number}, column {column}");
                    return Err(format!("{place} is not a hex digit").into());
                }
            }
            groups.push(digits.len() - std::mem::replace(&mut group_start, digits.len()));
        }
        groups.push(digits.len() - group_start);
    }
    groups.retain(|&len| len > 0);
    Ok((digits, groups))
}

/// What an editor does not show, or could not decode, is no part of any digit.
fn is_visible(character: &char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    match *character {
        ZERO_WIDTH_SPACE | BYTE_ORDER_MARK | char::REPLACEMENT_CHARACTER => false,
        other => other.is_whitespace() || !other.is_control(),
    }
}
