#!/usr/bin/env bash
# sweeps.sh PROGRAM RUNS: the sweeps under which ./dev coverage counts the engine's lines.
set -euo pipefail
program=$1 runs=$2
library=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scenarios/library

# The published committers break properties, which is exit status 1.
sweep() { "$program" "$@" --no-shrink || (($? == 1)); }

sweep fuzz --runs "$runs"
sweep fuzz --runs $((runs / 10)) --set 'cache={}' --set knobs.store.tries=1
sweep fuzz --runs $((runs / 20)) --set policy=mapreduce --set committer=v1 --set knobs.store.tries=1
sweep fuzz --runs $((runs / 100)) --set committer=v2 --set 'policy={"name": "spark", "fail_fast": true}'
for committer in v2 manifest staging magic emr direct stocator presto lifespan-rename; do
  sweep fuzz --runs $((runs / 40)) --set committer=$committer --set knobs.store.tries=1
done
for committer in staging partitioned; do
  for conflict in fail replace; do
    sweep fuzz --runs $((runs / 100)) --set "committer={\"name\": \"$committer\", \"conflict\": \"$conflict\"}"
  done
done
for scenario in "$library"/*.json; do sweep run "$scenario" --seeds $((runs / 200)); done
sweep matrix --faults 0 --seeds $((runs / 100))

# Errors in rare calls, which many seeds of a small job reach sooner than fuzz.
small=("$library/small.json" --seeds $((runs / 4)) --set knobs.store.tries=1)
for store in hdfs s3; do
  sweep run "${small[@]}" --set store=$store --set committer=v2 \
    --set "sql=CREATE TABLE t WITH (partitioned_by = ARRAY['page']) AS SELECT * FROM events"
done
sweep run "${small[@]}" --set committer=staging --set policy=mapreduce

# What a flawed committer leaves to the next reader: half a file, or two files of a partition.
for committer in v2 direct; do
  sweep run "${small[@]}" --set store=hdfs --set committer=$committer \
    --set 'sql=["CREATE TABLE t AS SELECT * FROM events", "SELECT * FROM t"]'
done
sweep run "$library/sharing.json" --seeds $((runs / 40)) --set settings.batch_mode=true \
  --set 'committer={"name": "emr", "names": "unique"}'

# The generator puts an expression that can fail only where every plan must evaluate it,
# and writes no empty escape, nor a sum of doubles that far apart.
failing='1 / (e.user_id - 4)'
for query in \
  "SELECT page FROM events e WHERE page = 'x' OR $failing = 0" \
  "SELECT $failing IN (1, 2) AS x FROM events e" \
  "SELECT 1 IN (2, $failing) AS x FROM events e" \
  "SELECT coalesce($failing, 0) AS x FROM events e" \
  "SELECT CASE WHEN page = 'help' THEN $failing ELSE 0 END AS x FROM events e" \
  "SELECT e.page FROM events e LEFT JOIN events f ON e.page = f.page AND $failing < f.user_id" \
  "SELECT page LIKE CASE WHEN user_id = 4 THEN 'h!' ELSE 'h' END ESCAPE '!' AS x FROM events" \
  "SELECT page LIKE page ESCAPE '' AS x FROM events" \
  "SELECT sum(CASE user_id WHEN 1 THEN 1e100 WHEN 2 THEN 1e50 WHEN 3 THEN 1e-50 ELSE CAST(1 AS double precision) END) AS x FROM events" \
  "SELECT sum(9223372036854775807 - user_id) AS x FROM events" \
  "SELECT sum(CAST(user_id AS double precision) * 4e307) AS x FROM events"; do
  sweep run "$library/small.json" --seeds 10 --set "sql=$query"
done
