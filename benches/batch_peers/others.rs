//! Batched decryption against loops over other implementations.

use crate::contest::{Contender, PACKETS, Workload, print_heading, print_row, quotient};
use crate::job::{Operation, TAG_LEN};
use crate::nist::Library;
use crate::packets::{Member, Packets, Shape};
use ascon_aead128::AsconAead128;
use skinny_romulus::{Backend, RomulusM, RomulusN, aead::KeyInit};
use std::path::Path;

const SHAPES: [Shape; 2] = [Shape::Typical, Shape::Mixed];

pub(crate) fn compare_with_library(path: &Path, backends: &[Backend]) -> Result<(), String> {
    let library = Library::open(path)?;
    compare_as::<RomulusN>(&library, path, backends)
        .or_else(|| compare_as::<RomulusM>(&library, path, backends))
        .ok_or_else(|| "it opens neither our Romulus-N nor our Romulus-M packets".into())
}

/// Returns `None` if the library does not implement `A`.
fn compare_as<A: Member>(library: &Library, path: &Path, backends: &[Backend]) -> Option<()> {
    let workloads = SHAPES.map(|shape| Workload::new::<A>(Operation::Decrypt, shape, PACKETS));
    for workload in &workloads {
        drop(by_library(workload, library)?);
    }
    let title = format!(
        "{}, opening {PACKETS} packets: loop over {} / batch",
        A::NAME,
        path.display()
    );
    print_heading(&title, backends);
    for (shape, workload) in SHAPES.iter().zip(&workloads) {
        print_row(shape.name(), backends, |backend| {
            let theirs = by_library(workload, library).expect("it agreed before");
            quotient(theirs, workload.by_batch::<A>(backend))
        });
    }
    Some(())
}

fn by_library<'a>(workload: &'a Workload, library: &'a Library) -> Option<Contender<'a>> {
    // Its output is separate from its input, so it has no buffers to restore.
    workload.contender(|packets| {
        let verdicts = packets.iter().map(|packet| {
            let inputs = [
                packet.key,
                packet.nonce,
                packet.associated_data,
                packet.input,
            ];
            let message = &mut packet.output[..packet.input.len() - TAG_LEN];
            // SAFETY: these are the lengths of Romulus, and a packet has spare room.
            unsafe { library.call(Operation::Decrypt, inputs, message) }
        });
        verdicts.filter(|&opened| opened).count()
    })
}

pub(crate) fn compare_with_ascon<A: Member>(backends: &[Backend]) {
    let title = format!(
        "{}, opening {PACKETS} packets: loop over ascon-aead128 / batch",
        A::NAME
    );
    print_heading(&title, backends);
    for shape in SHAPES {
        let ours = Workload::new::<A>(Operation::Decrypt, shape, PACKETS);
        print_row(shape.name(), backends, |backend| {
            let mut packets = Packets::new(AsconAead128::new, Operation::Decrypt, shape, PACKETS);
            let ascon = move || assert_eq!(packets.run_loop(AsconAead128::new), PACKETS);
            quotient(Box::new(ascon), ours.by_batch::<A>(backend))
        });
    }
}
