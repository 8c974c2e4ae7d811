//! Decides which packets to accept. It stores no device's key, but derives those that a batch needs.

use crate::replay::ReplayWindow;
use crate::tally::{Fate, Tally};
use hkdf::Hkdf;
use skinny_romulus::batch::{self, Decrypt};
use skinny_romulus::{Key, Member, Romulus, RomulusH};
use skinny_romulus_firmware::packet::{HEADER_LEN, Header, TAG_LEN};
use zeroize::{Zeroize, Zeroizing};

/// What HKDF extracts from a master secret, and expands to each device's key.
type Prk = Zeroizing<[u8; 32]>;

#[derive(Clone)]
pub(crate) struct Gateway {
    current: Prk,
    previous: Option<Prk>,
    /// Indexed by device, as are the windows. No packet gets to say which member it uses.
    members: Vec<Member>,
    windows: Vec<ReplayWindow>,
    pub(crate) tally: Tally,
}

fn extract(master_secret: &[u8]) -> Prk {
    Zeroizing::new(Hkdf::<RomulusH>::extract(None, master_secret).0.into())
}

impl Gateway {
    pub(crate) fn new(master_secret: &[u8], members: Vec<Member>) -> Self {
        Self {
            current: extract(master_secret),
            previous: None,
            windows: vec![ReplayWindow::default(); members.len()],
            members,
            tally: Tally::default(),
        }
    }

    /// Devices that have not got their new key yet are served until the next rotation.
    pub(crate) fn rotate(&mut self, master_secret: &[u8]) {
        self.previous = Some(std::mem::replace(&mut self.current, extract(master_secret)));
    }

    pub(crate) fn open(&mut self, packets: &mut [Vec<u8>], mut deliver: impl FnMut(Header, &[u8])) {
        let screened = packets.iter_mut().filter_map(|packet| self.screen(packet));
        let (headers, packets): (Vec<_>, Vec<_>) = screened.unzip();
        let ciphers = self.derive(&self.current, &headers);
        let mut jobs = Vec::with_capacity(packets.len());
        for ((header, cipher), packet) in headers.iter().zip(&ciphers).zip(packets) {
            let (ad, frame) = packet.split_at_mut(HEADER_LEN);
            jobs.push(Decrypt::attached(cipher, &header.nonce(), ad, frame));
        }
        // Only the packets that are refused cost a second key.
        let (retries, refused): (Vec<_>, Vec<Header>) = match batch::decrypt(&mut jobs) {
            Ok(()) => Default::default(),
            Err(_) => (headers.iter().enumerate())
                .filter(|&(index, _)| !jobs[index].is_authentic())
                .unzip(),
        };
        let previous = self.previous.as_ref().map(|prk| self.derive(prk, &refused));
        let mut if_authentic = vec![Fate::Accepted; jobs.len()];
        for (index, cipher) in retries.into_iter().zip(previous.iter().flatten()) {
            jobs[index].retry(cipher);
            if_authentic[index] = Fate::PreviousKey;
        }
        // A forgery is no reason to stop: each job gives its own verdict below.
        let _ = batch::decrypt(&mut jobs);

        for ((header, job), accepted) in headers.into_iter().zip(jobs).zip(if_authentic) {
            let window = &mut self.windows[header.device as usize];
            self.tally.add(match job.finish() {
                // Two copies in one batch both pass the screen, and both authenticate.
                _ if !window.is_fresh(header.counter) => Fate::Replayed,
                Err(_) => Fate::Forged,
                Ok(payload) => {
                    window.record(header.counter);
                    deliver(header, payload);
                    accepted
                }
            });
        }
    }

    /// Drops what needs no cryptography to refuse. Nothing is trusted yet, so no window moves.
    fn screen<'a>(&mut self, packet: &'a mut [u8]) -> Option<(Header, &'a mut [u8])> {
        let fate = match packet.split_first_chunk() {
            Some((&header, frame)) if frame.len() >= TAG_LEN => {
                let header = Header::from_bytes(header);
                match self.windows.get(header.device as usize) {
                    None => Fate::UnknownDevice,
                    Some(window) if !window.is_fresh(header.counter) => Fate::Replayed,
                    Some(_) => return Some((header, packet)),
                }
            }
            _ => Fate::Truncated,
        };
        self.tally.add(fate);
        None
    }

    /// The cipher for each header's device, with the key that `packet::device_key` gives it.
    fn derive(&self, prk: &Prk, headers: &[Header]) -> Vec<Romulus> {
        let infos: Vec<_> = headers.iter().map(|h| h.device.to_le_bytes()).collect();
        let mut keys = vec![Key::default(); infos.len()];
        batch::derive_keys(prk, &infos, &mut keys).expect("a key for each info");
        let cipher = |(h, key): (&Header, _)| Romulus::new(self.members[h.device as usize], key);
        let ciphers = headers.iter().zip(&keys).map(cipher).collect();
        Key::slice_as_flattened_mut(&mut keys).zeroize();
        ciphers
    }
}
