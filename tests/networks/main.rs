//! What network engines use: rule sets, encoders, planes and batches of games.

mod rules;
