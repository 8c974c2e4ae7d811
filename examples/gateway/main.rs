//! A gateway that opens many devices' UDP packets in batches, beside one that uses a loop.
//!
//! `cargo run --release --example gateway` runs it on loopback. See docs/batch.md.

mod fleet;
mod gateway;
mod link;
#[path = "../common/packet.rs"]
mod packet;
mod replay;
mod tally;

use fleet::Fleet;
use gateway::Gateway;
use link::Link;
use packet::{DEMO_MASTER_SECRET, Header};
use skinny_romulus::Backend;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use tally::Fate;

const DEVICES: u32 = 1000;
/// Few enough for a socket's default receive buffer.
const BURST_LEN: usize = 128;
const BURSTS: usize = 400;
const TIME_LIMIT: Duration = Duration::from_secs(10);

fn main() -> io::Result<()> {
    let link = Link::open()?;
    let mut fleet = Fleet::new(DEMO_MASTER_SECRET, DEVICES);
    let mut looping = Gateway::new(DEMO_MASTER_SECRET, DEVICES);
    let mut batching = looping.clone();
    let [mut receive_time, mut loop_time, mut batch_time] = [Duration::ZERO; 3];

    let start = Instant::now();
    for _ in (0..BURSTS).take_while(|_| start.elapsed() < TIME_LIMIT) {
        for _ in 0..BURST_LEN {
            link.send(&fleet.next_packet())?;
        }
        let mut packets = timed(&mut receive_time, || link.receive(BURST_LEN))?;
        // Both get the same packets, so that their counts and times compare.
        let mut copies = packets.clone();
        timed(&mut loop_time, || looping.open_each(&mut copies, consume));
        timed(&mut batch_time, || {
            batching.open_batch(&mut packets, consume)
        });
    }

    let out = &mut io::stdout().lock();
    let tallies = [fleet.tally(), looping.tally(), batching.tally()];
    let [sent, _, received] = tallies.map(|tally| tally.total());
    let backend = Backend::detect().name();
    writeln!(
        out,
        "{DEVICES} devices, batches of up to {BURST_LEN} packets, backend {backend}\n"
    )?;
    print_row(out, "packets", ["sent", "loop", "batch"])?;
    for (fate, name) in Fate::NAMED {
        print_row(out, name, tallies.map(|tally| tally.of(fate)))?;
    }
    print_row(
        out,
        "lost in transit",
        tallies.map(|tally| sent - tally.total()),
    )?;
    writeln!(out)?;
    print_row(out, "packets a second", ["loop", "batch"])?;
    for (name, extra) in [
        ("opening", Duration::ZERO),
        ("receiving and opening", receive_time),
    ] {
        let rate = |time: Duration| (received as f64 / (time + extra).as_secs_f64()) as u64;
        print_row(out, name, [loop_time, batch_time].map(rate))?;
    }
    Ok(())
}

/// Stands in for the application.
fn consume(header: Header, payload: &[u8]) {
    black_box((header, payload));
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn print_row(
    out: &mut impl Write,
    label: &str,
    cells: impl IntoIterator<Item: std::fmt::Display>,
) -> io::Result<()> {
    write!(out, "{label:22}")?;
    for cell in cells {
        write!(out, "{cell:>10}")?;
    }
    writeln!(out)
}
