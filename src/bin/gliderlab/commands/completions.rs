//! `gliderlab completions`: a script that teaches a shell the commands and options.

use clap::{Args, Command};
use clap_complete::Shell;

use crate::console;
use crate::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  source <(gliderlab completions bash)       in ~/.bashrc
  source <(gliderlab completions zsh)        in ~/.zshrc, after compinit
  gliderlab completions fish | source        in ~/.config/fish/config.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: Command) -> Outcome {
        // The generator would panic on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "gliderlab", &mut script);
        console::print(String::from_utf8_lossy(&script))
    }
}
