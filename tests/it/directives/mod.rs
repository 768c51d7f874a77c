//! Every part of the script language, at work on the emulated machine.
//!
//! What concerns pictures or music is in the modules of those names.

mod presentation;
mod results;
mod rules;
mod world;

use crate::support::replay;

const DECLARATIONS: &str = "
#LIBELLE CLE,CLE
#LIBELLE PORTE,PORTE
#LIBELLE ARBRE,ARBRE
#LIBELLE SEAU,SEAU
#LIBELLE COUR,Une cour pavée.
#LIBELLE JARDIN,Un jardin en friche.
#LIBELLE NUIT,La nuit est tombée.
#LIBELLE CLOCHE,Une cloche sonne.
#OBJET 1,F,CLE
#OBJET 2,F,PORTE
#OBJET 3,M,ARBRE
#OBJET 4,M,SEAU
#VUE 1,1,COUR
#VUE 2,1,JARDIN
#VUE 3,1,NUIT
#SALLE 2
#CHGT_VUE 2
#OUEST 1
#SALLE 1
#CHGT_VUE 1
#EST 2
";

/// Plays a game of two rooms. `lines` go on from the first, a courtyard with the second to its east.
fn courtyard(lines: &str, steps: &str) {
    replay(&format!("{DECLARATIONS}{lines}"), steps);
}
