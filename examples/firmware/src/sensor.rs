//! A simulated thermometer. It is predictable, so that the host's test knows what was sealed.

pub const DEVICE: u32 = 0x0102_0304;
pub const BOOTS: usize = 2;
pub const REPORTS_PER_BOOT: usize = 6;
pub const MAX_REPORT_LEN: usize = 48;

/// Report `number`: the samples since the last one, in hundredths of a degree, as `u16` LE.
pub fn read(number: usize, report: &mut [u8; MAX_REPORT_LEN]) -> &[u8] {
    let samples = (1 + 7 * number) % (MAX_REPORT_LEN / 2 + 1);
    let report = &mut report[..2 * samples];
    for (index, sample) in report.chunks_exact_mut(2).enumerate() {
        let temperature = 2150 + (10 * number + index) as u16;
        sample.copy_from_slice(&temperature.to_le_bytes());
    }
    report
}
