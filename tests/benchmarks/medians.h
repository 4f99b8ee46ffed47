#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace revenant::benchmarks {

class Medians {
 public:
  void add(const std::string& name, double value) { samples_[name].push_back(value); }

  void report(benchmark::State& state) {
    for (auto& [name, values] : samples_) {
      std::sort(values.begin(), values.end());
      state.counters[name] = values[values.size() / 2];
    }
  }

 private:
  std::map<std::string, std::vector<double>> samples_;
};

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace revenant::benchmarks
