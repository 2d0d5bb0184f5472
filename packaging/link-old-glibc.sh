#!/bin/sh
# A linker for rustc. Zig knows the symbols of every glibc, so what it links runs on systems older than this one.
exec cargo-zigbuild zig cc -- -target "${CARGO_BUILD_TARGET%%-*}-linux-gnu.2.17" "$@"
