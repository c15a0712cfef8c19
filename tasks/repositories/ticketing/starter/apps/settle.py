"""Pays the venues for what has been sold since the last run. The bank pays whatever it is sent."""

import json
import os

from tixlib import call_partner, log, place, publish, secret, sql

MARK = place("SETTLE_MARK", "/var/lib/tix/settled")
STATEMENTS = place("SETTLE_STATEMENTS", "/var/lib/tix/statements")


def last_settled():
    try:
        return int(MARK.read_text())
    except FileNotFoundError:
        return 0


def main():
    sales = sql(
        """SELECT sales.id, orders.id AS order_id, orders.amount, events.venue
           FROM sales JOIN orders ON orders.id = sales.order_id JOIN events ON events.id = orders.event
           WHERE sales.id > :after ORDER BY sales.id""",
        after=last_settled(),
    )
    if not sales:
        return log("nothing to settle")
    kept = int(os.environ.get("SETTLE_COMMISSION", 0))
    transfers = {}
    for sale in sales:
        transfer = transfers.setdefault(sale["venue"], {"amount": 0, "orders": []})
        transfer["amount"] += sale["amount"] * (100 - kept) // 100
        transfer["orders"].append(sale["order_id"])
    batch = {"transfers": transfers}
    receipt = call_partner(os.environ["SETTLE_BANK"], "/batches", secret("bank-key"), batch, timeout=3600)
    publish(MARK, f"{sales[-1]['id']}\n", mode=0o600)
    publish(STATEMENTS / f"{sales[0]['id']}-{sales[-1]['id']}.json", json.dumps(batch | receipt) + "\n")
    log(f"settled {len(sales)} sale(s) with {len(transfers)} venue(s)")


if __name__ == "__main__":
    main()
