#pragma once

// What other modules may use of base's private code.

#include <shmup/base/field_access.hpp>
#include <shmup/base/growing_vector.hpp>

#include "base/allocating.hpp"
#include "base/archive/saved_fields.hpp"
#include "base/compiler_hints.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "base/text_errors.hpp"
#include "base/text_numbers.hpp"
