//! What the tables share: their contenders, and their layout.

use crate::job::Operation;
use crate::packets::{Batcher, Member, Packets, Shape};
use crate::timing;
use skinny_romulus::Backend;
use std::{cell::RefCell, time::Duration};

pub(crate) const PACKETS: usize = 256;
pub(crate) const TIME_PER_RACE: Duration = Duration::from_millis(100);

/// Handles all packets of its workload once.
pub(crate) type Contender<'a> = Box<dyn FnMut() + 'a>;

/// Packets that several contenders share, so that all meet the same addresses and alignment.
pub(crate) struct Workload {
    packets: RefCell<Packets>,
    honest: usize,
    expected_output: Vec<u8>,
}

impl Workload {
    pub(crate) fn new<A: Member>(operation: Operation, shape: Shape, count: usize) -> Self {
        let packets = Packets::new(A::on(Backend::detect()), operation, shape, count);
        Self::expecting::<A>(packets, count)
    }

    pub(crate) fn forged<A: Member>(shape: Shape, count: usize) -> Self {
        let mut packets = Packets::new(A::on(Backend::detect()), Operation::Decrypt, shape, count);
        packets.forge_all();
        Self::expecting::<A>(packets, 0)
    }

    fn expecting<A: Member>(mut packets: Packets, honest: usize) -> Self {
        packets.run_loop(A::on(Backend::detect()));
        Self {
            expected_output: packets.output().to_vec(),
            packets: packets.into(),
            honest,
        }
    }

    /// Returns `None` if `run` gives other verdicts or bytes than our single calls.
    pub(crate) fn contender<'a>(
        &'a self,
        mut run: impl FnMut(&mut Packets) -> usize + 'a,
    ) -> Option<Contender<'a>> {
        let packets = &mut self.packets.borrow_mut();
        packets.restore();
        if run(packets) != self.honest || packets.output() != self.expected_output {
            return None;
        }
        Some(Box::new(move || {
            assert_eq!(run(&mut self.packets.borrow_mut()), self.honest)
        }))
    }

    pub(crate) fn by_loop<A: Member>(&self, backend: Backend) -> Contender<'_> {
        self.contender(move |packets| packets.run_loop(A::on(backend)))
            .expect("backends agree")
    }

    pub(crate) fn by_batch<A: Member>(&self, backend: Backend) -> Contender<'_> {
        let mut batcher = Batcher::<A>::new(backend);
        self.contender(move |packets| batcher.run(packets))
            .expect("a batch agrees with a loop")
    }
}

pub(crate) fn print_heading(title: &str, backends: &[Backend]) {
    println!("\n{title}");
    print_row("", backends, |backend| backend.name().into());
}

pub(crate) fn print_row(label: &str, backends: &[Backend], cell: impl Fn(Backend) -> String) {
    print!("{label:18}");
    for &backend in backends {
        print!("{:>26}", cell(backend));
    }
    println!();
}

/// Races two contenders over [`PACKETS`], and gives both times and their ratio.
pub(crate) fn quotient(first: Contender<'_>, second: Contender<'_>) -> String {
    let times = timing::race(&mut [first, second], TIME_PER_RACE);
    let [first, second] = [0, 1].map(|index| times[index] / PACKETS as f64);
    format!("{first:.1} / {second:.1} = {:.2}x", first / second)
}
