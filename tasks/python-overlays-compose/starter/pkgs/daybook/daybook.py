import wirefmt


def entry(account, cents):
    return wirefmt.record(account, f"{cents / 100:.2f}")
