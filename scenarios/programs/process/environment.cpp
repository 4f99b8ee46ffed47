#include "scenarios/programs/process/environment.h"

#include <array>
#include <cstdlib>
#include <system_error>

#include <boost/algorithm/hex.hpp>
#include <unistd.h>

#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios {
namespace {

// A list of what to hold back would miss some cloud's variable.
constexpr auto kInherited = std::to_array<const char*>(
    {"PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME",
     "PYTHONUSERBASE", "PYENV_ROOT", "PYENV_VERSION", "VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME",
     "CLASSPATH", "NODE_PATH", "GEM_HOME", "GEM_PATH", "DOTNET_ROOT"});

}  // namespace

std::string fresh_key() {
  std::string bytes(10, '\0');
  if (getentropy(bytes.data(), bytes.size()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot draw an access key");
  return boost::algorithm::hex(bytes);
}

std::vector<std::string> environment_for(const Login& login, const std::string& home) {
  const std::string region(kRegion);
  std::vector<std::string> entries{"AWS_ENDPOINT_URL=" + login.endpoint,
                                   "AWS_ALLOW_HTTP=true",
                                   "AWS_ACCESS_KEY_ID=" + login.access_key,
                                   "AWS_SECRET_ACCESS_KEY=" + login.secret_key,
                                   "AWS_REGION=" + region,
                                   "AWS_DEFAULT_REGION=" + region,
                                   "AWS_EC2_METADATA_DISABLED=true",
                                   "AWS_CONFIG_FILE=/dev/null",
                                   "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
                                   "BOTO_CONFIG=/dev/null",
                                   "HOME=" + home,
                                   "TMPDIR=" + home,
                                   "TZ=UTC",
                                   "PYTHONHASHSEED=0",
                                   "PYTHONUNBUFFERED=1"};
  for (const char* name : kInherited) {
    if (const char* value = std::getenv(name)) entries.push_back(std::string(name) + '=' + value);
  }
  // Where `pip install --user` puts packages.
  if (const char* own_home = std::getenv("HOME");
      own_home != nullptr && std::getenv("PYTHONUSERBASE") == nullptr)
    entries.push_back(std::string("PYTHONUSERBASE=") + own_home + "/.local");
  return entries;
}

}  // namespace revenant::scenarios
