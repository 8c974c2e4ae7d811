//! SUNDAE-GIFT, by Banik et al.: a MAC of all the input is the tag, and starts the keystream.
//!
//! It restores a forgery by adding the keystream again.

use crate::backend::gift::{self, Kernel, Work};
use crate::backend::{Block, Guard};
use crate::mode::padding::padded;
use crate::mode::{Message, Status, xor_into};

/// `nonce` has 0, 8, 12 or 16 bytes. One copy of this serves all four members.
#[cfg_attr(on_demand, inline)]
pub(super) fn process(guard: Guard<'_>, key: &Block, nonce: &[u8], message: &mut Message<'_>) {
    gift::process(guard, key, Sundae(nonce, message));
}

struct Sundae<'a, 'b>(&'a [u8], &'a mut Message<'b>);

impl Work for Sundae<'_, '_> {
    #[inline(always)]
    fn blocks(&self) -> usize {
        self.1.ad.len() / 16 + self.1.buffer.len() / 16
    }

    #[inline(always)]
    fn on_kernel<K: Kernel>(self, kernel: K) {
        let Self(nonce, message) = self;
        if message.status != Status::Restoring {
            let mac = &mut start_mac(kernel, nonce, message);
            if message.status == Status::Opening {
                decrypt_and_absorb(kernel, mac, message);
            } else {
                let (first, rest) = split(message.buffer, 16);
                absorb(kernel, mac, first, rest);
            }
            message.use_tag(kernel.store(*mac).to_be_bytes());
        }
        if message.status != Status::Opening {
            let stream = &mut kernel.load(u128::from_be_bytes(message.tag));
            for block in message.buffer.chunks_mut(16) {
                kernel.encrypt(stream);
                add_keystream(block, kernel.store(*stream));
            }
        }
    }
}

/// The MAC of the nonce and the associated data, which form one string.
#[inline(always)]
fn start_mac<K: Kernel>(kernel: K, nonce: &[u8], message: &Message<'_>) -> K::State {
    let member: u8 = match nonce.len() {
        0 => 0x00,
        8 => 0x90,
        12 => 0xa0,
        _ => 0xb0,
    };
    let has_ad = u8::from(!message.ad.is_empty()) << 7;
    let has_message = u8::from(!message.buffer.is_empty()) << 6;
    let mut mac = kernel.load(u128::from(member | has_ad | has_message) << 120);
    kernel.encrypt(&mut mac);

    let (mut first, (beside_nonce, rest)) = ([0; 16], split(message.ad, 16 - nonce.len()));
    xor_into(&mut first, nonce);
    xor_into(
        first.get_mut(nonce.len()..).unwrap_or_default(),
        beside_nonce,
    );
    let (first, _) = split(&first, nonce.len() + beside_nonce.len());
    absorb(kernel, &mut mac, first, rest);
    mac
}

/// Absorbs a string whose first block is `block`. An empty one takes no call.
#[inline(always)]
fn absorb<'a, K: Kernel>(kernel: K, mac: &mut K::State, mut block: &'a [u8], mut rest: &'a [u8]) {
    while !block.is_empty() {
        add_block(kernel, mac, block, rest.is_empty());
        kernel.encrypt(mac);
        (block, rest) = split(rest, 16);
    }
}

/// The keystream runs one block ahead of the MAC, so that their calls can be made in pairs.
#[inline(always)]
fn decrypt_and_absorb<K: Kernel>(kernel: K, mac: &mut K::State, message: &mut Message<'_>) {
    let mut left = message.buffer.len();
    if left == 0 {
        return;
    }
    let stream = &mut kernel.load(u128::from_be_bytes(message.tag));
    kernel.encrypt(stream);
    for block in message.buffer.chunks_mut(16) {
        left -= block.len();
        add_keystream(block, kernel.store(*stream));
        add_block(kernel, mac, block, left == 0);
        match left {
            0 => kernel.encrypt(mac),
            _ => kernel.encrypt_two(mac, stream),
        }
    }
}

#[inline(always)]
fn add_block<K: Kernel>(kernel: K, mac: &mut K::State, block: &[u8], is_last: bool) {
    let padded = u128::from_be_bytes(padded(block));
    *mac = if is_last {
        let once = times_two(kernel.store(*mac) ^ padded);
        kernel.load(match block.len() {
            16 => times_two(once),
            _ => once,
        })
    } else {
        *mac ^ kernel.load(padded)
    };
}

/// SUNDAE's doubling moves whole bytes: the first goes to the end, and into bytes 10, 12 and 14.
#[inline(always)]
fn times_two(value: u128) -> u128 {
    let mut bytes = value.rotate_left(8).to_be_bytes();
    bytes[10] ^= bytes[15];
    bytes[12] ^= bytes[15];
    bytes[14] ^= bytes[15];
    u128::from_be_bytes(bytes)
}

#[inline(always)]
fn add_keystream(block: &mut [u8], keystream: u128) {
    match block.first_chunk_mut() {
        Some(whole) => *whole = (u128::from_be_bytes(*whole) ^ keystream).to_be_bytes(),
        None => xor_into(block, &keystream.to_be_bytes()),
    }
}

/// Splits off `len` bytes, or as many as there are.
#[inline(always)]
fn split(bytes: &[u8], len: usize) -> (&[u8], &[u8]) {
    bytes.split_at_checked(len).unwrap_or((bytes, &[]))
}
