//! Gives the gateway's decisions the awkward cases.

use crate::gateway::Gateway;
use crate::link::Link;
use crate::tally::Fate::{self, Accepted, Forged, PreviousKey, Replayed, Truncated, UnknownDevice};
use skinny_romulus::aead::{AeadInOut, KeyInit};
use skinny_romulus::{Member, Romulus, RomulusN, nonce::ReplayWindow};
use skinny_romulus_firmware::packet::{self, DEMO_MASTER_SECRET, Header, OVERHEAD};

const WINDOW_LEN: u64 = ReplayWindow::LEN;
const MEMBERS: [Member; 4] = [Member::N, Member::N, Member::M, Member::T];
const DEVICES: u32 = MEMBERS.len() as u32;
/// The gateway under test has had these two, in this order, before `DEMO_MASTER_SECRET`.
const RETIRED_SECRET: &[u8] = b"retired";
const PREVIOUS_SECRET: &[u8] = b"previous";

fn payload_of(header: Header) -> Vec<u8> {
    format!("{header:?}").into_bytes()
}

/// As the firmware seals it, under Romulus-N and the current key.
fn honest(device: u32, counter: u64) -> Vec<u8> {
    let cipher = RomulusN::new(&packet::device_key(DEMO_MASTER_SECRET, device));
    let header = Header { device, counter };
    packet::seal(&cipher, header, &payload_of(header), &mut [0; 100])
        .unwrap()
        .to_vec()
}

fn sealed_by(member: Member, master_secret: &[u8], device: u32, counter: u64) -> Vec<u8> {
    let cipher = Romulus::new(member, &packet::device_key(master_secret, device));
    let header = Header { device, counter };
    let (ad, mut body) = (header.to_bytes(), payload_of(header));
    let tag = cipher.encrypt_inout_detached(&header.nonce(), &ad, body.as_mut_slice().into());
    [&ad[..], &body, &tag.unwrap()].concat()
}

fn forged(device: u32, counter: u64) -> Vec<u8> {
    let mut packet = honest(device, counter);
    packet[packet::HEADER_LEN] ^= 1;
    packet
}

/// Checks batches of every size.
fn assert_fates(traffic: &[(Vec<u8>, Fate)]) {
    let accepted = traffic
        .iter()
        .filter(|(_, fate)| matches!(fate, Accepted | PreviousKey));
    let expected: Vec<_> = accepted
        .map(|(packet, _)| Header::from_bytes(*packet.first_chunk().unwrap()))
        .collect();
    for batch_len in 1..=traffic.len() {
        let mut gateway = Gateway::new([PREVIOUS_SECRET, DEMO_MASTER_SECRET], &MEMBERS);
        let mut packets: Vec<_> = traffic.iter().map(|(packet, _)| packet.clone()).collect();
        let mut delivered = Vec::new();
        let mut deliver = |header, payload: &[u8]| {
            assert_eq!(payload, payload_of(header));
            delivered.push(header);
        };
        for batch in packets.chunks_mut(batch_len) {
            gateway.open(batch, &mut deliver);
        }
        assert_eq!(delivered, expected, "batches of {batch_len}");
        assert_eq!(gateway.tally.total(), traffic.len());
        for (fate, name) in Fate::NAMED {
            let count = traffic.iter().filter(|(_, other)| *other == fate).count();
            assert_eq!(
                gateway.tally.of(fate),
                count,
                "{name} in batches of {batch_len}"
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
        (forged(0, u64::MAX - 1), Forged),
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
        (
            sealed_by(Member::T, DEMO_MASTER_SECRET, DEVICES - 1, 0),
            Accepted,
        ),
    ]);
}

#[test]
fn a_device_is_served_under_its_own_member_only() {
    let mut traffic = Vec::new();
    for (device, own) in (0..).zip(MEMBERS) {
        for (counter, member) in (0..).zip([Member::N, Member::M, Member::T]) {
            let fate = if member == own { Accepted } else { Forged };
            traffic.push((sealed_by(member, DEMO_MASTER_SECRET, device, counter), fate));
        }
    }
    assert_fates(&traffic);
}

#[test]
fn the_previous_key_is_served_in_the_same_window_and_an_older_one_is_not() {
    let mut traffic = Vec::new();
    for (device, member) in (0..).zip(MEMBERS) {
        let under = |secret, counter| sealed_by(member, secret, device, counter);
        traffic.extend([
            (under(RETIRED_SECRET, 0), Forged),
            (under(PREVIOUS_SECRET, 0), PreviousKey),
            (under(DEMO_MASTER_SECRET, 0), Replayed),
            (under(DEMO_MASTER_SECRET, 2), Accepted),
            (under(PREVIOUS_SECRET, 2), Replayed),
            (under(PREVIOUS_SECRET, 1), PreviousKey),
        ]);
    }
    assert_fates(&traffic);
}

#[test]
fn a_batch_ends_when_it_is_full_or_no_more_comes() {
    let link = Link::open().unwrap();
    (0..5).for_each(|number| link.send(&[number]).unwrap());
    assert_eq!(link.receive(3).unwrap(), [[0], [1], [2]]);
    assert_eq!(link.receive(3).unwrap(), [[3], [4]]);
    assert!(link.receive(3).unwrap().is_empty());
}
