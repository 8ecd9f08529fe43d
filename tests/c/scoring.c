/* Territory, final scores, and the rules that change them. */

#include <string.h>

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
    float score;
    OK(go_chain(&position, AT(9, 0), &dead, &liberties));
    OK(go_territory(&position, &dead, territory));
    OK(go_set_count(&territory[0], &black)), OK(go_set_count(&territory[1], &white));
    EXPECT(black == 3 && white == 0);
    OK(go_game_final_score(game, &dead, &score)), EXPECT(score == -2.5f);
    REFUSED(DEAD_STONES, go_territory(&position, &liberties, territory));
    REFUSED(DEAD_STONES, go_game_final_score(game, &liberties, &score));
    OK(go_game_free(game));
}

static void test_who_won(void) {
    rowbits_go_position position = seki();
    rowbits_go_game *game = game_of(&position, "japanese,komi=0.5");
    rowbits_go_count count;
    rowbits_go_outcome outcome;
    char text[1024];
    float score;
    OK(go_game_count(game, NULL, &count)), OK(go_game_final_score(game, NULL, &score));
    EXPECT(count.lead == 3.5f && score == 3.5f && rowbits_go_direct_set_contains(&count.dead, AT(9, 0)));
    EXPECT(count.parts[0].territory == 3 && count.parts[0].prisoners == 1 && count.parts[1].total == 0.5f);
    EXPECT(rowbits_go_direct_set_contains(&count.owned[0], AT(9, 0)) && !rowbits_go_direct_set_contains(&count.owned[0], AT(0, 0)));
    OK(go_game_count_text(game, NULL, text, sizeof text));
    EXPECT(strcmp(text, "Black: 3 territory + 1 prisoner = 4\nWhite: 0 territory + 0.5 komi = 0.5\nB+3.5") == 0);
    REFUSED(DEAD_STONES, go_game_count(game, &count.owned[0], &count));
    OK(go_game_outcome(game, &outcome)), EXPECT(outcome.reason == ROWBITS_GO_NO_OUTCOME);
    OK(go_game_play(game, ROWBITS_PASS, NULL)), OK(go_game_play(game, ROWBITS_PASS, NULL));
    OK(go_game_outcome(game, &outcome));
    EXPECT(outcome.reason == ROWBITS_GO_BY_COUNT && outcome.winner == ROWBITS_BLACK && outcome.margin == 3.5);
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
    EXPECT(rules.button == 1 && rules.encore == 0);
    OK(go_game_new_with_rules(&position, &rules, &game));
    rules.plain_scoring = 1;
    OK(go_game_new_with_rules(&position, &rules, &other));
    OK(go_game_score(game, &score)), OK(go_game_score(other, &plain));
    EXPECT(score == 2.5f && plain == -0.5f);
    OK(go_game_free(game)), OK(go_game_free(other));
    rules.encore = 2;
    REFUSED(ARGUMENT, go_game_new_with_rules(&position, &rules, &game));
}

int main(void) {
    FOR_EACH_BACKEND(test_territory(), test_who_won(), test_switches());
    return report();
}
