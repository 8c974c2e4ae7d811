//! Decides which packets to accept.

use crate::tally::{Fate, Tally};
use skinny_romulus::batch::{self, Decrypt};
use skinny_romulus::nonce::{Error, ReplayWindow};
use skinny_romulus::{Member, Romulus};
use skinny_romulus_firmware::packet::{self, HEADER_LEN, Header, TAG_LEN};
use skinny_romulus_firmware::store::SimulatedStore;

/// A restart refuses fewer than this many of each device's next packets.
const LEASE: u32 = 16;

/// Each table is indexed by device, so no packet gets to say which member it uses.
pub(crate) struct Gateway {
    /// A cipher takes 17 bytes, and looking it up is far cheaper than deriving its key.
    current: Vec<Romulus>,
    previous: Vec<Romulus>,
    windows: Vec<(ReplayWindow, SimulatedStore)>,
    pub(crate) tally: Tally,
}

fn ciphers(master_secret: &[u8], members: &[Member]) -> Vec<Romulus> {
    let key = |device| packet::device_key(master_secret, device);
    let cipher = |(device, &member)| Romulus::new(member, &key(device));
    (0..).zip(members).map(cipher).collect()
}

impl Gateway {
    /// Devices that have not got their new key yet are served under the previous secret.
    pub(crate) fn new([previous, current]: [&[u8]; 2], members: &[Member]) -> Self {
        let enrol = |_| {
            let mut store = SimulatedStore::default();
            let window = ReplayWindow::create(&mut store, LEASE).expect("the store is blank");
            (window, store)
        };
        Self {
            current: ciphers(current, members),
            previous: ciphers(previous, members),
            windows: members.iter().map(enrol).collect(),
            tally: Tally::default(),
        }
    }

    pub(crate) fn open(&mut self, packets: &mut [Vec<u8>], mut deliver: impl FnMut(Header, &[u8])) {
        let mut headers = Vec::with_capacity(packets.len());
        let mut jobs = Vec::with_capacity(packets.len());
        for packet in packets {
            match self.screen(packet) {
                Ok(header) => {
                    let cipher = &self.current[header.device as usize];
                    let (ad, frame) = packet.split_at_mut(HEADER_LEN);
                    jobs.push(Decrypt::attached(cipher, &header.nonce(), ad, frame));
                    headers.push((header, Fate::Accepted));
                }
                Err(fate) => self.tally.add(fate),
            }
        }
        if batch::decrypt(&mut jobs).is_err() {
            for (job, (header, if_authentic)) in jobs.iter_mut().zip(&mut headers) {
                if !job.is_authentic() {
                    job.retry(&self.previous[header.device as usize]);
                    *if_authentic = Fate::PreviousKey;
                }
            }
            // A forgery is no reason to stop: each job gives its own verdict below.
            let _ = batch::decrypt(&mut jobs);
        }
        for (job, (header, if_authentic)) in jobs.into_iter().zip(headers) {
            let (window, store) = &mut self.windows[header.device as usize];
            self.tally.add(match job.finish() {
                Err(_) if window.is_fresh(header.counter) => Fate::Forged,
                Err(_) => Fate::Replayed,
                Ok(payload) => match window.record(store, header.counter) {
                    Ok(()) => {
                        deliver(header, payload);
                        if_authentic
                    }
                    // Two copies in one batch both pass the screen, and both authenticate.
                    Err(Error::Replayed) => Fate::Replayed,
                    Err(error) => unreachable!("a simulated store cannot fail: {error}"),
                },
            });
        }
    }

    /// Drops what needs no cryptography to refuse. Nothing is trusted yet, so no window moves.
    fn screen(&self, packet: &[u8]) -> Result<Header, Fate> {
        let header = match packet.split_first_chunk() {
            Some((&header, frame)) if frame.len() >= TAG_LEN => Header::from_bytes(header),
            _ => return Err(Fate::Truncated),
        };
        match self.windows.get(header.device as usize) {
            None => Err(Fate::UnknownDevice),
            Some((window, _)) if window.is_fresh(header.counter) => Ok(header),
            Some(_) => Err(Fate::Replayed),
        }
    }
}
