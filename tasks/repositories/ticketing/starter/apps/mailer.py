"""Signs the tickets in the inbox, mails them, and keeps a copy of each."""

import hmac
import json
import os
import time

from tixlib import Refused, call_partner, log, place, publish, secret

INBOX = place("TIX_INBOX", "/var/spool/tix/inbox")
COPIES = place("MAILER_COPIES", "/var/lib/tix/tickets")


def send(path):
    ticket = json.loads(path.read_text())
    claim = f"{ticket['id']}:{ticket['event']}:{ticket['seats']}"
    barcode = hmac.new(secret("ticket-key").encode(), claim.encode(), "sha256").hexdigest()[:20]
    text = f"Ticket for {ticket['email']}\n{ticket['event']}, {ticket['seats']} seat(s)\n{claim}:{barcode}\n"
    # The provider drops a message whose id it has seen, so trying again is harmless.
    message = {"id": ticket["job"], "order": ticket["id"], "to": ticket["email"], "text": text}
    call_partner(os.environ["MAILER_PROVIDER"], "/messages", secret("mail-key"), message)
    publish(COPIES / ticket["event"] / f"{ticket['id']}.txt", text)
    path.unlink()


if __name__ == "__main__":
    not_before = {}
    while True:
        for path in sorted(INBOX.glob("*/[0-9]*.json")):
            if time.monotonic() >= not_before.get(path, 0):
                try:
                    send(path)
                    not_before.pop(path, None)
                except (OSError, Refused, ValueError, KeyError) as trouble:
                    log(f"{path}: {trouble}")
                    not_before[path] = time.monotonic() + 5
        time.sleep(0.25)
