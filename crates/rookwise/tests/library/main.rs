//! Tests of the public API, in one binary so that they link once.

mod any_input;
mod checking;
mod chips;
mod contests;
mod damage;
mod data;
mod exercises;
mod forms;
mod games;
mod inference;
mod lessons;
mod levels;
mod many;
mod mechanisms;
mod paint;
mod planted;
mod properties;
mod reading;
mod round_trips;
mod solutions;
mod stories;
mod support;
mod toggle;
mod wirings;
mod worksheets;
