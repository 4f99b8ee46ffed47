#!/bin/sh
# Runs a sweep on RANKS processes of Open MPI and merges it, in a folder that all hosts share.
#   mpirun.sh RANKS run scenario.json --seeds 1000000
# Run it again to go on after an interrupt. The cases end up in revenant-out.
set -eu
ranks=$1
shift
rm -f shard-*.json
# mpirun stops all ranks when one exits with a violation, so each hides its status from it.
# shellcheck disable=SC2016
mpirun -n "$ranks" sh -c '
  part=shard-$OMPI_COMM_WORLD_RANK
  revenant "$@" --shard auto --resume --jobs 1 --out "$part" --json >"$part.json" || true' sh "$@"
revenant merge shard-*.json --html revenant-out/index.html
