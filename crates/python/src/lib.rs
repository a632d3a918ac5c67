//! The one function that the Python package calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;
use rookwise::Budget;
use rookwise_api::{Bytes, Sizes};

/// How often the caller's thread looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);
/// A request of up to this size is first tried on the caller's thread, for this long. Starting threads costs more than
/// most such requests do.
const SMALL_BYTES: usize = 4096;
const QUICK: Duration = Duration::from_millis(2);

/// The JSON of a reply, and its arrays.
type Response = (String, Vec<u8>);

/// As [`rookwise_api::exchange`]. `has_size` says that the request only names a size, so that a small request may be
/// long work.
#[pyfunction]
fn exchange<'py>(
    python: Python<'py>,
    request: String,
    arrays: PyBackedBytes,
    seconds: f64,
    has_size: bool,
) -> PyResult<(String, Bound<'py, PyByteArray>)> {
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let is_small = !has_size && request.len() + arrays.len() <= SMALL_BYTES && limit > QUICK;
    let (json, arrays) =
        python.detach(|| match is_small.then(|| try_quickly(&request, &arrays, limit)).flatten() {
            Some(response) => Ok(response),
            None => on_new_threads(request, arrays, limit),
        })?;
    Ok((json, PyByteArray::new(python, &arrays)))
}

fn respond(request: &str, received: &[u8], budget: &Budget) -> Response {
    let mut bytes = Bytes { received, sent: Vec::new() };
    (rookwise_api::exchange(request, |request| request.reply(budget, Sizes::Any, &mut bytes)), bytes.sent)
}

/// The search plans for the whole `limit`, so a response that comes in time is the one that threads would give.
fn try_quickly(request: &str, arrays: &[u8], limit: Duration) -> Option<Response> {
    let (began, is_late) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let flag = is_late.clone();
    let budget = Budget::by_clock(move || {
        let elapsed = began.elapsed();
        flag.fetch_or(elapsed > QUICK, Ordering::Relaxed);
        elapsed.div_duration_f64(limit)
    });
    let response = rookwise::on_one_thread(|| respond(request, arrays, &budget.abandon_on(is_late.clone())));
    (!is_late.load(Ordering::Relaxed)).then_some(response)
}

/// Python handles Ctrl-C only on the caller's thread, which therefore just waits.
fn on_new_threads(request: String, arrays: PyBackedBytes, limit: Duration) -> PyResult<Response> {
    let (stop, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    // A pool that outlived the call would have no threads in a process that `multiprocessing` has forked. A panic
    // shows as a closed channel.
    let pool = rayon::ThreadPoolBuilder::new().panic_handler(drop).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let budget = Budget::within(limit).abandon_on(stop.clone());
    // After Ctrl-C nobody waits for the response.
    pool.spawn(move || _ = sender.send(respond(&request, &arrays, &budget)));
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(response) => return Ok(response),
            Err(RecvTimeoutError::Timeout) => {
                Python::attach(|python| python.check_signals())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the solver failed")),
        }
    }
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(exchange, module)?)
}
