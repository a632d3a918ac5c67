//! `rookwise serve`

use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::extract::rejection::JsonRejection;
use axum::extract::{self, DefaultBodyLimit, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use clap::Args;
use rookwise::Budget;
use rookwise_api::{Refusal, Request, Sizes};
use serde_json::value::RawValue;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use crate::terminal::{parse_seconds, print, say};

const MOST_BODY_BYTES: usize = 8 << 20;
/// Searches that run at once, and those that may wait for their turn.
const RUNNING: usize = 2;
const WAITING: usize = 6;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise serve
  rookwise serve --port 0 --no-open")]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one. Saved links open only on the port that they were made on
    #[arg(long, value_name = "N", default_value_t = 7665)]
    port: u16,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// When a search stops and gives the best found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
}

struct Server {
    port: u16,
    time_limit: Duration,
    admitted: Semaphore,
    /// Searches take turns apart from quick requests, so that playing stays quick during a solve.
    searches: Arc<Semaphore>,
    quick: Arc<Semaphore>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(self.serve())?;
        Ok(ExitCode::SUCCESS)
    }

    async fn serve(self) -> Result<()> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).await;
        let listener = listener
            .with_context(|| format!("cannot listen on port {}; choose another with --port", self.port))?;
        let port = listener.local_addr()?.port();
        let server = Arc::new(Server {
            port,
            time_limit: self.time_limit,
            admitted: Semaphore::new(RUNNING + WAITING),
            searches: Arc::new(Semaphore::new(RUNNING)),
            quick: Arc::new(Semaphore::new(RUNNING)),
        });
        let routes = Router::new()
            .route("/api/page", post(answer))
            .fallback_service(get(file))
            .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
            .layer(middleware::from_fn_with_state(server.clone(), guard))
            .with_state(server);

        let address = format!("http://127.0.0.1:{port}/");
        print(|output| writeln!(output, "{address}"))?;
        say("Rookwise is running; Ctrl-C stops it");
        if !self.no_open && open::that_detached(&address).is_err() {
            say("no browser could be started; open the address above");
        }
        Ok(axum::serve(listener, routes).await?)
    }
}

/// Any site can aim a browser at this port, or rename itself to it. Host and Origin give both away.
async fn guard(State(server): State<Arc<Server>>, request: extract::Request, next: Next) -> Response {
    let is_own = |address: &str| {
        let (name, port) = address.split_once(':').unwrap_or((address, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(server.port)
    };
    let given = request.headers();
    let header = |name| given.get(name).map(|value| value.to_str().unwrap_or_default());
    if !header(HOST).is_some_and(is_own)
        || !header(ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    {
        return (StatusCode::FORBIDDEN, "this server answers only its own page\n").into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (CONTENT_SECURITY_POLICY, "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(address: Uri) -> Response {
    let name = address.path().trim_start_matches('/');
    match rookwise_page::file(if name.is_empty() { "index.html" } else { name }) {
        Some((media_type, text)) => ([(CONTENT_TYPE, media_type)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Ends a search when its request is dropped, which is how the page cancels one.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn answer(
    State(server): State<Arc<Server>>,
    body: Result<Json<Box<RawValue>>, JsonRejection>,
) -> Response {
    let refuse =
        |status: StatusCode, cause: String| (status, Json(Refusal::new("text", cause))).into_response();
    let unprocessable = |refusal: Refusal| (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response();
    let request = match body.map(|Json(body)| Request::from_json(body.get())) {
        Ok(Ok(request)) => request,
        Ok(Err(refusal)) => return unprocessable(refusal),
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let cause = format!("the page takes at most {} MiB; use `rookwise solve`", MOST_BODY_BYTES >> 20);
            return refuse(rejection.status(), cause);
        }
        Err(rejection) => return refuse(rejection.status(), rejection.body_text()),
    };
    let search_time = request.search_time(server.time_limit);
    let Ok(_admission) = search_time.map(|_| server.admitted.try_acquire()).transpose() else {
        return refuse(
            StatusCode::TOO_MANY_REQUESTS,
            "too many searches are running; try again in a moment".into(),
        );
    };
    let turns = if search_time.is_some() { &server.searches } else { &server.quick };
    let turn = turns.clone().acquire_owned().await;
    let stop = StopOnDrop(Arc::default());
    let budget = Budget::within(search_time.unwrap_or_default()).abandon_on(stop.0.clone());
    let work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        request.reply(&budget, Sizes::Quick, &mut Default::default())
    });
    match work.await {
        Ok(Ok(reply)) => Json(reply).into_response(),
        Ok(Err(refusal)) => unprocessable(refusal),
        Err(failure) => refuse(StatusCode::INTERNAL_SERVER_ERROR, failure.to_string()),
    }
}
