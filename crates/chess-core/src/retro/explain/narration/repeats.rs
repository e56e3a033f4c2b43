//! A long refutation is told once.

use crate::retro::words::Paragraph;

/// A shorter one is read sooner than looked up.
const SHORTEST: usize = 150;

/// Replaces each long refutation that the numbered `steps` have told before by a reference.
pub fn shorten(steps: &mut [Paragraph]) {
    let mut told = Vec::new();
    for (step, number) in steps.iter_mut().zip(1..) {
        visit(step, number, &mut told);
    }
}

/// A refutation with its list, and where it stands.
struct Told {
    whole: Paragraph,
    step: usize,
    tried: Option<String>,
}

fn visit(paragraph: &mut Paragraph, step: usize, told: &mut Vec<Told>) {
    for refutation in paragraph.refutations.clone() {
        let whole =
            Paragraph { points: paragraph.points.clone(), ..refutation.words.clone().into() };
        let Some(first) = told.iter().find(|it| it.whole == whole) else {
            let tried = paragraph.tried.clone();
            told.extend((length(&whole) >= SHORTEST).then_some(Told { whole, step, tried }));
            continue;
        };
        let point = first.tried.as_ref().map_or(String::new(), |mv| format!("with {mv} "));
        let place = match first.step == step {
            true => format!("{point}above"),
            false => format!("{point}in step {}", first.step),
        };
        paragraph.refer(&refutation, &format!("{}, as {place}.", refutation.reminder));
        return;
    }
    paragraph.points.iter_mut().for_each(|point| visit(point, step, told));
}

fn length(paragraph: &Paragraph) -> usize {
    paragraph.text.len() + paragraph.points.iter().map(length).sum::<usize>()
}
