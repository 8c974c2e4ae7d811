//! The host's end of the firmware example, on the host's fastest backend.

use skinny_romulus::aead::{AeadInOut, KeyInit};
use skinny_romulus::{Backend, RomulusH, RomulusN};
use skinny_romulus_firmware::counter::{Counter, Storage};
use skinny_romulus_firmware::packet::{self, Header, Parts};
use skinny_romulus_firmware::sensor;
use skinny_romulus_firmware::update::{self, Refusal};
use std::{env, fs};

fn cipher_of(device: u32, backend: Backend) -> RomulusN {
    RomulusN::with_backend(
        &packet::device_key(packet::DEMO_MASTER_SECRET, device),
        backend,
    )
}

#[test]
#[ignore = "`.ci/run firmware` runs the firmware and then this"]
fn packets_from_the_firmware_open() {
    assert_ne!(
        Backend::detect().name(),
        "soft",
        "this end is meant to use SIMD"
    );
    let paths = env::var_os("SKINNY_ROMULUS_FIRMWARE_OUTPUTS").expect("a list like PATH");
    for path in env::split_paths(&paths) {
        let output = fs::read_to_string(&path).unwrap();
        let packets: Vec<_> = output
            .lines()
            .filter_map(|line| line.strip_prefix("packet "))
            .map(|digits| hex::decode(digits).unwrap())
            .collect();
        assert_eq!(
            packets.len(),
            sensor::BOOTS * sensor::REPORTS_PER_BOOT,
            "{path:?}"
        );
        for backend in Backend::available() {
            check_reports(packets.clone(), backend);
        }
    }
}

fn check_reports(packets: Vec<Vec<u8>>, backend: Backend) {
    let cipher = cipher_of(sensor::DEVICE, backend);
    let mut last_counter = None;
    for (number, mut packet) in packets.into_iter().enumerate() {
        for index in 0..packet.len() {
            packet[index] ^= 1;
            assert!(Parts::split(&mut packet).unwrap().open(&cipher).is_err());
            packet[index] ^= 1;
        }
        let parts = Parts::split(&mut packet).unwrap();
        let Header { device, counter } = parts.header();
        assert_eq!(device, sensor::DEVICE);
        assert!(
            last_counter.replace(counter) < Some(counter),
            "a nonce came again"
        );
        let mut expected = [0; sensor::MAX_REPORT_LEN];
        assert_eq!(
            parts.open(&cipher).unwrap(),
            sensor::read(number, &mut expected)
        );
    }
}

#[test]
fn a_packet_has_the_documented_layout() {
    let mut key = [0; 16];
    let hkdf = hkdf::Hkdf::<RomulusH>::new(None, packet::DEMO_MASTER_SECRET);
    hkdf.expand(&[1, 2, 3, 4], &mut key).unwrap();
    let nonce = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 0, 0, 0];
    let mut body = *b"21.5";
    let tag = RomulusN::new(&key.into())
        .encrypt_inout_detached(&nonce.into(), &nonce[..12], body.as_mut_slice().into())
        .unwrap();

    let (device, counter) = (0x0403_0201, 0x0c0b_0a09_0807_0605);
    let (cipher, header) = (
        cipher_of(device, Backend::detect()),
        Header { device, counter },
    );
    let mut buffer = [0; 40];
    let sealed = packet::seal(&cipher, header, b"21.5", &mut buffer).unwrap();
    assert_eq!(sealed, [&nonce[..12], &body, &tag].concat());
    assert!(packet::seal(&cipher, header, b"21.5", &mut buffer[..31]).is_err());
    assert!(Parts::split(&mut buffer[..packet::OVERHEAD - 1]).is_err());
}

struct Flash {
    value: u64,
    writable: bool,
}

impl Storage for Flash {
    fn read(&self) -> u64 {
        self.value
    }

    fn write(&mut self, value: u64) -> Option<()> {
        self.writable.then(|| self.value = value)
    }
}

#[test]
fn the_counter_never_repeats_across_resets() {
    let mut flash = Flash {
        value: 0,
        writable: true,
    };
    let mut last = None;
    for packets_before_reset in 0..20 {
        let mut counter = Counter::resume(&mut flash);
        for _ in 0..packets_before_reset {
            let value = counter.take().unwrap();
            assert!(last.replace(value) < Some(value));
        }
    }
}

#[test]
fn the_counter_stops_when_it_cannot_reserve() {
    for (value, writable) in [(0, false), (u64::MAX, true)] {
        let mut flash = Flash { value, writable };
        let mut counter = Counter::resume(&mut flash);
        assert_eq!([counter.take(), counter.take()], [None; 2]);
    }
}

struct Slots {
    update: Vec<u8>,
    image: Vec<u8>,
    /// Whether the update changes once it has been verified.
    is_fickle: bool,
}

impl update::Flash for Slots {
    fn update_len(&self) -> usize {
        self.update.len()
    }

    fn read_update(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), Refusal> {
        bytes.copy_from_slice(&self.update[offset..][..bytes.len()]);
        bytes[0] ^= u8::from(self.is_fickle && !self.image.is_empty());
        Ok(())
    }

    fn append_to_image(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.image.extend(bytes);
        Ok(())
    }
}

#[test]
fn only_a_genuine_and_newer_update_is_written() {
    let (cipher, image) = (RomulusN::new(&[1; 16].into()), [7; update::PIECE_LEN + 3]);
    let (nonce, version, mut body) = ([2; 16], 5_u32.to_le_bytes(), image);
    let tag = cipher.encrypt_inout_detached(&nonce.into(), &version, body.as_mut_slice().into());
    let sealed = [&nonce[..], &version, &body, &tag.unwrap()].concat();
    let install = |update: &[u8], running_version, is_fickle| {
        let mut slots = Slots {
            update: update.into(),
            image: vec![],
            is_fickle,
        };
        (
            update::install(&cipher, running_version, &mut slots),
            slots.image,
        )
    };

    assert_eq!(
        install(&sealed, 4, false),
        (Ok(RomulusH::digest(image)), image.into())
    );
    assert_eq!(install(&sealed, 5, false), (Err(Refusal::NotNewer), vec![]));
    assert_eq!(install(&sealed, 4, true).0, Err(Refusal::Altered));
    assert_eq!(
        install(&sealed[..35], 4, false),
        (Err(Refusal::TooShort), vec![])
    );
    for index in 0..sealed.len() {
        let mut altered = sealed.clone();
        altered[index] ^= 1;
        assert_eq!(install(&altered, 4, false), (Err(Refusal::Altered), vec![]));
    }
}
