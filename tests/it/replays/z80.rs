//! Unit tests of Z80 code: `poke`, `set`, `call`, and what can be expected after them.

use super::assert_failures;
use crate::support::Folder;

/// The times are the CPC's published ones: `add hl,hl` and `ret` take 3 µs each, and `ldir` takes 6
/// for each byte but the last, which takes 5.
const ROUTINES: &str = " org &4000
main:   ld (seen),hl
        jr main
double: add hl,hl
        ret
copy:   ldir
        ret
shadow: exx
        scf
        ret
sleep:  halt
        ret
greet:  ld a,'!'
        jp &BB5A
leaky:  pop hl
        push hl
        push hl
        ret
seen:   dw 0
source: ds 8
target: ds 8";

fn routines() -> Folder {
    Folder::new().with("a.asm", ROUTINES)
}

#[test]
fn routines_are_called_with_their_inputs_and_timed() {
    let replay = r#"load a.asm
set HL = 21
call double
expect reg HL = 42
expect reg l > 41
expect reg cf != 1
expect time = 6 us
poke source = "ab",3
poke word source+3 = &1234,double
set hl = source
set de = target
set bc = 7
call copy within 1 frame
expect mem target = 97,"b",3,&34,&12
expect word target+5 = double
expect mem target+7 < 1
expect not mem target = 97,0
expect time = 44 µs
expect time = 0.044 ms
call sleep with interrupts
expect time <= 3400 us
call greet
expect text "!"
set de = 5
call shadow
expect reg de' = 5
expect reg CF = 1
"#;
    routines().with("a.replay", replay).run("test a.replay");
}

#[test]
fn the_program_goes_on_with_its_own_registers_after_a_call() {
    let replay = "load a.asm\nset hl = 7\nwait 1 frame\nset hl = 1\ncall double\nwait 1 frame\n\
        expect word seen = 7\ncall double\nset hl = 9\nwait word seen >= 9 within 1 frame\nexpect word seen = 9";
    routines().with("a.replay", replay).run("test a.replay");
}

#[test]
fn each_failure_says_what_the_routine_did() {
    assert_failures(
        routines(),
        "load a.asm",
        &[
            (
                "set a = 2\nexpect reg a >= 3",
                "expected A to be at least 3 (&03), but it is 2 (&02)",
            ),
            (
                "call double\nexpect time < 6 us",
                "to take less than 6 us, but it took 6 us",
            ),
            ("expect mem source = 0,1", "the bytes there are &00,&00"),
            ("expect time < 6 us", "no `call` comes before"),
            ("call main within 1 frame", "has not returned within"),
            ("call sleep within 1 frame", "with interrupts"),
            ("call leaky", "SP 2 bytes below"),
            ("call duble", "did you mean `double`?"),
            ("set a = 256", "A goes from 0 to 255"),
            ("set a = double", "which is not a value for A"),
            ("set q = 1", "`q` is not a register"),
            ("poke source < 1", "expected `=`"),
            ("poke &FFFF = 1,2", "go past &FFFF"),
            ("expect mem source < 1,2", "only `=` and `!=`"),
        ],
    );
}
