//! The table of the console's commands, and the help and the completion that come from it.

use super::{Reply, breakpoints, execution, first_word, inspection, lines, memory};
use crate::cpc::{Key, REGISTERS};
use crate::debug::Debugger;
use crate::diagnostic::Diagnostic;
use crate::files;

pub struct Command {
    pub name: &'static str,
    /// The length of the command's shortest abbreviation.
    letters: usize,
    pub arguments: &'static str,
    summary: &'static str,
    pub run: fn(&mut Debugger, &str) -> Reply,
    /// The rest of what `help COMMAND` says.
    details: &'static str,
    /// The keywords that its arguments may hold.
    keywords: &'static [&'static str],
}

const fn command(
    name: &'static str,
    letters: usize,
    arguments: &'static str,
    summary: &'static str,
    run: fn(&mut Debugger, &str) -> Reply,
    details: &'static str,
    keywords: &'static [&'static str],
) -> Command {
    Command {
        name,
        letters,
        arguments,
        summary,
        run,
        details,
        keywords,
    }
}

const PLACES: &[&str] = &["raster", "interrupt", "rule", "room", "if"];
const TIMES: &[&str] = &["us", "frames", "s"];

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command("break", 1, "[PLACE [if TEST]]", "set a breakpoint; alone, list them", breakpoints::add, "\
break draw              before that instruction, while its own code is mapped there
break &4000             whatever is mapped there
break 5:&4000           only while block 5 of RAM is
break draw,&100         before any instruction in 256 bytes
break game.asm:12       a line of Z80 source, or a script's rule, effect or room
break raster 100 20     at line 100 of the frame, 20 us into it
break interrupt         at the handler's first instruction
break rule              when any rule of the script fires
break room cellar       on a move to that room; with no name, to any
break draw if b == 2    only when the test holds", PLACES),
    command("tbreak", 2, "PLACE [if TEST]", "set a breakpoint that goes after its first stop", breakpoints::add_temporary,
        "It takes the same places as `break`.", PLACES),
    command("watch", 1, "[read|access] WHAT [if TEST]", "stop after a write, a read or either", breakpoints::watch, "\
watch score,2             a write to either of two bytes
watch read 4:&4000        a read, while block 4 of RAM is mapped there
watch port &7F            a write to any port with that high byte
watch lives               a change of a script's variable
watch &C000 if value > 0  `value` is the byte that was read or written", &["read", "access", "port", "if"]),
    command("delete", 3, "[N...]", "remove these breakpoints, or all", breakpoints::delete, "`break` lists their numbers.", &[]),
    command("disable", 5, "[N...]", "keep these breakpoints, or all, from stopping", breakpoints::switch::<false>, "`enable` undoes it.", &[]),
    command("enable", 1, "[N...]", "let them stop again", breakpoints::switch::<true>, "With no number, it enables all.", &[]),
    command("continue", 1, "[TIME]", "run to a breakpoint, to the end of the input, or for 10 s", execution::resume,
        "A time is `200 us`, `3 frames` or `1.5 s`.", TIMES),
    command("step", 1, "[script] [N]", "run an instruction, into calls and interrupts", execution::step, "\
It runs one round of an `ldir`.
`step script` runs to the next line of the script, into the rules that a line calls.", &["script"]),
    command("next", 1, "[script] [N]", "run an instruction, over calls and interrupts", execution::next, "\
It runs all the rounds of an `ldir` or the like.
`next script` runs to the next line of the script, over the rules that a line calls.", &["script"]),
    command("finish", 1, "[script]", "run until this routine returns", execution::finish,
        "`finish script` runs to the first line of the script after this rule.", &["script"]),
    command("until", 1, "[PLACE [if TEST]]", "run to a place, or to the instruction below this one", execution::until, "\
It takes the same places as `break`, and other breakpoints still stop it.
Alone, at the jump that closes a loop, it runs the rest of the loop.", PLACES),
    command("back", 2, "[MOVE|write ADDRESS]", "make a move backwards, or go to before the last write", execution::back, "\
back 3             three instructions
back next          over calls; `back next script` goes by the script's lines
back finish        to the call that led here
back continue      to the last breakpoint
back until draw    to the last time at that place
back write score   to just before the last write there, or to a script's variable's last change", &["step", "next", "finish", "continue", "until", "write", "script"]),
    command(">", 1, "TEXT", "type a line, and run to the next prompt", execution::line, "The breakpoints are armed meanwhile.", &[]),
    command("type", 1, "TEXT", "type a text", execution::type_text, "It has no quotes. \\n is Return, and \\\\ a backslash.", &[]),
    command("key", 1, "NAME...", "press keys together", execution::key, "The names are those of replays, as in `key CONTROL C`.", &[]),
    command("set", 3, "WHAT = VALUE", "change a register, a flag, memory or a script's variable", execution::set, "\
set hl = &8000      also ixh, a', im, iff, and the flags sf, zf, hf, pf, nf, cf
set [score] = 1     a byte; `word[score]` is two
set lives = 3       a script's variable
What was recorded after this moment is forgotten.", &[]),
    command("print", 1, "EXPRESSION", "show a value", inspection::print, "\
An expression has the assembler's numbers and operators, registers, flags, symbols, a script's
variables, [ADDRESS], word[ADDRESS], the raster's `line`, and `time` in us.
A script's object or text variable may also be given, alone.", &[]),
    command("stack", 3, "", "show the calls that led here", inspection::stack, "A script's rules are among them.", &[]),
    command("trace", 2, "[N]", "show the last instructions that ran, 20 by default", inspection::trace,
        "Each has how many microseconds ago it began, and the registers before it.", &[]),
    command("list", 1, "[ADDRESS|FILE:LINE]", "show the source", inspection::list, "Alone, it shows the lines around the last stop.", &[]),
    command("disassemble", 1, "[ADDRESS[,COUNT]]", "show instructions", inspection::disassemble,
        "Each has its microseconds: two figures if it may or may not jump or repeat.", &[]),
    command("memory", 1, "[BLOCK:]ADDRESS[,LENGTH]", "show memory", memory::show,
        "It shows what the Z80 would read or, as in `memory 5:&4000`, a 16K block of RAM.", &[]),
    command("find", 4, "BYTE,...", "search all the RAM", memory::find, "\
find \"GAME OVER\"      a text
find &CD, word draw   a byte, then two
find &3E, ?, &32      `?` is any byte", &["word"]),
    command("save", 2, "FILE [[BLOCK:]ADDRESS,LENGTH]", "write memory to a file, or the machine to a .sna", memory::save,
        "The bytes have no header. It replaces only a file that dedale wrote.", &[]),
    command("load", 2, "FILE [[BLOCK:]ADDRESS]", "read a file into memory", memory::load,
        "An AMSDOS header is left out, and gives the address if you do not.", &[]),
    command("registers", 1, "", "show the Z80, the raster and the time", inspection::registers, "`set` changes them.", &[]),
    command("chips", 2, "[NAME]", "show the other chips", inspection::chips, "The start of a name is enough.", &["crtc", "gate", "banking", "psg", "ppi", "fdc"]),
    command("game", 1, "", "show the room, the variables and the things at hand", inspection::game, "`print OBJECT` shows where any other is.", &[]),
    command("screen", 2, "[FILE.png]", "show the screen's text, or save its picture", inspection::screen, "The picture is new as far as the beam has come.", &[]),
    command("profile", 3, "[worst] [TIME]", "show the microseconds of each routine", inspection::profile, "\
It measures the last run, or the last TIME.
With `worst`, it measures only the frame of that time that spent the least in `halt`.", &["worst", "us", "frames", "s"]),
    command("help", 1, "[COMMAND]", "show this list, or explain a command", help, "Most commands may be cut to their first letters.", &[]),
];

impl Command {
    /// Finds a command by its name, or by an abbreviation of it.
    pub fn named(word: &str) -> Result<&'static Self, Diagnostic> {
        let is_meant = |it: &&Self| word.len() >= it.letters && it.name.starts_with(word);
        COMMANDS.iter().find(is_meant).ok_or_else(|| {
            Diagnostic::error("unknown-command", format!("`{word}` is not a command"))
                .hint("`help` lists them")
                .suggest(word, COMMANDS.iter().map(|it| it.name))
        })
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments)
            .trim_end()
            .into()
    }
}

fn help(_: &mut Debugger, name: &str) -> Reply {
    if name.is_empty() {
        let row = |it: &Command| format!("{:35} {}", it.usage(), it.summary);
        let last = "`help COMMAND` explains one.".to_owned();
        return Ok(lines(COMMANDS.iter().map(row).chain([last])));
    }
    let command = Command::named(name)?;
    let mut head = format!("{}: {}", command.usage(), command.summary);
    if command.letters < command.name.len() {
        head += &format!(". For short, `{}`", &command.name[..command.letters]);
    }
    let details = command.details.lines().map(|line| format!("  {line}"));
    Ok(lines([head].into_iter().chain(details)))
}

/// Lists the words that could complete the end of a line. Returns them in order, after the offset in
/// `line` of the part that they replace.
pub fn complete(debugger: &Debugger, line: &str) -> (usize, Vec<String>) {
    let before = line.trim_end_matches(|it: char| it.is_alphanumeric() || "_.'".contains(it));
    let (symbols, typed) = (&debugger.symbols, line[before.len()..].to_lowercase());
    let mut words: Vec<String> = Vec::new();
    match Command::named(first_word(before.trim()).0) {
        Ok(command) if command.name == "key" => words.extend(Key::all().map(|it| it.name().into())),
        Ok(command) if matches!(command.name, ">" | "type") => {}
        Ok(command) if command.name != "help" => {
            words.extend(command.keywords.iter().map(|&it| it.into()));
            let takes = |kinds: &[&str]| kinds.iter().any(|it| command.arguments.contains(it));
            // An engine has thousands of symbols, so they wait for a first letter.
            if takes(&["PLACE", "WHAT", "ADDRESS", "EXPRESSION", "BYTE"]) && !typed.is_empty() {
                words.extend(REGISTERS.iter().map(|it| it.name.into()));
                words.extend(symbols.all_names().map(String::from));
            }
            if takes(&["PLACE", "FILE:LINE"]) {
                let names = symbols
                    .sources()
                    .iter()
                    .map(|it| files::file_name(it.path()));
                words.extend(names.map(|it| format!("{}:", it.display())));
            }
        }
        Err(_) if !before.trim().is_empty() => {}
        _ => words.extend(COMMANDS.iter().map(|it| it.name.into())),
    }
    words.retain(|word| word.to_lowercase().starts_with(&typed));
    words.sort();
    words.dedup();
    (before.len(), words)
}
