use rowbits::Color;
use rowbits::records::go::{Reader, Record, ReplayOptions};
use rowbits::records::othello;

use crate::support::{agreed, backends};
use crate::{read, table};

crate::tests!(
    go_records_replay_to_their_counts,
    othello_games_replay_to_their_scores,
    othello_problems_score_exactly_their_legal_moves,
    published_othello_formats_give_their_results,
    a_cut_go_record_costs_only_itself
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

fn published_othello_formats_give_their_results() {
    let records = |name| othello::Reader::new(&read(name)[..]).collect::<Vec<_>>();
    let games = records("othello/wthor-1980.pgn");
    assert_eq!(games.len(), 160);
    for record in games.into_iter().map(Result::unwrap) {
        let ([black, white], end) = (record.result().unwrap(), record.end());
        assert!(end.is_over() && end.final_score() == black as i32 - white as i32, "{record}");
    }
    let scores = |name| {
        let scores = records(name).into_iter().map(|one| Some(one.ok()?.end().final_score()));
        scores.collect::<Vec<_>>()
    };
    assert_eq!(scores("othello/one-game.wtb"), [Some(-2)]);
    assert_eq!(scores("othello/three-games.ggf"), [None, Some(-26), Some(0)]);
}

fn a_cut_go_record_costs_only_itself() {
    let files: Vec<_> =
        table("go/records.tsv").iter().map(|row| read(&format!("go/{}", row[0]))).collect();
    let is_one_bare_game = |file: &&[u8]| {
        file.starts_with(b"(;") && file.ends_with(b")") && Reader::new(*file).count() == 1
    };
    let games: Vec<_> =
        files.iter().map(|file| file.trim_ascii()).filter(is_one_bare_game).collect();
    let moves = |file: &[u8]| {
        Reader::new(file).map(|one| Some(one.ok()?.moves().count())).collect::<Vec<_>>()
    };
    let mut random = fastrand::Rng::with_seed(1);
    for (index, pair) in games.windows(2).enumerate() {
        for _ in 0..20 {
            let length = random.usize(1..pair[0].len());
            let file = [&pair[0][..length], b"\n", pair[1]].concat();
            assert_eq!(moves(&file), [None, moves(pair[1])[0]], "{index}, cut at {length}");
        }
    }
}
