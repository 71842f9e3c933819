#include "support/catch.hpp"

#include "spawnwell/detail/random.hpp"
#include "spawnwell/spawn/detail/run/timer_heap.hpp"

#include <map>
#include <set>

namespace spawnwell::test {

TEST_CASE("A TimerHeap gives the earliest, whatever is pushed and erased") {
    detail::TimerHeap heap;
    std::map<detail::Index, std::int64_t> dues;
    std::multiset<std::int64_t> sorted;
    detail::Random random(1);
    int faults = 0;
    for (std::size_t step = 0; step < 20'000; ++step) {
        const std::size_t indices = step / 50 + 1;
        heap.reserve(indices);
        const auto index =
            step % 3 == 0 && !heap.empty() ? heap.top() : static_cast<detail::Index>(random.below(indices));
        if (dues.contains(index)) {
            heap.erase(index);
            sorted.erase(sorted.find(dues.extract(index).mapped()));
        } else {
            heap.push(index, dues[index] = static_cast<std::int64_t>(random.below(200)));
            sorted.insert(dues[index]);
        }
        const std::int64_t first = sorted.empty() ? INT64_MAX : *sorted.begin();
        faults += heap.next_due() == first && (heap.empty() || dues.at(heap.top()) == first) ? 0 : 1;
    }
    CHECK(faults == 0);
    CHECK(sorted.size() > 20);
    heap.clear();
    CHECK(heap.next_due() == INT64_MAX);
}

} // namespace spawnwell::test
