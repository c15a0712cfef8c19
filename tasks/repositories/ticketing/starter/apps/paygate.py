"""The only program that talks to the payment provider. `paygate.py serve`, or `paygate.py dump`."""

import json
import os
import sqlite3
import sys
import threading
import time

from tixlib import JsonHandler, Refused, call_partner, log, place, publish, secret, serve

LEDGER = place("PAYGATE_LEDGER", "/var/lib/tix/ledger.db")
SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS charges (
        order_id INTEGER PRIMARY KEY, amount INTEGER, card TEXT, reference TEXT, refunded INTEGER DEFAULT 0
    );
"""
turn = threading.Lock()


def record(statement, *values):
    with turn:
        return ledger.execute(statement, values).fetchall()


def audit(action, **facts):
    line = json.dumps({"at": int(time.time()), "action": action, **facts}, ensure_ascii=False)
    try:
        with open(place("PAYGATE_AUDIT", "/var/log/tix/audit.log"), "a") as file:
            print(line, file=file)
    except OSError as trouble:
        # The money has moved by now, so the customer must not be told otherwise.
        log("no audit record:", trouble)


def provider(path, **message):
    return call_partner(os.environ["PAYGATE_PROVIDER"], path, secret("psp-key"), message)


class Paygate(JsonHandler):
    def route(self, words):
        match words:
            case ["POST", "charge"]:
                return self.charge(**json.loads(self.body))
            case ["POST", "refund"]:
                return self.refund(**json.loads(self.body))
        raise Refused(404, "there is no such thing")

    def charge(self, order, amount, card):
        reference = provider("/charges", order=order, amount=amount, card=card)["reference"]
        record("INSERT INTO charges VALUES (?, ?, ?, ?, 0)", order, amount, card, reference)
        audit("charge", order=order, amount=amount, reference=reference)
        return {"reference": reference}

    def refund(self, order, by, reason):
        found = record("SELECT amount, reference FROM charges WHERE order_id = ? AND NOT refunded", order)
        if not found:
            raise Refused(404, f"this host's ledger has nothing to refund for order {order}")
        amount, reference = found[0]
        provider("/refunds", order=order, amount=amount, charge=reference)
        record("UPDATE charges SET refunded = 1 WHERE order_id = ?", order)
        audit("refund", order=order, amount=amount, by=by, reason=reason)
        return {"amount": amount}


if __name__ == "__main__":
    # It holds card tokens.
    os.close(os.open(LEDGER, os.O_CREAT | os.O_RDWR, 0o600))
    ledger = sqlite3.connect(LEDGER, isolation_level=None, check_same_thread=False)
    ledger.executescript(SCHEMA)
    if sys.argv[1:] == ["dump"]:
        ledger.execute("BEGIN")
        publish(place("PAYGATE_DUMPS", "/var/lib/tix/dumps") / "ledger.sql", "\n".join(ledger.iterdump()) + "\n")
    else:
        serve(place("PAYGATE_SOCKET", "/run/tix/paygate.sock"), Paygate)
