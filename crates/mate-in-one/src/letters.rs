//! The two alphabets of piece letters. `R` is in both: the king in one, the rook in the other.

use chess_core::Role;

/// The roles that a case may hold, in the order of an alphabet's letters.
const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

pub static SPANISH: Letters = Letters::new(b"RDTAC");
static ENGLISH: Letters = Letters::new(b"KQRBN");

/// An alphabet, which reads either letter case and writes capitals.
pub struct Letters {
    role_of: [Option<Role>; 256],
    letter_of: [u8; 6],
}

impl Letters {
    const fn new(capitals: &[u8; 5]) -> Letters {
        let mut letters = Letters { role_of: [None; 256], letter_of: [b'P'; 6] };
        let mut index = 0;
        while index < ROLES.len() {
            let (capital, role) = (capitals[index], ROLES[index]);
            letters.role_of[capital as usize] = Some(role);
            letters.role_of[capital.to_ascii_lowercase() as usize] = Some(role);
            letters.letter_of[role as usize] = capital;
            index += 1;
        }
        letters
    }

    /// The alphabet that writes the king so.
    pub fn with_king(letter: u8) -> Option<&'static Letters> {
        [&SPANISH, &ENGLISH].iter().copied().find(|it| it.role(letter) == Some(Role::King))
    }

    pub fn role(&self, letter: u8) -> Option<Role> {
        self.role_of[usize::from(letter)]
    }

    pub fn letter(&self, role: Role) -> u8 {
        self.letter_of[role as usize]
    }

    /// The five letters, for a message.
    pub fn list(&self) -> String {
        ROLES.map(|role| char::from(self.letter(role)).to_string()).join(" ")
    }
}
