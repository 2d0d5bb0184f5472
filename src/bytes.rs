//! Amounts of memory as people write them.

use crate::{Error, Result};

const BYTE_UNITS: [&str; 5] = ["", "K", "M", "G", "T"];

/// Reads an amount of memory, such as `512M`, `4G` or `1.5GiB`. The units are powers of 1024.
///
/// ```
/// assert_eq!(gliderlab::parse_bytes("256M")?, 256 << 20);
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn parse_bytes(text: &str) -> Result<u64> {
    let upper = text.trim().to_ascii_uppercase();
    let (amount, unit) = upper.split_at(upper.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(upper.len()));
    let unit = unit.trim_start();
    let unit = unit.strip_suffix("IB").or_else(|| unit.strip_suffix('B')).unwrap_or(unit);
    match (amount.parse::<f64>(), BYTE_UNITS.iter().position(|&known| known == unit)) {
        (Ok(amount), Some(power)) if amount > 0.0 => Ok((amount * 1024f64.powi(power as i32)) as u64),
        _ => Err(Error::invalid(format!("'{text}' is not an amount of memory; write 512M or 4G, for example"))),
    }
}

/// An amount rounded up to a tenth of its unit, or to its order of size if no machine has as much.
pub(crate) fn format_bytes(bytes: u128) -> String {
    if bytes >= 1 << 60 {
        return format!("at least 10^{} bytes", bytes.ilog10());
    }
    let power = (bytes.max(1).ilog(1024) as usize).min(BYTE_UNITS.len() - 1);
    let amount = (bytes as f64 / 1024f64.powi(power as i32) * 10.0).ceil() / 10.0;
    format!("{amount}{}", if power == 0 { " bytes" } else { BYTE_UNITS[power] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_of_memory_read_and_print() {
        assert_eq!(parse_bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(parse_bytes("64kb"), Ok(64 << 10));
        assert_eq!(parse_bytes("4096"), Ok(4096));
        assert!(["", "G", "0", "-1G", "4X"].iter().all(|text| parse_bytes(text).is_err()));
        assert_eq!([100, 256 << 20, 3 << 29].map(format_bytes), ["100 bytes", "256M", "1.5G"]);
        assert_eq!(format_bytes(3 * 10u128.pow(29)), "at least 10^29 bytes");
    }
}
