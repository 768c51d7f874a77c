//! Lists the assembler's keywords, with every spelling of each.

use super::Dialect;
use super::foreign::keywords::{self, Foreign};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keyword {
    Mnemonic(Mnemonic),
    Directive(Directive),
    Block(Block),
    Register(Register),
}

/// Mnemonics that take the same operands share a variant, which holds their part of the opcode.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mnemonic {
    /// A one-byte instruction with no operands.
    Plain(u8),
    /// An instruction with no operands whose opcode follows the prefix &ED.
    Extended(u8),
    Arithmetic(u8),
    Shift(u8),
    Bit(u8),
    Stack(u8),
    Inc,
    Dec,
    Ld,
    Ex,
    Jp,
    Jr,
    Djnz,
    Call,
    Ret,
    Rst,
    Im,
    In,
    Out,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Directive {
    Org,
    Equ,
    Defl,
    Let,
    Bytes,
    /// Emits bytes as `db` does, but sets bit 7 of each string's last character.
    TerminatedBytes,
    Words,
    Space,
    Align,
    Include,
    Incbin,
    Palette,
    Picture,
    PackedPicture,
    Song,
    Font,
    Assert,
    Error,
    Limit,
    Run,
    End,
    Code,
    NoCode,
    Local,
    Ignored,
    Foreign(Foreign),
}

/// The keywords that open, divide and close a block of statements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Block {
    If,
    IfNot,
    IfDefined,
    IfUndefined,
    ElseIf,
    Else,
    EndIf,
    Switch,
    Case,
    Default,
    Break,
    EndSwitch,
    Macro,
    /// A counted loop, with its counter's first value: 0 for pasmo's `rept`, and 1 for rasm's
    /// `repeat`.
    Repeat(u8),
    While,
    /// Pasmo's `proc`, whose body is assembled once, with its `local` names.
    Procedure,
    /// The end of a macro or of a loop.
    EndBody,
}

/// The opcode prefix that selects IX in place of HL.
pub const IX: u8 = 0xDD;
/// The opcode prefix that selects IY in place of HL.
pub const IY: u8 = 0xFD;

/// `Byte` and `Pair` hold the register's number in opcodes, and the prefix, if any, that turns H, L
/// or HL into an index register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Register {
    Byte(u8, Option<u8>),
    Pair(u8, Option<u8>),
    Af,
    ShadowAf,
    I,
    R,
}

use {Block as B, Directive as D, Mnemonic as M, Register as R};

#[rustfmt::skip]
const MNEMONICS: &[(&str, Mnemonic)] = &[
    ("nop", M::Plain(0x00)), ("halt", M::Plain(0x76)), ("exx", M::Plain(0xD9)),
    ("rlca", M::Plain(0x07)), ("rrca", M::Plain(0x0F)), ("rla", M::Plain(0x17)), ("rra", M::Plain(0x1F)),
    ("daa", M::Plain(0x27)), ("cpl", M::Plain(0x2F)), ("scf", M::Plain(0x37)), ("ccf", M::Plain(0x3F)),
    ("di", M::Plain(0xF3)), ("ei", M::Plain(0xFB)),
    ("neg", M::Extended(0x44)), ("retn", M::Extended(0x45)), ("reti", M::Extended(0x4D)),
    ("rrd", M::Extended(0x67)), ("rld", M::Extended(0x6F)),
    ("ldi", M::Extended(0xA0)), ("cpi", M::Extended(0xA1)), ("ini", M::Extended(0xA2)), ("outi", M::Extended(0xA3)),
    ("ldd", M::Extended(0xA8)), ("cpd", M::Extended(0xA9)), ("ind", M::Extended(0xAA)), ("outd", M::Extended(0xAB)),
    ("ldir", M::Extended(0xB0)), ("cpir", M::Extended(0xB1)), ("inir", M::Extended(0xB2)), ("otir", M::Extended(0xB3)),
    ("lddr", M::Extended(0xB8)), ("cpdr", M::Extended(0xB9)), ("indr", M::Extended(0xBA)), ("otdr", M::Extended(0xBB)),
    ("add", M::Arithmetic(0)), ("adc", M::Arithmetic(1)), ("sub", M::Arithmetic(2)), ("sbc", M::Arithmetic(3)),
    ("and", M::Arithmetic(4)), ("xor", M::Arithmetic(5)), ("or", M::Arithmetic(6)), ("cp", M::Arithmetic(7)),
    ("rlc", M::Shift(0)), ("rrc", M::Shift(1)), ("rl", M::Shift(2)), ("rr", M::Shift(3)),
    ("sla", M::Shift(4)), ("sra", M::Shift(5)), ("sll sli sl1", M::Shift(6)), ("srl", M::Shift(7)),
    ("bit", M::Bit(0x40)), ("res", M::Bit(0x80)), ("set", M::Bit(0xC0)),
    ("pop", M::Stack(0xC1)), ("push", M::Stack(0xC5)),
    ("inc", M::Inc), ("dec", M::Dec), ("ld", M::Ld), ("ex", M::Ex),
    ("jp", M::Jp), ("jr", M::Jr), ("djnz", M::Djnz), ("call", M::Call), ("ret", M::Ret), ("rst", M::Rst),
    ("im", M::Im), ("in", M::In), ("out", M::Out),
];

#[rustfmt::skip]
const DIRECTIVES: &[(&str, Directive)] = &[
    ("org", D::Org), ("equ", D::Equ), ("defl", D::Defl), ("let", D::Let),
    ("db defb dm defm byte text", D::Bytes), ("str", D::TerminatedBytes), ("dw defw word", D::Words),
    ("ds defs rmem", D::Space), ("align", D::Align),
    ("include read", D::Include), ("incbin", D::Incbin),
    ("defpal", D::Palette), ("incpic", D::Picture), ("incpacked", D::PackedPicture),
    ("incsong", D::Song), ("deffont", D::Font),
    ("assert", D::Assert), ("error fail", D::Error), ("limit", D::Limit),
    ("run ent", D::Run), ("end", D::End), ("code", D::Code), ("nocode", D::NoCode),
    ("local", D::Local), ("list nolist", D::Ignored),
];

#[rustfmt::skip]
const BLOCKS: &[(&str, Block)] = &[
    ("if", B::If), ("ifnot", B::IfNot), ("ifdef", B::IfDefined), ("ifndef", B::IfUndefined),
    ("elseif", B::ElseIf), ("else", B::Else), ("endif", B::EndIf),
    ("macro", B::Macro), ("rept", B::Repeat(0)), ("repeat", B::Repeat(1)), ("while", B::While),
    ("endm mend endr rend wend", B::EndBody),
];

#[rustfmt::skip]
const REGISTERS: &[(&str, Register)] = &[
    ("b", R::Byte(0, None)), ("c", R::Byte(1, None)), ("d", R::Byte(2, None)), ("e", R::Byte(3, None)),
    ("h", R::Byte(4, None)), ("l", R::Byte(5, None)), ("a", R::Byte(7, None)),
    ("ixh hx xh", R::Byte(4, Some(IX))), ("ixl lx xl", R::Byte(5, Some(IX))),
    ("iyh hy yh", R::Byte(4, Some(IY))), ("iyl ly yl", R::Byte(5, Some(IY))),
    ("bc", R::Pair(0, None)), ("de", R::Pair(1, None)), ("hl", R::Pair(2, None)), ("sp", R::Pair(3, None)),
    ("ix", R::Pair(2, Some(IX))), ("iy", R::Pair(2, Some(IY))),
    ("af", R::Af), ("af'", R::ShadowAf), ("i", R::I), ("r", R::R),
];

/// Every spelling of every keyword of dedale's own dialect.
pub fn all() -> impl Iterator<Item = (&'static str, Keyword)> {
    fn spelt<T: Copy>(
        table: &'static [(&str, T)],
        kind: fn(T) -> Keyword,
    ) -> impl Iterator<Item = (&'static str, Keyword)> {
        (table.iter())
            .flat_map(move |&(words, meaning)| words.split(' ').map(move |w| (w, kind(meaning))))
    }
    spelt(MNEMONICS, Keyword::Mnemonic)
        .chain(spelt(DIRECTIVES, Keyword::Directive))
        .chain(spelt(BLOCKS, Keyword::Block))
        .chain(spelt(REGISTERS, Keyword::Register))
}

/// Every spelling of every keyword of a dialect.
pub fn of(dialect: Dialect) -> impl Iterator<Item = (&'static str, Keyword)> {
    let is_kept = move |(_, keyword): &(&str, Keyword)| {
        !dialect.is_foreign() || matches!(keyword, Keyword::Mnemonic(_) | Keyword::Register(_))
    };
    all().filter(is_kept).chain(keywords::of(dialect))
}

impl Keyword {
    /// Whether this keyword is a complete statement by itself. If so, `word:` is that statement
    /// followed by a separator, and not a label.
    pub fn stands_alone(self) -> bool {
        matches!(
            self,
            Self::Mnemonic(M::Plain(_) | M::Extended(_) | M::Ret)
                | Self::Block(
                    B::Else | B::EndIf | B::EndBody | B::Default | B::Break | B::EndSwitch
                )
        )
    }
}
