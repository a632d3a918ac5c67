//! A contest's own tests and jury, as the source of a stress test.

use anyhow::Result;
use rookwise::contest::Test;
use rookwise::levels::Order;
use rookwise::{Budget, Size};
use rookwise_judging::Problem;

use super::source::{Fails, Judgement, LARGE_BYTES, Shrunk, Source};

pub struct ContestSource(pub &'static Problem);

impl Source for ContestSource {
    type Case = (Order, Test);

    fn cases(&self, runs: u32, seed: u64) -> impl Iterator<Item = Result<Self::Case>> {
        self.0.tests(runs as usize, seed)
    }

    fn input<'a>(&self, (_, test): &'a Self::Case) -> &'a [u8] {
        test.text.as_bytes()
    }

    fn describe(&self, (_, test): &Self::Case) -> String {
        test.description.clone()
    }

    fn label(&self, (order, test): &Self::Case) -> String {
        format!("{}, {}", order.shape.as_deref().unwrap_or_default(), test.description)
    }

    fn command(&self, (order, _): &Self::Case) -> String {
        let shape = order.shape.as_deref().unwrap_or_default();
        let size = order.size.map(|size| format!(" --size {size}")).unwrap_or_default();
        format!("rookwise gen {} --shape {shape}{size} --seed {}", self.0.name, order.seed)
    }

    fn is_large(&self, (_, test): &Self::Case) -> bool {
        let is_at_limit =
            self.0.jury.has_sizes() && test.size.rows.max(test.size.columns) == self.0.jury.sides().1;
        is_at_limit || test.text.len() > LARGE_BYTES
    }

    fn judge(&self, (_, test): &Self::Case, mut output: &[u8]) -> Result<Judgement> {
        let report = self.0.jury.judge(test, &mut output)?;
        let is_minor = report.solved && report.count == report.par;
        Ok(Judgement { verdict: report.verdict, message: report.message, is_minor })
    }

    fn right_answer(&self, (_, test): &Self::Case) -> Result<Vec<u8>> {
        Ok(self.0.jury.right_answer(test)?.into_bytes())
    }

    fn shrink(
        &self,
        (order, test): Self::Case,
        budget: &Budget,
        fails: &mut Fails<'_, Self::Case>,
    ) -> Result<Shrunk<Self::Case>> {
        let shrunk = self.0.jury.shrink(&test, budget, &mut |test| fails(&(order.clone(), test.clone())))?;
        Ok(Shrunk { case: (order, shrunk.puzzle), unchecked: None, is_finished: shrunk.finished })
    }

    fn halved(&self, (order, _): &Self::Case) -> Result<Option<Self::Case>> {
        let half = |side: usize| (side / 2).max(self.0.jury.sides().0);
        let size = order.size.map(|size| Size::new(half(size.rows), half(size.columns)));
        if size == order.size {
            return Ok(None);
        }
        // The shape `largest` is as full at any size, and is otherwise the default one.
        let shape = order.shape.as_deref().filter(|&shape| shape != "largest");
        let order = Order::new(order.seed).with_shape(shape).with_size(size);
        Ok(Some((order.clone(), self.0.jury.generate(&order)?)))
    }
}
