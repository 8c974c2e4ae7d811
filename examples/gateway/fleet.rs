//! Simulated devices, and the bad packets that a gateway meets among theirs.

use crate::tally::{Fate, Tally};
use skinny_romulus::{Member, Romulus, batch};
use skinny_romulus_firmware::packet::{
    self, DEMO_MASTER_SECRET, HEADER_LEN, Header, OVERHEAD, TAG_LEN,
};

const MAX_PAYLOAD_LEN: usize = 96;
pub(crate) const MAX_PACKET_LEN: usize = OVERHEAD + MAX_PAYLOAD_LEN;

pub(crate) const DEVICES: usize = 1000;
/// Before the rotation and after it.
pub(crate) const MASTER_SECRETS: [&[u8]; 2] = [DEMO_MASTER_SECRET, b"the next demo master secret"];

pub(crate) fn member_of(device: usize) -> Member {
    match device % 10 {
        0 => Member::T,
        1 | 2 => Member::M,
        _ => Member::N,
    }
}

#[derive(Default)]
pub(crate) struct Fleet {
    /// The honest packets so far. The devices take turns, so it also gives their counters.
    reports: usize,
    /// The fate that each packet so far deserves.
    pub(crate) tally: Tally,
}

impl Fleet {
    /// Nine packets in ten are honest.
    pub(crate) fn next_packet(&mut self) -> Vec<u8> {
        let (number, next) = (self.tally.total(), self.reports);
        // The first replay is nearly always in the same batch as its original. The others are older.
        let (honest_fate, mut packet) = report(match number % 100 {
            29 => next - 1,
            59 | 89 => next / 2,
            _ => next,
        });
        match number % 100 {
            // Ahead of the packet whose counter it bears.
            9 | 49 | 69 => *packet.last_mut().expect("a tag") ^= 1,
            // With a counter so high that believing it would lock the device out.
            19 => packet[HEADER_LEN - 1] = 0xff,
            39 | 79 => packet.truncate(number % OVERHEAD),
            99 => packet[..4].fill(0xff),
            29 | 59 | 89 => {}
            _ => self.reports += 1,
        }
        self.tally.add(match number % 100 {
            9 | 19 | 49 | 69 => Fate::Forged,
            29 | 59 | 89 => Fate::Replayed,
            39 | 79 => Fate::Truncated,
            99 => Fate::UnknownDevice,
            _ => honest_fate,
        });
        packet
    }
}

/// Always the same bytes for one number, so no nonce ever covers two payloads.
fn report(number: usize) -> (Fate, Vec<u8>) {
    let (counter, device) = ((number / DEVICES) as u64, (number % DEVICES) as u32);
    // The new keys reach the devices over their first eight reports.
    let (fate, master_secret) = match counter < u64::from(device % 9) {
        true => (Fate::PreviousKey, MASTER_SECRETS[0]),
        false => (Fate::Accepted, MASTER_SECRETS[1]),
    };
    let key = packet::device_key(master_secret, device);
    let cipher = Romulus::new(member_of(device as usize), &key);
    let header = Header { device, counter };
    let (nonce, ad) = (header.nonce(), header.to_bytes());
    let mut frame = vec![number as u8; 32 + 7 * number % 65 + TAG_LEN];
    batch::encrypt(&mut [batch::Encrypt::attached(&cipher, &nonce, &ad, &mut frame)])
        .expect("the frame has room for a tag");
    (fate, [&ad[..], &frame].concat())
}
