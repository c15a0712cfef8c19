{ repo }: { system = import repo; }
