#include "base/blocks.hpp"

#include <zstd.h>

#include <array>
#include <istream>
#include <memory>
#include <ostream>

#include "base/budget.hpp"

namespace synth {
namespace {

constexpr std::size_t kMostBlockBytes = 2'000'000'000;

void require_sound(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw InputError(std::string("it is damaged: ") + ZSTD_getErrorName(result));
}

/// A frame need not state its size. Then it is unpacked once and only counted, for as long as the memory could hold it.
std::uint64_t unpacked_size(std::string_view frame) {
  if (const auto stated = ZSTD_getFrameContentSize(frame.data(), frame.size()); stated != ZSTD_CONTENTSIZE_UNKNOWN)
    return stated;
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  std::string piece(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  std::uint64_t size = 0;
  for (bool more = true; more && size <= kMostBlockBytes; poll()) {
    ZSTD_outBuffer out{piece.data(), piece.size(), 0};
    require_sound(ZSTD_decompressStream(context.get(), &out, &in));
    size += out.pos;
    require_memory(static_cast<double>(size), "unpacking the file");
    more = in.pos < in.size || out.pos == out.size;
  }
  return size;
}

}  // namespace

void write_block(std::ostream& out, std::string_view bytes, Packing packing) {
  constexpr int kTightLevel = 9;
  if (bytes.size() > kMostBlockBytes) throw InputError("a part of the file is past the limit of 2 GB");
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, packing == Packing::kTight ? kTightLevel : 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  for (int shift = 0; shift < 32; shift += 8) out.put(static_cast<char>(size >> shift));
  out.write(frame.data(), static_cast<std::streamsize>(size));
}

std::string read_block(std::istream& in) {
  poll();
  std::size_t size = 0;
  for (int shift = 0; shift < 32; shift += 8) size |= static_cast<std::size_t>(in.get() & 255) << shift;
  // A wrong length then costs no more memory than the file has bytes.
  constexpr std::size_t kStep = 1 << 20;
  std::string frame;
  while (in && frame.size() < size) {
    const std::size_t more = std::min(kStep, size - frame.size());
    frame.resize(frame.size() + more);
    in.read(&frame[frame.size() - more], static_cast<std::streamsize>(more));
  }
  if (!in) throw InputError("it is cut short");
  const std::uint64_t unpacked = unpacked_size(frame);
  if (unpacked > kMostBlockBytes) throw InputError("it is damaged: a block has no proper size");
  require_memory(static_cast<double>(unpacked), "unpacking the file");
  std::string bytes(unpacked, '\0');
  require_sound(ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()));
  return bytes;
}

}  // namespace synth
