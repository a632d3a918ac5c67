//! The one function that the Python package calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rookwise::Budget;
use rookwise_api::Sizes;

/// How often the caller's thread looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// As [`rookwise_api::exchange`]. The work runs on other threads, since Python handles Ctrl-C only on this one.
#[pyfunction]
fn exchange(python: Python<'_>, request: String, seconds: f64) -> PyResult<String> {
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let (stop, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    // A pool that outlived the call would have no threads in a process that `multiprocessing` has forked. A panic
    // shows as a closed channel.
    let pool = rayon::ThreadPoolBuilder::new().panic_handler(drop).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let flag = stop.clone();
    pool.spawn(move || {
        let response = rookwise_api::exchange(&request, limit, Sizes::Any, |limit| {
            Budget::within(limit).abandon_on(flag)
        });
        // After Ctrl-C nobody waits for it.
        let _ = sender.send(response);
    });
    let waited = python.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(response) => return Ok(response),
                Err(RecvTimeoutError::Timeout) => Python::attach(|python| python.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the solver failed"));
                }
            }
        }
    });
    stop.store(true, Ordering::Relaxed);
    waited
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(exchange, module)?)
}
