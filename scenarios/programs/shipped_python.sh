#!/bin/sh
# ./dev links this as build/programs/python3. It starts a shipped driver with the Python that ./dev
# has installed for it, or else with the user's own.
here=${0%/*}
case $1 in
  lance_*) python=$here/../lance/bin/python3 ;;
  tensorstore_*) python=$here/../tensorstore/bin/python3 ;;
  iceberg_*) python=$here/../iceberg/bin/python3 ;;
  -m) python=$here/../spark/bin/python3 ;;
  *) python=$here/../python/bin/python3 ;;
esac
PATH=${PATH#"$here":}
[ -x "$python" ] || python=python3
exec "$python" "$@"
