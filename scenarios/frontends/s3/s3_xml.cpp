#include "scenarios/frontends/s3/s3_xml.h"

#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <pugixml.hpp>

#include "scenarios/frontends/http/base64.h"

namespace revenant::scenarios {
namespace {

XmlElement element_of(const pugi::xml_node& node, int levels_left) {
  XmlElement element{node.name(), node.text().get()};
  for (const pugi::xml_node& child : node.children()) {
    if (levels_left > 0 && child.type() == pugi::node_element)
      element.children.push_back(element_of(child, levels_left - 1));
  }
  return element;
}

void append(const XmlElement& element, pugi::xml_node node) {
  if (element.children.empty()) node.text() = element.text.c_str();
  for (const XmlElement& child : element.children)
    append(child, node.append_child(child.name.c_str()));
}

pugi::xml_node add_root(pugi::xml_document& document, const char* name) {
  pugi::xml_node root = document.append_child(name);
  root.append_attribute("xmlns") = "http://s3.amazonaws.com/doc/2006-03-01/";
  return root;
}

std::string serialized(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace

XmlElement XmlElement::parse(std::string_view document) {
  pugi::xml_document parsed;
  if (!parsed.load_buffer(document.data(), document.size(),
                          pugi::parse_default | pugi::parse_ws_pcdata_single))
    return {};
  return element_of(parsed.document_element(), 2);  // No body that is read here nests deeper.
}

std::string XmlElement::operator[](std::string_view child) const {
  for (const XmlElement& each : children) {
    if (each.name == child) return each.text;
  }
  return "";
}

std::string XmlElement::document() const {
  pugi::xml_document whole;
  pugi::xml_node declaration = whole.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  append(*this, name == "Error" ? whole.append_child("Error") : add_root(whole, name.c_str()));
  // A parser would turn a bare carriage return into a line feed.
  return boost::replace_all_copy(serialized(whole), "\r", "&#13;");
}

std::string batch_delete_xml(const sim::s3::DeleteObjects& batch, const std::string& prefix) {
  pugi::xml_document document;
  pugi::xml_node root = add_root(document, "Delete");
  for (const std::string& key : batch.keys) {
    pugi::xml_node object = root.append_child("Object");
    object.append_child("Key").text() = (prefix + key).c_str();
    if (const auto wanted = batch.if_match.find(key); wanted != batch.if_match.end())
      object.append_child("ETag").text() = wanted->second.text.c_str();
  }
  return serialized(document);
}

std::string completion_xml(const std::vector<sim::s3::Part>& parts) {
  pugi::xml_document document;
  pugi::xml_node root = add_root(document, "CompleteMultipartUpload");
  for (const auto& [number, etag] : parts) {
    pugi::xml_node part = root.append_child("Part");
    part.append_child("PartNumber").text() = number;
    part.append_child("ETag").text() = quoted_tag(etag).c_str();
  }
  return serialized(document);
}

std::string content_md5(const std::string& body) {
  const sim::Md5 digest = sim::Bytes(body).md5();
  return to_base64(std::string(digest.begin(), digest.end()));
}

}  // namespace revenant::scenarios
