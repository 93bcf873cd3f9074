#include "online/transfer.hpp"

#include <algorithm>
#include <utility>

namespace shmup::online {
namespace {

constexpr int chunks_per_tick = 4;

// An empty string is one empty chunk.
std::size_t chunks_in(std::size_t bytes) {
    return std::max<std::size_t>((bytes + chunk_bytes - 1) / chunk_bytes, 1);
}

}  // namespace

void Upload::send(double now, FunctionRef<void(const Chunk&)> send_chunk) {
    const std::size_t end = std::min(receipt_.first_missing + chunk_window, chunks_in(bytes_.size()));
    int allowed = chunks_per_tick;
    for (std::size_t index = receipt_.first_missing; index < end && allowed > 0; ++index) {
        Sent& sent = sent_[index % chunk_window];
        if ((receipt_.later >> (index - receipt_.first_missing) & 1U) != 0) continue;
        if (sent.index == index && now - sent.time < 1.25 * round_trip_ + 0.05) continue;
        sent = {index, now, sent.index == index};
        send_chunk({cargo_, bytes_.size(), index,
                    std::string_view(bytes_).substr(index * chunk_bytes, chunk_bytes)});
        --allowed;
    }
}

// A receipt may go back, as when the receiver has restarted. At worst some chunks are then sent twice.
void Upload::note(const ChunkReceipt& receipt, double now) {
    if (receipt.cargo != cargo_ || done()) return;
    const Sent& first = sent_[receipt_.first_missing % chunk_window];
    if (receipt.first_missing > receipt_.first_missing && first.index == receipt_.first_missing) {
        // The receipt may be for either sending of a repeated chunk, so that shows only a least time.
        const double trip = now - first.time;
        round_trip_ = first.again ? std::max(round_trip_, trip) : (round_trip_ + trip) / 2;
    }
    receipt_ = receipt;
}

bool Upload::done() const {
    return receipt_.first_missing >= chunks_in(bytes_.size());
}

void Download::note(const Chunk& chunk) {
    if (chunk.cargo != receipt_.cargo || chunk.total_bytes > most_bytes_) return;
    if (chunk.total_bytes != total_bytes_.value_or(chunk.total_bytes)) return;
    if (chunk.index >= chunks_in(chunk.total_bytes)) return;
    const std::size_t offset = chunk.index * chunk_bytes;
    if (chunk.bytes.size() != std::min(chunk_bytes, chunk.total_bytes - offset)) return;
    total_bytes_ = chunk.total_bytes;
    receipt_due_ = true;
    if (chunk.index < receipt_.first_missing || chunk.index >= receipt_.first_missing + chunk_window) return;

    bytes_.resize(std::max(bytes_.size(), offset + chunk.bytes.size()));
    std::copy(chunk.bytes.begin(), chunk.bytes.end(), bytes_.data() + offset);
    receipt_.later |= std::uint64_t{1} << (chunk.index - receipt_.first_missing);
    for (; (receipt_.later & 1U) != 0; receipt_.later >>= 1U) ++receipt_.first_missing;
}

std::optional<ChunkReceipt> Download::take_receipt() {
    return std::exchange(receipt_due_, false) ? std::optional(receipt_) : std::nullopt;
}

bool Download::done() const {
    return total_bytes_ && receipt_.first_missing == chunks_in(*total_bytes_);
}

}  // namespace shmup::online
