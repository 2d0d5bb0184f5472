//! The browser's host of a lab. It has one thread, so jobs take turns, a slice each, between the page's messages.
//!
//! worker.js drives it. `server/lab_thread.rs` in the program is the native host.
#![cfg(target_family = "wasm")]

mod warm_up;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use gliderlab::lab::{Budget, Job, Lab, RunningJob, Start, welcome};
use gliderlab::{Options, Pattern, PatternFile, Rule, Topology};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use warm_up::WarmUp;

const LONGEST_SLEEP: Duration = Duration::from_secs(1);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn send_to_page(message: Vec<u8>);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

struct Host {
    lab: Lab,
    jobs: VecDeque<RunningJob>,
    warm_up: WarmUp,
    clock: Instant,
}

thread_local! {
    /// It is never borrowed while a job runs, as messages may come in the middle of a slice.
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

fn with_host<T>(work: impl FnOnce(&mut Host) -> T) -> T {
    HOST.with_borrow_mut(|host| {
        let host = host.as_mut().expect("`start` comes first");
        host.lab.set_time(host.clock.elapsed());
        work(host)
    })
}

/// Starts an empty lab with a budget of so many bytes, and welcomes the page.
#[wasm_bindgen]
pub fn start(name: &str, memory: u32) {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    let mut options = Options::default();
    options.threads = 1;
    options.memory = memory.into();
    let empty = PatternFile::new(Pattern::default(), Rule::life(), Topology::plane());
    let lab = Lab::new(&empty, Budget::new(options));
    HOST.set(Some(Host { lab, jobs: VecDeque::new(), warm_up: WarmUp::default(), clock: Instant::now() }));
    send_to_page(welcome(name, Start::Empty));
}

/// Takes a message from the page. Call `exchange` soon afterwards.
#[wasm_bindgen]
pub fn receive(message: &[u8]) {
    with_host(|host| host.lab.receive(message));
}

/// Takes the lab's new jobs, passes on its messages, and says in how many milliseconds `work` is due.
#[wasm_bindgen]
pub fn exchange() -> f64 {
    with_host(|Host { lab, jobs, warm_up, clock }| {
        jobs.extend(lab.jobs().into_iter().map(Job::start));
        lab.messages().into_iter().for_each(send_to_page);
        let sleep = lab.wake_at().map_or(LONGEST_SLEEP, |time| time.saturating_sub(clock.elapsed()));
        if jobs.is_empty() && warm_up.is_done() { 1000.0 * sleep.min(LONGEST_SLEEP).as_secs_f64() } else { 0.0 }
    })
}

/// Runs one slice of the job whose turn it is. With JavaScript Promise Integration, a long slice can be suspended.
#[wasm_bindgen]
pub fn work() {
    let Some(job) = with_host(|host| host.jobs.pop_front()) else { return with_host(|host| host.warm_up.go_on()) };
    let outcome = job.run_slice();
    with_host(|host| match outcome {
        ControlFlow::Continue(rest) => host.jobs.push_back(rest),
        ControlFlow::Break(result) => host.lab.finish(result),
    });
}
