//! The browser's host of a lab. It has one thread, so jobs take turns, a slice each, between the page's messages.
//!
//! worker.js drives it. `server/lab_thread.rs` in the program is the native host.
#![cfg(target_family = "wasm")]

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use gliderlab::lab::{Budget, Job, Lab, RunningJob, Start, welcome};
use gliderlab::{Options, Pattern, PatternFile, Rule, Topology};
use wasm_bindgen::prelude::*;
use web_time::Instant;

const LONGEST_SLEEP: Duration = Duration::from_secs(1);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn send_to_page(message: Vec<u8>);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

#[wasm_bindgen]
pub struct Host {
    lab: Lab,
    jobs: VecDeque<RunningJob>,
    clock: Instant,
}

#[wasm_bindgen]
impl Host {
    /// Starts an empty lab with a budget of so many bytes, and welcomes the page.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, memory: u32) -> Self {
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        let mut options = Options::default();
        options.threads = 1;
        options.memory = memory.into();
        let empty = PatternFile::new(Pattern::default(), Rule::life(), Topology::plane());
        send_to_page(welcome(name, Start::Empty));
        Self { lab: Lab::new(&empty, Budget::new(options)), jobs: VecDeque::new(), clock: Instant::now() }
    }

    /// Takes a message from the page. Call `work` soon afterwards.
    pub fn receive(&mut self, message: &[u8]) {
        self.lab.set_time(self.clock.elapsed());
        self.lab.receive(message);
    }

    /// Runs one slice of the job whose turn it is, and says in how many milliseconds to call again.
    pub fn work(&mut self) -> f64 {
        self.exchange();
        if let Some(job) = self.jobs.pop_front() {
            match job.run_slice() {
                ControlFlow::Continue(rest) => self.jobs.push_back(rest),
                ControlFlow::Break(result) => {
                    self.lab.set_time(self.clock.elapsed());
                    self.lab.finish(result);
                    self.exchange();
                }
            }
        }
        if !self.jobs.is_empty() {
            return 0.0;
        }
        let sleep = self.lab.wake_at().map_or(LONGEST_SLEEP, |time| time.saturating_sub(self.clock.elapsed()));
        1000.0 * sleep.min(LONGEST_SLEEP).as_secs_f64()
    }

    /// Takes the lab's new jobs, and passes on its messages.
    fn exchange(&mut self) {
        self.lab.set_time(self.clock.elapsed());
        self.jobs.extend(self.lab.jobs().into_iter().map(Job::start));
        self.lab.messages().into_iter().for_each(send_to_page);
    }
}
