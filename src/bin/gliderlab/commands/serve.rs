//! `gliderlab serve`, which is also what `gliderlab` alone does: the page in the browser.

use clap::Args;
use gliderlab::lab::Budget;

use crate::failure::Outcome;
use crate::options::{Resources, Source};
use crate::{console, server};

const EXAMPLES: &str = "\
Examples:
  gliderlab
  gliderlab gosper-gun
  gliderlab serve --random 2048x2048 --edges wrap --port 9000 --no-open

The page is served to this machine only. Ctrl-C ends it; the browser keeps your work.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 takes any [default: 8323, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let options = self.resources.options();
        let given = self.source.is_given().then(|| self.source.load(options.memory)).transpose()?;
        let listener = server::listen(self.port)?;
        let url = format!("http://{}/", listener.local_addr()?);
        console::print(&url)?;
        console::say("gliderlab is running at that address. Press Ctrl-C to end it.");
        if !self.no_open {
            // Some openers wait for the browser to close. If none works, the printed address is enough.
            std::thread::spawn(|| open::that(url));
        }
        Ok(server::serve(listener, given, Budget::new(options).with_rules_dirs(self.source.rule_folders.rules_dir))?)
    }
}
