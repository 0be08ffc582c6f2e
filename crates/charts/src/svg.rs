use std::fmt::{self, Display, Formatter, Write};

use crate::{Anchor, FONT_FAMILY, Ink, Label, Rect, Scene, Shape};

/// Shading is cut to this many levels, so that neighbouring cells merge.
const SHADES: u32 = 8;

impl Scene<'_> {
    pub fn to_svg(&self) -> String {
        Svg(self).to_string()
    }
}

struct Svg<'a>(&'a Scene<'a>);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scene { width, height, ref title, ref shapes } = *self.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT_FAMILY}" font-size="{}">"#,
            Label::SIZE
        )?;
        writeln!(f, "<title>{}</title>", Escaped(title))?;
        write_shape(
            f,
            &Shape::Fill(Rect { left: 0.0, top: 0.0, right: width, bottom: height }, Ink::Paper),
        )?;
        shapes.iter().try_for_each(|shape| write_shape(f, shape))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape<'_>) -> fmt::Result {
    match shape {
        Shape::Fill(rect, ink) => writeln!(f, r#"<rect {} fill="{}"/>"#, Placed(rect), ink.hex()),
        Shape::Outline(rect, ink) => {
            writeln!(
                f,
                r#"<rect {} fill="none" stroke="{}" stroke-width="2"/>"#,
                Placed(rect),
                ink.hex()
            )
        }
        Shape::Line { points, ink, width } => writeln!(
            f,
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"/>"#,
            Points(points),
            ink.hex()
        ),
        Shape::Area { points, ink } => {
            writeln!(f, r#"<polygon points="{}" fill="{}"/>"#, Points(points), ink.hex())
        }
        Shape::Dot { centre: (x, y), radius, ink } => {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{}"/>"#, ink.hex())
        }
        Shape::Text(label) => write_label(f, label),
        Shape::Shading { area, columns, cells, ink } => {
            write_shading(f, area, *columns as usize, cells, *ink)
        }
        Shape::Clipped(area, shapes) => {
            // A nested viewport clips without an id, which two charts in one document could share.
            let (left, top, width, height) = (area.left, area.top, area.width(), area.height());
            writeln!(
                f,
                r#"<svg {} viewBox="{left:.2} {top:.2} {width:.2} {height:.2}">"#,
                Placed(area)
            )?;
            shapes.iter().try_for_each(|shape| write_shape(f, shape))?;
            writeln!(f, "</svg>")
        }
    }
}

fn write_label(f: &mut Formatter<'_>, label: &Label) -> fmt::Result {
    let anchor = match label.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if label.bold { r#" font-weight="600""# } else { "" };
    let (x, y, fill, text) = (label.x, label.baseline(), label.ink.hex(), Escaped(&label.text));
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{fill}"{weight}>{text}</text>"#
    )
}

fn write_shading(
    f: &mut Formatter<'_>,
    area: &Rect,
    columns: usize,
    cells: &[u8],
    ink: Ink,
) -> fmt::Result {
    let shade = |cell: u8| (u32::from(cell) * SHADES + 127) / 255;
    let mut paths = vec![String::new(); SHADES as usize + 1];
    for (y, row) in cells.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|&a, &b| shade(a) == shade(b)) {
            write!(paths[shade(run[0]) as usize], "M{x} {y}.5h{}", run.len())?;
            x += run.len();
        }
    }
    writeln!(
        f,
        r#"<svg {} viewBox="0 0 {columns} {}" preserveAspectRatio="none" stroke="{}" shape-rendering="crispEdges">"#,
        Placed(area),
        cells.len() / columns,
        ink.hex()
    )?;
    for (level, path) in (0..).zip(paths).skip(1) {
        writeln!(
            f,
            r#"<path stroke-opacity="{}" d="{path}"/>"#,
            f64::from(level) / f64::from(SHADES)
        )?;
    }
    writeln!(f, "</svg>")
}

struct Placed<'a>(&'a Rect);

impl Display for Placed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (x, y, width, height) = (self.0.left, self.0.top, self.0.width(), self.0.height());
        write!(f, r#"x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}""#)
    }
}

struct Points<'a>(&'a [(f64, f64)]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(x, y)| write!(f, "{x:.1},{y:.1} "))
    }
}

/// Users' text, as text.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
