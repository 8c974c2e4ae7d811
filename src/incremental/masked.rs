//! Romulus-T in pieces, under a key that is never unmasked.

use super::{Decryptor, Encryptor, Verifier};
use super::{
    cutting::Input,
    progress::{Entry, Progress},
};
use crate::masked::{Masks, RomulusT};
use crate::{Nonce, romulus::pieces::Keeps};

impl Keeps for RomulusT {
    type Kept = <crate::RomulusT as Keeps>::Kept;
    const START: Self::Kept = crate::RomulusT::START;
}

impl Entry for RomulusT {
    type Key = crate::masked::MessageKey;

    #[inline(always)]
    fn wipe_key(key: &mut Self::Key) {
        key.wipe();
    }

    fn enter(progress: &mut Progress<Self>, mut input: Input<'_>) {
        let received = match input {
            Input::CheckTag(tag, _) => Some(tag),
            _ => None,
        };
        let (position, input) = (&mut progress.position, &mut input);
        let cutter = super::cutting::Cutter { position, input };
        (progress.keyed).drive(cutter, &progress.nonce, &mut progress.kept, received);
    }
}

macro_rules! constructors {
    ($($name:ident),+) => {$(
        impl $name<RomulusT> {
            /// Like `new`, under a masked key. It changes the shares of `cipher`, as every message does.
            #[inline(always)]
            pub fn masked(cipher: &mut RomulusT, masks: Masks, nonce: &Nonce) -> Self {
                cipher.for_message(masks, |key| Self(Progress::new(key, nonce, None, RomulusT::START)))
            }
        }
    )+};
}

constructors!(Encryptor, Verifier, Decryptor);
