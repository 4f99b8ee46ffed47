#pragma once

#include <string>
#include <string_view>

namespace revenant::scenarios {

[[nodiscard]] std::string to_base64(std::string_view bytes);

}  // namespace revenant::scenarios
