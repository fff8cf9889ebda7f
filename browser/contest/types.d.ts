// What `crates/contest/src/page.rs` writes. The manual's page on the arena tells what the figures mean.

import type { Replay, RulesSpec } from "../page/types.js";

export type Estimate = { value: number, interval: [number, number] | null };
export type Outcomes = { wins: number, draws: number, losses: number, score: Estimate };

export type Standing = Partial<Outcomes> & {
  name: string, games: number, rating: Estimate | null, mean_shots: Estimate | null, move_ms: Estimate | null,
  forfeits: Record<string, number>,
};

export type Pairing = Outcomes & { bot: string, opponent: string, over_time: { from: number, to: number, score: Estimate }[] | null };
export type HeatMaps = { games: number, first_shots: number, ships: number[][], shots: number[][] };
export type Incident = { game: number, bot: string, cause: string, detail: string, log: string[] };
export type KeptGame = { number: number, replay: Replay };

export type Results = {
  rules: RulesSpec, rules_name: string | null, games: number, games_each: number, games_in_all: number, series: boolean,
  /** By name, as `maps` is. */
  bots: Standing[],
  maps: HeatMaps[],
  /** Each `bot` is a place in `bots`. */
  ranking: { rank: number | null, bot: number }[],
  pairings: Pairing[],
  forfeits: Incident[],
  failed: { name: string, summary: string, log: string[] }[],
};
