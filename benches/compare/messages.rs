//! One message at a time: against libraries, other AEADs and the legacy schemes.

use crate::table::{heading, race_row};
use crate::{Result, library::Library, options::Options};
use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use skinny_romulus::{Backend, aead::KeyInit};
use skinny_romulus_harness::lengths::Lengths;
use skinny_romulus_harness::message::{Implementation, Message, Operation};
use skinny_romulus_harness::schemes::{AEAD_OPERATIONS, OTHER_SCHEMES, SCHEMES, Scheme, aead};

/// A heading, and what is timed under it.
pub(crate) type Column = (String, Implementation);

const AEAD_LENGTHS: &[Lengths] = &[(0, 16 << 10), (0, 4096), (2048, 2048), (16, 64), (16, 16)];
const HASH_LENGTHS: &[Lengths] = &[(0, 4096), (0, 32)];

/// Each table starts with the scheme that should be slower, so a ratio is both its time against
/// the other's, and the other's speed against its own.
const LEGACY_TABLES: [&[&str]; 3] = [
    &["Romulus-N1", "Romulus-N"],
    &["Romulus-M1", "Romulus-M"],
    &[
        "Romulus-N",
        "SKINNY-AEAD-M1+",
        "SKINNY-AEAD-M1",
        "Romulus-N3",
    ],
];

pub(crate) fn can_time(library: &Library) -> bool {
    SCHEMES.iter().any(|scheme| library.implements(scheme.name))
}

pub(crate) fn run(options: &Options) -> Result<()> {
    print_legend();
    for scheme in &SCHEMES {
        compare_with_libraries(scheme, options);
    }
    let backend = options.first_backend();
    print_table(
        "Romulus beside other AEADs",
        &current_aeads(backend),
        &AEAD_OPERATIONS,
    );
    for names in LEGACY_TABLES {
        print_table(
            "Legacy and current schemes",
            &named(names, backend),
            &AEAD_OPERATIONS,
        );
    }
    Ok(())
}

pub(crate) fn print_legend() {
    println!("Nanoseconds per message with key set-up, and speed relative to the first column.");
    println!("Sizes are bytes of associated data + message.");
}

/// Prints a table for each library that implements the scheme.
pub(crate) fn compare_with_libraries(scheme: &Scheme, options: &Options) {
    for library in options.libraries_of(scheme.name) {
        let mut columns = vec![("library".into(), library.nist.implementation())];
        columns.extend(on_each_backend(scheme, options));
        let title = format!("{}: {library}", scheme.name);
        print_table(&title, &columns, scheme.operations);
    }
}

pub(crate) fn on_each_backend(scheme: &Scheme, options: &Options) -> Vec<Column> {
    let column = |backend: Backend| (backend.name().into(), (scheme.on)(backend));
    match scheme.has_backends {
        true => options.backends().into_iter().map(column).collect(),
        false => vec![("ours".into(), (scheme.on)(Backend::detect()))],
    }
}

fn current_aeads(backend: Backend) -> Vec<Column> {
    let mut columns = named(&["Romulus-N", "Romulus-M", "Romulus-T"], backend);
    columns.push(("Ascon-AEAD128".into(), aead(AsconAead128::new)));
    columns.push(("ChaCha20-Poly1305".into(), aead(ChaCha20Poly1305::new)));
    columns
}

/// The schemes whose output `theirs` gives. It is an error to give it for only some messages.
pub(crate) fn schemes_matching(theirs: &Implementation) -> Result<Vec<&'static Scheme>> {
    let agrees = |scheme: &Scheme, backend, message: Message| {
        let outputs = message
            .output(theirs)
            .zip(message.output(&(scheme.on)(backend)));
        outputs.is_some_and(|(theirs, ours)| theirs.bytes() == ours.bytes())
    };
    let probe = |scheme: &Scheme| Message::new(scheme.operations[0], (16, 16));
    let looks_like = |scheme: &&Scheme| agrees(scheme, Backend::detect(), probe(scheme));
    let schemes: Vec<_> = SCHEMES
        .iter()
        .chain(&OTHER_SCHEMES)
        .filter(looks_like)
        .collect();
    for scheme in &schemes {
        for backend in Backend::available() {
            let differs = |&message: &Message| !agrees(scheme, backend, message);
            if let Some(message) = messages(scheme.operations).find(differs) {
                let (scheme, backend) = (scheme.name, backend.name());
                return Err(format!(
                    "it looks like {scheme}, but differs from {backend} on {message}"
                )
                .into());
            }
        }
    }
    Ok(schemes)
}

fn named(names: &[&str], backend: Backend) -> Vec<Column> {
    let column = |&name| {
        let scheme = SCHEMES.iter().find(|scheme| scheme.name == name);
        let implementation = (scheme.expect("a listed scheme").on)(backend);
        (format!("{name} ({})", backend.name()), implementation)
    };
    names.iter().map(column).collect()
}

fn messages(operations: &[Operation]) -> impl Iterator<Item = Message> {
    operations.iter().flat_map(|&operation| {
        let all_lengths = match operation {
            Operation::Hash => HASH_LENGTHS,
            _ => AEAD_LENGTHS,
        };
        all_lengths
            .iter()
            .map(move |&lengths| Message::new(operation, lengths))
    })
}

pub(crate) fn print_table(title: &str, columns: &[Column], operations: &[Operation]) {
    heading(title, columns.iter().map(|(name, _)| name));
    for message in messages(operations) {
        race_row(
            message,
            1,
            columns
                .iter()
                .map(|(_, implementation)| message.work(implementation)),
        );
    }
}
