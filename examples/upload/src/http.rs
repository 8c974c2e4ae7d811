//! `PUT` and `GET` of `/{name}`.

use std::io::{self, ErrorKind, SeekFrom};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use futures_util::TryStreamExt;
use http_range_header::{RangeUnsatisfiableError::Unsatisfiable, parse_range_header};
use tokio::io::{AsyncReadExt, AsyncSeekExt};
use tokio_util::io::{ReaderStream, StreamReader};

use crate::store::Store;

/// A whole run of the default segments, which the reader opens straight into the response's buffer.
const BUFFER_LEN: usize = 128 * 1024;

pub(crate) fn routes(store: Store) -> Router {
    let object = get(download).put(upload);
    Router::new()
        .route("/{name}", object)
        .with_state(Arc::new(store))
}

async fn upload(
    State(store): State<Arc<Store>>,
    Path(name): Path<String>,
    body: Body,
) -> Result<StatusCode, Failure> {
    // A body that is cut off ends in an error, and not in an early end of its data.
    let cut_off = |error| io::Error::new(ErrorKind::InvalidInput, error);
    let data = StreamReader::new(body.into_data_stream().map_err(cut_off));
    store.put(&name, data).await?;
    Ok(StatusCode::CREATED)
}

async fn download(
    State(store): State<Arc<Store>>,
    Path(name): Path<String>,
    request: HeaderMap,
) -> Result<Response, Failure> {
    let (mut reader, len) = store.open(&name).await?;
    let ranges = (request.get(header::RANGE))
        .and_then(|value| parse_range_header(value.to_str().ok()?).ok())
        .map(|ranges| ranges.validate(len));
    let (status, start, count, content_range) = match ranges {
        Some(Ok(ranges)) if ranges.len() == 1 => {
            let (first, last) = ranges[0].clone().into_inner();
            let range = [(header::CONTENT_RANGE, format!("bytes {first}-{last}/{len}"))];
            (
                StatusCode::PARTIAL_CONTENT,
                first,
                last - first + 1,
                Some(range),
            )
        }
        Some(Err(Unsatisfiable)) => {
            let range = [(header::CONTENT_RANGE, format!("bytes */{len}"))];
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, range).into_response());
        }
        // HTTP lets a server answer several ranges, or a malformed one, with the whole object.
        _ => (StatusCode::OK, 0, len, None),
    };
    reader.seek(SeekFrom::Start(start)).await?;
    let data = ReaderStream::with_capacity(reader.take(count), BUFFER_LEN)
        .inspect_err(move |error| eprintln!("upload: {name:?}: {error}"));
    let headers = [
        (header::ACCEPT_RANGES, "bytes".to_owned()),
        (header::CONTENT_LENGTH, count.to_string()),
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
    ];
    Ok((status, content_range, headers, Body::from_stream(data)).into_response())
}

struct Failure(io::Error);

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, reason) = match self.0.kind() {
            ErrorKind::InvalidInput => (StatusCode::BAD_REQUEST, self.0.to_string()),
            ErrorKind::NotFound => (StatusCode::NOT_FOUND, "no such object".into()),
            ErrorKind::AlreadyExists => (StatusCode::CONFLICT, "that name is taken".into()),
            // The cause may name the server's paths, so only its log gets that.
            _ => {
                eprintln!("upload: {}", self.0);
                (
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "storage failed or is damaged".into(),
                )
            }
        };
        (status, reason + "\n").into_response()
    }
}
