//! Two UDP sockets on loopback that talk only to each other.

use crate::fleet::MAX_PACKET_LEN;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

/// After this much silence, what is still missing of a burst is taken as lost.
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

    /// What has arrived, up to `most` packets.
    pub(crate) fn receive(&self, most: usize) -> io::Result<Vec<Vec<u8>>> {
        let mut packets = Vec::with_capacity(most);
        let mut buffer = [0; MAX_PACKET_LEN];
        while packets.len() < most {
            match self.gateway.recv(&mut buffer) {
                Ok(len) => packets.push(buffer[..len].to_vec()),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if gave_up(&error) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(packets)
    }
}

/// Systems differ in how they report a timeout.
fn gave_up(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
