//! The tour has a board of its own. Whichever board is not on the screen is set aside, with all that goes with it.

use super::board::Board;
use super::editor::Editor;
use super::history::History;
use super::reply::{Answer, Body};
use super::state::{Lab, SetAside};

impl Lab {
    /// The answer is the edition of the board that has been set aside.
    pub(super) fn tour(&mut self, on: bool) -> Answer {
        let edition = self.board().origin.serial;
        if on != self.is_touring {
            let was_running = self.player.running;
            self.stop_and_discard();
            self.player.before_override = None;
            self.editor.gesture = None;
            let next = self.set_aside.take().unwrap_or_else(|| SetAside {
                history: History::new(Board { update: Default::default(), ..self.board().blank() }),
                editor: Editor::default(),
                was_running: false,
            });
            let history = std::mem::replace(&mut self.history, next.history);
            let editor = std::mem::replace(&mut self.editor, next.editor);
            self.set_aside = Some(SetAside { history, editor, was_running });
            self.is_touring = on;
            if next.was_running && !on {
                self.run();
            }
        }
        Answer::new(Body::Edition(edition))
    }

    /// Opens the board on which the tour ended as the user's own. Undo takes that back.
    pub(super) fn keep_tour_board(&mut self) {
        if let Some(SetAside { history, editor, .. }) = self.set_aside.as_ref().filter(|_| !self.is_touring) {
            let board = editor.whole(&history.timeline().present().board);
            self.replace_board("opening the tour’s board", Vec::new(), board.edited(&board.pattern));
        }
    }
}
