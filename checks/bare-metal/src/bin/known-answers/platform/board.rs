//! QEMU's boards, where a wrong answer is reported by the panic handler that all their images share.

use skinny_romulus_bare_metal::board;

#[board::entry]
fn main() -> ! {
    crate::run()
}

pub(crate) fn print(text: &str) {
    board::print!("{text}");
}

pub(crate) fn exit() -> ! {
    board::exit(0)
}
