//! Runs the `gateway` example as a user would, and gives its decisions the awkward cases.

#[path = "common/example.rs"]
mod example;
#[path = "../examples/gateway/gateway.rs"]
mod gateway;
#[path = "../examples/common/packet.rs"]
mod packet;
#[path = "../examples/gateway/replay.rs"]
mod replay;
#[path = "../examples/gateway/tally.rs"]
mod tally;

use example::{build_example, succeeded};
use gateway::Gateway;
use packet::{DEMO_MASTER_SECRET, Header, OVERHEAD};
use replay::WINDOW_LEN;
use skinny_romulus::{RomulusN, aead::KeyInit};
use std::process::Command;
use tally::Fate::{self, Accepted, Forged, Replayed, Truncated, UnknownDevice};

const DEVICES: u32 = 2;

#[test]
#[cfg_attr(miri, ignore = "Miri cannot start a process")]
fn the_example_counts_what_was_sent() {
    let output = succeeded(Command::new(build_example("gateway")).output().unwrap());
    let output = String::from_utf8(output).unwrap();
    let row = |label: &str| -> Vec<usize> {
        let cells = output
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .expect(label);
        cells
            .split_whitespace()
            .map(|cell| cell.parse().unwrap())
            .collect()
    };
    let lost = row("lost in transit")[2];
    for (_, name) in Fate::NAMED {
        let [sent, by_loop, by_batch] = row(name).try_into().unwrap();
        assert_eq!(by_loop, by_batch, "{output}");
        assert!(by_batch > 0, "{output}");
        // A lost packet is missing from its row, and may turn its replays into originals.
        assert!(sent.abs_diff(by_batch) <= lost, "{output}");
    }
    for label in ["opening", "receiving and opening"] {
        assert!(matches!(row(label)[..], [(1..), (1..)]), "{output}");
    }
}

fn payload_of(header: Header) -> Vec<u8> {
    format!("{header:?}").into_bytes()
}

fn honest(device: u32, counter: u64) -> Vec<u8> {
    let cipher = RomulusN::new(&packet::device_key(DEMO_MASTER_SECRET, device));
    let header = Header { device, counter };
    packet::seal(&cipher, header, &payload_of(header), &mut [0; 100])
        .unwrap()
        .to_vec()
}

fn forged(device: u32, counter: u64) -> Vec<u8> {
    let mut packet = honest(device, counter);
    packet[packet::HEADER_LEN] ^= 1;
    packet
}

/// Checks the loop, and batches of every size.
fn assert_fates(traffic: &[(Vec<u8>, Fate)]) {
    let accepted = traffic.iter().filter(|(_, fate)| *fate == Accepted);
    let expected: Vec<_> = accepted
        .map(|(packet, _)| Header::from_bytes(*packet.first_chunk().unwrap()))
        .collect();
    for batch_len in [None].into_iter().chain((1..=traffic.len()).map(Some)) {
        let mut gateway = Gateway::new(DEMO_MASTER_SECRET, DEVICES);
        let mut packets: Vec<_> = traffic.iter().map(|(packet, _)| packet.clone()).collect();
        let mut delivered = Vec::new();
        let mut deliver = |header, payload: &[u8]| {
            assert_eq!(payload, payload_of(header));
            delivered.push(header);
        };
        match batch_len {
            None => gateway.open_each(&mut packets, deliver),
            Some(len) => packets
                .chunks_mut(len)
                .for_each(|batch| gateway.open_batch(batch, &mut deliver)),
        }
        assert_eq!(delivered, expected, "batches of {batch_len:?}");
        assert_eq!(gateway.tally().total(), traffic.len());
        for (fate, name) in Fate::NAMED {
            let count = traffic.iter().filter(|(_, other)| *other == fate).count();
            assert_eq!(
                gateway.tally().of(fate),
                count,
                "{name} in batches of {batch_len:?}"
            );
        }
    }
}

#[test]
fn a_duplicate_is_dropped_within_a_batch_and_across_batches() {
    assert_fates(&[
        (honest(0, 0), Accepted),
        (honest(0, 0), Replayed),
        (honest(1, 0), Accepted),
        (honest(0, 1), Accepted),
        (honest(0, 0), Replayed),
        (forged(0, 1), Replayed),
    ]);
}

#[test]
fn a_forgery_does_not_move_the_window() {
    assert_fates(&[
        (forged(0, u64::MAX), Forged),
        (forged(0, 5), Forged),
        (honest(0, 5), Accepted),
    ]);
}

#[test]
fn a_late_packet_is_accepted_once_and_only_within_the_window() {
    assert_fates(&[
        (honest(0, 1000), Accepted),
        (honest(0, 1000 - WINDOW_LEN), Replayed),
        (honest(0, 1001 - WINDOW_LEN), Accepted),
        (honest(0, 1001 - WINDOW_LEN), Replayed),
        (honest(0, 999 + WINDOW_LEN), Accepted),
        (honest(0, 1000), Replayed),
        (honest(0, 1001), Accepted),
        (honest(0, 999 + 2 * WINDOW_LEN), Accepted),
        (honest(0, 1000 + WINDOW_LEN), Accepted),
        (honest(0, u64::MAX), Accepted),
        (honest(0, u64::MAX), Replayed),
    ]);
}

#[test]
fn short_packets_and_unknown_devices_are_dropped() {
    let cut_to = |len| honest(0, 0)[..len].to_vec();
    assert_fates(&[
        (cut_to(0), Truncated),
        (cut_to(OVERHEAD - 1), Truncated),
        (cut_to(OVERHEAD), Forged),
        (honest(DEVICES, 0), UnknownDevice),
        (honest(u32::MAX, 0), UnknownDevice),
        (honest(DEVICES - 1, 0), Accepted),
    ]);
}
