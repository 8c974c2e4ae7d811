//! WebAssembly, with the two functions that `run.mjs` supplies.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn write_byte(byte: u32);
    pub(crate) safe fn exit() -> !;
}

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    crate::run()
}

pub(crate) fn print(text: &str) {
    text.bytes().for_each(|byte| write_byte(byte.into()));
}
