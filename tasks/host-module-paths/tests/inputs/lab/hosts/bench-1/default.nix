{ seen = [ "lab bench-1" ]; }
