//! The objects of `incremental` against one call.

use crate::table::BackendTable;
use crate::{Result, options::Options};
use skinny_romulus::aead::{AeadInOut, consts::U16};
use skinny_romulus::incremental::{Encryptor, OnePass};
use skinny_romulus::{Nonce, RomulusN, RomulusT};
use skinny_romulus_harness::{batcher::Member, timing::Work};
use std::hint::black_box;

const LEN: usize = 2048;

pub(crate) fn run(options: &Options) -> Result<()> {
    let backends = options.backends();
    let table = BackendTable::new("Encrypting 2048 + 2048: in pieces / one call", &backends);
    print_rows::<RomulusN>(&table);
    print_rows::<RomulusT>(&table);
    Ok(())
}

fn print_rows<A>(table: &BackendTable<'_>)
where
    A: Member + OnePass + AeadInOut<NonceSize = U16, TagSize = U16>,
{
    let (ad, nonce) = (&[1; LEN], Nonce::default());
    for piece_len in [256, 100, 16, 1] {
        let label = format!("{}, pieces of {piece_len}", A::NAME);
        table.quotients(label, 1, |backend| {
            let [mut first, mut second] = [[2; LEN]; 2];
            let [cipher, other] = [(); 2].map(|()| A::on(backend)(&[3; 16].into()));
            let in_pieces = move || {
                let mut encryptor = Encryptor::new(black_box(&cipher), &nonce);
                for piece in black_box(ad).chunks(piece_len) {
                    encryptor.associated_data(piece).expect("it is short");
                }
                for piece in black_box(&mut first).chunks_mut(piece_len) {
                    encryptor.encrypt(piece).expect("it is short");
                }
                black_box(encryptor.finish());
            };
            let one_call = move || {
                let buffer = black_box(&mut second[..]).into();
                let tag = black_box(&other).encrypt_inout_detached(&nonce, black_box(ad), buffer);
                black_box(tag).expect("it is short");
            };
            [Box::new(in_pieces) as Work, Box::new(one_call)]
        });
    }
}
