//! `rookwise serve`

mod api;

use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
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
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use self::api::{Action, Refusal};
use crate::terminal::{parse_seconds, print, say};
use crate::web;

const MOST_BODY_BYTES: usize = 8 << 20;
/// Searches that run at once, and those that may wait for their turn.
const RUNNING: usize = 2;
const WAITING: usize = 6;
/// The best known count is wanted after every edit, so it gets less time than a solve.
const RATING_TIME: Duration = Duration::from_secs(2);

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
            .route("/api/v1", post(answer))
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
async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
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
        (CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(address: Uri) -> Response {
    let name = address.path().trim_start_matches('/');
    match web::file(if name.is_empty() { "index.html" } else { name }) {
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
    request: Result<Json<api::Request>, JsonRejection>,
) -> Response {
    let refuse = |status: StatusCode, message: String| {
        (status, Json(Refusal { field: "text", message })).into_response()
    };
    let request = match request {
        Ok(Json(request)) => request,
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return refuse(
                rejection.status(),
                format!("the page takes at most {} MiB; use `rookwise solve`", MOST_BODY_BYTES >> 20),
            );
        }
        Err(rejection) => return refuse(rejection.status(), rejection.body_text()),
    };
    let Ok(_admission) = request.action.searches().then(|| server.admitted.try_acquire()).transpose() else {
        return refuse(
            StatusCode::TOO_MANY_REQUESTS,
            "too many searches are running; try again in a moment".into(),
        );
    };
    let turn = if request.action.searches() { &server.searches } else { &server.quick }
        .clone()
        .acquire_owned()
        .await;
    let limit = if matches!(request.action, Action::Rate) {
        RATING_TIME.min(server.time_limit)
    } else {
        server.time_limit
    };
    let stop = StopOnDrop(Arc::default());
    let budget = Budget::within(limit).stop_on(stop.0.clone());
    let work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        api::reply(&request, &budget)
    });
    match work.await {
        Ok(Ok(reply)) => Json(reply).into_response(),
        Ok(Err(refusal)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response(),
        Err(failure) => refuse(StatusCode::INTERNAL_SERVER_ERROR, failure.to_string()),
    }
}
