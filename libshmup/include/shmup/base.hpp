#pragma once

#include <shmup/base/archive.hpp>
#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/field_access.hpp>
#include <shmup/base/fields.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/base/growing_vector.hpp>
#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/base/snapshot.hpp>
#include <shmup/base/version.hpp>
