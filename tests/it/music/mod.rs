//! Songs, the Z80 player, and the language's music directives.

mod flagship;
