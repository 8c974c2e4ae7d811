//! Draws encryption speed against message size, for this crate and its peers.
//!
//! ```text
//! cargo bench --bench chart -- [--backend NAME] [LIBRARY]...
//! ```
//!
//! A library is a shared object with the NIST interface for Romulus-N. The chart is written under
//! Cargo's target directory; docs/speed.svg is a copy.

#[path = "common/job.rs"]
mod job;
#[path = "common/loader.rs"]
mod loader;
#[path = "common/nist.rs"]
mod nist;
#[path = "common/options.rs"]
mod options;
#[expect(dead_code, reason = "the legacy schemes are not drawn")]
#[path = "common/schemes.rs"]
mod schemes;
#[path = "common/timing.rs"]
mod timing;

use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use job::{Implementation, Job, Operation};
use plotters::prelude::*;
use skinny_romulus::aead::KeyInit;
use std::{error::Error, path::Path, time::Duration};

const AD_LEN: usize = 16;
const TIME_PER_SIZE: Duration = Duration::from_millis(600);
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
];

struct Series {
    name: String,
    implementation: Box<dyn Implementation>,
    /// Message bytes, and megabytes of message a second.
    points: Vec<(f64, f64)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = options::Options::from_args()?;
    let backend = options.backends[0];
    let mut contenders: Vec<_> = (schemes::MEMBERS.iter())
        .filter(|member| member.operations.contains(&Operation::Encrypt))
        .map(|member| {
            (
                format!("{} ({})", member.name, backend.name()),
                (member.on)(backend),
            )
        })
        .collect();
    contenders.push(("Ascon-AEAD128".into(), schemes::aead(AsconAead128::new)));
    contenders.push((
        "ChaCha20-Poly1305".into(),
        schemes::aead(ChaCha20Poly1305::new),
    ));
    for path in &options.libraries {
        let library = nist::Library::open(path)?;
        let output = |of| encryption(of, 100).map(|job| job.output.bytes().to_vec());
        if output(&library) != output(&*contenders[0].1) {
            return Err(format!("{} is not Romulus-N", path.display()).into());
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        contenders.push((format!("Romulus-N ({name})"), Box::new(library)));
    }

    let mut series: Vec<_> = (contenders.into_iter())
        .map(|(name, implementation)| Series {
            name,
            implementation,
            points: Vec::new(),
        })
        .collect();
    for len in (4..=14).map(|power| 1 << power) {
        measure(&mut series, len);
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed.svg");
    draw(&series, &path)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn encryption(implementation: &dyn Implementation, len: usize) -> Option<Job> {
    Job::new(implementation, Operation::Encrypt, AD_LEN, len)
}

fn measure(series: &mut [Series], len: usize) {
    let mut contenders: Vec<_> = (series.iter())
        .map(|Series { implementation, .. }| {
            let mut job = encryption(&**implementation, len).expect("a valid job");
            move || job.repeat(&**implementation)
        })
        .collect();
    let times = timing::race(&mut contenders, TIME_PER_SIZE);
    for (series, nanoseconds) in series.iter_mut().zip(times) {
        series
            .points
            .push((len as f64, 1e3 * len as f64 / nanoseconds));
    }
}

fn draw(series: &[Series], path: &Path) -> Result<(), Box<dyn Error>> {
    let speeds = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.1);
    let (slowest, fastest) = (
        speeds.clone().fold(f64::MAX, f64::min),
        speeds.fold(0.0, f64::max),
    );
    // Plotters labels nothing below the first power of ten.
    let floor = 10f64.powf(slowest.log10().floor());
    let area = SVGBackend::new(path, (800, 520)).into_drawing_area();
    area.fill(&WHITE)?;
    let title =
        format!("Encrypting one message, with {AD_LEN} bytes of associated data and key set-up");
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 20))
        .margin(24)
        .x_label_area_size(44)
        .y_label_area_size(60)
        .build_cartesian_2d(
            (16.0..16384.0).log_scale().base(2.0),
            (floor..fastest * 1.3).log_scale(),
        )?;
    chart
        .configure_mesh()
        .x_desc("message bytes")
        .y_desc("MB/s")
        .x_labels(11)
        .y_labels(30)
        .x_label_formatter(&|bytes| format!("{bytes:.0}"))
        .y_label_formatter(&|speed| format!("{speed:.0}"))
        .label_style(("sans-serif", 14))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    for (series, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(series.points.iter().copied(), style))?
            .label(&series.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 14))
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}
