//! The program as its users meet it: real processes and real files.

mod analysing;
mod contrasting;
mod defaults;
mod dice;
#[cfg(unix)]
mod engines;
mod evaluations;
mod experiments;
mod exporting;
mod files;
mod gomoku;
mod harder_games;
mod judging;
mod lab;
mod league;
mod learning;
mod loading;
mod logs;
mod marking;
mod newcomers;
mod own_games;
mod pages;
mod planted;
mod playing;
#[cfg(unix)]
mod programs;
mod proving;
mod records;
mod reports;
mod resuming;
mod rule_bugs;
mod sampled_diff;
mod sequential;
#[cfg(unix)]
mod signals;
mod submissions;
mod tables;
mod textbook;
mod variants;
