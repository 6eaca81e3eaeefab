//! The library as a WebAssembly module, which `engine.js` of the page drives.
//!
//! A request is a line of JSON and then a body, and its answer a status and a text. The module cannot wait, so where
//! the host has to fetch bytes first, it says so, fetches all that were asked for, and repeats the
//! request. Only an answer for which nothing was lacking counts.
#![expect(unsafe_code, reason = "the host finds the two functions by name")]

mod host;
#[deny(unsafe_code)]
mod session;
#[deny(unsafe_code)]
mod volume;

use std::cell::RefCell;

use session::Session;

thread_local! {
    /// The request, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::new(Session::new(Vec::new()));
}

/// Gives the message this length, and tells where it is.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn merels_message(len: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(len, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the message by its answer, and tells the length of that. The number in the name counts the
/// changes to the messages, so that `merels site` can refuse a module of another version.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn merels_answer_1() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        let answer = SESSION.with_borrow_mut(|session| session.answer(message));
        *message = format!("{}\n{}", answer.status.as_u16(), answer.text).into();
        message.len()
    })
}
