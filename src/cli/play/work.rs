//! What is being thought about while the full screen takes keys.

use std::time::Duration;

use super::analysis::AnalysisBoard;
use super::background::Background;
use super::session::Session;
use super::view::View;
use crate::error::Result;
use crate::judge::review::{Appraisal, Cause};
use crate::play::Hint;
use crate::player::Thought;
use crate::stop::Stop;

#[derive(Default)]
pub struct Work {
    answer: Option<Background<Thought>>,
    hint: Option<Background<Hint>>,
    appraisal: Option<Background<Appraisal>>,
    inquest: Option<Background<Cause>>,
}

impl Work {
    pub fn is_idle(&self) -> bool {
        self.answer.is_none()
            && self.hint.is_none()
            && self.appraisal.is_none()
            && self.inquest.is_none()
    }

    /// Starts what is due, calls off what is not, and shows any result that comes within `wait`.
    /// Returns whether one did.
    pub fn advance(
        &mut self,
        view: &mut View,
        session: &mut Session,
        wait: Duration,
    ) -> Result<bool> {
        let position = session.position();
        let due = session.is_opponents_turn().then(|| (position, session.opponents_work()));
        if let Some(thought) = Background::poll(&mut self.answer, due, wait)? {
            view.message.clear();
            return session.answer(thought).map(|_| true);
        }

        view.hint_wanted.take_if(|wanted| *wanted != position || session.is_opponents_turn());
        let due = view.hint_wanted.map(|position| (position, session.hint_work()));
        if let Some(hint) = Background::poll(&mut self.hint, due, wait)? {
            view.hint_wanted = None;
            view.hinted = hint.cells;
            view.message = hint.text(|cell| session.label(cell));
            return Ok(true);
        }

        let due = session.analysis.as_ref().and_then(AnalysisBoard::unappraised).map(|position| {
            (position, move |stop: &Stop| Appraisal::of(position, Appraisal::BRIEF, stop))
        });
        if let Some(appraisal) = Background::poll(&mut self.appraisal, due, wait)?
            && let Some(analysis) = &mut session.analysis
        {
            analysis.take_appraisal(appraisal);
            return Ok(true);
        }

        let due = session.inquest().map(|(game, result)| {
            (*game.position(), move |stop: &Stop| Cause::find(game, result, stop))
        });
        let Some(cause) = Background::poll(&mut self.inquest, due, wait)? else { return Ok(false) };
        if let Some(remark) = session.take_cause(cause) {
            view.message = remark.to_owned();
        }
        Ok(true)
    }
}
