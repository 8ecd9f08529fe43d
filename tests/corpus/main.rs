//! Real records, and values from other programs. `ROWBITS_CORPUS` names the folder.

#![cfg(feature = "records")]

mod support;

use std::{fs, path::PathBuf};

use rowbits::Color;
use rowbits::go::{Board, PointSet, Position, RowBoard, Size};
use rowbits::records::go::{Reader, Record, ReplayOptions};
use rowbits::records::othello;

use support::{agreed, backends};

fn read(name: &str) -> Vec<u8> {
    let path =
        PathBuf::from(std::env::var_os("ROWBITS_CORPUS").expect("ROWBITS_CORPUS")).join(name);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(read(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn grid(size: Size, layers: &[(PointSet, char)]) -> String {
    let symbol =
        |point| layers.iter().find(|(set, _)| set.contains(point)).map_or('.', |layer| layer.1);
    let symbols: Vec<char> = size.iter().map(symbol).collect();
    symbols.chunks(size.width()).map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "needs ROWBITS_CORPUS")]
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

#[test]
#[cfg_attr(not(has_corpus), ignore = "needs ROWBITS_CORPUS")]
fn go_positions_give_their_grids() {
    let rows = table("go/positions.tsv");
    assert_eq!(rows.len(), 1055);
    for (line, row) in (2..).zip(rows) {
        let board: Board = row[5].replace('/', "\n").parse().unwrap();
        let (size, rows) = (board.size(), RowBoard::from(board));
        let mut position =
            Position::from_board(board, Color::ALL[usize::from(row[2] == "O")]).unwrap();
        position.set_ko((row[3] != "-").then(|| size.parse_point(&row[3]).unwrap())).unwrap();
        let mut with_suicide = position;
        with_suicide.set_suicide(true);

        let found = agreed(|b| {
            let (reach, ladders) = (board.reach_with(b), position.ladders_with(b));
            assert_eq!((rows.reach_with(b), rows.area_with(b)), (reach, board.area_with(b)));
            let [black, white] = Color::ALL.map(|color| reach.points(color));
            let classes: Vec<_> =
                board.liberty_classes_with(b).sets().iter().copied().zip("123+".chars()).collect();
            let alive = |position: &Position| {
                let alive = position.pass_alive_with(b);
                grid(size, &[(alive.owned(Color::Black), 'X'), (alive.owned(Color::White), 'O')])
            };
            [
                board.area_with(b).to_string(),
                grid(size, &[(board.stones(Color::Black), 'X'), (board.stones(Color::White), 'O')]),
                grid(size, &[(black & white, '*'), (black, 'X'), (white, 'O')]),
                grid(size, &classes),
                grid(size, &[(position.legal_moves_with(b), '#')]),
                alive(&position),
                alive(&with_suicide),
                grid(size, &[(ladders.stones(), '#')]),
                grid(size, &[(ladders.moves(), '#')]),
            ]
        });
        // On this line KataGo finds an escape that the definition does not have.
        for column in 0..if line == 968 { 7 } else { 9 } {
            assert_eq!(
                found[column],
                row[4 + column],
                "line {line}, column {}\n{position}",
                column + 5
            );
        }
    }
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "needs ROWBITS_CORPUS")]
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

#[test]
#[cfg_attr(not(has_corpus), ignore = "needs ROWBITS_CORPUS")]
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
