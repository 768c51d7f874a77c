//! Files as they really come, files beyond the limits, and what happens to those that are written.

mod discs;
mod limits;
mod ordinary;
pub mod stored;
mod text_errors;
#[cfg(unix)]
mod writes;

pub use limits::cases::zipped;

/// Two rooms, and a view that a test may give a picture.
const GAME: &str = "#NOM_JEU Été
#LIBELLE FORÊT,L'orée d'un bois, où \"ça\" gèle - déjà...
#VUE 1,1,FORÊT
#VARIABLE degrés,-5
#ARRIVEE 2
#SALLE 2
#SALLE 1
#CHGT_VUE 1
#SUD 2
#ENTREE
#FAIRE degrés = degrés - 1
";
