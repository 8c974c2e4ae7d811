//! Draws encryption speed against message size. docs/speed.svg is a copy of the result.

use crate::{Result, messages::current_aeads, options::Options};
use plotters::prelude::*;
use skinny_romulus_harness::message::{Message, Operation};
use skinny_romulus_harness::timing::race;
use std::{path::Path, time::Duration};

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
    /// Message bytes, and megabytes of message a second.
    points: Vec<(f64, f64)>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut aeads = current_aeads(options.first_backend());
    for library in options.libraries_of("Romulus-N") {
        let name = library.path.file_stem().unwrap_or_default().display();
        aeads.push((format!("Romulus-N ({name})"), library.nist.implementation()));
    }
    let (names, aeads): (Vec<_>, Vec<_>) = aeads.into_iter().unzip();
    let unmeasured = |name| Series {
        name,
        points: Vec::new(),
    };
    let mut series: Vec<_> = names.into_iter().map(unmeasured).collect();
    for len in (4..=14).map(|power| 1 << power) {
        let message = Message::new(Operation::Encrypt, (AD_LEN, len));
        let times = race(aeads.iter().map(|aead| message.work(aead)), TIME_PER_SIZE);
        for (series, nanoseconds) in series.iter_mut().zip(times) {
            series
                .points
                .push((len as f64, 1e3 * len as f64 / nanoseconds));
        }
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed.svg");
    draw(&series, &path)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn draw(series: &[Series], path: &Path) -> Result<()> {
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
