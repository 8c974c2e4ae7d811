//! The inputs of a batch, and what single calls make of them.

use crate::{case::Case, scale::scaled};
use skinny_romulus::{
    Backend, Key, Member, Nonce, Romulus, RomulusN, Tag,
    aead::AeadInOut,
    batch::{self, Decrypt, Encrypt},
};

/// Fills the widest kernel, and leaves some over to refill its lanes. Under Miri it is enough
/// for the narrower bitsliced kernel, and twice as many reach the widest.
pub(crate) const MORE_THAN_LANES: usize = scaled(70, 24);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Members {
    N,
    M,
    T,
    /// The two whose lanes can share a run.
    NAndM,
    Mixed,
}

impl Members {
    pub(crate) const EACH: [Self; 3] = [Self::N, Self::M, Self::T];
    pub(crate) const ALL: [Self; 4] = [Self::N, Self::M, Self::T, Self::Mixed];

    fn pick(self, noise: u8) -> Member {
        let choices: &[_] = match self {
            Self::N => &[Member::N],
            Self::M => &[Member::M],
            Self::T => &[Member::T],
            Self::NAndM => &[Member::N, Member::M],
            Self::Mixed => &[Member::N, Member::M, Member::T],
        };
        choices[usize::from(noise) % choices.len()]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    Tag,
    Nonce,
    AssociatedData,
    Body,
}

impl Field {
    pub(crate) const ALL: [Self; 4] = [Self::Tag, Self::Nonce, Self::AssociatedData, Self::Body];
}

#[derive(Clone, Debug)]
pub(crate) struct Packet {
    pub(crate) member: Member,
    pub(crate) key: Key,
    pub(crate) cipher: Romulus,
    pub(crate) nonce: Nonce,
    pub(crate) ad: Vec<u8>,
    pub(crate) body: Vec<u8>,
    pub(crate) tag: Tag,
}

impl Packet {
    pub(crate) fn move_to(&mut self, backend: Backend) {
        self.cipher = Romulus::with_backend(self.member, &self.key, backend);
    }

    pub(crate) fn encryption(&mut self) -> Encrypt<'_> {
        Encrypt::new(&self.cipher, &self.nonce, &self.ad, &mut self.body)
    }

    pub(crate) fn decryption(&mut self) -> Decrypt<'_> {
        let (body, tag) = (&mut self.body, &self.tag);
        Decrypt::new(&self.cipher, &self.nonce, &self.ad, body, tag)
    }

    /// Flips one bit of `field`, or of the tag if that is empty.
    pub(crate) fn forge(&mut self, field: Field, bit: usize) {
        let bytes = match field {
            Field::Nonce => &mut self.nonce[..],
            Field::AssociatedData if !self.ad.is_empty() => &mut self.ad,
            Field::Body if !self.body.is_empty() => &mut self.body,
            _ => &mut self.tag,
        };
        bytes[bit / 8 % bytes.len()] ^= 1 << (bit % 8);
    }

    fn seal_alone(&mut self) {
        let body = self.body.as_mut_slice().into();
        let tag = self
            .cipher
            .encrypt_inout_detached(&self.nonce, &self.ad, body);
        self.tag = tag.unwrap();
    }
}

/// Runs jobs that are all well formed.
pub(crate) fn encrypt(jobs: &mut [Encrypt<'_>]) {
    batch::encrypt(jobs).unwrap();
}

/// Runs jobs of which any may be forged, and holds the batch's verdict against theirs.
pub(crate) fn decrypt(jobs: &mut [Decrypt<'_>]) {
    let verdict = batch::decrypt(jobs);
    assert_eq!(verdict.is_ok(), jobs.iter().all(Decrypt::is_authentic));
}

/// The same packets before and after single calls have sealed them.
pub(crate) struct Traffic {
    members: Members,
    pub(crate) plain: Vec<Packet>,
    pub(crate) sealed: Vec<Packet>,
}

impl Traffic {
    /// One packet for each pair of lengths, under its own key and nonce.
    pub(crate) fn new(
        members: Members,
        seed: u64,
        lengths: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let packet = |((ad_len, message_len), index): (_, u64)| {
            let case = Case::from_seed::<RomulusN>(seed ^ index, ad_len, message_len);
            let key = Key::try_from(&case.key[..]).unwrap();
            let member = members.pick(key[0]);
            let nonce = *case.nonce::<RomulusN>();
            Packet {
                member,
                key,
                cipher: Romulus::new(member, &key),
                nonce,
                ad: case.ad,
                body: case.message,
                tag: Tag::default(),
            }
        };
        let plain: Vec<_> = lengths.into_iter().zip(0..).map(packet).collect();
        let mut sealed = plain.clone();
        sealed.iter_mut().for_each(Packet::seal_alone);
        Self {
            members,
            plain,
            sealed,
        }
    }

    /// Short packets of differing lengths, so that lanes finish at different times.
    pub(crate) fn varied(members: Members, count: usize) -> Self {
        let (ad_limit, message_limit) = scaled((37, 53), (18, 19));
        let lengths = |index| (5 * index % ad_limit, 7 * index % message_limit);
        Self::new(members, 0, (0..count).map(lengths))
    }

    /// Has a message that runs alone, each bitsliced width, and a tail on the vector kernel. The
    /// long messages outlast all others, and so end in a run.
    pub(crate) fn taking_every_path() -> Self {
        let short = (0..2 * MORE_THAN_LANES).map(|index| (index % 37, index));
        let mut traffic = Self::new(Members::Mixed, 0, short);
        let long = (0..20).map(|index| (index, 1200 + 8 * index));
        let long = Self::new(Members::NAndM, 1 << 32, long.chain([(600, 9000)]));
        traffic.plain.extend(long.plain);
        traffic.sealed.extend(long.sealed);
        traffic
    }

    /// Checks both directions on every backend. `forgery` names what to change in each packet.
    pub(crate) fn assert_round_trip(&self, forgery: impl Fn(usize) -> Option<Field>) {
        for backend in Backend::available() {
            self.assert_encrypts(on(backend, &self.plain), encrypt);
        }
        self.assert_refuses_only(forgery);
    }

    pub(crate) fn assert_refuses_only(&self, forgery: impl Fn(usize) -> Option<Field>) {
        for backend in Backend::available() {
            self.assert_decrypts(on(backend, &self.sealed), &forgery, decrypt);
        }
    }

    pub(crate) fn assert_encrypts(&self, mut packets: Placed, run: impl Fn(&mut [Encrypt<'_>])) {
        let mut jobs: Vec<_> = packets.packets.iter_mut().map(Packet::encryption).collect();
        run(&mut jobs);
        let tags: Vec<_> = jobs.into_iter().map(Encrypt::finish).collect();
        for (index, (tag, expected)) in tags.into_iter().zip(&self.sealed).enumerate() {
            assert_eq!(
                (tag, &packets.packets[index].body),
                (Ok(expected.tag), &expected.body),
                "encrypting {}",
                self.describe(index, packets.place)
            );
        }
    }

    pub(crate) fn assert_decrypts(
        &self,
        Placed { mut packets, place }: Placed,
        forgery: impl Fn(usize) -> Option<Field>,
        run: impl Fn(&mut [Decrypt<'_>]),
    ) {
        let mut expected = Vec::new();
        for (index, packet) in packets.iter_mut().enumerate() {
            expected.push(match forgery(index) {
                Some(field) => {
                    packet.forge(field, 11 * index);
                    (false, packet.body.clone())
                }
                None => (true, self.plain[index].body.clone()),
            });
        }
        let mut jobs: Vec<_> = packets.iter_mut().map(Packet::decryption).collect();
        run(&mut jobs);
        let returned = jobs
            .into_iter()
            .map(|job| job.finish().map(|body| body.as_ptr_range()));
        for (index, returned) in returned.collect::<Vec<_>>().into_iter().enumerate() {
            let (is_honest, body) = &expected[index];
            let buffer = &packets[index].body;
            assert_eq!(
                (returned.ok(), buffer),
                (is_honest.then(|| buffer.as_ptr_range()), body),
                "decrypting {}, forged in {:?}",
                self.describe(index, place),
                forgery(index)
            );
        }
    }

    fn describe(&self, index: usize, place: &str) -> String {
        let Packet {
            member, ad, body, ..
        } = &self.plain[index];
        let (members, count) = (self.members, self.plain.len());
        format!(
            "job {index} of {count} ({member:?} among {members:?}), {} + {} bytes, on {place}",
            ad.len(),
            body.len()
        )
    }
}

/// Packets whose ciphers have been given their backends.
pub(crate) struct Placed {
    pub(crate) packets: Vec<Packet>,
    pub(crate) place: &'static str,
}

pub(crate) fn on(backend: Backend, packets: &[Packet]) -> Placed {
    let mut packets = packets.to_vec();
    packets
        .iter_mut()
        .for_each(|packet| packet.move_to(backend));
    Placed {
        packets,
        place: backend.name(),
    }
}

pub(crate) fn no_forgery(_: usize) -> Option<Field> {
    None
}

/// Forges every fifth packet, in each field by turns.
pub(crate) fn some_forgeries(index: usize) -> Option<Field> {
    (index % 5 == 2).then_some(Field::ALL[index % 4])
}
