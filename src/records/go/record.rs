//! What is kept of a game.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};

use super::{result, rule_names};
use crate::Color;
use crate::go::{Game, Margin, Move, Outcome, Point, PointSet, Rules, Size};
use crate::records::error::{Error, quoted};

/// The bytes of UTF-8 that are kept of one value.
pub(super) const TEXT_LIMIT: usize = 256 << 10;
/// The root properties that are kept of one game.
pub(super) const PROPERTY_LIMIT: usize = 1000;
/// The letters that are kept of a property's name.
pub(super) const NAME_LIMIT: usize = 31;

/// One game's main line with its game information, or one diagram. It prints as SGF.
///
/// ```
/// use rowbits::{Color, records::go::Record};
///
/// let mut record: Record = "(;SZ[9]BR[3d]EV[Club night]RE[W+R];B[ee];W[cc])".parse()?;
/// assert_eq!(record.rank(Color::Black), Some("3d"));
/// assert_eq!(record.property("EV"), Some("Club night"));
/// assert_eq!(record.outcome().and_then(|outcome| outcome.winner()), Some(Color::White));
/// record.set_comment(2, "Too low")?;
/// assert!(record.to_string().ends_with(";W[cc]C[Too low])"));
/// # Ok::<(), rowbits::records::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) size: Size,
    pub(super) komi: Option<f64>,
    pub(super) handicap: u32,
    /// Whether the margin in `RE` counts stones, of two points each.
    pub(super) has_margin_in_stones: bool,
    /// Names and texts, in the file's order.
    pub(super) properties: Vec<(String, String)>,
    /// By the number of moves played.
    pub(super) comments: BTreeMap<usize, String>,
    /// Each step with the line that it was read from, or 0.
    pub(super) steps: Vec<(usize, Step)>,
    pub(super) move_count: usize,
    /// By move number, the point that `TR` marks beside a pass: KataGo's way to write a pass for ko.
    pub(super) marked_passes: BTreeMap<usize, Point>,
    pub(super) warnings: Vec<Error>,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// The points made black, white and empty. No point is in two.
    Setup(Box<[PointSet; 3]>),
    Player(Color),
    /// What the moves before the start have left: a ko ban, and passes in a row.
    Past {
        ko: Option<Point>,
        passes: u8,
    },
    Move(Color, Move),
}

/// Whether a property is written from the record's own fields, or is a list of points, of which
/// text could hold only the first.
pub(super) fn is_structural(name: &str) -> bool {
    const FIELDS: [&str; 13] =
        ["GM", "FF", "CA", "SZ", "KM", "KO", "HA", "AB", "AW", "AE", "PL", "B", "W"];
    const MARKUP: [&str; 12] =
        ["AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW", "VW"];
    FIELDS.contains(&name) || MARKUP.contains(&name)
}

impl Record {
    pub(super) const fn new(size: Size) -> Self {
        Self {
            size,
            komi: None,
            handicap: 0,
            has_margin_in_stones: false,
            properties: Vec::new(),
            comments: BTreeMap::new(),
            steps: Vec::new(),
            move_count: 0,
            marked_passes: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    /// The record of a game: its start and moves, its rules, komi and handicap, and its
    /// [outcome](Game::outcome) as `RE`. Read again, it gives the same game.
    #[must_use]
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::of_moves(game);
        record.handicap = game.handicap();
        if u32::from(record.counted_handicap()) != record.handicap {
            record.confirm_handicap();
        }
        if game.has_assumed_rules() {
            record.set_rules_komi(game.rules());
        } else {
            record.set_rules(game.rules());
        }
        if let Some(outcome) = game.outcome() {
            record.set_result(&outcome.to_string());
        }
        let is_plain = || {
            game.ending().is_some()
                && game.outcome() == Some(Outcome::decide(game.ending(), || game.score()))
        };
        if game.is_counted_by_board() && !is_plain() {
            record.mark_counted_by_board();
        }
        record
    }

    /// A game's start and moves, without any game information.
    pub(super) fn of_moves(game: &Game) -> Self {
        let start = &game.positions()[0];
        let mut steps = Vec::new();
        if !start.board().occupied().is_empty() {
            let [black, white] = start.board().stones;
            steps.push(Step::Setup([black, white, PointSet::EMPTY].into()));
        }
        steps.push(Step::Player(start.to_move()));
        let mut marked_passes = BTreeMap::new();
        for (index, (&(color, mv), after)) in
            game.moves().iter().zip(&game.positions()[1..]).enumerate()
        {
            let mark = mv.point().filter(|_| game.is_pass_for_ko(index));
            marked_passes.extend(mark.map(|point| (index + 1, point)));
            steps.push(Step::Move(color, if mark.is_some() { Move::Pass } else { mv }));
            steps.extend((after.to_move() == color).then_some(Step::Player(color)));
        }
        let steps = steps.into_iter().map(|step| (0, step)).collect();
        let mut record = Self {
            steps,
            move_count: game.moves().len(),
            marked_passes,
            ..Self::new(start.size())
        };
        record.set_past(start);
        record
    }

    /// The board's size.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The komi in points: 0 for SGF without `KM`, and `None` for a diagram or a new record.
    ///
    /// `6,5` is 6.5, and a number in a root `KO` stands in for a missing `KM`. Some servers write
    /// hundredths, or count in stones, of which each is worth two points. *Fox's files* are those whose
    /// `AP` names `foxwq`.
    ///
    /// - A whole `KM` is in hundredths if it exceeds the board's area, or in Fox's files from 50 up. After
    ///   that, 2.75, 3.25 and 3.75 are stones and are doubled, and so is a 3.5 that came from hundredths.
    ///   So `750` and `375` both mean 7.5. Outside Fox's files a conversion gets a warning.
    /// - A `KM` is taken *as written* if it has a sign, or if the root is just as rowbits writes it:
    ///   `(;GM[1]FF[4]CA[UTF-8]SZ[..]KM[..]`, then only any of `HA`, `PB`, `PW`, `RE`, `AB`, `AW`, `AE` and
    ///   `PL`, in that order and without spaces.
    #[must_use]
    pub const fn komi(&self) -> Option<f64> {
        self.komi
    }

    /// Sets the komi.
    ///
    /// # Errors
    ///
    /// If it is infinite or not a number.
    pub fn set_komi(&mut self, komi: f64) -> Result<(), Error> {
        if !komi.is_finite() {
            return Err(Error::new("the komi must be a finite number"));
        }
        self.komi = Some(komi);
        self.put("KM", &komi.to_string());
        Ok(())
    }

    /// The number of handicap stones (`HA`), or 0. Fox writes 0, and has them as Black's first moves.
    ///
    /// `HA` places no stones. From 2 up it gets a warning if Black does not start with that many. N black
    /// stones before White's first, set up or played, count as a handicap of N, and those that were moves
    /// stay moves.
    #[must_use]
    pub const fn handicap(&self) -> u32 {
        self.handicap
    }

    /// Sets the number of handicap stones. It places none, and [`property`](Self::property) keeps
    /// the text that was read.
    pub const fn set_handicap(&mut self, stones: u32) {
        self.handicap = stones;
    }

    /// The rules that `RU` names, with the record's [komi](Self::komi) if it has one. `None`
    /// without `RU`, or if those rules are unknown.
    ///
    /// It knows the presets, in any letter case and with any mark or none between their words, and rules as
    /// they print. It also knows KataGo's `koSIMPLEscoreAREA...`, which is counted as KataGo counts. In
    /// that form, territory scoring without a tax has `seki`, and has the encore if the game goes on after
    /// two passes.
    #[must_use]
    pub fn rules(&self) -> Option<Rules> {
        let rules = self
            .with_switches(rule_names::read(self.property("RU")?, || self.goes_on_after_passes())?);
        self.komi.map_or(Some(rules), |komi| rules.with_komi(komi as f32).ok())
    }

    /// A sentence for people, if `RU` names rules that are unknown.
    #[must_use]
    pub fn rules_warning(&self) -> Option<String> {
        let name: String =
            self.property("RU").filter(|_| self.rules().is_none())?.chars().take(40).collect();
        Some(alloc::format!(
            "RU {name:?}: these rules are unknown, so simple ko and area scoring apply"
        ))
    }

    fn goes_on_after_passes(&self) -> bool {
        let mut passes = 0;
        self.moves().any(|(_, mv)| {
            let had_ended = passes == 2;
            passes = if mv == Move::Pass { passes + 1 } else { 0 };
            had_ended
        })
    }

    /// Sets the [rules](Self::rules), and the komi if one was chosen for them or the record has none.
    /// `RU` gets a preset's name or else KataGo's form, and `RX` the switches that KataGo has no words for.
    pub fn set_rules(&mut self, rules: Rules) {
        self.put("RU", &rule_names::write(rules));
        self.set_rules_komi(self.with_komi_for(rules));
        self.set_switches(rules);
    }

    /// The rules with this record's komi, unless one was chosen for them.
    pub(super) fn with_komi_for(&self, rules: Rules) -> Rules {
        let komi = self.komi.map(|komi| komi as f32 + 0.0).filter(|komi| komi.is_finite());
        rules.keeping_komi(komi.unwrap_or(rules.komi()))
    }

    fn set_rules_komi(&mut self, rules: Rules) {
        // By way of text, so that a komi of 0.1 does not become 0.10000000149.
        let komi = rules.komi().to_string();
        self.put("KM", &komi);
        self.komi = komi.parse().ok();
    }

    /// The result as written (`RE`), such as `B+2.5`. It may hold control characters.
    #[must_use]
    pub fn result(&self) -> Option<&str> {
        self.property("RE")
    }

    /// Sets the result, whose margin is in points. Only its first 256 KiB read back from SGF.
    pub fn set_result(&mut self, result: &str) {
        self.put("RE", result);
    }

    /// The [result](Self::result), if it is there and is understood, with its margin in points. A
    /// margin that no count can give is a server's code, and names only the winner.
    ///
    /// It reads `B+2.5`, `W+R`, `B+Time`, `W+F`, `B+`, `0`, `Draw`, `Jigo` and `Void`, and sentences in
    /// Chinese, Japanese, Korean and English, such as `黑中盘胜`, `白3目半勝ち` or `흑 불계승`. Any other text but `?`
    /// gets a [warning](Self::warnings).
    ///
    /// - The margin of `RE` is doubled if its unit is `子`. Unless `KM` is [taken as written](Self::komi),
    ///   it is also doubled if the komi is in stones, or under Fox's Chinese rules.
    /// - Only the winner is taken from Chinese numerals, from a total of stones such as `黑185子胜`, and from
    ///   a margin that no count can give, such as Fox's codes `0.0` and `0.02`.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = result::read(self.result()?, self.has_margin_in_stones)?;
        let Outcome::Win(winner, Margin::Points(points)) = outcome else { return Some(outcome) };
        // Every point of the board, and every stone that was ever on it as a prisoner.
        let early = self.early_prisoners().map(f64::from);
        let most = (2 * self.size.area() + self.move_count) as f64 + early[0] + early[1];
        let (lead, komi) = (f64::from(outcome.sign()) * points, self.komi.unwrap_or(0.0));
        let is_margin = points > 0.0 && result::is_countable(lead, komi, most);
        Some(if is_margin { outcome } else { Outcome::Win(winner, Margin::Unknown) })
    }

    /// A player's name as written (`PB`, `PW`). It may hold control characters.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<&str> {
        self.property(["PB", "PW"][color as usize])
    }

    /// Sets a player's name. Only its first 256 KiB read back from SGF.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.put(["PB", "PW"][color as usize], name);
    }

    /// A player's rank as written (`BR`, `WR`), such as `3d`.
    #[must_use]
    pub fn rank(&self, color: Color) -> Option<&str> {
        self.property(["BR", "WR"][color as usize])
    }

    /// The date as written (`DT`), such as `2016-03-09`.
    #[must_use]
    pub fn date(&self) -> Option<&str> {
        self.property("DT")
    }

    /// The text of a root property, such as `EV`, or of game information further down the main
    /// line. Of several values it is the first. It may hold control characters.
    #[must_use]
    pub fn property(&self, name: &str) -> Option<&str> {
        if name == "C" {
            return self.comment(0);
        }
        self.properties.iter().find(|(known, _)| known == name).map(|(_, text)| &**text)
    }

    /// Sets a root property. Only `C` and `GC` can keep line breaks in SGF: all other white space
    /// reads back as spaces.
    ///
    /// # Errors
    ///
    /// If the name is not 1 to 31 capital letters, or the property is not text: the format, size,
    /// komi, handicap, setup, moves and markup. Also past 256 KiB of text or 1,000 properties.
    pub fn set_property(&mut self, name: &str, text: &str) -> Result<(), Error> {
        if name == "C" {
            return self.set_comment(0, text);
        }
        if !(1..=NAME_LIMIT).contains(&name.len()) || !name.bytes().all(|c| c.is_ascii_uppercase())
        {
            let name = quoted(name);
            return Err(Error::new(format!("{name} is not 1 to {NAME_LIMIT} capital letters")));
        }
        if is_structural(name) {
            return Err(Error::new(format!("{name} cannot be set as text")));
        }
        if self.properties.len() >= PROPERTY_LIMIT && self.property(name).is_none() {
            return Err(Error::new(format!("a record has at most {PROPERTY_LIMIT} properties")));
        }
        self.put(name, within_limit(text)?);
        Ok(())
    }

    pub(super) fn put(&mut self, name: &str, text: &str) {
        self.has_margin_in_stones &= name != "RE";
        match self.properties.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = text.into(),
            None => self.properties.push((name.into(), text.into())),
        }
    }

    /// The comment on a move, numbered from 1; 0 is the start. Those of the nodes without a move
    /// that follow it are joined to it, each on a new line.
    #[must_use]
    pub fn comment(&self, move_number: usize) -> Option<&str> {
        self.comments.get(&move_number).map(|text| &**text)
    }

    /// Sets the [comment](Self::comment) on a move.
    ///
    /// # Errors
    ///
    /// If the record has no such move, or the text is longer than 256 KiB.
    pub fn set_comment(&mut self, move_number: usize, text: &str) -> Result<(), Error> {
        self.check_move_number(move_number)?;
        self.comments.insert(move_number, within_limit(text)?.into());
        Ok(())
    }

    /// What the reader left out or had to interpret, such as a komi of `750`.
    #[must_use]
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The moves of the main line, each with its player. A pass for ko is a pass here, as it is
    /// written: only a replay with the encore can tell.
    pub fn moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.steps.iter().filter_map(|(_, step)| match *step {
            Step::Move(color, mv) => Some((color, mv)),
            _ => None,
        })
    }

    pub(super) fn check_move_number(&self, number: usize) -> Result<(), Error> {
        let total = self.move_count;
        if number > total {
            return Err(Error::new(format!("there is no move {number}: the record has {total}")));
        }
        Ok(())
    }
}

fn within_limit(text: &str) -> Result<&str, Error> {
    if text.len() > TEXT_LIMIT {
        let most = TEXT_LIMIT >> 10;
        return Err(Error::new(format!("the text is longer than the limit of {most} KiB")));
    }
    Ok(text)
}
