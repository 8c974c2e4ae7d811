//! The ways to handle a set of packets, each checked against a loop before it is timed.

use crate::batcher::{Member, batcher};
use crate::lengths::Lengths;
use crate::message::{Implementation, Operation};
use crate::packets::{Aead, Packets};
use crate::timing::Work;
use skinny_romulus::{Backend, Key};
use std::{cell::RefCell, rc::Rc};

/// Packets that several contenders share, so that all meet the same addresses and alignment.
pub struct Traffic {
    packets: Rc<RefCell<Packets>>,
    successes: usize,
    expected_output: Vec<u8>,
}

impl Traffic {
    pub fn honest<A: Aead>(
        new: impl Fn(&Key) -> A,
        operation: Operation,
        jobs: &[Lengths],
    ) -> Self {
        match operation {
            Operation::Decrypt => Self::forged(new, jobs, 0),
            _ => Self::expecting(new, Packets::to_seal(jobs), jobs.len()),
        }
    }

    /// Packets to open, of which `forged` have a wrong tag.
    pub fn forged<A: Aead>(new: impl Fn(&Key) -> A, jobs: &[Lengths], forged: usize) -> Self {
        let packets = Packets::to_open(&new, jobs, forged);
        Self::expecting(new, packets, jobs.len() - forged)
    }

    fn expecting<A: Aead>(new: impl Fn(&Key) -> A, mut packets: Packets, successes: usize) -> Self {
        assert_eq!(packets.run_loop(new), successes);
        Self {
            expected_output: packets.output.bytes().to_vec(),
            packets: Rc::new(packets.into()),
            successes,
        }
    }

    pub fn by_loop<A: Aead>(&self, new: impl Fn(&Key) -> A + 'static) -> Work {
        self.by(move |packets| packets.run_loop(&new))
    }

    pub fn by_batch<A: Member>(&self, backend: Backend) -> Work {
        let work = self.checked(batcher::<A>(backend));
        work.expect("a batch agrees with a loop")
    }

    /// Returns `None` if `implementation` does not open these packets.
    pub fn opened_by(&self, implementation: Implementation) -> Option<Work> {
        self.checked(move |packets| packets.open_each(&*implementation))
    }

    fn checked(&self, mut run: impl FnMut(&mut Packets) -> usize + 'static) -> Option<Work> {
        let packets = &mut self.packets.borrow_mut();
        packets.restore();
        let agrees =
            run(packets) == self.successes && packets.output.bytes() == self.expected_output;
        agrees.then(|| self.by(run))
    }

    fn by(&self, mut run: impl FnMut(&mut Packets) -> usize + 'static) -> Work {
        let (packets, successes) = (Rc::clone(&self.packets), self.successes);
        Box::new(move || assert_eq!(run(&mut packets.borrow_mut()), successes))
    }
}
