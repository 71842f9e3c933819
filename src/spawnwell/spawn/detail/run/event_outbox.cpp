#include "spawnwell/spawn/detail/run/event_outbox.hpp"

#include <bit>

namespace spawnwell::detail {

namespace {

// Gives one event the ids of a new plan. False if it is about something that is gone.
struct EventCarrier {
    const PlanMatching& matching;

    [[nodiscard]] SpawnerId now_of(SpawnerId old) const { return SpawnerId(matching.spawner(old.index())); }

    [[nodiscard]] PointId now_of(PointId old) const { return PointId(matching.point(old.index())); }

    // An offer meets only a new chapter, since a reload waits for the end of its batch.
    bool operator()(Offer& offer) const {
        offer.spawner = now_of(offer.spawner);
        offer.point = now_of(offer.point);
        return false;
    }
    bool operator()(Spawn& spawn) const {
        spawn.spawner = now_of(spawn.spawner);
        spawn.point = now_of(spawn.point);
        return true;
    }
    bool operator()(Leave& leave) const {
        leave.spawner = now_of(leave.spawner);
        return true;
    }
    bool operator()(SpawnerDead& dead) const {
        dead.spawner = now_of(dead.spawner);
        return bool{dead.spawner};
    }
    bool operator()(TurnStart& start) const {
        const Index list = start.index + 1 < matching.lists.size() ? matching.lists[start.index + 1] : none;
        start.index = list != none ? list - 1 : start.index;
        return list != none;
    }
    bool operator()(BodyEnd& /*body*/) const { return true; }
    bool operator()(TurnEnd& end) const {
        const Index list = end.index && *end.index + 1 < matching.lists.size() ? matching.lists[*end.index + 1] : none;
        end.index = list != none ? std::optional(list - 1) : std::nullopt;
        return true;
    }
    bool operator()(ChapterEnd& /*end*/) const { return true; }
    bool operator()(ObjectChange& /*change*/) const { return true; }
};

} // namespace

EventOutbox::EventOutbox(SlotTable& table, bool object_events) : table_(table) {
    if (object_events && !TableAccess::has_keeper(table_) && table_.object_count() == 0)
        journal_ = std::make_unique<ObjectJournal>(table_);
}

EventOutbox::~EventOutbox() { // NOLINT(bugprone-exception-escape)
    const auto give_back = [this] { try_quietly([this] { return_object(); }); };
    for (give_back(); has_unread(); give_back())
        read();
}

void EventOutbox::reserve(const Capacity& capacity) {
    notices_.reserve(notices_.size() + capacity.events);
    if (journal_)
        journal_->reserve(capacity.objects);
    stats_.reserve(std::bit_ceil(capacity.stats));
    offered_prefabs_.reserve(std::bit_ceil(capacity.members));
    offered_spots_.reserve(std::bit_ceil(capacity.members));
}

void EventOutbox::clear() {
    notices_.clear();
    notices_read_ = 0;
    returning_ = {};
    held_.reset();
}

void EventOutbox::carry(const PlanMatching& matching) {
    std::size_t kept = 0;
    for (Notice& notice : std::span(notices_).subspan(std::exchange(notices_read_, 0))) {
        if (std::visit(EventCarrier{matching}, notice.what))
            notices_[kept++] = notice;
    }
    notices_.resize(kept);
    for (Event* event : {&event_, &spawned_})
        std::visit(EventCarrier{matching}, event->what);
    if (held_ && !std::visit(EventCarrier{matching}, held_->what))
        held_.reset();
}

void EventOutbox::list_leaving(std::vector<SlotHandle>& slots) const {
    if (table_.contains(returning_))
        slots.push_back(returning_);
    for (const Notice& notice : std::span(notices_).subspan(notices_read_)) {
        if (table_.contains(notice.returns()))
            slots.push_back(notice.returns());
    }
}

void EventOutbox::detach() {
    clear();
    journal_.reset();
}

const Event* EventOutbox::read() {
    SPAWNWELL_ASSERT(has_unread() && !returning_, "there is an event to read, and the last one's object has returned");
    const Notice& notice = notices_[notices_read_++];
    event_.time = notice.time;
    if (const auto* leave = std::get_if<Leave>(&notice.what))
        event_.what = *leave;
    else
        std::visit([this](const auto& what) { event_.what = what; }, notice.what);
    returning_ = notice.returns();
    if (notices_read_ == notices_.size()) {
        notices_.clear();
        notices_read_ = 0;
    }
    return &event_;
}

const Event* EventOutbox::give_offer(Time time, const Offer& offer) {
    offered_prefabs_.assign(offer.prefabs.begin(), offer.prefabs.end());
    offered_spots_.assign(offer.positions.begin(), offer.positions.end());
    event_ = {time, Offer{offer.spawner, offer.point, offered_prefabs_, offered_spots_}};
    return &event_;
}

void EventOutbox::save(SnapshotData& data) const {
    SPAWNWELL_ASSERT(!held_, "an event that is held back cannot be saved");
    data.returning = returning_;
    data.notices.assign(notices_.begin() + static_cast<std::ptrdiff_t>(notices_read_), notices_.end());
}

void EventOutbox::restore(const SnapshotData& data) {
    returning_ = data.returning;
    notices_.assign(data.notices.begin(), data.notices.end());
    const auto find_prefab = [&data](auto& what) {
        if constexpr (requires { what.prefab; })
            what.prefab = data.prefab_of(what.prefab);
    };
    for (Notice& notice : notices_)
        std::visit(find_prefab, notice.what);
}

std::string_view EventOutbox::validate(const Plan& plan) const {
    if (notices_read_ >= std::max<std::size_t>(notices_.size(), 1))
        return "the line of events is emptied once it is read";
    const auto is_of_plan = [&plan]<class What>(const What& what) {
        if constexpr (requires { what.spawner; })
            return !what.spawner || what.spawner.index() < plan.spawners.size();
        else if constexpr (std::is_same_v<What, TurnStart>)
            return what.index < plan.chapter.waves.size();
        else if constexpr (std::is_same_v<What, TurnEnd>)
            return !what.index || *what.index < plan.chapter.waves.size();
        else
            return true;
    };
    for (const Notice& notice : std::span(notices_).subspan(notices_read_)) {
        if (!std::visit(is_of_plan, notice.what))
            return "unread events refer to the current plan";
    }
    return !held_ || std::visit(is_of_plan, held_->what) ? "" : "an event that is held back refers to the current plan";
}

} // namespace spawnwell::detail
