//! Traces the `avx512` backend on the real processor, since neither valgrind nor QEMU can run it.
//!
//! With the trap flag set, the processor raises SIGTRAP before every instruction. The handler hashes
//! its address, and those that it is about to access, and each bracket prints the line that the QEMU
//! plugin would. The handler may allocate and lock, as the workloads that it interrupts do neither.

use iced_x86::{Code, CpuidFeature, Decoder, Instruction, InstructionInfoFactory, Mnemonic};
use iced_x86::{Register, UsedMemory};
use libc::{c_int, mcontext_t, siginfo_t, ucontext_t};
use skinny_romulus_checks::traces;
use std::arch::{asm, x86_64::__cpuid_count};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{LazyLock, Mutex};
use std::{fmt::Arguments, hint::black_box, mem, ptr, slice};

#[derive(Default)]
struct Trace {
    steps: u64,
    pcs: DefaultHasher,
    addresses: DefaultHasher,
}

static TRACE: LazyLock<Mutex<Trace>> = LazyLock::new(Mutex::default);

/// Every instruction that has run, by its address, with the memory that it uses.
static DECODED: Mutex<BTreeMap<u64, (Instruction, Vec<UsedMemory>)>> = Mutex::new(BTreeMap::new());

fn decode(pc: u64) -> (Instruction, Vec<UsedMemory>) {
    // SAFETY: code is readable, no instruction is longer, and none ends the last page of a mapping.
    let bytes = unsafe { slice::from_raw_parts(pc as *const u8, 15) };
    let instruction = Decoder::with_ip(64, bytes, pc, 0).decode();
    assert!(!instruction.is_invalid(), "no instruction at {pc:#x}");
    // A prefetch counts as no access, but leaves its address in the cache as a load would.
    let mut accessing = instruction;
    if format!("{:?}", instruction.mnemonic()).starts_with("Prefetch") {
        accessing.set_code(Code::Push_rm64);
    }
    let mut factory = InstructionInfoFactory::new();
    (instruction, factory.info(&accessing).used_memory().to_vec())
}

/// Nothing for a vector, so a gather or a scatter fails the check.
fn value_of(register: Register, context: &mcontext_t) -> Option<u64> {
    use libc::*;
    const BY_NUMBER: [c_int; 16] = [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
        REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    ];
    match register {
        _ if register.is_segment_register() => Some(0),
        _ if register.is_gpr64() || register.is_gpr32() => {
            Some(context.gregs[BY_NUMBER[register.number()] as usize] as u64)
        }
        _ => None,
    }
}

/// A mask decides which bytes are accessed, so it counts as part of the address.
fn mask(register: Register, context: &mcontext_t) -> u64 {
    const COMPONENT: u32 = 5;
    static OFFSET: LazyLock<usize> = LazyLock::new(|| __cpuid_count(0xd, COMPONENT).ebx as usize);
    // SAFETY: on a processor with masks, Linux saves them in this `xsave` area. Its header, at byte
    // 512, leaves out a component that is all zeros.
    let word = |offset| unsafe { context.fpregs.byte_add(offset).cast::<u64>().read() };
    match word(512) >> COMPONENT & 1 {
        0 => 0,
        _ => word(*OFFSET + 8 * register.number()),
    }
}

extern "C" fn on_trap(_: c_int, _: *mut siginfo_t, context: &ucontext_t) {
    let (context, mut trace) = (&context.uc_mcontext, TRACE.lock().unwrap());
    let pc = context.gregs[libc::REG_RIP as usize] as u64;
    trace.steps += 1;
    trace.pcs.write_u64(pc);
    let mut decoded = DECODED.lock().unwrap();
    let (instruction, memory) = decoded.entry(pc).or_insert_with(|| decode(pc));
    for access in memory {
        let address = access.virtual_address(0, |register, _, _| value_of(register, context));
        trace
            .addresses
            .write_u64(address.expect("a vector of addresses"));
        if instruction.has_op_mask() {
            trace
                .addresses
                .write_u64(mask(instruction.op_mask(), context));
        }
    }
}

#[inline(never)]
fn step_through(work: &mut dyn FnMut()) -> Trace {
    let work = black_box(work);
    // SAFETY: this sets only the trap flag, for which there is a handler.
    unsafe { asm!("pushfq", "or qword ptr [rsp], 0x100", "popfq") };
    work();
    // SAFETY: this clears it again.
    unsafe { asm!("pushfq", "and qword ptr [rsp], ~0x100", "popfq") };
    mem::take(&mut TRACE.lock().unwrap())
}

fn bracket(work: &mut dyn FnMut()) {
    let Trace {
        steps,
        pcs,
        addresses,
    } = step_through(work);
    eprintln!(
        "bracket {steps} {:016x} {:016x}",
        pcs.finish(),
        addresses.finish()
    );
}

/// The names of the instructions that have run and that `wanted` is true of.
fn executed(wanted: impl Fn(&Instruction) -> bool) -> BTreeSet<String> {
    let decoded = DECODED.lock().unwrap();
    let instructions = decoded.values().map(|(instruction, _)| instruction);
    let name = |instruction: &Instruction| format!("{:?}", instruction.mnemonic()).to_lowercase();
    instructions
        .filter(|instruction| wanted(instruction))
        .map(name)
        .collect()
}

/// Of the instructions that a compiler may use for these kernels, Intel's list of those with
/// data-independent timing lacks the byte permutes of VBMI.
fn is_unlisted(instruction: &Instruction) -> bool {
    instruction
        .cpuid_features()
        .contains(&CpuidFeature::AVX512_VBMI)
}

/// Fails unless the addresses of `work` are found to depend on its argument, and on nothing else.
fn assert_noticed(fault: &str, work: &dyn Fn(u32)) {
    let addresses = |secret| step_through(&mut || work(secret)).addresses.finish();
    let hashes = black_box([1, 1, 2]).map(black_box(&addresses as &dyn Fn(u32) -> u64));
    let is_noticed = hashes[0] == hashes[1] && hashes[0] != hashes[2];
    assert!(is_noticed, "{fault} was not noticed");
}

/// The faults that only this check can see. The others are among the workloads.
fn check_controls() {
    // SAFETY: it reads only the array, and changes only registers that a call may.
    assert_noticed("a secret mask", &|mask| unsafe {
        asm!("kmovw k1, {:e}", "vmovdqu32 zmm0 {{k1}}, [{}]", in(reg) mask, in(reg) &[0u32; 16], clobber_abi("C"));
    });
    // SAFETY: a prefetch cannot fault.
    assert_noticed("a secret prefetch", &|address| unsafe {
        asm!("prefetcht1 [{}]", in(reg) u64::from(address));
    });

    // SAFETY: the backend needs VBMI too, and a call may change this register.
    step_through(&mut || unsafe { asm!("vpermb zmm0, zmm0, zmm0", clobber_abi("C")) });
    assert!(
        executed(is_unlisted).contains("vpermb"),
        "vpermb was not noticed"
    );
}

pub(crate) fn run(print: fn(Arguments<'_>)) {
    // SAFETY: all zeros is an empty action, and the handler has the signature of SA_SIGINFO.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_trap as *const () as usize, libc::SA_SIGINFO);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, ptr::null_mut()), 0);
    }
    traces::run_under(print, bracket, |backend| backend.name() == "avx512");

    // The step compares these with what this kind of core may run.
    let unlisted: Vec<_> = executed(is_unlisted).into_iter().collect();
    eprintln!("unlisted: {}", unlisted.join(" "));
    // These show that the workloads reached the round keys by GFNI, and a batch's widest lanes.
    for kernel in [Mnemonic::Vgf2p8affineqb, Mnemonic::Vpermw] {
        let is_it = |instruction: &Instruction| instruction.mnemonic() == kernel;
        assert!(!executed(is_it).is_empty(), "{kernel:?} never ran");
    }
    let names: Vec<_> = executed(|_| true).into_iter().collect();
    eprintln!("instructions: {}", names.join(" "));
    check_controls();
}
