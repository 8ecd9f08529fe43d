// rowbits for C++17: ownership and errors over rowbits.h. SPDX-License-Identifier: MIT OR Apache-2.0
//
// Names. A method is the C call of the same name, and rowbits.h says what it does: `go::Game::play` is
// `rowbits_go_game_play`. Points, colours, formats and plain structs are C's, with C's constants.
//
// Errors. With exceptions, `Result<T>` is just `T`, and a refusal throws `Error`. Without, it is a `Status` that also
// holds the `T`. So objects come from static functions such as `make`, not from constructors. A call with a plain
// result fails only through a bug, such as using a blank object: it throws too, or else prints why and aborts. Those
// that are `noexcept` are direct calls, with a harmless answer to a bad argument.
//
// Objects. Each frees itself, in any order. One that is default-constructed or moved from is blank, and calls refuse
// it. `handle()` lends the C pointer for any C call, and a constructor from a C pointer takes it over.

#ifndef ROWBITS_HPP
#define ROWBITS_HPP

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <exception>
#include <iterator>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "rowbits.h"

// All that depends on the mode is in a namespace of its own, so that one program may have files of both kinds.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define ROWBITS_EXCEPTIONS 1
#define ROWBITS_MODE throwing
#else
#define ROWBITS_EXCEPTIONS 0
#define ROWBITS_MODE returning
#endif

namespace rowbits {

// ==== Errors ====

/// Messages that say more than their code does. A status stays one integer: above the code it has its message's number.
namespace notes {

constexpr rowbits_status FIRST = 1 << 16;

struct Kept {
    std::mutex lock;
    std::deque<std::string> texts;
};

/// It is never freed, so these messages last as long as all others.
inline Kept &kept() {
    static Kept *const all = new Kept;
    return *all;
}

/// The code with this message. After a thousand different ones it is the bare code, so that memory is bounded.
inline rowbits_status add(rowbits_status code, const char *text) {
    const std::lock_guard<std::mutex> guard(kept().lock);
    auto &texts = kept().texts;
    const auto index = static_cast<size_t>(std::find(texts.begin(), texts.end(), text) - texts.begin());
    if (index == 1000) return code;
    if (index == texts.size()) texts.emplace_back(text);
    return code + FIRST * static_cast<rowbits_status>(index + 1);
}

inline const char *message(rowbits_status status) noexcept {
    if (status < FIRST) return rowbits_status_message(status);
    const std::lock_guard<std::mutex> guard(kept().lock);
    const auto index = static_cast<size_t>(status / FIRST - 1);
    return index < kept().texts.size() ? kept().texts[index].c_str() : rowbits_status_message(status);
}

}  // namespace notes

/// ROWBITS_OK, which is true, or why a call was refused.
class [[nodiscard]] Status {
public:
    constexpr explicit Status(rowbits_status code) noexcept : code_(code) {}
    constexpr bool ok() const noexcept { return code_ == ROWBITS_OK; }
    constexpr explicit operator bool() const noexcept { return ok(); }
    constexpr rowbits_status code() const noexcept { return code_ % notes::FIRST; }
    const char *message() const noexcept { return notes::message(code_); }

protected:
    Status() noexcept {}
    rowbits_status code_;
};

// The tag also marks the user's functions that only return such a type, whose names would not differ otherwise.
#if defined(__GNUC__) && !defined(_MSC_VER)
#define ROWBITS_TAG __attribute__((abi_tag))
#else
#define ROWBITS_TAG
#endif
inline namespace ROWBITS_MODE ROWBITS_TAG {

#if ROWBITS_EXCEPTIONS
class Error : public std::exception {
public:
    explicit Error(rowbits_status code) noexcept : status_(code) {}
    rowbits_status code() const noexcept { return status_.code(); }
    const char *what() const noexcept override { return status_.message(); }

private:
    Status status_;
};
#endif

namespace detail {

/// Asks for a value without the zeros that a C call is about to overwrite.
struct Unfilled {};

template <class T>
constexpr bool can_be_unfilled = std::is_constructible_v<T, Unfilled>;

struct Access;

#if defined(__GNUC__)
[[gnu::cold, gnu::noinline]]
#endif
[[noreturn]] inline void fail(rowbits_status code) {
#if ROWBITS_EXCEPTIONS
    throw Error(code);
#else
    std::fprintf(stderr, "rowbits: %s\n", Status(code).message());
    std::abort();
#endif
}

inline void require(rowbits_status code) {
    if (code != ROWBITS_OK) fail(code);
}

}  // namespace detail

#if ROWBITS_EXCEPTIONS
template <class T = void>
using Result = T;

/// Treats the status of a C call as this header treats its own.
inline void checked(rowbits_status code) { detail::require(code); }
#else
/// A status and, if that is ROWBITS_OK, a value. Reading the value of a refusal prints why and aborts.
template <class T>
class [[nodiscard]] Expected : public Status {
public:
    /// A number has no such test, or `if (board.is_over())` would ask something else than it does with exceptions.
    explicit operator bool() const noexcept {
        static_assert(!std::is_arithmetic_v<T>, "use .ok() for the status, or * for the value");
        return ok();
    }
    T &operator*() & { return detail::require(code_), value_; }
    const T &operator*() const & { return detail::require(code_), value_; }
    // By value, so that `for (Point point : *position.eyes(color))` does not dangle.
    T operator*() && { return std::move(**this); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }

private:
    friend detail::Access;
    explicit Expected(std::true_type) : value_(detail::Unfilled()) {}
    explicit Expected(std::false_type) {}
    T value_;
};

template <class T = void>
using Result = std::conditional_t<std::is_void_v<T>, Status, Expected<T>>;

inline Status checked(rowbits_status code) { return Status(code); }
#endif

// ==== Arrays ====

/// A view of the caller's elements: any array or contiguous container, or a pointer and a length.
template <class T>
class Span {
    template <class Range>
    using Element = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

public:
    constexpr Span() noexcept = default;
    constexpr Span(T *data, size_t size) noexcept : data_(data), size_(size) {}
    template <class Range, class = std::enable_if_t<std::is_convertible_v<Element<Range> (*)[], T (*)[]>>>
    constexpr Span(Range &&range) : data_(std::data(range)), size_(std::size(range)) {}

    constexpr T *data() const noexcept { return data_; }
    constexpr size_t size() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr T *begin() const noexcept { return data_; }
    constexpr T *end() const noexcept { return data_ + size_; }
    constexpr T &operator[](size_t index) const noexcept { return data_[index]; }

private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

/// Up to `Capacity` results, held in place.
template <class T, size_t Capacity>
class List {
public:
    List() noexcept {}
    List(const List &other) noexcept { *this = other; }
    List &operator=(const List &other) noexcept {
        if (this != &other) std::copy_n(other.items_, size_ = other.size_, items_);
        return *this;
    }

    T *data() noexcept { return items_; }
    const T *data() const noexcept { return items_; }
    size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    T *begin() noexcept { return items_; }
    const T *begin() const noexcept { return items_; }
    T *end() noexcept { return items_ + size_; }
    const T *end() const noexcept { return items_ + size_; }
    T &operator[](size_t index) noexcept { return items_[index]; }
    const T &operator[](size_t index) const noexcept { return items_[index]; }

private:
    friend detail::Access;
    size_t size_ = 0;
    T items_[Capacity];
};

using Color = rowbits_color;
using Symmetry = rowbits_symmetry;
using Format = rowbits_format;

namespace detail {

template <class Void>
class Memory {
public:
    template <class Range, class = decltype(std::size(std::declval<Range &>())),
              class = std::enable_if_t<std::is_convertible_v<decltype(std::data(std::declval<Range &>())), Void *>>>
    Memory(Range &&range) : data_(std::data(range)), bytes_(std::size(range) * sizeof *std::data(range)) {}

    Void *data() const noexcept { return data_; }
    /// Counted from the bytes, so that the wrong element type is a wrong length and not an overrun.
    size_t size(Format format) const noexcept {
        const Format element = format & ~ROWBITS_CHANNELS_LAST;
        if (element == ROWBITS_U8 || element == ROWBITS_BITS) return bytes_;
        return element == ROWBITS_F16 || element == ROWBITS_BF16 ? bytes_ / 2 : bytes_ / sizeof(float);
    }

private:
    Void *data_;
    size_t bytes_;
};

}  // namespace detail

/// A view of a network's memory, whose element type a format gives: any array, container or `Span`.
using Buffer = detail::Memory<void>;
using ConstBuffer = detail::Memory<const void>;

// ==== How the calls below are made ====

namespace detail {

template <auto Free>
struct Deleter {
    template <class C>
    void operator()(C *handle) const noexcept {
        static_cast<void>(Status(Free(handle)));
    }
};

struct AnyOwner {};

template <class C, class Delete, class Pointer = std::unique_ptr<C, Delete>>
class Owner : AnyOwner {
public:
    Owner() = default;
    explicit Owner(C *adopted) : pointer_(adopted, Delete()) {}
    /// False if the object is blank.
    explicit operator bool() const noexcept { return pointer_ != nullptr; }
    C *handle() noexcept { return pointer_.get(); }
    const C *handle() const noexcept { return pointer_.get(); }

protected:
    friend Access;
    Pointer pointer_;
};

template <class C, auto Free>
using Unique = Owner<C, Deleter<Free>>;
template <class C, auto Free>
using Shared = Owner<C, Deleter<Free>, std::shared_ptr<C>>;

template <class T, class = void>
constexpr bool has_handle = false;
template <class T>
constexpr bool has_handle<T, std::void_t<decltype(std::declval<T &>().handle())>> = true;

struct Access {
    // Each `into` calls a C function with the arguments, and then the outputs that its kind of result needs.
    template <auto Call, class T, class... Arguments>
    static rowbits_status into(T &out, Arguments... arguments) {
        if constexpr (std::is_base_of_v<AnyOwner, T>) {
            decltype(out.handle()) made = nullptr;
            const rowbits_status code = Call(arguments..., &made);
            if (code == ROWBITS_OK) out = T(made);
            return code;
        } else if constexpr (has_handle<T>) {
            return Call(arguments..., out.handle());
        } else {
            return Call(arguments..., &out);
        }
    }
    template <auto Call, class T, size_t N, class... Arguments>
    static rowbits_status into(std::array<T, N> &out, Arguments... arguments) {
        return Call(arguments..., out.data());
    }
    template <auto Call, class T, size_t N, class... Arguments>
    static rowbits_status into(List<T, N> &out, Arguments... arguments) {
        return Call(arguments..., out.items_, N, &out.size_);
    }
    template <auto Call, class T, class... Arguments>
    static rowbits_status into(std::vector<T> &out, Arguments... arguments) {
        size_t size = 0;
        if (const rowbits_status code = Call(arguments..., nullptr, 0, &size)) return code;
        out.resize(size);
        return Call(arguments..., out.data(), size, &size);
    }

    /// The value that `fill` writes, for a call that only a bug can fail.
    template <class T, class Fill>
    static T sure(Fill fill) {
        // Each branch is a function of its own, because GCC builds a result in place only at the top of one.
        if constexpr (can_be_unfilled<T>) {
            return sure_from<T>(fill, Unfilled());
        } else {
            return sure_from<T>(fill);
        }
    }

    /// The value that `fill` writes, or its refusal.
    template <class T, class Fill>
    static Result<T> result(Fill fill) {
#if ROWBITS_EXCEPTIONS
        return sure<T>(fill);
#else
        Expected<T> out{std::bool_constant<can_be_unfilled<T>>()};
        out.code_ = fill(out.value_);
        return out;
#endif
    }

    template <class Owner>
    static auto &pointer(Owner &owner) noexcept {
        return owner.pointer_;
    }

private:
    template <class T, class Fill>
    static T sure_from(Fill fill) {
        T out;
        require(fill(out));
        return out;
    }
    template <class T, class Fill>
    static T sure_from(Fill fill, Unfilled unfilled) {
        T out(unfilled);
        require(fill(out));
        return out;
    }
};

/// The output of a C call that may refuse its arguments.
template <class T, auto Call, class... Arguments>
inline Result<T> ask(Arguments... arguments) {
    return Access::result<T>([=](T &out) { return Access::into<Call>(out, arguments...); });
}

/// The output of a C call that only a bug can fail.
template <class T, auto Call, class... Arguments>
inline T get(Arguments... arguments) {
    return Access::sure<T>([=](T &out) { return Access::into<Call>(out, arguments...); });
}

/// The part of `space` that a C call has filled.
template <auto Call, class T, class... Arguments>
inline Result<Span<T>> ask_part(Span<T> space, Arguments... arguments) {
    return Access::result<Span<T>>([=](Span<T> &out) {
        size_t size = 0;
        const rowbits_status code = Call(arguments..., space.data(), space.size(), &size);
        out = {space.data(), size};
        return code;
    });
}

template <size_t Capacity, auto Call, class... Arguments>
inline Result<std::string> ask_text(Arguments... arguments) {
    return Access::result<std::string>([=](std::string &out) {
        char text[Capacity];
        const rowbits_status code = Call(arguments..., text, Capacity);
        if (code == ROWBITS_OK) out = text;
        return code;
    });
}

/// Carries a callback's exception around the library, whose frames it must not unwind.
template <class Function, class T, class... Arguments>
class Callback {
public:
    explicit Callback(Function &function) noexcept : function_(function) {}

    /// The function's answer, or `stop` from its first exception on.
    static T call(void *context, [[maybe_unused]] T stop, Arguments... arguments) noexcept {
        Callback &self = *static_cast<Callback *>(context);
#if ROWBITS_EXCEPTIONS
        if constexpr (may_throw) {
            if (self.thrown_) return stop;
            try {
                return self.function_(arguments...);
            } catch (...) {
                self.thrown_ = std::current_exception();
                return stop;
            }
        } else
#endif
            return self.function_(arguments...);
    }

    /// Passes on the status of the C call, unless there is an exception to throw again.
    rowbits_status finish(rowbits_status code) const {
        if constexpr (may_throw) {
            if (thrown_) std::rethrow_exception(thrown_);
        }
        return code;
    }

private:
    static constexpr bool may_throw = ROWBITS_EXCEPTIONS && !std::is_nothrow_invocable_r_v<T, Function &, Arguments...>;
    Function &function_;
    std::conditional_t<may_throw, std::exception_ptr, Unfilled> thrown_;
};

/// Chooses between twin C functions, for a class that serves two types.
template <bool First, class A, class B>
constexpr auto either([[maybe_unused]] A first, [[maybe_unused]] B second) {
    if constexpr (First) {
        return first;
    } else {
        return second;
    }
}

}  // namespace detail

// ==== Batches and searches, for both games ====

/// Where a batch or a search writes, as in `Outputs().planes(ROWBITS_F32, planes).rewards(rewards)`. It only views
/// the arrays, which must outlive its use.
class Outputs {
public:
    Outputs &planes(Format format, Buffer now) { return planes(format, now, Span<uint8_t>()); }
    /// The same, with the last planes of the games that end.
    Outputs &planes(Format format, Buffer now, Buffer last) {
        return set(c_.planes, c_.planes_format = format, now).set(c_.final_planes, format, last);
    }
    Outputs &legal(Format format, Buffer legal) { return set(c_.legal, c_.legal_format = format, legal); }
    Outputs &features(Span<float> out) { return set(c_.features, ROWBITS_F32, out); }
    Outputs &final_features(Span<float> out) { return set(c_.final_features, ROWBITS_F32, out); }
    Outputs &white_to_move(Span<uint8_t> out) { return set(c_.white_to_move, ROWBITS_U8, out); }
    Outputs &rewards(Span<float> out) { return set(c_.rewards, ROWBITS_F32, out); }
    Outputs &terminated(Span<uint8_t> out) { return set(c_.terminated, ROWBITS_U8, out); }
    Outputs &truncated(Span<uint8_t> out) { return set(c_.truncated, ROWBITS_U8, out); }
    Outputs &scores(Span<float> out) { return set(c_.scores, ROWBITS_F32, out); }

    rowbits_outputs *handle() noexcept { return &c_; }
    const rowbits_outputs *handle() const noexcept { return &c_; }

private:
    Outputs &set(rowbits_buffer &field, Format format, Buffer buffer) {
        field = {buffer.data(), buffer.size(format)};
        return *this;
    }
    rowbits_outputs c_{};
};

using SearchOptions = rowbits_search_options;
using SearchResult = rowbits_search_result;
using Candidate = rowbits_search_candidate;

/// The default options, with this many simulations a move.
inline Result<SearchOptions> search_options(uint32_t simulations) {
    return detail::Access::result<SearchOptions>(
        [=](SearchOptions &out) { return rowbits_search_options_init(&out, simulations); });
}

using SelfPlayOptions = rowbits_self_play_options;
using Resignations = rowbits_resignations;
using EpisodeInfo = rowbits_episode_info;

/// Self-play's default options. Give each worker a seed of its own.
inline Result<SelfPlayOptions> self_play_options(uint32_t simulations, uint64_t seed) {
    return detail::Access::result<SelfPlayOptions>(
        [=](SelfPlayOptions &out) { return rowbits_self_play_options_init(&out, simulations, seed); });
}

/// A finished game of either kind, with its training targets. It moves, and does not copy.
class Episode : public detail::Unique<rowbits_episode, rowbits_episode_free> {
public:
    using Owner::Owner;

    static Result<Episode> unpack(Span<const uint8_t> bytes) {
        return detail::ask<Episode, rowbits_episode_unpack>(bytes.data(), bytes.size());
    }
    std::vector<uint8_t> pack() const { return detail::get<std::vector<uint8_t>, rowbits_episode_pack>(handle()); }
    /// Its arrays are good for as long as the episode lives.
    EpisodeInfo info() const & { return detail::get<EpisodeInfo, rowbits_episode_get_info>(handle()); }
    EpisodeInfo info() const && = delete;
};

namespace detail {

#define ROWBITS_TWIN(name) either<IsGo>(rowbits_go_##name, rowbits_othello_##name)

/// What `go::Batch` and `othello::Batch` share. They move, and copy one game at a time.
template <bool IsGo, class C = std::conditional_t<IsGo, rowbits_go_batch, rowbits_othello_batch>>
class Batch : public Unique<C, ROWBITS_TWIN(batch_free)> {
    using Base = Unique<C, ROWBITS_TWIN(batch_free)>;

public:
    using Base::Base;
    using Base::handle;

    /// Plays one action in each game from `first` on.
    Result<> step(size_t first, Span<const int32_t> actions, const Outputs &outputs = {}, size_t *refused = nullptr) {
        return checked(
            ROWBITS_TWIN(batch_step)(handle(), first, actions.size(), actions.data(), outputs.handle(), refused));
    }
    Result<> observe(size_t first, size_t count, const Outputs &outputs) const {
        return checked(ROWBITS_TWIN(batch_observe)(handle(), first, count, outputs.handle()));
    }
    Result<> reset(size_t first, size_t count) { return checked(ROWBITS_TWIN(batch_reset)(handle(), first, count)); }
    Result<> copy(size_t to, const Batch &source, size_t from) {
        return checked(ROWBITS_TWIN(batch_copy)(handle(), to, source.handle(), from));
    }
};

/// What `go::Search` and `othello::Search` share. They move, and do not copy.
template <bool IsGo, class Derived, class C = std::conditional_t<IsGo, rowbits_go_search, rowbits_othello_search>>
class Search : public Unique<C, ROWBITS_TWIN(search_free)> {
    using Base = Unique<C, ROWBITS_TWIN(search_free)>;
    using Games = Batch<IsGo>;

public:
    using Base::Base;
    using Base::handle;

    static Result<Derived> make(const Games &batch, const SearchOptions &options) {
        return ask<Derived, ROWBITS_TWIN(search_new)>(batch.handle(), &options);
    }
    size_t most_rows() const { return get<size_t, ROWBITS_TWIN(search_most_rows)>(handle()); }
    /// The number of leaves written, which is 0 when all games are done.
    Result<size_t> leaves(Games &batch, const Outputs &outputs) {
        return ask<size_t, ROWBITS_TWIN(search_leaves)>(handle(), batch.handle(), outputs.handle());
    }
    /// The same, but it is refused with ROWBITS_ERROR_STOPPED once `stop()` is true. Any of the search's threads may
    /// call that, so it must not throw.
    template <class Stop>
    Result<size_t> leaves_until(Games &batch, const Outputs &outputs, Stop stop) {
        const rowbits_search_stop call = [](void *it) noexcept -> bool { return (*static_cast<Stop *>(it))(); };
        return ask<size_t, ROWBITS_TWIN(search_leaves_until)>(handle(), batch.handle(), outputs.handle(), call, &stop);
    }
    Result<std::vector<int32_t>> leaf_actions(size_t row) const {
        return ask<std::vector<int32_t>, ROWBITS_TWIN(search_leaf_actions)>(handle(), row);
    }
    Result<> keys(const Games &batch, Span<uint64_t> out) {
        return checked(ROWBITS_TWIN(search_keys)(handle(), batch.handle(), out.data(), out.size()));
    }
    Result<> games(Span<int32_t> out) const {
        return checked(ROWBITS_TWIN(search_games)(handle(), out.data(), out.size()));
    }
    /// There is one value for each row.
    Result<> update(Format format, ConstBuffer logits, Span<const float> values, size_t *refused = nullptr) {
        return checked(ROWBITS_TWIN(search_update)(handle(), format, logits.data(), logits.size(format), values.data(),
                                                   values.size(), refused));
    }
    Result<> update_with_scores(Format format, ConstBuffer logits, Span<const float> values, Span<const float> scores,
                                size_t *refused = nullptr) {
        if (scores.size() != values.size()) return checked(ROWBITS_ERROR_LENGTH);
        return checked(ROWBITS_TWIN(search_update_with_scores)(handle(), format, logits.data(), logits.size(format),
                                                               values.data(), scores.data(), values.size(), refused));
    }
    Result<> request_visits(const Games &batch, size_t game, int32_t action, uint32_t visits) {
        return checked(ROWBITS_TWIN(search_request_visits)(handle(), batch.handle(), game, action, visits));
    }

    Result<SearchResult> result(const Games &batch, size_t game) const {
        return ask<SearchResult, ROWBITS_TWIN(search_result)>(handle(), batch.handle(), game);
    }
    Result<> target(const Games &batch, size_t game, Span<float> policy) const {
        return checked(ROWBITS_TWIN(search_target)(handle(), batch.handle(), game, policy.data(), policy.size()));
    }
    Result<> priors(const Games &batch, size_t game, Span<float> out) const {
        return checked(ROWBITS_TWIN(search_priors)(handle(), batch.handle(), game, out.data(), out.size()));
    }
    Result<std::vector<int32_t>> variation(const Games &batch, size_t game, int32_t action) const {
        return ask<std::vector<int32_t>, ROWBITS_TWIN(search_variation)>(handle(), batch.handle(), game, action);
    }
    Result<std::vector<Candidate>> candidates(const Games &batch, size_t game) const {
        return ask<std::vector<Candidate>, ROWBITS_TWIN(search_candidates)>(handle(), batch.handle(), game);
    }
    Result<std::vector<int32_t>> principal_variation(const Games &batch, size_t game) const {
        return ask<std::vector<int32_t>, ROWBITS_TWIN(search_principal_variation)>(handle(), batch.handle(), game);
    }
    Result<std::string> table(const Games &batch, size_t game, size_t moves) const {
        return Access::result<std::string>([&](std::string &out) {
            std::vector<char> text;
            const rowbits_status code =
                Access::into<ROWBITS_TWIN(search_table)>(text, handle(), batch.handle(), game, moves);
            if (code == ROWBITS_OK) out = text.data();
            return code;
        });
    }

    Result<> step(Games &batch, Span<const int32_t> actions, const Outputs &outputs = {}, size_t *refused = nullptr) {
        return checked(ROWBITS_TWIN(search_step)(handle(), batch.handle(), actions.data(), actions.size(),
                                                 outputs.handle(), refused));
    }
    Result<> follow(const Games &batch) { return checked(ROWBITS_TWIN(search_follow)(handle(), batch.handle())); }
    void clear() { require(ROWBITS_TWIN(search_clear)(handle())); }
    Result<> simulations(Span<uint32_t> out) const {
        return checked(ROWBITS_TWIN(search_simulations)(handle(), out.data(), out.size()));
    }
    Result<> set_simulations(Span<const uint32_t> each) {
        return checked(ROWBITS_TWIN(search_set_simulations)(handle(), each.data(), each.size()));
    }
    Result<> set_simulations(uint32_t all) { return set_simulations(Span<const uint32_t>(&all, 1)); }
};

/// What `go::SelfPlay` and `othello::SelfPlay` share: a search whose games make their own moves.
template <bool IsGo, class Base, class Derived>
class SelfPlay : public Base {
public:
    using Base::Base;
    using Base::handle;

    static Result<Derived> make(const Batch<IsGo> &batch, const SelfPlayOptions &options) {
        return ask<Derived, ROWBITS_TWIN(self_play_new)>(batch.handle(), &options);
    }
    /// One game that has ended. It is false if none is left.
    Episode next_episode() { return get<Episode, ROWBITS_TWIN(self_play_next_episode)>(handle()); }
    Resignations resignations() const { return get<Resignations, ROWBITS_TWIN(self_play_resignations)>(handle()); }

private:
    using Base::follow;
    using Base::request_visits;
    using Base::step;
};

#undef ROWBITS_TWIN

}  // namespace detail

// ==== Go: points, sets and positions ====

namespace go {

using Point = rowbits_go_point;
using Points = List<Point, ROWBITS_GO_MAX_POINTS>;
using Info = rowbits_go_info;
using Playout = rowbits_go_playout;
using ChainInfo = rowbits_go_chain_info;
using Layout = rowbits_go_layout;
using Move = rowbits_go_move;

/// ROWBITS_GO_POINT, also for constants.
constexpr Point point(int x, int y) noexcept { return ROWBITS_GO_CONSTANT_POINT(x, y); }

struct Size {
    int32_t width, height;

    int32_t index(Point move) const noexcept { return rowbits_go_direct_index(width, height, move); }
    Point from_index(int32_t index) const noexcept { return rowbits_go_direct_from_index(width, height, index); }
    Result<Point> parse_move(const char *name) const {
        return detail::ask<Point, rowbits_go_parse_move>(width, height, name);
    }
    Result<std::string> move_name(Point move) const {
        return detail::ask_text<5, rowbits_go_move_name>(width, height, move);
    }
};

/// A set of points, which starts empty.
class Set : public rowbits_go_set {
public:
    /// It holds a list of the points, so the set may change during a loop.
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Point;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Point;

        iterator() noexcept {}
        Point operator*() const noexcept { return points_[next_]; }
        iterator &operator++() noexcept { return ++next_, *this; }
        iterator operator++(int) noexcept {
            iterator before = *this;
            return ++*this, before;
        }
        bool operator==(const iterator &other) const noexcept { return left() == other.left(); }
        bool operator!=(const iterator &other) const noexcept { return left() != other.left(); }

    private:
        friend Set;
        explicit iterator(const Set &set) : points_(set.to_points()) {}
        size_t left() const noexcept { return points_.size() - next_; }
        Points points_;
        size_t next_ = 0;
    };

    constexpr Set() noexcept : rowbits_go_set{} {}
    constexpr Set(const rowbits_go_set &set) noexcept : rowbits_go_set(set) {}
    explicit Set(detail::Unfilled) noexcept {}
    rowbits_go_set *handle() noexcept { return this; }
    const rowbits_go_set *handle() const noexcept { return this; }

    static Result<Set> from_points(Span<const Point> points) {
        return detail::ask<Set, rowbits_go_set_from_points>(points.data(), points.size());
    }
    static Result<Set> from_rows(Span<const uint32_t> rows) {
        return detail::ask<Set, rowbits_go_set_from_rows>(rows.data(), rows.size());
    }
    static Result<Set> from_cells(Size size, Span<const uint8_t> cells, uint8_t value) {
        return detail::ask<Set, rowbits_go_set_from_cells>(size.width, size.height, cells.data(), cells.size(), value);
    }
    Points to_points() const { return detail::get<Points, rowbits_go_set_to_points>(this); }
    Result<List<int32_t, ROWBITS_GO_MAX_POINTS>> to_indices(Size size) const {
        return detail::ask<List<int32_t, ROWBITS_GO_MAX_POINTS>, rowbits_go_set_to_indices>(this, size.width,
                                                                                            size.height);
    }
    Result<> to_rows(Span<uint32_t> rows) const {
        return checked(rowbits_go_set_to_rows(this, rows.data(), rows.size()));
    }
    Result<> to_cells(Size size, Span<uint8_t> cells) const {
        return checked(rowbits_go_set_to_cells(this, size.width, size.height, cells.data(), cells.size()));
    }

    iterator begin() const { return iterator(*this); }
    iterator end() const noexcept { return {}; }
    size_t size() const { return detail::get<size_t, rowbits_go_set_count>(this); }
    bool empty() const { return size() == 0; }
    bool contains(Point point) const noexcept { return rowbits_go_direct_set_contains(this, point); }
    bool is_subset(const Set &other) const { return detail::get<bool, rowbits_go_set_is_subset>(this, &other); }
    Point first() const { return detail::get<Point, rowbits_go_set_first>(this); }
    Point pick(uint64_t random) const { return detail::get<Point, rowbits_go_set_pick>(this, random); }
    Result<> insert(Point point) { return checked(rowbits_go_set_insert(this, point)); }
    Result<> remove(Point point) { return checked(rowbits_go_set_remove(this, point)); }

    friend Set operator&(const Set &a, const Set &b) { return detail::get<Set, rowbits_go_set_and>(&a, &b); }
    friend Set operator|(const Set &a, const Set &b) { return detail::get<Set, rowbits_go_set_or>(&a, &b); }
    friend Set operator^(const Set &a, const Set &b) { return detail::get<Set, rowbits_go_set_xor>(&a, &b); }
    friend Set operator-(const Set &a, const Set &b) { return detail::get<Set, rowbits_go_set_minus>(&a, &b); }
    Set &operator&=(const Set &other) { return detail::require(rowbits_go_set_and(this, &other, this)), *this; }
    Set &operator|=(const Set &other) { return detail::require(rowbits_go_set_or(this, &other, this)), *this; }
    Set &operator^=(const Set &other) { return detail::require(rowbits_go_set_xor(this, &other, this)), *this; }
    Set &operator-=(const Set &other) { return detail::require(rowbits_go_set_minus(this, &other, this)), *this; }
    friend bool operator==(const Set &a, const Set &b) { return (a ^ b).empty(); }
    friend bool operator!=(const Set &a, const Set &b) { return !(a == b); }

    Set flood(const Set &seeds) const { return detail::get<Set, rowbits_go_set_flood>(this, &seeds); }
    /// The part of `space` that was filled.
    Result<Span<Set>> components(Span<Set> space) const {
        return detail::ask_part<rowbits_go_set_components>(space, this);
    }
    Result<Set> complement(Size size) const {
        return detail::ask<Set, rowbits_go_set_complement>(this, size.width, size.height);
    }
    Result<Set> dilate(Size size) const {
        return detail::ask<Set, rowbits_go_set_dilate>(this, size.width, size.height);
    }
    Result<Set> erode(Size size) const { return detail::ask<Set, rowbits_go_set_erode>(this, size.width, size.height); }
    Result<Set> shift_by(Size size, int32_t dx, int32_t dy) const {
        return detail::ask<Set, rowbits_go_set_shift_by>(this, size.width, size.height, dx, dy);
    }
    Result<Set> shift(Size size, rowbits_go_direction direction) const {
        return detail::ask<Set, rowbits_go_set_shift>(this, size.width, size.height, direction);
    }
    Result<Set> transform(Size size, Symmetry symmetry) const {
        return detail::ask<Set, rowbits_go_set_transform>(this, size.width, size.height, symmetry);
    }
    Result<std::string> print(Size size) const {
        return detail::ask_text<2048, rowbits_go_set_print>(this, size.width, size.height);
    }
};

struct Chain {
    Set stones, liberties;
};

struct Ladders {
    Set stones, moves;
};

/// Each has Black's first.
struct PassAlive {
    std::array<Set, 2> stones, owned;
};

class Position : public rowbits_go_position {
    using Two = std::array<Set, 2>;
    using Four = std::array<Set, 4>;

public:
    constexpr Position() noexcept : rowbits_go_position{} {}
    constexpr Position(const rowbits_go_position &position) noexcept : rowbits_go_position(position) {}
    explicit Position(detail::Unfilled) noexcept {}
    rowbits_go_position *handle() noexcept { return this; }
    const rowbits_go_position *handle() const noexcept { return this; }

    static Result<Position> make(Size size, bool suicide = false) {
        return detail::Access::result<Position>(
            [=](Position &out) { return rowbits_go_position_init(&out, size.width, size.height, suicide); });
    }
    static Result<Position> from_cells(Size size, Span<const uint8_t> cells, Color to_move, bool suicide = false) {
        return detail::Access::result<Position>([=](Position &out) {
            return rowbits_go_from_cells(&out, size.width, size.height, suicide, cells.data(), cells.size(), to_move);
        });
    }
    static Result<Position> unpack(Span<const uint8_t> bytes) {
        return detail::Access::result<Position>(
            [=](Position &out) { return rowbits_go_position_unpack(&out, bytes.data(), bytes.size()); });
    }
    std::vector<uint8_t> pack() const {
        const auto bytes = detail::get<List<uint8_t, ROWBITS_GO_MAX_PACKED>, rowbits_go_position_pack>(this);
        return {bytes.begin(), bytes.end()};
    }
    Result<> to_cells(Span<uint8_t> cells) const {
        return checked(rowbits_go_to_cells(this, cells.data(), cells.size()));
    }
    Result<std::string> print() const { return detail::ask_text<2048, rowbits_go_print>(this); }

    Result<> play(Point move, Set *removed = nullptr) { return checked(rowbits_go_play(this, move, removed)); }
    Result<> play_as(Color color, Point move, Set *removed = nullptr) {
        return checked(rowbits_go_play_as(this, color, move, removed));
    }
    Result<> play_unchecked(Point move, Set *removed = nullptr) {
        return checked(rowbits_go_play_unchecked(this, move, removed));
    }
    Status check(Point move) const { return Status(rowbits_go_check(this, move)); }
    Result<> set_to_move(Color color) { return checked(rowbits_go_position_set_to_move(this, color)); }
    Result<> set_ko(Point ko) { return checked(rowbits_go_position_set_ko(this, ko)); }
    void set_suicide(bool allowed) { detail::require(rowbits_go_position_set_suicide(this, allowed)); }
    Result<> set_prisoners(Color color, uint32_t count) {
        return checked(rowbits_go_position_set_prisoners(this, color, count));
    }

    Info info() const { return detail::get<Info, rowbits_go_position_info>(this); }
    bool is_over() const { return detail::get<bool, rowbits_go_is_over>(this); }
    uint64_t key() const { return detail::get<uint64_t, rowbits_go_key>(this); }
    uint64_t canonical_key(Symmetry *symmetry = nullptr) const {
        return detail::Access::sure<uint64_t>(
            [&](uint64_t &out) { return rowbits_go_canonical_key(this, &out, symmetry); });
    }
    Result<Position> transform(Symmetry symmetry) const {
        return detail::ask<Position, rowbits_go_transform>(this, symmetry);
    }
    Position colors_reversed() const { return detail::get<Position, rowbits_go_colors_reversed>(this); }
    friend bool operator==(const Position &a, const Position &b) { return detail::get<bool, rowbits_go_equal>(&a, &b); }
    friend bool operator!=(const Position &a, const Position &b) { return !(a == b); }

    Color color(Point point) const noexcept { return rowbits_go_direct_color(this, point); }
    uint16_t pattern(Point point) const noexcept { return rowbits_go_direct_pattern(this, point); }
    Result<> patterns(Span<uint32_t> out) const { return checked(rowbits_go_patterns(this, out.data(), out.size())); }
    Result<Set> points(Color color) const { return detail::ask<Set, rowbits_go_points>(this, color); }
    Set legal_moves() const { return detail::get<Set, rowbits_go_legal_moves>(this); }
    Result<Set> eyes(Color color) const { return detail::ask<Set, rowbits_go_eyes>(this, color); }
    Set in_atari() const { return detail::get<Set, rowbits_go_in_atari>(this); }
    Four liberty_classes() const { return detail::get<Four, rowbits_go_liberty_classes>(this); }
    Result<Four> moves_by_liberties(Color color) const {
        return detail::ask<Four, rowbits_go_moves_by_liberties>(this, color);
    }
    Result<Four> moves_by_captures(Color color) const {
        return detail::ask<Four, rowbits_go_moves_by_captures>(this, color);
    }
    Result<Chain> chain(Point point) const {
        return detail::Access::result<Chain>(
            [&](Chain &out) { return rowbits_go_chain(this, point, &out.stones, &out.liberties); });
    }
    Result<size_t> liberty_count(Point point, size_t cap = ROWBITS_GO_MAX_POINTS) const {
        return detail::ask<size_t, rowbits_go_liberty_count>(this, point, cap);
    }
    Result<size_t> liberties_after(Point point) const {
        return detail::ask<size_t, rowbits_go_liberties_after>(this, point);
    }
    Result<Set> adjacent_enemies(Point point) const {
        return detail::ask<Set, rowbits_go_adjacent_enemies>(this, point);
    }
    Result<Ladders> ladder(Point point) const {
        return detail::Access::result<Ladders>(
            [&](Ladders &out) { return rowbits_go_ladder(this, point, &out.stones, &out.moves); });
    }
    Ladders ladders() const {
        return detail::Access::sure<Ladders>(
            [&](Ladders &out) { return rowbits_go_ladders(this, &out.stones, &out.moves); });
    }

    Two reach() const {
        return detail::Access::sure<Two>([&](Two &out) { return rowbits_go_reach(this, &out[0], &out[1]); });
    }
    PassAlive pass_alive() const {
        return detail::Access::sure<PassAlive>(
            [&](PassAlive &out) { return rowbits_go_pass_alive(this, out.stones.data(), out.owned.data()); });
    }
    int32_t area() const { return detail::get<int32_t, rowbits_go_area>(this); }
    Result<double> area_score(double komi, uint32_t handicap = 0,
                              rowbits_go_compensation compensation = ROWBITS_GO_COMPENSATION_NONE) const {
        return detail::ask<double, rowbits_go_area_score>(this, komi, handicap, compensation);
    }
    Set dead_stones(uint64_t seed) const { return detail::get<Set, rowbits_go_dead_stones>(this, seed); }
    Result<Position> without_dead(const Set &dead) const {
        return detail::ask<Position, rowbits_go_without_dead>(this, &dead);
    }
    Result<Two> territory(const Set &dead) const { return detail::ask<Two, rowbits_go_territory>(this, &dead); }
};

// Their arrays go to C as they are.
static_assert(sizeof(Set) == sizeof(rowbits_go_set) && sizeof(Position) == sizeof(rowbits_go_position));

// ==== Go: rules, games and branches ====

using Count = rowbits_go_count;
using Outcome = rowbits_go_outcome;

/// It starts as `tromp-taylor`.
struct Rules : rowbits_go_rules {
    constexpr Rules() noexcept : rowbits_go_rules{} {
        ko = ROWBITS_GO_KO_POSITIONAL;
        suicide = plain_scoring = 1;
        komi = 7.5f;
    }
    constexpr Rules(const rowbits_go_rules &rules) noexcept : rowbits_go_rules(rules) {}
    rowbits_go_rules *handle() noexcept { return this; }
    const rowbits_go_rules *handle() const noexcept { return this; }

    /// A refusal's message quotes the bad part of the description.
    static Result<Rules> parse(const char *description) {
        char why[512];
        if (rowbits_go_rules_parse_error(description, why, sizeof why) == ROWBITS_OK && why[0] != 0) {
            return detail::Access::result<Rules>([&](Rules &) { return notes::add(ROWBITS_ERROR_ARGUMENT, why); });
        }
        return detail::ask<Rules, rowbits_go_rules_parse>(description);
    }
    Result<std::string> text() const { return detail::ask_text<256, rowbits_go_rules_text>(this); }
};

}  // namespace go

namespace detail {

#define ROWBITS_TWIN(name) either<IsGame>(rowbits_go_game_##name, rowbits_go_branch_##name)

/// What `go::Game` and `go::Branch` share.
template <bool IsGame, class Base>
class Line : public Base {
public:
    using Base::Base;
    using Base::handle;

    Result<> play(go::Point move, go::Set *removed = nullptr) {
        return checked(ROWBITS_TWIN(play)(handle(), move, removed));
    }
    Result<> play_as(Color color, go::Point move, go::Set *removed = nullptr) {
        return checked(ROWBITS_TWIN(play_as)(handle(), color, move, removed));
    }
    Result<> undo() { return checked(ROWBITS_TWIN(undo)(handle())); }
    Status check(go::Point move) const { return Status(ROWBITS_TWIN(check)(handle(), move)); }
    go::Set legal_moves() const { return get<go::Set, ROWBITS_TWIN(legal_moves)>(handle()); }
    go::Position position() const { return get<go::Position, ROWBITS_TWIN(position)>(handle()); }
    /// The part of `space` that was filled.
    Result<Span<go::Position>> recent(Span<go::Position> space) const {
        return ask_part<ROWBITS_TWIN(recent)>(space, handle());
    }
    std::vector<go::Move> moves() const { return get<std::vector<go::Move>, ROWBITS_TWIN(moves)>(handle()); }
    go::Rules rules() const { return get<go::Rules, ROWBITS_TWIN(rules)>(handle()); }
    uint64_t cache_key(size_t recent_moves = ROWBITS_GO_RECENT_MOVES) const {
        return get<uint64_t, ROWBITS_TWIN(cache_key)>(handle(), recent_moves);
    }
    rowbits_go_ending ending() const { return get<rowbits_go_ending, ROWBITS_TWIN(ending)>(handle()); }
    int32_t phase() const { return get<int32_t, ROWBITS_TWIN(phase)>(handle()); }
    float score() const { return get<float, ROWBITS_TWIN(score)>(handle()); }
};

#undef ROWBITS_TWIN

/// A game refuses to be freed before its branches, so each branch keeps its game alive.
struct BranchDeleter : Deleter<rowbits_go_branch_free> {
    std::shared_ptr<const rowbits_go_game> game;
};

}  // namespace detail

namespace go {

/// A line of play. A copy is a game of its own, without branches. Branches of a game that is destroyed or assigned
/// to go on with the game as it was.
class Game : public detail::Line<true, detail::Shared<rowbits_go_game, rowbits_go_game_free>> {
public:
    using Line::Line;
    Game() = default;
    Game(Game &&) = default;
    Game &operator=(Game &&) = default;
    Game(const Game &other) : Game() { *this = other; }
    Game &operator=(const Game &other) {
        if (!other) return *this = Game();
        // The copy in place is refused where this game is blank or has branches.
        if (this == &other || rowbits_go_game_copy(handle(), other.handle()) == ROWBITS_OK) return *this;
        return *this = detail::get<Game, rowbits_go_game_new_copy>(other.handle());
    }

    static Result<Game> make(const Position &start, const Rules &rules) {
        return detail::ask<Game, rowbits_go_game_new_with_rules>(&start, &rules);
    }
    static Result<Game> unpack(Span<const uint8_t> bytes) {
        return detail::ask<Game, rowbits_go_game_unpack>(bytes.data(), bytes.size());
    }
    std::vector<uint8_t> pack() const { return detail::get<std::vector<uint8_t>, rowbits_go_game_pack>(handle()); }

    Result<> play_unchecked(Point move, Set *removed = nullptr) {
        return checked(rowbits_go_game_play_unchecked(handle(), move, removed));
    }
    Result<> set_to_move(Color color) { return checked(rowbits_go_game_set_to_move(handle(), color)); }
    Result<> set_komi(float komi) { return checked(rowbits_go_game_set_komi(handle(), komi)); }
    Result<> set_rules(const Rules &rules) { return checked(rowbits_go_game_set_rules(handle(), &rules)); }
    /// Without `dead`, these three estimate the dead stones.
    Count count() const { return detail::get<Count, rowbits_go_game_count>(handle(), nullptr); }
    float final_score() const { return detail::get<float, rowbits_go_game_final_score>(handle(), nullptr); }
    Result<std::string> count_text() const {
        return detail::ask_text<1024, rowbits_go_game_count_text>(handle(), nullptr);
    }
    Result<Count> count(const Set &dead) const { return detail::ask<Count, rowbits_go_game_count>(handle(), &dead); }
    Result<float> final_score(const Set &dead) const {
        return detail::ask<float, rowbits_go_game_final_score>(handle(), &dead);
    }
    Result<std::string> count_text(const Set &dead) const {
        return detail::ask_text<1024, rowbits_go_game_count_text>(handle(), &dead);
    }
    /// Nothing while the game goes on.
    std::optional<Outcome> outcome() const {
        const auto found = detail::get<Outcome, rowbits_go_game_outcome>(handle());
        return found.reason == ROWBITS_GO_NO_OUTCOME ? std::nullopt : std::optional(found);
    }
    Result<uint64_t> perft(int32_t depth) const {
        return detail::ask<uint64_t, rowbits_go_game_perft>(handle(), depth);
    }
};

/// One thread's moves on a shared game. One that is detached can be moved, rebased or assigned to, but not copied.
class Branch : public detail::Line<false, detail::Owner<rowbits_go_branch, detail::BranchDeleter>> {
public:
    using Line::Line;
    Branch() = default;
    Branch(Branch &&) = default;
    Branch &operator=(Branch &&) = default;
    Branch(const Branch &other) : Branch() { *this = other; }
    Branch &operator=(const Branch &other) {
        if (!other) return *this = Branch();
        if (*this) {
            detail::require(rowbits_go_branch_copy(handle(), other.handle()));
        } else {
            *this = detail::get<Branch, rowbits_go_branch_new_copy>(other.handle());
        }
        pointer_.get_deleter() = other.pointer_.get_deleter();
        return *this;
    }

    static Result<Branch> make(const Game &game, size_t max_depth) {
        return on<rowbits_go_branch_new>(game, max_depth);
    }
    static Result<Branch> make_with_encore(const Game &game, size_t max_depth) {
        return on<rowbits_go_branch_new_with_encore>(game, max_depth);
    }
    void clear() { detail::require(rowbits_go_branch_clear(handle())); }
    void detach() {
        detail::require(rowbits_go_branch_detach(handle()));
        keep(Game());
    }
    void rebase(const Game &game) {
        detail::require(rowbits_go_branch_rebase(handle(), game.handle()));
        keep(game);
    }

private:
    void keep(const Game &game) noexcept { pointer_.get_deleter().game = detail::Access::pointer(game); }

    template <auto New>
    static Result<Branch> on(const Game &game, size_t max_depth) {
        return detail::Access::result<Branch>([&](Branch &out) {
            const rowbits_status code = detail::Access::into<New>(out, game.handle(), max_depth);
            if (code == ROWBITS_OK) out.keep(game);
            return code;
        });
    }
};

}  // namespace go

// ==== Go: tracked boards and playouts ====

namespace detail {

class BorrowedBoard {
public:
    explicit BorrowedBoard(const rowbits_go_tracked *board) noexcept : board_(board) {}
    const rowbits_go_tracked *handle() const noexcept { return board_; }

private:
    const rowbits_go_tracked *board_;
};

/// What `go::Tracked` and `go::TrackedView` share.
template <class Base>
class Questions : public Base {
public:
    using Base::Base;
    using Base::handle;

    go::Position position() const { return get<go::Position, rowbits_go_tracked_position>(handle()); }
    Color to_move() const {
        return Access::sure<Color>([&](Color &out) { return rowbits_go_tracked_turn(handle(), &out, nullptr); });
    }
    go::Point last_play() const { return get<go::Point, rowbits_go_tracked_turn>(handle(), nullptr); }
    go::Set changed_patterns() const { return get<go::Set, rowbits_go_tracked_changed_patterns>(handle()); }
    go::Points chains() const { return get<go::Points, rowbits_go_tracked_chains>(handle()); }
    go::Points empty_points() const { return get<go::Points, rowbits_go_tracked_empty_points>(handle()); }
    go::Set in_atari() const { return get<go::Set, rowbits_go_tracked_in_atari>(handle()); }
    std::array<go::Set, 4> liberty_classes() const {
        return get<std::array<go::Set, 4>, rowbits_go_tracked_liberty_classes>(handle());
    }

    Color color(go::Point point) const noexcept { return rowbits_go_direct_tracked_color(handle(), point); }
    int32_t liberty_count(go::Point point) const noexcept {
        return rowbits_go_direct_tracked_liberty_count(handle(), point);
    }
    uint32_t pattern(go::Point point) const noexcept { return rowbits_go_direct_tracked_pattern(handle(), point); }
    bool is_legal(Color color, go::Point point) const noexcept {
        return rowbits_go_direct_tracked_is_legal(handle(), color, point);
    }
    bool is_eye(Color color, go::Point point) const noexcept {
        return rowbits_go_direct_tracked_is_eye(handle(), color, point);
    }
    bool is_self_atari(Color color, go::Point point) const noexcept {
        return rowbits_go_direct_tracked_is_self_atari(handle(), color, point);
    }

    Status check(Color color, go::Point point) const {
        return Status(rowbits_go_tracked_check(handle(), color, point));
    }
    Result<size_t> liberties_after(Color color, go::Point point) const {
        return ask<size_t, rowbits_go_tracked_liberties_after>(handle(), color, point);
    }
    Result<size_t> capture_count(Color color, go::Point point) const {
        return ask<size_t, rowbits_go_tracked_capture_count>(handle(), color, point);
    }
    Result<go::ChainInfo> chain_info(go::Point point) const {
        return Access::result<go::ChainInfo>(
            [&](go::ChainInfo &out) { return rowbits_go_tracked_chain(handle(), point, &out, nullptr, nullptr); });
    }
    Result<go::Set> stones(go::Point point) const {
        return Access::result<go::Set>(
            [&](go::Set &out) { return rowbits_go_tracked_chain(handle(), point, nullptr, &out, nullptr); });
    }
    Result<go::Set> liberties(go::Point point) const {
        return ask<go::Set, rowbits_go_tracked_chain>(handle(), point, nullptr, nullptr);
    }
    Result<List<go::Point, 4>> chains_beside(go::Point point) const {
        return ask<List<go::Point, 4>, rowbits_go_tracked_chains_beside>(handle(), point);
    }
    Result<go::Points> adjacent_enemies(go::Point point) const {
        return ask<go::Points, rowbits_go_tracked_adjacent_enemies>(handle(), point);
    }
};

}  // namespace detail

namespace go {

/// A tracked board that is another's: a `Tracked`'s or a `Sampler`'s. It answers the same questions.
using TrackedView = detail::Questions<detail::BorrowedBoard>;

/// A board that keeps its chains up to date. Assigning to one that is not blank allocates nothing.
class Tracked : public detail::Questions<detail::Unique<rowbits_go_tracked, rowbits_go_tracked_free>> {
public:
    using Questions::Questions;
    Tracked() = default;
    Tracked(Tracked &&) = default;
    Tracked &operator=(Tracked &&) = default;
    Tracked(const Tracked &other) : Tracked() { *this = other; }
    Tracked &operator=(const Tracked &other) {
        if (!other) return *this = Tracked();
        if (!*this) *this = detail::get<Tracked, rowbits_go_tracked_new>(other.position().handle());
        return detail::require(rowbits_go_tracked_copy(handle(), other.handle())), *this;
    }
    operator TrackedView() const noexcept { return TrackedView(handle()); }

    static Result<Tracked> make(const Position &position) {
        return detail::ask<Tracked, rowbits_go_tracked_new>(&position);
    }
    Result<> restore(const Position &position) { return checked(rowbits_go_tracked_restore(handle(), &position)); }
    Result<> play(Point move, Set *removed = nullptr) {
        return checked(rowbits_go_tracked_play(handle(), move, removed));
    }
    Result<> play_as(Color color, Point move, Set *removed = nullptr) {
        return checked(rowbits_go_tracked_play_as(handle(), color, move, removed));
    }
    Result<> set_to_move(Color color) { return checked(rowbits_go_tracked_set_to_move(handle(), color)); }
    Result<> set_last_play(Point point) { return checked(rowbits_go_tracked_set_last_play(handle(), point)); }

    Point pick_empty(uint64_t random) {
        return detail::get<Point, rowbits_go_tracked_pick_empty>(handle(), random, nullptr, nullptr);
    }
    /// Among the points for which `accept(TrackedView, Point)` is true. It may throw, and must ask through the view.
    template <class Accept>
    Point pick_empty(uint64_t random, Accept &&accept) {
        using Callback = detail::Callback<Accept, bool, TrackedView, Point>;
        const rowbits_go_accept forward = [](const rowbits_go_tracked *board, Point point, void *context) noexcept {
            return Callback::call(context, true, TrackedView(board), point);
        };
        Callback callback(accept);
        return detail::Access::sure<Point>([&](Point &out) {
            return callback.finish(rowbits_go_tracked_pick_empty(handle(), random, forward, &callback, &out));
        });
    }
};

inline Result<bool> pattern_is_eye(uint32_t pattern, Color color) {
    return detail::ask<bool, rowbits_go_pattern_is_eye>(pattern, color);
}

/// They never change, so copies share them.
class Weights : public detail::Shared<rowbits_go_weights, rowbits_go_weights_free> {
public:
    using Owner::Owner;

    /// `weigh(uint32_t pattern)` gives a `uint16_t`, and may throw.
    template <class Weigh>
    static Result<Weights> make(Weigh &&weigh, uint16_t factor = 1) {
        using Callback = detail::Callback<Weigh, uint16_t, uint32_t>;
        const rowbits_go_weigh forward = [](uint32_t pattern, void *context) noexcept {
            return Callback::call(context, 0, pattern);
        };
        Callback callback(weigh);
        return detail::Access::result<Weights>([&](Weights &out) {
            return callback.finish(detail::Access::into<rowbits_go_weights_new>(out, forward, &callback, factor));
        });
    }
};

/// A tracked board with every move's weight. Assigning to one that is not blank allocates nothing.
class Sampler : public detail::Unique<rowbits_go_sampler, rowbits_go_sampler_free> {
public:
    Sampler() = default;
    /// C makes a sampler only from weights, so its copies need them.
    Sampler(rowbits_go_sampler *adopted, Weights weights) : Owner(adopted), weights_(std::move(weights)) {}
    Sampler(Sampler &&) = default;
    Sampler &operator=(Sampler &&) = default;
    Sampler(const Sampler &other) : Sampler() { *this = other; }
    Sampler &operator=(const Sampler &other) {
        if (!other) return *this = Sampler();
        if (!*this) detail::require(start(other.board().position(), other.weights_));
        weights_ = other.weights_;
        return detail::require(rowbits_go_sampler_copy(handle(), other.handle())), *this;
    }

    static Result<Sampler> make(const Position &position, const Weights &weights) {
        return detail::Access::result<Sampler>([&](Sampler &out) { return out.start(position, weights); });
    }
    TrackedView board() const {
        return TrackedView(detail::get<const rowbits_go_tracked *, rowbits_go_sampler_board>(handle()));
    }
    Point pick(uint64_t random) const { return detail::get<Point, rowbits_go_sampler_pick>(handle(), random); }
    Result<uint32_t> weight(Point point) const {
        return detail::ask<uint32_t, rowbits_go_sampler_weight>(handle(), point);
    }
    Result<> play(Point move) { return checked(rowbits_go_sampler_play(handle(), move)); }
    Result<> restore(const Position &position) { return checked(rowbits_go_sampler_restore(handle(), &position)); }
    Result<> set_to_move(Color color) { return checked(rowbits_go_sampler_set_to_move(handle(), color)); }
    Result<> set_last_play(Point point) { return checked(rowbits_go_sampler_set_last_play(handle(), point)); }

private:
    rowbits_status start(const Position &position, const Weights &weights) {
        rowbits_go_sampler *made = nullptr;
        const rowbits_status code = rowbits_go_sampler_new(&position, weights.handle(), &made);
        *this = Sampler(made, weights);
        return code;
    }
    Weights weights_;
};

inline Result<Playout> playout_one(const Position &position, uint64_t seed, bool first_plays = false) {
    return detail::ask<Playout, rowbits_go_playout_one>(&position, seed, first_plays);
}
/// There is a leaf for each game, or one for all, as in `playouts({&leaf, 1}, seed, 0, games)`.
inline Result<> playouts(Span<const Position> leaves, uint64_t seed, uint64_t first, Span<Playout> games,
                         bool first_plays = false) {
    return checked(
        rowbits_go_playouts(leaves.data(), leaves.size(), seed, first, first_plays, games.data(), games.size()));
}
inline Result<> weighted_playouts(const Weights &weights, Span<const Position> leaves, uint64_t seed, uint64_t first,
                                  Span<Playout> games, bool first_plays = false) {
    return checked(rowbits_go_weighted_playouts(weights.handle(), leaves.data(), leaves.size(), seed, first,
                                                first_plays, games.data(), games.size()));
}

// ==== Go: networks, batches and the search ====

/// There is one symmetry for each sample, and the same number of sets for each.
inline Result<> planes(const Layout &layout, Size size, Span<const Set> sets, Span<const Symmetry> symmetries,
                       Buffer out) {
    const size_t samples = symmetries.size(), each = samples == 0 ? 0 : sets.size() / samples;
    if (each * samples != sets.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(rowbits_go_planes(&layout, size.width, size.height, sets.data(), each, symmetries.data(), samples,
                                     out.data(), out.size(layout.format)));
}
inline Result<> encode(const Layout &layout, rowbits_go_encoder encoder, Span<const Position> positions,
                       Symmetry symmetry, Buffer out) {
    return checked(rowbits_go_encode(&layout, encoder, positions.data(), positions.size(), symmetry, out.data(),
                                     out.size(layout.format)));
}
inline Result<> legal_mask(const Layout &layout, Size size, Symmetry symmetry, const Set &legal, Buffer out) {
    return checked(
        rowbits_go_legal_mask(&layout, size.width, size.height, symmetry, &legal, out.data(), out.size(layout.format)));
}
inline Result<> policy_to_network(const Layout &layout, Size size, Symmetry symmetry, Span<const float> policy,
                                  Span<float> network) {
    return checked(rowbits_go_policy_to_network(&layout, size.width, size.height, symmetry, policy.data(),
                                                policy.size(), network.data(), network.size()));
}
inline Result<> policy_from_network(const Layout &layout, Size size, Symmetry symmetry, Span<const float> network,
                                    Span<float> policy) {
    return checked(rowbits_go_policy_from_network(&layout, size.width, size.height, symmetry, network.data(),
                                                  network.size(), policy.data(), policy.size()));
}
inline Result<> priors(const Layout &layout, Size size, Symmetry symmetry, const Set &legal, Format format,
                       ConstBuffer logits, Span<float> out, size_t *refused = nullptr) {
    return checked(rowbits_go_priors(&layout, size.width, size.height, symmetry, &legal, format, logits.data(),
                                     logits.size(format), out.data(), out.size(), refused));
}

/// KataGo's encoder. It moves, and does not copy.
class KataGo : public detail::Unique<rowbits_go_katago, rowbits_go_katago_free> {
public:
    using Owner::Owner;

    static Result<KataGo> make(size_t boards = 1024) { return detail::ask<KataGo, rowbits_go_katago_new>(boards); }
    /// `line` is a `Game` or a `Branch`.
    template <bool IsGame, class Base>
    Result<> encode(const detail::Line<IsGame, Base> &line, const Layout &layout, Symmetry symmetry, Buffer planes,
                    Span<float> features, Set *legal = nullptr) {
        constexpr auto call = detail::either<IsGame>(rowbits_go_katago_encode, rowbits_go_katago_encode_branch);
        return checked(call(handle(), line.handle(), &layout, symmetry, planes.data(), planes.size(layout.format),
                            features.data(), features.size(), legal));
    }
};

class Batch : public detail::Batch<true> {
public:
    using detail::Batch<true>::Batch;

    static Result<Batch> make(size_t games, const Position &start, const Rules &rules, rowbits_go_encoder encoder,
                              Format order = 0, size_t move_limit = 0) {
        return detail::ask<Batch, rowbits_go_batch_new>(games, &start, &rules, encoder, order, move_limit);
    }
    Result<Position> position(size_t index) const {
        return detail::ask<Position, rowbits_go_batch_position>(handle(), index);
    }
    Result<Game> game(size_t index) const { return detail::ask<Game, rowbits_go_batch_game>(handle(), index); }
    Result<> set_position(size_t index, const Position &position) {
        return checked(rowbits_go_batch_set_position(handle(), index, &position));
    }
    Result<> set_game(size_t index, const Game &game) {
        return checked(rowbits_go_batch_set_game(handle(), index, game.handle()));
    }
};

/// The game at a leaf, which its search owns. It is good until the next leaves, and so are branches on it.
class Leaf {
public:
    const Game &operator*() const noexcept { return game_; }
    const Game *operator->() const noexcept { return &game_; }

private:
    friend class Search;
    Game game_;
};

class Search : public detail::Search<true, Search> {
public:
    using detail::Search<true, Search>::Search;

    Result<Leaf> leaf(const Batch &batch, size_t row) {
        return detail::Access::result<Leaf>([&](Leaf &out) {
            const rowbits_go_game *game = nullptr;
            const rowbits_status code = rowbits_go_search_leaf(handle(), batch.handle(), row, &game);
            // A pointer that shares with no owner frees nothing.
            detail::Access::pointer(out.game_) = {std::shared_ptr<void>(), const_cast<rowbits_go_game *>(game)};
            return code;
        });
    }
};

class SelfPlay : public detail::SelfPlay<true, Search, SelfPlay> {
public:
    using detail::SelfPlay<true, Search, SelfPlay>::SelfPlay;

    Result<> set_starts(const Batch &batch, Span<const Game> starts) {
        std::vector<const rowbits_go_game *> games;
        for (const Game &game : starts) games.push_back(game.handle());
        return checked(rowbits_go_self_play_set_starts(handle(), batch.handle(), games.data(), games.size()));
    }
};

/// A copy of an episode's game.
inline Result<Game> game_of(const Episode &episode) { return detail::ask<Game, rowbits_go_episode_game>(episode.handle()); }

}  // namespace go

// ==== Othello ====

/// Ends a solver's searches. It moves, and does not copy.
class StopFlag : public detail::Unique<rowbits_stop_flag, rowbits_stop_flag_free> {
public:
    using Owner::Owner;

    static StopFlag make() { return detail::get<StopFlag, rowbits_stop_flag_new>(); }
    /// Any thread or a signal handler may call it during a search.
    void set(bool stop = true) { detail::require(rowbits_stop_flag_set(handle(), stop)); }
};

namespace othello {

/// A bit number from 0 to 63, or where a move is meant ROWBITS_PASS.
using Square = int32_t;
using Child = rowbits_othello_child;
using Playout = rowbits_othello_playout;
using PatternList = rowbits_othello_list;
using Indices = rowbits_othello_indices;

/// A set of squares, which iterates in rising order.
struct Set {
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Square;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Square;

        constexpr explicit iterator(uint64_t left = 0) noexcept : left_(left) {}
        Square operator*() const noexcept {
#if defined(__GNUC__)
            return __builtin_ctzll(left_);
#else
            return static_cast<Square>(Set(~left_ & (left_ - 1)).size());
#endif
        }
        constexpr iterator &operator++() noexcept { return left_ &= left_ - 1, *this; }
        constexpr iterator operator++(int) noexcept {
            const iterator before = *this;
            return ++*this, before;
        }
        constexpr bool operator==(iterator other) const noexcept { return left_ == other.left_; }
        constexpr bool operator!=(iterator other) const noexcept { return left_ != other.left_; }

    private:
        uint64_t left_;
    };

    uint64_t bits;

    constexpr Set(uint64_t squares = 0) noexcept : bits(squares) {}
    explicit Set(detail::Unfilled) noexcept {}
    uint64_t *handle() noexcept { return &bits; }
    const uint64_t *handle() const noexcept { return &bits; }

    constexpr iterator begin() const noexcept { return iterator(bits); }
    constexpr iterator end() const noexcept { return iterator(); }
    size_t size() const noexcept { return std::bitset<64>(bits).count(); }
    constexpr bool empty() const noexcept { return bits == 0; }
    constexpr bool contains(Square square) const noexcept { return square >= 0 && square < 64 && (bits >> square & 1); }

    constexpr Set operator~() const noexcept { return ~bits; }
    friend constexpr Set operator&(Set a, Set b) noexcept { return a.bits & b.bits; }
    friend constexpr Set operator|(Set a, Set b) noexcept { return a.bits | b.bits; }
    friend constexpr Set operator^(Set a, Set b) noexcept { return a.bits ^ b.bits; }
    friend constexpr Set operator-(Set a, Set b) noexcept { return a.bits & ~b.bits; }
    constexpr Set &operator&=(Set other) noexcept { return *this = *this & other; }
    constexpr Set &operator|=(Set other) noexcept { return *this = *this | other; }
    constexpr Set &operator^=(Set other) noexcept { return *this = *this ^ other; }
    constexpr Set &operator-=(Set other) noexcept { return *this = *this - other; }
    friend constexpr bool operator==(Set a, Set b) noexcept { return a.bits == b.bits; }
    friend constexpr bool operator!=(Set a, Set b) noexcept { return a.bits != b.bits; }
};

inline Result<Square> parse_move(const char *name) { return detail::ask<Square, rowbits_othello_parse_move>(name); }
inline Result<std::string> move_name(Square move) { return detail::ask_text<5, rowbits_othello_move_name>(move); }

/// Its words are the caller's to write, so every checked call may refuse it for discs that overlap.
struct Board : rowbits_othello_board {
    constexpr Board() noexcept : rowbits_othello_board{} {}
    constexpr Board(uint64_t own_discs, uint64_t opponent_discs) noexcept
        : rowbits_othello_board{own_discs, opponent_discs} {}
    constexpr Board(rowbits_othello_board board) noexcept : rowbits_othello_board(board) {}
    explicit Board(detail::Unfilled) noexcept {}
    rowbits_othello_board *handle() noexcept { return this; }
    const rowbits_othello_board *handle() const noexcept { return this; }

    static Board start() noexcept { return rowbits_othello_start(); }
    static Result<Board> from_cells(Span<const uint8_t> cells, Color to_move) {
        return detail::ask<Board, rowbits_othello_from_cells>(cells.data(), cells.size(), to_move);
    }
    Result<> to_cells(Color to_move, Span<uint8_t> cells) const {
        return checked(rowbits_othello_to_cells(*this, to_move, cells.data(), cells.size()));
    }
    Result<std::string> print(Color to_move) const {
        return detail::ask_text<256, rowbits_othello_print>(*this, to_move);
    }
    friend constexpr bool operator==(Board a, Board b) noexcept { return a.own == b.own && a.opponent == b.opponent; }
    friend constexpr bool operator!=(Board a, Board b) noexcept { return !(a == b); }

    Set legal_moves() const noexcept { return rowbits_othello_direct_legal_moves(*this); }
    int32_t mobility() const noexcept { return rowbits_othello_direct_mobility(*this); }
    Set own_stable() const noexcept { return rowbits_othello_direct_own_stable(*this); }
    Set odd_quadrants() const noexcept { return rowbits_othello_direct_odd_quadrants(*this); }
    /// These three take the square modulo 64, so ROWBITS_PASS is h8.
    Board direct_after_flips(Square square, Set flips) const noexcept {
        return rowbits_othello_direct_after_flips(*this, square, flips.bits);
    }
    Set direct_flips(Square square) const noexcept { return rowbits_othello_direct_flips(*this, square); }
    int32_t direct_last_flip_count(Square square) const noexcept {
        return rowbits_othello_direct_last_flip_count(own, square);
    }

    /// Gives the flips, which `undo` takes.
    Result<Set> play(Square move) { return detail::ask<Set, rowbits_othello_play>(this, move); }
    Result<Set> play_unchecked(Square move) { return detail::ask<Set, rowbits_othello_play_unchecked>(this, move); }
    Result<> undo(Square move, Set flips) { return checked(rowbits_othello_undo(this, move, flips.bits)); }
    Status check(Square move) const { return Status(rowbits_othello_check(*this, move)); }
    Result<Set> flips(Square square) const { return detail::ask<Set, rowbits_othello_flips>(*this, square); }
    Result<size_t> flip_count(Square square) const {
        return detail::ask<size_t, rowbits_othello_flip_count>(*this, square);
    }
    Result<List<Child, 64>> children() const { return detail::ask<List<Child, 64>, rowbits_othello_children>(*this); }

    Result<bool> is_over() const { return detail::ask<bool, rowbits_othello_is_over>(*this); }
    Result<int32_t> final_score() const { return detail::ask<int32_t, rowbits_othello_final_score>(*this); }
    Result<size_t> potential_mobility() const { return detail::ask<size_t, rowbits_othello_potential_mobility>(*this); }
    Result<Set> frontier() const { return detail::ask<Set, rowbits_othello_frontier>(*this); }
    Result<Set> stable() const { return detail::ask<Set, rowbits_othello_stable>(*this); }
    Result<Board> transform(Symmetry symmetry) const {
        return detail::ask<Board, rowbits_othello_transform>(*this, symmetry);
    }
    Result<uint64_t> key() const { return detail::ask<uint64_t, rowbits_othello_key>(*this); }
    Result<uint64_t> canonical_key(Symmetry *symmetry = nullptr) const {
        return detail::Access::result<uint64_t>(
            [&](uint64_t &out) { return rowbits_othello_canonical_key(*this, &out, symmetry); });
    }
    Result<uint64_t> perft(int32_t depth) const { return detail::ask<uint64_t, rowbits_othello_perft>(*this, depth); }
};

// Their arrays go to C as they are.
static_assert(sizeof(Set) == sizeof(uint64_t) && sizeof(Board) == sizeof(rowbits_othello_board));

inline Result<> legal_moves_each(Span<const Board> boards, Span<uint64_t> out) {
    if (out.size() != boards.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(rowbits_othello_legal_moves_each(boards.data(), out.data(), out.size()));
}
inline Result<> play_each(Span<Board> boards, Span<const Square> moves) {
    if (moves.size() != boards.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(rowbits_othello_play_each(boards.data(), moves.data(), moves.size()));
}
inline Result<Playout> playout_one(Board board, uint64_t seed) {
    return detail::ask<Playout, rowbits_othello_playout_one>(board, seed);
}
inline Result<> playouts(Span<const Board> leaves, uint64_t seed, uint64_t first, Span<Playout> games) {
    return checked(rowbits_othello_playouts(leaves.data(), leaves.size(), seed, first, games.data(), games.size()));
}

/// They never change, so copies share them.
class Patterns : public detail::Shared<rowbits_othello_patterns, rowbits_othello_patterns_free> {
public:
    using Owner::Owner;

    static Result<Patterns> make(Span<const PatternList> lists) {
        return detail::ask<Patterns, rowbits_othello_patterns_new>(lists.data(), lists.size());
    }
    static Patterns standard() { return detail::get<Patterns, rowbits_othello_patterns_standard>(); }
    size_t list_count() const { return counts()[0]; }
    size_t weight_count() const { return counts()[1]; }
    Result<> mirrors(Span<uint32_t> out) const {
        return checked(rowbits_othello_patterns_mirrors(handle(), out.data(), out.size()));
    }

    Result<Indices> indices(Board board) const {
        return detail::ask<Indices, rowbits_othello_patterns_indices>(handle(), board);
    }
    Result<> indices_each(Span<const Board> boards, Span<uint16_t> out) const {
        return checked(
            rowbits_othello_patterns_indices_each(handle(), boards.data(), boards.size(), out.data(), out.size()));
    }
    Result<Indices> after(const Indices &indices, bool by_own, Square square, Set flips) const {
        return detail::ask<Indices, rowbits_othello_patterns_after>(handle(), &indices, by_own, square, flips.bits);
    }
    /// Those of the player to move come first, before the move and after it.
    Result<std::array<Indices, 2>> after_both(const std::array<Indices, 2> &both, Square square, Set flips) const {
        return detail::ask<std::array<Indices, 2>, rowbits_othello_patterns_after_both>(handle(), both.data(), square,
                                                                                        flips.bits);
    }
    Result<int32_t> evaluate(const Indices &indices, Span<const int16_t> weights) const {
        return detail::ask<int32_t, rowbits_othello_patterns_evaluate>(handle(), &indices, weights.data(),
                                                                       weights.size());
    }

private:
    std::array<size_t, 2> counts() const {
        std::array<size_t, 2> out;
        return detail::require(rowbits_othello_patterns_counts(handle(), &out[0], &out[1])), out;
    }
};

/// They never change, so copies share them.
class Weights : public detail::Shared<rowbits_othello_weights, rowbits_othello_weights_free> {
public:
    using Owner::Owner;

    static Result<Weights> make(const Patterns &patterns, Span<const int16_t> values) {
        return detail::ask<Weights, rowbits_othello_weights_new>(patterns.handle(), values.data(), values.size());
    }
    int32_t value(const Indices &indices) const noexcept { return rowbits_othello_direct_value(handle(), &indices); }
    int32_t child_value(const Patterns &patterns, const Indices &parent, bool by_own, Square square,
                        Set flips) const noexcept {
        return rowbits_othello_direct_child_value(patterns.handle(), &parent, by_own, square, flips.bits, handle());
    }
};

using Solution = rowbits_othello_solution;
using MoveValue = rowbits_othello_move_value;
using Bounds = rowbits_othello_bounds;

/// 0 nodes is any number. The flag must outlive the search.
struct Limits : rowbits_othello_solve_limits {
    explicit Limits(uint64_t most_nodes = 0, const StopFlag *flag = nullptr) : rowbits_othello_solve_limits{} {
        if (flag && !*flag) detail::fail(ROWBITS_ERROR_POINTER);
        nodes = most_nodes;
        stop = flag ? flag->handle() : nullptr;
    }
};

/// It moves, and does not copy. Reaching a limit is a refusal like any other, except for `solve_bounds`.
class Solver : public detail::Unique<rowbits_othello_solver, rowbits_othello_solver_free> {
public:
    using Owner::Owner;

    static Result<Solver> make(size_t table_bytes = ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES) {
        return detail::ask<Solver, rowbits_othello_solver_new>(table_bytes);
    }
    Result<Solution> solve(Board board, const Limits &limits = Limits()) {
        return detail::ask<Solution, rowbits_othello_solve>(handle(), board, &limits);
    }
    Result<Solution> solve_outcome(Board board, const Limits &limits = Limits()) {
        return detail::ask<Solution, rowbits_othello_solve_outcome>(handle(), board, &limits);
    }
    Result<List<MoveValue, 64>> solve_moves(Board board, const Limits &limits = Limits()) {
        return detail::ask<List<MoveValue, 64>, rowbits_othello_solve_moves>(handle(), board, &limits);
    }
    Result<Bounds> solve_bounds(Board board, int32_t alpha = -64, int32_t beta = 64, const Limits &limits = Limits()) {
        return detail::ask<Bounds, rowbits_othello_solve_bounds>(handle(), board, alpha, beta, &limits);
    }
    Result<List<Square, 128>> solve_line(Board board, const Limits &limits = Limits()) {
        return detail::ask<List<Square, 128>, rowbits_othello_solve_line>(handle(), board, &limits);
    }
    Result<> set_threads(size_t threads) { return checked(rowbits_othello_solver_set_threads(handle(), threads)); }
    Result<> set_deadline(double seconds) { return checked(rowbits_othello_solver_set_deadline(handle(), seconds)); }
    uint64_t nodes() const { return detail::get<uint64_t, rowbits_othello_solver_nodes>(handle()); }
    void clear() { detail::require(rowbits_othello_solver_clear(handle())); }
};

inline Result<> planes(Span<const Board> boards, Format format, Buffer out) {
    return checked(rowbits_othello_planes(boards.data(), boards.size(), format, out.data(), out.size(format)));
}
inline Result<> legal_mask(Board board, Symmetry symmetry, Format format, Buffer out) {
    return checked(rowbits_othello_legal_mask(board, symmetry, format, out.data(), out.size(format)));
}
inline Result<> policy_to_network(Symmetry symmetry, Span<const float> policy, Span<float> network) {
    if (policy.size() != network.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(rowbits_othello_policy_to_network(symmetry, policy.data(), network.data(), network.size()));
}
inline Result<> policy_from_network(Symmetry symmetry, Span<const float> network, Span<float> policy) {
    if (policy.size() != network.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(rowbits_othello_policy_from_network(symmetry, network.data(), policy.data(), policy.size()));
}
inline Result<> priors(Symmetry symmetry, Set legal, Format format, ConstBuffer logits, Span<float> out,
                       size_t *refused = nullptr) {
    if (logits.size(format) != out.size()) return checked(ROWBITS_ERROR_LENGTH);
    return checked(
        rowbits_othello_priors(symmetry, legal.bits, format, logits.data(), out.data(), out.size(), refused));
}

/// A board, and the colour of its own discs.
struct Position {
    Board board;
    Color to_move;
};

class Batch : public detail::Batch<false> {
public:
    using detail::Batch<false>::Batch;

    static Result<Batch> make(size_t games, Format order = 0) {
        return detail::ask<Batch, rowbits_othello_batch_new>(games, order);
    }
    Result<Position> position(size_t index) const {
        return detail::Access::result<Position>(
            [&](Position &out) { return rowbits_othello_batch_position(handle(), index, &out.board, &out.to_move); });
    }
    Result<> set_position(size_t index, Board board, Color to_move) {
        return checked(rowbits_othello_batch_set_position(handle(), index, board, to_move));
    }
};

class Search : public detail::Search<false, Search> {
public:
    using detail::Search<false, Search>::Search;

    Result<Position> leaf(const Batch &batch, size_t row) const {
        return detail::Access::result<Position>([&](Position &out) {
            return rowbits_othello_search_leaf(handle(), batch.handle(), row, &out.board, &out.to_move);
        });
    }
};

class SelfPlay : public detail::SelfPlay<false, Search, SelfPlay> {
public:
    using detail::SelfPlay<false, Search, SelfPlay>::SelfPlay;

    Result<> set_starts(const Batch &batch, Span<const Position> starts) {
        std::vector<rowbits_othello_board> boards;
        std::vector<Color> turns;
        for (const Position &start : starts) boards.push_back(start.board), turns.push_back(start.to_move);
        return checked(
            rowbits_othello_self_play_set_starts(handle(), batch.handle(), boards.data(), turns.data(), starts.size()));
    }
};

/// An episode's position after so many moves.
inline Result<Position> position_of(const Episode &episode, size_t moves) {
    return detail::Access::result<Position>([&](Position &out) {
        return rowbits_othello_episode_position(episode.handle(), moves, &out.board, &out.to_move);
    });
}

}  // namespace othello
}  // namespace ROWBITS_MODE
}  // namespace rowbits

#undef ROWBITS_MODE
#undef ROWBITS_TAG

#endif  // ROWBITS_HPP
