//! A Cortex-M3 in Unicorn, whose every instruction and use of RAM is watched.

use anyhow::{Error, Result, anyhow};
use skinny_romulus_probe::Request;
use unicorn_engine::unicorn_const::{Arch, Mode, Permission, uc_error};
use unicorn_engine::{RegisterARM, Unicorn};

pub(crate) const RAM: u32 = 0x2000_0000;
pub(crate) const RAM_LEN: usize = 0x2000;
pub(crate) const SP: u8 = 13;
pub(crate) const LR: u8 = 14;

/// Where a call returns to: in the vector table, which is never executed.
const RETURN: u32 = 8;

/// Is told of every instruction, and stands in for the RAM.
pub(crate) trait Observer: 'static {
    /// Runs before the instruction at `address`, and so after the one before.
    fn step(&mut self, cpu: &mut impl Cpu, address: u32);
    fn load(&mut self, offset: usize, len: usize) -> u32;
    fn store(&mut self, offset: usize, len: usize, value: u32);
}

/// The registers, by the numbers that instructions give them.
pub(crate) trait Cpu {
    fn get(&self, register: u8) -> u32;
    fn set(&mut self, register: u8, value: u32);
}

impl<D> Cpu for Unicorn<'_, D> {
    fn get(&self, register: u8) -> u32 {
        self.reg_read(id(register)).expect("the register exists") as u32
    }

    fn set(&mut self, register: u8, value: u32) {
        let written = self.reg_write(id(register), value.into());
        written.expect("the register exists");
    }
}

fn id(register: u8) -> i32 {
    match register {
        SP => RegisterARM::SP.into(),
        LR => RegisterARM::LR.into(),
        _ => i32::from(RegisterARM::R0) + i32::from(register),
    }
}

/// The observer leaves the engine during a step, so that it can borrow the registers.
type Engine<'a, O> = Unicorn<'a, Option<Box<O>>>;

fn observer_of<'a, O>(engine: &'a mut Engine<'_, O>) -> &'a mut O {
    engine.get_data_mut().as_mut().expect("no step is running")
}

fn step<O: Observer>(engine: &mut Engine<'_, O>, address: u64, _len: u32) {
    let mut observer = engine.get_data_mut().take().expect("steps do not nest");
    observer.step(engine, address as u32);
    *engine.get_data_mut() = Some(observer);
}

fn load<O: Observer>(engine: &mut Engine<'_, O>, offset: u64, len: usize) -> u64 {
    observer_of(engine).load(offset as usize, len).into()
}

fn store<O: Observer>(engine: &mut Engine<'_, O>, offset: u64, len: usize, value: u64) {
    observer_of(engine).store(offset as usize, len, value as u32);
}

fn failed(error: uc_error) -> Error {
    anyhow!("Unicorn failed with {error:?}")
}

pub(crate) struct Emulator<O: Observer>(Engine<'static, O>);

impl<O: Observer> Emulator<O> {
    pub(crate) fn new(flash: &[u8], observer: O) -> Result<Self> {
        let open = || {
            let mode = Mode::THUMB | Mode::MCLASS;
            let mut engine = Engine::new_with_data(Arch::ARM, mode, Some(Box::new(observer)))?;
            let flash_len = flash.len().next_multiple_of(4096);
            engine.mem_map(0, flash_len, Permission::READ | Permission::EXEC)?;
            engine.mem_write(0, flash)?;
            engine.mmio_map(RAM.into(), RAM_LEN, Some(load), Some(store))?;
            // A range that ends before it begins means every address.
            engine.add_code_hook(1, 0, step)?;
            Ok(Self(engine))
        };
        open().map_err(failed)
    }

    pub(crate) fn observer(&mut self) -> &mut O {
        observer_of(&mut self.0)
    }

    /// Runs the function at `entry` on the start of RAM, with the stack at its end.
    pub(crate) fn call(&mut self, entry: u32) -> Result<()> {
        let Self(engine) = self;
        (1..SP).for_each(|register| engine.set(register, 0));
        engine.set(0, RAM);
        engine.set(SP, RAM + RAM_LEN as u32);
        engine.set(LR, RETURN | 1);
        let outcome = engine.emu_start((entry | 1).into(), RETURN.into(), 0, 0);
        outcome.map_err(failed)
    }
}

/// The request at the start of `ram`, where [`Emulator::call`] points its argument.
pub(crate) fn request_in(ram: &mut [u8; RAM_LEN]) -> &mut Request {
    const { assert!(align_of::<Request>() == 1 && size_of::<Request>() <= RAM_LEN) };
    // SAFETY: it fits, needs no alignment, and is made of plain bytes.
    unsafe { &mut *ram.as_mut_ptr().cast() }
}
