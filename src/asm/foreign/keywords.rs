//! Lists the keywords of each foreign dialect, apart from the Z80's own mnemonics and registers.

use crate::asm::Dialect;
use crate::asm::keyword::{Block as B, Directive as D, Keyword, Mnemonic as M};

/// The directives that dedale's own dialect lacks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Foreign {
    /// Changes no byte, whatever its arguments: it is for a listing, a console or a debugger.
    Skipped,
    /// Asks for a kind of file that dedale does not write. The program's bytes are not affected.
    Unwritten,
    Unsupported,
    /// `dz`: bytes, then a zero.
    ZeroTerminated,
    Define,
    Undefine,
    Module,
    EndModule,
    Structure,
    EndStructure,
    Displace,
    EndDisplace,
    Bank,
    BankSet,
    Save,
    SaveWithHeader,
    Write,
    Close,
    /// Pads the open file to a size.
    Size,
}

use Foreign as F;
use Keyword::{Block, Directive, Mnemonic};

const fn foreign(directive: Foreign) -> Keyword {
    Directive(D::Foreign(directive))
}

type Table = &'static [(&'static str, Keyword)];

#[rustfmt::skip]
const COMMON: Table = &[
    ("org", Directive(D::Org)), ("equ", Directive(D::Equ)),
    ("db defb defm", Directive(D::Bytes)), ("dw defw", Directive(D::Words)), ("ds defs", Directive(D::Space)),
    ("include", Directive(D::Include)), ("incbin", Directive(D::Incbin)),
    ("if", Block(B::If)), ("ifdef", Block(B::IfDefined)), ("ifndef", Block(B::IfUndefined)),
    ("else", Block(B::Else)), ("endif", Block(B::EndIf)), ("macro", Block(B::Macro)), ("endm", Block(B::EndBody)),
];

/// What rasm took over from Maxam.
#[rustfmt::skip]
const RASM_AND_MAXAM: Table = &[
    ("let", Directive(D::Let)), ("dm", Directive(D::Bytes)), ("str", Directive(D::TerminatedBytes)),
    ("align", Directive(D::Align)), ("read", Directive(D::Include)), ("limit", Directive(D::Limit)),
    ("run", Directive(D::Run)), ("code", Directive(D::Code)), ("nocode", Directive(D::NoCode)),
    ("list nolist", Directive(D::Ignored)), ("print", foreign(F::Skipped)), ("save", foreign(F::Save)),
    ("ifnot", Block(B::IfNot)), ("elseif", Block(B::ElseIf)),
    ("repeat", Block(B::Repeat(1))), ("while", Block(B::While)), ("mend rend wend", Block(B::EndBody)),
];

#[rustfmt::skip]
const RASM: Table = &[
    ("exa", Mnemonic(M::Plain(0x08))), ("brk", Mnemonic(M::Extended(0xFF))),
    ("assert", Directive(D::Assert)), ("fail", Directive(D::Error)),
    ("module", foreign(F::Module)), ("endmodule", foreign(F::EndModule)),
    ("struct", foreign(F::Structure)), ("endstruct ends", foreign(F::EndStructure)),
    ("switch", Block(B::Switch)), ("case", Block(B::Case)), ("default", Block(B::Default)),
    ("break", Block(B::Break)), ("endswitch", Block(B::EndSwitch)),
    ("bank", foreign(F::Bank)), ("bankset", foreign(F::BankSet)),
    ("breakpoint comz delayed_print enoexport namebank noexport protect setcpc setcrtc snaset", foreign(F::Skipped)),
    ("buildsna buildtape", foreign(F::Unwritten)),
    ("amsdos buildcpr buildobj buildrom buildzx charset ciphermem confine cprinit deff defi defr \
      df df24 dr edsk elseifnot endrelocate enum external hexbin hfe ifnused ifused incapu incexo incl48 \
      incl49 inclz4 inclzsa1 inclzsa2 inczx0 inczx0b inczx7 localisation lz4 lz48 lz49 lzapu lzclose lzexo lzsa1 \
      lzsa2 lzx0 lzx0b lzx7 otd oti procedure rebank redefine_brk relocate relocate_end relocate_start \
      relocate_table rombank snapinit srl8 startingindex stop sum16 summem ticker timestamp undef until \
      utf8remap xormem", foreign(F::Unsupported)),
];

#[rustfmt::skip]
const MAXAM: Table = &[
    ("brk", Mnemonic(M::Plain(0xF7))),
    ("byte text", Directive(D::Bytes)), ("word", Directive(D::Words)), ("rmem", Directive(D::Space)),
    ("ent", Directive(D::Run)), ("end", Directive(D::End)),
    ("write", foreign(F::Write)), ("close", foreign(F::Close)),
    ("dump page pause plen title width", foreign(F::Skipped)),
    ("charset checksum relocate_end relocate_start relocate_table", foreign(F::Unsupported)),
];

#[rustfmt::skip]
const SJASMPLUS: Table = &[
    ("exa", Mnemonic(M::Plain(0x08))), ("exd", Mnemonic(M::Plain(0xEB))),
    ("defl", Directive(D::Defl)), ("dm byte", Directive(D::Bytes)), ("dc", Directive(D::TerminatedBytes)),
    ("dz", foreign(F::ZeroTerminated)), ("word", Directive(D::Words)), ("block", Directive(D::Space)),
    ("align", Directive(D::Align)), ("binary insert", Directive(D::Incbin)),
    ("assert", Directive(D::Assert)), ("end", Directive(D::End)),
    ("define", foreign(F::Define)), ("undefine", foreign(F::Undefine)),
    ("module", foreign(F::Module)), ("endmodule endmod", foreign(F::EndModule)),
    ("struct", foreign(F::Structure)), ("ends", foreign(F::EndStructure)),
    ("disp phase textarea", foreign(F::Displace)), ("ent dephase unphase endt", foreign(F::EndDisplace)),
    ("savebin", foreign(F::Save)), ("saveamsdos", foreign(F::SaveWithHeader)),
    ("output", foreign(F::Write)), ("outend", foreign(F::Close)), ("size", foreign(F::Size)),
    ("ifn", Block(B::IfNot)), ("elseif", Block(B::ElseIf)),
    ("dup rept", Block(B::Repeat(0))), ("while", Block(B::While)), ("edup endr endw", Block(B::EndBody)),
    ("bplist cspectmap device display export labelslist setbp setbreakpoint sldopt", foreign(F::Skipped)),
    ("savecdt savecpcsna savecpr savedev savehex", foreign(F::Unwritten)),
    ("abyte abytec abytez d24 dd defarray defd defdevice defg defh dg dh dword encoding endlua fpos hex ifnused \
      ifused includelua lua mmu opt page relocate_end relocate_start relocate_table shellexec slot", foreign(F::Unsupported)),
];

#[rustfmt::skip]
const PASMO: Table = &[
    ("defl", Directive(D::Defl)), ("end", Directive(D::End)), ("local", Directive(D::Local)),
    (".error", Directive(D::Error)), ("public .warning", foreign(F::Skipped)),
    ("rept", Block(B::Repeat(0))), ("proc", Block(B::Procedure)), ("endp", Block(B::EndBody)),
    ("exitm irp .shift", foreign(F::Unsupported)),
];

/// Every spelling of a foreign dialect's keywords.
pub fn of(dialect: Dialect) -> impl Iterator<Item = (&'static str, Keyword)> {
    let tables: &[Table] = match dialect {
        Dialect::Dedale => &[],
        Dialect::Rasm => &[COMMON, RASM_AND_MAXAM, RASM],
        Dialect::Maxam => &[COMMON, RASM_AND_MAXAM, MAXAM],
        Dialect::Sjasmplus => &[COMMON, SJASMPLUS],
        Dialect::Pasmo => &[COMMON, PASMO],
    };
    (tables.iter().copied().flatten())
        .flat_map(|&(words, keyword)| words.split(' ').map(move |word| (word, keyword)))
}
