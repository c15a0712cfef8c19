{ repo }: { system = _: import repo; }
