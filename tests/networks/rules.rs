use rowbits::go::{Compensation, KoRule, Rules, RulesError, Scoring, Tax};

/// Every combination of choices, without komi.
pub fn all_rules() -> Vec<Rules> {
    let choose = |index: usize| {
        Rules::BASIC
            .with_ko([KoRule::Simple, KoRule::Positional, KoRule::Situational][index % 3])
            .with_tax([Tax::None, Tax::Seki, Tax::All][index / 3 % 3])
            .with_handicap_bonus(
                [Compensation::None, Compensation::N, Compensation::NMinusOne][index / 9 % 3],
            )
            .with_suicide(index / 27 % 2 == 1)
            .with_scoring([Scoring::Area, Scoring::Territory][index / 54 % 2])
            .with_friendly_pass(index / 108 == 1)
    };
    (0..216).map(choose).collect()
}

/// The rules with one of the eight settings of the encore, the button and plain scoring.
pub fn with_switches(rules: Rules, bits: u8) -> Rules {
    rules.with_encore(bits & 1 != 0).with_button(bits & 2 != 0).with_plain_scoring(bits & 4 != 0)
}

#[test]
fn presets_have_their_rules() {
    let table = [
        ("tromp-taylor", "positional true area none 0 false 7.5"),
        ("chinese", "simple false area none N true 7.5"),
        ("chinese-ogs chinese-kgs", "positional false area none N true 7.5"),
        ("aga bga french", "situational false area none N-1 true 7.5"),
        ("new-zealand nz", "situational true area none 0 true 7"),
        ("ing goe", "positional true area none 0 true 7.5"),
        ("stone-scoring ancient-area", "simple false area all 0 true 7.5"),
        ("japanese korean", "simple false territory seki 0 false 6.5"),
        ("ancient-territory", "simple false territory all 0 false 6.5"),
        ("aga-button", "situational false area none N-1 true 7"),
    ];
    for (names, expected) in table {
        for name in names.split(' ') {
            let rules: Rules = name.to_uppercase().parse().unwrap();
            let (ko, suicide, scoring) = (rules.ko(), rules.allows_suicide(), rules.scoring());
            let (tax, bonus) = (rules.tax(), rules.handicap_bonus());
            let (friendly, komi) = (rules.friendly_pass(), rules.komi());
            let found = format!("{ko} {suicide} {scoring} {tax} {bonus} {friendly} {komi}");
            assert_eq!(found, expected);
            let switches =
                2 * u8::from(name == "aga-button") + 4 * u8::from(name == "tromp-taylor");
            assert_eq!(rules, with_switches(rules, switches));
            assert_eq!(rules.name(), names.split(' ').next());
        }
    }
    let names = table.iter().flat_map(|(names, _)| names.split(' '));
    assert!(names.eq(Rules::presets().map(|(name, _)| name)));
    assert_eq!(Rules::preset("New Zealand"), Some(Rules::NEW_ZEALAND));
}

#[test]
fn all_rules_read_back_from_their_text() {
    for rules in
        (0..8).flat_map(|bits| all_rules().into_iter().map(move |rules| with_switches(rules, bits)))
    {
        for komi in [0.0, -0.0, 7.5, -0.1, f32::MAX, f32::MIN_POSITIVE] {
            let rules = rules.with_komi(komi).unwrap();
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
    let plain =
        "ko=simple,suicide=no,scoring=area,tax=none,handicap-bonus=0,friendly-pass=no,komi=0";
    assert_eq!(Rules::BASIC.with_komi(-0.0).unwrap().to_string(), plain);
    assert_eq!(Rules::AGA.with_komi(0.5).unwrap().to_string(), "aga,komi=0.5");
    assert_eq!(with_switches(Rules::JAPANESE, 3).to_string(), "japanese,button=yes,encore=yes");
}

#[test]
fn bad_rules_say_what_is_wrong() {
    let message = |text: &str| text.parse::<Rules>().unwrap_err().to_string();
    assert!(message("").starts_with("unknown rules: expected one of tromp-taylor, chinese, "));
    assert!(message("aga,japanese").starts_with("expected key=value"));
    assert!(message("spight=yes").starts_with("expected key=value"));
    assert_eq!(message("aga,tax=some"), "invalid tax: expected one of none, seki, all");
    for komi in ["komi=nan", "komi=1e39", "komi="] {
        assert_eq!(komi.parse::<Rules>(), Err(RulesError::Komi));
    }
}

#[cfg(feature = "serde")]
#[test]
fn rules_are_stored_as_text() {
    let value = (Rules::AGA.with_komi(0.5).unwrap(), Scoring::Area, Tax::Seki, Compensation::N);
    let stored = r#"["aga,komi=0.5","area","seki","N"]"#;
    assert_eq!(serde_json::to_string(&value).unwrap(), stored);
    assert_eq!(serde_json::from_str::<(Rules, Scoring, Tax, Compensation)>(stored).unwrap(), value);
}
