//! What a teacher gives beside the cases: a scheme, a grade book, a worksheet, or a student's program.

#![no_main]

use std::sync::LazyLock;

use battleship_marking::book::{GradeBook, Identity, Worksheet, Written};
use battleship_marking::{Course, Inspection, PythonProgram, Scheme};

static SCHEME: LazyLock<Scheme> = LazyLock::new(|| {
    let toml = include_bytes!("../../tests/fixtures/release-4/scheme.toml");
    Scheme::from_toml(Course::Referee, toml).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _refused = Scheme::from_toml(Course::Referee, bytes).map(|scheme| scheme.deadline());
    let _refused = Written::read(bytes);
    let ada = [&Identity::called("ada", &[])];
    let _refused = GradeBook::read(bytes).map(|it| it.entries(&ada, &Written::default(), &SCHEME));
    if let (Ok(sheet), Some(deadline)) = (Worksheet::read(bytes), SCHEME.deadline()) {
        let _refused = sheet.add_times(&ada, &mut [Default::default()], &deadline);
    }
    if let Ok(program) = PythonProgram::at([("hw.py", bytes)], "hw.py") {
        Inspection::new(&Default::default(), Some(&program), None, &SCHEME);
    }
});
