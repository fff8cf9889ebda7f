//! Exact Battleship odds, bots, fleet placement and game review.
