"""A scripted agent for `--gateway openai`: asks the model a number of times, and then writes an answer.

Arguments: the number of requests, the answer, and the exit code. It gives up, with 1, at an HTTP error.
"""

import json
import os
import sys
import urllib.request
from pathlib import Path

requests, answer, code = sys.argv[1:]
body = {"model": "m", "max_tokens": 100, "stream": True, "messages": [{"role": "user", "content": "hi"}]}
for _ in range(int(requests)):
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    with urllib.request.urlopen(url, json.dumps(body).encode()) as reply:
        print(reply.read().decode())
Path("answer.nix").write_text(answer)
sys.exit(int(code))
