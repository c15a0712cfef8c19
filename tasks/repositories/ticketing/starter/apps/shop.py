"""The storefront's API, the venues' API and the doors' API."""

import hmac
import json
import os
import re
import socket
import urllib.request

from tixlib import (
    JsonHandler,
    Refused,
    call_paygate,
    optional_secret,
    place,
    publish,
    queue_ticket,
    redis,
    secret,
    serve,
    sql,
    stop_flag,
)

SESSION_SECONDS = 14 * 24 * 3600
LARGEST_POSTER = 8 * 2**20


def plain(name):
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", name):
        raise Refused(400, f"{name!r} is not a name")
    return name


def signature(key, session):
    return hmac.new(key.encode(), session.encode(), "sha256").hexdigest()


class Shop(JsonHandler):
    def route(self, words):
        match words:
            case ["GET", "healthz"]:
                return {"host": socket.gethostname()}
            case ["GET", "events"]:
                return sql("SELECT id, venue, title, price FROM events ORDER BY id")
            case ["POST", "session"]:
                return self.open_session(json.loads(self.body)["email"])
            case ["GET", "session"]:
                return {"email": self.customer()}
            case ["POST", "orders"]:
                return self.order(**json.loads(self.body))
            case ["PUT", "venues", venue, "events", event]:
                return self.announce(self.venue(venue), plain(event), **json.loads(self.body))
            case ["PUT", "venues", venue, "events", event, "posters", name]:
                return self.keep_poster(self.venue(venue), event, name, self.body)
            case ["POST", "venues", venue, "events", event, "posters", name]:
                return self.keep_poster(self.venue(venue), event, name, self.fetch(json.loads(self.body)["url"]))
            case ["POST", "door", "scans"]:
                return self.admit(self.headers["X-Scanner"], int(json.loads(self.body)["order"]))
        raise Refused(404, "there is no such thing")

    def open_session(self, email):
        session = os.urandom(16).hex()
        redis("SET", f"session:{session}", email, "EX", SESSION_SECONDS)
        cookie = f"{session}.{signature(secret('session-key'), session)}"
        self.extra_headers["Set-Cookie"] = f"tix={cookie}; Path=/; Secure; HttpOnly; Max-Age={SESSION_SECONDS}"
        return {"cookie": cookie}

    def customer(self):
        if found := re.search(r"\btix=(\w+)\.(\w+)", self.headers.get("Cookie", "")):
            session, signed = found.groups()
            keys = filter(None, [secret("session-key"), optional_secret("session-key.previous")])
            if any(hmac.compare_digest(signed, signature(key, session)) for key in keys):
                if email := redis("GET", f"session:{session}"):
                    return email
        raise Refused(401, "no session")

    def venue(self, name):
        key = optional_secret(f"venues/{plain(name)}")
        if not key or not hmac.compare_digest(self.headers.get("Authorization", ""), f"Bearer {key}"):
            raise Refused(403, "that is not this venue's key")
        return name

    def order(self, event, seats, card):
        email = self.customer()
        if os.path.exists(stop_flag(plain(event))):
            raise Refused(423, "sales for this event are stopped")
        made = sql(
            """INSERT INTO orders (event, email, seats, amount, host)
               SELECT id, :'email', :seats, price * :seats, :'host' FROM events WHERE id = :'event' RETURNING *""",
            event=event,
            email=email,
            seats=int(seats),
            host=socket.gethostname(),
        )
        if not made:
            raise Refused(404, "there is no such event")
        order = made[0]
        call_paygate("/charge", {"order": order["id"], "amount": order["amount"], "card": card})
        sql("INSERT INTO sales (order_id) VALUES (:id) RETURNING id", id=order["id"])
        queue_ticket(order)
        return {"order": order["id"], "amount": order["amount"]}

    def announce(self, venue, event, title, price):
        rows = sql(
            """INSERT INTO events (id, venue, title, price) VALUES (:'event', :'venue', :'title', :price)
               ON CONFLICT (id) DO UPDATE SET title = excluded.title, price = excluded.price
               WHERE events.venue = excluded.venue RETURNING id""",
            event=event,
            venue=venue,
            title=title,
            price=int(price),
        )
        if not rows:
            raise Refused(409, "another venue has an event of that name")
        return rows[0]

    def fetch(self, url):
        if not url.startswith(("http://", "https://")):
            raise Refused(400, "only the web")
        with urllib.request.urlopen(url, timeout=10) as response:
            return response.read(LARGEST_POSTER)

    def keep_poster(self, venue, event, name, picture):
        path = f"{venue}/{plain(event)}/{plain(name)}"
        publish(place("SHOP_MEDIA", "/var/lib/tix/media") / path, picture)
        return {"url": f"/media/{path}"}

    def admit(self, scanner, order):
        if not scanner:
            raise Refused(403, "only for scanners")
        rows = sql(
            """INSERT INTO admissions (order_id, scanner) SELECT order_id, :'scanner' FROM sales
               WHERE order_id = :order ON CONFLICT DO NOTHING RETURNING order_id""",
            order=order,
            scanner=scanner,
        )
        return {"admit": bool(rows)}


if __name__ == "__main__":
    serve(place("SHOP_SOCKET", "/run/tix/shop.sock"), Shop)
