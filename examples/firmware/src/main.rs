//! A sensor that seals its readings and prints the packets. Given the paths of an update and of an
//! image, it then installs the one as the other.
//!
//! `cargo run --release` starts it under QEMU. See docs/firmware.md.

#![no_std]
#![no_main]

mod board;
mod flash;

use base16ct::HexDisplay;
use board::{entry, exit, println};
use semihosting::experimental::env;
use skinny_romulus::{Backend, RomulusN, aead::KeyInit};
use skinny_romulus_firmware::counter::{Counter, Storage};
use skinny_romulus_firmware::packet::{self, Header};
use skinny_romulus_firmware::{sensor, update};

const RUNNING_VERSION: u32 = 1;
const MAX_COMMAND_LINE: usize = 1024;

/// Stands in for a word of flash or EEPROM.
struct SimulatedFlash(u64);

impl Storage for SimulatedFlash {
    fn read(&self) -> u64 {
        self.0
    }

    fn write(&mut self, value: u64) -> Option<()> {
        self.0 = value;
        Some(())
    }
}

#[entry]
fn main() -> ! {
    println!("backend {}", Backend::detect().name());

    // A real device is given only its own key, in the factory.
    let key = packet::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let cipher = RomulusN::new(&key);
    let mut flash = SimulatedFlash(0);
    let mut buffer = [0; packet::OVERHEAD + sensor::MAX_REPORT_LEN];

    for boot in 0..sensor::BOOTS {
        println!("boot {boot}");
        let mut counter = Counter::resume(&mut flash);
        for number in 0..sensor::REPORTS_PER_BOOT {
            let header = Header {
                device: sensor::DEVICE,
                counter: counter.take().expect("no nonce is known to be fresh"),
            };
            let mut report = [0; sensor::MAX_REPORT_LEN];
            let report = sensor::read(boot * sensor::REPORTS_PER_BOOT + number, &mut report);
            let packet = packet::seal(&cipher, header, report, &mut buffer)
                .expect("the buffer has room for any report");
            println!("packet {:x}", HexDisplay(packet));
        }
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
    let outcome = flash::HostFiles::open(update_path, image_path)
        .map(|mut flash| update::install(&RomulusN::new(&key), RUNNING_VERSION, &mut flash));
    match &outcome {
        Ok(Ok(digest)) => println!("update installed {:x}", HexDisplay(digest)),
        Ok(Err(refusal)) => println!("update refused {refusal:?}"),
        Err(cause) => println!("{update_path}: {cause}"),
    }
    i32::from(!matches!(outcome, Ok(Ok(_))))
}
