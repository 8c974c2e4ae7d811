//! A Rust object in memory that the C caller provides.
//!
//! The memory begins with a [`Header`], which says whether an object follows and of what type. Every
//! function here refuses storage that is null or misaligned, or overlaps another argument, and is
//! unsafe for one reason: it relies on the caller's promise, which includes leaving the bytes of a
//! live object alone.

use crate::ensure;
use crate::region::Region;
use crate::wipe::{erase, then_erase_stack};
use skinny_romulus::aead::Result;

/// A struct of the C header, which has nothing but room.
pub(crate) trait Storage: Sized {
    /// How the objects that it can hold are used.
    type Object: ?Sized;
    /// An arbitrary number, unlike any pattern that memory is filled with.
    const KIND: u64;
}

pub(crate) trait Holds<T>: Storage {
    fn as_object(slot: *mut Option<T>) -> *mut Self::Object;
}

#[repr(C)]
struct Header {
    /// `KIND` XOR the address of `find`. Zeroed storage never has that, and leftovers or a damaged
    /// pointer only by chance.
    seal: u64,
    /// A [`Find`]. It is a plain pointer here so that any bytes are a valid header.
    find: *const (),
}

/// Gives the object in some storage. It stands in for a pointer, so that C may move the storage.
type Find<S> = fn(*mut S) -> *mut <S as Storage>::Object;

#[repr(C)]
struct Contents<T> {
    header: Header,
    slot: Option<T>,
}

fn find<S: Holds<T>, T>(state: *mut S) -> *mut S::Object {
    let offset = core::mem::offset_of!(Contents<T>, slot);
    S::as_object(state.wrapping_byte_add(offset).cast())
}

fn seal<S: Storage>(find: *const ()) -> u64 {
    S::KIND ^ find.addr() as u64
}

fn ensure_apart<S>(state: *mut S, others: &[Region]) -> Result<Region> {
    let storage = Region::of(state, 1)?;
    ensure(others.iter().all(|other| storage.avoids(*other))).map(|()| storage)
}

/// Puts the result of `new` in the storage.
pub(crate) unsafe fn init<S: Holds<T>, T>(
    state: *mut S,
    inputs: &[Region],
    new: impl FnOnce() -> T,
) -> Result<()> {
    const {
        assert!(size_of::<Contents<T>>() <= size_of::<S>());
        assert!(align_of::<Contents<T>>() <= align_of::<S>());
    }
    let storage = ensure_apart(state, inputs)?;
    let find = find::<S, T> as Find<S> as *const ();
    let seal = seal::<S>(find);
    // SAFETY: the storage has been checked, and has the size and alignment for its contents.
    then_erase_stack(|| unsafe {
        // An abandoned object may be larger than this one.
        erase(storage);
        let contents = state.cast::<Contents<T>>();
        (&raw mut (*contents).slot).write(Some(new()));
        (&raw mut (*contents).header).write(Header { seal, find });
    });
    Ok(())
}

/// The object that `init` has put in the storage, unless it is finished.
pub(crate) unsafe fn object<'a, S: Storage>(
    state: *mut S,
    others: &[Region],
) -> Result<&'a mut S::Object> {
    ensure_apart(state, others)?;
    // SAFETY: the storage has been checked. C may never have written to it, so the read is volatile:
    // the compiler must take whatever bytes are there.
    let header = unsafe { state.cast::<Header>().read_volatile() };
    ensure(header.seal == seal::<S>(header.find))?;
    // SAFETY: the seal shows that `init` wrote this header for an `S`, and the object after it.
    unsafe {
        let find = core::mem::transmute::<*const (), Find<S>>(header.find);
        Ok(&mut *find(state))
    }
}

/// Gives the object a piece of input.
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
    let object = unsafe { object(state, &[argument])? };
    let result = then_erase_stack(|| last(object));
    // SAFETY: the storage has been checked, and the object is no longer borrowed.
    unsafe { erase(storage) };
    result
}

/// As [`finish`], for an object that ends with a tag or a digest.
pub(crate) unsafe fn finish_into<S: Storage, T>(
    state: *mut S,
    output: *mut T,
    last: impl FnOnce(&mut S::Object) -> Result<T>,
) -> Result<()> {
    // SAFETY: the output is checked first, and `finish` refuses storage that overlaps it.
    unsafe {
        finish(state, Region::of(output, 1)?, |object| {
            last(object).map(|value| output.write(value))
        })
    }
}
