"""The examples on the rules page, and the public pages' addresses and sitemap."""
