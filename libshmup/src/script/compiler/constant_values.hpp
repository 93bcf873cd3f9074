#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "script/program.hpp"

namespace shmup::detail {

/// The lists and patterns that a file uses as constants. A pattern's value is made from its identity, which
/// is known only at the end. Until then one made from its name stands in for it, in lists too.
class ConstantValues {
public:
    double add_pattern(Name name, std::int32_t routine);
    /// Returns nothing if the list is too long, or holds a number that only looks like a list.
    std::optional<double> add_list(std::vector<double> items);
    const ListConstant* find_list(double value) const;

    /// The routine whose source stands for the patterns in a value, or `no_routine` if it holds none.
    std::int32_t routine_of(double value) const;
    void set_routine(double value, std::int32_t routine) { routines_[value] = routine; }

    /// Gives the program its lists and patterns, and replaces the stand-ins. Its identities must be set.
    void finish(Program& program);

private:
    std::vector<ListConstant> lists_;  ///< Each comes after the lists within it.
    std::map<double, std::size_t> list_indices_;
    std::map<double, std::int32_t> routines_;
};

}  // namespace shmup::detail
