// What the page is told and may ask. Made from the Rust types by
// `UPDATE_TYPES=1 cargo test --workspace --test page_types`.

export type Action = { "type": "check-clock" } | { "type": "obey", request: TicketedCommand, } | { "type": "count-hint", played: number, } | { "type": "move-bot", memories: Array<StoredGame>, };

export type Added = { workspace: Workspace,
/**
 * The names under which the files were taken in.
 */
taken: Array<string>,
/**
 * Those that neither are Python nor could be a program's input.
 */
left_out: Array<string>, };

/**
 * What a program may use on one case. Sizes are in bytes.
 */
export type Allowance = { seconds: number, memory: number,
/**
 * Standard output, and the course's output file.
 */
output: number,
/**
 * Standard error.
 */
log: number,
/**
 * Any other file.
 */
file: number, };

/**
 * A cell that a teacher may type in.
 */
export type BookField = { title: string,
/**
 * What it is out of, if it has the points of a manual part.
 */
out_of: number | null, text: string,
/**
 * Why that text does not count.
 */
mistake: string | null, };

/**
 * The page stores it, so later releases must go on reading it.
 */
export type BookFile = { file: NamedFile,
/**
 * Which cells are ours, as `grade` keeps it beside the book.
 */
record: NamedFile | null, };

/**
 * Files, end to end in one blob. The page stores it, so later releases must go on reading it.
 */
export type Bundle = {
/**
 * The path and the size of each.
 */
files: Array<[string, number]>,
/**
 * It comes beside the request, and this is its place among those that do.
 */
blob: Blob, };

/**
 * A value for each side, indexed by [`Side`].
 */
export type BySide<T> = {
/**
 * Player 1's.
 */
one: T,
/**
 * Player 2's.
 */
two: T, };

export type Call = { "type": "page", request: Request, game: StoredGame | null, memories: Array<StoredGame>, } | { "type": "begin", terms: NewGame, } | { "type": "look", game: StoredGame, since: number, } | { "type": "change", game: StoredGame, action: Action, } | { "type": "hint", game: StoredGame, } | { "type": "record", game: StoredGame, };

export type CallResult = { "type": "page", "answer": Response } | { "type": "begin", "answer": StoredGame } | { "type": "look", "answer": Snapshot } | { "type": "change", "answer": Array<StoredGame> } | { "type": "hint", "answer": Hint } | { "type": "record", "answer": string };

export type CaseChoice = { "type": "named", name: string, } | { "type": "own", typed: string, };

/**
 * All that a program is given for one run.
 */
export type CaseInput = { name: string,
/**
 * Whether it is a case's first run, and not an experiment.
 */
is_first: boolean,
/**
 * The text to run in place of the program's own file.
 */
program: string | null, arguments: Array<string>, files: Array<[string, Array<number>]>, stdin: string, output_name: string,
/**
 * What the output file holds before the run.
 */
old_output: string | null, allowance: Allowance, };

export type CaseMark = { name: string, purpose: string, grade: Grade,
/**
 * Its worst fault in a few words, or nothing if it passed.
 */
why: string,
/**
 * What it earns and what it is worth, if there is a total.
 */
points: [number, number] | null, };

export type CaseView = {
/**
 * Its inputs, and then the right output.
 */
files: Array<NamedFile>, zip: NamedFile,
/**
 * What follows the program's name in the command that runs it.
 */
command: string,
/**
 * For Battle of Ships.
 */
report: FileReport | null,
/**
 * For Ultimate: the opening, and then the answer to each line.
 */
exchanges: Array<Exchange>, };

/**
 * A cell of the largest board. [`Rules::contains`](crate::Rules::contains) says whether a given
 * board has it. Cells sort in reading order.
 */
export type Cell = string;

export type Changes = { points_before: number, mended: Array<string>,
/**
 * These may have been hidden behind a fault that is now mended.
 */
new: Array<string>,
/**
 * The cases that were right, and no longer are.
 */
broken: Array<string>, };

export type Checked = {
/**
 * For each ship, why it cannot lie where it does beside those before it.
 */
faults: Array<string | null>, };

/**
 * Ships of one name and length, which are interchangeable.
 */
export type Class = {
/**
 * The name, such as `Patrol Boat`.
 */
name: string,
/**
 * The cells that each ship covers.
 */
length: number,
/**
 * The number of ships.
 */
count: number, };

/**
 * The page stores it, so later releases must go on reading it.
 */
export type ClassInputs = {
/**
 * A later one adds students, or takes their place.
 */
submissions: Array<Bundle>, cases: Bundle, scheme: NamedFile | null, template: NamedFile | null, book: BookFile | null, worksheet: BookFile | null,
/**
 * For each student by name, since the book was last downloaded.
 */
typed: [string, [string, string][]][], is_strict: boolean,
/**
 * For each case.
 */
seconds: number, };

export type ClassRequest = { "type": "sort" } & Bundle | { "type": "open" } & ClassInputs | { "type": "checksums", student: number, } | { "type": "begin-runs", student: number, } | { "type": "end-runs" } | { "type": "count" } & Marked | { "type": "summary" } | { "type": "take-book" } | { "type": "take-worksheet" } | { "type": "document", path: string, } | { "type": "view" } & Marked | { "type": "type", student: number, cells: Array<[string, string]>, } | { "type": "begin-reports" } | { "type": "report" } & Marked | { "type": "end-reports" };

export type ClassResponse = { "type": "sort", "answer": Sorted } | { "type": "open", "answer": OpenedClass } | { "type": "checksums", "answer": [string, string] | null } | { "type": "begin-runs", "answer": Plan } | { "type": "end-runs", "answer": StoredMarks } | { "type": "count", "answer": ClassRow } | { "type": "summary", "answer": ClassSummary } | { "type": "take-book", "answer": BookFile } | { "type": "take-worksheet", "answer": BookFile } | { "type": "document", "answer": NamedFile } | { "type": "view", "answer": StudentView } | { "type": "type", "answer": null } | { "type": "begin-reports", "answer": null } | { "type": "report", "answer": string } | { "type": "end-reports", "answer": ReportEnds };

export type ClassRow = { points: string,
/**
 * Whether the points are their whole mark.
 */
is_final: boolean,
/**
 * How many cases they passed, if they are marked.
 */
passed: number | null,
/**
 * Their main fault, or why they are not marked.
 */
reason: string, hand_in: string, days_late: number,
/**
 * Whether something that is typed for them is wrong, and so does not count.
 */
has_mistake: boolean, };

/**
 * The class as a whole, in sentences.
 */
export type ClassSummary = { warnings: Array<string>, lines: Array<string>,
/**
 * How the books differ from those that were last given or downloaded.
 */
changes: Array<string>, };

export type Course = "referee" | "ultimate";

export type Daily = { rules: Rules, shots: Array<Shot>, wrecks: Array<Ship>,
/**
 * For a review, once the fleet is sunk.
 */
record: string | null, };

export type DailyShots = {
/**
 * The player's own date, in days since 1970.
 */
day: number, cells: Array<Cell>, };

export type Deduction = {
/**
 * There are none without a total.
 */
points: string | null, reason: string, note: string | null, cases: Array<string>,
/**
 * What is wrong in the first of the cases, or in the source.
 */
text: string | null,
/**
 * The file and the line of the code that is to blame.
 */
code: [string, number] | null, example: Diagnosis | null, stderr: Array<string>, };

export type Diagnosis = { title: string, text: string, hint: string | null,
/**
 * The input that led there.
 */
input: Array<string>,
/**
 * The line of the output, from 1.
 */
line: number | null,
/**
 * Whether it is a matter of presentation, and not a wrong fact.
 */
habit: boolean,
/**
 * How many moves or lines of the case had been read by then.
 */
step: number | null, screens: Screens | null,
/**
 * The line of the program, in a sentence.
 */
source: string | null,
/**
 * Its file and its number.
 */
code: [string, number] | null, smallest: SmallestInput | null, elsewhere: Array<Diagnosis>, };

/**
 * The way a ship runs from its top-left cell. `!direction` is the other way.
 */
export type Direction = "right" | "down";

export type Draft = { rules: RulesChoice, ships: Array<NamedShip>, };

/**
 * What happens to a game with no command from a page.
 */
export type Duty = { "type": "move-bot" } | { "type": "check-clock", after: number, };

/**
 * How a game ended.
 */
export type Ending = { "kind": "fleet-sunk", winner: Side, } | { "kind": "draw" } | { "kind": "resigned", winner: Side, } | { "kind": "out-of-time", winner: Side, } | { "kind": "forfeit", winner: Side,
/**
 * The kind of fault.
 */
cause: ForfeitCause,
/**
 * What exactly happened, in printable text.
 */
detail: string, };

export type EndingShape = { winner: Side | null,
/**
 * Whether the last shot ended it.
 */
by_shot: boolean, to_player: BySide<EndingWords>, to_others: EndingWords, };

export type EndingWords = { headline: string, detail: string, };

export type Exchange = { typed: string | null, printed: string, };

export type FileReport = {
/**
 * What each file was taken for.
 */
slots: Array<Slot | null>,
/**
 * For each file, what the student should know of that.
 */
remarks: Array<Remark | null>,
/**
 * The boards and moves that no file supplies.
 */
missing: Array<Slot>, faults: Array<QuotedFault>, fault_count: number,
/**
 * Withheld while a file is missing or in doubt, as is `game`.
 */
output: Output | null, game: Replay | null,
/**
 * What is wrong with the student's own output, if they gave it.
 */
diagnoses: Array<Diagnosis> | null, };

/**
 * The kinds of fault that lose a bot its game.
 */
export type ForfeitCause = "timeout" | "crash" | "out-of-memory" | "illegal-fleet" | "repeated-shot" | "off-board-shot" | "wrong-shot-count" | "broken-json" | "endless-line" | "log-flood" | "refusal";

export type GameEvent = { number: number, by: Side, shots: Array<Shot>, };

export type Grade = "passed" | "white-space" | "failed";

export type HeatMap = { title: string, odds: Array<Array<number>>, labels: Array<Array<string>>, };

export type Hint = {
/**
 * How many events there were, since the game may have gone on.
 */
played: number, position: Position,
/**
 * The best shot or volley, what is said of it, and the other squares that this speaks of.
 */
cells: Array<Cell>, text: string, squares: Array<Cell>, };

/**
 * Taking up an invitation.
 */
export type Join = { id: string, invitation: string, name: string,
/**
 * With this, a guest whose answer was lost can ask again and get the same token.
 */
nonce: string | null, };

export type JudgedShot = { number: number, event: number, by: Side, shot: Shot, percent: string, advised: Cell, verdict: string, fault: boolean, why: string,
/**
 * The other squares that `why` speaks of.
 */
squares: Array<Cell>, shots_lost: number, luck_in_shots: number,
/**
 * The odds before the shot, or before its whole volley, as are `labels` and `wrecks`.
 */
heat: Array<Array<number>>, labels: Array<Array<string>>, wrecks: Array<Ship>, };

export type Kind = "board" | "ships" | "moves";

export type KnownFault = { key: string, reason: string, };

export type Level = { name: string, level: string, summary: string, learns: boolean, };

export type Limits = { name: number, upload: number, side: number, ships: number, volley: number,
/**
 * The games that progress is shown over.
 */
progress: number, };

export type Link = { url: string,
/**
 * The URL's QR code, as rows of `0` and `1`. It is empty if the URL is too long for one.
 */
qr: Array<string>,
/**
 * Whether it works only on the server's own machine.
 */
local: boolean, };

/**
 * One who has no program that can be run has no marks.
 */
export type Marked = { student: number, marks: StoredMarks | null, };

export type MarkerRequest = { "type": "check-files" } & Submission | { "type": "add", workspace: Workspace,
/**
 * With none, the program is only looked at again.
 */
files: Array<NamedFile>, } | { "type": "view-case", exam: unknown, workspace: Workspace, case: CaseChoice, } | { "type": "begin",
/**
 * As `battleship generate exam` writes it.
 */
exam: unknown, workspace: Workspace,
/**
 * The one case to run, if not all of the exam's.
 */
only: CaseChoice | null, } | { "type": "next-run" } | { "type": "marks", before: Standing | null, };

export type MarkerResponse = { "type": "check-files", "answer": FileReport } | { "type": "add", "answer": Added } | { "type": "view-case", "answer": CaseView } | { "type": "begin", "answer": Plan } | { "type": "next-run", "answer": CaseInput | null } | { "type": "marks", "answer": Marks };

export type Marks = {
/**
 * Only a marking of every case, to its end, has one.
 */
total: Total | null,
/**
 * How many cases passed, in a sentence.
 */
summary: string, deductions: Array<Deduction>, cases: Array<CaseMark>, };

export type Message = { "type": "welcome" } & Welcome | { "type": "update" } & Update | { "type": "hint" } & Hint | { "type": "error", ticket: number | null, code: string, message: string,
/**
 * The shot of a position that is at fault, counted from 0.
 */
shot?: number, } | { "type": "pong" };

/**
 * Limits of size are in bytes.
 */
export type Mishap = { "type": "timed-out", seconds: number, ignored_input: boolean, } | { "type": "waited", seconds: number, clock: number, ignored_input: boolean, } | { "type": "flooded", output: string, limit: number, } | { "type": "filled-disk" } | { "type": "out-of-memory", limit: number, } | { "type": "too-many-processes", limit: number, } | { "type": "left-children" } | { "type": "ignored-input" } | { "type": "died", how: string, };

export type NamedFile = { name: string,
/**
 * In Base64, since the page must not guess at a file's encoding.
 */
contents: string, };

/**
 * A ship as it is written: `{"name":"Carrier","at":"A1","direction":"right"}`.
 */
export type NamedShip = {
/**
 * The name of its class.
 */
name: string,
/**
 * Its top-left cell.
 */
at: Cell,
/**
 * The way it runs from there.
 */
direction: Direction, };

/**
 * What the host chooses. With neither `computer` nor `companion`, a friend is to be invited.
 */
export type NewGame = { rules: RulesChoice | null, name: string, computer: string | null,
/**
 * The name, which may be empty, of a second player at the same screen.
 */
companion: string | null,
/**
 * Chance decides if this is left out.
 */
first: Side | null, turn_seconds: number | null,
/**
 * The browser's own secret, by which Master knows it.
 */
player?: string, };

export type Noticed = {
/**
 * One for each set of rules, the last played first.
 */
tendencies: Array<Tendencies>, if_none: string, };

/**
 * Shots such as `E5:miss`.
 */
export type OddsRequest = { rules: RulesChoice, shots: Array<string>,
/**
 * Whether they are the marks of a grid, in no order.
 */
unordered?: boolean, };

export type Opened = { record: string, };

export type OpenedClass = { course: string, cases: number, out_of: number, has_deadline: boolean,
/**
 * Each one's name in the books, and what to call them.
 */
students: Array<[string, string]>, warnings: Array<string>,
/**
 * The style sheet of a student's part of the class report.
 */
style: string, };

export type OpenedRetry = { record: string,
/**
 * That of the shot in the review.
 */
number: number, at: Cell, };

/**
 * What a new game can be.
 */
export type Options = { rules: Array<Rules>, switches: Switches, levels: Array<Level>, limits: Limits, };

/**
 * An [`Outcome`] without its class.
 */
export type Outcome = "miss" | "hit" | "sunk";

export type Output = { name: string, text: string, };

export type Performance = { shots: number, par: string, shots_lost: string, luck: string,
/**
 * How the shots add up, in a sentence.
 */
account: string, score: Score | null,
/**
 * The numbers of the costliest shots.
 */
costliest: Array<number>, };

/**
 * What every run of a program starts from.
 */
export type Plan = { cases: number,
/**
 * The file to run. A case's files go beside it.
 */
program: string, folders: Array<string>, files: Array<NamedFile>, };

export type Player = { name: string,
/**
 * What the page calls them.
 */
title: string,
/**
 * The difficulty, if this is the computer.
 */
level: string | null,
/**
 * Whether this is the computer that learns a player's habits.
 */
learns: boolean, seated: boolean, placed: boolean, hints: number, };

export type Position = { shots: Array<Shot>, wrecks: Array<Ship>, odds: Array<Array<number>>, labels: Array<Array<string>>,
/**
 * The coach's shot or volley, and that in words. A hint gives its own.
 */
advised: Array<Cell>, advice: string | null,
/**
 * The likeliest square.
 */
best: Cell | null, best_odds: number, best_percent: string,
/**
 * Missing where the odds are sampled.
 */
layouts: string | null, stderr: number,
/**
 * That the odds are too rough to go by.
 */
warning: string | null,
/**
 * The lengths taken for ships that were named.
 */
notes: Array<string>, };

export type Progress = { sentences: Array<string>,
/**
 * What the rates are.
 */
measure: string,
/**
 * One for each score, or none if its game is too short to tell.
 */
rates: Array<number | null>, };

/**
 * Rules to be checked and described.
 */
export type Proposal = { rules: RulesChoice, };

export type Quote = { line: number, column: number, before: string, text: string, after: string, };

export type QuotedFault = { severity: Severity, file: string,
/**
 * Missing when it concerns the whole file.
 */
quote: Quote | null, message: string, help: string, };

/**
 * What a program did with a case, besides its outputs.
 */
export type Ran = { status: number, mishap: Mishap | null, other_files: Array<string>, seconds: number, };

export type Remark = { "type": "replaced", by: number, } | { "type": "note", text: string, } | { "type": "question", text: string, };

export type Replay = { rules: RulesSpec,
/**
 * Both, since the files were the student's own, or the game is over.
 */
fleets: BySide<Array<Ship> | null>, steps: Array<Step>, ending: Ending | null, };

export type ReportEnds = {
/**
 * What goes before the students' parts of the class report, and after them.
 */
opening: string, closing: string, hand_backs: NamedFile, };

/**
 * It has no `Debug`, so a secret cannot reach a log. An `id` is a game's, and a `player` is the
 * browser's secret, by which Master knows it.
 */
export type Request = { "type": "options" } | { "type": "check-rules" } & Proposal | { "type": "check-fleet" } & Draft | { "type": "shuffle-fleet" } & Draft | { "type": "rate-fleet" } & Draft | { "type": "suggest-fleet" } & Draft | { "type": "odds" } & OddsRequest | { "type": "new-game" } & NewGame | { "type": "join" } & Join | { "type": "summary", id: string, } | { "type": "review", id: string, } | { "type": "retry", id: string, retry: Retry, } | { "type": "review-record" } & Opened | { "type": "retry-record" } & OpenedRetry | { "type": "progress" } & Scores | { "type": "tendencies", player: string, } | { "type": "forget-tendencies", player: string, } | { "type": "known-before", id: string, player: string, } | { "type": "daily" } & DailyShots | { "type": "link", path: string, };

export type Response = { "type": "options", "answer": Options } | { "type": "check-rules", "answer": Rules } | { "type": "check-fleet", "answer": Checked } | { "type": "shuffle-fleet", "answer": Shuffled } | { "type": "rate-fleet", "answer": string } | { "type": "suggest-fleet", "answer": Shuffled } | { "type": "odds", "answer": Position } | { "type": "new-game", "answer": Seat } | { "type": "join", "answer": Seat } | { "type": "summary", "answer": Summary } | { "type": "review", "answer": Review } | { "type": "retry", "answer": Retried } | { "type": "review-record", "answer": Review } | { "type": "retry-record", "answer": Retried } | { "type": "progress", "answer": Progress } | { "type": "tendencies", "answer": Noticed } | { "type": "forget-tendencies", "answer": Noticed } | { "type": "known-before", "answer": string | null } | { "type": "daily", "answer": Daily } | { "type": "link", "answer": Link };

export type Retried = { good: boolean, text: string, };

export type Retry = {
/**
 * That of the shot in the review.
 */
number: number, at: Cell, };

export type Review = { rules: Rules, players: BySide<Player>, fleets: BySide<Array<Ship> | null>, ending: EndingShape | null, performance: BySide<Performance | null>, shots: Array<JudgedShot>,
/**
 * The number of the hit from which the winner led to the end.
 */
turning_point: number | null,
/**
 * That some odds are too rough to go by.
 */
warning: string | null,
/**
 * What the figures mean.
 */
measures: string, };

export type Rules = { name: string, summary: string,
/**
 * Where a named set is played.
 */
played: string | null,
/**
 * How to ask for these rules.
 */
choice: RulesChoice, spec: RulesSpec, rows: number, columns: number, fleet: Array<Class>,
/**
 * The one that each class is drawn with.
 */
letters: Array<string>,
/**
 * Whether letters label the rows of the drawing.
 */
turned: boolean, announces_sinkings: boolean, names_sinkings: boolean, names_hits: boolean, has_volleys: boolean, };

/**
 * The name of a rule set, or the fields of a rules file.
 */
export type RulesChoice = string | RulesSpec;

/**
 * The fields of a rules file. [`Rules::new`](crate::Rules::new) checks them.
 */
export type RulesSpec = {
/**
 * From 2 to 26.
 */
rows: number,
/**
 * From 2 to 26.
 */
columns: number,
/**
 * Whether ships may lie side by side.
 */
touching: Touching,
/**
 * What the shooter is told when a ship sinks.
 */
sinkings: Sinkings,
/**
 * What a turn is.
 */
turn: TurnRule,
/**
 * With [`TurnRule::Salvo`], the shots in every volley, however many ships are afloat.
 */
volley?: number,
/**
 * Whether the second player gets a last turn, and so a chance to draw, after losing the fleet.
 */
finish_round: boolean,
/**
 * The classes of ship, with up to 40 ships in all.
 */
fleet: Array<Class>, };

/**
 * What is kept of one player's review. A browser stores it, so its fields only grow.
 */
export type Score = { rules: string, shots: number, shots_lost: number,
/**
 * For each kind of fault, how often it was made and the shots that it lost.
 */
faults: Record<string, [number, number]>, };

/**
 * A player's scores, the oldest first.
 */
export type Scores = { scores: Array<Score>, };

export type Screens = { expected: Array<Array<[string, boolean]>>, actual: Array<Array<[string, boolean]>>, };

/**
 * A place in a game. Whoever has the token plays there.
 */
export type Seat = { id: string, side: Side, token: string, };

export type Severity = "error" | "warning";

/**
 * A [`NamedShip`] with its length, so that whoever draws it needs no rules.
 */
export type Ship = { length: number,
/**
 * The name of its class.
 */
name: string,
/**
 * Its top-left cell.
 */
at: Cell,
/**
 * The way it runs from there.
 */
direction: Direction, };

/**
 * A shot as it is written in JSON: `{"at":"E5","outcome":"sunk","ship":"Carrier"}`.
 */
export type Shot = {
/**
 * The cell.
 */
at: Cell,
/**
 * What the shooter was told, but for the class.
 */
outcome: Outcome,
/**
 * The name of the class, if that was told.
 */
ship?: string, };

export type Shuffled = { ships: Array<Ship>, };

/**
 * One of the two players. `!side` is the other.
 */
export type Side = "one" | "two";

/**
 * What the shooter is told when a ship sinks.
 */
export type Sinkings = "by-class" | "silent" | "every-hit" | "unnamed";

export type Slot = { "input": { kind: Kind, side: Side, } } | "output" | "rules";

export type SmallestInput = { input: Array<string>, diagnosis: string,
/**
 * The name and the text of each.
 */
files: Array<[string, string]>, };

export type Snapshot = { welcome: { type: "welcome" } & Welcome, update: { type: "update" } & Update, duty: Duty | null,
/**
 * Whether the bot needs its memories.
 */
learns: boolean, };

export type Sorted = {
/**
 * The names of the files and folders that are students' work, and of the one with the cases.
 */
submissions: Array<string>, cases: string | null,
/**
 * Whose work it is.
 */
students: Array<string>,
/**
 * One that has come with the cases is named by its path there.
 */
scheme: NamedFile | null, template: NamedFile | null, book: NamedFile | null, worksheet: NamedFile | null,
/**
 * Those that `grade` keeps beside a book or a worksheet.
 */
records: Array<NamedFile>, };

/**
 * What is kept of a whole marking, to compare the next with.
 */
export type Standing = { course: Course, points: number, faults: Array<KnownFault>,
/**
 * Each case's name, and whether all its facts were right.
 */
cases: Array<[string, boolean]>, };

export type Step = { by: Side, round: number, typed: string, shot: Shot | null,
/**
 * The ship that it sank.
 */
wrecks: Array<Ship>, error: string | null, };

export type StoredGame = { id: string,
/**
 * As the terminal game saves it.
 */
save: string,
/**
 * In milliseconds since 1970.
 */
moved_at: number, clock_waits: boolean,
/**
 * The id of its rematch.
 */
rematch: string | null, earlier_wins: BySide<number>,
/**
 * When it ended, for as long as Master remembers it.
 */
remembered: number | null, };

/**
 * What one program got for each case. Only the build that has made it can read it.
 */
export type StoredMarks = string;

export type StudentView = {
/**
 * Their part of the class report. All their own text in it is escaped.
 */
html: string, row: ClassRow, fields: Array<BookField>,
/**
 * The paths of their reports and pictures, and of the zips that may hold some.
 */
documents: Array<string>, };

export type Submission = { files: Array<Upload>, handout: boolean,
/**
 * Those of the site, if it has its own. A rules file among the files comes first.
 */
rules?: RulesSpec, };

/**
 * Enough for a line in a list of games.
 */
export type Summary = { rules: Rules, turn_seconds: number | null, players: BySide<Player>,
/**
 * Whether both play at one screen.
 */
shared: boolean, played: number, to_shoot: Side | null, clock_runs: boolean, ending: EndingShape | null, rematch_offer: Side | null, rematch_declined: Side | null, rematch_cancelled: Side | null,
/**
 * The id of the new game.
 */
rematch: string | null, };

/**
 * The values of each switch, with their meanings.
 */
export type Switches = { touching: Array<[string, string]>, sinkings: Array<[string, string]>, turn: Array<[string, string]>, finish_round: Array<[string, string]>, };

export type Tendencies = { rules: Rules, title: string, sentences: Array<string>, maps: Array<HeatMap>, };

/**
 * What a page says to the game that it has open. It has no `Debug`, so a token cannot reach a log.
 */
export type TicketedCommand = {
/**
 * Comes back in the update or the error that settles the command.
 */
ticket?: number, } & ({ "type": "hello", token?: string,
/**
 * How many events the page already has.
 */
since: number,
/**
 * Whether the page is out of sight.
 */
hidden: boolean, } | { "type": "place", ships: Array<NamedShip>, side?: Side, } | { "type": "fire",
/**
 * The number that the event will have, counted from 1.
 */
number: number, cells: Array<Cell>, } | { "type": "hint" } | { "type": "resign", side?: Side, } | { "type": "cancel" } | { "type": "rematch" } | { "type": "no-rematch" } | { "type": "ping", hidden: boolean, });

export type Total = { points: number, out_of: number,
/**
 * What a person has yet to mark, in a sentence.
 */
to_come: string | null,
/**
 * What is wrong with the hand-in, but costs nothing.
 */
hand_in: Array<string>,
/**
 * The requirements of the hand-in that the files can tell nothing of.
 */
unchecked: Array<string>,
/**
 * Each line with something banned: its module, if it is in one, its number and the ban.
 */
breaches: Array<[string | null, number, string]>, changes: Changes | null, standing: Standing, };

/**
 * Whether ships may lie side by side.
 */
export type Touching = "allowed" | "never" | "corners";

export type Turn = { side: Side, shots: number, milliseconds_left: number | null,
/**
 * What is at stake, if this turn only finishes the last round.
 */
last: string | null, };

/**
 * What a turn is.
 */
export type TurnRule = "one-shot" | "again-on-hit" | "salvo";

/**
 * The events that a page lacks, and how the game stands after them.
 */
export type Update = {
/**
 * The command that this settles.
 */
ticket: number | null, events: Array<GameEvent>, played: number, players: BySide<Player>, connected: BySide<boolean>, spectators: number, fleets: BySide<Array<Ship> | null>, wrecks: BySide<Array<Ship>>, sunk: BySide<Array<string>>, turn: Turn | null,
/**
 * Whether the clock has yet to start, since the players have not had the battle in sight together.
 */
clock_waits: boolean, may_cancel: boolean,
/**
 * The running score, once a game before this one has been won.
 */
wins: BySide<number> | null, ending: EndingShape | null, rematch_offer: Side | null, rematch_declined: Side | null, rematch_cancelled: Side | null,
/**
 * The id of the new game.
 */
rematch: string | null, };

export type Upload = { name: string,
/**
 * In Base64, since the page must not guess at a file's encoding.
 */
contents: string,
/**
 * What the student says that it is.
 */
slot: Slot | null,
/**
 * Whether the student has set it aside.
 */
unused: boolean,
/**
 * A file that has just been added replaces an older one that it is a copy of.
 */
new: boolean, };

/**
 * What never changes.
 */
export type Welcome = {
/**
 * The side that "you" means, which spectators and a shared screen lack.
 */
you: Side | null,
/**
 * The sides that this page moves for.
 */
plays: Array<Side>, rules: Rules, turn_seconds: number | null, watch_url: string, links_are_local: boolean, invitation: Link | null, };

/**
 * The page stores it, so later releases must go on reading it.
 */
export type Workspace = { files: Array<NamedFile>,
/**
 * The name of the file to run. The student is asked if it cannot be told.
 */
program: string | null, course: Course | null,
/**
 * Whether the program's text shows its course, so that there is nothing to choose.
 */
is_recognised: boolean, };
