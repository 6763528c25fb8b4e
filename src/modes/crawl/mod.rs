//! Crawling over any surface, launches, and following a path.

mod advance;
mod crawler;
mod route;
mod stored;

pub(crate) use advance::{advance, aim, leave_surface, take_note};
pub(crate) use crawler::Crawler;
pub(crate) use route::{Destination, Route};
