//! HTTP responses.

use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderName, HeaderValue};

pub type Response = hyper::Response<Full<Bytes>>;

pub fn response(status: StatusCode, headers: &[(HeaderName, &'static str)], body: impl Into<Full<Bytes>>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn refusal(status: StatusCode, reason: &'static str) -> Response {
    response(status, &[(CONTENT_TYPE, "text/plain; charset=utf-8")], reason)
}
