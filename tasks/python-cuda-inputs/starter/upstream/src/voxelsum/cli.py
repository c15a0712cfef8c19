import json
import sys

from . import INFO, total


def main():
    print(json.dumps(INFO) if sys.argv[1] == "--info" else total(sys.argv[1]))
