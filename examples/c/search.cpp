// A threaded Monte Carlo tree search. The threads share one game; each has a branch and a tree.

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <rowbits.h>

namespace {

constexpr int side = 7, threads = 4, descents = 400, batch = 16;
constexpr double komi = 0.5;

void check(rowbits_status status) {
    if (status != ROWBITS_OK) throw std::runtime_error(rowbits_status_message(status));
}

struct Node {
    rowbits_go_point move = ROWBITS_PASS;
    double wins = 0, visits = 0;  // For the player who made the move.
    std::vector<Node> children;
};

// The legal moves that fill no own eye, and the pass.
std::vector<rowbits_go_point> sensible_moves(const rowbits_go_branch *branch,
                                             const rowbits_go_position &position, rowbits_color player) {
    rowbits_go_set legal, eyes;
    check(rowbits_go_branch_legal_moves(branch, &legal));
    check(rowbits_go_eyes(&position, player, &eyes));
    check(rowbits_go_set_minus(&legal, &eyes, &legal));
    std::vector<rowbits_go_point> moves(ROWBITS_GO_MAX_POINTS);
    size_t count;
    check(rowbits_go_set_to_points(&legal, moves.data(), moves.size(), &count));
    moves.resize(count);
    moves.push_back(ROWBITS_PASS);
    return moves;
}

// Walks down to a leaf, plays it out, and returns how many games Black won.
double visit(Node &node, rowbits_go_branch *branch, std::mt19937_64 &random) {
    rowbits_go_position position;
    rowbits_go_info info;
    check(rowbits_go_branch_position(branch, &position));
    check(rowbits_go_position_info(&position, &info));

    double black_wins = 0;
    if (node.visits == 0 || info.passes == 2) {
        std::array<rowbits_go_playout, batch> games;
        check(rowbits_go_playouts(&position, 1, random(), 0, false, games.data(), games.size()));
        for (const auto &game : games) black_wins += game.score > komi;
    } else {
        if (node.children.empty()) {
            for (auto move : sensible_moves(branch, position, info.to_move)) node.children.push_back({move, 0, 0, {}});
        }
        auto priority = [&](const Node &child) {
            return (child.wins + 1) / (child.visits + 1) + std::sqrt(std::log(node.visits) / (child.visits + 1));
        };
        Node &best = *std::max_element(node.children.begin(), node.children.end(),
                                       [&](auto &a, auto &b) { return priority(a) < priority(b); });
        check(rowbits_go_branch_play(branch, best.move, nullptr));
        black_wins = visit(best, branch, random);
        check(rowbits_go_branch_undo(branch));
    }
    node.visits += batch;
    node.wins += info.to_move == ROWBITS_WHITE ? black_wins : batch - black_wins;
    return black_wins;
}

Node grow_tree(const rowbits_go_game *game, uint64_t seed) {
    rowbits_go_branch *branch;
    check(rowbits_go_branch_new(game, descents, &branch));
    std::unique_ptr<rowbits_go_branch, decltype(&rowbits_go_branch_free)> owner(branch, rowbits_go_branch_free);
    std::mt19937_64 random(seed);
    Node root;
    for (int i = 0; i < descents; i++) visit(root, branch, random);
    return root;
}

std::string best_move(const rowbits_go_game *game) {
    std::vector<std::future<Node>> trees;
    for (int seed = 0; seed < threads; seed++) trees.push_back(std::async(std::launch::async, grow_tree, game, seed));
    std::map<rowbits_go_point, double> visits;
    for (auto &tree : trees) {
        for (const Node &child : tree.get().children) visits[child.move] += child.visits;
    }
    auto best = std::max_element(visits.begin(), visits.end(), [](auto &a, auto &b) { return a.second < b.second; });
    char name[5];
    check(rowbits_go_move_name(side, side, best->first, name, sizeof name));
    return name;
}

}  // namespace

int main() {
    // Both chains in the middle have their last liberty at D4: whoever plays there wins.
    const std::string rows =
        "......."
        ".OOOXXX"
        "OXXXOOO"
        "OXX.OOO"
        "OXXXOOO"
        ".OOOXXX"
        ".......";
    std::vector<uint8_t> cells;
    for (char symbol : rows) cells.push_back(symbol == 'X' ? ROWBITS_BLACK : symbol == 'O' ? ROWBITS_WHITE : ROWBITS_EMPTY);

    rowbits_go_position position;
    rowbits_go_game *game;
    check(rowbits_go_from_cells(&position, side, side, false, cells.data(), cells.size(), ROWBITS_BLACK));
    check(rowbits_go_game_new(&position, ROWBITS_GO_KO_POSITIONAL, &game));
    const std::string move = best_move(game);
    check(rowbits_go_game_free(game));
    std::cout << "Black plays " << move << ", found on " << rowbits_backend() << ".\n";
    return move == "D4" ? 0 : 1;
}
