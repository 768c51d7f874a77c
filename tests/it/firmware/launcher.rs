//! From power-on to a program, and what is said when that cannot be.

use super::*;

fn hello() -> Program {
    program(r#"say "Hello""#)
}

fn binary(program: &Program) -> Vec<u8> {
    let name = amsdos::FileName::DISC;
    amsdos::binary(&name, program.origin, program.start(), &program.bytes).unwrap()
}

fn disc_with(name: &str, file: &[u8]) -> Disc {
    let mut disc = Disc::data_format();
    put(&mut disc, name, file);
    disc
}

fn check_state_after_run(mut bench: Bench, program: &Program) {
    bench.reach(program, "start");
    let (machine, cpu) = (&bench.machine, bench.machine.registers());
    let pairs = [cpu.sp, cpu.hl(), cpu.de(), cpu.bc(), cpu.bc2];
    assert_eq!(pairs, [0xBFFA, 0xABFF, 0x0040, 0xB0FF, 0x7F8D]);
    assert_eq!((cpu.im, cpu.iff1, machine.screen_mode()), (1, true, 1));
    assert!(!machine.motor_on() && !machine.memory().is_rom(0) && !machine.memory().is_rom(0xC000));
    assert_eq!(
        [0xBE7D, 0xBE7E, 0xA700].map(|it| machine.peek(it)),
        [0x00, 0xA7, 0]
    );
    for clear in [0x0200..0x4000, 0x4100..0xA600, 0xC000..0x10000] {
        assert!(machine.ram()[clear].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn disc_starts_in_the_state_that_run_leaves() {
    for model in Model::ALL {
        let bench = Bench::new(model, Firmware::own(model));
        check_state_after_run(bench.boot(disc_of(&hello())), &hello());
    }
}

#[test]
#[ignore]
fn amstrad_s_run_leaves_that_state_needs_roms() {
    let bench = Bench::new(Model::Cpc6128, amstrad(Model::Cpc6128));
    check_state_after_run(bench.boot(disc_of(&hello())), &hello());
}

#[test]
fn a_long_scattered_file_loads_whole_from_either_format() {
    let long = program("jp done\ntable: rept 12000,n\n dw n\n endr");
    for mut disc in [Disc::data_format(), Disc::system_format()] {
        for number in 0..40 {
            put(&mut disc, &format!("F{number}"), &[0; 1000]);
        }
        for number in [1, 7, 38] {
            amsdos::remove(&mut disc, &format!("F{number}").parse().unwrap()).unwrap();
        }
        put(&mut disc, "DISC.BIN", &binary(&long));
        let mut bench = Bench::own().boot(disc);
        bench.reach(&long, "start");
        assert!(bench.machine.ram()[0x4000..].starts_with(&long.bytes));
    }
}

#[test]
fn drive_b_serves_when_a_has_no_such_program() {
    for (in_a, drive) in [
        (None, 1),
        (Some(Disc::data_format()), 1),
        (Some(disc_of(&hello())), 0),
    ] {
        let mut bench = Bench::own();
        in_a.map(|disc| bench.machine.insert(Drive::A, disc));
        bench.machine.insert(Drive::B, disc_of(&hello()));
        bench.wait_for("Hello");
        assert_eq!(bench.machine.peek(0xA700), drive);
    }
}

#[test]
fn a_disc_starts_when_it_is_inserted() {
    let mut bench = Bench::own();
    bench.wait_for("There is no disc in the drive.");
    bench.wait(5 * SECOND);
    bench.machine.insert(Drive::A, Disc::unformatted());
    bench.wait_for("The disc in drive A is not formatted.");
    bench.machine.eject(Drive::A);
    bench.wait_for("There is no disc in the drive.");
    bench.machine.insert(Drive::A, Disc::data_format());
    bench.wait_for(">");
    bench.wait(5 * SECOND);
    assert_eq!(bench.listener.text, "");
    bench.machine.insert(Drive::A, disc_of(&hello()));
    bench.wait_for("Hello");
}

#[test]
fn without_disc_the_files_are_listed_and_one_can_be_named() {
    let mut disc = disc_with("GAME.BIN", &binary(&hello()));
    put(&mut disc, "READ.ME", b"text");
    for line in ["game\n", "run\"gamx\x08e\n", "RUN \"a:Game.bin\"\n"] {
        let mut bench = Bench::own().boot(disc.clone());
        bench.wait_for("There is no DISC in drive A.");
        bench.wait_for("GAME.BIN     READ.ME");
        bench.wait_for(">");
        for (wrong, answer) in [("game.\n", "no GAME in"), ("longer_name\n", "not the name")] {
            bench.type_text(wrong);
            bench.wait_for(answer);
            bench.wait_for(">");
        }
        bench.type_text(line);
        bench.wait_for("Hello");
    }
}

#[test]
fn what_cannot_run_is_explained() {
    let at =
        |load, entry| amsdos::binary(&amsdos::FileName::DISC, load, entry, &[0; 2000]).unwrap();
    let mut damaged = disc_with("DISC.BIN", &at(0x4000, 0x4000));
    damaged.set_crc_error(0, 0xC6, true);
    let cases = [
        (
            disc_with("DISC.BAS", b"10 END\r\n"),
            "DISC.BAS is not a plain binary",
        ),
        (disc_with("DISC", b""), "DISC is not a plain binary"),
        (
            disc_with("DISC.BIN", &at(0, 1)),
            "would load over the firmware",
        ),
        (
            disc_with("DISC.BIN", &at(0xA000, 1)),
            "would load over the firmware",
        ),
        (
            disc_with("DISC.BIN", &at(0x4000, 0)),
            "has no entry address",
        ),
        (
            disc_with("DISC.BIN", &at(0x4000, 1)[..900]),
            "DISC.BIN is cut short",
        ),
        (damaged, "The disc in drive A cannot be read"),
    ];
    for (disc, explanation) in cases {
        let mut bench = Bench::own().boot(disc);
        bench.wait_for(explanation);
        bench.wait_for(">");
    }
}

#[test]
fn a_disc_pulled_out_at_any_moment_starts_when_it_is_back() {
    for moment in (0..1500).step_by(97) {
        let mut bench = Bench::own().boot(disc_of(&hello()));
        bench.wait(moment * 1000);
        bench.machine.eject(Drive::A);
        bench.wait(3 * SECOND);
        bench.machine.insert(Drive::A, disc_of(&hello()));
        bench.wait_for("Hello");
    }
}

#[test]
fn a_missing_entry_stops_with_its_name() {
    let cases = [
        (Model::Cpc6128, "call &BCAA", "&BCAA SOUND QUEUE"),
        (Model::Cpc6128, "call &B915", "&B915 KL PROBE ROM"),
        (
            Model::Cpc6128,
            "di : ld sp,&8000 : call &BDF4",
            "&BDF4 KM SCAN KEYS",
        ),
        (Model::Cpc464, "call &BD3D", "&BD3D a routine of BASIC's"),
        (
            Model::Cpc6128,
            "call &BC77",
            "&BC77 CAS IN OPEN  which would read the tape",
        ),
    ];
    for (model, call, name) in cases {
        let mut bench = Bench::new(model, Firmware::own(model)).boot(disc_of(&program(call)));
        bench.wait_for(name);
        bench.wait(SECOND);
        let stop = bench.firmware.stop.unwrap();
        assert!((stop..stop + 3).contains(&bench.machine.registers().pc));
    }
}

#[test]
fn a_program_that_returns_keeps_its_screen_until_a_key() {
    let mut bench = Bench::own().boot(disc_of(&program(r#"say "Bye" : ret"#)));
    bench.wait_for("Bye");
    bench.wait(3 * SECOND);
    assert_eq!(bench.listener.text, "");
    bench.type_text(" ");
    bench.wait_for("Dédale firmware");
}

#[test]
fn control_shift_escape_resets() {
    let mut bench = Bench::own().boot(disc_of(&hello()));
    bench.wait_for("Hello");
    bench.hold(&[Key::CONTROL, Key::SHIFT, Key::ESC], 2);
    bench.wait_for("Loading DISC.BIN from drive A.");
}
