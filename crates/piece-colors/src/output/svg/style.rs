//! What sets a picture for print apart from one for the screen.

/// The look of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// In color, with coordinates. Men of unknown color are gray.
    #[default]
    Screen,
    /// Black and white, with hatched squares and no coordinates. Men of unknown color are white, or
    /// half black if the color of others is known.
    Print,
}

/// The colors of a style.
pub struct Palette {
    pub ink: &'static str,
    /// Of frames and warnings.
    pub mark: &'static str,
    /// The attributes of an arrow, and of the disc behind an added man.
    pub arrow: &'static str,
    pub added: &'static str,
}

impl Style {
    pub(super) fn palette(self) -> Palette {
        match self {
            Style::Screen => Palette {
                ink: "#1c1c1c",
                mark: "#c8321e",
                arrow: r##"fill="#1f6fb2" fill-opacity="0.85""##,
                added: r##"fill="#8fcf8a""##,
            },
            Style::Print => Palette {
                ink: "#000",
                mark: "#000",
                arrow: r##"fill="#000" stroke="#fff" stroke-width="1.2""##,
                added: r##"fill="#fff" stroke="#000" stroke-width="1.5""##,
            },
        }
    }
}
