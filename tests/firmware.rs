//! The host's end of the firmware example, on the host's fastest backend.

use skinny_romulus::aead::{AeadInOut, KeyInit};
use skinny_romulus::stream::{self, Error, Sealer};
use skinny_romulus::{Backend, RomulusH, RomulusN};
use skinny_romulus_firmware::packet::{self, Header, Parts};
use skinny_romulus_firmware::update::{self, Refusal};
use skinny_romulus_firmware::{log, sensor};
use std::{collections::HashSet, env, fs, io::Read};

fn cipher_of(device: u32, backend: Backend) -> RomulusN {
    RomulusN::with_backend(
        &packet::device_key(packet::DEMO_MASTER_SECRET, device),
        backend,
    )
}

#[test]
#[ignore = "`.ci/run firmware` runs the firmware and then this"]
fn packets_and_logs_from_the_firmware_open() {
    assert_ne!(
        Backend::detect().name(),
        "soft",
        "this end is meant to use SIMD"
    );
    let paths = env::var_os("SKINNY_ROMULUS_FIRMWARE_OUTPUTS").expect("a list like PATH");
    for path in env::split_paths(&paths) {
        let output = fs::read_to_string(&path).unwrap();
        let packets = printed(&output, "packet ");
        assert_eq!(
            packets.len(),
            sensor::BOOTS * sensor::REPORTS_PER_BOOT,
            "{path:?}"
        );
        for backend in Backend::available() {
            check_reports(packets.clone(), backend);
        }
        check_logs(&output, &packets);
    }
}

fn printed(output: &str, label: &str) -> Vec<Vec<u8>> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix(label))
        .map(|digits| hex::decode(digits).unwrap())
        .collect()
}

fn check_logs(output: &str, packets: &[Vec<u8>]) {
    let key = packet::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let open = |sealed: &[u8]| {
        let mut reports = vec![0; sealed.len()];
        stream::open_into(&key, log::PURPOSE, sealed, &mut reports)
            .map(|len| reports[..len].to_vec())
    };
    let mut used: HashSet<_> = packets
        .iter()
        .map(|packet| packet[..packet::HEADER_LEN].to_vec())
        .collect();
    let boots: Vec<_> = output.split("\nboot ").skip(1).collect();
    assert_eq!(boots.len(), sensor::BOOTS);
    for (boot, output) in boots.into_iter().enumerate() {
        let expected: Vec<_> = (0..sensor::REPORTS_PER_BOOT)
            .map(|number| boot * sensor::REPORTS_PER_BOOT + number)
            .flat_map(|number| sensor::read(number, &mut [0; sensor::MAX_REPORT_LEN]).to_vec())
            .collect();
        let pieces = printed(output, "log ");
        assert_eq!(open(&pieces.concat()), Ok(expected));
        assert_eq!(
            open(&pieces[..pieces.len() - 1].concat()),
            Err(Error::Truncated)
        );

        let (fresh, zeros) = pieces[0][14..38].split_at(packet::HEADER_LEN);
        assert_eq!(zeros, [0; 12]);
        assert!(
            used.insert(fresh.into()),
            "a value of the counter came again"
        );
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

#[derive(Clone, Debug, PartialEq)]
struct Slot {
    image: Vec<u8>,
    is_bootable: bool,
}

impl<const WORD: usize> update::SpareSlot<WORD> for Slot {
    fn erase(&mut self) -> Result<(), Refusal> {
        *self = slot(&[], false);
        Ok(())
    }

    fn append(&mut self, word: &[u8; WORD]) -> Result<(), Refusal> {
        assert!(!self.is_bootable);
        self.image.extend(word);
        Ok(())
    }

    fn mark_bootable(&mut self, padding: usize) -> Result<(), Refusal> {
        assert!(padding < WORD);
        let filler = self.image.split_off(self.image.len() - padding);
        assert_eq!(filler, vec![0xff; padding]);
        self.is_bootable = true;
        Ok(())
    }
}

fn slot(image: &[u8], is_bootable: bool) -> Slot {
    let image = image.into();
    Slot { image, is_bootable }
}

const UPDATE_KEY: [u8; 16] = [1; 16];
const EARLIER: &[u8] = b"an update that waits for a reset";
const IMAGE: &[u8] = &[7; 2 * update::SEGMENT_LEN + 3];

fn sealed_update(parts: &[&[u8]]) -> Vec<u8> {
    let (plaintext, key) = (parts.concat(), &UPDATE_KEY.into());
    let mut sealer = Sealer::<RomulusN>::new(key, update::PURPOSE, &[2; 24], update::SEGMENT_LEN);
    let mut sealed = vec![0; sealer.sealed_len(plaintext.len())];
    sealer.finish(&plaintext, &mut sealed).unwrap();
    sealed
}

fn install<const WORD: usize>(
    mut sealed: &[u8],
    running_version: u32,
) -> (Result<u32, Refusal>, Slot) {
    let mut spare = slot(EARLIER, true);
    let receive = |packet: &mut [u8]| Ok(sealed.read(packet).unwrap());
    let outcome = update::install::<WORD>(&UPDATE_KEY.into(), running_version, receive, &mut spare);
    (outcome, spare)
}

#[test]
fn only_a_newer_update_touches_the_slot() {
    let (version, untouched) = (&5_u32.to_le_bytes(), || slot(EARLIER, true));
    let sealed = sealed_update(&[version, IMAGE]);
    assert_eq!(install::<8>(&sealed, 4), (Ok(5), slot(IMAGE, true)));
    assert_eq!(
        install::<8>(&sealed, 5),
        (Err(Refusal::NotNewer), untouched())
    );
    for len in 0..4 {
        let sealed = sealed_update(&[&version[..len]]);
        assert_eq!(
            install::<8>(&sealed, 4),
            (Err(Refusal::NoVersion), untouched())
        );
    }
}

#[test]
fn an_image_of_any_length_is_written_in_whole_words() {
    for len in (0..10).chain(250..262).chain([512, 1025]) {
        let image: Vec<_> = (0..len).map(|index| (index % 251) as u8).collect();
        let sealed = sealed_update(&[&5_u32.to_le_bytes(), &image]);
        for install in [install::<1>, install::<8>, install::<32>, install::<512>] {
            assert_eq!(install(&sealed, 4), (Ok(5), slot(&image, true)));
        }
    }
}

#[test]
fn a_damaged_update_never_becomes_bootable() {
    let sealed = sealed_update(&[&5_u32.to_le_bytes(), IMAGE]);
    let refusal = |damaged: &[u8]| {
        let (outcome, spare) = install::<8>(damaged, 4);
        let is_only_begun = !spare.is_bootable && IMAGE.starts_with(&spare.image);
        assert!(is_only_begun || spare == slot(EARLIER, true));
        outcome.unwrap_err()
    };
    for index in 0..sealed.len() {
        assert_eq!(refusal(&sealed[..index]), Refusal::Stream(Error::Truncated));
        let mut altered = sealed.clone();
        altered[index] ^= 1;
        assert!(matches!(refusal(&altered), Refusal::Stream(_)));
    }
    let extended = [&sealed[..], &[0]].concat();
    assert_eq!(refusal(&extended), Refusal::Stream(Error::Extended));
}
