#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// A script's identity is a hash of its parsed source and of all the source that it can reach. Replays and
// saves depend on it, so it must not change with layout, with the rest of the file, or with the bytecode.
//
// A compiler describes its file as a graph. Each node is a pattern or an element, with a digest of its own
// source, and each edge is a call or a reference. A node's identity is the hash of its digest and of its
// targets' identities. Patterns may call each other in cycles, so the nodes of each strongly connected
// component are hashed together. That takes time in proportion to the size of the graph.

namespace shmup::detail {

/// Parsed source as a list of words, with no comments or layout.
class ParsedSource {
public:
    void add(std::string_view word);
    void add(double number);
    void add_digest(std::uint64_t digest) { words_.push_back(digest); }

    std::size_t size() const { return words_.size(); }
    /// Removes the words from `start` on.
    void truncate(std::size_t start) { words_.resize(start); }
    /// Removes the words from `start` on, and returns their hash.
    std::uint64_t take_digest(std::size_t start = 0);

private:
    std::vector<std::uint64_t> words_;
};

struct SourceNode {
    /// It must tell the node apart from any other in a cycle with it that behaves differently.
    std::uint64_t digest = 0;
    std::vector<std::int32_t> references{};  ///< The indices of the nodes that it uses, in source order.
};

/// Returns the identity of each node.
std::vector<std::uint64_t> identities_of(const std::vector<SourceNode>& nodes);

}  // namespace shmup::detail
