//! Simulated devices, and the bad packets that a gateway meets among theirs.

use crate::packet::{self, Header, OVERHEAD};
use crate::tally::{Fate, Tally};
use skinny_romulus::{RomulusN, aead::KeyInit};

const MAX_PAYLOAD_LEN: usize = 96;
pub(crate) const MAX_PACKET_LEN: usize = OVERHEAD + MAX_PAYLOAD_LEN;

pub(crate) struct Fleet {
    ciphers: Vec<RomulusN>,
    /// The honest packets so far. The devices take turns, so it also gives their counters.
    reports: usize,
    /// The fate that each packet so far deserves.
    tally: Tally,
}

impl Fleet {
    pub(crate) fn new(master_secret: &[u8], devices: u32) -> Self {
        let cipher = |device| RomulusN::new(&packet::device_key(master_secret, device));
        Self {
            ciphers: (0..devices).map(cipher).collect(),
            reports: 0,
            tally: Tally::default(),
        }
    }

    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    /// Nine packets in ten are honest.
    pub(crate) fn next_packet(&mut self) -> Vec<u8> {
        let number = self.tally.total();
        let next = self.reports;
        let (fate, packet) = match number % 100 {
            // Ahead of the packet whose counter it bears.
            9 | 49 | 69 => (
                Fate::Forged,
                self.altered(next, |packet| *packet.last_mut().expect("a tag") ^= 1),
            ),
            // With a counter so high that believing it would lock the device out.
            19 => (
                Fate::Forged,
                self.altered(next, |packet| packet[packet::HEADER_LEN - 1] = 0xff),
            ),
            // One that is nearly always in the same batch as its original, and two older ones.
            29 => (Fate::Replayed, self.report(next - 1)),
            59 | 89 => (Fate::Replayed, self.report(next / 2)),
            39 | 79 => (
                Fate::Truncated,
                self.altered(next, |packet| packet.truncate(number % OVERHEAD)),
            ),
            99 => (
                Fate::UnknownDevice,
                self.altered(next, |packet| packet[..4].fill(0xff)),
            ),
            _ => {
                self.reports += 1;
                (Fate::Accepted, self.report(next))
            }
        };
        self.tally.add(fate);
        packet
    }

    /// Always the same bytes for one number, so no nonce ever covers two payloads.
    fn report(&self, number: usize) -> Vec<u8> {
        let (counter, device) = (number / self.ciphers.len(), number % self.ciphers.len());
        let header = Header {
            device: device as u32,
            counter: counter as u64,
        };
        let payload = &[number as u8; MAX_PAYLOAD_LEN][..32 + 7 * number % 65];
        let mut buffer = [0; MAX_PACKET_LEN];
        packet::seal(&self.ciphers[device], header, payload, &mut buffer)
            .expect("room for any payload")
            .to_vec()
    }

    fn altered(&self, number: usize, alter: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut packet = self.report(number);
        alter(&mut packet);
        packet
    }
}
