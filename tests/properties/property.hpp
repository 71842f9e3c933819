#pragma once

#include "support/catch.hpp"

#include <rapidcheck.h>

#include <cstdlib>

namespace spawnwell::test {

// Runs a RapidCheck property from a fixed seed. SPAWNWELL_SEED chooses another.
template <class Property>
void check_property(int cases, Property property) {
    rc::detail::TestParams parameters;
    const char* seed = std::getenv("SPAWNWELL_SEED");
    parameters.seed = seed != nullptr ? std::strtoull(seed, nullptr, 10) : 1;
    parameters.maxSuccess = cases;
    parameters.maxSize = 300;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    INFO(message.str());
    CHECK(result.template is<rc::detail::SuccessResult>());
}

} // namespace spawnwell::test
