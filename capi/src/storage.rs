//! A Rust object in memory that the C caller provides.
//!
//! The memory begins with a [`Header`], which says whether an object follows and of what type. Every
//! function here refuses storage that is null or misaligned, or overlaps another argument, and is
//! unsafe for one reason: it relies on the caller's promise, which includes leaving the bytes of a
//! live object alone.

use crate::region::Region;
use crate::wipe::{erase, then_erase_stack};
use crate::{DecryptorStorage, EncryptorStorage, HasherStorage, VerifierStorage};
use crate::{OpenerStorage, SealerStorage, ensure, origin, status};
use core::ffi::c_int;
use skinny_romulus::aead::Result;

/// A struct of the C header, which has nothing but room.
pub(crate) trait Storage: Sized + 'static {
    /// How the objects that it can hold are used.
    type Object: ?Sized;
    /// An arbitrary number, unlike any pattern that memory is filled with. Its low byte is zero.
    const KIND: u64;
}

pub(crate) trait Holds<T>: Storage {
    /// `ROMULUS_N` or the like, which tells `T` from the other types that this storage can hold.
    const MEMBER: c_int;

    fn as_object(object: *mut T) -> *mut Self::Object;
}

const MEMBER_BITS: u64 = 0xff;

/// Any bytes are a valid header.
#[repr(C)]
struct Header<S: Storage> {
    /// `KIND`, with `MEMBER` in its low byte.
    mark: u64,
    /// The address of `class` XOR [`origin::current`]. An object from another program or a damaged
    /// pointer has that only by chance.
    seal: u64,
    class: *const Class<S>,
}

/// The constant that describes one type of object. Only that type's `init` refers to it, so firmware
/// links no member that it does not initialise.
struct Class<S: Storage> {
    /// As in the header. Another firmware image may have a different class, or none, at this address.
    mark: u64,
    /// Gives the object in some storage. It stands in for a pointer, so that C may move the storage.
    find: fn(*mut S) -> *mut S::Object,
}

#[repr(C)]
struct Contents<S: Storage, T> {
    header: Header<S>,
    object: T,
}

fn find<S: Holds<T>, T>(state: *mut S) -> *mut S::Object {
    let offset = core::mem::offset_of!(Contents<S, T>, object);
    S::as_object(state.wrapping_byte_add(offset).cast())
}

#[inline(always)]
fn ensure_apart<S>(state: *mut S, others: &[Region]) -> Result<Region> {
    let storage = Region::of(state, 1)?;
    ensure(others.iter().all(|other| storage.avoids(*other))).map(|()| storage)
}

/// Runs the body of an exported function on `state`, and wipes the object if that fails. So an error
/// that the caller overlooks cannot end in a tag for other input, or under an earlier key.
#[inline(always)]
pub(crate) unsafe fn call<S: Storage>(state: *mut S, body: impl FnOnce() -> Result<()>) -> c_int {
    // SAFETY: the caller's promise, and `body` has ended its borrows.
    status(|| unsafe { or_discard(state, body()) })
}

/// Wipes the object if `result` is an error, which must not borrow from it.
#[inline(always)]
pub(crate) unsafe fn or_discard<S: Storage, T, E>(
    state: *mut S,
    result: core::result::Result<T, E>,
) -> core::result::Result<T, E> {
    // SAFETY: the caller's promise.
    result.inspect_err(|_| unsafe { discard(state.cast(), size_of::<S>()) })
}

/// Wipes any object in `len` bytes of storage, even one that is misaligned, of another kind or from
/// another program. Memory that holds no object is left alone.
#[cold]
unsafe fn discard(state: *mut u8, len: usize) {
    /// The size, in words, takes the place of the member, which halves this table in flash.
    const fn kind<S: Storage>() -> u64 {
        assert!(size_of::<S>() / 8 <= MEMBER_BITS as usize);
        S::KIND | (size_of::<S>() / 8) as u64
    }
    const KINDS: &[u64] = &[
        kind::<EncryptorStorage>(),
        kind::<VerifierStorage>(),
        kind::<DecryptorStorage>(),
        kind::<HasherStorage>(),
        kind::<SealerStorage>(),
        kind::<OpenerStorage>(),
    ];
    if Region::new(state, len).is_err() {
        return;
    }
    // SAFETY: the storage has been checked, and bytes need no alignment. The read is volatile for
    // the reason given in `object`.
    let mark = u64::from_ne_bytes(unsafe { state.cast::<[u8; 8]>().read_volatile() });
    let held = KINDS.iter().find(|&kind| (kind ^ mark) & !MEMBER_BITS == 0);
    let size = held.map(|kind| 8 * (kind & MEMBER_BITS) as usize);
    if let Some(Ok(object)) = size.map(|size| Region::new(state, len.min(size))) {
        // SAFETY: these bytes are within the storage, which is not borrowed.
        unsafe { erase(object) };
    }
}

/// Puts the result of `new` in the storage.
pub(crate) unsafe fn init<S: Holds<T>, T>(
    state: *mut S,
    inputs: &[Region],
    new: impl FnOnce() -> T,
) -> Result<()> {
    let class: &'static Class<S> = &const {
        assert!(size_of::<Contents<S, T>>() <= size_of::<S>());
        assert!(align_of::<Contents<S, T>>() <= align_of::<S>());
        assert!(S::KIND & MEMBER_BITS == 0 && S::MEMBER as u64 <= MEMBER_BITS);
        Class {
            mark: S::KIND | S::MEMBER as u64,
            find: find::<S, T>,
        }
    };
    let storage = ensure_apart(state, inputs)?;
    let (mark, class) = (class.mark, core::ptr::from_ref(class));
    let seal = class.addr() as u64 ^ origin::establish();
    // SAFETY: the storage has been checked, and has the size and alignment for its contents.
    then_erase_stack(|| unsafe {
        // An abandoned object may be larger than this one.
        erase(storage);
        let contents = state.cast::<Contents<S, T>>();
        (&raw mut (*contents).object).write(new());
        (&raw mut (*contents).header).write(Header { mark, seal, class });
    });
    Ok(())
}

/// The object that `init` has put in the storage, unless it has been wiped.
#[inline(always)]
pub(crate) unsafe fn object<'a, S: Storage>(
    state: *mut S,
    others: &[Region],
) -> Result<&'a mut S::Object> {
    ensure_apart(state, others)?;
    // SAFETY: the storage has been checked. C may never have written to it, so the read is volatile:
    // the compiler must take whatever bytes are there.
    let Header { mark, seal, class } = unsafe { state.cast::<Header<S>>().read_volatile() };
    ensure(mark & !MEMBER_BITS == S::KIND && seal == class.addr() as u64 ^ origin::current())?;
    // SAFETY: the seal shows that the address is among this library's constants. Any bytes there are
    // a valid number, and the read is volatile since they need not be a class.
    ensure(unsafe { (&raw const (*class).mark).read_volatile() } == mark)?;
    // SAFETY: the marks show that this is the class of the object that `init` put after the header.
    unsafe { Ok(&mut *((*class).find)(state)) }
}

/// Gives the object a piece of input.
#[inline(always)]
pub(crate) unsafe fn read<S: Storage>(
    state: *mut S,
    piece: *const u8,
    len: usize,
    take: impl FnOnce(&mut S::Object, &[u8]) -> Result<()>,
) -> Result<()> {
    let piece = Region::new(piece, len)?;
    // SAFETY: the piece has been checked, and `object` refuses storage that overlaps it.
    unsafe { take(object(state, &[piece])?, piece.bytes()) }
}

/// Lets `last` use the object, and then wipes the storage whatever the result.
pub(crate) unsafe fn finish<S: Storage>(
    state: *mut S,
    argument: Region,
    last: impl FnOnce(&mut S::Object) -> Result<()>,
) -> Result<()> {
    let storage = Region::of(state, 1)?;
    // SAFETY: the caller's promise.
    let result = last(unsafe { object(state, &[argument])? });
    // SAFETY: the storage has been checked, and the object is no longer borrowed.
    unsafe { erase(storage) };
    result
}

/// As [`finish`], for an object that ends by writing a tag or a digest.
pub(crate) unsafe fn finish_into<S: Storage, T: Default>(
    state: *mut S,
    output: *mut T,
    last: impl FnOnce(&mut S::Object, &mut T),
) -> Result<()> {
    // SAFETY: the output is checked first, `finish` refuses storage that overlaps it, and it has a
    // value before it is borrowed.
    unsafe {
        finish(state, Region::of(output, 1)?, |object| {
            output.write(T::default());
            last(object, &mut *output);
            Ok(())
        })
    }
}
