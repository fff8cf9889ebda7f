// What the server says. A cell is its name, such as "E5".

/**
 * @typedef {"one" | "two"} Side
 * @typedef {{name: string, length: number, count: number}} ShipClass
 * @typedef {{name: string, at: string, direction: "right" | "down", length: number}} Ship
 * @typedef {{at: string, outcome: "miss" | "hit" | "sunk", ship?: string}} Shot
 * @typedef {{number: number, by: Side, shots: Shot[]}} GameEvent
 * @typedef {{kind: string, winner?: Side}} Ending
 * @typedef {{side: Side, shots: number, milliseconds_left: number | null}} Turn
 * @typedef {{id: string, side: Side, token: string}} Seat
 * @typedef {{code: string, message: string}} Explanation
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} summary
 * @property {number} rows
 * @property {number} columns
 * @property {ShipClass[]} fleet
 * @property {boolean} announces_sinkings
 */

/**
 * @typedef {object} Options
 * @property {Rules[]} rules
 * @property {{name: string, level: string, summary: string}[]} levels
 * @property {{name: number, upload: number}} limits
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} level Set for the computer.
 * @property {boolean} seated
 * @property {boolean} placed
 * @property {number} hints
 */

/**
 * @typedef {object} Summary
 * @property {Rules} rules
 * @property {number | null} turn_seconds
 * @property {Record<Side, Player>} players
 * @property {number} played
 * @property {Side | null} to_shoot
 * @property {Ending | null} ending
 * @property {string | null} rematch
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {Side | null} you
 * @property {Rules} rules
 * @property {number | null} turn_seconds
 * @property {string} watch_url
 * @property {boolean} links_are_local
 * @property {{url: string, qr: string[]} | null} invitation
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {GameEvent[]} events Only those that this page lacked.
 * @property {number} played
 * @property {Record<Side, Player>} players
 * @property {Record<Side, boolean>} connected
 * @property {number} spectators
 * @property {Record<Side, Ship[] | null>} fleets
 * @property {Record<Side, Ship[]>} wrecks
 * @property {Turn | null} turn
 * @property {Ending | null} ending
 * @property {Side | null} rematch_offer
 * @property {string | null} rematch
 */

/**
 * @typedef {object} Position
 * @property {Shot[]} shots
 * @property {Ship[]} wrecks
 * @property {number[][]} odds
 * @property {string | null} best
 * @property {number} best_odds
 * @property {string | null} layouts Missing where the odds are sampled.
 * @property {number} stderr
 */

/**
 * @typedef {{type: "hint", played: number, position: Position}} Hint
 * @typedef {Welcome | Update | Hint | {type: "pong"} | ({type: "error"} & Explanation)} Message
 */

/**
 * @typedef {object} ShotReview
 * @property {number} number
 * @property {number} event
 * @property {Side} by
 * @property {Shot} shot
 * @property {number} odds
 * @property {string} best
 * @property {number} best_odds
 * @property {string} verdict
 * @property {boolean} fault
 * @property {number} skill
 * @property {number} luck
 * @property {number[][]} heat Before the shot, or its volley.
 * @property {Ship[]} wrecks Likewise.
 */

/**
 * @typedef {object} Performance
 * @property {number} shots
 * @property {number} hits
 * @property {number} expected_hits
 * @property {number} skill
 * @property {number} luck
 * @property {number[]} costliest
 */

/**
 * @typedef {object} Review
 * @property {Rules} rules
 * @property {Record<Side, Player>} players
 * @property {Record<Side, Ship[] | null>} fleets
 * @property {Ending} ending
 * @property {Record<Side, Performance | null>} performance
 * @property {ShotReview[]} shots
 */

/**
 * @typedef {{kind: string, side: Side}} Slot What a student's file is for.
 * @typedef {{by: Side, round: number, typed: string, shot?: Shot, wrecks?: Ship[], error?: string}} Step
 * @typedef {{rules: Rules, fleets: Record<Side, Ship[]>, steps: Step[], ending: Ending | null}} Replay
 */

/**
 * @typedef {object} Fault
 * @property {"error" | "warning"} severity
 * @property {string} file
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [before]
 * @property {string} [text]
 * @property {string} [after]
 * @property {string} message
 * @property {string} help
 */

/**
 * @typedef {object} Judgement
 * @property {(Slot | null)[]} slots One for each file sent.
 * @property {Fault[]} faults
 * @property {number} fault_count
 * @property {{name: string, text: string} | null} output
 * @property {Replay | null} game
 */

/**
 * What a screen is given. The signal aborts when the visitor leaves it.
 * @typedef {{id: string, signal: AbortSignal}} Visit
 */

export {};
