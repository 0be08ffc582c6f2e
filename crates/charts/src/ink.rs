//! The charts' palette.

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
    /// A step from light to dark, which reads the same under colour blindness.
    Ramp(usize),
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

const RAMP: [u32; Ink::RAMP_STEPS] = [0xa5dcd3, 0x63b9cb, 0x3f8ec6, 0x4a60b4, 0x573692, 0x35134f];

const CONTRAST: [u32; 7] = [0xa8500a, 0xf0b072, 0xfbe6cd, 0xf3f5f8, 0xd6e6f5, 0x92bde3, 0x24609f];
/// This is the palette of Okabe and Ito, with a darker yellow.
const SERIES: [u32; 8] =
    [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x6b7280, 0x8c6d1f];

impl Ink {
    pub(crate) const RAMP_STEPS: usize = 6;

    pub fn rgb(self) -> [u8; 3] {
        let value: u32 = match self {
            Self::Paper | Self::Veil => 0xffffff,
            Self::Idle => 0xf3f5f8,
            Self::Rule => 0xdde2ea,
            Self::Text => 0x1b2433,
            Self::FaintText => 0x5b6678,
            Self::Busy => 0x2b64a8,
            Self::BusyFill => 0xc9ddf3,
            Self::Queue => 0xb9650d,
            Self::QueueFill => 0xf8dfbd,
            Self::Alarm => 0xe8491d,
            Self::Lost => 0xc3cbd8,
            Self::Cut => 0xf2b266,
            Self::Down => 0x9aa3b2,
            Self::Contrast(step) => CONTRAST[(step.clamp(-3, 3) + 3) as usize],
            Self::Series(index) | Self::Band(index) => SERIES[index % SERIES.len()],
            Self::Ramp(step) => RAMP[step.min(RAMP.len() - 1)],
        };
        let [_, red, green, blue] = value.to_be_bytes();
        [red, green, blue]
    }

    /// The colour as CSS writes it, with an opacity if it is translucent.
    pub fn hex(self) -> String {
        let [red, green, blue] = self.rgb();
        let opacity = match self {
            Self::Band(_) => "30",
            Self::Veil => "c4",
            _ => "",
        };
        format!("#{red:02x}{green:02x}{blue:02x}{opacity}")
    }

    /// The ink for text on this one.
    pub fn contrast(self) -> Self {
        let is_light = matches!(
            self,
            Self::Ramp(0..=2)
                | Self::Series(3..=5)
                | Self::Lost
                | Self::Cut
                | Self::Contrast(-2..=2)
        );
        if is_light { Self::Text } else { Self::Paper }
    }
}
