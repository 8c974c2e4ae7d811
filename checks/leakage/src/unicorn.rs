//! The little of Unicorn 2 that is needed to watch a Cortex-M3, declared by hand.

use crate::request::Request;
use anyhow::{Result, ensure};
use std::ffi::{c_int, c_uint, c_void};
use std::ptr;

pub const RAM: u32 = 0x2000_0000;
pub const RAM_LEN: usize = 0x2000;
pub const SP: u8 = 13;
pub const LR: u8 = 14;

type Engine = *mut c_void;
type Read = extern "C" fn(Engine, u64, c_uint, *mut c_void) -> u64;
type Write = extern "C" fn(Engine, u64, c_uint, u64, *mut c_void);
type Step = extern "C" fn(Engine, u64, u32, *mut c_void);

#[link(name = "unicorn")]
unsafe extern "C" {
    fn uc_open(arch: c_int, mode: c_int, engine: &mut Engine) -> c_int;
    fn uc_close(engine: Engine) -> c_int;
    fn uc_mem_map(engine: Engine, at: u64, len: usize, permissions: u32) -> c_int;
    fn uc_mem_write(engine: Engine, at: u64, bytes: *const u8, len: usize) -> c_int;
    fn uc_mmio_map(
        engine: Engine,
        at: u64,
        len: usize,
        read: Read,
        read_data: *mut c_void,
        write: Write,
        write_data: *mut c_void,
    ) -> c_int;
    fn uc_reg_read(engine: Engine, register: c_int, value: &mut u32) -> c_int;
    fn uc_reg_write(engine: Engine, register: c_int, value: &u32) -> c_int;
    fn uc_hook_add(
        engine: Engine,
        hook: &mut usize,
        kind: c_int,
        callback: Step,
        data: *mut c_void,
        begin: u64,
        end: u64,
        ...
    ) -> c_int;
    fn uc_emu_start(engine: Engine, begin: u64, until: u64, timeout: u64, count: usize) -> c_int;
}

const ARCH_ARM: c_int = 1;
const MODE_THUMB_M_CLASS: c_int = 1 << 4 | 1 << 5;
const READ_AND_EXECUTE: u32 = 1 | 4;
const HOOK_CODE: c_int = 1 << 2;

/// Where a call returns to: in the vector table, which is never executed.
const RETURN: u32 = 8;

/// Is told of every instruction, and stands in for the RAM.
pub trait Observer {
    /// Runs before the instruction at `address`, and so after the one before.
    fn step(&mut self, cpu: &Cpu, address: u32);
    fn load(&mut self, offset: usize, len: usize) -> u32;
    fn store(&mut self, offset: usize, len: usize, value: u32);
}

/// The registers of an open engine.
pub struct Cpu(Engine);

impl Cpu {
    fn id(register: u8) -> c_int {
        match register {
            SP => 12,
            LR => 10,
            _ => 66 + c_int::from(register),
        }
    }

    pub fn get(&self, register: u8) -> u32 {
        let mut value = 0;
        // SAFETY: the engine is open, and these registers have 32 bits.
        unsafe { uc_reg_read(self.0, Self::id(register), &mut value) };
        value
    }

    pub fn set(&self, register: u8, value: u32) {
        // SAFETY: as above.
        unsafe { uc_reg_write(self.0, Self::id(register), &value) };
    }
}

pub struct Emulator<O> {
    cpu: Cpu,
    /// An owned box. The engine has this pointer too, and uses it only during `call`.
    observer: *mut O,
}

fn check(status: c_int) -> Result<()> {
    ensure!(status == 0, "Unicorn failed with error {status}");
    Ok(())
}

impl<O: Observer> Emulator<O> {
    pub fn new(flash: &[u8], observer: O) -> Result<Self> {
        extern "C" fn step<O: Observer>(engine: Engine, at: u64, _: u32, data: *mut c_void) {
            // SAFETY: `data` is the observer, which nothing else borrows during `call`.
            unsafe { &mut *data.cast::<O>() }.step(&Cpu(engine), at as u32);
        }
        extern "C" fn read<O: Observer>(_: Engine, at: u64, len: c_uint, data: *mut c_void) -> u64 {
            // SAFETY: as above.
            u64::from(unsafe { &mut *data.cast::<O>() }.load(at as usize, len as usize))
        }
        extern "C" fn write<O: Observer>(
            _: Engine,
            at: u64,
            len: c_uint,
            value: u64,
            data: *mut c_void,
        ) {
            // SAFETY: as above.
            unsafe { &mut *data.cast::<O>() }.store(at as usize, len as usize, value as u32);
        }

        let mut engine = ptr::null_mut();
        // SAFETY: the declarations match unicorn.h, and the observer outlives the engine.
        unsafe {
            check(uc_open(ARCH_ARM, MODE_THUMB_M_CLASS, &mut engine))?;
            let (cpu, observer) = (Cpu(engine), Box::into_raw(Box::new(observer)));
            let (emulator, data) = (Self { cpu, observer }, observer.cast());
            check(uc_mem_map(
                engine,
                0,
                flash.len().next_multiple_of(4096),
                READ_AND_EXECUTE,
            ))?;
            check(uc_mem_write(engine, 0, flash.as_ptr(), flash.len()))?;
            check(uc_mmio_map(
                engine,
                RAM.into(),
                RAM_LEN,
                read::<O>,
                data,
                write::<O>,
                data,
            ))?;
            // A range that ends before it begins means every address.
            check(uc_hook_add(
                engine, &mut 0, HOOK_CODE, step::<O>, data, 1, 0,
            ))?;
            Ok(emulator)
        }
    }

    pub fn observer(&mut self) -> &mut O {
        // SAFETY: the box is live, and `call` cannot run while it is borrowed.
        unsafe { &mut *self.observer }
    }

    /// Runs the function at `entry` on the start of RAM, with the stack at its end.
    pub fn call(&mut self, entry: u32) -> Result<()> {
        (1..SP).for_each(|register| self.cpu.set(register, 0));
        self.cpu.set(0, RAM);
        self.cpu.set(SP, RAM + RAM_LEN as u32);
        self.cpu.set(LR, RETURN | 1);
        // SAFETY: the engine is open, and the observer is not borrowed.
        check(unsafe { uc_emu_start(self.cpu.0, (entry | 1).into(), RETURN.into(), 0, 0) })
    }
}

impl<O> Drop for Emulator<O> {
    fn drop(&mut self) {
        // SAFETY: both were made by `new`, and are not used again.
        unsafe {
            uc_close(self.cpu.0);
            drop(Box::from_raw(self.observer));
        }
    }
}

/// The request at the start of `ram`, where [`Emulator::call`] points its argument.
pub fn request_in(ram: &mut [u8; RAM_LEN]) -> &mut Request {
    const { assert!(align_of::<Request>() == 1 && size_of::<Request>() <= RAM_LEN) };
    // SAFETY: it fits, needs no alignment, and is made of plain bytes.
    unsafe { &mut *ram.as_mut_ptr().cast() }
}
