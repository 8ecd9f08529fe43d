//! Chains kept up to date from move to move.
