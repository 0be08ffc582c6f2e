//! Tables of carbon intensities and prices.

use std::io::Cursor;

use gridloom_formats::Source;
use gridloom_formats::rates::{RateKind, read_rates};

use crate::{gzip, utf16};

/// Each site's rate as it is typed, or the error's message.
fn read(bytes: impl Into<Vec<u8>>, kind: RateKind) -> Result<Vec<String>, String> {
    let source = Source::open("grid.csv", Cursor::new(bytes.into())).unwrap();
    let rates = read_rates(source, kind).map_err(|error| error.to_string())?;
    Ok(rates.iter().map(ToString::to_string).collect())
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "time,carbon\n2026-01-31 06:00,400.5\n2026-01-31 07:00,100\n";
    let saved: [Vec<u8>; 8] = [
        clean.into(),
        gzip(clean),
        utf16(&clean.replace(',', "\t")),
        "Time;Carbon\r\n31.01.2026 06:00;400,5\r\n\r\n31.01.2026 07:00;100\r\n;\r\n".into(),
        format!("Our grid, by the hour\n\n{clean}").into(),
        "TIME,CO2\n2026-01-31T07:00:00,100\n2026-01-31T06:00:00,400.5\n".into(),
        "date,hour,intensity\n2026-01-31,6,400.5\n2026-01-31,7,100\n".into(),
        "time,carbon (kg/MWh),note\n2026-01-31 06:00,400.5,x\n2026-01-31 07:00,100,y\n".into(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        let expected = "2026-01-31 06:00=400.5; 2026-01-31 07:00=100";
        assert_eq!(read(bytes, RateKind::Carbon), Ok(vec![expected.into()]), "{index}");
    }
}

#[test]
fn the_form_of_a_time_tells_its_clock() {
    for (table, expected) in [
        ("time,price\n0,1\n7200,2\n", "0s=1; 2h=2"),
        ("time (s),price\n36000,1\n", "10h=1"),
        ("hour,price\n0,1\n7,2\n", "00:00=1; 07:00=2"),
        ("time,price (EUR/MWh)\n06:00,250\n18:00,-500\n", "06:00=0.25; 18:00=-0.5"),
        ("time,price\n2026-01-31T07:00+01:00,1\n", "2026-01-31 06:00Z=1"),
        ("Datetime (UTC),price\n2026-01-31 06:00,1\n", "2026-01-31 06:00Z=1"),
        ("timestamp,price\n1769839200,1\n", "2026-01-31 06:00Z=1"),
    ] {
        assert_eq!(read(table, RateKind::Price), Ok(vec![expected.into()]), "{table}");
    }
}

#[test]
fn a_column_of_sites_gives_each_its_rate() {
    let table = "time,site,carbon,price\n0,1,50,9\n0,0,700,9\n1h,1.0,60,9\n";
    assert_eq!(read(table, RateKind::Carbon).unwrap(), ["700", "0s=50; 1h=60"]);
}

#[test]
fn a_wrong_table_is_refused_with_its_cause() {
    let too_long: String = (0..20_001).map(|second| format!("{second},1\n")).collect();
    for (table, cause) in [
        ("0,400\n3600,100\n", "needs a header"),
        ("time,carbon\n", "no rows"),
        ("time,price\n0,1\n", "no column holds a carbon intensity"),
        ("time,carbon a,carbon b\n0,1,2\n", "Keep one of them"),
        ("time,carbon\n0,400\nnoon,100\n", "line 3"),
        ("time,carbon\n0,400\n1h,\n", "is missing"),
        ("time,carbon\n0,400\n0,100\n", "two different values"),
        ("time,carbon\n46094.375,400\n46094.5,100\n", "a spreadsheet's date"),
        ("time,carbon\n0,400,5\n", "decimal comma"),
        ("time,site,carbon\n0,1,400\n", "site 0 has no row"),
        (&format!("time,carbon\n{too_long}"), "limit of 20,000"),
    ] {
        let message = read(table, RateKind::Carbon).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
