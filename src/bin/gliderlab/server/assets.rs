//! The files of the page. A release build holds them; a debug build reads them from web/ on each request.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web/"]
struct Web;

/// The page may load and connect to nothing but this server, and no other page may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn file(path: &str) -> Response {
    let wanted = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = Web::iter().find(|name| name == wanted).and_then(|name| Web::get(&name)) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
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
    (headers, file.data).into_response()
}
