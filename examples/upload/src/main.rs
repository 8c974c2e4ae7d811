//! An axum server that stores uploads as sealed streams, and serves them whole or by range.
//!
//! ```text
//! cargo run --release --example crypt -- keygen secret.key
//! cargo run --release -p skinny-romulus-upload -- secret.key objects
//!
//! curl -f -T README.md http://127.0.0.1:3000/readme
//! curl -f -r 100-199 http://127.0.0.1:3000/readme
//! ```
//!
//! An object's name is its associated data, so one file cannot be passed off as another. An upload
//! gets its name only once it is whole, and never replaces an object. A range costs only the segments
//! around it and the last one, which proves the length.
//!
//! Damage that is found before a response begins gives status 500. Damage further on breaks the
//! connection short of `Content-Length`, which every client reports as an error.
//!
//! The server has no TLS, accounts or quotas, so it listens on loopback unless it is given an address.

mod http;
mod store;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use skinny_romulus::Key;
use tokio::net::TcpListener;
use zeroize::Zeroizing;

use crate::store::Store;

const USAGE: &str = "usage: upload KEYFILE FOLDER [ADDRESS:PORT]";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = serve().await else {
        return ExitCode::SUCCESS;
    };
    eprintln!("upload: {error}");
    ExitCode::FAILURE
}

async fn serve() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (key_file, folder, address) = match &arguments[..] {
        [key_file, folder] => (key_file, folder, "127.0.0.1:3000".into()),
        [key_file, folder, address] => (key_file, folder, address.to_string_lossy()),
        _ => return Err(USAGE.into()),
    };
    let key = read_key(key_file.as_ref()).map_err(|error| format!("{key_file:?}: {error}"))?;
    let store = Store::new(folder.into(), key).map_err(|error| format!("{folder:?}: {error}"))?;
    let listener = (TcpListener::bind(&*address).await)
        .map_err(|error| format!("cannot listen on {address}: {error}"))?;
    println!("listening on {}", listener.local_addr()?);
    Ok(axum::serve(listener, http::routes(store)).await?)
}

fn read_key(path: &Path) -> Result<Key, Box<dyn Error>> {
    let (text, mut key) = (Zeroizing::new(fs::read(path)?), Key::default());
    match base16ct::mixed::decode(text.trim_ascii(), &mut key) {
        Ok(bytes) if bytes.len() == size_of::<Key>() => Ok(key),
        _ => Err("expected only 32 hex digits, as 'crypt keygen' writes them".into()),
    }
}
