//! Cases under other rules than the courses' own, however awkward their boards and names.

use battleship_core::{Class, Rules, RulesSpec, Touching, TurnRule};
use battleship_marking::generate::Recipe;
use battleship_marking::{Case, Course, FaultKind, Strictness, Version};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each could be taken for a mark, a column, another name or a word of the game.
const NAMES: [&str; 16] = [
    "U-Boat",
    "Error",
    "Fox",
    "Hit",
    "Miss",
    "Ship",
    "Gunboat",
    "Boat",
    "Type45",
    "Draw",
    "A",
    "Player",
    "Winner",
    "Invalid",
    "Keşif",
    "Corvette-of-the-Northern-Fleet",
];

fn random_version(course: Course, rng: &mut ChaCha8Rng) -> Version {
    std::iter::repeat_with(|| {
        let [rows, columns] =
            [(); 2].map(|()| *[2, 3, 4, 5, 7, 9, 10, 11, 14, 26].choose(rng).unwrap());
        let mut names = NAMES;
        names.shuffle(rng);
        let fleet = names.into_iter().take(rng.random_range(1..5));
        let fleet =
            fleet.map(|name| Class::new(name, rng.random_range(1..5), rng.random_range(1..4)));
        let mut spec = RulesSpec::new(rows, columns, fleet.collect());
        spec.touching =
            *[Touching::Allowed, Touching::Corners, Touching::Never].choose(rng).unwrap();
        spec.turn = *[TurnRule::OneShot, TurnRule::AgainOnHit].choose(rng).unwrap();
        spec.finish_round = rng.random();
        Version::new(course, &Rules::new(spec).ok()?).ok()
    })
    .flatten()
    .next()
    .unwrap()
}

fn cases(version: &Version) -> Vec<Case> {
    let recipe = Recipe::new(version.clone(), 1);
    Vec::from_iter((0..recipe.kinds()).map(|index| recipe.case(index)))
}

fn faults(case: &Case, output: &str) -> Vec<FaultKind> {
    case.diagnose(output.as_bytes(), Strictness::Lenient).iter().map(|it| it.fault).collect()
}

fn version(course: Course, toml: &str) -> Version {
    Version::new(course, &Rules::from_toml(toml.as_bytes()).unwrap()).unwrap()
}

#[test]
fn under_any_rules_every_fact_of_an_output_is_read() {
    let (mut rng, mut failures) = (ChaCha8Rng::seed_from_u64(1), String::new());
    for course in Course::ALL.repeat(6) {
        let version = random_version(course, &mut rng);
        let cases = cases(&version);
        assert!(cases.len() >= 8, "{version:?}");
        let hit = if course == Course::Referee { " X" } else { " !" };
        let failure = cases.iter().find_map(|case| {
            // The right text passes unread, and a comparison of text alone would name no fact.
            let right = case.expected();
            let spaced = faults(case, &right.replace('\t', " "));
            let as_hit = |line: &str| match line.starts_with(|it: char| it.is_ascii_digit()) {
                true => line.replace(" O", hit),
                false => line.into(),
            };
            let wrong = String::from_iter(right.split_inclusive('\n').map(as_hit));
            let marked = faults(case, &wrong);
            let is_read = spaced.iter().all(|&it| it == FaultKind::WhiteSpace)
                && (wrong == right || !case.name.ends_with("wins") || marked == [FaultKind::Board]);
            (!is_read).then(|| format!("{}: {spaced:?}, {marked:?}", case.name))
        });
        failures.extend(failure.map(|it| format!("{it} under\n{}\n", version.rules().to_toml())));
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn each_changed_rule_gets_a_case_and_each_dropped_rule_loses_its_own() {
    let board = "rows = 8\ncolumns = 12\nfleet = [{ name = 'Junk', length = 3, count = 2 }, { name = 'Raft', length = 2 }]";
    for (course, rules, gained, lost) in [
        (Course::Referee, "finish_round = false", "no-last-turn", "draw"),
        (
            Course::Referee,
            "turn = 'again-on-hit'\nfinish_round = true",
            "run-of-hits",
            "no-last-turn",
        ),
        (Course::Referee, "touching = 'never'", "ships-corner-to-corner", "touching-ships"),
        (Course::Referee, "touching = 'never'", "ships-side-by-side", "ships-meeting-at-a-corner"),
        (
            Course::Referee,
            "touching = 'corners'",
            "ships-meeting-at-a-corner",
            "ships-corner-to-corner",
        ),
        (Course::Ultimate, "turn = 'one-shot'", "hits-pass-the-turn", "place-side-by-side"),
        (Course::Ultimate, "turn = 'again-on-hit'", "place-one-too-many", "hits-pass-the-turn"),
        (Course::Ultimate, "touching = 'never'", "place-corner-to-corner", "touching-ships"),
        (Course::Ultimate, "touching = 'corners'", "place-side-by-side", "place-corner-to-corner"),
        (Course::Ultimate, "touching = 'corners'", "ships-meeting-at-a-corner", "touching-ships"),
    ] {
        let names = Vec::from_iter(
            cases(&version(course, &format!("{rules}\n{board}"))).into_iter().map(|it| it.name),
        );
        assert!(
            names.len() >= 31 && names.contains(&gained.into()) && !names.contains(&lost.into()),
            "{rules}: {names:?}"
        );
    }
}

#[test]
fn a_case_keeps_its_rules_on_the_way_to_a_site() {
    for course in Course::ALL {
        let version =
            version(course, "rows = 6\ncolumns = 7\nfleet = [{ name = 'Junk', length = 3 }]");
        let case = Recipe::new(version.clone(), 1).case(0);
        let sent: Case = serde_json::from_str(&serde_json::to_string(&case).unwrap()).unwrap();
        assert_eq!((sent.version(), sent.expected()), (version, case.expected()));
    }
}

#[test]
fn a_board_of_the_usual_size_is_a_wrong_fact_and_no_slip_of_wording() {
    let rules = "rows = 10\ncolumns = 14\nfleet = [{ name = 'Junk', length = 3 }]";
    let case = Recipe::new(version(Course::Referee, rules), 1).case(0);
    let narrow = |line: &str| match line.starts_with(|it: char| it.is_ascii_digit()) {
        true => Vec::from_iter(line.split('\t').map(|half| &half[..half.len().min(21)])).join("\t"),
        false => line.replace("10x14", "10x10"),
    };
    let output = Vec::from_iter(case.expected().split('\n').map(narrow)).join("\n");
    let findings = case.diagnose(output.as_bytes(), Strictness::Lenient);
    assert_eq!(
        Vec::from_iter(findings.iter().map(|it| &*it.message)),
        [
            "row 1 must be its number and 14 cells, for each board",
            "the board has 10 rows and 14 columns, but is called 10x10"
        ]
    );
}
