#include "upgrade/open.hpp"

#include "upgrade/numbered.hpp"
#include "upgrade/triangle.hpp"

namespace synth {

Certificate read_certificate(std::istream& in) {
  Document document = read_document(in);
  upgrade_triangle(document);
  upgrade_numbered(document);
  return certificate_of(std::move(document));
}

Certificate load_certificate(const Path& path) {
  Certificate certificate;
  read_json_file(path, [&](std::istream& in) { certificate = read_certificate(in); }, starts_packed);
  return certificate;
}

}  // namespace synth
