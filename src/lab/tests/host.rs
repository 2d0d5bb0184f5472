//! A host for a lab, and short forms of the usual requests.

use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};

use crate::lab::wire::{encode, split};
use crate::lab::{Budget, Job, Lab, RunningJob};
use crate::{Options, Pattern, PatternFile, ReadOptions};

pub const R_PENTOMINO: &str = "b2o$2o$bo!";

pub fn cell(x: i64, y: i64) -> Value {
    json!({"x": x.to_string(), "y": y.to_string()})
}

/// The requests of a drag with a tool.
pub fn drag(tool: &str, from: Value, to: Value) -> Vec<Value> {
    vec![
        json!({"type": "press", "at": from, "tool": tool, "touch": false}),
        json!({"type": "drag", "to": to, "trail": [[0, 0]]}),
        json!({"type": "release"}),
    ]
}

/// A host with a clock of its own, which runs jobs at once unless it is told to hold them.
pub struct Host {
    pub lab: Lab,
    pub now: Duration,
    pub held: Option<Vec<Job>>,
    pub status: Value,
    pub replies: Vec<(Value, Vec<u8>)>,
}

impl Host {
    pub fn new(pattern: &str) -> Self {
        Self::with_memory(pattern, 1 << 30)
    }

    pub fn with_memory(pattern: &str, memory: u64) -> Self {
        let options = Options { threads: 1, memory, ..Options::default() };
        let lab = Lab::new(&PatternFile::parse(pattern, &ReadOptions::default()).unwrap(), Budget::new(options));
        let mut host = Self { lab, now: Duration::ZERO, held: None, status: Value::Null, replies: vec![] };
        host.look(Value::Null);
        host
    }

    /// A new lab that has opened a snapshot.
    pub fn restored(snapshot: &Value, bytes: &[u8]) -> Self {
        let mut host = Self::new("x = 0, y = 0\n!");
        host.lab.receive(&encode(&json!({"type": "restore", "lengths": snapshot["lengths"]}), &[bytes]));
        host.settle();
        host
    }

    pub fn autosave(&mut self) -> (Value, Vec<u8>) {
        let (mut reply, bytes) = self.ask(json!({"type": "snapshot", "automatic": true}));
        (reply["value"].take(), bytes)
    }

    pub fn look(&mut self, spacetime: Value) {
        let theme = json!({"live": "000", "dead": "fff", "grid": "eee", "accent": "00f", "age": true, "trails": true});
        self.ask(json!({
            "type": "look", "window": {"x": "-20", "y": "-20", "level": 0, "columns": 40, "rows": 40}, "theme": theme,
            "grid_lines": true, "follow": false, "tint": false, "graph": true, "spacetime": spacetime,
        }));
    }

    pub fn settle(&mut self) {
        self.lab.set_time(self.now);
        while let Some(jobs) = Some(self.lab.jobs()).filter(|jobs| !jobs.is_empty()) {
            for job in jobs {
                match &mut self.held {
                    Some(held) => held.push(job),
                    None => self.lab.finish(job.run()),
                }
            }
        }
        for message in self.lab.messages() {
            let (header, bytes) = split(&message).unwrap();
            let mut header: Value = serde_json::from_slice(header).unwrap();
            if header["type"] == "frame" {
                self.status = header["status"].take();
                self.lab.receive(&encode(&json!({"type": "seen"}), &[]));
            } else {
                self.replies.push((header, bytes.to_vec()));
            }
        }
    }

    pub fn tell(&mut self, request: Value) {
        self.lab.receive(&encode(&request, &[]));
        self.settle();
    }

    pub fn ask(&mut self, mut request: Value) -> (Value, Vec<u8>) {
        request["id"] = 1.into();
        self.replies.clear();
        self.tell(request);
        assert_eq!(self.replies.len(), 1);
        self.replies.remove(0)
    }

    /// Sends a request that has no fields, or a small step.
    pub fn order(&mut self, name: &str) {
        self.tell(json!({"type": name, "big": false}));
    }

    pub fn dot(&mut self, x: i64, y: i64) {
        drag("draw", cell(x, y), cell(x, y)).into_iter().for_each(|request| self.tell(request));
    }

    pub fn nudge(&mut self, dx: i64, dy: i64) {
        self.tell(json!({"type": "nudge", "dx": dx.to_string(), "dy": dy.to_string(), "lift": true}));
    }

    pub fn go_to(&mut self, generation: u64) {
        self.tell(json!({"type": "go_to", "generation": generation.to_string()}));
    }

    /// Lets time pass, and wakes the lab a little late each time, as a real clock would.
    pub fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while let Some(time) = self.lab.wake_at().filter(|&time| time < end) {
            self.now = self.now.max(time) + Duration::from_millis(3);
            self.settle();
        }
        self.now = end;
    }

    /// Runs the jobs that were held, and holds no more.
    pub fn release(&mut self) {
        self.held.take().into_iter().flatten().for_each(|job| self.lab.finish(job.run()));
        self.settle();
    }

    /// Gives each job one slice, as a host with one thread would, and lets a second pass. Those not done are returned.
    pub fn run_slices(&mut self, mut running: Vec<RunningJob>) -> Vec<RunningJob> {
        running.extend(self.held.as_mut().unwrap().drain(..).map(Job::start));
        let mut unfinished = Vec::new();
        for job in running {
            match job.run_slice() {
                ControlFlow::Continue(rest) => unfinished.push(rest),
                ControlFlow::Break(result) => self.lab.finish(result),
            }
        }
        self.now += Duration::from_secs(1);
        self.settle();
        unfinished
    }

    pub fn cells(&self) -> Pattern {
        self.lab.board().pattern.clone()
    }

    pub fn generation(&self) -> u64 {
        self.status["generation"].as_str().unwrap().parse().unwrap()
    }

    /// The cells, the rule, the generation and the graph.
    pub fn state(&mut self) -> [String; 2] {
        [json!({"type": "export", "format": "mc"}), json!({"type": "graph_csv"})]
            .map(|request| String::from_utf8(self.ask(request).1).unwrap())
    }
}
