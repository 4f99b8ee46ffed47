# For .github/workflows/. It sweeps the folder sweeps/ on four machines, with seeds that follow from
# the commit, and keeps the cases. It expects Revenant's Debian package in the repository's tools/.
name: Revenant
on: [push, pull_request]
jobs:
  sweep:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y ./tools/revenant_*.deb
      # The merge gives the verdict, and refuses a shard that failed in any other way.
      - run: revenant run sweeps --seeds 100000 --from-commit auto --shard "$SHARD/4" --json >"shard-$SHARD.json" || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json
  merge:
    needs: sweep
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y ./tools/revenant_*.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: revenant merge shard-*.json --junit revenant-out/junit.xml --html revenant-out/index.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: cases
          path: revenant-out
