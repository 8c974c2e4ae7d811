//! Turns a run into samples of its power draw, without noise.
//!
//! A sample is a word whose Hamming weight is what leaks: a value, or the XOR of two values that
//! follow each other in one place. Each place has samples of its own, so none can hide another.

use crate::emulator::{Cpu, LR, Observer, RAM_LEN, SP};
use crate::image::Image;
use crate::instruction::{Instruction, Shift};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Model {
    /// What is written to a register.
    Value,
    /// That, against what the register held.
    Overwrite,
    /// Each operand, the shifter's output and the result, against the last on the same bus.
    Pipeline,
    /// What is loaded or stored against the last on the data bus, of 32 and of 64 bits, and a store
    /// against the RAM.
    Memory,
}

pub(crate) const MODELS: [Model; 4] = [
    Model::Value,
    Model::Overwrite,
    Model::Pipeline,
    Model::Memory,
];

#[derive(Clone, Copy)]
enum Bus {
    A,
    B,
    Shifted,
    Result,
    Data,
    /// The halves of a 64-bit data bus, such as the Cortex-M7's. Each carries every other word.
    EvenWords,
    OddWords,
}

/// What one run has shown.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) samples: Vec<u32>,
    /// The instruction and the model of each sample, if the run was asked to `label` them.
    pub(crate) labels: Vec<(u32, Model)>,
    /// A hash of every program counter and RAM address.
    pub(crate) path: u64,
    /// What the instructions that recombine shares gave, before it was replaced.
    pub(crate) unmasked: Vec<u32>,
    /// An instruction after which the model had a register wrong.
    pub(crate) misjudged: Option<u32>,
}

pub(crate) struct Probe {
    instructions: Vec<Instruction>,
    /// The two instructions that recombine shares.
    public: [u32; 2],
    pub(crate) ram: Box<[u8; RAM_LEN]>,
    pub(crate) trace: Trace,
    /// For each result of those instructions in turn, what the run goes on with instead.
    pub(crate) stand_ins: Vec<Option<u32>>,
    labels: bool,
    registers: [u32; 15],
    buses: [u32; 7],
    current: Option<u32>,
}

impl Probe {
    pub(crate) fn new(image: &Image) -> Result<Self> {
        Ok(Self {
            instructions: image.instructions.clone(),
            public: [
                image.symbol("masked_public_word")?,
                image.symbol("masked_public_verdict")?,
            ],
            ram: Box::new([0; RAM_LEN]),
            trace: Trace::default(),
            stand_ins: Vec::new(),
            labels: false,
            registers: [0; 15],
            buses: [0; 7],
            current: None,
        })
    }

    /// Forgets the last run. With `labels`, the next is slower, and also checks the decoder.
    pub(crate) fn reset(&mut self, labels: bool) {
        let mut samples = std::mem::take(&mut self.trace.samples);
        samples.clear();
        self.trace = Trace {
            samples,
            ..Trace::default()
        };
        self.ram.fill(0);
        (self.labels, self.buses, self.current) = (labels, [0; 7], None);
    }

    #[inline(always)]
    fn sample(&mut self, model: Model, word: u32) {
        self.trace.samples.push(word);
        if self.labels {
            self.trace.labels.push((self.current.unwrap_or(0), model));
        }
    }

    #[inline(always)]
    fn drive(&mut self, bus: Bus, value: u32) {
        let last = std::mem::replace(&mut self.buses[bus as usize], value);
        let model = match bus {
            Bus::A | Bus::B | Bus::Shifted | Bus::Result => Model::Pipeline,
            Bus::Data | Bus::EvenWords | Bus::OddWords => Model::Memory,
        };
        self.sample(model, last ^ value);
    }

    /// Samples a load or a store of `value`.
    #[inline(always)]
    fn transfer(&mut self, offset: usize, value: u32) {
        self.visit(offset as u64);
        self.drive(Bus::Data, value);
        self.drive([Bus::EvenWords, Bus::OddWords][offset / 4 % 2], value);
    }

    #[inline(always)]
    fn visit(&mut self, address: u64) {
        self.trace.path = (self.trace.path ^ address).wrapping_mul(0x100_0000_01b3);
    }

    /// Samples the results of the instruction at `address`, which has just run.
    #[inline(always)]
    fn retire(&mut self, cpu: &mut impl Cpu, address: u32) {
        let Instruction {
            mut writes,
            shift,
            computes,
            ..
        } = self.instructions[address as usize / 2];
        if self.public.contains(&address) {
            let register = writes.trailing_zeros() as u8;
            let stand_in = self.stand_ins.get(self.trace.unmasked.len());
            self.trace.unmasked.push(cpu.get(register));
            if let Some(&Some(value)) = stand_in {
                cpu.set(register, value);
            }
        }
        while writes != 0 {
            let register = writes.trailing_zeros() as u8;
            writes &= writes - 1;
            let value = cpu.get(register);
            let last = std::mem::replace(&mut self.registers[usize::from(register)], value);
            self.sample(Model::Value, value);
            self.sample(Model::Overwrite, last ^ value);
            if computes {
                self.drive(Bus::Result, value);
            }
            if shift == Shift::ByRegister {
                self.drive(Bus::Shifted, value);
            }
        }
        let is_stale = |n| n != SP && cpu.get(n) != self.registers[usize::from(n)];
        if self.labels && (0..=LR).any(is_stale) {
            self.trace.misjudged.get_or_insert(address);
        }
    }
}

impl Observer for Probe {
    fn step(&mut self, cpu: &mut impl Cpu, address: u32) {
        match self.current {
            Some(last) => self.retire(cpu, last),
            None => self.registers = std::array::from_fn(|n| cpu.get(n as u8)),
        }
        self.current = Some(address);
        self.visit(address.into());
        let Instruction { a, b, shift, .. } = self.instructions[address as usize / 2];
        if let Some(a) = a {
            self.drive(Bus::A, self.registers[usize::from(a)]);
        }
        if let Some(b) = b {
            let value = self.registers[usize::from(b)];
            self.drive(Bus::B, value);
            if let Some(shifted) = shift.apply(value) {
                self.drive(Bus::Shifted, shifted);
            }
        }
    }

    fn load(&mut self, offset: usize, len: usize) -> u32 {
        let value = little_endian(&self.ram[offset..][..len]);
        self.transfer(offset, value);
        value
    }

    fn store(&mut self, offset: usize, len: usize, value: u32) {
        let bytes = &value.to_le_bytes()[..len];
        let (last, value) = (
            little_endian(&self.ram[offset..][..len]),
            little_endian(bytes),
        );
        self.ram[offset..][..len].copy_from_slice(bytes);
        // What is stored leaves the registers as an operand does.
        self.drive(Bus::B, value);
        self.transfer(offset, value);
        self.sample(Model::Memory, last ^ value);
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rfold(0, |word, &byte| word << 8 | u32::from(byte))
}
