#pragma once

#include <shmup/base/function_ref.hpp>

namespace shmup::test {

/// Does the work once with each instruction set that this processor has.
void on_each_instruction_set(FunctionRef<void()> work);

}  // namespace shmup::test
