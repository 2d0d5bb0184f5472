//! The files of the page, which the program holds.

use hyper::{StatusCode, header};
use include_dir::{Dir, include_dir};

use super::response::{Response, refusal, response};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The page may load and connect to nothing but this server, and no other page may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn file(path: &str) -> Response {
    let wanted = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = WEB.get_file(wanted) else {
        return refusal(StatusCode::NOT_FOUND, "There is no such page.\n");
    };
    let media_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response(StatusCode::OK, &headers, file.contents())
}
