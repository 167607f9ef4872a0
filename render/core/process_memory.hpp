// How the one budget of a process is divided.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace verdure {

/// Sets the budget of a process that will open so many OpenGL contexts. With no stated budget, the caches
/// keep to defaultMemoryBytes(), and a single picture may take all that the process is allowed. Throws
/// InputError, with the least that would do, if a stated budget is too small for any picture.
void budgetProcessMemory(std::optional<size_t> statedBytes, size_t contexts);

/// What the budget leaves for pictures and caches, after the program and its drivers.
size_t roomForFramesBytes();

/// The most that one job may hold, alone and with empty caches.
size_t mostRoomBytes();

/// Throws InputError if a picture that needs this much cannot be drawn, even alone and with empty caches.
void expectRoomForPicture(size_t bytes);

/// Call this after each step that has used much memory. It trims the caches, and hands freed memory back to
/// the system if the process is near its budget, or will be once it has allocated `comingBytes` more.
void settleProcessMemory(size_t comingBytes = 0);

/// Gives whole MiB, rounded up, such as "1500M".
std::string mebibytesText(size_t bytes);

}  // namespace verdure
