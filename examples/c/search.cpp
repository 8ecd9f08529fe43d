// A threaded Monte Carlo tree search. The threads share one game; each has a branch and a tree.

#include <algorithm>
#include <cmath>
#include <future>
#include <iostream>
#include <map>
#include <random>

#include <rowbits.hpp>

namespace go = rowbits::go;

constexpr go::Size size{7, 7};
constexpr int threads = 4, descents = 400, batch = 16;
constexpr double komi = 0.5;

struct Node {
    go::Point move = ROWBITS_PASS;
    double wins = 0, visits = 0;  // For the player who made the move.
    std::vector<Node> children;
};

// Walks down to a leaf, plays it out, and returns how many games Black won.
double visit(Node &node, go::Branch &branch, std::mt19937_64 &random) {
    const go::Position position = branch.position();
    const rowbits::Color player = position.info().to_move;
    double black_wins = 0;
    if (node.visits == 0 || position.is_over()) {
        go::Playout games[batch];
        go::playouts({&position, 1}, random(), 0, games);
        for (const auto &game : games) black_wins += game.score > komi;
    } else {
        if (node.children.empty()) {
            const go::Set sensible = branch.legal_moves() - position.eyes(player);
            for (go::Point move : sensible) node.children.push_back({move, 0, 0, {}});
            node.children.push_back({ROWBITS_PASS, 0, 0, {}});
        }
        auto priority = [&](const Node &child) {
            return (child.wins + 1) / (child.visits + 1) + std::sqrt(std::log(node.visits) / (child.visits + 1));
        };
        Node &best = *std::max_element(node.children.begin(), node.children.end(),
                                       [&](auto &a, auto &b) { return priority(a) < priority(b); });
        branch.play(best.move);
        black_wins = visit(best, branch, random);
        branch.undo();
    }
    node.visits += batch;
    node.wins += player == ROWBITS_WHITE ? black_wins : batch - black_wins;
    return black_wins;
}

Node grow_tree(go::Branch branch, uint64_t seed) {
    std::mt19937_64 random(seed);
    Node root;
    for (int i = 0; i < descents; i++) visit(root, branch, random);
    return root;
}

go::Point best_move(const go::Game &game) {
    std::vector<std::future<Node>> trees;
    for (int seed = 0; seed < threads; seed++) {
        trees.push_back(std::async(std::launch::async, grow_tree, go::Branch::make(game, descents), seed));
    }
    std::map<go::Point, double> visits;
    for (auto &tree : trees) {
        for (const Node &child : tree.get().children) visits[child.move] += child.visits;
    }
    return std::max_element(visits.begin(), visits.end(), [](auto &a, auto &b) { return a.second < b.second; })->first;
}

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
    for (char symbol : rows)
        cells.push_back(symbol == 'X' ? ROWBITS_BLACK : symbol == 'O' ? ROWBITS_WHITE : ROWBITS_EMPTY);

    const auto start = go::Position::from_cells(size, cells, ROWBITS_BLACK);
    const auto game = go::Game::make(start, go::Rules::parse("chinese-ogs"));
    const std::string move = size.move_name(best_move(game));
    std::cout << "Black plays " << move << ", found on " << rowbits_backend() << ".\n";
    return move == "D4" ? 0 : 1;
}
