"""The least that a program can do for a decision: read a line of JSON, and write one."""

import json
import sys

for line in sys.stdin:
    sys.stdout.write(json.dumps({"card": json.loads(line)["legal"][0]}) + "\n")
    sys.stdout.flush()
