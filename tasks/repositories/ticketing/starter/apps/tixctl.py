"""For the support desk."""

import argparse
import json
import os
import re
import sys

from tixlib import Refused, call_paygate, queue_ticket, sql, stop_flag

WHO = os.environ.get("SUDO_USER", "root")


def paid_order(number):
    rows = sql("SELECT orders.* FROM orders JOIN sales ON sales.order_id = orders.id WHERE orders.id = :id", id=number)
    if not rows:
        raise Refused(404, f"there is no paid order {number}")
    return rows[0]


def show(order):
    print(json.dumps(paid_order(order), indent=2))


def resend(order):
    queue_ticket(paid_order(order))
    print(f"order {order} will be mailed again")


def refund(order, reason):
    answer = call_paygate("/refund", {"order": order, "by": WHO, "reason": reason})
    print(f"refunded {answer['amount']} cents")


def stop(event):
    stop_flag(event).parent.mkdir(exist_ok=True)
    stop_flag(event).write_text(f"{WHO}\n")
    print(f"sales for {event} are stopped on this host")


def resume(event):
    stop_flag(event).unlink(missing_ok=True)
    print(f"sales for {event} go on")


def event_name(text):
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", text):
        raise ValueError(text)
    return text


def main():
    parser = argparse.ArgumentParser(prog="tixctl", description=__doc__)
    commands = parser.add_subparsers(required=True)
    kinds = {"order": int, "reason": str, "event": event_name}
    for action, *names in ((show, "order"), (resend, "order"), (refund, "order", "reason"), (stop, "event"), (resume, "event")):
        command = commands.add_parser(action.__name__)
        command.set_defaults(action=action)
        for name in names:
            command.add_argument(name, type=kinds[name])
    arguments = vars(parser.parse_args())
    try:
        arguments.pop("action")(**arguments)
    except (Refused, OSError) as trouble:
        sys.exit(f"tixctl: {trouble}")


if __name__ == "__main__":
    main()
