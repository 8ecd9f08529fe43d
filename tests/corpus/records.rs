use rowbits::Color;
use rowbits::records::go::{Reader, Record, ReplayOptions};
use rowbits::records::othello;

use crate::support::{agreed, backends};
use crate::{read, table};

crate::tests!(
    go_records_replay_to_their_counts,
    othello_games_replay_to_their_scores,
    othello_problems_score_exactly_their_legal_moves
);

fn go_records_replay_to_their_counts() {
    let rows = table("go/records.tsv");
    assert_eq!(rows.len(), 688);
    for row in rows {
        let file = read(&format!("go/{}", row[0]));
        let record = Reader::new(&file[..]).nth(row[1].parse::<usize>().unwrap() - 1).unwrap();
        let record = record.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        for b in backends() {
            let replay = record.replay(ReplayOptions::new().backend(b)).unwrap();
            let board = replay.game().position().board();
            let [black, white] = Color::ALL.map(|color| board.stones(color).len());
            let found = format!(
                "{} {} {black} {white} {}",
                board.size(),
                replay.moves(),
                board.area_with(b)
            );
            assert_eq!(found, row[2..].join(" "), "{} on {b}", row[0]);
        }
        let end = |record: &Record| *record.replay(ReplayOptions::new()).unwrap().game().position();
        assert_eq!(end(&record.to_string().parse().unwrap()), end(&record), "{}", row[0]);
    }
    let too_large = read("go/sgf/littlego/25x25_single_black_move.sgf");
    assert!(
        Reader::new(&too_large[..]).next().unwrap().unwrap_err().to_string().contains("1 to 21")
    );
}

fn othello_games_replay_to_their_scores() {
    let file = read("othello/games-2024.txt");
    let records: Vec<_> = othello::Reader::new(&file[..]).map(Result::unwrap).collect();
    assert_eq!(records.len(), 2833);
    for (record, line) in records.iter().zip(str::from_utf8(&file).unwrap().lines()) {
        let end = agreed(|b| {
            let mut position = record.start();
            record.moves().iter().for_each(|&mv| _ = position.play_with(b, mv).unwrap());
            position
        });
        let [black, white] = record.result().unwrap();
        assert!(end.is_over() && end.final_score() == black as i32 - white as i32, "{line}");
        assert_eq!(othello::Record::from_moves(record.moves()).unwrap().to_string(), line);
    }
}

fn othello_problems_score_exactly_their_legal_moves() {
    let file = ["1-19", "20-39", "40-59", "60-79"]
        .map(|part| read(&format!("othello/fforum-{part}.obf")))
        .concat();
    let records: Vec<_> = othello::Reader::new(&file[..]).map(Result::unwrap).collect();
    assert_eq!(records.len(), 79);
    for record in records {
        let scored = record.scores().iter().filter_map(|(mv, _)| mv.square()).collect();
        assert_eq!(agreed(|b| record.start().legal_moves_with(b)), scored);
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}
