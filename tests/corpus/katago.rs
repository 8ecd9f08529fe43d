use crate::{katago_outputs, read};

crate::tests!(katago_inputs_states_and_scores_match);

fn katago_inputs_states_and_scores_match() {
    let table = String::from_utf8(read("go/katago.tsv")).unwrap();
    assert_eq!(katago_outputs::check_table(&table, |file| read(&format!("go/{file}"))), 1198);
}
