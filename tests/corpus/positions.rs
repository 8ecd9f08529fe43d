use rowbits::go::{Board, Outcome, PointSet, Position, RowBoard, Rules, Size};
use rowbits::records::go::{Reader, ReplayOptions};
use rowbits::{Color, Symmetry};

use crate::support::{agreed, is_emulated};
use crate::{read, table};

crate::tests!(
    go_positions_give_their_grids,
    territories_match_goscorer,
    dead_stones_match_the_lists_of_96_percent_of_games,
    real_games_are_counted_to_their_recorded_result,
    dead_stones_of_server_games_are_found_in_seki_too
);

fn grid(size: Size, layers: &[(PointSet, char)]) -> String {
    let symbol =
        |point| layers.iter().find(|(set, _)| set.contains(point)).map_or('.', |layer| layer.1);
    let symbols: Vec<char> = size.iter().map(symbol).collect();
    symbols.chunks(size.width()).map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn territories_match_goscorer() {
    let rows: Vec<_> =
        table("go/territory.tsv").into_iter().filter(|row| row[6] == "yes").collect();
    assert_eq!(rows.len(), 1133);
    for row in rows {
        let board: Board = row[2].replace('/', "\n").parse().unwrap();
        let names = row[3].split_whitespace().filter(|&name| name != "-");
        let dead = names.map(|name| board.size().parse_point(name).unwrap()).collect();
        let position = Position::from_board(board, Color::Black).unwrap();
        let [black, white] = agreed(|b| position.territory_with(b, &dead)).unwrap();
        assert_eq!(grid(board.size(), &[(black, 'X'), (white, 'O')]), row[4], "{}", row[0]);
    }
}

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

fn dead_stones_match_the_lists_of_96_percent_of_games() {
    let rows = table("go/dead.tsv");
    assert_eq!(rows.len(), 230);
    let matches = |row: &&Vec<String>| {
        let record = Reader::new(&read(&format!("go/{}", row[0]))[..]).next().unwrap().unwrap();
        let end = *record.replay(ReplayOptions::new()).unwrap().game().position();
        let listed = row[2].split(' ').filter_map(|name| end.size().parse_point(name).ok());
        end.dead_stones(0) == listed.collect()
    };
    let tried = &rows[..if is_emulated() { 5 } else { 230 }];
    let matched = tried.iter().filter(matches).count();
    println!("dead stones match in {matched} of {} games", tried.len());
    assert!(100 * matched >= 96 * tried.len());
}

fn real_games_are_counted_to_their_recorded_result() {
    let (mut tried, mut counted, mut played_out) = (0, 0, 0);
    for row in &table("go/dead.tsv")[..if is_emulated() { 5 } else { 230 }] {
        let record = Reader::new(&read(&format!("go/{}", row[0]))[..]).next().unwrap().unwrap();
        if matches!(record.rules().and_then(Rules::name), Some("japanese" | "chinese")) {
            let game = record.replay(ReplayOptions::new()).unwrap().into_game();
            let outcome = Outcome::of_lead(game.final_score(None).unwrap());
            tried += 1;
            counted += usize::from(Some(outcome) == record.outcome());
            played_out += usize::from(game.targets().ownership.is_some());
        }
    }
    println!("of {tried} games, {counted} get their result, and {played_out} are played out");
    assert!(tried > 0 && 100 * counted.min(played_out) >= 95 * tried);
}

fn dead_stones_of_server_games_are_found_in_seki_too() {
    let rows = table("go/dead-outside.tsv");
    let matches = |(index, row): &(usize, &Vec<String>)| {
        let board: Board = row[2].replace('/', "\n").parse().unwrap();
        let (size, symmetry) = (board.size(), Symmetry::ALL[index % 8]);
        let [dead, either] = [&row[4], &row[5]].map(|names| {
            let points = names.split(' ').filter_map(|name| size.parse_point(name).ok());
            points.collect::<PointSet>().transformed(size, symmetry)
        });
        let position = Position::from_board(board, Color::Black).unwrap().transformed(symmetry);
        (position.dead_stones(*index as u64) ^ dead).is_subset(&either)
    };
    for (has_seki, count, least) in [("yes", 32, 26), ("no", 534, 526)] {
        let games: Vec<_> = rows.iter().filter(|row| row[6] == has_seki).collect();
        assert_eq!(games.len(), count);
        let tried = if is_emulated() { 5 } else { count };
        let matched = games.into_iter().take(tried).enumerate().filter(matches).count();
        println!("dead stones match in {matched} of {tried} games; seki: {has_seki}");
        assert!(matched >= least * tried / count);
    }
}
