#!/bin/sh
# Runs a sweep as a Slurm array and merges it, in a folder that all nodes share.
#   slurm.sh SHARDS run scenario.json --seeds 1000000
# A task that is requeued goes on where it was. The cases end up in revenant-out.
#SBATCH --job-name=revenant
#SBATCH --output=shard-%a.log
#SBATCH --requeue
set -eu
if [ -n "${SLURM_ARRAY_TASK_ID:-}" ]; then
  part=shard-$SLURM_ARRAY_TASK_ID
  exec revenant "$@" --shard auto --resume --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$part" --json >"$part.json"
fi
shards=$1
shift
rm -f shard-*.json
# The merge gives the verdict, and names any shard that is missing.
sbatch --wait --array="1-$shards" "$0" "$@" || true
revenant merge shard-*.json --html revenant-out/index.html
