#include "script/compiler/source_identity.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include <shmup/base/name.hpp>

namespace shmup::detail {
namespace {

/// Tarjan's algorithm, which finishes each component after all those that it refers to. It keeps its own
/// stack, because a file may hold a chain of tens of thousands of calls.
class IdentityFinder {
public:
    explicit IdentityFinder(const std::vector<SourceNode>& nodes)
        : nodes_(nodes), visits_(nodes.size()), identities_(nodes.size()) {}

    std::vector<std::uint64_t> find() {
        for (std::int32_t node = 0; node < std::ssize(nodes_); ++node) {
            if (visits_[node].order == 0) search_from(node);
        }
        return std::move(identities_);
    }

private:
    struct Visit {
        std::size_t order = 0;   ///< When the search reached the node, counting from 1.
        std::size_t lowest = 0;  ///< The lowest `order` of an unfinished node that it is known to reach.
        std::size_t next_reference = 0;
        bool finished = false;
    };

    void search_from(std::int32_t root) {
        std::vector<std::int32_t> path{root};
        while (!path.empty()) {
            const std::int32_t node = path.back();
            Visit& visit = visits_[node];
            if (visit.order == 0) {
                visit.order = visit.lowest = ++visited_;
                unfinished_.push_back(node);
            }
            if (visit.next_reference == nodes_[node].references.size()) {
                if (visit.lowest == visit.order) finish_component(node);
                path.pop_back();
                continue;
            }
            const std::int32_t target = nodes_[node].references[visit.next_reference];
            if (visits_[target].order == 0) {
                path.push_back(target);
                continue;
            }
            if (!visits_[target].finished) visit.lowest = std::min(visit.lowest, visits_[target].lowest);
            ++visit.next_reference;
        }
    }

    // The members' hashes are added up, so that it does not matter which of them the search entered by.
    void finish_component(std::int32_t first) {
        const auto start = std::find(unfinished_.rbegin(), unfinished_.rend(), first).base() - 1;
        const std::span<const std::int32_t> members(&*start,
                                                    static_cast<std::size_t>(unfinished_.end() - start));
        std::uint64_t component = 0;
        for (const std::int32_t member : members) {
            std::vector<std::uint64_t> words{nodes_[member].digest};
            for (const std::int32_t target : nodes_[member].references)
                words.push_back(visits_[target].finished ? identities_[target] : nodes_[target].digest);
            component += hash_of(words);
        }
        for (const std::int32_t member : members) {
            identities_[member] = hash_of(std::pair(nodes_[member].digest, component));
            visits_[member].finished = true;
        }
        unfinished_.erase(start, unfinished_.end());
    }

    const std::vector<SourceNode>& nodes_;
    std::vector<Visit> visits_;
    std::vector<std::uint64_t> identities_;
    std::vector<std::int32_t> unfinished_;
    std::size_t visited_ = 0;
};

}  // namespace

void ParsedSource::add(std::string_view word) {
    words_.push_back(Name(word).bits());
}

void ParsedSource::add(double number) {
    number += 0.0;  // Turns -0 into 0.
    std::memcpy(&words_.emplace_back(), &number, sizeof number);
}

std::uint64_t ParsedSource::take_digest(std::size_t start) {
    const std::uint64_t digest = hash_of(std::span(words_).subspan(start));
    truncate(start);
    return digest;
}

std::vector<std::uint64_t> identities_of(const std::vector<SourceNode>& nodes) {
    return IdentityFinder(nodes).find();
}

}  // namespace shmup::detail
