{ seen = [ "lab base" ]; }
