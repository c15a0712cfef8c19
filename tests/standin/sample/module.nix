{ log = [ "from a file" ]; }
