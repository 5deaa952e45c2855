// A web server for one page and one user.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace synth {

struct Site {
  std::string page;
  /// By path: what turns the body of a POST into JSON. Several may run at once.
  std::map<std::string, std::function<std::string(const std::string&)>> calls;
};

/// Serves on the loopback address until the process ends, to those who have the URL that `ready` is told. Port 0 is any
/// that is free. Throws `InputError` where the port cannot be had.
void serve(const Site& site, int port, const std::function<void(const std::string& url)>& ready);

}  // namespace synth
