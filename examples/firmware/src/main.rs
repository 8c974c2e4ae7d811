//! A sensor that tests its ciphers at start-up, then seals its readings and prints the packets.
//!
//! `cargo run --release` starts it under QEMU. See docs/firmware.md.

#![no_std]
#![no_main]

mod board;
mod counter;
#[path = "../../common/packet.rs"]
mod packet;
mod sensor;

use board::{entry, exit, println};
use core::fmt;
use counter::{Counter, Storage};
use packet::Header;
use skinny_romulus::{Backend, RomulusN, aead::KeyInit};
use skinny_romulus_firmware::known_answers;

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
    known_answers::check();
    println!("known answers ok");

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
            println!("packet {}", Hex(packet));
        }
    }
    exit(0)
}

struct Hex<'a>(&'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
