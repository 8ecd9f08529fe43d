//! Reading the text of a game's result.

use alloc::string::String;

use crate::Color;
use crate::go::{Margin, Outcome};

const DRAWS: [&str; 10] =
    ["0", "draw", "jigo", "和棋", "和局", "平局", "持碁", "ジゴ", "引き分け", "빅"];
const VOIDS: [&str; 5] = ["void", "无胜负", "無勝負", "무승부", "무효"];

const PLAYERS: [(Color, &[&str]); 2] =
    [(Color::Black, &["black", "黑", "黒", "흑"]), (Color::White, &["white", "白", "백"])];
const WINS: [&str; 7] = ["win", "won", "胜", "勝", "赢", "贏", "승"];
const LOSES: [&str; 8] = ["lose", "lost", "负", "負", "败", "敗", "输", "패"];
/// Words that may stand for the whole sentence, as in "White resigns". Then they name the loser.
const CAUSES: [(Margin, &[&str]); 3] = [
    (Margin::Resignation, &["resign", "中盘", "中盤", "中押", "投了", "认输", "認輸", "불계"]),
    (Margin::Time, &["time", "超时", "超時", "時間", "时间", "시간"]),
    (
        Margin::Forfeit,
        &["forfeit", "弃权", "棄權", "犯规", "犯規", "反則", "不戦", "기권", "반칙", "부전"],
    ),
];

/// The outcome that `RE` states. A margin without a unit is in stones, of two points each, if
/// `is_in_stones`.
pub(super) fn read(result: &str, is_in_stones: bool) -> Option<Outcome> {
    let result: String = result.trim().chars().map(narrow).collect::<String>().to_ascii_lowercase();
    if DRAWS.contains(&&*result) {
        return Some(Outcome::Draw);
    }
    if VOIDS.contains(&&*result) {
        return Some(Outcome::Void);
    }
    let (winner, margin) = in_short(&result).or_else(|| in_words(&result))?;
    let is_in_stones =
        result.contains('子') || is_in_stones && !result.contains(['目', '点', '點', '집']);
    Some(match margin {
        Margin::Points(stones) if is_in_stones => {
            Outcome::Win(winner, Margin::Points(2.0 * stones))
        }
        _ => Outcome::Win(winner, margin),
    })
}

/// East Asian text often has full-width digits and letters.
fn narrow(character: char) -> char {
    match character {
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        _ => character,
    }
}

/// SGF's own form, such as `b+2.5`.
fn in_short(result: &str) -> Option<(Color, Margin)> {
    let (winner, margin) = result.split_once('+')?;
    let winner = match winner.trim() {
        "b" => Color::Black,
        "w" => Color::White,
        name => PLAYERS.iter().find(|(_, names)| names.contains(&name))?.0,
    };
    let margin = match margin.split_whitespace().next().unwrap_or("").trim_end_matches('.') {
        "r" | "res" => Margin::Resignation,
        "t" => Margin::Time,
        "f" => Margin::Forfeit,
        word => match decimal(word) {
            Some(number) if !margin.contains('/') => Margin::Points(number),
            _ => cause(margin).unwrap_or_else(|| margin_in_words(margin)),
        },
    };
    Some((winner, margin))
}

/// A sentence that names one player, such as `黑中盘胜`, `白3目半勝ち` or `흑 시간패`.
fn in_words(result: &str) -> Option<(Color, Margin)> {
    let has = |words: &[&str]| words.iter().any(|word| result.contains(word));
    let mut named = PLAYERS.iter().filter(|(_, names)| has(names));
    let (&(player, _), None) = (named.next()?, named.next()) else { return None };
    let winner = match (has(&WINS), has(&LOSES)) {
        (true, false) => player,
        (false, true) => !player,
        (false, false)
            if has(&["resigns", "resigned", "投了", "認輸", "超时", "超時", "時間切れ"]) =>
        {
            !player
        }
        _ => return None,
    };
    Some((winner, cause(result).unwrap_or_else(|| margin_in_words(result))))
}

fn cause(text: &str) -> Option<Margin> {
    let found = CAUSES.iter().find(|(_, words)| words.iter().any(|word| text.contains(word)));
    found.map(|&(margin, _)| margin)
}

/// The one amount in text such as `2.5目`, `3目半`, `반집` or `1又3/4子`.
fn margin_in_words(text: &str) -> Margin {
    let is_digit = |character: char| character.is_ascii_digit();
    let half = if text.contains(['半', '반']) { 0.5 } else { 0.0 };
    // Left out, a numeral in characters would make "three and a half" a half.
    if text.contains(|character| "一二两兩三四五六七八九十百".contains(character)) {
        return Margin::Unknown;
    }
    let mut numbers = text
        .split(|character| !is_digit(character) && !".,/-".contains(character))
        .filter(|word| word.contains(is_digit))
        .map(|word| word.trim_matches(['.', ',']));
    // Only stones come in fractions, so without that unit it is unclear what one means.
    let fraction = |word: &str| {
        let (above, below) = word.split_once('/').filter(|_| text.contains('子'))?;
        Some(decimal(above)? / decimal(below)?)
    };
    let amount = match (numbers.next(), numbers.next(), numbers.next()) {
        (None, ..) => Some(0.0),
        (Some(only), None, _) => decimal(only).or_else(|| fraction(only)),
        (Some(whole), Some(part), None) => decimal(whole).zip(fraction(part)).map(|(a, b)| a + b),
        _ => None,
    };
    // In "won in 211 moves" the number is no margin. Nor is it in "185子", Black's total of stones.
    let has_unit = text.contains(['目', '点', '點', '집', '子']) || text.contains("point");
    let follows_verb =
        text.contains(" by ") || !text.is_ascii() && !text.contains(['手', '수', '局']);
    let is_margin =
        |amount: &f64| (has_unit || follows_verb) && !(text.contains('子') && *amount > 150.0);
    amount.filter(is_margin).map_or(Margin::Unknown, |amount| Margin::Points(amount + half))
}

/// Whether a count with this komi can give Black this lead. Servers write codes where the margin
/// belongs, such as Fox's `0.0` and `0.02`.
pub(super) fn is_countable(lead: f64, komi: f64, most_points: f64) -> bool {
    // Margins are written to four places, and a komi has the precision of an `f32`.
    let slack = 1e-3 + 1e-6 * komi.abs();
    let is_in_halves = |points: f64| (points - (2.0 * points).round() / 2.0).abs() <= slack;
    lead != 0.0
        && lead.abs() <= most_points + komi.abs() + slack
        && (is_in_halves(lead + komi) || is_in_halves(lead))
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
