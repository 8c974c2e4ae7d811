//! The ciphers that a job can borrow.

use crate::mode::Keyed;
use crate::romulus::ShortSize;
use crate::{Member, Romulus, RomulusM, RomulusN, RomulusNShortTag, RomulusT};

/// What a job needs of its cipher.
pub(crate) trait Parts {
    fn parts(&self) -> (Member, &Keyed);

    #[inline]
    fn tag_len(&self) -> usize {
        16
    }
}

/// [`RomulusN`], [`RomulusM`], [`RomulusT`] or [`Romulus`], or a reference, `Box` or `Arc` of one.
///
/// It can be a trait object: `&dyn Cipher` lets one table hold ciphers of every member.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Cipher: Parts + core::fmt::Debug + Send + Sync {}

macro_rules! ciphers {
    ($($cipher:ty: |$this:pat_param| $member:expr),+) => {$(
        impl Cipher for $cipher {}

        impl Parts for $cipher {
            #[inline]
            fn parts(&self) -> (Member, &Keyed) {
                let $this = self;
                ($member, &self.0)
            }
        }
    )+};
}

ciphers!(
    RomulusN: |_| Member::N,
    RomulusM: |_| Member::M,
    RomulusT: |_| Member::T,
    Romulus: |cipher| cipher.1
);

macro_rules! pointer {
    ($pointer:ty) => {
        impl<C: Cipher + ?Sized> Cipher for $pointer {}

        impl<C: Parts + ?Sized> Parts for $pointer {
            #[inline]
            fn parts(&self) -> (Member, &Keyed) {
                C::parts(self)
            }

            #[inline]
            fn tag_len(&self) -> usize {
                C::tag_len(self)
            }
        }
    };
}

pointer!(&C);
#[cfg(feature = "alloc")]
pointer!(alloc::boxed::Box<C>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(alloc::sync::Arc<C>);

/// It is not a [`Cipher`], since detached jobs and streams have tags of 16 bytes.
impl<TagSize: ShortSize> Parts for RomulusNShortTag<TagSize> {
    #[inline]
    fn parts(&self) -> (Member, &Keyed) {
        (Member::N, &self.0)
    }

    #[inline]
    fn tag_len(&self) -> usize {
        TagSize::USIZE
    }
}
