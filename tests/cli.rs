#![cfg(feature = "cli")]

use std::io::Write;
use std::process::{Command, Stdio};

use rowbits::othello::{Move, Position, SolveLimits, Solver};
use rowbits::records::othello::Record;
use rowbits::{AnyBackend, Backend};
use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(arguments: &str, input: &str) -> Run {
    // Under an emulator the command needs it too.
    let runner = std::env::var("ROWBITS_EMULATED").unwrap_or_default();
    let mut words = runner
        .split_whitespace()
        .chain([env!("CARGO_BIN_EXE_rowbits")])
        .chain(arguments.split(' '));
    let mut command = Command::new(words.next().unwrap());
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn objects(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn object(arguments: &str, input: &str) -> Value {
    let run = run(&format!("{arguments} --json"), input);
    assert_eq!((run.status, run.err.as_str(), run.out.lines().count()), (0, "", 1));
    objects(&run).remove(0)
}

#[test]
fn info_names_the_back_ends_and_refuses_a_missing_one() {
    let names: Vec<_> = AnyBackend::available().map(Backend::name).collect();
    let info = object("info", "");
    assert_eq!(
        (&info["backend"], &info["backends"]),
        (&json!(AnyBackend::detect().name()), &json!(names))
    );
    assert_eq!(object("--backend scalar info", "")["backend"], "scalar");
    let missing = run(
        if names.contains(&"neon") { "info --backend avx2" } else { "info --backend neon" },
        "",
    );
    assert!(missing.status == 1 && missing.out.is_empty() && missing.err.contains("lacks"));
}

#[test]
fn the_readmes_command_shows_the_chain_and_reads_back() {
    let shown = run("go analyze examples/game.sgf --at Q16", "");
    assert_eq!((shown.status, shown.err.as_str()), (0, ""));
    for part in [
        "stones    3: P16 Q16 R16",
        "liberties 5: P17 O16 P15 Q15 R15",
        "reach X Black",
        "Area score: ",
    ] {
        assert!(shown.out.contains(part), "{part}:\n{}", shown.out);
    }
    let original = object("go analyze examples/game.sgf", "");
    assert_eq!(object("go analyze", &shown.out)["board"], original["board"]);
    assert!(
        !shown.out.contains("Pass-alive")
            && run("go analyze - --show all", "X.").out.contains("Pass-alive")
    );
}

#[test]
fn go_analyze_prints_every_key() {
    let game = "(;SZ[4:3]KM[0.5]RE[Void];B[bb];W[ab];B[ca];W[ba];B[aa];W[])";
    let expected = json!({
        "file": "-", "game": 1, "size": "4x3", "moves": 5, "to_move": "white", "ko": "B3", "komi": 0.5,
        "handicap": 0, "result": "Void", "rules": null, "black": 3, "white": 1, "area": 3, "score": 2.5, "outcome": null,
        "board": ["X.X.", "OX..", "...."], "reach": [".X.*", "..**", "****"], "legal": ["...#", "..##", "####"],
        "liberties": ["1.3.", "13..", "...."], "pass_alive": ["....", "....", "...."],
        "ladder_stones": ["....", "....", "...."], "ladder_moves": ["....", "....", "...."],
        "chain": { "stones": ["B2"], "liberties": ["B3", "C2", "B1"] },
    });
    for backend in AnyBackend::available() {
        assert_eq!(
            object(&format!("go analyze --move 5 --at b2 --backend {backend}"), game),
            expected
        );
    }
    assert_eq!(
        object("go analyze --at D1", game)["chain"],
        json!({ "stones": [], "liberties": [] })
    );
    assert_eq!(
        object("go analyze --rules chinese --ko positional", &game.replace("W[]", "W[];B[]"))["legal"]
            [0],
        "...#"
    );
}

#[test]
fn failures_are_reported_and_the_rest_goes_on() {
    let failed = run(
        "go analyze --json missing\x1b.sgf - examples/game.sgf",
        "(;B[aa];W[aa])(;B[ab];B[ba];W[aa])",
    );
    let seen: Vec<_> = objects(&failed)
        .iter()
        .map(|o| (o["game"].as_u64().unwrap(), o["error"].is_string()))
        .collect();
    assert_eq!((failed.status, seen), (1, vec![(1, true), (1, true), (2, false), (1, false)]));
    assert!(failed.err.contains(
        "error: standard input, game 1: line 1: move 2, white A19: the point is occupied"
    ));
    assert!(
        failed
            .err
            .contains("warning: standard input, game 2: move 3, white A19: the move is suicide")
    );
    assert!(!failed.err.contains('\x1b'));
    assert_eq!(run("go analyze", "(;B[ab];B[ba];W[aa])").status, 0);
    assert_eq!(
        ["--move 2", "--at Z1"].map(|flag| run(&format!("go analyze {flag}"), "(;B[aa])").status),
        [1; 2]
    );
    for flag in ["-", "--json"] {
        assert!(
            !run(&format!("go analyze {flag}"), "(;RE[\x1b\u{9b}2J])")
                .out
                .contains(['\x1b', '\u{9b}'])
        );
    }
}

#[test]
fn rules_come_from_a_preset_or_the_record_and_flags_override_them() {
    let game = "(;SZ[2:1]RU[AGA];B[aa];W[ba];B[];W[])";
    for (flags, rules, legal) in [
        ("-", json!("aga"), ".."),
        ("--rules Chinese", json!("chinese"), "#."),
        ("--rules record", json!("aga"), ".."),
        ("--ko positional --rules chinese", json!("chinese-ogs"), ".."),
        ("--rules record --ko simple", json!(null), "#."),
    ] {
        let result = object(&format!("go analyze {flags}"), game);
        assert_eq!((&result["rules"], &result["legal"]), (&rules, &json!([legal])), "{flags}");
    }
    let unknown = run("go analyze --rules record", "(;RU[house]KM[750])");
    assert!(
        unknown.status == 0 && unknown.err.contains("RU \"house\"") && unknown.err.contains("7.5")
    );
    assert_eq!(run("go analyze --rules house", "").status, 2);
    assert_eq!(object("go analyze --rules aga,komi=1", "(;KM[5.5])")["komi"], 1.0);
    assert_eq!(object("go analyze --rules aga", "(;KM[6.1])")["komi"], 6.1);
    assert_eq!(object("go analyze --rules aga,button=yes", "(;SZ[3])")["rules"], "aga-button");
}

#[test]
fn dead_stones_are_listed_and_drawn_on_request() {
    let diagram = ". O . X . X\nX X X X X .";
    let found = object("go analyze --dead --rules chinese", diagram);
    assert_eq!((&found["dead"], &found["dead_area"]), (&json!(["B2"]), &json!(12)));
    assert!(object("go analyze", diagram).get("dead").is_none());
    assert!(run("go analyze --dead", diagram).out.contains("\n 2 . # . X . X\n"));
}

#[test]
fn the_count_without_dead_stones_follows_the_rules() {
    let seki = "(;SZ[10:3]KM[0.5]RU[Japanese]AB[ba][ab:cc][ga][ia][gb:jc]AW[da][fa][db:fc])";
    let found = object("go analyze --dead", seki);
    assert_eq!(found["counted"], json!([".......X.X", "..........", ".........."]));
    assert_eq!(found["score"], json!(1.5));
    let found = object("go analyze --dead --rules chinese", seki);
    assert_eq!(found["counted"], json!(["XX.OOOXXXX", "XXXOOOXXXX", "XXXOOOXXXX"]));
    assert_eq!(found["score"], json!(10.5));
    assert!(
        run("go analyze --dead --rules korean", seki)
            .out
            .contains("japanese rules:\n  Black: 2 territory = 2")
    );
}

#[test]
fn a_finished_game_is_counted_and_both_ways_if_it_names_no_rules() {
    let game = "(;SZ[6:2]KM[0.5]AB[aa][ca][ab:cb]AW[ea:eb][db][fb];B[];W[])";
    let (text, json) = (run("go analyze", game), run("go analyze --json", game));
    assert!(text.err.contains("no RU") && text.err.contains("--rules japanese"));
    assert!(text.out.contains("by area:") && text.out.contains("by territory:"));
    assert!(objects(&json)[0]["count_by_territory"]["lead"].is_number());
    let found = object("go analyze", "(;SZ[3]RU[Japanese]KM[0.5];B[bb];W[];B[])");
    assert_eq!(found["outcome"], json!({ "winner": "black", "margin": 7.5, "reason": "count" }));
    assert_eq!(
        (&found["final_score"], &found["count"]["black"]["territory"]),
        (&json!(7.5), &json!(8))
    );
}

#[test]
fn a_folder_stands_for_its_records() {
    assert!(object("go analyze examples", "")["file"].as_str().unwrap().ends_with("game.sgf"));
    let boards = objects(&run("othello analyze --json examples/endgame.obf", ""));
    assert!(objects(&run("othello analyze --json examples", "")).ends_with(&boards));
    assert_eq!(run("go analyze src", "").status, 1);
}

#[test]
fn a_compressed_file_is_named_as_such_and_the_rest_goes_on() {
    for game in ["go", "othello"] {
        let refused = run(&format!("{game} analyze"), "PK\x03\x04");
        let message = "standard input, game 1: it is compressed with zip: unpack it first";
        assert_eq!((refused.status, refused.err), (1, format!("rowbits: error: {message}\n")));
    }
    let folder = std::env::temp_dir().join(format!("rowbits-cli-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("a.sgf.gz"), b"\x1F\x8B").unwrap();
    std::fs::write(folder.join("b.sgf"), "(;B[aa])").unwrap();
    let mixed = run(&format!("go analyze --json {}", folder.display()), "");
    let results = objects(&mixed);
    assert_eq!(results[0]["error"], "it is compressed with gzip: unpack it first");
    assert_eq!((mixed.status, &results[1]["moves"]), (1, &json!(1)));
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn argument_errors_escape_control_characters() {
    for call in ["\x1b[2J", "go perft \x07\u{9b}", "go analyze --\r\x08", "go analyze --rules \x1b"]
    {
        let refused = run(call, "");
        assert_eq!(refused.status, 2);
        assert!(refused.err.contains("\\u00"), "{}", refused.err);
        assert!(!refused.err.contains(|c: char| c.is_control() && c != '\n'), "{}", refused.err);
    }
}

#[test]
fn perft_counts() {
    assert_eq!(object("go perft 6 --size 3x3 --ko positional --suicide", "")["nodes"], 180_768);
    let nodes = ["go perft 0", "go perft 2", "othello perft 0", "othello perft 8"]
        .map(|call| object(call, "")["nodes"].clone());
    assert_eq!(nodes, [1, 130_683, 1, 390_216]);
}

#[test]
fn playouts_do_not_depend_on_threads_or_back_end() {
    for call in [
        "go playouts 2500 --size 5x4 --komi 0",
        "go playouts 1100 --size 11x2",
        "othello playouts 2500",
    ] {
        let [first, second, reseeded] = ["--threads 1 --backend scalar", "--threads 3", "--seed 1"]
            .map(|flags| {
                let mut result = object(&format!("{call} {flags}"), "");
                assert!(result["seconds"].take().is_f64());
                result
            });
        assert!(first == second && first != reseeded);
    }
    let settled =
        object("go playouts 10 --from - --move 0", "(;SZ[5:2]KM[10]AB[ab:eb][ba][da];B[])");
    assert_eq!(
        (&settled["draws"], &settled["black_wins"], &settled["mean_area"]),
        (&json!(10), &json!(0), &json!(10.0))
    );
    assert_eq!(
        (&settled["ownership"], &settled["mean_moves"]),
        (&json!(vec![[1.0; 5]; 2]), &json!(2.0))
    );
}

#[test]
fn othello_analyze_passes_when_it_must_and_scores_the_end() {
    let results = objects(&run("othello analyze --json", "d3c3b3b2f5a3a1c1\ne6f4e3f6g5d6e7f5c5\n"));
    let facts = |result: &Value| {
        json!([result["to_move"], result["black"], result["score"], result["stable"]])
    };
    assert_eq!(facts(&results[0]), json!(["white", 8, null, ["a1"]]));
    assert_eq!(
        (&results[0]["board"][0], &results[0]["legal"]),
        (&json!("X.O....."), &json!(["e3", "f6"]))
    );
    assert_eq!(facts(&results[1]), json!([null, 13, 64, []]));
}

/// The positions of one game, from that with 9 empty squares to its end.
fn late_positions(seed: u64) -> Vec<Position> {
    let (mut random, mut line) = (fastrand::Rng::with_seed(seed), vec![Position::START]);
    while let Some(mut next) = line.last().copied().filter(|last| !last.is_over()) {
        let square = random.choice(next.legal_moves().iter().collect::<Vec<_>>());
        next.play(square.map_or(Move::Pass, Move::Play)).unwrap();
        line.push(next);
    }
    line.retain(|position| position.board().empty().len() <= 9);
    line
}

#[test]
fn othello_solve_gives_the_solvers_values_in_order_and_reads_back() {
    let positions: Vec<_> = (0..6).flat_map(late_positions).collect();
    let line = |&position| format!("{}\n", Record::from_position(position, &[]).unwrap());
    let (input, mut solver) =
        (positions.iter().map(line).collect::<String>(), Solver::new(0).unwrap());
    for flags in ["--threads 1", "--threads 3 --all", "--backend scalar"] {
        let [text, json] =
            ["", " --json"].map(|json| run(&format!("othello solve {flags}{json}"), &input));
        let (results, has_all) = (objects(&json), flags.contains("--all"));
        assert_eq!((text.status, text.err.as_str()), (0, ""));
        assert_eq!([text.out.lines().count(), results.len()], [positions.len(); 2]);
        for (game, (position, line)) in positions.iter().zip(text.out.lines()).enumerate() {
            let (board, result) = (position.board(), &results[game]);
            let solution = solver.solve(board, SolveLimits::NONE).unwrap();
            let values = match has_all {
                true => solver.move_values(board, SolveLimits::NONE).unwrap(),
                false => solution.best().map(|best| (best, solution.value())).into_iter().collect(),
            };
            let best = values.first().map(|(best, _)| best.to_string());
            let named: Value = values.iter().map(|(mv, value)| (mv.to_string(), *value)).collect();
            assert_eq!(
                json!([result["game"], result["value"], result["best"], result["values"]]),
                json!([game + 1, solution.value(), best, has_all.then_some(named)])
            );
            assert!(result["nodes"].is_u64() && result["seconds"].is_f64());
            let record: Record = line.parse().unwrap();
            assert_eq!((record.start(), record.scores()), (*position, &values[..]));
            assert_eq!(record.score(), board.is_over().then(|| solution.value()));
        }
        assert!(json.out.contains(r#""best":"pass""#) && json.out.contains(r#""best":null"#));
    }
}

#[test]
fn othello_solve_finds_the_outcome_alone() {
    let mut solver = Solver::new(0).unwrap();
    for position in late_positions(0) {
        let (board, line) =
            (position.board(), Record::from_position(position, &[]).unwrap().to_string());
        let outcome = solver.outcome(board, SolveLimits::NONE).unwrap();
        let (value, best) = (outcome.value(), outcome.best().map(|best| best.to_string()));
        let found = object("othello solve --outcome", &line);
        assert_eq!(
            json!([found["value"], found["least"], found["most"], found["best"]]),
            json!([value, value, value, best])
        );
        let values = solver.move_values(board, SolveLimits::NONE).unwrap();
        let signs: Value =
            values.iter().map(|(mv, value)| (mv.to_string(), value.signum())).collect();
        assert_eq!(object("othello solve --outcome --all", &line)["values"], signs);
        let text = run("othello solve --outcome", &line).out;
        assert!(text.trim_end().ends_with(["loss", "draw", "win"][(value + 1) as usize]), "{text}");
        assert_eq!(text.parse::<Record>().unwrap().score(), None, "an outcome is no score");
    }
}

#[test]
fn othello_solve_has_a_move_when_time_runs_out() {
    for flags in ["0", "0.05 --threads 3", "0.02 --all"] {
        let found = object(&format!("othello solve --max-seconds {flags}"), "f5");
        assert_eq!(json!([found["value"], found["least"], found["most"]]), json!([null, -64, 64]));
        assert!(["f4", "d6", "f6"].contains(&found["best"].as_str().unwrap()));
    }
    let text = run("othello solve --max-seconds 0", "f5").out;
    assert!(
        text.ends_with(": -64 to +64\n") && text.parse::<Record>().unwrap().scores().is_empty()
    );
    assert_eq!(run("othello solve --max-seconds 0 --max-empty 58", "f5").status, 1);
    for bad in ["-1", "nan", "inf", "soon"] {
        let refused = run(&format!("othello solve --max-seconds {bad}"), "f5");
        assert!(refused.status == 2 && refused.err.contains("number of seconds"));
    }
}

#[test]
fn othello_solve_gives_one_board_all_threads_and_the_same_answer() {
    let game =
        "c4c5b6f3f5b4e3c6f4f2f1g4d3g5h4a6b7e6a7e2d2c3a4c1c2d6a5b8c8h3c7g1g3b3e1h2b2d8d7b1b5a1h5";
    let [alone, together] =
        [1, 4].map(|threads| run(&format!("othello solve --threads {threads}"), game));
    assert_eq!((together.status, &together.out), (0, &alone.out));
    assert_eq!(alone.out.parse::<Record>().unwrap().scores().len(), 1);
}

#[test]
fn othello_solve_refuses_a_game_and_goes_on() {
    let (wipe_out, late) = ("e6f4e3f6g5d6e7f5c5", late_positions(0)[0]);
    let late = Record::from_position(late, &[]).unwrap();
    let failed = run("othello solve --json", &format!("f5\n{late}\nf5f5\n{late}\n"));
    let has_failed =
        objects(&failed).iter().map(|one| one["error"].is_string()).collect::<Vec<_>>();
    assert_eq!((failed.status, has_failed), (1, vec![true, false, true, false]));
    assert!(failed.err.contains("game 1: the board has 59 empty squares, and --max-empty is 28"));
    assert_eq!(run("othello solve --max-empty 8", &late.to_string()).status, 1);
    assert_eq!(run("othello solve --max-empty 9", &late.to_string()).status, 0);
    assert_eq!(object("othello solve", wipe_out)["value"], -64);
    assert_eq!(object("othello solve --move 9 --max-empty 0", wipe_out)["value"], -64);
    assert!(run("othello solve --move 8 --max-empty 51", wipe_out).err.contains("52 empty"));
    assert!(run("othello solve --move 10", wipe_out).err.contains("ends at move 9"));
    let anti = run("othello solve", "(;GM[Othello]TY[8a]B[f5];)");
    assert!(anti.status == 1 && anti.err.contains("fewer discs"));
}
