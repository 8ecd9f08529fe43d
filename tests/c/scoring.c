/* Territory, final scores, and the rules that change them. */

#include "expect.h"

/* On the left two groups share a liberty and have an eye each. The white stone on the right is dead. */
static rowbits_go_position seki(void) {
    rowbits_go_position position;
    const char *const rows[] = {".X.O.OX.XO.", "XXXOOOXXXXX"};
    OK(go_position_init(&position, 11, 2, false));
    for (int y = 1; y >= 0; y--)
        for (int x = 0; x < 11; x++)
            if (rows[y][x] != '.') {
                OK(go_position_set_to_move(&position, rows[y][x] == 'X' ? ROWBITS_BLACK : ROWBITS_WHITE));
                OK(go_play(&position, AT(x, y), NULL));
            }
    return position;
}

static rowbits_go_game *game_of(const rowbits_go_position *start, const char *description) {
    rowbits_go_rules rules;
    rowbits_go_game *game;
    OK(go_rules_parse(description, &rules));
    OK(go_game_new_with_rules(start, &rules, &game));
    return game;
}

static void test_territory(void) {
    rowbits_go_position position = seki();
    rowbits_go_game *game = game_of(&position, "japanese");
    rowbits_go_set dead, liberties, territory[2];
    size_t black, white;
    double margin;
    float score;
    OK(go_chain(&position, AT(9, 0), &dead, &liberties));
    OK(go_territory(&position, &dead, territory));
    OK(go_set_count(&territory[0], &black)), OK(go_set_count(&territory[1], &white));
    EXPECT(black == 3 && white == 0);
    OK(go_japanese_score(&position, 0.5, &dead, &margin)), EXPECT(margin == 3.5);
    OK(go_game_final_score(game, &dead, &score)), EXPECT(score == -2.5f);
    REFUSED(DEAD_STONES, go_territory(&position, &liberties, territory));
    REFUSED(DEAD_STONES, go_game_final_score(game, &liberties, &score));
    OK(go_game_free(game));
}

static void test_switches(void) {
    rowbits_go_position position = seki();
    rowbits_go_game *game = game_of(&position, "japanese"), *other;
    rowbits_go_branch *branch;
    rowbits_go_rules rules;
    int32_t phase;
    float score, plain;
    OK(go_game_play(game, ROWBITS_PASS, NULL));
    OK(go_game_phase(game, &phase)), EXPECT(phase == 0);
    OK(go_game_score(game, &score));
    OK(go_branch_new_with_encore(game, 3, &branch));
    for (int passes = 0; passes < 3; passes++) OK(go_branch_play(branch, ROWBITS_PASS, NULL));
    OK(go_branch_phase(branch, &phase)), EXPECT(phase == 2);
    OK(go_branch_score(branch, &plain)), EXPECT(plain == score && score == -2.5f);
    OK(go_branch_free(branch));
    OK(go_game_free(game));

    OK(go_rules_parse("aga-button", &rules));
    EXPECT(rules.reserved[ROWBITS_GO_RULE_BUTTON] == 1 && rules.reserved[ROWBITS_GO_RULE_ENCORE] == 0);
    OK(go_game_new_with_rules(&position, &rules, &game));
    rules.reserved[ROWBITS_GO_RULE_PLAIN_SCORING] = 1;
    OK(go_game_new_with_rules(&position, &rules, &other));
    OK(go_game_score(game, &score)), OK(go_game_score(other, &plain));
    EXPECT(score == 2.5f && plain == -0.5f);
    OK(go_game_free(game)), OK(go_game_free(other));
    rules.reserved[ROWBITS_GO_RULE_ENCORE] = 2;
    REFUSED(ARGUMENT, go_game_new_with_rules(&position, &rules, &game));
}

int main(void) {
    FOR_EACH_BACKEND(test_territory(), test_switches());
    return report();
}
