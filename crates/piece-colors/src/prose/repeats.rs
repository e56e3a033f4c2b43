//! A long refutation is told once.

use super::paragraph::{Paragraph, Refutation};
use super::words::capitalized;

/// A shorter one is read sooner than looked up.
const SHORTEST: usize = 150;

/// Replaces each long refutation that the numbered `steps` have told before by a reference.
pub fn shorten(steps: &mut [Paragraph]) {
    let mut told = Vec::new();
    for (step, number) in steps.iter_mut().zip(1..) {
        visit(step, number, &mut told);
    }
}

/// `told` has each refutation so far, with its list and its step.
fn visit(paragraph: &mut Paragraph, step: usize, told: &mut Vec<(Paragraph, usize)>) {
    for Refutation { words, gist } in paragraph.refutations.clone() {
        let whole = Paragraph { points: paragraph.points.clone(), ..words.clone().into() };
        // Its first letter may have become a capital.
        let Some(at) = paragraph.text.rfind(&words[1..]) else { continue };
        let Some(&(_, first)) = told.iter().find(|(other, _)| *other == whole) else {
            told.extend((length(&whole) >= SHORTEST).then_some((whole, step)));
            continue;
        };
        let place = if first == step { "above".to_string() } else { format!("in step {first}") };
        let is_new_sentence = paragraph.text[..at - 1].trim_end().ends_with('.');
        let gist = if is_new_sentence { capitalized(gist) } else { gist.to_string() };
        let reference = format!("{gist}, as {place}.");
        paragraph.text.replace_range(at - 1..at - 1 + words.len(), &reference);
        paragraph.points.clear();
        return;
    }
    paragraph.points.iter_mut().for_each(|point| visit(point, step, told));
}

fn length(paragraph: &Paragraph) -> usize {
    paragraph.text.len() + paragraph.points.iter().map(length).sum::<usize>()
}
