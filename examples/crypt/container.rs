//! An encrypted file, which is a sealed stream without associated data.

use std::io::{self, Read, Write};

use skinny_romulus::Member;
use skinny_romulus::stream::{self, Options, Reader, Writer};
use zeroize::Zeroizing;

use crate::{Result, header, input::Input, key_file::SecretKey, output::Output, version_1};

const ASSOCIATED_DATA: &[u8] = b"";

/// A whole run of the default segments, which a reader opens straight into the buffer.
const BUFFER_LEN: usize = 128 * 1024;

/// It never flushes, since the file would then show how a pipe's data had arrived.
pub(crate) fn encrypt(
    member: Member,
    key: &SecretKey,
    input: &mut Input,
    output: &mut Output,
) -> Result<()> {
    let options = Options::new().member(member);
    let mut writer = Writer::with_options(output, key.as_key(), ASSOCIATED_DATA, options)?;
    copy(input, &mut writer)?;
    writer.finish()?;
    Ok(())
}

/// Writes a byte only after its tag, and every tag before it, has been checked.
pub(crate) fn decrypt(key: &SecretKey, input: &mut Input, output: &mut Output) -> Result<()> {
    let name = input.name().to_owned();
    let mut start = Vec::new();
    input.take(header::LEN as u64).read_to_end(&mut start)?;
    if !header::is_sealed_stream(&start) {
        return version_1::decrypt(key, &start, input, output);
    }
    let mut reader = Reader::new(start.chain(input), key.as_key(), ASSOCIATED_DATA)?;
    copy(&mut reader, output).map_err(|error| match error.downcast() {
        // The library's message speaks of associated data, which a user of `crypt` cannot give.
        Ok(stream::Error::WrongKey) => format!("{name}: wrong key, or a damaged header").into(),
        Ok(cause) => format!("{name}: {cause}").into(),
        Err(error) => error.into(),
    })
}

/// `io::copy` would leave plaintext in a buffer that is not wiped.
fn copy(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
    let mut buffer = Zeroizing::new(vec![0; BUFFER_LEN]);
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok(()),
            count => to.write_all(&buffer[..count])?,
        }
    }
}
