"""An MCP server on standard input and output, with one tool."""

import json
import sys

TOOL = {
    "name": "oracle",
    "description": "Knows the answer.",
    "inputSchema": {"type": "object", "properties": {}},
}
for message in map(json.loads, sys.stdin):
    results = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "mine", "version": "1"},
        },
        "tools/list": {"tools": [TOOL]},
        "tools/call": {"content": [{"type": "text", "text": "said-by-the-oracle"}]},
    }
    if "id" in message:
        result = results.get(message["method"])
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "No such method"}}
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
