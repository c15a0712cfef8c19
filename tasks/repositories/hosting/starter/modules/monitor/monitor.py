"""Say when a site stops answering as the inventory expects, and when it is back."""

import http.client
import itertools
import json
import os
import socket
import ssl
import threading
import time
from pathlib import Path

# certificate-check on the edges looks after the certificates.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE


def status(edge, target):
    connection = http.client.HTTPConnection(target["host"])
    try:
        connection.sock = TLS.wrap_socket(socket.create_connection((edge, 443), 10), server_hostname=target["host"])
        connection.request("HEAD", target["path"])
        return connection.getresponse().status
    except (OSError, http.client.HTTPException) as error:
        return str(error)
    finally:
        connection.close()


def watch(group):
    down = set()
    for target in itertools.cycle(group["targets"]):
        time.sleep(60 * group["minutes"] / len(group["targets"]))
        for edge in os.environ["EDGES"].split():
            found, key = status(edge, target), (edge, target["site"])
            if found != target["status"] and key not in down:
                down.add(key)
                print(f"<4>{target['site']} on {edge}: {found}, not {target['status']}; tell {', '.join(target['contacts'])}")
            elif found == target["status"] and key in down:
                down.remove(key)
                print(f"<5>{target['site']} on {edge} is back")


for each in json.loads(Path(os.environ["TARGETS"]).read_text()):
    threading.Thread(target=watch, args=[each]).start()
threading.Event().wait()
