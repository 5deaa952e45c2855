#include "cli/web/server.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <unistd.h>

#include <array>

#include "base/errors.hpp"

namespace synth {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

std::string new_site_token() {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) throw InputError("the system gave no random bytes");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// Its time does not tell how much of a guess was right.
bool is_site_token(const std::string& guess, const std::string& token) {
  int difference = guess.size() == token.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(guess.size(), token.size()); ++i) difference |= guess[i] ^ token[i];
  return difference == 0;
}

/// The status with which a request is refused before its body is read, or 0. `Host` keeps out a site whose name has
/// been pointed at this machine, `Origin` a script of another site, and the token the machine's other users.
int status_of_refusal(const httplib::Request& request, int port, const std::string& token) {
  constexpr int kForbidden = 403;
  constexpr int kLengthRequired = 411;
  constexpr int kPlainHttpPort = 80;
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == kPlainHttpPort ? "" : fmt::format(":{}", port);
  if (host != kLoopback + suffix && host != "localhost" + suffix) return kForbidden;
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) return kForbidden;
  if (!is_site_token(request.get_param_value("token"), token)) return kForbidden;
  // Some releases of the library limit only a body whose length is stated, and which is not compressed.
  const bool is_encoded = request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding");
  return is_encoded || (request.method != "GET" && !request.has_header("Content-Length")) ? kLengthRequired : 0;
}

}  // namespace

void serve(const Site& site, int port, const std::function<void(const std::string&)>& ready) {
  constexpr std::size_t kMostBodyBytes = 1 << 16;
  const std::string token = new_site_token();
  httplib::Server server;
  server.set_payload_max_length(kMostBodyBytes);
  // What is left of a refused request must not be read as the next.
  server.set_keep_alive_max_count(1);
  // The library's own choice, SO_REUSEPORT, would let a second server share the port.
  server.set_socket_options([](auto listener) {
    const int yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_default_headers(
      {{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}, {"X-Frame-Options", "DENY"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const int status = status_of_refusal(request, port, token);
    if (status == 0) return httplib::Server::HandlerResponse::Unhandled;
    response.status = status;
    response.set_content("Refused. Open the whole URL that synth play printed.\n", "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Get("/", [&](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(site.page, "text/html; charset=utf-8");
  });
  for (const auto& call : site.calls) {
    server.Post(call.first, [&call](const httplib::Request& request, httplib::Response& response) {
      response.set_content(call.second(request.body), "application/json; charset=utf-8");
    });
  }

  const int wanted = port;
  if (wanted == 0) port = server.bind_to_any_port(kLoopback);
  if (wanted == 0 ? port < 0 : !server.bind_to_port(kLoopback, port))
    throw InputError(fmt::format("cannot listen on port {}: it is in use, or is not allowed", wanted));
  ready(fmt::format("http://{}:{}/?token={}", kLoopback, port, token));
  if (!server.listen_after_bind()) throw InputError("the server's socket has failed");
}

}  // namespace synth
