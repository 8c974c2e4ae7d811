//! Two UDP sockets on loopback that talk only to each other.

use crate::fleet::MAX_PACKET_LEN;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::{thread, time::Duration};

/// A gateway that opened each packet as it came would nearly always have batches of one.
const GATHERING: Duration = Duration::from_millis(1);
/// After this much silence, a burst is taken as lost.
const PATIENCE: Duration = Duration::from_millis(20);

pub(crate) struct Link {
    devices: UdpSocket,
    gateway: UdpSocket,
}

impl Link {
    pub(crate) fn open() -> io::Result<Self> {
        let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        let (devices, gateway) = (bind()?, bind()?);
        devices.connect(gateway.local_addr()?)?;
        gateway.connect(devices.local_addr()?)?;
        devices.set_write_timeout(Some(PATIENCE))?;
        gateway.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { devices, gateway })
    }

    pub(crate) fn send(&self, packet: &[u8]) -> io::Result<()> {
        match self.devices.send(packet) {
            Err(error) if !gave_up(&error) => Err(error),
            _ => Ok(()),
        }
    }

    /// Waits for a packet, and then briefly for others, up to `most` in all.
    pub(crate) fn receive(&self, most: usize) -> io::Result<Vec<Vec<u8>>> {
        let mut packets = Vec::with_capacity(most);
        let (mut buffer, mut has_slept) = ([0; MAX_PACKET_LEN], false);
        while packets.len() < most {
            if packets.len() < 2 {
                self.gateway.set_nonblocking(!packets.is_empty())?;
            }
            match self.gateway.recv(&mut buffer) {
                Ok(len) => packets.push(buffer[..len].to_vec()),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if !gave_up(&error) => return Err(error),
                Err(_) if has_slept || packets.is_empty() => break,
                // One sleep costs less than being woken for each packet.
                Err(_) => {
                    thread::sleep(GATHERING);
                    has_slept = true;
                }
            }
        }
        Ok(packets)
    }
}

/// Systems differ in how they report a timeout.
fn gave_up(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
