#include "tools/sim/grid.hpp"

namespace spawnwell::sim {

namespace {

constexpr float smallest_cell = 40;

std::size_t most_cells(std::size_t bodies) {
    return bodies * 4 + 256;
}

} // namespace

void Grid::reserve(std::size_t bodies) {
    unsorted_.reserve(bodies);
    bodies_.reserve(bodies);
    cells_.reserve(bodies);
    starts_.reserve(most_cells(bodies) + 2);
    teams_.reserve(most_cells(bodies));
}

// The cells cover just the bodies, and are made larger until there are only a few to a body.
void Grid::fit() {
    corner_ = unsorted_.empty() ? Vec2{} : unsorted_.front().position;
    Vec2 high = corner_;
    largest_radius_ = 0;
    for (const Body& body : unsorted_) {
        corner_ = {std::min(corner_.x, body.position.x), std::min(corner_.y, body.position.y)};
        high = {std::max(high.x, body.position.x), std::max(high.y, body.position.y)};
        largest_radius_ = std::max(largest_radius_, body.radius);
    }
    const auto count = [this](float extent) { return std::floor(double{extent} / cell_size_) + 1; };
    const auto allowed = static_cast<double>(most_cells(unsorted_.size()));
    for (cell_size_ = smallest_cell; count(high.x - corner_.x) * count(high.y - corner_.y) > allowed;)
        cell_size_ *= 1.25F;
    cells_per_unit_ = 1 / cell_size_;
    columns_ = static_cast<std::size_t>(count(high.x - corner_.x));
    rows_ = static_cast<std::size_t>(count(high.y - corner_.y));
}

void Grid::sort() {
    reserve(unsorted_.capacity());
    fit();
    starts_.assign(columns_ * rows_ + 2, 0);
    teams_.assign(columns_ * rows_, 0);
    all_teams_ = 0;
    cells_.clear();
    for (const Body& body : unsorted_) {
        const std::size_t cell = row_of(body.position.y) * columns_ + column_of(body.position.x);
        cells_.push_back(static_cast<std::uint32_t>(cell));
        ++starts_[cell + 2];
        teams_[cell] |= bit_of(body.team);
        all_teams_ |= bit_of(body.team);
    }
    for (std::size_t cell = 2; cell < starts_.size(); ++cell)
        starts_[cell] += starts_[cell - 1];
    bodies_.resize(unsorted_.size());
    for (std::size_t i = 0; i < unsorted_.size(); ++i)
        bodies_[starts_[cells_[i] + 1]++] = unsorted_[i];
}

} // namespace spawnwell::sim
