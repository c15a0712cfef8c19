def record(*fields):
    return "|".join(map(str, fields))
