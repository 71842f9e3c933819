#pragma once

#include "bench/work.hpp"

// A monster that owns memory is used up and replaced by a fresh one, twenty at a time and in random order.

namespace spawnwell::bench {

struct Owner {
    std::string name = std::string(32, 'x');
    std::vector<int> buffs = std::vector<int>(8, 1);
    std::vector<int> loot = std::vector<int>(8, 2);
    int hp = 100;
};

// A `Way` has make(), finish(ref), renew(ref) and at(ref).
template <class Way>
class Reuse {
public:
    explicit Reuse(std::size_t size) : way_(size), order_(shuffled(size, 100'000)) {
        for (std::size_t i = 0; i < size; ++i)
            refs_.push_back(way_.make());
    }

    std::size_t run() {
        constexpr std::size_t group = 20;
        for (std::size_t first = 0; first < order_.size(); first += group) {
            for (std::size_t i = first; i < first + group; ++i)
                way_.finish(refs_[order_[i]]);
            for (std::size_t i = first; i < first + group; ++i)
                --way_.at(way_.renew(refs_[order_[i]])).hp;
        }
        return order_.size();
    }

private:
    Way way_;
    std::vector<std::uint32_t> order_;
    std::vector<decltype(std::declval<Way>().make())> refs_;
};

struct ByNewAndDelete {
    explicit ByNewAndDelete(std::size_t /*size*/) {}
    [[nodiscard]] std::unique_ptr<Owner> make() const { return std::make_unique<Owner>(original); }
    static void finish(std::unique_ptr<Owner>& monster) { monster.reset(); }
    std::unique_ptr<Owner>& renew(std::unique_ptr<Owner>& monster) const { return monster = make(); }
    static Owner& at(const std::unique_ptr<Owner>& monster) { return *monster; }

    Owner original;
};

template <class Way>
void measure_reuse(const std::string& name) {
    for (const std::size_t size : sizes)
        measure<Reuse<Way>>("reuse", size, name, size == 1000 ? 5 : 1);
}

} // namespace spawnwell::bench
