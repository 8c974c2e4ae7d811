//! What is recorded inside a bracket, and how it is reported.

use std::{
    collections::BTreeSet,
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

pub(crate) struct Recorder {
    pub(crate) trace_directory: Option<PathBuf>,
    pub(crate) executed_file: Option<PathBuf>,
    executed: BTreeSet<usize>,
    open: Option<Trace>,
    closed: usize,
}

#[derive(Default)]
struct Trace {
    pcs: Vec<usize>,
    data_addresses: Vec<u64>,
}

impl Recorder {
    pub(crate) const fn new() -> Self {
        Self {
            trace_directory: None,
            executed_file: None,
            executed: BTreeSet::new(),
            open: None,
            closed: 0,
        }
    }

    /// Called for every instruction of the marker, like `close`, so repeats must be harmless.
    pub(crate) fn open(&mut self) {
        self.open = Some(Trace::default());
    }

    pub(crate) fn instruction(&mut self, pc: usize) {
        if let Some(trace) = &mut self.open {
            trace.pcs.push(pc);
        }
    }

    pub(crate) fn access(&mut self, address: u64) {
        if let Some(trace) = &mut self.open {
            trace.data_addresses.push(address);
        }
    }

    pub(crate) fn close(&mut self) -> io::Result<()> {
        let Some(trace) = self.open.take() else {
            return Ok(());
        };
        self.closed += 1;
        let (pcs, addresses) = (hash(&trace.pcs), hash(&trace.data_addresses));
        eprintln!("bracket {} {pcs:016x} {addresses:016x}", trace.pcs.len());
        if let Some(file) = &self.executed_file {
            let before = self.executed.len();
            self.executed.extend(&trace.pcs);
            if self.executed.len() > before {
                write(file, &self.executed)?;
            }
        }
        match &self.trace_directory {
            Some(directory) => write(&directory.join(format!("{}.pcs", self.closed)), &trace.pcs),
            None => Ok(()),
        }
    }
}

fn hash(values: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.hash(&mut hasher);
    hasher.finish()
}

fn write<'a>(path: &Path, pcs: impl IntoIterator<Item = &'a usize>) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    pcs.into_iter()
        .try_for_each(|pc| writeln!(file, "{pc:x}"))?;
    file.flush()
}
