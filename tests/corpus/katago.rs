use crate::{katago_outputs, read};

crate::tests!(katago_inputs_states_and_scores_match, katago_encores_and_buttons_match);

fn katago_inputs_states_and_scores_match() {
    let table = String::from_utf8(read("go/katago.tsv")).unwrap();
    assert_eq!(katago_outputs::check_table(&table, |file| read(&format!("go/{file}"))), 1198);
}

fn katago_encores_and_buttons_match() {
    let table = String::from_utf8(read("go/encore.tsv")).unwrap();
    assert_eq!(katago_outputs::check_table(&table, read), 745);
}
