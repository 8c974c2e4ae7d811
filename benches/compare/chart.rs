//! Draws encryption speed against message size. docs/speed.svg is a copy of the result.

use crate::{Result, options::Options};
use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use plotters::prelude::*;
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusT, aead::KeyInit};
use skinny_romulus_harness::message::{Implementation, Message, Operation::Encrypt};
use skinny_romulus_harness::timing::{Work, race};
use skinny_romulus_harness::{batcher::Member, schemes::aead, streams::Segments, traffic::Traffic};
use std::{path::Path, time::Duration};

const AD_LEN: usize = 16;
/// The segments in a stream, and the messages in a batch.
const COUNT: usize = 256;
const TIME_PER_SIZE: Duration = Duration::from_millis(600);

// Okabe and Ito's colours, which stay apart for colour-blind readers.
const DARK_BLUE: RGBColor = RGBColor(0, 114, 178);
const SKY_BLUE: RGBColor = RGBColor(86, 180, 233);
const SEA_GREEN: RGBColor = RGBColor(0, 158, 115);
const ORANGE: RGBColor = RGBColor(230, 159, 0);
const PURPLE: RGBColor = RGBColor(204, 121, 167);
const VERMILION: RGBColor = RGBColor(213, 94, 0);
const GREY: RGBColor = RGBColor(150, 150, 150);

struct Series {
    name: String,
    colour: RGBColor,
    /// The messages in one run of the work.
    count: usize,
    /// Takes the length of a message.
    work: Box<dyn Fn(usize) -> Work>,
    /// Message bytes, and megabytes of message a second.
    points: Vec<(f64, f64)>,
}

impl Series {
    fn new(
        name: String,
        colour: RGBColor,
        count: usize,
        work: impl Fn(usize) -> Work + 'static,
    ) -> Self {
        Self {
            name,
            colour,
            count,
            work: Box::new(work),
            points: Vec::new(),
        }
    }

    fn stream<A: Member>(backend: Backend, colour: RGBColor) -> Self {
        Self::new(format!("{}, stream", A::NAME), colour, COUNT, move |len| {
            Segments {
                count: COUNT,
                len,
                ad_len: AD_LEN,
            }
            .by_stream::<A>(backend, Encrypt)
        })
    }

    fn batch<A: Member>(backend: Backend, colour: RGBColor) -> Self {
        Self::new(format!("{}, batch", A::NAME), colour, COUNT, move |len| {
            let jobs = [(AD_LEN, len); COUNT];
            Traffic::honest(A::on(backend), Encrypt, &jobs).by_batch::<A>(backend)
        })
    }

    fn single(name: &str, aead: Implementation, colour: RGBColor) -> Self {
        Self::new(format!("{name}, one message"), colour, 1, move |len| {
            Message::new(Encrypt, (AD_LEN, len)).work(&aead)
        })
    }

    fn our_single<A: Member>(backend: Backend, colour: RGBColor) -> Self {
        Self::single(A::NAME, aead(A::on(backend)), colour)
    }

    fn style(&self) -> ShapeStyle {
        self.colour.stroke_width(if self.count > 1 { 4 } else { 2 })
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let backend = options.first_backend();
    let mut series = vec![
        Series::stream::<RomulusN>(backend, SKY_BLUE),
        Series::batch::<RomulusN>(backend, DARK_BLUE),
        Series::batch::<RomulusM>(backend, SEA_GREEN),
        Series::batch::<RomulusT>(backend, PURPLE),
        Series::single("ChaCha20-Poly1305", aead(ChaCha20Poly1305::new), VERMILION),
        Series::single("Ascon-AEAD128", aead(AsconAead128::new), ORANGE),
        Series::our_single::<RomulusN>(backend, DARK_BLUE),
        Series::our_single::<RomulusM>(backend, SEA_GREEN),
        Series::our_single::<RomulusT>(backend, PURPLE),
    ];
    for library in options.libraries_of("Romulus-N") {
        let name = library.path.file_stem().unwrap_or_default().display();
        let name = format!("Romulus-N ({name})");
        series.push(Series::single(&name, library.nist.implementation(), GREY));
    }
    for len in (4..=14).map(|power| 1 << power) {
        let times = race(
            series.iter().map(|series| (series.work)(len)),
            TIME_PER_SIZE,
        );
        for (series, nanoseconds) in series.iter_mut().zip(times) {
            let speed = 1e3 * (series.count * len) as f64 / nanoseconds;
            series.points.push((len as f64, speed));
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
    let area = SVGBackend::new(path, (1000, 520)).into_drawing_area();
    area.fill(&WHITE)?;
    let (plot, legend) = area.split_horizontally(710);
    let title = format!("Encrypting on one core, with {AD_LEN} bytes of associated data");
    let mut chart = ChartBuilder::on(&plot)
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
        .x_desc(format!(
            "bytes in a message or segment; a stream or batch has {COUNT}"
        ))
        .y_desc("MB/s")
        .x_labels(11)
        .y_labels(30)
        .x_label_formatter(&|bytes| format!("{bytes:.0}"))
        .y_label_formatter(&|speed| format!("{speed:.0}"))
        .label_style(("sans-serif", 14))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    // The lines leave no corner free, so the legend stands beside them.
    for (series, y) in series.iter().zip((70..).step_by(26)) {
        chart.draw_series(LineSeries::new(series.points.clone(), series.style()))?;
        legend.draw(&PathElement::new([(0, y), (24, y)], series.style()))?;
        legend.draw(&Text::new(
            series.name.as_str(),
            (32, y - 6),
            ("sans-serif", 15),
        ))?;
    }
    Ok(area.present()?)
}
