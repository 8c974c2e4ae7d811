//! A gateway that gathers and opens UDP packets in batches, during a key rotation.
//!
//! `cargo run --release --example gateway` runs it on loopback. See docs/batch.md.

mod fleet;
mod gateway;
mod link;
mod tally;
#[cfg(test)]
mod tests;

use fleet::{DEVICES, Fleet, MASTER_SECRETS};
use gateway::Gateway;
use link::Link;
use skinny_romulus::Backend;
use skinny_romulus_firmware::packet::Header;
use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use tally::Fate;

/// Few enough for a socket's default receive buffer.
const BURST_LEN: usize = 128;
const BURSTS: usize = 400;
const TIME_LIMIT: Duration = Duration::from_secs(10);

fn main() -> io::Result<()> {
    let link = Link::open()?;
    let mut fleet = Fleet::default();
    let members: Vec<_> = (0..DEVICES).map(fleet::member_of).collect();
    let [mut batching, mut looping] = [(); 2].map(|()| Gateway::new(MASTER_SECRETS, &members));
    let [mut receive_time, mut loop_time, mut batch_time] = [Duration::ZERO; 3];

    let start = Instant::now();
    for _ in (0..BURSTS).take_while(|_| start.elapsed() < TIME_LIMIT) {
        for _ in 0..BURST_LEN {
            link.send(&fleet.next_packet())?;
        }
        let mut packets = timed(&mut receive_time, || link.receive(BURST_LEN))?;
        // Both get the same packets, so that their counts and times compare.
        let mut copies = packets.clone();
        let open_singly = |packet| looping.open(packet, consume);
        timed(&mut loop_time, || {
            copies.chunks_mut(1).for_each(open_singly)
        });
        timed(&mut batch_time, || batching.open(&mut packets, consume));
    }

    let out = &mut io::stdout().lock();
    let tallies = [fleet.tally, looping.tally, batching.tally];
    let [sent, _, received] = tallies.map(|tally| tally.total());
    let backend = Backend::detect().name();
    writeln!(out, "{DEVICES} devices, bursts of {BURST_LEN}, {backend}\n")?;
    print_row(out, "packets", &["sent", "singly", "batch"])?;
    for (fate, name) in Fate::NAMED {
        print_row(out, name, &tallies.map(|tally| tally.of(fate)))?;
    }
    let lost = tallies.map(|tally| sent - tally.total());
    print_row(out, "lost in transit", &lost)?;
    writeln!(out)?;
    print_row(out, "packets a second", &["singly", "batch"])?;
    for (name, extra) in [
        ("opening", Duration::ZERO),
        ("receiving and opening", receive_time),
    ] {
        let rate = |time: Duration| (received as f64 / (time + extra).as_secs_f64()) as u64;
        print_row(out, name, &[loop_time, batch_time].map(rate))?;
    }
    let share =
        |time: Duration| (100.0 * receive_time.div_duration_f64(time + receive_time)).round();
    print_row(
        out,
        "socket's share, %",
        &[loop_time, batch_time].map(share),
    )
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

fn print_row(out: &mut impl Write, label: &str, cells: &[impl Display]) -> io::Result<()> {
    write!(out, "{label:22}")?;
    for cell in cells {
        write!(out, "{cell:>10}")?;
    }
    writeln!(out)
}
