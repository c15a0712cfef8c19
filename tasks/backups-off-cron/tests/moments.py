"""The minutes that a crontab schedule matches, and those that a calendar event of systemd does."""

import re
from itertools import product

from kit import require

WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
DAYS = [(m, d, w) for m, n in enumerate(LENGTHS, 1) for d in range(1, n + 1) for w in range(7)]
NICKNAMES = {"yearly": "0 0 1 1 *", "annually": "0 0 1 1 *", "monthly": "0 0 1 * *", "weekly": "0 0 * * 0"}
NICKNAMES |= {"daily": "0 0 * * *", "midnight": "0 0 * * *", "hourly": "0 * * * *"}
SHORTHANDS = {"yearly": "01-01", "annually": "01-01", "monthly": "*-01", "weekly": "Mon", "daily": "0:0"}
SHORTHANDS |= {"hourly": "*:0", "minutely": "*:*"}


def cron_moments(schedule):
    """The days, as month, day and weekday, and the minutes of each as a bit set."""

    def values(text, low, high, names=()):
        found = set()
        for part in text.lower().split(","):
            span, _, step = part.partition("/")
            ends = [low + names.index(end) if end in names else end for end in span.split("-")]
            first, last = (low, high) if span == "*" else (int(ends[0]), int(ends[-1]))
            found.update(range(first, last + 1, int(step or 1)))
        return found

    minute, hour, day, month, weekday = NICKNAMES.get(schedule[1:], schedule).split()
    days, months = values(day, 1, 31), values(month, 1, 12, MONTHS)
    weekdays = {n % 7 for n in values(weekday, 0, 7, WEEKDAYS)}
    join = all if "*" in (day[0], weekday[0]) else any
    minutes = sum(1 << h * 60 + m for h, m in product(values(hour, 0, 23), values(minute, 0, 59)))
    return {(m, d, w): minutes for m, d, w in DAYS if m in months and join([d in days, w in weekdays])}


def timer_moments(spec, zone):
    invalid = f"OnCalendar={spec[:80]} is invalid, or not in the host's zone"

    def values(text, low, high):
        if text == "*":
            return set(range(low, high + 1))
        found = set()
        for part in text.split(","):
            require(item := re.fullmatch(r"(\d+)(?:\.\.(\d+))?(?:/(\d+))?", part), invalid)
            first, step = int(item[1]), int(item[3] or 1)
            last = int(item[2] or (high if item[3] else first))
            require(
                low <= first <= last <= high and (item[2] or not item[3] or first + step <= high), invalid
            )
            found.update(range(first, last + 1, step))
        return found

    bare = spec.removesuffix(" " + zone)
    words, weekdays = SHORTHANDS.get(bare, bare).split(), set(range(7))
    if words[0][0].isalpha():
        order, weekdays = [*WEEKDAYS[1:], "sun"], set()
        for part in words.pop(0).lower().rstrip(",").split(","):
            ends = [end[:3] for end in re.split(r"\.\.|-", part)]
            require(set(ends) <= set(order) and order.index(ends[0]) <= order.index(ends[-1]), invalid)
            weekdays.update((n + 1) % 7 for n in range(order.index(ends[0]), order.index(ends[-1]) + 1))
    date = words.pop(0).split("-") if words and ":" not in words[0] else ["*", "*"]
    time = words.pop(0).split(":") if words else ["0", "0"]
    require(not words and len(date) > 1 and date[:-2] in ([], ["*"]) and len(time) in (2, 3), invalid)
    require(len(time) == 2 or values(time[2], 0, 59) == {0}, invalid)
    months, days = values(date[-2], 1, 12), values(date[-1], 1, 31)
    minutes = sum(1 << h * 60 + m for h, m in product(values(time[0], 0, 23), values(time[1], 0, 59)))
    return {(m, d, w): minutes for m, d, w in DAYS if m in months and d in days and w in weekdays}


def together(moments):
    result = dict.fromkeys(DAYS, 0)
    for some in moments:
        for day, minutes in some.items():
            result[day] |= minutes
    return result
