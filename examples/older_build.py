"""A bot that asks another build of plyboard for each move, to measure one against the other.

plyboard match expert "cmd:python3 examples/older_build.py PROGRAM 20" --size 8 --ballots --time 20
"""

import json
import subprocess
import sys

program, milliseconds = sys.argv[1:]
for line in sys.stdin:
    request = json.loads(line)
    if len(request["legal"]) == 1:
        print(request["legal"][0], flush=True)
        continue
    command = [program, "analyze", "--json", "--time", milliseconds]
    command += ["--size", str(request["size"]), "--captures", request["captures"]]
    command += ["--position", request["start"], "--moves", " ".join(request["moves"])]
    print(json.loads(subprocess.check_output(command))["best"], flush=True)
