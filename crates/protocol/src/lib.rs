//! Both ends of the Battleship bot protocol.
