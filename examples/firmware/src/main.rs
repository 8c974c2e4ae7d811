//! A sensor that seals its readings and prints the packets and a log. Given the paths of an update
//! and of an image, it then installs the one as the other.
//!
//! `cargo run --release` starts it under QEMU. See docs/firmware.md.

#![no_std]
#![no_main]

mod board;
mod flash;

use base16ct::HexDisplay;
use board::{entry, exit, println};
use semihosting::{experimental::env, fs::File, io::Read};
use skinny_romulus::{Backend, RomulusN, aead::KeyInit, nonce::Counter, stream::MAX_OVERHEAD};
use skinny_romulus_firmware::packet::{self, Header};
use skinny_romulus_firmware::{log, sensor, store::SimulatedStore, update};

const RUNNING_VERSION: u32 = 1;
const MAX_COMMAND_LINE: usize = 1024;
/// This is short, to show what a reset skips. One of 65,536 would spare real flash.
const LEASE: u32 = 4;

#[entry]
fn main() -> ! {
    println!("backend {}", Backend::detect().name());

    // A real device is given only its own key, in the factory, and creates its counter only then.
    let key = packet::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let mut store = SimulatedStore::default();
    Counter::create(&mut store, LEASE).expect("the store is blank");
    let cipher = RomulusN::new(&key);
    let mut buffer = [0; MAX_OVERHEAD + sensor::MAX_REPORT_LEN];

    for boot in 0..sensor::BOOTS {
        println!("boot {boot}");
        let mut counter = Counter::resume(&mut store, LEASE).expect("the store has a bound");
        let mut fresh = || Header {
            device: sensor::DEVICE,
            counter: counter.take().expect("no nonce is known to be fresh"),
        };
        let mut log = log::start(&key, fresh());
        for number in 0..sensor::REPORTS_PER_BOOT {
            let mut report = [0; sensor::MAX_REPORT_LEN];
            let report = sensor::read(boot * sensor::REPORTS_PER_BOOT + number, &mut report);
            let packet =
                packet::seal(&cipher, fresh(), report, &mut buffer).expect("any report fits");
            println!("packet {:x}", HexDisplay(packet));
            let len = log.seal(report, &mut buffer).expect("any report fits");
            println!("log {:x}", HexDisplay(&buffer[..len]));
        }
        let len = log.finish(&[], &mut buffer).expect("the end fits");
        println!("log {:x}", HexDisplay(&buffer[..len]));
    }

    let arguments = env::args::<MAX_COMMAND_LINE>().expect("the command line is too long");
    let mut paths = (&arguments)
        .skip(1)
        .map(|path| path.expect("a path is not UTF-8"));
    exit(match [paths.next(), paths.next(), paths.next()] {
        [None, ..] => 0,
        [Some(update), Some(image), None] => receive_update(update, image),
        _ => {
            println!("usage: -append 'UPDATE IMAGE', with no space in either path");
            2
        }
    })
}

/// Returns the exit status.
fn receive_update(update_path: &str, image_path: &str) -> i32 {
    let key = update::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let slot = &mut flash::HostFile {
        image_path,
        spare: None,
        last_word: None,
    };
    let outcome = flash::with_nul([update_path, ""], |path| File::open(path)).map(|mut radio| {
        let receive = |packet: &mut [u8]| radio.read(packet).map_err(flash::failed);
        update::install(&key, RUNNING_VERSION, receive, slot)
    });
    match &outcome {
        Ok(Ok(version)) => println!("update installed, version {version}"),
        Ok(Err(refusal)) => println!("update refused {refusal:?}"),
        Err(cause) => println!("{update_path}: {cause}"),
    }
    i32::from(!matches!(outcome, Ok(Ok(_))))
}
