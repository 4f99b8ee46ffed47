#include "scenarios/programs/process/form.h"

#include <sstream>

#include "model/data/percent_encoding.h"

namespace revenant::scenarios {

Form Form::parse(std::string_view line) {
  Form form;
  std::istringstream fields{std::string(line)};
  for (std::string field; std::getline(fields, field, '&');) {
    if (const std::size_t equals = field.find('='); equals != std::string::npos)
      form[model::percent_decoded(field.substr(0, equals))] =
          model::percent_decoded(field.substr(equals + 1));
  }
  return form;
}

std::string Form::line() const {
  std::string text;
  for (const auto& [name, value] : *this)
    text += (text.empty() ? "" : "&") + model::percent_encoded(name) + '=' +
            model::percent_encoded(value);
  return text;
}

}  // namespace revenant::scenarios
