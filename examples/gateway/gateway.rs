//! Decides which packets to accept, one at a time or in a batch. Both ways decide alike.

use crate::packet::{self, Header, Parts};
use crate::replay::ReplayWindow;
use crate::tally::{Fate, Tally};
use skinny_romulus::aead::{self, KeyInit};
use skinny_romulus::{RomulusN, batch};

#[derive(Clone)]
pub(crate) struct Gateway {
    /// Indexed by device, as are the windows.
    ciphers: Vec<RomulusN>,
    ledger: Ledger,
}

impl Gateway {
    /// Knows the devices numbered below `devices`.
    pub(crate) fn new(master_secret: &[u8], devices: u32) -> Self {
        let cipher = |device| RomulusN::new(&packet::device_key(master_secret, device));
        Self {
            ciphers: (0..devices).map(cipher).collect(),
            ledger: Ledger {
                windows: vec![ReplayWindow::default(); devices as usize],
                tally: Tally::default(),
            },
        }
    }

    pub(crate) fn tally(&self) -> Tally {
        self.ledger.tally
    }

    pub(crate) fn open_each(
        &mut self,
        packets: &mut [Vec<u8>],
        mut deliver: impl FnMut(Header, &[u8]),
    ) {
        for packet in packets {
            if let Some(parts) = self.ledger.screen(packet) {
                let header = parts.header();
                let opened = parts.open(&self.ciphers[header.device as usize]);
                self.ledger.settle(header, opened, &mut deliver);
            }
        }
    }

    pub(crate) fn open_batch(
        &mut self,
        packets: &mut [Vec<u8>],
        mut deliver: impl FnMut(Header, &[u8]),
    ) {
        let mut headers = Vec::with_capacity(packets.len());
        let mut jobs = Vec::with_capacity(packets.len());
        for parts in packets
            .iter_mut()
            .filter_map(|packet| self.ledger.screen(packet))
        {
            let header = parts.header();
            let cipher = &self.ciphers[header.device as usize];
            headers.push(header);
            jobs.push(batch::Decrypt::new(
                cipher,
                &header.nonce(),
                parts.header,
                parts.body,
                parts.tag,
            ));
        }
        batch::decrypt(&mut jobs);
        for (header, job) in headers.into_iter().zip(jobs) {
            self.ledger.settle(header, job.finish(), &mut deliver);
        }
    }
}

/// What packets change. It is apart from the ciphers, which a batch's jobs borrow.
#[derive(Clone)]
struct Ledger {
    windows: Vec<ReplayWindow>,
    tally: Tally,
}

impl Ledger {
    /// Drops what needs no cryptography to refuse. Nothing is trusted yet, so no window moves.
    fn screen<'a>(&mut self, packet: &'a mut [u8]) -> Option<Parts<'a>> {
        let fate = match Parts::split(packet) {
            Err(_) => Fate::Truncated,
            Ok(parts) => {
                let Header { device, counter } = parts.header();
                match self.windows.get(device as usize) {
                    None => Fate::UnknownDevice,
                    Some(window) if window.is_fresh(counter) => return Some(parts),
                    Some(_) => Fate::Replayed,
                }
            }
        };
        self.tally.add(fate);
        None
    }

    fn settle(
        &mut self,
        header: Header,
        opened: aead::Result<&mut [u8]>,
        deliver: impl FnOnce(Header, &[u8]),
    ) {
        let window = &mut self.windows[header.device as usize];
        self.tally.add(match opened {
            // Two copies in one batch both pass the screen, and both authenticate.
            _ if !window.is_fresh(header.counter) => Fate::Replayed,
            Err(_) => Fate::Forged,
            Ok(payload) => {
                window.record(header.counter);
                deliver(header, payload);
                Fate::Accepted
            }
        });
    }
}
