//! Shortening a log so that a crash's exception outlasts its stack trace.

/// The lines kept at each end of a run of indented ones. Languages differ in which end matters.
const FRAMES: usize = 2;

/// `log` without the middle of each long run of indented lines, which is how traces are written.
pub fn folded(log: &str) -> Vec<String> {
    let is_frame = |line: &str| line.starts_with([' ', '\t']);
    let lines: Vec<&str> = log.lines().collect();
    let mut kept = Vec::new();
    for run in lines.chunk_by(|a, b| is_frame(a) && is_frame(b)) {
        let start = kept.len();
        kept.extend(run.iter().map(|&line| line.to_owned()));
        if run.len() > 2 * FRAMES + 1 {
            let gap = format!("    [{} more lines]", run.len() - 2 * FRAMES);
            kept.splice(start + FRAMES..kept.len() - FRAMES, [gap]);
        }
    }
    kept
}

/// The last lines of `log`, folded, after its last exception if that is not among them.
pub fn excerpt(log: &str) -> Vec<String> {
    const LINES: usize = 10;
    let is_exception = |line: &String| {
        let words = line.to_lowercase();
        !line.starts_with([' ', '\t'])
            && ["exception", "error", "panic"].iter().any(|word| words.contains(word))
    };
    let mut lines = folded(log);
    let end = lines.len().saturating_sub(LINES);
    match lines.iter().rposition(is_exception).filter(|&index| index < end) {
        Some(index) if index + 1 == end => lines.drain(..index).for_each(drop),
        Some(index) => {
            lines.splice(index + 1..end, ["[…]".to_owned()]);
            lines.drain(..index);
        }
        None => lines.drain(..end).for_each(drop),
    }
    lines.iter().map(|line| line.replace('\t', "    ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exception_is_kept_wherever_a_language_puts_it() {
        let chatter = "thinking\n".repeat(30);
        for (before, frame, after, exception) in [
            ("java.lang.StackOverflowError\n", "\tat Bot.aim(Bot.java:9)\n", "", "StackOverflow"),
            ("Traceback:\n", "  File \"bot.py\"\n    aim()\n", "KeyError: 3\n", "KeyError"),
            ("TypeError: no\n", "    at aim (bot.mjs:9)\n", "\nNode.js v20\n", "TypeError"),
            ("panic: index out of range\n", "main.aim()\n\tbot.go:9\n", "", "panic: index"),
        ] {
            let shown = excerpt(&format!("{chatter}{before}{}{after}", frame.repeat(500)));
            assert!(shown.len() <= 12, "{shown:?}");
            assert!(shown.iter().any(|line| line.contains(exception)), "{shown:?}");
        }
    }

    #[test]
    fn a_short_log_is_whole() {
        assert_eq!(excerpt("a\n b\n c\nd\n"), ["a", " b", " c", "d"]);
    }
}
