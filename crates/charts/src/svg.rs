//! Writes a scene as an SVG file.

use std::fmt::{self, Display, Formatter, Write};

use crate::{Anchor, FONT_FAMILY, Ink, Label, Point, Rect, Scene, Shape, Theme};

/// Shading is cut to this many levels, so that neighbouring cells merge.
const SHADES: u32 = 8;
const START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#;

/// Whether the start of a file is that of a chart which Gridloom wrote.
pub fn is_chart(start: &str) -> bool {
    let first_line = start.lines().next().unwrap_or_default();
    first_line.starts_with(START) && first_line.contains(FONT_FAMILY)
}

impl Scene<'_> {
    /// The picture as a file, which is light so that it can be printed.
    pub fn to_svg(&self) -> String {
        self.to_svg_in(Theme::Light)
    }

    pub fn to_svg_in(&self, theme: Theme) -> String {
        Svg { scene: self, theme }.to_string()
    }
}

struct Svg<'a> {
    scene: &'a Scene<'a>,
    theme: Theme,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scene { width, height, ref title, ref shapes } = *self.scene;
        f.write_str(START)?;
        write!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#)?;
        writeln!(f, r#"font-family="{FONT_FAMILY}" font-size="{}">"#, Label::SIZE)?;
        writeln!(f, "<title>{}</title>", Escaped(title))?;
        let background = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
        write_shape(f, &Shape::Fill(background, Ink::Paper), self.theme)?;
        for shape in shapes {
            write_shape(f, shape, self.theme)?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape<'_>, theme: Theme) -> fmt::Result {
    match shape {
        Shape::Fill(rect, ink) => {
            writeln!(f, r#"<rect {} fill="{}"/>"#, Placed(rect), ink.hex(theme))
        }
        Shape::Outline(rect, ink) => {
            writeln!(
                f,
                r#"<rect {} fill="none" stroke="{}" stroke-width="2"/>"#,
                Placed(rect),
                ink.hex(theme)
            )
        }
        Shape::Line { points, ink, width } => writeln!(
            f,
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"/>"#,
            Points(points),
            ink.hex(theme)
        ),
        Shape::Area { points, ink } => {
            writeln!(f, r#"<polygon points="{}" fill="{}"/>"#, Points(points), ink.hex(theme))
        }
        Shape::Dot { centre: (x, y), radius, ink } => {
            writeln!(
                f,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{}"/>"#,
                ink.hex(theme)
            )
        }
        Shape::Text(label) => write_label(f, label, theme),
        Shape::Shading { area, columns, cells, ink } => {
            write_shading(f, area, *columns as usize, cells, *ink, theme)
        }
        Shape::Clipped(area, shapes) => {
            // A nested viewport clips without an id, which two charts in one document could share.
            let Rect { left, top, .. } = area;
            let width = area.width();
            let height = area.height();
            writeln!(
                f,
                r#"<svg {} viewBox="{left:.2} {top:.2} {width:.2} {height:.2}">"#,
                Placed(area)
            )?;
            for shape in shapes {
                write_shape(f, shape, theme)?;
            }
            writeln!(f, "</svg>")
        }
    }
}

fn write_label(f: &mut Formatter<'_>, label: &Label, theme: Theme) -> fmt::Result {
    let anchor = match label.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if label.bold { r#" font-weight="600""# } else { "" };
    let x = label.x;
    let y = label.baseline();
    let fill = label.ink(theme).hex(theme);
    let text = Escaped(&label.text);
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{fill}"{weight}>{text}</text>"#
    )
}

/// Writes one path for each shade, in which a run of equal cells is one stroke. That keeps the file small.
fn write_shading(
    f: &mut Formatter<'_>,
    area: &Rect,
    columns: usize,
    cells: &[u8],
    ink: Ink,
    theme: Theme,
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
        ink.hex(theme)
    )?;
    // The cells of shade 0 are fully transparent.
    for (shade, path) in paths.iter().enumerate().skip(1) {
        let opacity = shade as f64 / f64::from(SHADES);
        writeln!(f, r#"<path stroke-opacity="{opacity}" d="{path}"/>"#)?;
    }
    writeln!(f, "</svg>")
}

/// The attributes that give an element its place and size.
struct Placed<'a>(&'a Rect);

impl Display for Placed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(rect) = self;
        write!(f, r#"x="{:.2}" y="{:.2}" "#, rect.left, rect.top)?;
        write!(f, r#"width="{:.2}" height="{:.2}""#, rect.width(), rect.height())
    }
}

/// The value of a `points` attribute.
struct Points<'a>(&'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (x, y) in self.0 {
            write!(f, "{x:.1},{y:.1} ")?;
        }
        Ok(())
    }
}

/// Writes users' text so that it cannot become markup.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for character in self.0.chars() {
            match character {
                '&' => f.write_str("&amp;")?,
                '<' => f.write_str("&lt;")?,
                '>' => f.write_str("&gt;")?,
                // XML has no way to write these characters.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' ')?,
                _ => f.write_char(character)?,
            }
        }
        Ok(())
    }
}
