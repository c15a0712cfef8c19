"""The showcase and the votes on it, with their pages and routes. `extension` plugs them into the site."""
