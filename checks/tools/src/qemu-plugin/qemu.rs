//! Connects the recorder to version 1 of QEMU's plugin interface, as in QEMU 7.2.

use crate::recorder::Recorder;
use std::{
    ffi::{CStr, c_char, c_int, c_uint, c_void},
    process,
    sync::{Mutex, MutexGuard},
};

type PluginId = u64;
type Handle = *mut c_void;
/// The last argument is the pointer-sized value given at registration.
type OnExecute = extern "C" fn(c_uint, usize);
type OnAccess = extern "C" fn(c_uint, u32, u64, usize);
type OnTranslate = unsafe extern "C" fn(PluginId, Handle);

const READS_NO_REGISTERS: c_int = 0;
const LOADS_AND_STORES: c_int = 3;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: PluginId, callback: OnTranslate);
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_vaddr(instruction: Handle) -> u64;
    fn qemu_plugin_insn_symbol(instruction: Handle) -> *const c_char;
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        instruction: Handle,
        callback: OnExecute,
        flags: c_int,
        value: usize,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Handle,
        callback: OnAccess,
        flags: c_int,
        accesses: c_int,
        value: usize,
    );
}

fn recorder() -> MutexGuard<'static, Recorder> {
    static RECORDER: Mutex<Recorder> = Mutex::new(Recorder::new());
    RECORDER.lock().expect("a panic in a callback aborts")
}

// SAFETY: QEMU reserves this name for plugins to define.
#[unsafe(export_name = "qemu_plugin_version")]
static INTERFACE_VERSION: c_int = 1;

// SAFETY: QEMU reserves this name for plugins to define, with this signature.
#[unsafe(export_name = "qemu_plugin_install")]
unsafe extern "C" fn install(
    id: PluginId,
    _info: Handle,
    argc: c_int,
    argv: *const *const c_char,
) -> c_int {
    for index in 0..argc as usize {
        // SAFETY: QEMU passes `argc` C strings.
        let argument = unsafe { CStr::from_ptr(*argv.add(index)) }.to_string_lossy();
        match argument.split_once('=') {
            Some(("traces", directory)) => recorder().trace_directory = Some(directory.into()),
            Some(("executed", file)) => recorder().executed_file = Some(file.into()),
            _ => {
                eprintln!(
                    "unknown argument {argument}: expected traces=DIRECTORY or executed=FILE"
                );
                return 1;
            }
        }
    }
    // SAFETY: `id` is this plugin's.
    unsafe { qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate) };
    0
}

unsafe extern "C" fn on_translate(_: PluginId, block: Handle) {
    // SAFETY: the block and its instructions stay valid until this callback returns, the index is
    // in range, and a symbol is either null or a C string.
    unsafe {
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            let symbol = qemu_plugin_insn_symbol(instruction);
            let symbol = (!symbol.is_null()).then(|| CStr::from_ptr(symbol).to_string_lossy());
            let on_execute: OnExecute = match symbol {
                Some(name) if name.contains("bracket_opens") => on_open,
                Some(name) if name.contains("bracket_closes") => on_close,
                _ => {
                    qemu_plugin_register_vcpu_mem_cb(
                        instruction,
                        on_access,
                        READS_NO_REGISTERS,
                        LOADS_AND_STORES,
                        0,
                    );
                    on_instruction
                }
            };
            let pc = qemu_plugin_insn_vaddr(instruction) as usize;
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_execute, READS_NO_REGISTERS, pc);
        }
    }
}

extern "C" fn on_open(_cpu: c_uint, _pc: usize) {
    recorder().open();
}

extern "C" fn on_instruction(_cpu: c_uint, pc: usize) {
    recorder().instruction(pc);
}

extern "C" fn on_access(_cpu: c_uint, _kind: u32, address: u64, _: usize) {
    recorder().access(address);
}

extern "C" fn on_close(_cpu: c_uint, _pc: usize) {
    if let Err(error) = recorder().close() {
        eprintln!("cannot write the trace: {error}");
        process::exit(1);
    }
}
