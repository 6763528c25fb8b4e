//! What surrounds every call from C: no re-entry, the default floating-point mode, and no panic let out.

use super::status::{ERROR_BUSY, ERROR_PANIC, Failure, OK, Status};
use crate::math::FloatMode;
use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

thread_local! {
    static IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// Runs the body of an export.
#[inline]
pub(super) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let mut body = Some(body);
    guard_any(&mut || body.take().map_or(Ok(()), |body| body()))
}

/// Not generic, so that the exports share one copy of it.
#[inline(never)]
fn guard_any(body: &mut dyn FnMut() -> Result<(), Failure>) -> Status {
    IN_CALL.with(|in_call| {
        // Other worlds are refused too: two callbacks that called each other's world would deadlock.
        if in_call.replace(true) {
            return busy().report();
        }
        let _mode = FloatMode::enter();
        // Unwinding poisons the lock of whatever the body had half changed, so nothing sees that again.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(body)));
        in_call.set(false);
        match outcome {
            Ok(Ok(())) => OK,
            Ok(Err(failure)) => failure.report(),
            Err(payload) => panicked(&*payload).report(),
        }
    })
}

// Out of line, so that the optimiser cannot move arithmetic across the change of floating-point mode.
#[inline(never)]
fn run(body: &mut dyn FnMut() -> Result<(), Failure>) -> Result<(), Failure> {
    static HOOK: Once = Once::new();
    // The hook cannot be changed by a thread that is unwinding. The fuzzer's own hook shows where a panic began.
    if !HOOK.is_completed() && !thread::panicking() && !cfg!(fuzzing) {
        HOOK.call_once(silence_own_panics);
    }
    body()
}

/// A Rust program that links the library shares the hook, so its own panics are passed on.
#[cold]
fn silence_own_panics() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let ours = IN_CALL.get() || thread::current().name().is_some_and(|name| name.starts_with("foothold"));
        if !ours {
            previous(info);
        }
    }));
}

#[cold]
fn busy() -> Failure {
    Failure { status: ERROR_BUSY, message: "the library cannot be called from inside one of its callbacks".into() }
}

#[cold]
fn panicked(payload: &(dyn Any + Send)) -> Failure {
    let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref::<&str>().copied());
    let message = format!("a bug in Foothold stopped the call: {}", text.unwrap_or("no reason was given"));
    Failure { status: ERROR_PANIC, message }
}
