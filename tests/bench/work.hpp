#pragma once

#include "bench/measure.hpp"

#include <array>
#include <numeric>
#include <vector>

// The work that every pool is given.

namespace spawnwell::bench {

// 64 bytes that nobody is made to initialise.
struct Body {
    Body() {} // NOLINT(modernize-use-equals-default): "= default" would let T() zero it

    std::array<std::uint32_t, 16> words;
};

// 32 bytes.
struct Bullet {
    float x, y, vx, vy;
    float life;
    float damage;
    std::uint32_t owner;
    std::uint32_t flags;
};

inline void move(Bullet& bullet) {
    bullet.x += bullet.vx * 0.016F;
    bullet.y += bullet.vy * 0.016F;
}

inline std::vector<std::uint32_t> shuffled(std::size_t size, std::size_t at_least) {
    Random random(1);
    std::vector<std::uint32_t> order;
    for (std::size_t start = 0; start < at_least; start += size) {
        order.resize(start + size);
        std::iota(order.end() - static_cast<std::ptrdiff_t>(size), order.end(), 0U);
        for (std::size_t i = size; i > 1; --i)
            std::swap(order[start + i - 1], order[start + random.below(i)]);
    }
    return order;
}

// A full subject, and a random order long enough that no branch predictor learns it.
template <class Subject>
class Filled {
public:
    explicit Filled(std::size_t size) : subject_(size), order_(shuffled(size, 100'000)) {
        for (std::size_t i = 0; i < size; ++i)
            refs_.push_back(create(static_cast<std::uint32_t>(i)));
    }
    Filled(const Filled&) = delete;
    Filled& operator=(const Filled&) = delete;
    ~Filled() {
        for (const auto& ref : refs_)
            subject_.destroy(ref);
    }

protected:
    // A subject that has several types goes by the number.
    auto create(std::uint32_t number) {
        typename Subject::Ref ref;
        if constexpr (requires { subject_.create(number); })
            ref = subject_.create(number);
        else
            ref = subject_.create();
        subject_.at(ref).words[3] = number;
        return ref;
    }

    // Frees `count` objects at random, then makes as many and writes to each.
    std::size_t replace(std::size_t count) {
        for (const std::uint32_t* group = order_.data(); group != order_.data() + order_.size(); group += count) {
            for (std::size_t i = 0; i < count; ++i)
                subject_.destroy(refs_[group[i]]);
            for (std::size_t i = 0; i < count; ++i)
                refs_[group[i]] = create(group[i]);
        }
        return order_.size();
    }

    Subject subject_;
    std::vector<std::uint32_t> order_;
    std::vector<typename Subject::Ref> refs_;
};

// Twenty at a time, as in a frame. One at a time, a compiler cancels a free list's push against its pop.
template <class Subject>
struct Churn : Filled<Subject> {
    using Filled<Subject>::Filled;
    std::size_t run() { return this->replace(20); }
};

template <class Subject>
struct Burst : Filled<Subject> {
    using Filled<Subject>::Filled;
    std::size_t run() { return this->replace(this->refs_.size() / 2); }
};

template <class Subject>
struct Lookup : Filled<Subject> {
    using Filled<Subject>::Filled;

    std::size_t run() {
        std::uint32_t sum = 0;
        for (const std::uint32_t index : this->order_)
            sum += this->subject_.at(this->refs_[index]).words[3];
        benchmark::DoNotOptimize(sum);
        return this->order_.size();
    }
};

// The subject was full, and a random share of it is left.
template <class Subject>
class Update {
public:
    Update(std::size_t size, unsigned percent) : subject_(size) {
        Random random(1);
        for (std::size_t i = 0; i < size; ++i)
            subject_.add({0, 0, 1, 2, 0, 0, 0, 0});
        subject_.update([&](Bullet& /*bullet*/) {
            const bool stays = random.below(100) < percent;
            alive_ += stays ? 1 : 0;
            return stays;
        });
    }

    std::size_t run() {
        subject_.update([](Bullet& bullet) {
            move(bullet);
            return true;
        });
        return alive_;
    }

private:
    Subject subject_;
    std::size_t alive_ = 0;
};

// Every bullet moves and ages. Those that expire, about one in sixty, are removed, and as many are fired.
template <class Subject>
class Frame {
public:
    explicit Frame(std::size_t size) : subject_(size), size_(size) {
        for (std::size_t i = 0; i < size; ++i)
            fire(1, 10);
        // Short first lives stir the memory as a long game would.
        for (int frame = 0; frame < 10; ++frame)
            run();
    }

    std::size_t run() {
        std::size_t expired = 0;
        subject_.update([&expired](Bullet& bullet) {
            move(bullet);
            if ((bullet.life -= 1) > 0) [[likely]]
                return true;
            ++expired;
            return false;
        });
        for (; expired > 0; --expired)
            fire(1, 120);
        return size_;
    }

private:
    void fire(std::uint32_t least, std::uint32_t most) {
        const auto life = static_cast<float>(least + static_cast<std::uint32_t>(random_.next()) % (most - least + 1));
        subject_.add({0, 400, life, -8, life, 5, 1, 0});
    }

    Subject subject_;
    Random random_{1};
    std::size_t size_;
};

inline constexpr std::array<std::size_t, 3> sizes{1'000, 100'000, 1'000'000};

template <class Subject>
void measure_references(const std::string& name, std::size_t largest = SIZE_MAX) {
    for (const std::size_t size : sizes) {
        if (size > largest)
            continue;
        const std::int64_t runs = size < 1'000'000 && largest == SIZE_MAX ? 6 : 1;
        measure<Churn<Subject>>("churn", size, name, runs);
        measure<Burst<Subject>>("burst", size, name, runs);
        measure<Lookup<Subject>>("lookup", size, name, runs * 2);
    }
}

template <class Subject>
void measure_iteration(const std::string& name, std::size_t largest = SIZE_MAX) {
    for (const std::size_t size : sizes) {
        if (size > largest)
            continue;
        measure<Frame<Subject>>("frame", size, name, runs_for(10'000'000, size));
        for (const unsigned percent : {10U, 50U, 100U})
            measure<Update<Subject>>("update" + std::to_string(percent), size, name,
                                     runs_for(400'000'000 / percent, size), percent);
    }
}

} // namespace spawnwell::bench
