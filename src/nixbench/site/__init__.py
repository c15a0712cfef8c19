"""The published pages, and the server that shows them."""
