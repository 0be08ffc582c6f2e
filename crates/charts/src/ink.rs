//! The charts' palettes.

/// Files are always light, for print. On screen, a chart follows the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    fn pick<T>(self, light: T, dark: T) -> T {
        match self {
            Self::Light => light,
            Self::Dark => dark,
        }
    }
}

/// A colour, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    Paper,
    /// Translucent paper, which dims what lies under it.
    Veil,
    Idle,
    Rule,
    Text,
    FaintText,
    Busy,
    BusyFill,
    Queue,
    QueueFill,
    Alarm,
    /// A step from faint to strong, which reads the same under colour blindness.
    Ramp(usize),
    /// A place between the ends of that ramp, from 0 to 255, for more values than it has steps.
    Gradient(u8),
    /// The colour of one of several things that are compared.
    Series(usize),
    /// The colour of that series, but translucent.
    Band(usize),
    /// Something dead or left over, which should not catch the eye.
    Lost,
    /// An attempt that an outage cut short.
    Cut,
    /// A site that is down.
    Down,
    /// A difference, from -3 for much less to 3 for much more.
    Contrast(i8),
}

const LIGHT_RAMP: [u32; Ink::RAMP_STEPS] =
    [0xa5dcd3, 0x63b9cb, 0x4796cb, 0x4a60b4, 0x573692, 0x35134f];
const DARK_RAMP: [u32; Ink::RAMP_STEPS] =
    [0x2c5c4b, 0x1b7096, 0x4f97dc, 0x93a4f7, 0xc9b2fa, 0xf6e2ff];

const LIGHT_CONTRAST: [u32; 7] =
    [0xa8500a, 0xf0b072, 0xfbe6cd, 0xf3f5f8, 0xd6e6f5, 0x92bde3, 0x24609f];
const DARK_CONTRAST: [u32; 7] =
    [0xf5b06b, 0x8f5217, 0x4a3319, 0x23262c, 0x1f3a57, 0x2a649f, 0x8fc2f5];

/// This is the palette of Okabe and Ito, with a darker yellow.
const LIGHT_SERIES: [u32; 8] =
    [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x6b7280, 0x8c6d1f];
/// These are the same hues, light enough to be seen as thin lines on dark paper.
const DARK_SERIES: [u32; 8] =
    [0x3d97e0, 0xf07f36, 0x2fbf94, 0xe08fbd, 0xf2c14e, 0xa5dcfa, 0x9aa3b2, 0xb39a45];

impl Ink {
    pub(crate) const RAMP_STEPS: usize = 6;

    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let value: u32 = match self {
            Self::Paper | Self::Veil => theme.pick(0xffffff, 0x161616),
            Self::Idle => theme.pick(0xf3f5f8, 0x212328),
            Self::Rule => theme.pick(0xdde2ea, 0x363b45),
            Self::Text => theme.pick(0x121924, 0xedf0f5),
            Self::FaintText => theme.pick(0x5b6678, 0xa3acba),
            Self::Busy => theme.pick(0x2b64a8, 0x6fabf0),
            Self::BusyFill => theme.pick(0xc9ddf3, 0x264262),
            Self::Queue => theme.pick(0xad5d09, 0xf09a3e),
            Self::QueueFill => theme.pick(0xf8dfbd, 0x553a1a),
            Self::Alarm => theme.pick(0xe8491d, 0xff6b4a),
            Self::Lost => theme.pick(0xc3cbd8, 0x4a515e),
            Self::Cut => theme.pick(0xf2b266, 0xc98a3c),
            Self::Down => theme.pick(0x9aa3b2, 0x626a78),
            Self::Contrast(step) => {
                theme.pick(LIGHT_CONTRAST, DARK_CONTRAST)[(step.clamp(-3, 3) + 3) as usize]
            }
            Self::Series(index) | Self::Band(index) => {
                theme.pick(LIGHT_SERIES, DARK_SERIES)[index % LIGHT_SERIES.len()]
            }
            Self::Ramp(step) => theme.pick(LIGHT_RAMP, DARK_RAMP)[step.min(Self::RAMP_STEPS - 1)],
            Self::Gradient(place) => return between_steps(place, theme),
        };
        let [_, red, green, blue] = value.to_be_bytes();
        [red, green, blue]
    }

    /// The colour as CSS writes it, with an opacity if it is translucent.
    pub fn hex(self, theme: Theme) -> String {
        let [red, green, blue] = self.rgb(theme);
        let opacity = match self {
            Self::Band(_) => "30",
            Self::Veil => theme.pick("c4", "a8"),
            _ => "",
        };
        format!("#{red:02x}{green:02x}{blue:02x}{opacity}")
    }

    /// The ink for text on this one: that of text or that of paper, whichever stands out more.
    pub fn for_text(self, theme: Theme) -> Self {
        // The contrast of two colours is the ratio of these, as WCAG defines it.
        let level = |ink: Self| luminance(ink.rgb(theme)) + 0.05;
        let own = level(self);
        let contrast = |ink: Self| (level(ink) / own).max(own / level(ink));
        if contrast(Self::Text) >= contrast(Self::Paper) { Self::Text } else { Self::Paper }
    }
}

/// Mixes the two steps of the ramp between which a place lies.
fn between_steps(place: u8, theme: Theme) -> [u8; 3] {
    let position = f64::from(place) / 255.0 * (Ink::RAMP_STEPS - 1) as f64;
    let below = Ink::Ramp(position as usize).rgb(theme);
    let above = Ink::Ramp(position as usize + 1).rgb(theme);
    std::array::from_fn(|channel| {
        let from = f64::from(below[channel]);
        let to = f64::from(above[channel]);
        (from + (to - from) * position.fract()).round() as u8
    })
}

/// The relative luminance of an sRGB colour, from 0 to 1.
fn luminance(rgb: [u8; 3]) -> f64 {
    let [red, green, blue] = rgb.map(|channel| {
        let share = f64::from(channel) / 255.0;
        if share <= 0.04045 { share / 12.92 } else { libm::pow((share + 0.055) / 1.055, 2.4) }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
