//! Compares this crate with other implementations of Romulus and with other AEADs, and the legacy
//! schemes with the current ones.
//!
//! ```text
//! cargo bench --bench peers -- [--backend NAME]... [LIBRARY]...
//! ```
//!
//! A library is a shared object that exports `crypto_aead_encrypt` and `crypto_aead_decrypt`, or
//! `crypto_hash`. It is timed only after it has given the same output as one of our schemes.

#[path = "../common/job.rs"]
mod job;
#[path = "../common/loader.rs"]
mod loader;
#[path = "../common/nist.rs"]
mod nist;
#[path = "../common/options.rs"]
mod options;
#[path = "../common/schemes.rs"]
mod schemes;
#[path = "../common/timing.rs"]
mod timing;

use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use job::{Implementation, Job, Operation};
use nist::Library;
use options::Options;
use schemes::{MEMBERS, Member, aead, all_members};
use skinny_romulus::{Backend, aead::KeyInit};
use std::{fmt, path::Path, process::ExitCode, time::Duration};

const TIME_PER_ROW: Duration = Duration::from_millis(170);

/// A name and what it stands for, as one column of a table.
type Column<'a> = (&'a str, &'a dyn Implementation);

#[derive(Clone, Copy)]
struct Workload {
    operation: Operation,
    ad_len: usize,
    message_len: usize,
}

impl Workload {
    fn all(operations: &[Operation]) -> impl Iterator<Item = Self> {
        operations.iter().flat_map(|&operation| {
            let lens: &[_] = match operation {
                Operation::Hash => &[(0, 4096), (0, 32)],
                _ => &[(2048, 2048), (16, 64), (16, 16)],
            };
            lens.iter().map(move |&(ad_len, message_len)| Self {
                operation,
                ad_len,
                message_len,
            })
        })
    }

    fn job(self, implementation: &dyn Implementation) -> Option<Job> {
        Job::new(
            implementation,
            self.operation,
            self.ad_len,
            self.message_len,
        )
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.operation {
            Operation::Hash => format!("hash {}", self.message_len),
            operation => format!("{operation} {}+{}", self.ad_len, self.message_len),
        })
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let options = Options::from_args()?;
    println!("Nanoseconds per operation with key set-up, and speed relative to the first column.");
    println!("Sizes are bytes of associated data + message.");
    for path in &options.libraries {
        compare_with_library(path, &options.backends)
            .map_err(|message| format!("{}: {message}", path.display()))?;
    }
    compare_with_other_aeads(options.backends[0]);
    compare_with_legacy(options.backends[0]);
    Ok(())
}

fn compare_with_library(path: &Path, backends: &[Backend]) -> Result<(), String> {
    let library = Library::open(path)?;
    let mut identified = false;
    // One library may hold both an AEAD and the hash.
    for member in all_members().filter(|member| implements(&library, member)) {
        identified = true;
        let ours: Vec<_> = backends
            .iter()
            .map(|&backend| (member.on)(backend))
            .collect();
        let mut columns: Vec<Column> = vec![("library", &library)];
        for (backend, implementation) in backends.iter().zip(&ours) {
            check_agreement(&library, &**implementation, member.operations).map_err(
                |workload| {
                    let (member, backend) = (member.name, backend.name());
                    format!("it looks like {member}, but differs from {backend} on {workload}")
                },
            )?;
            columns.push((backend.name(), &**implementation));
        }
        println!("\n{}: {}", member.name, path.display());
        print_table(&columns, Workload::all(member.operations));
    }
    if !identified {
        return Err("its output is not that of any scheme in this crate".into());
    }
    Ok(())
}

fn implements(library: &Library, member: &Member) -> bool {
    let probe = Workload {
        operation: member.operations[0],
        ad_len: 16,
        message_len: 16,
    };
    agree(library, &*(member.on)(Backend::detect()), probe)
}

/// Returns the first workload on which the outputs differ.
fn check_agreement(
    theirs: &dyn Implementation,
    ours: &dyn Implementation,
    operations: &[Operation],
) -> Result<(), Workload> {
    let differing = Workload::all(operations).find(|&workload| !agree(theirs, ours, workload));
    differing.map_or(Ok(()), Err)
}

fn agree(theirs: &dyn Implementation, ours: &dyn Implementation, workload: Workload) -> bool {
    let jobs = workload.job(theirs).zip(workload.job(ours));
    jobs.is_some_and(|(theirs, ours)| theirs.output.bytes() == ours.output.bytes())
}

fn compare_with_other_aeads(backend: Backend) {
    let operations = &[Operation::Encrypt, Operation::Decrypt];
    let mut aeads: Vec<_> = MEMBERS
        .iter()
        .filter(|member| member.operations == operations)
        .map(|member| (member.name, (member.on)(backend)))
        .collect();
    aeads.push(("Ascon-AEAD128", aead(AsconAead128::new)));
    aeads.push(("ChaCha20-Poly1305", aead(ChaCha20Poly1305::new)));
    let columns: Vec<Column> = aeads.iter().map(|(name, aead)| (*name, &**aead)).collect();
    println!("\nRomulus on {} beside other AEADs", backend.name());
    print_table(&columns, Workload::all(operations));
}

/// Each table starts with the scheme that should be slower, so a ratio is both its time against
/// the other's, and the other's speed against its own.
fn compare_with_legacy(backend: Backend) {
    let tables: [&[&str]; 3] = [
        &["Romulus-N1", "Romulus-N"],
        &["Romulus-M1", "Romulus-M"],
        &[
            "Romulus-N",
            "SKINNY-AEAD-M1+",
            "SKINNY-AEAD-M1",
            "Romulus-N3",
        ],
    ];
    let workloads = [Operation::Encrypt, Operation::Decrypt].map(|operation| {
        [(0, 16 << 10), (2048, 2048), (16, 16)].map(|(ad_len, message_len)| Workload {
            operation,
            ad_len,
            message_len,
        })
    });
    for names in tables {
        let named = |&name: &&str| {
            all_members()
                .find(|member| member.name == name)
                .expect("a listed scheme")
        };
        let aeads: Vec<_> = names
            .iter()
            .map(|name| (*name, (named(name).on)(backend)))
            .collect();
        let columns: Vec<Column> = aeads.iter().map(|(name, aead)| (*name, &**aead)).collect();
        println!("\nLegacy and current schemes on {}", backend.name());
        print_table(&columns, workloads.into_iter().flatten());
    }
}

fn print_table(columns: &[Column], workloads: impl Iterator<Item = Workload>) {
    print!("{:17}", "");
    for (name, _) in columns {
        print!("{name:>19}");
    }
    println!();
    for workload in workloads {
        let mut contenders: Vec<_> = columns
            .iter()
            .map(|&(_, implementation)| {
                let mut job = workload.job(implementation).expect("a valid job");
                move || job.repeat(implementation)
            })
            .collect();
        let times = timing::race(&mut contenders, TIME_PER_ROW);
        print!("{workload:17}{:19.0}", times[0]);
        for time in &times[1..] {
            print!("{time:11.0} {:6.2}x", times[0] / time);
        }
        println!();
    }
}
