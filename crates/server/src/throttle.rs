//! Limits on how fast, and how much at once, one address may ask.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use battleship_web::Refusal;

use crate::limits::{self, Rate};

/// A token bucket.
pub(crate) struct Allowance {
    rate: Rate,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub(crate) fn new(rate: Rate) -> Allowance {
        Allowance { rate, left: rate.burst, counted: Instant::now() }
    }

    pub(crate) fn spend(&mut self, complaint: &'static str) -> Result<(), Refusal> {
        if self.refill() < 1.0 {
            return Err(Refusal::TooMany(complaint));
        }
        self.left -= 1.0;
        Ok(())
    }

    fn refill(&mut self) -> f64 {
        let now = Instant::now();
        let earned = (now - self.counted).as_secs_f64() * self.rate.each_second;
        (self.left, self.counted) = ((self.left + earned).min(self.rate.burst), now);
        self.left
    }

    fn is_full(&mut self) -> bool {
        self.refill() >= self.rate.burst
    }
}

/// Who is asking: an IPv4 address, an IPv6 network, or the host's own machine, which has no limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visitor(Option<IpAddr>);

impl Visitor {
    pub(crate) fn at(address: IpAddr) -> Visitor {
        Visitor(match address.to_canonical() {
            own if own.is_loopback() => None,
            IpAddr::V6(v6) => Some(Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()),
            v4 => Some(v4),
        })
    }

    pub(crate) fn address(self) -> Option<IpAddr> {
        self.0
    }
}

struct Account {
    requests: Allowance,
    new_games: Allowance,
    /// Each open connection holds a clone.
    connections: Arc<()>,
}

/// Counts as one open connection until it is dropped.
pub(crate) struct Pass {
    _counted: Option<Arc<()>>,
}

#[derive(Default)]
pub(crate) struct Throttle(Mutex<HashMap<IpAddr, Account>>);

impl Throttle {
    pub(crate) fn request(&self, visitor: Visitor) -> Result<(), Refusal> {
        let complaint = "too many requests come from your address; wait a moment";
        self.charge(visitor, |account| account.requests.spend(complaint))
    }

    pub(crate) fn new_game(&self, visitor: Visitor) -> Result<(), Refusal> {
        let complaint = "too many games were just started from your address; wait a moment";
        self.charge(visitor, |account| account.new_games.spend(complaint))
    }

    pub(crate) fn connection(&self, visitor: Visitor) -> Result<Pass, Refusal> {
        let counted = self.charge(visitor, |account| {
            if Arc::strong_count(&account.connections) > limits::CONNECTIONS_BY_ADDRESS {
                return Err(Refusal::TooMany("too many connections come from your address"));
            }
            Ok(Some(account.connections.clone()))
        })?;
        Ok(Pass { _counted: counted })
    }

    /// Forgets the addresses that have gone quiet.
    pub(crate) fn sweep(&self) {
        self.accounts().retain(|_, account| {
            let rested = account.requests.is_full() && account.new_games.is_full();
            !rested || Arc::strong_count(&account.connections) > 1
        });
    }

    fn charge<T: Default>(
        &self,
        visitor: Visitor,
        charge: impl FnOnce(&mut Account) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let Some(address) = visitor.address() else { return Ok(T::default()) };
        charge(self.accounts().entry(address).or_insert_with(|| Account {
            requests: Allowance::new(limits::REQUESTS_BY_ADDRESS),
            new_games: Allowance::new(limits::NEW_GAMES_BY_ADDRESS),
            connections: Arc::new(()),
        }))
    }

    fn accounts(&self) -> MutexGuard<'_, HashMap<IpAddr, Account>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(address: &str) -> Visitor {
        Visitor::at(address.parse().unwrap())
    }

    #[test]
    fn one_network_is_one_visitor() {
        assert_eq!(at("2001:db8::1"), at("2001:db8::2"));
        assert_ne!(at("2001:db8::1"), at("2001:db8:0:1::1"));
        assert_eq!(at("::ffff:192.0.2.1"), at("192.0.2.1"));
        assert_eq!(at("::ffff:127.0.0.1").address(), None);
    }

    #[test]
    fn connections_count_while_they_are_open() {
        let (throttle, school) = (Throttle::default(), at("192.0.2.1"));
        let connect = |_| throttle.connection(school).unwrap();
        let mut open: Vec<Pass> = (0..limits::CONNECTIONS_BY_ADDRESS).map(connect).collect();
        throttle.sweep();
        assert!(throttle.connection(school).is_err());
        assert!(throttle.connection(at("192.0.2.2")).is_ok());
        open.pop();
        assert!(throttle.connection(school).is_ok());
    }
}
